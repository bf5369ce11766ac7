//! The flow of nodes that decide how a branch may be interrupted, and what follows.

use proc_macro2::TokenStream;

use super::decorators::remembering;
use super::halting::{call_exit, exit_at, sequel};
use super::{Exits, Flow, at, is_running, is_within, note, note_polled, visit, was_polled};
use crate::generate::state::{slot_place, user_slots};
use crate::generate::{code, number};
use crate::kinds::{F, R};
use crate::lower::Branch;

pub fn uninterruptible<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let child = &branch.children[0];
    let (has_waited, held, resumes) = (is_running(branch), is_running(child), flow.has_place(child));
    let (blocked, running) = (note(branch, &code!(Blocked)), flow.give(branch, R, exits));
    let child = remembering(flow, branch, exits, &code!(__bt_tick.released |= __bt_held;));
    code!(if __bt_tick.released && !#has_waited && !#resumes { #blocked #running } let __bt_held = #held; #child)
}

pub fn finally<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (exit_at, sequel, is_running) = (exit_at(branch), sequel(branch), is_running(branch));
    let (polled, preempt, put_off) = (was_polled(branch), flow.preempt(true), flow.put_off(branch, exits));
    let (clear, child) = (flow.clear_lanes(branch, &branch.children[1..]), flow.lane_status(&branch.children[1]));
    let (exit, running) = (&flow.tree.held_part(&branch.children[0]).place, flow.give(branch, R, exits));
    let exit = match branch.children[0].cleanup {
        Some(_) => code!({
            let __bt_is_on_path = #is_running;
            tick_exit(&mut #exit, __bt_state, __bt_ctx, __bt_watch, __bt_tick, __bt_is_on_path)
        }),
        None => call_exit(exit),
    };
    let give = flow.give_status(branch, &note_polled(branch, &code!(__bt_entering)), Exits { steady: None, ..exits });
    let visit = visit(branch);
    code! {
        let __bt_entering = !#is_running;
        if __bt_entering {
            #exit_at = 0;
            #clear
            #visit
            if !#polled && !#preempt { #put_off }
        }
        let __bt_was_exiting = #exit_at != 0;
        if !__bt_was_exiting {
            match #child { Running => { #running } __bt_status => #sequel = Sequel::giving(__bt_status) }
        }
        if let Running = #exit { #running }
        __bt_tick.released |= __bt_was_exiting;
        let __bt_status = Sequel::result(#sequel);
        #give
    }
}

pub fn resumable<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (child, last) = (&branch.children[0], number(flow.tree.machine.root.last));
    let (is_running, at, resumed) = (is_running(branch), child.lane.map(at), note(branch, &code!(Resumed)));
    let child =
        flow.catch(|flow, running| flow.lane(child, exits.with(R, running)), |flow| flow.give(branch, R, exits));
    // A panic may have left a path that is neither running nor paused.
    code!(if !#is_running { if #at > #last { #resumed } else { #at = 0; } } #child)
}

pub fn afresh<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (is_running, forget) = (is_running(branch), flow.sweeping(branch));
    let unpause = branch.lane.map(|_| {
        let is_paused = is_within(&code!(__bt_paused), branch.first, branch.last);
        code!(if #is_paused { __bt_paused = 0; })
    });
    let child = flow.child(&branch.children[0], exits);
    code!(if !#is_running { let __bt_forget = true; #forget #unpause } #child)
}

pub fn on_event<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (child, source) = (&branch.children[0], &flow.contents(branch).code);
    let mut slots = user_slots(branch)
        .map(|slot| (slot_place(slot), flow.tree.variant(slot, branch.number), flow.tree.vacant(slot)));
    let (value, variant, vacant) = slots.next().expect("a node with a binding has a slot for it");
    let (take_waiting, wait) = slots
        .next()
        .map(|(waiting, variant, vacant)| {
            let take = code! {
                if let #variant(__bt_waiting) = replace(&mut #waiting, #vacant) && let None = __bt_event {
                    __bt_event = Some(__bt_waiting);
                }
            };
            (take, code!(#waiting = #variant(__bt_value);))
        })
        .unwrap_or_default();
    let held = flow.held_child(branch, exits).map(|held| code!((#held) != 0)).unwrap_or(code!(true));
    let (noted, halt) = (note(branch, &code!(Event)), flow.halt_below(branch, None, &wait, exits));
    let has_begun = is_running(branch);
    let (is_running, failure, child) = (is_running(child), flow.give(branch, F, exits), flow.child(child, exits));
    let abort = flow.has_own_error().map(|has_erred| {
        let abort = flow.abort_at(branch, Some(is_running.clone()), exits);
        code!(if #has_erred { #abort #failure })
    });
    code! {
        if #held {
            let mut __bt_event = match #source { Poll::Ready(__bt_event) => __bt_event, Poll::Pending => None };
            #abort
            #take_waiting
            if !#has_begun && let #variant(__bt_put_off) = replace(&mut #value, #vacant) && let None = __bt_event {
                __bt_event = Some(__bt_put_off);
            }
            match __bt_event {
                Some(__bt_value) => { #noted #halt #value = #variant(__bt_value); }
                None => if !#is_running { #failure }
            }
        }
        #child
    }
}

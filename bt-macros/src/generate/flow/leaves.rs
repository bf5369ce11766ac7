//! The flow of nodes without children.

use proc_macro2::TokenStream;

use super::timed::hint_timer;
use super::{Exits, Flow, at, cell, ends_here, hook, is_running, leave, note, returned, visit};
use crate::generate::state::{slot_place, sort_idle, value_slot};
use crate::generate::{code, number};
use crate::kinds::{F, Given, R, S};
use crate::lower::Branch;

pub fn constant<'a>(flow: &mut Flow<'a>, leaf: &'a Branch<'a>, exits: Exits) -> TokenStream {
    flow.give(leaf, (leaf.node.kind.row().results)(&Given::untuned(&[])), exits)
}

pub fn cond<'a>(flow: &mut Flow<'a>, leaf: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (node, test) = (number(leaf.number), &flow.contents(leaf).code);
    let not = leaf.node.code.as_ref().is_some_and(|code| code.negated).then(|| code!(!));
    let forced = flow.give_status(leaf, &code!(), Exits { steady: None, ..exits });
    let (tested, success, failure) =
        (hook(&code!(tested(#node, __bt_holds))), flow.jump(exits.success), flow.jump(exits.failure));
    code! {
        if __W::ON && let Some(__bt_status) = __bt_watch.forced(#node) { #forced }
        let __bt_holds = #not #test;
        #tested
        if __bt_holds { #success }
        #failure
    }
}

pub fn act<'a>(flow: &mut Flow<'a>, leaf: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (node, call) = (number(leaf.number), &flow.contents(leaf).code);
    // Only an observer could take an `at` that is left behind for a halt.
    let leave = leave(leaf).map(|leave| code!(if __W::REPORTS { #leave }));
    let give = flow.give_status(leaf, &code!(#leave), Exits { steady: None, ..exits });
    code! {
        let __bt_status = if __W::ON && let Some(__bt_forced) = __bt_watch.forced(#node) { __bt_forced } else { #call };
        #give
    }
}

pub fn task<'a>(flow: &mut Flow<'a>, leaf: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (node, fallback, at) = (number(leaf.number), number(leaf.fallback), leaf.lane.map(at));
    let task = flow.task(leaf);
    let (build, idle, store, drop) = match value_slot(leaf) {
        Some(slot) => {
            let (build, place, variant) =
                (&flow.contents(leaf).code, slot_place(slot), flow.tree.variant(slot, leaf.number));
            (
                code!(let __bt_task = #build;),
                code!(&__bt_task),
                code!(#place = #variant(__bt_task);),
                flow.tree.vacate(slot),
            )
        }
        None => (code!(), task.clone(), code!(), code!()),
    };
    let (blocked, refused) = (note(leaf, &code!(Blocked)), flow.give(leaf, F, exits));
    let (preempt, started) = (flow.preempt(), hook(&code!(started(#node))));
    let give = flow.give_status(leaf, &code!(#at = #fallback; #drop), exits);
    code! {
        let __bt_forced = if __W::ON { __bt_watch.forced(#node) } else { None };
        if #at != #node {
            #build
            if !(__W::ON && Option::is_some(&__bt_forced) || Task::can_start(#idle, __bt_ctx)) { #blocked #refused }
            #preempt
            #store
            #started
            Task::start(#task, __bt_ctx);
        }
        let __bt_status = if __W::ON && let Some(__bt_forced) = __bt_forced { __bt_forced } else { Task::tick(#task, __bt_ctx) };
        #give
    }
}

pub fn subtree<'a>(flow: &mut Flow<'a>, leaf: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (node, tree, rivals) = (number(leaf.number), &flow.tree.held_value(leaf).place, flow.rivals(true));
    let (visit, leave) = (visit(leaf), leave(leaf));
    let give = flow.give_status(leaf, &code!(#leave), Exits { steady: None, ..exits });
    code! {
        #visit
        let __bt_status = Tree::tick_at(&mut #tree, __bt_state, __bt_ctx, __bt_watch, #rivals, #node);
        #give
    }
}

/// A leaf that is R while the test `goes_on` holds, and on entry if `begins` does. Both may set its cells, if they hold.
fn waiting<'a>(
    flow: &mut Flow<'a>,
    leaf: &Branch<'_>,
    exits: Exits,
    goes_on: &TokenStream,
    begins: &TokenStream,
) -> TokenStream {
    let (is_running, running, fallback) = (is_running(leaf), returned(leaf, &code!(Running)), number(leaf.fallback));
    let (end, steady) =
        (ends_here(leaf).filter(|_| exits.steady.is_none()), flow.jump(exits.steady.unwrap_or(exits.running)));
    let (leave, begun) = (leaf.lane.map(at).map(|at| code!(#at = #fallback;)), flow.give(leaf, R, exits));
    let (due, success) = (note(leaf, &code!(Due)), flow.give(leaf, S, exits));
    code! {
        if #is_running { if #goes_on { #running #end #steady } #leave } else if #begins { #begun }
        #due
        #success
    }
}

pub fn wait<'a>(flow: &mut Flow<'a>, leaf: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (timer, span) = (cell(leaf, 0), &flow.contents(leaf).parameters[0]);
    let hint = hint_timer(&timer);
    let goes_on = code!(!Timer::is_due(&mut #timer, __bt_now, __bt_span) && { #hint true });
    let waiting = waiting(flow, leaf, exits, &goes_on, &code!(__bt_span > 0 && { #timer = Timer::at(__bt_now); true }));
    code!(let __bt_now = Clock::now(__bt_ctx); let __bt_span = #span; #waiting)
}

pub fn random_wait<'a>(flow: &mut Flow<'a>, leaf: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (timer, length, bounds) = (cell(leaf, 0), cell(leaf, 1), &flow.contents(leaf).parameters);
    let hint = hint_timer(&timer);
    let goes_on = code!({
        let (__bt_now, __bt_span) = (Clock::now(__bt_ctx), Timer::span(#length));
        !Timer::is_due(&mut #timer, __bt_now, __bt_span) && { #hint true }
    });
    let begins = code!({
        let __bt_span = Timer::draw_span(#(#bounds,)* __bt_ctx);
        __bt_span > 0 && { #timer = Timer::at(Clock::now(__bt_ctx)); #length = Timer::of_span(__bt_span); true }
    });
    waiting(flow, leaf, exits, &goes_on, &begins)
}

pub fn wait_ticks<'a>(flow: &mut Flow<'a>, leaf: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (count, idle, ticks) = (cell(leaf, 0), sort_idle(leaf.cells[0].sort), &flow.contents(leaf).parameters[0]);
    let hint = hook(&code!(ends_next(#count.get() == __bt_ticks)));
    let goes_on = code!(#count.advance(__bt_ticks) && { #hint true });
    let waiting = waiting(flow, leaf, exits, &goes_on, &code!(__bt_ticks > 0 && { #count = #idle; #goes_on }));
    code!(let __bt_ticks = #ticks; #waiting)
}

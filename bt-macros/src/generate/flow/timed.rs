//! The flow of decorators with a timer.

use proc_macro2::TokenStream;

use super::decorators::{recall, refuse, remembering};
use super::{Exits, Flow, at, cell, hook, is_running, note, note_polled, was_polled};
use crate::generate::{code, number};
use crate::kinds::{F, R, Results, S};
use crate::lower::Branch;
use crate::validate::Moment;

/// Tells a crowd whether a timer that is under way will likely be due in the next tick.
pub(super) fn hint_timer(timer: &TokenStream) -> TokenStream {
    hook(&code!(ends_next(Timer::is_nearly_due(#timer, __bt_now, __bt_span))))
}

/// Sets `__bt_due` by the timer's `method`, or starts the timer and sets it to `at_first`.
fn check_timer(flow: &Flow<'_>, branch: &Branch<'_>, method: &TokenStream, at_first: &TokenStream) -> TokenStream {
    let (is_running, timer, span) = (is_running(branch), cell(branch, 0), &flow.contents(branch).parameters[0]);
    let hint = hint_timer(&timer);
    code! {
        let __bt_now = Clock::now(__bt_ctx);
        let __bt_span = #span;
        let __bt_due = if #is_running {
            Timer::#method(&mut #timer, __bt_now, __bt_span)
        } else {
            #timer = Timer::at(__bt_now);
            #at_first
        };
        #hint
    }
}

fn check_deadline(flow: &Flow<'_>, branch: &Branch<'_>) -> TokenStream {
    check_timer(flow, branch, &code!(is_due), &code!(__bt_span == 0))
}

/// Ticks the child. If that goes on running past the deadline, halts it and gives `result`.
fn until_due<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits, result: Results) -> TokenStream {
    let check = check_deadline(flow, branch);
    let child = flow.child_then(&branch.children[0], exits, R, |flow| {
        let (running, halt) = (flow.jump(exits.running), flow.cut_short(branch, &note(branch, &code!(Due))));
        let give = flow.give(branch, result, exits);
        let (has_erred, abort) = (flow.has_erred(branch).into_iter(), flow.abort_after_exit(branch, exits));
        code!(if !__bt_due #(|| #has_erred)* { #running } #halt #abort #give)
    });
    code!(#check #child)
}

pub fn timeout<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    until_due(flow, branch, exits, F)
}

pub fn limiter<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let expired = branch.lane.map(at).map(|at| {
        let (node, running) = (number(branch.number), flow.give(branch, R, exits));
        code!(if #at == #node { #running })
    });
    let child = until_due(flow, branch, exits, R);
    code!(#expired #child)
}

pub fn delay<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (is_open, check, due) =
        (flow.has_place(&branch.children[0]), check_deadline(flow, branch), note(branch, &code!(Due)));
    let (running, child) = (flow.give(branch, R, exits), flow.child(&branch.children[0], exits));
    code!(if !#is_open { #check if !__bt_due { #running } #due } #child)
}

pub fn every<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (in_round, has_waited, due) = (is_running(&branch.children[0]), is_running(branch), note(branch, &code!(Due)));
    let (check, running) = (check_timer(flow, branch, &code!(has_lapped), &code!(true)), flow.give(branch, R, exits));
    let child = flow.child_then(&branch.children[0], exits, S, |flow| flow.give(branch, R, exits));
    code!(if !#in_round { #check if !__bt_due { #running } if #has_waited { #due } } #child)
}

pub fn service<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let check = check_timer(flow, branch, &code!(has_lapped), &code!(true));
    let call = flow.catch(|flow, done| flow.helper(&branch.children[0], done, done, exits), |_| code!());
    let child = flow.child(&branch.children[1], exits);
    code!(#check if __bt_due { #call } #child)
}

/// While the node's lasting timer is under way, does `shut`.
fn gate(flow: &Flow<'_>, branch: &Branch<'_>, shut: &TokenStream) -> TokenStream {
    let (timer, span) = (&flow.contents(branch).lasting[0], &flow.contents(branch).parameters[0]);
    let (hint, due) = (hint_timer(timer), note(branch, &code!(Due)));
    code! {
        if Timer::is_set(#timer) {
            let __bt_now = Clock::now(__bt_ctx);
            let __bt_span = #span;
            if !Timer::is_due(&mut #timer, __bt_now, __bt_span) { #hint #shut }
            #due
            #timer = Timer::IDLE;
        }
    }
}

fn shut_gate(flow: &Flow<'_>, branch: &Branch<'_>) -> TokenStream {
    let timer = &flow.contents(branch).lasting[0];
    code!(#timer = Timer::at(Clock::now(__bt_ctx));)
}

pub fn cooldown<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (child, refuse) = (&branch.children[0], refuse(flow, branch, exits));
    let (gate, shut) = (gate(flow, branch, &refuse), shut_gate(flow, branch));
    let child = match branch.node.from {
        Moment::Success => {
            flow.child_then(child, exits, S, |flow| [shut, flow.jump(exits.success)].into_iter().collect())
        }
        Moment::Finish => remembering(flow, branch, exits, &shut),
        Moment::Start => {
            let (is_running, child) = (is_running(branch), flow.child(child, exits));
            return code!(if !#is_running { #gate #shut } #child);
        }
    };
    code!(#gate #child)
}

pub fn throttle<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let outcome = &flow.contents(branch).lasting[1];
    let recall = recall(flow, branch, outcome, exits);
    // The answer stands in for a tick of the child, so what was being polled there still is.
    let polled =
        branch.all().into_iter().filter(|it| it.polled_bit.is_some()).map(|it| note_polled(it, &was_polled(it)));
    let (gate, shut) = (gate(flow, branch, &code!(#(#polled)* #recall)), shut_gate(flow, branch));
    let child = remembering(flow, branch, exits, &code!(#shut #outcome = __bt_status;));
    code!(#gate #child)
}

//! The flow of decorators with a timer.

use proc_macro2::TokenStream;

use super::decorators::refuse;
use super::{Exits, Flow, at, cell, hook, is_running, note};
use crate::generate::{code, number};
use crate::kinds::{F, R, Results, S};
use crate::lower::Branch;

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
        code!(if !__bt_due { #running } #halt #give)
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
        (is_running(&branch.children[0]), check_deadline(flow, branch), note(branch, &code!(Due)));
    let (running, child) = (flow.give(branch, R, exits), flow.child(&branch.children[0], exits));
    code!(if !#is_open { #check if !__bt_due { #running } #due } #child)
}

pub fn service<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let check = check_timer(flow, branch, &code!(has_lapped), &code!(true));
    let call = flow.catch(|flow, done| flow.helper(&branch.children[0], done, done), |_| code!());
    let child = flow.child(&branch.children[1], exits);
    code!(#check if __bt_due { #call } #child)
}

pub fn cooldown<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (timer, span) = (&flow.contents(branch).lasting, &flow.contents(branch).parameters[0]);
    let (refuse, due) = (refuse(flow, branch, exits), note(branch, &code!(Due)));
    let child = flow.child_then(&branch.children[0], exits, S, |flow| {
        let success = flow.jump(exits.success);
        code!(#timer = Timer::at(Clock::now(__bt_ctx)); #success)
    });
    let hint = hint_timer(timer);
    code! {
        if Timer::is_set(#timer) {
            let __bt_now = Clock::now(__bt_ctx);
            let __bt_span = #span;
            if !Timer::is_due(&mut #timer, __bt_now, __bt_span) { #hint #refuse }
            #due
            #timer = Timer::IDLE;
        }
        #child
    }
}

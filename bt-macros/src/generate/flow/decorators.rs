//! The flow of decorators that have neither a timer nor rounds.

use proc_macro2::TokenStream;

use super::{Exits, Flow, is_running, note, note_polled, returned, was_polled};
use crate::generate::code;
use crate::generate::state::{slot_place, value_slot};
use crate::kinds::{F, Given, R, S};
use crate::lower::Branch;

/// For a node whose result follows from its child's alone.
pub fn mapped<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let result_for = |result| (branch.node.kind.row().results)(&Given::untuned(&[result]));
    flow.on_finish(
        exits,
        |flow, exits| flow.child(&branch.children[0], exits),
        |flow, result| flow.give(branch, result_for(result), exits),
    )
}

/// Fails for the reason that the node is a gate, and that it is shut.
pub(super) fn refuse<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    [note(branch, &code!(Blocked)), flow.give(branch, F, exits)].into_iter().collect()
}

/// Ticks the only child. When that finishes, runs the code `keep` with its `__bt_status`, and hands that on.
pub(super) fn remembering<'a>(
    flow: &mut Flow<'a>,
    branch: &'a Branch<'a>,
    exits: Exits,
    keep: &TokenStream,
) -> TokenStream {
    flow.after_finish(exits, |flow, exits| flow.child(&branch.children[0], exits), keep)
}

/// Gives the `outcome` that the node has kept, in place of its child's.
pub(super) fn recall<'a>(flow: &mut Flow<'a>, branch: &Branch<'_>, outcome: &TokenStream, exits: Exits) -> TokenStream {
    let (blocked, returned) = (note(branch, &code!(Blocked)), returned(branch, &code!(__bt_status)));
    let hand_on = flow.hand_on(S | F, exits);
    code!(let __bt_status = #outcome; #blocked #returned #hand_on)
}

pub fn once<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let outcome = &flow.contents(branch).lasting[0];
    let recall = recall(flow, branch, outcome, exits);
    let child = remembering(flow, branch, exits, &code!(#outcome = __bt_status;));
    code!(if let Success | Failure = #outcome { #recall } #child)
}

pub fn limit<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (total, allowed) = (&flow.contents(branch).lasting[0], &flow.contents(branch).parameters[0]);
    let (halt, refuse) = (flow.cut_off(branch, exits), refuse(flow, branch, exits));
    let count = code!(#total.0 = Width::of(#total.get() + if let Success = __bt_status { 1 } else { 0 }););
    let child = remembering(flow, branch, exits, &count);
    code!(let __bt_allowed = #allowed; if #total.get() >= __bt_allowed { #halt #refuse } #child)
}

pub fn chance<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (is_running, probability) = (is_running(branch), &flow.contents(branch).parameters[0]);
    let (refuse, child) = (refuse(flow, branch, exits), flow.child(&branch.children[0], exits));
    code! {
        if !#is_running { let __bt_probability = #probability; if !is_within(__bt_ctx, __bt_probability) { #refuse } }
        #child
    }
}

impl Flow<'_> {
    /// Puts `__bt_value` into the node's slot.
    pub(super) fn keep_value(&self, branch: &Branch<'_>) -> TokenStream {
        let slot = value_slot(branch).expect("a node with a value has a slot for it");
        let (place, variant) = (slot_place(slot), self.tree.variant(slot, branch.number));
        code!(#place = #variant(__bt_value);)
    }
}

pub fn with<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    // Asked first, this is the only test in most ticks.
    let (is_running, in_child) = (is_running(branch), is_running(&branch.children[0]));
    let run = |flow: &mut Flow<'a>, exits| {
        let (source, keep, drop) = (&flow.contents(branch).code, flow.keep_value(branch), flow.tree.vacate_all(branch));
        let (is_vacant, cancel) = (value_slot(branch).map(|slot| flow.tree.is_vacant(slot)), flow.cancel(branch));
        let [failure, running] = [F, R].map(|result| flow.give(branch, result, exits));
        let child = flow.child(&branch.children[0], exits);
        code! {
            if !#in_child && (__bt_entering || #is_vacant) {
                if __bt_entering { #cancel }
                match #source {
                    Poll::Ready(Some(__bt_value)) => { #keep }
                    Poll::Ready(None) => { #failure }
                    Poll::Pending => { #drop #running }
                }
            }
            #child
        }
    };
    if !branch.starts {
        let run = run(flow, exits);
        return code!(let __bt_entering = !#is_running; #run);
    }
    // The old branch's exit comes before this one's `from`, which may claim what that releases.
    let (polled, preempt, put_off) = (was_polled(branch), flow.preempt(false), flow.put_off(branch, exits));
    let run = flow.after_finish(exits, run, &note_polled(branch, &code!(__bt_entering)));
    code!(let __bt_entering = !#is_running; if __bt_entering && !#polled && !#preempt { #put_off } #run)
}

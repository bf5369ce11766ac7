//! The flow of decorators that have neither a timer nor rounds.

use proc_macro2::TokenStream;

use super::{Exits, Flow, is_running, note, note_polled, status, was_polled};
use crate::generate::code;
use crate::generate::state::{slot_place, value_slot};
use crate::kinds::{F, Given, S};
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

/// Ticks the only child. When that finishes, runs the code of `keep` for its status, and hands the result on.
pub(super) fn remembering<'a>(
    flow: &mut Flow<'a>,
    branch: &'a Branch<'a>,
    exits: Exits,
    keep: impl Fn(TokenStream) -> TokenStream,
) -> TokenStream {
    flow.on_finish(
        exits,
        |flow, exits| flow.child(&branch.children[0], exits),
        |flow, result| [keep(status(result)), flow.jump(exits.on(result))].into_iter().collect(),
    )
}

pub fn once<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (outcome, blocked) = (&flow.contents(branch).lasting[0], note(branch, &code!(Blocked)));
    let [success, failure] = [S, F].map(|result| flow.give(branch, result, exits));
    let child = remembering(flow, branch, exits, |status| code!(#outcome = #status;));
    code!(match #outcome { Success => { #blocked #success } Failure => { #blocked #failure } Running => {} } #child)
}

pub fn limit<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (total, allowed) = (&flow.contents(branch).lasting[0], &flow.contents(branch).parameters[0]);
    let (halt, refuse) = (flow.cut_off(branch), refuse(flow, branch, exits));
    let child = flow.child_then(&branch.children[0], exits, S, |flow| {
        let success = flow.jump(exits.success);
        code!(#total.advance(__bt_allowed); #success)
    });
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

/// Puts the `__bt_value` in the `pattern` of what the node's code gives into its slot, or does `otherwise`.
pub(super) fn bind(
    flow: &Flow<'_>,
    branch: &Branch<'_>,
    pattern: &TokenStream,
    otherwise: &TokenStream,
) -> TokenStream {
    let slot = value_slot(branch).expect("a node with a binding has a slot for it");
    let (source, place, variant) =
        (&flow.contents(branch).code, slot_place(slot), flow.tree.variant(slot, branch.number));
    code!(match #source { Some(#pattern) => #place = #variant(__bt_value), None => { #otherwise } })
}

pub fn with<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let is_running = is_running(branch);
    let run = |flow: &mut Flow<'a>, exits| {
        let failure = flow.give(branch, F, exits);
        let (bind, child) = (bind(flow, branch, &code!(__bt_value), &failure), flow.child(&branch.children[0], exits));
        code!(if __bt_entering { #bind } #child)
    };
    if !branch.starts {
        let run = run(flow, exits);
        return code!(let __bt_entering = !#is_running; #run);
    }
    // The old branch's exit comes before this one's `from`, which may claim what that releases.
    let (polled, preempt, put_off) = (was_polled(branch), flow.preempt(false), flow.put_off(branch, exits));
    let run = flow.on_finish(exits, run, |flow, result| {
        [note_polled(branch, &code!(__bt_entering)), flow.jump(exits.on(result))].into_iter().collect()
    });
    code!(let __bt_entering = !#is_running; if __bt_entering && !#polled && !#preempt { #put_off } #run)
}

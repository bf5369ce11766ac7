//! The flow of decorators that have neither a timer nor rounds.

use proc_macro2::TokenStream;

use super::{Exits, Flow, is_running, leave, note, status};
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

pub fn once<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (outcome, blocked) = (&flow.contents(branch).lasting, note(branch, &code!(Blocked)));
    let [success, failure] = [S, F].map(|result| flow.give(branch, result, exits));
    let child = flow.on_finish(
        exits,
        |flow, exits| flow.child(&branch.children[0], exits),
        |flow, result| {
            let (status, jump) = (status(result), flow.jump(exits.on(result)));
            code!(#outcome = #status; #jump)
        },
    );
    code!(match #outcome { Success => { #blocked #success } Failure => { #blocked #failure } Running => {} } #child)
}

pub fn limit<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (total, allowed) = (&flow.contents(branch).lasting, &flow.contents(branch).parameters[0]);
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

/// Puts what the node's code gives into its slot, or does `otherwise`.
pub(super) fn bind(flow: &Flow<'_>, branch: &Branch<'_>, otherwise: &TokenStream) -> TokenStream {
    let slot = value_slot(branch).expect("a node with a binding has a slot for it");
    let (source, place, variant) =
        (&flow.contents(branch).code, slot_place(slot), flow.tree.variant(slot, branch.number));
    code!(match #source { Some(__bt_value) => #place = #variant(__bt_value), None => { #otherwise } })
}

pub fn with<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (is_running, failure) = (is_running(branch), flow.give(branch, F, exits));
    let (bind, child) = (bind(flow, branch, &failure), flow.child(&branch.children[0], exits));
    code!(if !#is_running { #bind } #child)
}

pub fn finally<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    flow.on_finish(
        exits,
        |flow, exits| flow.child(&branch.children[1], exits),
        |flow, result| {
            let (leave, exit, give) = (leave(branch), flow.call_exit(branch), flow.give(branch, result, exits));
            code!(#leave #exit #give)
        },
    )
}

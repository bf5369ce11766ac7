//! The flow of composites that try their children one after another.

use proc_macro2::TokenStream;

use super::{Exits, Flow, Target, pattern};
use crate::generate::{code, number};
use crate::kinds::{F, S};
use crate::lower::Branch;

/// The children in a row, entered by `dispatch`, which is given the target for each but the first.
fn in_a_row<'a>(
    flow: &mut Flow<'a>,
    branch: &'a Branch<'a>,
    exits: Exits,
    dispatch: impl FnOnce(&mut Flow<'a>, &[Target]) -> Option<TokenStream>,
    before: impl Fn(&mut Flow<'a>, usize) -> Option<TokenStream>,
) -> TokenStream {
    let goes_on = branch.node.kind.row().goes_on;
    let target = |_| {
        let label = flow.label();
        (flow.target(code!(break #label;)), label)
    };
    let (targets, labels): (Vec<_>, Vec<_>) = (1..branch.children.len()).map(target).unzip();
    let dispatch = dispatch(flow, &targets);
    let is_flat = dispatch.is_none();
    let (mut done, mut code) = (TokenStream::new(), dispatch.unwrap_or_default());
    for (position, child) in branch.children.iter().enumerate() {
        code.extend(before(flow, position));
        code.extend(flow.child(child, targets.get(position).map_or(exits, |&next| exits.with(goes_on, next))));
        // The dispatch must be inside each block that it jumps out of.
        if let Some(label) = labels.get(position) {
            code = code!(#label: { #code });
        }
        if is_flat {
            done.extend(std::mem::take(&mut code));
        }
    }
    code!(#done #code)
}

/// Jumps to the child at the `position`, if it is one of those that have `targets`.
fn jump_to(flow: &mut Flow<'_>, position: &TokenStream, targets: &[Target]) -> TokenStream {
    let (positions, jumps) = ((1..).map(number), targets.iter().map(|&target| flow.jump(target)));
    code!(match #position { #(#positions => { #jumps })* _ => {} })
}

pub fn reactive<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let dispatch = |flow: &mut Flow<'a>, targets: &[Target]| {
        flow.held_child(branch, exits).map(|held| jump_to(flow, &held, targets))
    };
    let before = |flow: &mut Flow<'a>, position| {
        if position == 0 { None } else { flow.unless_leaving(branch, &branch.children[position], exits) }
    };
    flow.settling(branch, exits, (S | F) - branch.node.kind.row().goes_on, |flow, exits| {
        in_a_row(flow, branch, exits, dispatch, before)
    })
}

pub fn resumed<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let dispatch = |flow: &mut Flow<'a>, targets: &[Target]| {
        let place = flow.place(branch)?;
        let runners = branch.children[1..].iter().zip(targets).filter(|(child, _)| child.runs);
        let (patterns, jumps): (Vec<_>, Vec<_>) =
            runners.map(|(child, &target)| (pattern(child), flow.jump(target))).unzip();
        Some(code!(match #place { #(#patterns => { #jumps })* _ => {} }))
    };
    in_a_row(flow, branch, exits, dispatch, |_, _| None)
}

pub fn from_place<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let place = &flow.contents(branch).lasting[0];
    let dispatch = |flow: &mut Flow<'a>, targets: &[Target]| Some(jump_to(flow, &code!(#place.get()), targets));
    let note_place = |position| {
        let position = number(position as u16);
        code!(#place.0 = Width::of(#position);)
    };
    flow.catch(
        |flow, success| {
            in_a_row(flow, branch, exits.with(S, success), dispatch, |_, position| Some(note_place(position)))
        },
        |flow| [note_place(0), flow.jump(exits.success)].into_iter().collect(),
    )
}

//! The flow of composites that try their children one after another.

use proc_macro2::TokenStream;

use super::{Exits, Flow, Target, at, pattern};
use crate::generate::{code, number};
use crate::kinds::{F, S};
use crate::lower::Branch;

pub fn reactive<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let goes_on = branch.node.kind.row().goes_on;
    flow.settling(branch, exits, (S | F) - goes_on, |flow, settling| {
        let (last, earlier) = branch.children.split_last().expect("a composite has a child");
        let mut code = TokenStream::new();
        for child in earlier {
            let label = flow.label();
            let next = flow.target(code!(break #label;));
            let child = flow.child(child, settling.with(goes_on, next));
            code.extend(code!(#label: { #child }));
        }
        code.extend(flow.child(last, settling));
        code
    })
}

/// The children in a row, entered by `dispatch`, which is given the target for each but the first.
fn from_any<'a>(
    flow: &mut Flow<'a>,
    branch: &'a Branch<'a>,
    exits: Exits,
    dispatch: impl FnOnce(&mut Flow<'a>, &[Target]) -> TokenStream,
    before: impl Fn(usize) -> TokenStream,
) -> TokenStream {
    let goes_on = branch.node.kind.row().goes_on;
    let target = |_| {
        let label = flow.label();
        (flow.target(code!(break #label;)), label)
    };
    let (targets, labels): (Vec<_>, Vec<_>) = (1..branch.children.len()).map(target).unzip();
    let mut code = dispatch(flow, &targets);
    for (position, child) in branch.children.iter().enumerate() {
        code.extend([
            before(position),
            flow.child(child, targets.get(position).map_or(exits, |&next| exits.with(goes_on, next))),
        ]);
        if let Some(label) = labels.get(position) {
            code = code!(#label: { #code });
        }
    }
    code
}

pub fn resumed<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let dispatch = |flow: &mut Flow<'a>, targets: &[Target]| {
        let Some(at) = branch.lane.map(at) else { return code!() };
        let runners = branch.children[1..].iter().zip(targets).filter(|(child, _)| child.runs);
        let (patterns, jumps): (Vec<_>, Vec<_>) =
            runners.map(|(child, &target)| (pattern(child), flow.jump(target))).unzip();
        code!(match #at { #(#patterns => { #jumps })* _ => {} })
    };
    from_any(flow, branch, exits, dispatch, |_| code!())
}

pub fn from_place<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let place = &flow.contents(branch).lasting;
    let dispatch = |flow: &mut Flow<'a>, targets: &[Target]| {
        let (positions, jumps) = ((1..).map(number), targets.iter().map(|&target| flow.jump(target)));
        code!(match #place.get() { #(#positions => { #jumps })* _ => {} })
    };
    let note_place = |position| {
        let position = number(position as u16);
        code!(#place.0 = Width::of(#position);)
    };
    flow.catch(
        |flow, success| from_any(flow, branch, exits.with(S, success), dispatch, note_place),
        |flow| [note_place(0), flow.jump(exits.success)].into_iter().collect(),
    )
}

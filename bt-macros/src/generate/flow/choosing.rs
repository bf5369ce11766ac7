//! The flow of composites that pick a child: by a test, a pattern, a score or a draw.

use proc_macro2::TokenStream;

use super::{Exits, Flow, cell, hook, note, running_child};
use crate::generate::{code, number};
use crate::kinds::{F, Results, S};
use crate::lower::Branch;

/// Ticks the arm `child`, after halting any other.
fn take<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, child: &'a Branch<'a>, exits: Exits) -> TokenStream {
    [flow.halt_below(branch, Some(child)), flow.child(child, exits)].into_iter().collect()
}

/// The code of `tick` for the child at the position in `__bt_chosen`.
fn chosen<'a>(branch: &'a Branch<'a>, tick: impl FnMut(&'a Branch<'a>) -> TokenStream) -> TokenStream {
    let mut children: Vec<_> = branch.children.iter().map(tick).collect();
    let (last, positions) = (children.pop(), 0..children.len());
    code!(match __bt_chosen { #(#positions => { #children })* _ => { #last } })
}

pub fn if_else<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let [test, then, otherwise] = [0, 1, 2].map(|at| &branch.children[at]);
    flow.catch(
        |flow, no| flow.catch(|flow, yes| flow.helper(test, yes, no), |flow| take(flow, branch, then, exits)),
        |flow| take(flow, branch, otherwise, exits),
    )
}

pub fn switch<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (arm, chose) = (&flow.contents(branch).code, note(branch, &code!(Chose { child: __bt_chosen })));
    let arms = chosen(branch, |child| take(flow, branch, child, exits));
    code!(let __bt_chosen: usize = #arm; #chose #arms)
}

pub fn utility<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (contents, node, len) = (flow.contents(branch), number(branch.number), branch.children.len());
    let (scores, running) = (&contents.arms, running_child(branch, &code!(#len)));
    let raise = contents.parameters.first().map(
        |margin| code!(let __bt_chosen = #running; if __bt_chosen < #len { __bt_scores.raise(__bt_chosen, #margin); }),
    );
    let scored = hook(&code!(scored(#node, &__bt_scores.0)));
    flow.settling(branch, exits, S, |flow, exits| {
        let tries = flow.catch(
            |flow, failure| chosen(branch, |child| flow.child(child, exits.with(F, failure))),
            |_| code!(__bt_scores.rule_out(__bt_chosen);),
        );
        let (halt, failure) = (flow.cut_off(branch), flow.give(branch, F, exits));
        code! {
            let mut __bt_scores = Scores([#(#scores),*]);
            #raise
            #scored
            loop {
                let __bt_chosen = __bt_scores.best();
                if __bt_chosen == #len { #halt #failure }
                #tries
            }
        }
    })
}

pub fn random_sequence<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    drawn(flow, branch, exits, S)
}

pub fn random_selector<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    drawn(flow, branch, exits, F)
}

fn drawn<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits, goes_on: Results) -> TokenStream {
    let (order, len, weights) = (cell(branch, 0), branch.children.len(), &flow.contents(branch).arms);
    let draw = if branch.node.children.iter().any(|child| child.arm.is_some()) {
        code!(let __bt_weights = [#(#weights),*]; #order.draw_by(__bt_weights, __bt_ctx);)
    } else {
        code!(#order.draw_evenly(__bt_ctx);)
    };
    let running = running_child(branch, &code!({ #order.begin(); #len }));
    let chose = note(branch, &code!(Chose { child: __bt_chosen }));
    let turn = flow.catch(
        |flow, next| chosen(branch, |child| flow.child(child, exits.with(goes_on, next))),
        |flow| {
            let done = flow.jump(exits.on(goes_on));
            code!(if !#order.has_more() { #done } #order.advance(); __bt_chosen = #len;)
        },
    );
    code! {
        let mut __bt_chosen = #running;
        loop {
            if __bt_chosen == #len {
                if #order.has_more() { #draw }
                __bt_chosen = #order.current();
                #chose
            }
            #turn
        }
    }
}

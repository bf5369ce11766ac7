//! The flow of composites that pick a child: by a test, a pattern, a score or a draw.

use proc_macro2::TokenStream;

use super::{Exits, Flow, at, cell, child_at, hook, is_within, note};
use crate::generate::state::{slot_place, value_slot};
use crate::generate::{code, number};
use crate::kinds::{F, Results, S};
use crate::lower::Branch;

/// Ticks the arm `child`, after halting any other.
fn take<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, child: &'a Branch<'a>, exits: Exits) -> TokenStream {
    [flow.halt_below(branch, Some(child), &code!(), exits), flow.child(child, exits)].into_iter().collect()
}

/// The code of `tick` for the child at the position in `__bt_chosen`.
fn chosen<'a>(branch: &'a Branch<'a>, tick: impl FnMut(&'a Branch<'a>) -> TokenStream) -> TokenStream {
    let mut children: Vec<_> = branch.children.iter().map(tick).collect();
    let (last, positions) = (children.pop(), 0..children.len());
    code!(match __bt_chosen { #(#positions => { #children })* _ => { #last } })
}

/// Ticks one of two arms by `arm`: the one at the position `settled` if there is one, or else the one that the test picks.
fn either<'a>(
    flow: &mut Flow<'a>,
    branch: &'a Branch<'a>,
    settled: Option<TokenStream>,
    exits: Exits,
    arm: impl Fn(&mut Flow<'a>, &'a Branch<'a>) -> TokenStream,
) -> TokenStream {
    let [test, then, otherwise] = [0, 1, 2].map(|at| &branch.children[at]);
    let choose = |flow: &mut Flow<'a>, yes, no| {
        let [to_then, to_otherwise] = [yes, no].map(|target| flow.jump(target));
        let settled = settled.map(|settled| code!(match #settled { 1 => { #to_then } 2 => { #to_otherwise } _ => {} }));
        let test = flow.helper(test, yes, no, exits);
        code!(#settled #test)
    };
    flow.catch(
        |flow, no| flow.catch(|flow, yes| choose(flow, yes, no), |flow| arm(flow, then)),
        |flow| arm(flow, otherwise),
    )
}

pub fn if_else<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let held = flow.held_child(branch, exits);
    either(flow, branch, held, exits, |flow, child| take(flow, branch, child, exits))
}

pub fn mem_if_else<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let running = child_at(branch, flow.place(branch), &code!(0));
    either(flow, branch, Some(running), exits, |flow, child| flow.child(child, exits))
}

pub fn switch<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (arm, chose, len) =
        (&flow.contents(branch).code, note(branch, &code!(Chose { child: __bt_chosen })), branch.children.len());
    let (choose, renewed) = match value_slot(branch) {
        None => (code!(let __bt_chosen: usize = #arm;), None),
        Some(slot) => {
            let (place, variant) = (slot_place(slot), flow.tree.variant(slot, branch.number));
            let in_arm = branch.lane.map_or(code!(false), |lane| is_within(&at(lane), branch.first + 1, branch.last));
            let choose = code! {
                let __bt_bound = match &#place { #variant(__bt_bound) if #in_arm => Some(__bt_bound), _ => None };
                let (__bt_chosen, __bt_value) = #arm;
                __bt_renewed = __bt_value;
            };
            (choose, Some(code!(#[allow(unused_assignments)] let mut __bt_renewed = None;)))
        }
    };
    let choose = code!({ #choose #chose __bt_chosen });
    let choose = flow
        .held_child(branch, exits)
        .map_or(choose.clone(), |held| code!(match #held { #len => #choose, __bt_held => __bt_held }));
    let arms = chosen(branch, |child| {
        if renewed.is_none() {
            return take(flow, branch, child, exits);
        }
        // The arm that is left may need its value until it has been halted.
        let before = if child.node.bound.is_some() {
            let (halt, keep) = (flow.halt_below(branch, None, &code!(), exits), flow.keep_value(branch));
            code!(if let Some(__bt_value) = __bt_renewed { #halt #keep })
        } else {
            [flow.halt_below(branch, Some(child), &code!(), exits), flow.tree.vacate_all(branch)].into_iter().collect()
        };
        [before, flow.child(child, exits)].into_iter().collect()
    });
    code!(#renewed let __bt_chosen = #choose; #arms)
}

pub fn utility<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (contents, node, len) = (flow.contents(branch), number(branch.number), branch.children.len());
    let (scores, running) = (&contents.arms, child_at(branch, branch.lane.map(at), &code!(#len)));
    let raise = contents.parameters.first().map(|margin| {
        code!(let __bt_running = #running; if __bt_running < #len { __bt_scores.raise(__bt_running, #margin); })
    });
    let scored = hook(&code!(scored(#node, &__bt_scores.0)));
    let score = code!(__bt_scores = Scores([#(#scores),*]); #raise #scored);
    // A child that holds is ticked without scores. If it fails, the others get theirs.
    let (begin, go_on) = match flow.held_child(branch, exits) {
        None => (code!(let mut #score let mut __bt_chosen = __bt_scores.best();), code!()),
        Some(held) => (
            code! {
                let mut __bt_chosen = #held;
                let mut __bt_is_scored = __bt_chosen == #len;
                let mut __bt_scores = const { Scores([0.0; #len]) };
                if __bt_is_scored { #score __bt_chosen = __bt_scores.best(); }
            },
            code!(if !__bt_is_scored { #score __bt_is_scored = true; }),
        ),
    };
    let (halt, failure) = (flow.halt_below(branch, None, &code!(), exits), flow.give(branch, F, exits));
    flow.settling(branch, exits, S, |flow, settling| {
        let tick = |flow: &mut Flow<'a>, failure, child| {
            let unless_leaving = flow.unless_leaving(branch, child, exits);
            unless_leaving.into_iter().chain([flow.child(child, settling.with(F, failure))]).collect()
        };
        let tries = flow.catch(
            |flow, failure| chosen(branch, |child| tick(flow, failure, child)),
            |_| code!(#go_on __bt_scores.rule_out(__bt_chosen); __bt_chosen = __bt_scores.best();),
        );
        code!(#begin loop { if __bt_chosen == #len { #halt #failure } #tries })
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
        let done = flow.give(branch, goes_on, exits);
        code!(let __bt_weights = [#(#weights),*]; if !#order.draw_by(__bt_weights, __bt_ctx) { #done })
    } else {
        code!(if #order.has_more() { #order.draw_evenly(__bt_ctx); })
    };
    let running = child_at(branch, flow.place(branch), &code!({ #order.begin(); #len }));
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
                #draw
                __bt_chosen = #order.current();
                #chose
            }
            #turn
        }
    }
}

//! The flow of decorators that run their child again, one round a tick.

use proc_macro2::TokenStream;

use super::{Exits, Flow, at, cell, hook, is_running};
use crate::generate::state::{slot_place, sort_idle, user_slots};
use crate::generate::{code, number};
use crate::kinds::{F, R, Results, S};
use crate::lower::Branch;
use crate::validate::Value;

pub fn repeat<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    counting(flow, branch, exits, S)
}

pub fn retry<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    counting(flow, branch, exits, F)
}

fn counting<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits, counted: Results) -> TokenStream {
    let (done, idle, rounds) = (cell(branch, 0), sort_idle(branch.cells[0].sort), &flow.contents(branch).parameters[0]);
    let none = (!matches!(branch.node.value(), Some(Value::Count(1..) | Value::Forever))).then(|| {
        let (halt, give) = (flow.cut_off(branch, exits), flow.give(branch, counted, exits));
        code!(if __bt_rounds == 0 { #halt #give })
    });
    let child = flow.child_then(&branch.children[0], exits, counted, |flow| {
        let hint = hook(&code!(ends_next(#done.get() == __bt_rounds - 1)));
        let (running, finished) = (flow.give(branch, R, exits), flow.jump(exits.on(counted)));
        code!(if #done.advance(__bt_rounds - 1) { #hint #running } #finished)
    });
    let has_place = flow.has_place(branch);
    code!(let __bt_rounds = #rounds; #none if !#has_place { #done = #idle; } #child)
}

pub fn repeat_while<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (test, child) = (&branch.children[0], &branch.children[1]);
    let check = |flow: &mut Flow<'a>, round| {
        let (in_round, resume) = (flow.has_place(child), flow.jump(round));
        let test = flow.catch(|flow, over| flow.helper(test, round, over, exits), |flow| flow.give(branch, S, exits));
        code!(if #in_round { #resume } #test)
    };
    flow.catch(check, |flow| flow.child_then(child, exits, S, |flow| flow.give(branch, R, exits)))
}

pub fn for_each<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (child, position, contents) = (&branch.children[0], cell(branch, 0), flow.contents(branch));
    let (item, comparer, mut slots) = (&contents.code, &contents.comparer, user_slots(branch));
    let (drop, bookmark) = (slots.next().map(|slot| flow.tree.vacate(slot)), slots.next());
    let (follow, mark, finish, forget) = bookmark
        .map(|slot| {
            let (place, variant, vacant) = (slot_place(slot), flow.tree.variant(slot, branch.number), flow.tree.vacant(slot));
            let list = code!(|__bt_index: usize| #item);
            let follow = code!(if let #variant(__bt_mark) = &#place { #position.0 = __bt_mark.next(#comparer, #list); });
            let mark = code! {
                #place = match Bookmark::at(#position.0, #comparer, #list) { Some(__bt_mark) => #variant(__bt_mark), None => #vacant };
            };
            (follow, mark, code!(if let #variant(__bt_mark) = &mut #place { __bt_mark.finish(); }), flow.tree.vacate(slot))
        })
        .unwrap_or_default();
    let (has_place, in_round) = (flow.has_place(branch), is_running(child));
    let success = flow.give(branch, S, exits);
    let (index, keep) = (code!(let __bt_index = #position.0 as usize;), flow.keep_value(branch));
    let bind = code!(match #item { Some((__bt_value, _)) => { #keep } None => { #success } });
    let round = flow.child_then(child, exits, S, |flow| {
        let (at, node, running) = (branch.lane.map(at), number(branch.number), flow.give(branch, R, exits));
        code! {
            if #in_round { #at = #node; }
            #drop
            #position.advance(!0);
            #finish
            #follow
            #index
            if Option::is_some(&#item) { #running }
            #success
        }
    });
    code! {
        if !#has_place { #forget #position.0 = 0; }
        if !#in_round { #follow #index #bind #mark }
        #round
    }
}

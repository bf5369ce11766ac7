//! The plan that a tree is lowered to.

use crate::errors::Errors;
use crate::lower::{self, Machine, Number, Sort, Width};
use crate::parse::{self, Input};
use crate::validate;

/// What `look` sees in the plan of an inline tree.
fn lowered<T>(source: &str, look: impl FnOnce(&Machine<'_>) -> T) -> T {
    let (tokens, mut errors) = (source.parse::<proc_macro2::TokenStream>().unwrap(), Errors::default());
    let syntax = parse::input(&Vec::from_iter(tokens), &mut errors);
    let Input::Inline { tree, .. } = validate::input(syntax, &mut errors) else { panic!("{source} is not inline") };
    assert_eq!(errors.count(), 0, "{source}");
    look(&lower::tree(&tree, false))
}

fn lanes(source: &str) -> usize {
    lowered(source, |machine| machine.lanes)
}

fn slots(source: &str) -> Vec<Sort> {
    lowered(source, |machine| machine.slots.clone())
}

/// The numbers of the nodes of which `fact` holds.
fn those(source: &str, fact: fn(&lower::Branch<'_>) -> bool) -> Vec<Number> {
    lowered(source, |machine| machine.root.all().into_iter().filter(|it| fact(it)).map(|it| it.number).collect())
}

#[test]
fn a_branch_spans_the_numbers_of_its_nodes() {
    let spans = lowered("selector<sequence<cond(a), act(b)>, act(c)>", |machine| {
        Vec::from_iter(machine.root.all().iter().map(|it| (it.parent, it.first, it.last)))
    });
    assert_eq!(spans, [(0, 1, 5), (1, 2, 4), (2, 3, 3), (2, 4, 4), (1, 5, 5)]);
}

#[test]
fn a_tree_has_a_lane_for_each_path_that_can_run_at_once() {
    assert_eq!(lanes("selector<sequence<cond(a), act(b)>, act(c)>"), 0);
    assert_eq!(lanes("mem_sequence<act(a), cond(b)>"), 0);
    assert_eq!(lanes("selector<task(A), mem_sequence<wait<1s>, task(B)>>"), 1);
    assert_eq!(lanes("race<task(A), task(B), act(c)>"), 3);
    assert_eq!(lanes("mem_sequence<race<task(A), task(B)>, race<task(C), task(D)>>"), 3);
}

#[test]
fn branches_that_exclude_each_other_share_slots() {
    assert_eq!(slots("mem_sequence<wait<1s>, wait<2s>, wait<3s>>"), [Sort::Timer]);
    assert_eq!(slots("selector<guard<cond(a), wait<1s>>, wait<2s>>"), [Sort::Timer]);
    assert_eq!(slots("timeout<3s, mem_sequence<wait<1s>, wait<2s>>>"), [Sort::Timer; 2]);
    assert_eq!(slots("race<wait<1s>, wait<2s>>"), [Sort::Timer; 2]);
}

#[test]
fn a_paused_path_shares_nothing() {
    assert_eq!(slots("mem_sequence<repeat<3, act(a)>, repeat<3, act(b)>>").len(), 1);
    assert_eq!(slots("mem_sequence<resumable<repeat<3, act(a)>>, repeat<3, act(b)>>").len(), 2);
}

#[test]
fn a_count_is_as_narrow_as_its_limit_allows() {
    assert_eq!(slots("repeat<256, act(a)>"), [Sort::Count(Width::U8)]);
    assert_eq!(slots("repeat<257, act(a)>"), [Sort::Count(Width::U16)]);
    assert_eq!(slots("repeat<ROUNDS, act(a)>"), [Sort::Count(Width::U32)]);
    assert_eq!(slots("repeat<forever, act(a)>"), []);
}

#[test]
fn a_branch_that_is_tried_puts_back_the_slots_of_its_rival() {
    let restores = |source| those(source, |it| !it.restores.is_empty());
    assert_eq!(restores("selector<timeout<1s, act(a)>, wait<2s>>"), [2]);
    assert_eq!(restores("mem_selector<timeout<1s, act(a)>, wait<2s>>"), []);
    assert_eq!(restores("selector<timeout<1s, act(a)>, task(B)>"), []);
}

#[test]
fn only_tasks_exits_and_subtrees_cost_a_halt_or_a_hold() {
    let tree = "selector<guard<cond(a), wait<1s>>, task(B), uninterruptible<act(c)>, finally<act(d), act(e)>>";
    assert_eq!(those(tree, |it| it.cleans_up), [5, 8]);
    assert_eq!(those(tree, |it| it.polled_bit.is_some()), [5, 8]);
    assert_eq!(those(tree, |it| it.holds), [1, 6, 8]);
    assert_eq!(those(tree, |it| it.waits), [1, 8]);
}

#[test]
fn a_large_tree_is_cut_into_parts_of_bounded_size() {
    let part_sizes = |source: &str| {
        lowered(source, |machine| {
            Vec::from_iter(machine.root.all().iter().filter(|it| it.part.is_some()).map(|it| it.members().len()))
        })
    };
    let wide = |branches| format!("selector<{}>", "sequence<cond(a), task(B)>,".repeat(branches));
    assert_eq!(part_sizes(&wide(40)), [121]);
    let sizes = part_sizes(&wide(1000));
    assert!(sizes.len() < 30 && sizes.iter().all(|&size| size <= 129), "{sizes:?}");
    assert_eq!(part_sizes(&format!("{}act(a){}", "invert<".repeat(29), ">".repeat(29))), [7, 13, 12]);
}

//! What counts as a flicker.

use bt_core::prelude::*;

use crate::recorder::of_each_step;
use crate::world::*;

/// The ticks in which a flicker began.
fn flickers(tree: impl Tree<World>, script: &'static str) -> Vec<u64> {
    let steps: Vec<Vec<u64>> = serde_json::from_value(of_each_step(&record(tree, script), "flickers")).unwrap();
    (1..).zip(steps).flat_map(|(tick, agos)| agos.into_iter().map(move |ago| tick - ago)).collect()
}

const CALM: &str = "- - - - - - - - - - - - - - - - - - - - - - - -";

#[test]
fn a_branch_that_is_back_within_two_ticks_flickers() {
    let tree = || bt!(selector<sequence<cond(a), act(idle)>, task(Rest)>);
    assert_eq!(flickers(tree(), "- a - - -"), [2]);
    assert_eq!(flickers(tree(), "- a a - -"), [2]);
    assert_eq!(flickers(tree(), "- a a a -"), [0; 0]);
    assert_eq!(flickers(tree(), "- a - a -"), [2, 3, 4]);
    assert_eq!(flickers(bt!(guard<cond(!a), act(walk)>), "- - a -"), [3]);
    assert_eq!(flickers(bt!(sequence<wait_ticks<1>, running>), "- - - -"), [3]);
}

#[test]
fn a_loop_that_goes_round_does_not() {
    assert_eq!(flickers(bt!(mem_sequence<wait_ticks<1>, wait_ticks<8>>), CALM), [0; 0]);
    assert_eq!(flickers(bt!(mem_sequence<wait_ticks<1>, wait_ticks<1>>), CALM), [0; 0]);
    assert_eq!(flickers(bt!(timeout<500ms, task(Rest)>), CALM), [0; 0]);
    assert_eq!(flickers(bt!(race<wait_ticks<4>, task(Rest)>), CALM), [0; 0]);
    assert_eq!(flickers(bt!(race<act(walk), act(hit)>), CALM), [0; 0]);
    assert_eq!(flickers(bt!(repeat<forever, background<wait_ticks<4>, act(walk)>>), CALM), [0; 0]);
}

#[test]
fn nor_does_a_branch_that_is_only_tried_again() {
    assert_eq!(flickers(bt!(selector<sequence<cond(a), act(walk)>, act(idle)>), "a a - - -"), [0; 0]);
}

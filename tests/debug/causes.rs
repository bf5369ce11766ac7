//! The words that each kind of change gets.

use bt_core::prelude::*;
use bt_core::{Children, Composite};

use crate::world::*;

#[test]
fn a_condition_flips_in_a_tree_without_state() {
    let tree = bt!(selector<sequence<cond(a), act(hit)>, act(walk)>);
    assert_eq!(size_of_val(&tree), 0);
    let expected = ["tick 3: a became true; halted walk; started hit", "tick 5: a became false; started walk"];
    check(tree, "- - a a -", &expected);
}

#[test]
fn a_flip_to_no_effect_is_not_blamed() {
    let tree = bt!(selector<sequence<cond(a), cond(!b), act(hit)>, guard<cond(b), task(Job)>, task(Rest)>);
    check(tree, "- ab", &["tick 2: b became true; halted Rest; started Job"]);
}

#[test]
fn a_flip_in_a_branch_alongside_is_not_blamed() {
    let tree = bt!(parallel<sequence<force_success<cond(b)>, act(idle)>, if_else<cond(a), act(walk), task(Rest)>>);
    check(tree, "- ab", &["tick 2: a became true; halted Rest; started walk"]);
}

#[test]
fn timers() {
    check(bt!(mem_sequence<wait<100ms>, act(walk)>), "- - -", &["tick 2: wait<100ms> fell due; started walk"]);
    check(bt!(delay<100ms, act(walk)>), "- - -", &["tick 2: delay<100ms> fell due; started walk"]);
    check(bt!(limiter<100ms, task(Job)>), "- - -", &["tick 2: limiter<100ms> fell due; halted Job"]);
    check(
        bt!(mem_selector<timeout<100ms, act(walk)>, task(Rest)>),
        "- - -",
        &["tick 2: timeout<100ms> fell due; halted walk; started Rest"],
    );
}

#[test]
fn gates() {
    check(
        bt!(selector<cooldown<200ms, act(hit)>, act(walk)>),
        "- - -",
        &[
            "tick 2: cooldown<200ms> is cooling down; started walk",
            "tick 3: cooldown<200ms> ran out; halted walk; started hit",
        ],
    );
    check(bt!(selector<limit<1, act(hit)>, act(walk)>), "- - -", &["tick 2: limit<1> is used up; started walk"]);
    check(bt!(once<act(hit)>), "- - -", &["tick 2: once has had its run"]);
    check(
        bt!(selector<chance<0.5, act(hit)>, act(walk)>),
        "- a -",
        &[
            "tick 2: chance<0.5> lost its draw; started walk",
            "tick 3: chance<0.5> won its draw; halted walk; started hit",
        ],
    );
}

#[test]
fn scores() {
    fn urge(world: &World) -> f32 {
        if a(world) { 0.9 } else { 0.1 }
    }
    check(
        bt!(utility<score<urge, task(Job)>, score<0.5, task(Rest)>>),
        "- a af",
        &["tick 2: Job scored 0.9 against 0.5 for Rest; halted Rest; started Job", "tick 3: Job failed; started Rest"],
    );
}

#[test]
fn a_switch_and_a_draw() {
    check(
        bt!(switch<on(a), case<true, act(walk)>, case<false, act(idle)>>),
        "- a",
        &["tick 2: switch matched case true; halted idle; started walk"],
    );
    check(bt!(random_selector<act(hit), act(walk)>), "- a -", &["tick 2: random_selector drew walk; started walk"]);
}

#[test]
fn a_task_refuses_starts_and_finishes() {
    check(
        bt!(selector<mem_sequence<task(Job), act(walk)>, task(Rest)>),
        "x - s",
        &["tick 2: Job became able to start; halted Rest; started Job", "tick 3: Job succeeded; started walk"],
    );
}

#[test]
fn a_task_that_fails_at_once_restarts_its_rival_only_until_it_is_polled() {
    let expected = ["tick 2: Job started and failed at once; halted Rest; started Rest"];
    check(bt!(selector<task(Job), task(Rest)>), "x f f f", &expected);
}

#[test]
fn a_branch_beside_the_path_is_entered_and_cut_short() {
    let tree = bt!(selector<eager_sequence<act(walk), failure>, act(idle)>);
    check(tree, "- -", &["tick 2: eager_sequence failed; halted walk"]);
}

#[test]
fn a_finished_tree_decides_anew() {
    check(
        bt!(mem_selector<sequence<cond(a), act(walk)>, task(Job)>),
        "- s a",
        &["tick 3: Job had succeeded, a was true; started walk"],
    );
    check(
        bt!(selector<mem_sequence<cond(a), task(Job)>, act(walk)>),
        "a s -",
        &["tick 3: Job had succeeded, a was false; started walk"],
    );
}

#[test]
fn a_loop_ends() {
    check(bt!(mem_sequence<repeat<2, act(hit)>, act(walk)>), "- - -", &["tick 2: repeat<2> succeeded; started walk"]);
    check(
        bt!(mem_sequence<repeat_while<cond(a), act(hit)>, act(walk)>),
        "a a -",
        &["tick 3: a became false; started walk"],
    );
}

#[test]
fn a_custom_node_may_pause_a_child_without_halting_it() {
    struct Pick;
    impl Composite<World> for Pick {
        fn tick<H: Children<World>>(&mut self, children: &mut H) -> Status {
            let child = usize::from(a(children.ctx()));
            children.tick(child)
        }
    }
    let recorder = record(bt!(custom<rule(Pick), invert<act(walk)>, act(idle)>), "- a a");
    assert_eq!(changes(&recorder), ["tick 2: Pick chose differently; started idle"]);
    assert_eq!(recorder.active_path(), "Pick > (invert > walk | idle)");
}

#[test]
fn the_result_of_a_service_or_a_finally_is_no_branch() {
    let tree = bt!(selector<cond(a), finally<act(hit), service<200ms, act(idle), act(walk)>>>);
    check(tree, "- - - - a a", &["tick 5: a became true; halted walk"]);
}

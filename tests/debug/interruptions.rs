//! Holds, exits, events and restarts, as the recorder tells them.

use bt_core::Probe;
use bt_core::prelude::*;

use crate::world::*;

fn alarm(world: &mut World) -> Option<()> {
    a(world).then_some(())
}

fn urge(world: &World) -> f32 {
    if a(world) { 0.9 } else { 0.1 }
}

bt! {
    struct Sentry for World = selector<guard<cond(a), task(Job)>, invert<finally<wait_ticks<2>, task(Rest)>>>;
}

#[test]
fn a_takeover_waits_for_an_exit() {
    let expected = [
        "tick 2: a became true; halted Rest; started wait_ticks<2>; put off Job",
        "tick 4: the exit wait_ticks<2> finished",
        "tick 5: the exit wait_ticks<2> had finished, a was true; started Job",
    ];
    check(Sentry::new(), "- a a a a", &expected);
}

#[test]
fn a_branch_that_is_leaving_stays_on_the_path() {
    for script in ["- a", "- a a"] {
        assert_eq!(record(Sentry::new(), script).active_path(), "selector > invert > finally > wait_ticks<2>");
    }
    let halts: Vec<_> = record(Sentry::new(), "- a a a").stats().iter().map(|stats| stats.halts).collect();
    assert_eq!(halts, [0, 1, 0, 0, 1, 1, 0, 1]);
}

#[test]
fn a_start_that_is_put_off_is_neither_started_nor_halted() {
    let (mut tree, mut probe) = (Sentry::new(), Probe::new());
    worlds("- a a").for_each(|mut world| _ = tree.tick_with(&mut world, &mut probe));
    assert_eq!(probe.take_trace(), "a:F +Rest Rest:R / a:S -Rest wait_ticks<2>:R Job:R / wait_ticks<2>:R");
}

#[test]
fn exits_follow_each_other_from_the_inside() {
    let expected = [
        "tick 2: a became false; halted walk; started wait_ticks<1>",
        "tick 3: the exit wait_ticks<1> finished; started wait<100ms>",
        "tick 4: the exit wait<100ms> finished",
        "tick 5: the exit wait<100ms> had finished, a was false",
    ];
    check(bt!(guard<cond(a), finally<wait<100ms>, finally<wait_ticks<1>, act(walk)>>>), "a - - - -", &expected);
}

#[test]
fn an_exit_follows_a_child_that_finished() {
    let expected =
        ["tick 2: Job succeeded; started wait_ticks<1>", "tick 3: the exit wait_ticks<1> finished; started walk"];
    check(bt!(mem_sequence<finally<wait_ticks<1>, task(Job)>, act(walk)>), "- s -", &expected);
}

#[test]
fn a_switch_waits_for_an_exit() {
    let expected = [
        "tick 2: switch matched case true; halted idle; started wait_ticks<1>",
        "tick 3: the exit wait_ticks<1> finished",
        "tick 4: the exit wait_ticks<1> had finished, switch matched case true; started walk",
    ];
    check(
        bt!(switch<on(a), case<true, act(walk)>, case<false, finally<wait_ticks<1>, act(idle)>>>),
        "- a a a",
        &expected,
    );
}

#[test]
fn a_utility_waits_for_an_exit() {
    let expected = [
        "tick 2: Job scored 0.9 against 0.5 for finally; halted idle; started wait_ticks<1>; put off Job",
        "tick 3: the exit wait_ticks<1> finished",
        "tick 4: the exit wait_ticks<1> had finished, Job scored 0.9; started Job",
    ];
    check(bt!(utility<score<urge, task(Job)>, score<0.5, finally<wait_ticks<1>, act(idle)>>>), "- a a a", &expected);
}

#[test]
fn a_takeover_waits_for_an_uninterruptible() {
    let tree = bt!(selector<guard<cond(a), task(Rest)>, mem_sequence<uninterruptible<task(Job)>, act(walk)>>);
    let expected = [
        "tick 3: Job succeeded; started walk",
        "tick 4: the uninterruptible Job had finished, a was true; halted walk; started Rest",
    ];
    check(tree, "- a as a", &expected);
}

#[test]
fn a_combo_goes_on_between_checks() {
    let combo = bt!(guard<cond(!a), mem_sequence<uninterruptible<task(Job)>, uninterruptible<task(Rest)>>>);
    let expected = ["tick 2: Job succeeded", "tick 3: uninterruptible went ahead; started Rest"];
    check(combo, "- s -", &expected);
}

#[test]
fn an_event_starts_and_restarts_its_reaction() {
    let expected = [
        "tick 2: on_event<_alarm: ()> had an event; halted walk; started Job",
        "tick 4: on_event<_alarm: ()> had an event; halted Job; started Job",
        "tick 6: on_event<_alarm: ()> had no event; started walk",
    ];
    check(bt!(selector<on_event<_alarm: (), from(alarm), task(Job)>, act(walk)>), "- a - a s -", &expected);
}

#[test]
fn an_event_that_was_not_asked_for_is_not_said_to_be_missing() {
    let tree = bt!(selector<on_event<_alarm: (), from(alarm), uninterruptible<task(Job)>>, act(walk)>);
    assert_eq!(last_change(tree, "a af"), "tick 2: Job failed; started walk");
}

#[test]
fn a_task_that_becomes_able_to_start_is_put_off() {
    let tree = bt!(selector<task(Job), finally<wait_ticks<1>, task(Rest)>>);
    let expected = "tick 2: Job became able to start; halted Rest; started wait_ticks<1>; put off Job";
    assert_eq!(last_change(tree, "x -"), expected);
}

#[test]
fn a_period_falls_due() {
    let expected = ["tick 2: hit had succeeded", "tick 3: every<200ms> fell due; started hit"];
    check(bt!(every<200ms, act(hit)>), "- - -", &expected);
}

#[test]
fn a_throttle_is_blamed_when_its_answer_changes() {
    let expected = ["tick 5: throttle<200ms> ran out, a was true; halted idle; started walk"];
    check(bt!(selector<sequence<throttle<200ms, cond(a)>, act(walk)>, act(idle)>), "- - - a a -", &expected);
}

#[test]
fn a_resumable_resumes() {
    let tree = bt!(selector<guard<cond(a), act(idle)>, resumable<mem_sequence<act(hit), act(walk)>>>);
    let expected = [
        "tick 2: a became true; halted walk; started idle",
        "tick 3: a became false, resumable resumed; halted idle; started walk",
    ];
    check(tree, "- a -", &expected);
}

#[test]
fn a_cooldown_that_is_forgotten_did_not_run_out() {
    let tree = bt!(afresh<repeat<2, selector<cooldown<9s, act(hit)>, success>>>);
    let expected =
        ["tick 2: cooldown<9s> is cooling down; started success", "tick 3: cooldown<9s> was reset; started hit"];
    check(tree, "- - -", &expected);
}

#[test]
fn the_outline_marks_what_is_leaving_and_not_what_is_put_off() {
    let mut tree = bt!(selector<task(Job), finally<act(idle), task(Rest)>>);
    worlds("x -").for_each(|mut world| _ = tree.tick(&mut world));
    let expected = "selector  <- running
  task(Job)
  finally  <- running
    act(idle)  <- running
    task(Rest)";
    assert_eq!(format!("{tree:?}"), expected);
}

#[test]
fn a_slow_check_in_a_sequence_thrashes() {
    let expected = [
        "tick 2: Job succeeded; started Rest",
        "tick 3: sequence starts Job again as soon as it succeeds, which cuts Rest short \
         (use mem_sequence, or a parallel node to check beside the job); halted Rest; started Job",
    ];
    check(bt!(sequence<task(Job), task(Rest)>), "- s -", &expected);
}

#[track_caller]
fn last_change(tree: impl Tree<World>, script: &'static str) -> String {
    changes(&record(tree, script)).pop().unwrap()
}

#[test]
fn so_does_any_slow_child_that_is_tried_first() {
    let changes = [
        last_change(bt!(guard<cond(!a), sequence<"work", wait<100ms>, act(walk)>>), "- - -"),
        last_change(bt!(selector<mem_sequence<"try", wait_ticks<1>, cond(a)>, task(Rest)>), "- - -"),
        last_change(bt!(selector<timeout<100ms, task(Job)>, finally<wait<1s>, task(Rest)>>), "- - -"),
        last_change(bt!(utility<score<0.9, task(Job)>, score<0.1, task(Rest)>>), "- f -"),
    ];
    let expected = [
        "tick 3: \"work\" starts wait<100ms> again as soon as it succeeds, which cuts walk short \
         (use mem_sequence, or a parallel node to check beside the job); halted walk; started wait<100ms>",
        "tick 3: selector starts \"try\" again as soon as it fails, which cuts Rest short \
         (use mem_selector, or a parallel node to try beside the job); halted Rest; started wait_ticks<1>",
        "tick 3: selector starts timeout<100ms> again as soon as it fails, which cuts finally short \
         (use mem_selector, or a parallel node to try beside the job); halted Rest; started wait<1s>; put off Job",
        "tick 3: utility starts Job again as soon as it fails, which cuts Rest short \
         (lower its score, or give it a cooldown with `from = finish`); halted Rest; started Job",
    ];
    assert_eq!(changes, expected);
}

#[test]
fn a_condition_that_flickers_is_not_taken_for_a_slow_check() {
    let tree = bt!(selector<guard<cond(a), task(Job)>, task(Rest)>);
    assert_eq!(last_change(tree, "a - a"), "tick 3: a became true; halted Rest; started Job");
}

#[test]
fn a_quick_task_that_is_not_polled_restarts_the_job() {
    let expected = ["tick 3: Job started and succeeded at once; halted Rest; started Rest"];
    check(bt!(sequence<force_success<cooldown<200ms, task(Job)>>, task(Rest)>), "s s s", &expected);
}

#[test]
fn a_task_below_a_throttle_stays_polled() {
    let tree =
        bt!(sequence<throttle<200ms, task("polled", Job)>, force_success<cooldown<200ms, task(Job)>>, task(Rest)>);
    check(tree, "s s s", &["tick 3: Job started and succeeded at once; halted Rest; started Rest"]);
}

#[test]
fn a_job_that_begins_with_a_hold_thrashes_too() {
    let job = || bt!(mem_sequence<"job", uninterruptible<wait_ticks<2>>, task(Rest)>);
    let expected = "tick 5: sequence starts Job again as soon as it finishes, which cuts job() short \
                    (use mem_sequence, or a parallel node to check beside the job); halted Rest; started Job";
    assert_eq!(last_change(bt!(sequence<task(Job), tree(job())>), "- s - - -"), expected);

    // Neither a task that was over at once, nor a condition that flipped during the hold, is slow.
    let expected = "tick 4: the uninterruptible wait_ticks<2> had finished; halted Rest; started Job";
    assert_eq!(last_change(bt!(sequence<task(Job), tree(job())>), "s - - -"), expected);
    let expected = "tick 5: the uninterruptible wait_ticks<2> had finished, a was true; halted Rest; started Job";
    assert_eq!(last_change(bt!(selector<guard<cond(a), task(Job)>, tree(job())>), "a - - - a"), expected);
}

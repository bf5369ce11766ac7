//! Errors from the user's code, as the recorder tells them.

use std::future::{poll_fn, ready};
use std::task::Poll;

use bt_core::prelude::*;
use bt_core::{NodeId, Observer, Probe, Recorder};

use crate::world::*;

pub fn run(mut tree: impl Tree<World>, script: &'static str, observer: &mut impl Observer) {
    for mut world in worlds(script) {
        tree.tick_with(&mut world, observer);
    }
}

/// Gives an error in a tick that has this `fact`.
fn unless<T>(fact: char, world: &World, value: T) -> Result<T, String> {
    if world.facts.contains(fact) { Err(format!("stale handle {}", world.tick + 1)) } else { Ok(value) }
}

pub fn aim(world: &mut World) -> Result<Status, String> {
    unless('e', world, Status::Running)
}

fn release(world: &mut World) -> Result<(), String> {
    unless('r', world, ())
}

fn errors(recorder: &Recorder) -> Vec<(String, bool)> {
    recorder.errors().iter().map(|error| (error.to_string(), error.ended_tick)).collect()
}

/// Each error's tick and node, and whether it ended the tick.
fn enders(recorder: &Recorder) -> Vec<(u64, NodeId, bool)> {
    recorder.errors().iter().map(|error| (error.tick, error.node, error.ended_tick)).collect()
}

fn counts(recorder: &Recorder) -> Vec<(u64, u64, u64)> {
    recorder.stats().iter().map(|it| (it.failures, it.running, it.halts)).collect()
}

#[test]
fn an_error_that_is_a_failure_is_the_cause_of_a_change() {
    let mut recorder = Recorder::new(9);
    run(bt!(selector<act(aim), act(walk)>), "- e e -", &mut recorder);
    let expected = [
        "tick 2: aim gave an error: stale handle 2; started walk",
        "tick 4: aim no longer fails; halted walk; started aim",
    ];
    assert_eq!(changes(&recorder), expected);
    let expected = [2, 3].map(|tick| (format!("tick {tick}: aim gave an error: stale handle {tick}"), false));
    assert_eq!(errors(&recorder), expected);
}

#[test]
fn an_error_goes_when_its_tick_does() {
    let mut recorder = Recorder::new(2);
    run(bt!(selector<act(aim), act(walk)>), "e e e - -", &mut recorder);
    assert_eq!(recorder.errors(), []);
}

bt! {
    struct Bot for World -> Result<Status, String> = selector<cond(a), all<task(Rest), sequence<cond(!b), act(aim)>>>;
}

#[test]
fn an_error_ends_the_tick() {
    let mut recorder = Recorder::new(9);
    run(Bot::new(), "- e -", &mut recorder);
    let expected = [
        "tick 2: aim gave an error: stale handle 2; halted Rest",
        "tick 3: the tree began again after an error; started Rest, aim",
    ];
    assert_eq!(changes(&recorder), expected);
    assert_eq!(errors(&recorder), [("tick 2: aim gave an error: stale handle 2".into(), true)]);

    assert_eq!(counts(&recorder), [(1, 2, 0), (3, 0, 0), (1, 2, 0), (0, 3, 1), (1, 2, 0), (0, 0, 0), (1, 2, 0)]);
}

#[test]
fn the_path_leads_to_the_error() {
    let mut watchers = (Recorder::new(9), Probe::new());
    run(Bot::new(), "e", &mut watchers);
    assert_eq!(watchers.0.active_path(), "selector > all > sequence > aim");
    assert_eq!(watchers.1.take_trace(), "a:F +Rest Rest:R !b:S aim:F -Rest");
}

#[test]
fn an_error_in_a_from_is_that_of_its_node() {
    let tree = bt!(for World -> Result<Status, String> = selector<
        on_event<_noise: u32, from(|world| unless('n', world, a(world).then_some(1))), task(Rest)>,
        with<_seat: u32, from(|world| unless('e', world, 1)), act(walk)>,
    >);
    let recorder = record(tree, "a n e");
    let expected = [
        "tick 2: on_event<_noise: u32> gave an error: stale handle 2; halted Rest",
        "tick 3: with<_seat: u32> gave an error: stale handle 3",
    ];
    assert_eq!(changes(&recorder), expected);
    assert_eq!(enders(&recorder), [(2, 1, true), (3, 3, true)]);
    assert_eq!(counts(&recorder), [(2, 1, 0), (2, 1, 0), (0, 1, 1), (1, 0, 0), (0, 0, 0)]);
}

#[test]
fn an_error_in_a_future_is_told_in_the_tick_of_its_poll() {
    fn fetch(_: &mut World) -> impl Future<Output = Result<u32, String>> + use<> {
        let mut polls = [Poll::Pending, Poll::Ready(Err("no path".to_owned()))].into_iter();
        poll_fn(move |_| polls.next().unwrap())
    }
    let tree =
        bt!(for World -> Result<Status, String> = all<task(Rest), with<_path: u32, from(future(fetch)), act(walk)>>);
    assert_eq!(changes(&record(tree, "- -")), ["tick 2: with<_path: u32> gave an error: no path; halted Rest"]);

    let tree = bt!(for World = selector<future("fetch", |_| ready(Err::<(), _>("no path"))), act(walk)>);
    assert_eq!(errors(&record(tree, "-")), [("tick 1: \"fetch\" gave an error: no path".into(), false)]);
}

#[test]
fn an_error_in_the_exit_of_a_rival_ends_the_tick() {
    let tree = bt!(for World -> Result<Status, String> =
        selector<guard<cond(a), task(Job)>, finally<act(release), task(Rest)>>);
    let recorder = record(tree, "- ar");
    assert_eq!(changes(&recorder), ["tick 2: release gave an error: stale handle 2; halted Rest"]);
    assert_eq!(recorder.active_path(), "selector > finally > release");
}

#[test]
fn an_error_in_an_exit_ends_the_tick_of_a_root_that_was_to_fail_anyway() {
    let tree = bt!(for World -> Result<Status, String> = finally<act(release), task(Job)>);
    assert_eq!(enders(&record(tree, "fr")), [(1, 1, true)]);
}

#[test]
fn of_several_errors_one_ends_the_tick() {
    let tolerant = bt!(for World = selector<act(aim), running>);
    let tree = bt!(for World -> Result<Status, String> = finally<act(release), all<tree(tolerant), act(aim)>>);
    assert_eq!(enders(&record(tree, "er")), [(1, 5, false), (1, 7, true), (1, 1, false)]);
}

#[test]
fn no_error_ends_the_tick_of_a_tree_that_declares_none() {
    assert_eq!(enders(&record(bt!(for World = sequence<cond(!a), tree(Bot::new())>), "e")), [(1, 9, false)]);
    assert_eq!(enders(&record(bt!(for World = act(aim)), "e")), [(1, 0, false)]);
}

#[test]
fn an_error_in_a_halt_is_only_observed_and_a_long_one_is_cut_short() {
    let mut tree =
        bt!(for World -> Result<Status, String> = finally<act("hit", |_| Err::<(), _>("체".repeat(1_000))), act(walk)>);
    let (world, mut recorder) = (&mut World { facts: "", tick: 0 }, Recorder::new(9));
    tree.tick_with(world, &mut recorder);
    tree.halt_with(world, &mut recorder);
    assert_eq!(errors(&recorder), [(format!("tick 2: \"hit\" gave an error: {}…", "체".repeat(80)), false)]);
}

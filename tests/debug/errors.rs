//! Errors from the user's code, as the recorder tells them.

use bt_core::prelude::*;
use bt_core::{Describe, NodeId, Observer, Probe, Recorder};

use crate::world::*;

/// Makes `node` give an error in this tick, and if it `aborts`, acts as a tree that declares an error type does.
struct Erring<'a, O> {
    observer: &'a mut O,
    node: NodeId,
    error: Option<String>,
    aborts: bool,
    erred: bool,
}

impl<O: Observer> Observer for Erring<'_, O> {
    fn began(&mut self, tree: &dyn Describe) {
        if !self.erred {
            self.observer.began(tree);
        }
    }

    fn entered(&mut self, node: NodeId) {
        self.observer.entered(node);
    }

    fn forced(&mut self, node: NodeId) -> Option<Status> {
        self.observer.erred(node, self.error.as_ref().filter(|_| node == self.node)?);
        self.erred = true;
        Some(if self.aborts { Status::Running } else { Status::Failure })
    }

    fn returned(&mut self, node: NodeId, status: Status) {
        self.observer.returned(node, if self.erred && node == self.node { Status::Failure } else { status });
    }

    fn halted(&mut self, node: NodeId) {
        if !(self.erred && node == self.node) {
            self.observer.halted(node);
        }
    }
}

/// Runs `script`, in which `e` makes `node` give an error.
pub fn run(mut tree: impl Tree<World>, script: &'static str, node: NodeId, aborts: bool, observer: &mut impl Observer) {
    for mut world in worlds(script) {
        let error = world.facts.contains('e').then(|| format!("stale handle {}", world.tick + 1));
        let erring = &mut Erring { observer, node, error, aborts, erred: false };
        let mut status = tree.tick_with(&mut world, erring);
        if erring.erred && aborts {
            tree.halt_with(&mut world, erring);
            status = Status::Failure;
        }
        observer.ended(Some(status));
    }
}

fn aim(_: &mut World) -> Status {
    Status::Running
}

fn errors(recorder: &Recorder) -> Vec<(String, bool)> {
    recorder.errors().iter().map(|error| (error.to_string(), error.ended_tick)).collect()
}

#[test]
fn an_error_that_is_a_failure_is_the_cause_of_a_change() {
    let mut recorder = Recorder::new(9);
    run(bt!(selector<act(aim), act(walk)>), "- e e -", 1, false, &mut recorder);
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
    run(bt!(selector<act(aim), act(walk)>), "e e e - -", 1, false, &mut recorder);
    assert_eq!(recorder.errors(), []);
}

bt! {
    struct Bot for World = selector<cond(a), all<task(Rest), sequence<cond(!b), act(aim)>>>;
}

#[test]
fn an_error_ends_the_tick() {
    let mut recorder = Recorder::new(9);
    run(Bot::new(), "- e -", 6, true, &mut recorder);
    let expected = [
        "tick 2: aim gave an error: stale handle 2; halted Rest",
        "tick 3: the tree began again after an error; started Rest, aim",
    ];
    assert_eq!(changes(&recorder), expected);
    assert_eq!(errors(&recorder), [("tick 2: aim gave an error: stale handle 2".into(), true)]);

    let counts: Vec<_> = recorder.stats().iter().map(|it| (it.failures, it.running, it.halts)).collect();
    assert_eq!(counts, [(1, 2, 0), (3, 0, 0), (1, 2, 0), (0, 3, 1), (1, 2, 0), (0, 0, 0), (1, 2, 0)]);
}

#[test]
fn the_path_leads_to_the_error() {
    let mut watchers = (Recorder::new(9), Probe::new());
    run(Bot::new(), "e", 6, true, &mut watchers);
    assert_eq!(watchers.0.active_path(), "selector > all > sequence > aim");
    assert_eq!(watchers.1.take_trace(), "a:F Rest:R !b:S aim:F -Rest");
}

#[test]
fn an_error_in_a_halt_is_kept_once_and_cut_short() {
    let (tree, mut recorder) = (bt!(for World = finally<act(hit), act(walk)>), Recorder::new(9));
    recorder.began(&tree);
    recorder.erred(1, &"체".repeat(1_000));
    recorder.erred(1, &"again");
    recorder.ended(None);
    assert_eq!(errors(&recorder), [(format!("tick 1: hit gave an error: {}…", "체".repeat(80)), false)]);
}

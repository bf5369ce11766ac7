//! What must hold for every tree, checked on random ones. `docs/testing.md` says how to run more.

mod cases;
mod coverage;
mod game;
mod panics;
mod rules;
mod run;
mod saving;

use bt_model::{Interpreter, Kind, Outcome, Plan, Step, Visit, above, generate};

use crate::cases::{CASES, Case};
use crate::run::{Frame, Subject, compiled, interpreted, interpreted_with};
use crate::saving::Format;

/// How many worlds each tree runs in.
const WORLDS: u64 = 16;

struct Trial<'a> {
    case: &'a Case,
    plan: &'a Plan,
    world: u64,
}

impl Trial<'_> {
    fn plain(&self) -> Vec<Frame> {
        self.replacing(|_, _| {})
    }

    fn observed(&self) -> Vec<Frame> {
        compiled((self.case.build)(), self.world, true, |_, _| {})
    }

    fn replacing(&self, between: impl FnMut(&mut Box<dyn Subject>, &Frame)) -> Vec<Frame> {
        compiled((self.case.build)(), self.world, false, between)
    }

    fn expected(&self) -> Vec<Frame> {
        interpreted(self.plan, self.world)
    }

    /// Asserts that a `copy` taken after each step goes on as the original would, but begins its futures again.
    fn assert_copies(&self, copy: impl Fn(&dyn Subject) -> Box<dyn Subject>) {
        let copied = self.replacing(|tree, _| *tree = copy(&**tree));
        if self.plan.contains(Kind::has_future) {
            let expected = interpreted_with(self.plan, self.world, Interpreter::drop_futures);
            assert_same(&copied, &expected, |frame| (frame.result, frame.error, &frame.events));
        } else {
            assert_same(&copied, &self.plain(), |frame| frame);
        }
    }
}

/// Says which tree a failed assertion was about.
impl Drop for Trial<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let Case { seed, source, .. } = self.case;
            eprintln!("in world {} of BT_SEEDS={seed}..{}:\n{source}", self.world, seed + 1);
        }
    }
}

fn for_each_trial(mut check: impl FnMut(&Trial<'_>)) {
    for case in CASES {
        let plan = &generate(case.seed);
        for world in 0..WORLDS {
            check(&Trial { case, plan, world: case.seed * WORLDS + world });
        }
    }
}

#[track_caller]
fn assert_same<'a, T: PartialEq + std::fmt::Debug>(
    actual: &'a [Frame],
    expected: &'a [Frame],
    view: impl Fn(&'a Frame) -> T,
) {
    for (step, (actual, expected)) in actual.iter().zip(expected).enumerate() {
        assert_eq!(view(actual), view(expected), "in step {step}, a {:?}", actual.step);
    }
}

#[test]
fn every_call_start_halt_and_result_matches_the_interpreter() {
    for_each_trial(|trial| {
        assert_same(&trial.plain(), &trial.expected(), |frame| (frame.result, frame.error, &frame.events))
    });
}

#[test]
fn rules_1_2_and_4_hold() {
    for_each_trial(|trial| {
        let (nodes, frames) = (trial.plan.nodes(), trial.observed());
        rules::halted_once_and_only_when_running(&nodes, &frames);
        rules::out_before_in(&nodes, &frames);
        rules::a_tick_is_bounded(&nodes, &frames);
    });
}

#[test]
fn rule_3_a_tree_that_ended_is_as_good_as_new() {
    for_each_trial(|trial| {
        let remembers = trial.plan.contains(|kind| {
            use Kind::*;
            matches!(kind, Cooldown(..) | Throttle(_) | Once | Limit(_) | ResumeSequence | Resumable | OnEvent(_))
        });
        let renewed = trial.replacing(|tree, frame| {
            if frame.step == Step::Reset || !remembers && frame.result != Some(Outcome::R) {
                *tree = (trial.case.build)();
            }
        });
        assert_same(&renewed, &trial.plain(), Frame::without_fields);
    });
}

#[test]
fn a_clone_taken_at_any_step_goes_on_as_the_original() {
    for_each_trial(|trial| trial.assert_copies(|tree| tree.duplicate()));
}

#[test]
fn a_named_tree_saved_and_loaded_at_any_step_goes_on_as_the_original() {
    for_each_trial(|trial| {
        let Some(reload) = trial.case.reload else { return };
        for format in [Format::Json, Format::Postcard] {
            trial.assert_copies(|tree| reload(tree, format));
        }
    });
}

#[test]
fn an_observer_changes_nothing_and_is_told_the_truth() {
    for_each_trial(|trial| {
        let (observed, expected) = (trial.observed(), trial.expected());
        assert_same(&observed, &trial.plain(), |frame| {
            (frame.result, frame.error, &frame.events, frame.draws, &frame.running)
        });

        // The halt of a node that keeps no state, or is above an error, may be reported late or not at all, but never made up.
        let nodes = trial.plan.nodes();
        assert_same(&observed, &expected, |frame| {
            let is_above = |id, visit: &Visit| matches!(*visit, Visit::Erred(node) if above(&nodes, node).skip(1).any(|it| it == id));
            let is_uncertain =
                |id: usize| !has_state(&nodes[id].kind) || frame.visits.iter().any(|visit| is_above(id, visit));
            Vec::from_iter(
                frame.visits.iter().filter(|visit| !matches!(**visit, Visit::Halted(id) if is_uncertain(id))),
            )
        });
        for (observed, expected) in observed.iter().zip(&expected) {
            assert!(observed.visits.iter().all(|visit| expected.visits.contains(visit)), "{observed:?}\n{expected:?}");
        }
    });
}

/// Whether a node of this kind keeps state whatever its parameters and children are.
fn has_state(kind: &Kind) -> bool {
    use Kind::*;
    matches!(kind, Task | FreshTask { .. } | Future { .. } | Wait(_) | RandomWait(..) | Delay(_) | ForEach | Custom)
}

#[test]
fn a_tree_describes_its_nodes_in_order_of_id() {
    for case in CASES {
        let mut described = Vec::new();
        (case.build)().tree().for_each_node(&mut |node| {
            described.push((node.id as usize, node.parent.map(|id| id as usize), node.written.kind.to_owned()));
        });
        let nodes = generate(case.seed).nodes().into_iter().enumerate();
        let expected = Vec::from_iter(nodes.map(|(id, node)| (id, node.parent, node.keyword())));
        assert_eq!(described, expected, "{}", case.source);
    }
}

#[test]
fn a_tree_that_knows_whether_a_node_runs_is_right() {
    for_each_trial(|trial| {
        let nodes = trial.plan.nodes();
        for (actual, expected) in trial.plain().iter().zip(trial.expected()) {
            for (id, (actual, expected)) in actual.running.iter().zip(expected.running).enumerate() {
                let may_not_know = !has_state(&nodes[id].kind);
                assert!(*actual == expected || actual.is_none() && may_not_know, "node {id}: {actual:?}");
            }
        }
    });
}

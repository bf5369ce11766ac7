//! Guards the other tests against a generator or a world that has gone quiet.

use std::collections::BTreeSet;

use bt_model::{
    Call, Id, Interpreter, Kind, Node, Plan, Step, Tally, Visit, World, above, generate, is_large, standard_seeds,
};

use crate::run::{Frame, STEPS, interpreted};
use crate::{WORLDS, rules};

fn frames(plan: &Plan, seed: u64) -> impl Iterator<Item = Frame> {
    (0..WORLDS).flat_map(move |world| interpreted(plan, seed * WORLDS + world))
}

#[test]
fn the_standard_seeds_exercise_every_node() {
    let (mut results, mut halted, mut widest_reach, mut takeovers) = (BTreeSet::new(), BTreeSet::new(), 0, 0);
    for seed in standard_seeds() {
        let plan = generate(seed);
        let nodes = plan.nodes();
        for frame in frames(&plan, seed) {
            for visit in frame.visits {
                match visit {
                    Visit::Returned(id, outcome) => drop(results.insert((nodes[id].keyword(), outcome as u8))),
                    Visit::Halted(id) => drop(halted.insert(nodes[id].keyword())),
                    Visit::Started(id) => {
                        let siblings = nodes[id].parent.map_or(&[][..], |parent| &nodes[parent].children);
                        widest_reach = widest_reach.max(siblings.partition_point(|&sibling| sibling < id));
                    }
                    Visit::Entered(_) | Visit::Erred(_) | Visit::Aborted(_) => {}
                }
            }
            let calls = Vec::from_iter(frame.events.iter().map(|event| event.call));
            takeovers += calls.windows(3).filter(|calls| *calls == [Call::CanStart, Call::Halt, Call::Start]).count();
        }
    }
    // Of the 57 keywords, `cond`, `success` and `failure` never run.
    assert_eq!(halted.len(), 54, "{halted:?}");
    // Those lack 5 results; `running` and `force_running` 4; the waits 3; `force_success`, `force_failure`, `until_failure`
    // and `every` 4.
    assert_eq!(results.len(), 57 * 3 - 16, "{results:?}");
    assert!(widest_reach >= 40 && takeovers >= 1000, "{widest_reach} {takeovers}");
}

#[test]
fn the_standard_seeds_often_put_off_hold_poll_and_resume() {
    let mut tally = Tally::default();
    for seed in standard_seeds() {
        let plan = generate(seed);
        for world in 0..WORLDS {
            let mut tree = Interpreter::new(&plan, World::new(seed * WORLDS + world));
            tree.tally = tally;
            for _ in 0..STEPS {
                let step = tree.world.advance();
                tree.step(step);
            }
            tally = tree.tally;
        }
    }
    let Tally { put_off_starts, carried_halts, holds, yields, polled_starts, resumptions, errors_beside_rivals } =
        tally;
    let common = [put_off_starts, carried_halts, holds, polled_starts, resumptions];
    assert!(common.iter().all(|&count| count >= 400) && yields.min(errors_beside_rivals) >= 100, "{tally:?}");
}

/// Tells a fault of the reference from one of `bt!`.
#[test]
fn the_interpreter_keeps_rules_1_2_and_4() {
    for seed in standard_seeds() {
        let plan = generate(seed);
        let nodes = plan.nodes();
        for world in 0..WORLDS {
            let frames = interpreted(&plan, seed * WORLDS + world);
            rules::halted_once_and_only_when_running(&nodes, &frames);
            rules::out_before_in(&nodes, &frames);
            rules::a_tick_is_bounded(&nodes, &frames);
        }
    }
}

#[test]
fn in_each_large_tree_tasks_take_over_from_distant_ones() {
    let (mut widest, mut deepest) = (0, 0);
    for seed in standard_seeds().filter(|&seed| is_large(seed)) {
        let plan = generate(seed);
        let nodes = plan.nodes();
        widest = widest.max(plan.children.len());
        deepest = deepest.max((0..nodes.len()).map(|id| path(&nodes, id).len()).max().unwrap());

        let (mut takeovers, mut reaches_the_end) = (0, false);
        for frame in frames(&plan, seed).filter(|frame| frame.step == Step::Tick) {
            let tasks = |call| frame.events.iter().filter(move |event| event.call == call).map(|event| event.node);
            let is_taken_over = |old| tasks(Call::Start).any(|new| are_distant(&nodes, old, new));
            takeovers += usize::from(tasks(Call::Halt).any(is_taken_over));
            reaches_the_end |= frame.visits.contains(&Visit::Entered(*nodes[0].children.last().unwrap()));
        }
        assert!(reaches_the_end, "seed {seed}");
        assert!(takeovers >= 10 || plan.kind == Kind::MemSequence, "seed {seed} has {takeovers} takeovers");
    }
    assert!(widest >= 150 && deepest >= 30, "{widest} {deepest}");
}

/// From the root down to `id`.
fn path(nodes: &[Node], id: Id) -> Vec<Id> {
    let mut path = Vec::from_iter(above(nodes, id));
    path.reverse();
    path
}

/// Whether two leaves are far apart in different children of the root, or at very different levels.
fn are_distant(nodes: &[Node], one: Id, other: Id) -> bool {
    let (to_one, to_other) = (path(nodes, one), path(nodes, other));
    to_one[1] != to_other[1] && one.abs_diff(other) >= 64 || to_one.len().abs_diff(to_other.len()) >= 12
}

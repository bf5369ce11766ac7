//! Three of the four rules, checked on what a compiled tree did, with no help from the interpreter.

use std::collections::BTreeSet;

use bt_model::{Call, Event, Id, Kind, Node, Outcome, Visit};

use crate::run::Frame;

/// Rule 1: each start is followed by exactly one finish or one halt, in the tick that abandons the task.
pub fn halted_once_and_only_when_running(frames: &[Frame]) {
    let mut running = BTreeSet::new();
    for frame in frames {
        let mut ticked = BTreeSet::new();
        for event in &frame.events {
            let task = event.node;
            match event.call {
                Call::CanStart => assert!(!running.contains(&task), "task {task} was asked while it ran"),
                Call::Start => assert!(running.insert(task), "task {task} started while it ran"),
                Call::Tick(Outcome::R) => {
                    assert!(running.contains(&task) && ticked.insert(task), "stray tick of {task}")
                }
                Call::Tick(_) | Call::Halt => assert!(running.remove(&task), "task {task} ended while it was idle"),
                _ => {}
            }
        }
        assert!(running.is_subset(&ticked), "of {running:?}, only {ticked:?} were ticked, and none was halted");
        assert!(frame.result == Some(Outcome::R) || running.is_empty(), "{running:?} outlived their tree");
        if frame.result.is_none() {
            let halts = frame.events.iter().filter(|event| event.call == Call::Halt);
            assert!(halts.map(|event| event.node).is_sorted(), "halts go from left to right");
        }
    }
}

/// What is left of rule 1 after a panic, for a run that ends with a halt: the halts may come late.
pub fn each_start_ends_once(events: &[Event]) {
    let mut running = BTreeSet::new();
    for (position, &Event { node: task, call, .. }) in events.iter().enumerate() {
        let is_sound = match call {
            Call::Start => running.insert(task),
            Call::Tick(Outcome::R) => running.contains(&task),
            Call::Tick(_) | Call::Halt => running.remove(&task),
            _ => true,
        };
        assert!(is_sound, "the last call is out of turn: {:?}", &events[position.saturating_sub(24)..=position]);
    }
    assert!(running.is_empty(), "{running:?} never ended: {:?}", &events[events.len().saturating_sub(24)..]);
}

/// Rule 2: when a task starts, none runs in a later child of a `sequence` or a `selector` above it,
/// or in another child of a `utility`.
pub fn out_before_in(nodes: &[Node], frames: &[Frame]) {
    let above = |id: Id| std::iter::successors(Some(id), |&id| nodes[id].parent);
    let mut running = BTreeSet::new();
    for event in frames.iter().flat_map(|frame| &frame.events) {
        let task = event.node;
        match event.call {
            Call::Start => {
                for &other in &running {
                    let fork = above(task).find(|&id| above(other).any(|ancestor| ancestor == id)).unwrap();
                    let is_rival = match nodes[fork].kind {
                        Kind::Sequence | Kind::Selector => other > task,
                        Kind::Utility { .. } | Kind::IfElse | Kind::Switch => true,
                        _ => false,
                    };
                    assert!(!is_rival, "task {task} started before task {other} was halted");
                }
                running.insert(task);
            }
            Call::Tick(Outcome::S | Outcome::F) | Call::Halt => drop(running.remove(&task)),
            _ => {}
        }
    }
}

/// Rule 4: no node is ticked twice in one tick.
pub fn a_tick_is_bounded(nodes: &[Node], frames: &[Frame]) {
    // The clean-up of a `finally` runs once for each run that ends, and a tick may end the old run and a new one.
    let is_clean_up = |id: Id| id > 0 && nodes[id - 1].kind == Kind::Finally;
    for frame in frames {
        let mut entered = BTreeSet::new();
        for visit in &frame.visits {
            if let Visit::Entered(id) = *visit {
                assert!(entered.insert(id) || is_clean_up(id), "node {id} was ticked twice");
            }
        }
    }
}

//! Three of the four rules, checked on what a compiled tree did, with no help from the interpreter.

use std::collections::BTreeSet;

use bt_model::{Call, Event, Id, Kind, Node, Outcome, Step, Visit, above, is_exit};

use crate::run::Frame;

/// Rule 1: each start is followed by exactly one finish or one halt, in the tick that abandons the task.
pub fn halted_once_and_only_when_running(nodes: &[Node], frames: &[Frame]) {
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
                Call::Tick(_) | Call::Halt => {
                    assert!(running.remove(&task), "task {task} ended while it was idle");
                    ticked.remove(&task);
                }
                _ => {}
            }
        }
        assert!(running.is_subset(&ticked), "of {running:?}, only {ticked:?} were ticked, and none was halted");
        assert!(frame.result == Some(Outcome::R) || running.is_empty(), "{running:?} outlived their tree");
        if frame.result.is_none() {
            // An exit is written before the child that it follows.
            let halts = frame.events.iter().filter(|event| event.call == Call::Halt && !is_in_exit(nodes, event.node));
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

/// Rule 2: when a task starts, none runs in a branch that it takes over from.
pub fn out_before_in(nodes: &[Node], frames: &[Frame]) {
    let (mut running, mut polled) = (BTreeSet::new(), BTreeSet::new());
    for frame in frames {
        let (mut started, mut finished_at_once) = (BTreeSet::new(), BTreeSet::new());
        for &Event { node: task, call, .. } in &frame.events {
            match call {
                Call::Start => {
                    for &other in &running {
                        let is_rival = is_rival(nodes, task, other, polled.contains(&task));
                        assert!(!is_rival, "task {task} started before task {other} was halted");
                    }
                    running.insert(task);
                    started.insert(task);
                }
                Call::Tick(Outcome::S | Outcome::F) => {
                    running.remove(&task);
                    finished_at_once.extend(started.take(&task));
                }
                Call::Halt => drop(running.remove(&task)),
                _ => {}
            }
        }
        if frame.step == Step::Tick {
            polled = finished_at_once;
        }
    }
}

fn is_rival(nodes: &[Node], task: Id, other: Id, is_polled: bool) -> bool {
    let fork = above(nodes, task).find(|&id| above(nodes, other).any(|ancestor| ancestor == id)).unwrap();
    // An exit has no rivals outside itself.
    if above(nodes, task).take_while(|&id| id != fork).any(|id| is_exit(nodes, id)) {
        return false;
    }
    match nodes[fork].kind {
        Kind::Sequence | Kind::Selector => !is_polled && other > task,
        Kind::Utility { .. } => !is_polled,
        Kind::IfElse | Kind::MemIfElse | Kind::Switch(_) | Kind::Finally => true,
        _ => false,
    }
}

/// Rule 4: no node is ticked twice in one tick.
pub fn a_tick_is_bounded(nodes: &[Node], frames: &[Frame]) {
    // An exit runs once for each run of its `finally` that ends, and a tick may end the old run and a new one.
    for frame in frames {
        let mut entered = BTreeSet::new();
        for visit in &frame.visits {
            if let Visit::Entered(id) = *visit {
                assert!(entered.insert(id) || is_in_exit(nodes, id), "node {id} was ticked twice");
            }
        }
    }
}

pub fn is_in_exit(nodes: &[Node], id: Id) -> bool {
    above(nodes, id).any(|id| is_exit(nodes, id))
}

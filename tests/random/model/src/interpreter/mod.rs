//! The node reference, written as plainly as possible: every node has every kind of state.

mod calls;
mod composites;
mod decide;
mod decorators;
mod errors;
mod halting;
mod parameters;
mod pausing;
mod reactive;
mod starting;

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::Duration;

use crate::log::Promise;
use crate::plan::Outcome::{self, R};
use crate::plan::{Id, Kind, Node, Plan};
use crate::world::{Step, World};
use errors::Error;
use halting::Manner;

/// What an observer is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    Entered(Id),
    Started(Id),
    Returned(Id, Outcome),
    Halted(Id),
    Erred(Id),
    /// The error of this node ends the tick.
    Aborted(Id),
}

/// How often the cases came up that a [`Visit`] does not show.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub put_off_starts: usize,
    /// Ticks in which a reactive node went on with a halt.
    pub carried_halts: usize,
    /// Ticks in which a reactive node went straight to its child.
    pub holds: usize,
    /// Entries of an `uninterruptible` that left its child for the next tick.
    pub yields: usize,
    /// Polled starts that spared a running rival.
    pub polled_starts: usize,
    /// Entries of a `resumable` that had a path.
    pub resumptions: usize,
    /// Errors in a branch that was tried beside a running one.
    pub errors_beside_rivals: usize,
}

/// What a node knows from its entry until it finishes or is halted.
#[derive(Clone, Default)]
struct Run {
    running: bool,
    since: Duration,
    length: Duration,
    /// Ticks, rounds or a position.
    count: usize,
    /// A `delay` has opened, or a `limiter` has cut its child off.
    expired: bool,
    finished: Vec<(Id, Outcome)>,
    value: u32,
    /// Whether a `with` has its value.
    has_value: bool,
    /// Whether the node has started in the sense of rule 2.
    started: bool,
    /// The result of a `finally`'s child, while the exit runs.
    result: Option<Outcome>,
    /// The child of a reactive node whose halt waits for an exit.
    leaving: Option<Id>,
    /// The event that came while that halt was under way.
    waiting: Option<u32>,
}

/// What a node knows until a reset.
#[derive(Clone, Default)]
struct Kept {
    /// The timer of a `cooldown` or a `throttle`.
    since: Option<Duration>,
    result: Option<Outcome>,
    count: usize,
    /// The run that was cut short by the halt of a `resumable` above.
    paused: Option<Run>,
    /// The event of a branch that was put off. A halt of the tree drops it.
    event: Option<u32>,
}

pub struct Interpreter {
    pub world: World,
    pub visits: Vec<Visit>,
    pub tally: Tally,
    /// The node whose error ended the last step.
    pub error: Option<Id>,
    nodes: Vec<Node>,
    runs: Vec<Run>,
    kept: Vec<Kept>,
    /// The field of each task, which not even a reset clears.
    ages: Vec<u32>,
    promises: Vec<Option<Promise<u32>>>,
    /// The nodes that started and finished within the previous tick.
    polled: BTreeSet<Id>,
    /// Those that have done so within this one.
    polled_next: BTreeSet<Id>,
    /// The nodes whose start was put off in this step.
    put_off: BTreeSet<Id>,
    /// Whether a hold has ended in this step.
    released: bool,
    /// Those that are on their way out in this step, the first one first.
    errors: Vec<Error>,
    /// The nodes that finished with an error in this step, where a `resumable` has its place.
    erred: BTreeSet<Id>,
    /// Whether this step is a tick that no error has ended.
    can_abort: bool,
}

impl Interpreter {
    pub fn new(plan: &Plan, world: World) -> Self {
        let nodes = plan.nodes();
        let len = nodes.len();
        Self {
            world,
            visits: Vec::new(),
            tally: Tally::default(),
            error: None,
            nodes,
            runs: vec![Run::default(); len],
            kept: vec![Kept::default(); len],
            ages: vec![0; len],
            promises: (0..len).map(|_| None).collect(),
            polled: BTreeSet::new(),
            polled_next: BTreeSet::new(),
            put_off: BTreeSet::new(),
            released: false,
            errors: Vec::new(),
            erred: BTreeSet::new(),
            can_abort: false,
        }
    }

    pub fn step(&mut self, step: Step) -> Option<Outcome> {
        (self.released, self.error, self.can_abort) = (false, None, step == Step::Tick);
        self.put_off.clear();
        self.erred.clear();
        if step == Step::Tick {
            self.polled = std::mem::take(&mut self.polled_next);
            let (outcome, error) = self.tick_tree(0);
            self.error = error;
            return Some(outcome);
        }
        self.abort(0);
        if step == Step::Reset {
            self.kept.fill(Kept::default());
        }
        None
    }

    /// Does what a clone or a load does to futures.
    pub fn drop_futures(&mut self) {
        self.promises.fill_with(|| None);
    }

    pub fn is_running(&self, id: Id) -> bool {
        self.runs[id].running
    }

    fn running_child(&self, id: Id) -> Option<Id> {
        self.nodes[id].children.iter().copied().find(|&child| self.is_running(child))
    }

    /// The ids of `top` and all below it.
    fn branch_of(&self, top: Id) -> Range<Id> {
        top..self.nodes[top].children.last().map_or(top + 1, |&last| self.branch_of(last).end)
    }

    /// Gives the result as the parent sees it: after an error that is R, on which no node acts.
    fn tick(&mut self, id: Id) -> Outcome {
        if self.is_aborted(id) {
            return R;
        }
        self.visits.push(Visit::Entered(id));
        let entering = !self.is_running(id);
        if entering {
            self.put_off.remove(&id);
            self.erred.remove(&id);
            self.runs[id] = Run { since: self.world.now, ..Run::default() };
            self.restore(id);
        }
        let mut outcome = self.decide(id);
        if outcome != R {
            self.halt_children(id, Manner::Now);
        }
        if outcome != R && self.is_aborted(id) {
            // Only a node's own error finishes it, but a rule or an exit that has finished cannot be taken back.
            if self.errors[0].node == id || matches!(self.nodes[id].kind, Kind::Custom | Kind::Finally) {
                self.erred.insert(id);
            } else {
                outcome = R;
            }
        }
        if outcome != R && entering && self.runs[id].started {
            self.polled_next.insert(id);
        }
        self.runs[id].running = outcome == R && !self.put_off.contains(&id);
        self.visits.push(Visit::Returned(id, outcome));
        if self.is_aborted(id) { R } else { outcome }
    }

    fn forget_below(&mut self, id: Id) {
        self.branch_of(id).skip(1).for_each(|id| self.kept[id] = Kept::default());
    }
}

fn until(done: bool) -> Outcome {
    if done { Outcome::S } else { R }
}

//! Driving a compiled tree, or the interpreter, through one world.

use bt_core::prelude::*;
use bt_core::{NodeId, Observer};
use bt_model::{Call, Event, Id, Interpreter, Outcome, Plan, Step, Visit, World};

use crate::game::{Game, outcome};

pub const STEPS: usize = 48;

/// A compiled tree. The tests see it through `dyn`, so that they are compiled once and not once a tree.
pub trait Subject: Describe + std::any::Any {
    fn step(&mut self, step: Step, game: &mut Game, observer: &mut Option<Visits>) -> Option<Status>;
    fn duplicate(&self) -> Box<dyn Subject>;
}

impl<T: Tree<Game> + Clone + 'static> Subject for T {
    // Without an observer, these are the plain `tick`, `halt` and `reset`.
    fn step(&mut self, step: Step, game: &mut Game, observer: &mut Option<Visits>) -> Option<Status> {
        match step {
            Step::Tick => return Some(self.tick_with(game, observer)),
            Step::Halt => self.halt_with(game, observer),
            Step::Reset => self.reset_with(game, observer),
        }
        None
    }

    fn duplicate(&self) -> Box<dyn Subject> {
        Box::new(self.clone())
    }
}

#[derive(Default)]
pub struct Visits(Vec<Visit>);

impl Observer for Visits {
    fn entered(&mut self, node: NodeId) {
        self.0.push(Visit::Entered(node as Id));
    }

    fn returned(&mut self, node: NodeId, status: Status) {
        self.0.push(Visit::Returned(node as Id, outcome(status)));
    }

    fn started(&mut self, node: NodeId) {
        self.0.push(Visit::Started(node as Id));
    }

    fn halted(&mut self, node: NodeId) {
        self.0.push(Visit::Halted(node as Id));
    }
}

/// What happened in one step.
#[derive(Debug, PartialEq)]
pub struct Frame {
    pub step: Step,
    pub result: Option<Outcome>,
    pub events: Vec<Event>,
    /// The random numbers drawn so far.
    pub draws: u32,
    /// Empty unless the tree was observed.
    pub visits: Vec<Visit>,
    /// Whether each node runs afterwards, where the tree knows.
    pub running: Vec<Option<bool>>,
}

impl Frame {
    /// What happened, without the fields of tasks and composites, which are the user's to keep.
    pub fn without_fields(&self) -> (Option<Outcome>, u32, Vec<(Id, Call)>) {
        (self.result, self.draws, self.events.iter().map(|event| (event.node, event.call)).collect())
    }
}

/// Runs `tree` in the world of that seed. After each step, `between` may replace it.
pub fn compiled(
    mut tree: Box<dyn Subject>,
    world: u64,
    observed: bool,
    mut between: impl FnMut(&mut Box<dyn Subject>, &Frame),
) -> Vec<Frame> {
    let mut game = Game(World::new(world));
    let frames = (0..STEPS).map(|_| {
        let step = game.0.advance();
        let mut observer = observed.then(Visits::default);
        let result = tree.step(step, &mut game, &mut observer).map(outcome);
        let mut running = Vec::new();
        tree.for_each_node(&mut |node| running.push(node.running));
        let visits = observer.unwrap_or_default().0;
        let frame = Frame { step, result, events: game.0.take_log(), draws: game.0.draws(), visits, running };
        between(&mut tree, &frame);
        frame
    });
    frames.collect()
}

pub fn interpreted(plan: &Plan, world: u64) -> Vec<Frame> {
    let mut tree = Interpreter::new(plan, World::new(world));
    let len = plan.nodes().len();
    let frames = (0..STEPS).map(|_| {
        let step = tree.world.advance();
        let result = tree.step(step);
        let running = (0..len).map(|id| Some(tree.is_running(id))).collect();
        let visits = std::mem::take(&mut tree.visits);
        Frame { step, result, events: tree.world.take_log(), draws: tree.world.draws(), visits, running }
    });
    frames.collect()
}

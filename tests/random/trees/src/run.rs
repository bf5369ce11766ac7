//! Driving a compiled tree, or the interpreter, through one world.

use std::fmt::Display;

use bt_core::prelude::*;
use bt_core::{NodeId, Observer, Reason, TryTree};
use bt_model::{Call, Event, Id, Interpreter, Oops, Outcome, Plan, Step, Visit, World};
use serde::{Deserialize, Serialize};

use crate::game::{Game, outcome};

pub const STEPS: usize = 48;

/// A compiled tree. The tests see it through `dyn`, so that they are compiled once and not once a tree.
pub trait Subject: std::any::Any {
    fn step(&mut self, step: Step, game: &mut Game, observer: &mut Option<Visits>) -> Option<Result<Status, Oops>>;
    fn duplicate(&self) -> Box<dyn Subject>;
    fn tree(&self) -> &dyn Describe;
}

macro_rules! subject {
    ($(#[$doc:meta])* $name:ident: $bound:path, $tick:expr) => {
        $(#[$doc])*
        #[derive(Clone, Serialize, Deserialize)]
        pub struct $name<T>(pub T);

        impl<T: $bound + Clone + 'static> Subject for $name<T> {
            // Without an observer, these are the plain `tick`, `halt` and `reset`.
            fn step(&mut self, step: Step, game: &mut Game, observer: &mut Option<Visits>) -> Option<Result<Status, Oops>> {
                match step {
                    Step::Tick => return Some($tick(&mut self.0, game, observer)),
                    Step::Halt => self.0.halt_with(game, observer),
                    Step::Reset => self.0.reset_with(game, observer),
                }
                None
            }

            fn duplicate(&self) -> Box<dyn Subject> {
                Box::new(self.clone())
            }

            fn tree(&self) -> &dyn Describe {
                &self.0
            }
        }
    };
}

subject! {
    /// A tree that declares no error type.
    Plain: Tree<Game>, |tree, game, observer| Ok(T::tick_with(tree, game, observer))
}

subject! {
    /// One that does.
    Declaring: TryTree<Game, Oops>, T::try_tick_with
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

    fn erred(&mut self, node: NodeId, error: &dyn Display) {
        assert_eq!(error.to_string(), Oops(node as Id).to_string());
        self.0.push(Visit::Erred(node as Id));
    }

    fn noted(&mut self, node: NodeId, reason: Reason) {
        self.0.extend((reason == Reason::Aborted).then_some(Visit::Aborted(node as Id)));
    }
}

/// What happened in one step.
#[derive(Debug, PartialEq)]
pub struct Frame {
    pub step: Step,
    pub result: Option<Outcome>,
    /// The node whose error `try_tick` returned.
    pub error: Option<Id>,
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
        let result = tree.step(step, &mut game, &mut observer);
        let error = result.and_then(Result::err).map(|Oops(node)| node);
        let result = result.map(|result| result.map_or(Outcome::F, outcome));
        let mut running = Vec::new();
        tree.tree().for_each_node(&mut |node| running.push(node.running));
        let visits = observer.unwrap_or_default().0;
        let frame = Frame { step, result, error, events: game.0.take_log(), draws: game.0.draws(), visits, running };
        between(&mut tree, &frame);
        // The futures of a tree that was replaced.
        game.0.take_log();
        frame
    });
    frames.collect()
}

pub fn interpreted(plan: &Plan, world: u64) -> Vec<Frame> {
    interpreted_with(plan, world, |_| {})
}

/// Calls `between` after each step.
pub fn interpreted_with(plan: &Plan, world: u64, between: fn(&mut Interpreter)) -> Vec<Frame> {
    let mut tree = Interpreter::new(plan, World::new(world));
    let len = plan.nodes().len();
    let frames = (0..STEPS).map(|_| {
        let step = tree.world.advance();
        let result = tree.step(step);
        let running = (0..len).map(|id| Some(tree.is_running(id))).collect();
        let (visits, error, events) = (std::mem::take(&mut tree.visits), tree.error, tree.world.take_log());
        between(&mut tree);
        tree.world.take_log();
        Frame { step, result, error, events, draws: tree.world.draws(), visits, running }
    });
    frames.collect()
}

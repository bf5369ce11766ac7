//! The observer that a game passes to each tick.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt::{self, Display};

use super::orders::Orders;
use super::roster::{Answer, Name};
use super::{Game, lock};
use crate::debug::history::Value;
use crate::debug::layout::Layout;
use crate::debug::path::Path;
use crate::debug::stopwatch::Stopwatch;
use crate::debug::tracker::Tracker;
use crate::{Describe, NodeId, Observer, Reason, Status};

/// One agent's observer, from [`Live::agent`](super::Live::agent). It costs nothing to make one for each tick.
pub struct LiveAgent<'a, N> {
    game: &'a Game,
    id: u64,
    name: N,
    /// Borrowed from the desk for one tick.
    trace: Option<Box<Trace>>,
}

/// All that an observed tick needs, so that it takes no lock.
pub struct Trace {
    pub tracker: Tracker,
    pub orders: Orders,
    /// The serial number of the dossier that it belongs to; `None` for a spare, which only answers the roll call.
    pub dossier: Option<u64>,
    pub stopwatch: Stopwatch,
    /// The nanoseconds of this tick's nodes.
    pub times: Vec<(NodeId, u64)>,
    path: Path,
}

impl Trace {
    pub fn new(dossier: Option<u64>) -> Box<Self> {
        let (tracker, orders, times, path) = Default::default();
        Box::new(Self { tracker, orders, dossier, stopwatch: Stopwatch::new(0), times, path })
    }
}

impl<'a, N: Display> LiveAgent<'a, N> {
    #[inline]
    pub(super) fn new(game: &'a Game, id: u64, name: N) -> Self {
        Self { game, id, name, trace: None }
    }

    /// Shows `value` beside the agent's **next** tick, as [`Recorder::attach`](crate::Recorder::attach) does.
    ///
    /// It is not formatted unless the agent is being recorded.
    #[inline]
    pub fn attach(&mut self, name: &'static str, value: impl Display) -> &mut Self {
        if self.game.roll_call.may_be_followed(self.id) {
            self.game.attach(self.id, name, &value);
        }
        self
    }
}

/// The work of an observed tick, which is neither generic nor in the way of the other ticks.
impl Game {
    #[cold]
    fn attach(&self, id: u64, name: &'static str, value: &dyn Display) {
        let value = Value::of(value);
        if let Some(dossier) = lock(&self.desk).dossier(id) {
            *dossier.history.pending(name) = value;
        }
    }

    #[cold]
    fn begin(&self, id: u64, tree: &dyn Describe) -> Box<Trace> {
        let (mut trace, identity) = (lock(&self.desk).lend(id), tree.identity());
        trace.tracker.begin_with(identity, || {
            let mut layouts = lock(&self.layouts);
            let known = layouts.iter().find(|layout| layout.identity == identity).cloned();
            known.unwrap_or_else(|| layouts.push_mut(Layout::of(tree)).clone())
        });
        trace.times.clear();
        trace.stopwatch.begin();
        trace
    }

    #[cold]
    fn end(&self, id: u64, name: &dyn Display, mut trace: Box<Trace>, result: Option<Status>) {
        trace.tracker.end(result, |_, _, _| {});
        let name = Name::of(name);
        let mut desk = lock(&self.desk);
        desk.record(self, id, name, &trace);
        if result.is_some() && self.roll_call.is_called(id) {
            let Trace { tracker, path, .. } = &mut *trace;
            path.retrace(tracker.layout(), &tracker.now);
            desk.answers.push(Answer::new(id, name, tracker.layout(), path));
            self.roll_call.answer(id);
        }
        desk.take_back(id, trace);
    }

    /// Takes back the trace of a tick that panicked.
    #[cold]
    fn abandon(&self, id: u64, trace: Box<Trace>) {
        lock(&self.desk).take_back(id, trace);
    }
}

impl<N> Drop for LiveAgent<'_, N> {
    #[inline]
    fn drop(&mut self) {
        if let Some(trace) = self.trace.take() {
            self.game.abandon(self.id, trace);
        }
    }
}

impl<N> fmt::Debug for LiveAgent<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LiveAgent").field("id", &self.id).finish_non_exhaustive()
    }
}

// In a pair of observers it may be called in the middle of a tick that it did not begin, and then has no trace.
impl<N: Display> Observer for LiveAgent<'_, N> {
    #[inline]
    fn is_watching(&self) -> bool {
        if self.trace.is_none() && !self.game.roll_call.wants(self.id) {
            return false;
        }
        core::hint::cold_path();
        true
    }

    fn began(&mut self, tree: &dyn Describe) {
        if let Some(trace) = self.trace.take() {
            self.game.abandon(self.id, trace);
        }
        self.trace = Some(self.game.begin(self.id, tree));
    }

    fn ended(&mut self, result: Option<Status>) {
        if let Some(trace) = self.trace.take() {
            self.game.end(self.id, &self.name, trace, result);
        }
    }

    fn entered(&mut self, node: NodeId) {
        if let Some(trace) = self.trace.as_mut().filter(|trace| trace.stopwatch.is_on) {
            trace.stopwatch.enter(trace.tracker.layout()[node].has_code);
        }
    }

    fn returned(&mut self, node: NodeId, status: Status) {
        let Some(trace) = &mut self.trace else { return };
        if trace.stopwatch.is_on {
            trace.times.push((node, trace.stopwatch.leave()));
        }
        trace.tracker.returned(node, status);
    }

    fn started(&mut self, node: NodeId) {
        if let Some(trace) = &mut self.trace {
            trace.tracker.started(node);
        }
    }

    fn halted(&mut self, node: NodeId) {
        if let Some(trace) = &mut self.trace {
            trace.tracker.halted(node);
        }
    }

    fn noted(&mut self, node: NodeId, reason: Reason) {
        if let Some(trace) = &mut self.trace {
            trace.tracker.noted(node, reason);
        }
    }

    fn erred(&mut self, node: NodeId, error: &dyn Display) {
        if let Some(trace) = &mut self.trace {
            trace.tracker.erred(node, error);
        }
    }

    fn forced(&mut self, node: NodeId) -> Option<Status> {
        let trace = self.trace.as_ref()?;
        trace.orders.forced(self.id, &trace.tracker.layout()[node])
    }

    fn tuned(&mut self, node: NodeId, position: u8) -> Option<u128> {
        let trace = self.trace.as_ref()?;
        trace.orders.tuned(self.id, &trace.tracker.layout()[node], position)
    }
}

//! The observer that remembers.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::mem;

use super::change::Change;
use super::error::NodeError;
use super::history::History;
use super::page::{self, Recording};
use super::path::Path;
use super::stats::{Stats, Tally};
use super::stopwatch::Stopwatch;
use super::tracker::Tracker;
use crate::{Describe, NodeId, Observer, Reason, Status};

/// Records the latest ticks of one agent, to show what it is doing and why.
///
/// ```
/// use bt_core::Recorder;
/// use bt_core::prelude::*;
///
/// fn near(distance: &u32) -> bool { *distance < 2 }
/// fn aim(_: &mut u32) -> Status { Status::Running }
/// fn chase(distance: &mut u32) -> Status { *distance -= 1; Status::Running }
///
/// let mut ai = bt!(selector<sequence<"fight", cond(near), act(aim)>, act(chase)>);
/// let mut recorder = Recorder::new(600);
/// let mut distance = 3;
/// for _ in 0..3 {
///     recorder.attach("distance", distance);
///     ai.tick_with(&mut distance, &mut recorder);
/// }
///
/// assert_eq!(recorder.active_path(), r#"selector > "fight" > aim"#);
/// assert_eq!(recorder.changes()[0].to_string(), "tick 3: near became true; halted chase; started aim");
/// ```
///
/// A tick takes two bytes for each node, four for each `score`, 128 for each attached name and about
/// 100 more. Once the recorder is full, it allocates only for an error, or a tree or a name that it has not met.
#[derive(Clone)]
pub struct Recorder {
    tracker: Tracker,
    history: History,
    stopwatch: Stopwatch,
    /// Those of the latest tree, by id.
    tallies: Vec<Tally>,
    /// Those of the other trees, by their position in the tracker.
    shelved: Vec<Vec<Tally>>,
}

impl Recorder {
    /// A recorder that keeps the last `ticks` ticks, and at least one. A halt that stops something counts as one.
    #[must_use]
    pub fn new(ticks: usize) -> Self {
        Self {
            tracker: Tracker::default(),
            history: History::new(ticks.max(1)),
            stopwatch: Stopwatch::new(1),
            tallies: Vec::new(),
            shelved: Vec::new(),
        }
    }

    /// Times the nodes in one tick out of `period`, in place of every tick.
    ///
    /// That saves two readings of the clock for each call of your code, but may miss a rare, slow one. 0 never reads the clock.
    #[must_use]
    pub fn time_every(mut self, period: u32) -> Self {
        self.stopwatch.period = period;
        self
    }

    /// Shows `value` beside the **next** tick in the replay. Call it before ticking, to keep what the tree saw.
    ///
    /// Numbers are also plotted. Text is cut off after 120 bytes. For a value that is only `Debug`,
    /// pass `format_args!("{value:?}")`.
    pub fn attach(&mut self, name: &'static str, value: impl Display) {
        self.history.pending(name).set(&value);
    }

    /// The branch that the latest tick took, on one line: `selector > "fight" > aim`.
    ///
    /// It leads to what is running, or else to the leaf that gave the result. Branches that run side
    /// by side read `parallel > (aim | strafe)`. It is empty before the first tick and after a halt.
    #[must_use]
    pub fn active_path(&self) -> String {
        let Tracker { layouts, now, .. } = &self.tracker;
        layouts.get(now.tree).map_or_else(String::new, |layout| Path::of(layout, now).line(layout))
    }

    /// Each change of branch among the ticks that are kept, oldest first.
    #[must_use]
    pub fn changes(&self) -> Vec<Change> {
        self.history
            .moments()
            .filter_map(|now| Change::between(&self.tracker.layouts, now.back(1)?, now.frame()))
            .collect()
    }

    /// Each `Err` in the ticks that are kept, oldest first. Of a node's errors in one tick, only the first is kept.
    #[must_use]
    pub fn errors(&self) -> Vec<NodeError> {
        let frames = self.history.entries.iter().map(|entry| &entry.frame);
        frames.flat_map(|frame| NodeError::all_in(&self.tracker.layouts[frame.tree], frame)).collect()
    }

    /// Counts and time for each node of the latest tree, over all its ticks, kept or not.
    #[must_use]
    pub fn stats(&self) -> Stats {
        let layout = self.tracker.layouts.get(self.tracker.now.tree);
        layout.map_or_else(Stats::default, |layout| Stats::of(layout, &self.tallies))
    }

    /// The replay viewer with this recording in it: one page that needs no other file and no network.
    #[must_use]
    pub fn to_html(&self) -> String {
        let layouts = &self.tracker.layouts;
        let tallies = (0..layouts.len()).map(|tree| self.tallies_of(tree));
        page::replay(&Recording::of(layouts, tallies, &self.history.names, self.history.moments()))
    }

    fn tallies_of(&self, tree: usize) -> &[Tally] {
        if tree == self.tracker.now.tree { &self.tallies } else { &self.shelved[tree] }
    }

    /// Moves on from the tree at `previous` to that of the tick that begins.
    #[cold]
    fn switch_tree(&mut self, previous: usize, is_new: bool) {
        let layout = self.tracker.layout();
        if let Some(shelf) = self.shelved.get_mut(previous) {
            mem::swap(shelf, &mut self.tallies);
        }
        if is_new {
            self.history.reserve(layout);
            self.stopwatch.reserve(layout);
            self.shelved.push(vec![Tally::default(); layout.ids()]);
        }
        mem::swap(&mut self.shelved[self.tracker.now.tree], &mut self.tallies);
    }
}

/// Keeps 600 ticks, which is ten seconds at 60 frames a second.
impl Default for Recorder {
    fn default() -> Self {
        Self::new(600)
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder")
            .field("ticks", &self.tracker.ticks)
            .field("active_path", &self.active_path())
            .finish_non_exhaustive()
    }
}

impl Observer for Recorder {
    fn began(&mut self, tree: &dyn Describe) {
        let previous = self.tracker.now.tree;
        let is_new = self.tracker.begin(tree);
        if is_new || previous != self.tracker.now.tree {
            self.switch_tree(previous, is_new);
        }
        self.stopwatch.begin();
    }

    fn ended(&mut self, result: Option<Status>) {
        self.tracker.end(result, |_, node, correction| self.tallies[node as usize].correct(correction));
        let frame = &self.tracker.now;
        if frame.is_worth_keeping() {
            self.history.push(frame, &self.tracker.layouts);
        }
    }

    #[inline]
    fn entered(&mut self, node: NodeId) {
        if self.stopwatch.is_on {
            self.stopwatch.enter(self.tracker.layout()[node].has_code);
        }
    }

    #[inline]
    fn returned(&mut self, node: NodeId, status: Status) {
        let tally = &mut self.tallies[node as usize];
        if self.stopwatch.is_on {
            tally.add_time(self.stopwatch.leave(), self.tracker.now.tick);
        }
        tally.results[status as usize] += 1;
        self.tracker.returned(node, status);
    }

    #[inline]
    fn started(&mut self, node: NodeId) {
        self.tracker.started(node);
    }

    #[inline]
    fn halted(&mut self, node: NodeId) {
        self.tallies[node as usize].halts += 1;
        self.tracker.halted(node);
    }

    #[inline]
    fn noted(&mut self, node: NodeId, reason: Reason) {
        self.tracker.noted(node, reason);
    }

    fn erred(&mut self, node: NodeId, error: &dyn Display) {
        self.tracker.erred(node, error);
    }
}

//! The observer for unit tests.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;
use core::panic::Location;

use super::layout::{Layout, Node};
use super::tracker::{Correction, Tracker};
use crate::describe::Class;
use crate::{Describe, NodeId, Observer, Reason, Status};

/// Writes down what the leaves of a tree do, and forces their results, for your own tests.
///
/// ```
/// use bt_core::Probe;
/// use bt_core::prelude::*;
///
/// struct Game;
/// fn in_range(_: &Game) -> bool { unimplemented!("needs a whole level") }
/// fn attack(_: &mut Game) {}
/// fn chase(_: &mut Game) -> Status { Status::Running }
///
/// let mut ai = bt!(selector<sequence<cond(in_range), act(attack)>, act(chase)>);
/// let mut probe = Probe::new();
///
/// ai.tick_with(&mut Game, probe.force("in_range", false));
/// assert_eq!(probe.take_trace(), "in_range:F chase:R");
///
/// ai.tick_with(&mut Game, probe.force("in_range", true));
/// assert_eq!(probe.take_trace(), "in_range:S attack:S -chase");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Probe {
    tracker: Tracker,
    forces: Vec<Force>,
    /// The words of each tick or halt.
    trace: Vec<Vec<String>>,
}

#[derive(Clone, Debug)]
struct Force {
    name: String,
    result: Status,
    /// Where it was asked for, until a tree has been found to have the leaf.
    unchecked: Option<&'static Location<'static>>,
}

impl Probe {
    /// A probe that forces nothing.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// From now on each `cond`, `act` and `task` called `name` gives `result`, a `Status` or a `bool`, without being called.
    ///
    /// `name` is the leaf's label, its source text, or the function or type that the text starts with:
    /// `"Walk"` finds `task(moves::Walk::new(3))`. Forcing `"hurt"` to true makes `cond(!hurt)` fail.
    /// A forced task is still started and halted.
    ///
    /// # Panics
    /// The next tick panics if its tree has no such leaf, or if a `cond` is to give `Running`.
    #[track_caller]
    pub fn force(&mut self, name: &str, result: impl Into<Status>) -> &mut Self {
        self.forces.retain(|force| force.name != name);
        self.forces.push(Force { name: name.into(), result: result.into(), unchecked: Some(Location::caller()) });
        self
    }

    /// Undoes [`force`](Self::force).
    ///
    /// # Panics
    /// If `name` is not being forced.
    #[track_caller]
    pub fn release(&mut self, name: &str) -> &mut Self {
        let Some(position) = self.forces.iter().position(|force| force.name == name) else {
            panic!("cannot release `{name}`, which is not being forced")
        };
        self.forces.remove(position);
        self
    }

    /// What the leaves have done since the last call, with ` / ` between ticks.
    ///
    /// | Word | The leaf `x` |
    /// |---|---|
    /// | `x:S`, `x:F`, `x:R` | returned that |
    /// | `+x` | is a task, and started |
    /// | `-x` | was halted or abandoned |
    ///
    /// `x` is the leaf's label in quotes, or else its source text. A task whose start is put off gives `x:R` with no `+x`.
    pub fn take_trace(&mut self) -> String {
        self.trace.drain(..).map(|words| words.join(" ")).collect::<Vec<_>>().join(" / ")
    }

    fn write(&mut self, before: &str, node: NodeId, after: &str) {
        let node = &self.tracker.layout()[node];
        if let Some(words) = self.trace.last_mut().filter(|_| node.is_leaf()) {
            words.push(format!("{before}{}{after}", node.title()));
        }
    }
}

impl Force {
    /// The result that this gives `leaf`, if it is called by this name.
    fn result_for(&self, leaf: &Node) -> Option<Status> {
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        let (name, source) = (squeezed(&self.name), squeezed(leaf.info.written.name));
        if !name.is_empty() && (self.name == leaf.info.written.label || name == source) {
            return Some(self.result);
        }
        let function = source.strip_prefix('!').unwrap_or(&source);
        let is_in_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
        let path = leaf.info.written.name.trim_start_matches('!').split(|c| !is_in_path(c)).next()?;
        let is_called =
            !name.is_empty() && (name == function || format!("::{path}::").contains(&format!("::{name}::")));
        is_called.then_some(match self.result {
            Status::Success if source.starts_with('!') => Status::Failure,
            Status::Failure if source.starts_with('!') => Status::Success,
            result => result,
        })
    }

    fn check(&mut self, layout: &Layout) {
        let Some(caller) = self.unchecked.take() else { return };
        let name = &self.name;
        let leaves = || layout.nodes().filter(|node| node.can_be_forced());
        let mut found = leaves().filter(|leaf| self.result_for(leaf).is_some()).peekable();
        if found.peek().is_none() {
            let mut known: Vec<_> = leaves().map(|leaf| format!("`{}`", leaf.title())).collect();
            known.sort();
            known.dedup();
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            panic!("cannot force `{name}` at {caller}: no cond, act or task is called that; the tree has {known}");
        }
        let runs_a_cond = self.result.is_running() && found.any(|leaf| leaf.class() == Class::Condition);
        assert!(!runs_a_cond, "cannot force `{name}` at {caller}: a cond never gives Running");
    }
}

impl Observer for Probe {
    fn began(&mut self, tree: &dyn Describe) {
        self.tracker.begin(tree);
        self.forces.iter_mut().for_each(|force| force.check(self.tracker.layout()));
        self.trace.push(Vec::new());
    }

    fn ended(&mut self, result: Option<Status>) {
        let mut abandoned = Vec::new();
        self.tracker
            .end(result, |_, node, correction| abandoned.extend((correction == Correction::Abandoned).then_some(node)));
        abandoned.into_iter().for_each(|node| self.write("-", node, ""));
    }

    fn returned(&mut self, node: NodeId, status: Status) {
        self.tracker.returned(node, status);
        let letter = match status {
            Status::Success => ":S",
            Status::Failure => ":F",
            Status::Running => ":R",
        };
        self.write("", node, letter);
    }

    fn started(&mut self, node: NodeId) {
        self.write("+", node, "");
    }

    fn halted(&mut self, node: NodeId) {
        self.tracker.halted(node);
        self.write("-", node, "");
    }

    fn noted(&mut self, node: NodeId, reason: Reason) {
        self.tracker.noted(node, reason);
    }

    fn erred(&mut self, node: NodeId, error: &dyn Display) {
        self.tracker.erred(node, error);
    }

    fn forced(&mut self, node: NodeId) -> Option<Status> {
        self.forces.iter().rev().find_map(|force| force.result_for(&self.tracker.layout()[node]))
    }
}

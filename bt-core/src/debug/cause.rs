//! Finding why a tick took another branch than the one before.
//!
//! The search starts where the two paths part and follows only the results that changed, so a
//! condition that flipped to no effect is not blamed.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::error::NodeError;
use super::frame::{Frame, Marks};
use super::layout::{Layout, ROOT, Shield};
use super::path::Path;
use crate::describe::Class;
use crate::{NodeId, Status};

/// One reason for a [`Change`](super::Change).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cause {
    /// The node to look at.
    pub node: NodeId,
    /// Such as `in_range became true`.
    pub text: String,
}

impl Cause {
    pub(super) fn of_error(error: NodeError) -> Self {
        Self { node: error.node, text: error.account() }
    }
}

/// Two successive ticks of one tree.
pub struct Comparison<'a> {
    pub layout: &'a Layout,
    pub before: &'a Frame,
    pub now: &'a Frame,
    pub old: &'a Path,
    pub new: &'a Path,
}

impl Comparison<'_> {
    pub fn causes(&self) -> Vec<Cause> {
        let mut causes = self.at_forks(ROOT);
        if causes.is_empty() {
            // The path is the same, so a branch beside it was entered and cut short.
            let halters = self.branch(ROOT).filter(|&node| self.halts_a_child(node));
            causes
                .extend(halters.map(|node| self.noted(node).unwrap_or_else(|| self.cause(node, self.own_doing(node)))));
        }
        let resumed = self.branch(ROOT).filter(|&node| self.now[node].has(Marks::RESUMED) && self.new.contains(node));
        causes.extend(resumed.map(|node| self.cause(node, "resumed")));
        causes
    }

    /// The causes at and below `node`, which is on both paths.
    fn at_forks(&self, node: NodeId) -> Vec<Cause> {
        let moved = |child| self.old.contains(child) != self.new.contains(child) || self.is_interrupted(child);
        let kept = |child| self.new.contains(child) && !moved(child);
        let mut causes = Vec::new();
        if self.children(node).any(moved) {
            let left = self.children(node).filter(|&child| self.before[child].is_leaving() && moved(child));
            causes.extend(left.flat_map(|child| self.released(self.now, child, "finished")));
            causes.extend(self.thrashing(node));
            if causes.is_empty() {
                causes = self.changed(node, self.children(node).filter(|&child| !kept(child)));
            }
            if causes.is_empty() {
                causes = self.released(self.before, node, "had finished");
                if causes.is_empty() {
                    causes.extend(self.old.below(self.layout, node).flat_map(|child| self.finished_before(child)));
                }
                causes.extend(self.decided_anew(node));
            }
            if causes.is_empty() {
                causes.push(self.brief_start(node).unwrap_or_else(|| self.cause(node, self.own_doing(node))));
            }
        }
        causes.extend(self.children(node).filter(|&child| kept(child)).flat_map(|child| self.at_forks(child)));
        causes
    }

    /// What `node` itself noted, and why those of `children` whose result changed did so.
    fn changed(&self, node: NodeId, children: impl Iterator<Item = NodeId>) -> Vec<Cause> {
        let flipped = children.filter(|&child| self.flipped(child));
        let below: Vec<_> = flipped.flat_map(|child| self.why_flipped(child)).collect();
        let Some(noted) = self.noted(node) else { return below };
        match self.layout[node].class() {
            // It could not choose while its child held.
            Class::Scoring | Class::Matching | Class::Event if below.is_empty() => {
                [self.released(self.before, node, "had finished"), [noted].into()].concat()
            }
            // Its child has no earlier result to compare with.
            Class::Gate(..) | Class::Holding if below.is_empty() => [[noted].into(), self.decided_anew(node)].concat(),
            _ => [[noted].into(), below].concat(),
        }
    }

    /// Whether the result of `node` changed. That of an exit counts for nothing, but its end does.
    fn flipped(&self, node: NodeId) -> bool {
        let (before, now) = (self.before[node], self.now[node]);
        let counts = !self.layout[node].is_exit() || now.has(Marks::FINISHED);
        counts && before.was_ticked() && now.was_ticked() && before.result() != now.result()
    }

    fn why_flipped(&self, node: NodeId) -> Vec<Cause> {
        if self.layout[node].is_exit() {
            return self.release(node, "finished").into_iter().collect();
        }
        let mut causes = self.changed(node, self.children(node));
        if causes.is_empty() {
            causes = self.decided_anew(node);
            if !causes.is_empty() && self.old.contains(node) {
                let released = self.released(self.before, node, "had finished");
                causes.splice(..0, if released.is_empty() { self.finished_before(node) } else { released });
            }
        }
        if causes.is_empty() {
            causes.push(self.cause(node, self.flip(node)));
        }
        causes
    }

    /// What could not be interrupted in the branch from `top`, and came to its end in `frame`.
    fn released(&self, frame: &Frame, top: NodeId, predicate: &str) -> Vec<Cause> {
        let finished = self.branch(top).filter(|&node| node != top && frame[node].has(Marks::FINISHED));
        finished.filter_map(|node| self.release(node, predicate)).collect()
    }

    fn release(&self, node: NodeId, predicate: &str) -> Option<Cause> {
        let shield = match self.layout[node].shield? {
            Shield::Exit => "exit",
            Shield::Uninterruptible => "uninterruptible",
        };
        Some(Cause { node, text: format!("the {shield} {} {predicate}", self.layout[node].title()) })
    }

    /// If `node` cut a child short only to go back to a slow one that had just let it through.
    fn thrashing(&self, node: NodeId) -> Option<Cause> {
        let remedy = self.layout[node].remedy_for_restarts()?;
        let job = self.old.below(self.layout, node).find(|&child| self.is_interrupted(child))?;
        let runs_again =
            |child| self.before[child].has(Marks::FINISHED) && self.now[child].result() == Some(Status::Running);
        let slow = self.children(node).find(|&child| runs_again(child))?;
        // A hold hides whether a condition flipped.
        let may_have_flipped =
            |node| self.flipped(node) || !self.before[slow].was_ticked() && self.now[node].was_ticked();
        let has_news = |node| {
            self.layout[node].class() == Class::Condition && may_have_flipped(node)
                || self.before[node].has(Marks::BLOCKED)
                || self.now[node].has(Marks::EVENT)
        };
        if self.branch(slow).any(has_news) {
            return None;
        }
        let ends = match self.before[slow].result() {
            Some(Status::Success) => "succeeds",
            Some(_) => "fails",
            None => "finishes",
        };
        let [slow, job] = [slow, job].map(|child| self.layout[child].title());
        Some(self.cause(node, &format!("starts {slow} again as soon as it {ends}, which cuts {job} short ({remedy})")))
    }

    /// A task below `node` that made it halt a child, and then let it go on.
    fn brief_start(&self, node: NodeId) -> Option<Cause> {
        let interrupted = self.children(node).find(|&child| self.is_interrupted(child))?;
        let mut others = self.children(node).filter(|&child| child != interrupted).flat_map(|child| self.branch(child));
        let task = others
            .find(|&task| self.now[task].has(Marks::PREEMPTED) && self.now[task].result() == Some(Status::Success))?;
        Some(self.cause(task, "started and succeeded at once"))
    }

    /// Whether `task` started, and that was no mere repeat of the tick before, or of a gate's answer for it.
    fn start_is_news(&self, task: NodeId) -> bool {
        let was_answered = self.layout.ancestors(task).any(|above| self.before[above].has(Marks::BLOCKED));
        let is_repeat = was_answered || self.before[task].has(Marks::STARTED) && self.before[task].has_outcome();
        self.now[task].has(Marks::PREEMPTED) || self.now[task].has(Marks::STARTED) && !is_repeat
    }

    /// Whether `node` was halted in this tick, or began to leave.
    fn is_interrupted(&self, node: NodeId) -> bool {
        self.now[node].has(Marks::HALTED) || self.now[node].is_leaving() && !self.before[node].is_leaving()
    }

    /// The ends of the old path below `node` that were over before this tick.
    fn finished_before(&self, node: NodeId) -> Vec<Cause> {
        let below: Vec<_> = self.old.below(self.layout, node).collect();
        match self.before[node].result() {
            _ if !below.is_empty() => below.into_iter().flat_map(|child| self.finished_before(child)).collect(),
            Some(Status::Success) => [self.cause(node, "had succeeded")].into(),
            Some(Status::Failure) => [self.cause(node, "had failed")].into(),
            _ => Vec::new(),
        }
    }

    /// The decisions below `node` that have no counterpart in the tick before.
    fn decided_anew(&self, node: NodeId) -> Vec<Cause> {
        let mut causes = Vec::new();
        for child in self.children(node).filter(|&child| self.now[child].was_ticked() && !self.layout[child].is_exit())
        {
            let failed = self.now[child].result() == Some(Status::Failure);
            if let Some(error) = self.error(child) {
                causes.extend((!self.before.erred(child)).then_some(error));
            } else if failed && self.start_is_news(child) {
                causes.push(self.cause(child, "started and failed at once"));
            } else if !self.before[child].was_ticked() {
                causes.extend(match self.layout[child].class() {
                    Class::Condition => Some(self.cause(child, if failed { "was false" } else { "was true" })),
                    _ => self.noted(child),
                });
            }
            causes.extend(self.decided_anew(child));
        }
        causes
    }

    fn error(&self, node: NodeId) -> Option<Cause> {
        NodeError::all_in(self.layout, self.now).find(|error| error.node == node).map(Cause::of_error)
    }

    /// An error, a timer, a gate, an event, a score or a draw that `node` acted on.
    fn noted(&self, node: NodeId) -> Option<Cause> {
        let (class, before, now) = (self.layout[node].class(), self.before[node], self.now[node]);
        // A child that has to wait for an exit was taken too, though it is not on the path.
        let is_taken = |child| self.now[child].result().is_some_and(|result| result != Status::Failure);
        let on_path = self.new.below(self.layout, node).find(|&child| !self.now[child].is_leaving());
        let taken = on_path.or_else(|| self.children(node).find(|&child| is_taken(child)));
        let left = self.old.below(self.layout, node).next();
        let text: String = match class {
            _ if self.now.erred(node) => return self.error(node),
            Class::Gate(..) if now.has(Marks::DUE) => "ran out".into(),
            _ if now.has(Marks::DUE) => "fell due".into(),
            Class::Gate(blocked, _) if now.has(Marks::BLOCKED) => blocked.into(),
            Class::Gate(_, Some(opened)) if before.has(Marks::BLOCKED) => opened.into(),
            Class::Holding if now.has(Marks::BLOCKED) => "let the checks above it go first".into(),
            Class::Holding if before.has(Marks::BLOCKED) => "went ahead".into(),
            Class::Task if now.has(Marks::BLOCKED) => "refused to start".into(),
            Class::Task if before.has(Marks::BLOCKED) => "became able to start".into(),
            Class::Event if now.has(Marks::EVENT) => "had an event".into(),
            Class::Event if now.has_outcome() && !self.children(node).any(|child| self.now[child].was_ticked()) => {
                "had no event".into()
            }
            Class::Scoring => return self.outscored(taken?, left),
            Class::Matching => {
                let arm = self
                    .children(node)
                    .find(|&arm| self.now[arm].has(Marks::CHOSEN) && !self.before[arm].was_ticked())?;
                format!("matched {}", self.layout[arm].info.written.arm)
            }
            _ if now.has(Marks::CHOSE) => format!("drew {}", self.layout[taken?].title()),
            _ => return None,
        };
        Some(self.cause(node, &text))
    }

    /// The scores, if they are why a `utility` took `winner`.
    fn outscored(&self, winner: NodeId, loser: Option<NodeId>) -> Option<Cause> {
        let score = |child| self.now.score(self.layout, child);
        let Some(loser) = loser else { return Some(self.cause(winner, &format!("scored {}", score(winner)?))) };
        // A loser that was ticked still ranked higher, and failed.
        if self.now[loser].was_ticked() || self.before[winner].was_ticked() {
            return None;
        }
        let text = format!("scored {} against {} for {}", score(winner)?, score(loser)?, self.layout[loser].title());
        Some(self.cause(winner, &text))
    }

    fn flip(&self, node: NodeId) -> &'static str {
        match (self.layout[node].class(), self.now[node].result()) {
            _ if self.now[node].has(Marks::PUT_OFF) => "was about to start",
            (Class::Condition, Some(Status::Success)) => "became true",
            (Class::Condition, _) => "became false",
            (_, Some(Status::Success)) => "succeeded",
            (_, Some(Status::Failure)) => "failed",
            _ if self.before[node].result() == Some(Status::Failure) => "no longer fails",
            _ => "began to run",
        }
    }

    /// For a fork that nothing below it explains.
    fn own_doing(&self, node: NodeId) -> &'static str {
        let restarts =
            self.old.below(self.layout, node).any(|child| self.is_interrupted(child) && self.new.contains(child));
        match (self.before[node].result(), self.now[node].result()) {
            _ if restarts => "interrupted its child and came back to it",
            (Some(Status::Running), Some(Status::Running)) => "chose differently",
            (Some(Status::Running), _) => self.flip(node),
            (_, Some(Status::Success | Status::Failure)) if self.halts_a_child(node) => self.flip(node),
            _ => "began again",
        }
    }

    fn halts_a_child(&self, node: NodeId) -> bool {
        !self.now[node].has(Marks::HALTED) && self.children(node).any(|child| self.now[child].has(Marks::HALTED))
    }

    fn branch(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        self.layout.branch(top).map(|node| node.info.id)
    }

    fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.layout[node].children.iter().copied()
    }

    fn cause(&self, node: NodeId, predicate: &str) -> Cause {
        Cause { node, text: format!("{} {predicate}", self.layout[node].title()) }
    }
}

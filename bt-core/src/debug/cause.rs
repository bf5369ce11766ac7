//! Finding why a tick took another branch than the one before.
//!
//! The search starts where the two paths part and follows only the results that changed, so a
//! condition that flipped to no effect is not blamed.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::frame::{Frame, Marks};
use super::layout::{Layout, ROOT};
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
        let causes = self.at_forks(ROOT);
        if !causes.is_empty() {
            return causes;
        }
        // The path is the same, so a branch beside it was entered and cut short.
        let halters = self.layout.nodes().map(|node| node.info.id).filter(|&node| self.halts_a_child(node));
        halters.map(|node| self.noted(node).unwrap_or_else(|| self.cause(node, self.own_doing(node)))).collect()
    }

    /// The causes at and below `node`, which is on both paths.
    fn at_forks(&self, node: NodeId) -> Vec<Cause> {
        let moved = |child| self.old.contains(child) != self.new.contains(child) || self.now[child].has(Marks::HALTED);
        let kept = |child| self.new.contains(child) && !moved(child);
        let mut causes = Vec::new();
        if self.children(node).any(moved) {
            causes = self.changed(node, self.children(node).filter(|&child| !kept(child)));
            if causes.is_empty() {
                causes.extend(self.old.below(self.layout, node).flat_map(|child| self.finished_before(child)));
                causes.extend(self.decided_anew(node));
            }
            if causes.is_empty() {
                causes.push(self.cause(node, self.own_doing(node)));
            }
        }
        causes.extend(self.children(node).filter(|&child| kept(child)).flat_map(|child| self.at_forks(child)));
        causes
    }

    /// What `node` itself noted, and why those of `children` whose result changed did so.
    fn changed(&self, node: NodeId, children: impl Iterator<Item = NodeId>) -> Vec<Cause> {
        let flipped = children.filter(|&child| match (self.before[child].result(), self.now[child].result()) {
            (Some(before), Some(now)) => before != now,
            _ => false,
        });
        self.noted(node).into_iter().chain(flipped.flat_map(|child| self.why_flipped(child))).collect()
    }

    fn why_flipped(&self, node: NodeId) -> Vec<Cause> {
        let mut causes = self.changed(node, self.children(node));
        if causes.is_empty() {
            causes = self.decided_anew(node);
            if !causes.is_empty() && self.old.contains(node) {
                causes.splice(..0, self.finished_before(node));
            }
        }
        if causes.is_empty() {
            causes.push(self.cause(node, self.flip(node)));
        }
        causes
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
        for child in self.children(node).filter(|&child| self.now[child].was_ticked()) {
            let failed = self.now[child].result() == Some(Status::Failure);
            if failed && self.now[child].has(Marks::STARTED) {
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

    /// A timer, a gate, a score or a draw that `node` acted on.
    fn noted(&self, node: NodeId) -> Option<Cause> {
        let (class, before, now) = (self.layout[node].class(), self.before[node], self.now[node]);
        let taken = self.new.below(self.layout, node).next();
        let left = self.old.below(self.layout, node).next();
        let text: String = match class {
            Class::Gate(_, Some(opened)) if now.has(Marks::DUE) => opened.into(),
            _ if now.has(Marks::DUE) => "fell due".into(),
            Class::Gate(blocked, _) if now.has(Marks::BLOCKED) => blocked.into(),
            Class::Gate(_, Some(opened)) if before.has(Marks::BLOCKED) => opened.into(),
            Class::Task if now.has(Marks::BLOCKED) => "refused to start".into(),
            Class::Task if before.has(Marks::BLOCKED) => "became able to start".into(),
            Class::Scoring => return self.outscored(taken?, left),
            Class::Matching => {
                let arm =
                    self.children(node).find(|&arm| self.now[arm].was_ticked() && !self.before[arm].was_ticked())?;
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
        match (self.before[node].result(), self.now[node].result()) {
            (Some(Status::Running), Some(Status::Running)) => "chose differently",
            (Some(Status::Running), _) => self.flip(node),
            (_, Some(Status::Success | Status::Failure)) if self.halts_a_child(node) => self.flip(node),
            _ => "began again",
        }
    }

    fn halts_a_child(&self, node: NodeId) -> bool {
        !self.now[node].has(Marks::HALTED) && self.children(node).any(|child| self.now[child].has(Marks::HALTED))
    }

    fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.layout[node].children.iter().copied()
    }

    fn cause(&self, node: NodeId, predicate: &str) -> Cause {
        Cause { node, text: format!("{} {predicate}", self.layout[node].title()) }
    }
}

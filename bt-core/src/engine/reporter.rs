//! Telling an observer of every node, from the few hooks that the flow has.
//!
//! A result is a jump, which passes over the parents that only hand it on. They have no hooks: a parent
//! is entered on the way to a node below it, and returns what its last child did.

use core::fmt::Display;

use super::{Number, Site};
use crate::describe::Source;
use crate::{NodeId, Observer, Reason, Status};

/// An observer, and how far it has been told.
pub struct Reporter<O> {
    pub(crate) observer: O,
    trail: Trail,
    /// Whether an error has ended the tick.
    is_aborted: bool,
}

/// Where a tick has got to in one tree.
#[derive(Clone, Copy)]
pub struct Trail {
    source: &'static Source,
    root: NodeId,
    /// `None` where it would always give 0, which saves a call for each report.
    ids_before: Option<fn(Number) -> NodeId>,
    /// Whether it is, or is in, a subtree that is built on entry.
    is_built: bool,
    /// Whether an error in it goes all the way out.
    aborts: bool,
    /// The innermost node that was entered and has not returned.
    open: Number,
    last: Status,
}

impl Trail {
    #[inline]
    fn id(&self, node: Number) -> NodeId {
        self.root + NodeId::from(node - 1) + self.ids_before.map_or(0, |ids_before| ids_before(node))
    }
}

impl<O: Observer> Reporter<O> {
    #[inline]
    pub(crate) fn new(observer: O) -> Self {
        let source = &Source::EMPTY;
        let trail =
            Trail { source, root: 0, ids_before: None, is_built: false, aborts: true, open: 0, last: Status::Running };
        Self { observer, trail, is_aborted: false }
    }

    /// Goes into the tree at `site`, and gives the trail to come back to. `ids_before` is for a stored tree and a built one.
    #[inline]
    pub(super) fn descend(
        &mut self,
        site: Site,
        source: &'static Source,
        ids_before: [fn(Number) -> NodeId; 2],
    ) -> Trail {
        let (is_built, aborts) = (site.is_built || self.trail.is_built, site.is_caught && self.trail.aborts);
        let root =
            if site.leaf == 0 { 0 } else { self.trail.id(site.leaf) + 1 + if is_built { site.skipped } else { 0 } };
        let ids_before =
            Some(ids_before[usize::from(is_built)]).filter(|before| before(source.nodes.len() as Number) > 0);
        core::mem::replace(
            &mut self.trail,
            Trail { source, root, ids_before, is_built, aborts, open: 0, last: Status::Running },
        )
    }

    /// Goes on from `trail`, and gives the present one.
    #[inline]
    pub fn swap(&mut self, trail: Option<Trail>) -> Option<Trail> {
        trail.map(|trail| core::mem::replace(&mut self.trail, trail))
    }

    /// Goes to `node` without a word, to tick its exit during a halt, and gives the trail to come back to.
    pub fn leap_to(&mut self, node: Number) -> Option<Trail> {
        self.swap(Some(Trail { open: node, ..self.trail }))
    }

    /// All the open nodes return.
    #[inline]
    pub(super) fn close_all(&mut self) {
        while self.trail.open != 0 {
            self.close();
        }
    }

    /// The open nodes return, up to the one that `node` is in, unless that is no node.
    #[inline]
    pub fn return_to(&mut self, node: Number) {
        while self.trail.source.has(node) && !self.trail.source.holds(self.trail.open, node) {
            self.close();
        }
    }

    // Out of line, it reads `open` with a wider load than the store just before it, which stalls the processor.
    #[inline(always)]
    fn close(&mut self) {
        let Trail { source, open, last, .. } = self.trail;
        self.observer.returned(self.trail.id(open), last);
        self.trail.open = source.facts(open).parent;
    }

    /// The tick has come to `node`, from above, from below or from a branch before it.
    pub fn visit(&mut self, node: Number) {
        if node != self.trail.open {
            self.return_to(node);
            self.enter_down_to(node);
        }
    }

    fn enter_down_to(&mut self, node: Number) {
        if node != self.trail.open {
            self.enter_down_to(self.trail.source.facts(node).parent);
            self.observer.entered(self.trail.id(node));
            self.trail.open = node;
        }
    }

    /// Enters a leaf, and gives the result to use in place of calling it.
    #[inline]
    pub fn forced(&mut self, node: Number) -> Option<Status> {
        self.visit(node);
        self.observer.forced(self.trail.id(node))
    }

    #[inline]
    pub(super) fn tuned(&mut self, node: Number, position: u8) -> Option<u128> {
        self.observer.tuned(self.trail.id(node), position)
    }

    #[inline]
    pub fn started(&mut self, node: Number) {
        self.observer.started(self.trail.id(node));
    }

    #[inline]
    pub fn noted(&mut self, node: Number, reason: Reason) {
        self.visit(node);
        self.observer.noted(self.trail.id(node), reason);
    }

    /// The code of the node that has been visited gave an error.
    pub fn erred(&mut self, error: &dyn Display) {
        self.observer.erred(self.trail.id(self.trail.open), error);
        if self.trail.aborts && !core::mem::replace(&mut self.is_aborted, true) {
            self.noted(self.trail.open, Reason::Aborted);
        }
    }

    /// An error ends the tick, so the open nodes return `Running`, to be halted.
    pub fn aborted(&mut self) {
        self.trail.last = Status::Running;
    }

    pub fn scored(&mut self, node: Number, scores: &[f32]) {
        for (child, &score) in scores.iter().enumerate() {
            self.noted(node, Reason::Scored { child, score });
        }
    }

    #[inline]
    pub fn returned(&mut self, node: Number, status: Status) {
        if node != self.trail.open {
            self.visit(node);
        }
        self.trail.last = status;
        self.close();
    }

    /// The nodes from `end` upwards were halted, short of `floor` and of those that are open. Gives the next.
    pub fn halted(&mut self, mut end: Number, floor: Number) -> Number {
        while self.trail.source.has(end) && end != floor && !self.trail.source.holds(end, self.trail.open) {
            self.observer.halted(self.trail.id(end));
            end = self.trail.source.facts(end).parent;
        }
        end
    }
}

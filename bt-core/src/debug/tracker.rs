//! Following a tree from tick to tick, and filling in the halts that it does not report.

use alloc::vec::Vec;
use core::fmt::Display;
use core::mem;

use super::frame::{Frame, Marks};
use super::layout::Layout;
use super::text::Text;
use crate::describe::Class;
use crate::{Describe, NodeId, Reason, Status};

/// How a node really ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Correction {
    /// It stopped running. A branch that keeps no state cannot know that it ran, so only someone who saw it run can tell.
    Abandoned,
    /// It is above the error that ended the tick, and had these marks.
    Failed(Marks),
}

/// Turns an observer's calls into frames. It allocates only for an error, or a tree that it has not met.
#[derive(Clone, Debug, Default)]
pub struct Tracker {
    /// Every tree met so far.
    pub layouts: Vec<Layout>,
    /// The tick in progress, or the latest.
    pub now: Frame,
    before: Frame,
    /// How many ticks have ended.
    pub ticks: u64,
    /// Whether a node has been halted since one last returned.
    just_halted: bool,
}

impl Tracker {
    /// The tree of `now`.
    #[inline]
    pub fn layout(&self) -> &Layout {
        &self.layouts[self.now.tree]
    }

    /// The frame before `now`; blank if that was of another tree.
    #[cfg(feature = "tracing")]
    pub fn before(&self) -> Option<&Frame> {
        (self.before.tick > 0).then_some(&self.before)
    }

    /// Opens a frame, and returns whether `tree` is new.
    #[inline]
    pub fn begin(&mut self, tree: &dyn Describe) -> bool {
        self.begin_with(tree.identity(), || Layout::of(tree))
    }

    /// [`begin`](Self::begin) for the tree with this `identity`, whose `layout` is asked for if it is new.
    #[inline]
    pub fn begin_with(&mut self, identity: u64, layout: impl FnOnce() -> Layout) -> bool {
        let known = self.layouts.iter().position(|layout| layout.identity == identity);
        let position = known.unwrap_or_else(|| self.meet(layout()));
        mem::swap(&mut self.now, &mut self.before);
        (self.now.tick, self.now.tree) = (self.ticks + 1, position);
        self.just_halted = false;
        self.now.blank(&self.layouts[position]);
        if known != Some(self.before.tree) {
            self.before.blank(&self.layouts[position]);
        }
        known.is_none()
    }

    #[cold]
    fn meet(&mut self, layout: Layout) -> usize {
        self.now.reserve(&layout);
        self.before.reserve(&layout);
        self.layouts.push(layout);
        self.layouts.len() - 1
    }

    /// Forgets the latest tick, so that the next may be another agent's.
    #[cfg(feature = "live")]
    pub fn forget(&mut self) {
        self.now.marks.fill(Marks::default());
    }

    #[inline]
    pub fn returned(&mut self, node: NodeId, status: Status) {
        self.now[node].returned(status);
        self.just_halted = false;
    }

    #[inline]
    pub fn started(&mut self, node: NodeId) {
        self.now[node].add(Marks::STARTED | if self.just_halted { Marks::PREEMPTED } else { 0 });
    }

    #[inline]
    pub fn halted(&mut self, node: NodeId) {
        self.now[node].halted();
        self.just_halted = true;
    }

    #[inline]
    pub fn noted(&mut self, node: NodeId, reason: Reason) {
        match reason {
            Reason::Due => self.now[node].add(Marks::DUE),
            Reason::Blocked => self.now[node].add(Marks::BLOCKED),
            Reason::Event => self.now[node].add(Marks::EVENT),
            Reason::Resumed => self.now[node].add(Marks::RESUMED),
            Reason::Aborted => self.now.ended_by = Some(node),
            Reason::Held => self.hold(node),
            Reason::Leaving => self.mark_upwards(node, Marks::AWAITS_EXIT | Marks::RUNS),
            Reason::PutOff => self.mark_upwards(node, Marks::PUT_OFF),
            Reason::Chose { child } => {
                self.now[node].add(Marks::CHOSE);
                if let Some(&child) = self.layout()[node].children.get(child) {
                    self.now[child].add(Marks::CHOSEN);
                }
            }
            Reason::Scored { child, score } => {
                self.now[node].add(Marks::CHOSE);
                let layout = self.layout();
                if let Some(slot) = layout[node].children.get(child).and_then(|&child| layout[child].score_slot) {
                    self.now.scores[slot] = score;
                }
            }
        }
    }

    /// Remembers which of the children that `node` skips had finished, for when it goes back to them.
    #[cold]
    fn hold(&mut self, node: NodeId) {
        self.now[node].add(Marks::HELD);
        for &child in &self.layouts[self.now.tree][node].children {
            self.now[child].add(self.before[child].0 & Marks::FINISHED);
        }
    }

    #[cold]
    pub fn erred(&mut self, node: NodeId, error: &dyn Display) {
        if !self.now.erred(node) {
            self.now.errors.push((node, Text::of(error)));
        }
    }

    /// Makes the nodes above the error that ended the tick fail too: their `Running` only got the tree halted.
    #[cold]
    fn fail_above_error(&mut self, mut corrected: impl FnMut(&Layout, NodeId, Correction)) {
        let (layout, now) = (&self.layouts[self.now.tree], &mut self.now);
        // An `on_event` runs on with its child, although the error is its own.
        let running = now.ended_by.filter(|&node| now[node].result() == Some(Status::Running));
        for above in running.into_iter().chain(now.ended_by.into_iter().flat_map(|node| layout.ancestors(node))) {
            corrected(layout, above, Correction::Failed(now[above]));
            now[above].remove(Marks::HALTED);
            now[above].returned(Status::Failure);
        }
    }

    /// Marks `node` and the nodes above it, short of the first that is known to await an exit.
    #[cold]
    fn mark_upwards(&mut self, node: NodeId, marks: u16) {
        let mut next = Some(node);
        while let Some(node) = next.filter(|&node| !self.now[node].has(Marks::AWAITS_EXIT)) {
            self.now[node].add(marks);
            next = self.layout()[node].info.parent;
        }
    }

    /// Closes the frame, and gives `corrected` each node that did not end as the tree said.
    pub fn end(&mut self, result: Option<Status>, mut corrected: impl FnMut(&Layout, NodeId, Correction)) {
        if self.now.ended_by.is_some() {
            self.fail_above_error(&mut corrected);
        }
        let Self { layouts, now, before, ticks, .. } = self;
        let layout = &layouts[now.tree];
        let before = &before.marks;
        *ticks += u64::from(result.is_some());

        let mut next = 0;
        while let Some(id) = next_runner(&now.marks, before, next) {
            next = id as usize + 1;
            let marks = now[id];
            if marks.has_outcome() && !marks.has(Marks::HALTED) {
                now[id].add(Marks::FINISHED);
            }
            let passed_over = !marks.was_ticked() && !marks.has(Marks::HALTED | Marks::AWAITS_EXIT);
            if !marks.has(Marks::RUNS) && !passed_over {
                continue;
            }
            let node = &layout[id];
            if node.is_helper() || now.put_off(node) {
                now[id].remove(Marks::RUNS);
                continue;
            }
            let runs_on = node.info.parent.map_or(!passed_over, |parent| {
                let above = now[parent];
                // Only a user's composite may skip a running child and come back to it later.
                let paused = || {
                    let is_dropped = above.has(Marks::HALTED) || above.is_leaving();
                    !is_dropped && (!above.was_ticked() || layout[parent].class() == Class::Custom)
                };
                above.has(Marks::RUNS) && (!passed_over || paused())
            });
            if runs_on && !marks.has(Marks::PUT_OFF) {
                now[id].add(Marks::RUNS);
            } else {
                now[id].halted();
                corrected(layout, id, Correction::Abandoned);
            }
        }
    }
}

/// The first node from `start` on that runs in either frame.
#[inline]
fn next_runner(now: &[Marks], before: &[Marks], start: usize) -> Option<NodeId> {
    let runs = |(now, before): (&Marks, &Marks)| Marks(now.0 | before.0).has(Marks::RUNS);
    now[start..].iter().zip(&before[start..]).position(runs).map(|offset| (start + offset) as NodeId)
}

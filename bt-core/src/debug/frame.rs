//! What every node did in one tick, in a size that the tree sets a limit to.

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use super::layout::{Layout, Node, ROOT};
use super::text::{Text, keeping};
use crate::{NodeId, Status};

/// What one node did in one tick. The viewer's `recording.ts` reads some of the bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks(pub u16);

impl Marks {
    const RESULT: u16 = 0b11;
    /// It runs on after the tick.
    pub const RUNS: u16 = 1 << 2;
    pub const HALTED: u16 = 1 << 3;
    pub const STARTED: u16 = 1 << 4;
    pub const DUE: u16 = 1 << 5;
    pub const BLOCKED: u16 = 1 << 6;
    /// It matched, drew or scored its children.
    pub const CHOSE: u16 = 1 << 7;
    /// Its parent matched or drew it.
    pub const CHOSEN: u16 = 1 << 8;
    /// It was running before this tick, and gave its result. It stays set while a hold skips the node.
    pub const FINISHED: u16 = 1 << 9;
    /// It is an abandoned `finally` whose exit runs on, or a node above one.
    pub const AWAITS_EXIT: u16 = 1 << 10;
    /// Its start was put off, or it was entered on the way to such a start.
    pub const PUT_OFF: u16 = 1 << 11;
    pub const EVENT: u16 = 1 << 12;
    pub const RESUMED: u16 = 1 << 13;
    /// It went straight to a child that cannot be interrupted.
    pub const HELD: u16 = 1 << 14;
    /// It is a task that halted its rival in order to start, which a polled one does not.
    pub const PREEMPTED: u16 = 1 << 15;

    #[inline]
    pub fn has(self, mark: u16) -> bool {
        self.0 & mark != 0
    }

    #[inline]
    pub fn was_ticked(self) -> bool {
        self.has(Self::RESULT)
    }

    /// Whether it succeeded or failed.
    #[inline]
    pub fn has_outcome(self) -> bool {
        matches!(self.result(), Some(Status::Success | Status::Failure))
    }

    /// Whether it has been abandoned, and runs only for the sake of an exit.
    pub fn is_leaving(self) -> bool {
        self.has(Self::AWAITS_EXIT) && !self.was_ticked()
    }

    #[inline]
    pub fn result(self) -> Option<Status> {
        match self.0 & Self::RESULT {
            0 => None,
            1 => Some(Status::Failure),
            2 => Some(Status::Success),
            _ => Some(Status::Running),
        }
    }

    #[inline]
    pub fn add(&mut self, mark: u16) {
        self.0 |= mark;
    }

    #[inline]
    pub fn remove(&mut self, mark: u16) {
        self.0 &= !mark;
    }

    #[inline]
    pub fn returned(&mut self, status: Status) {
        self.remove(Self::RESULT | Self::RUNS);
        self.add(match status {
            Status::Failure => 1,
            Status::Success => 2,
            Status::Running => 3 | Self::RUNS,
        });
    }

    #[inline]
    pub fn halted(&mut self) {
        self.remove(Self::RUNS);
        self.add(Self::HALTED);
    }
}

/// One tick, or one halt of the whole tree.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// Counted from 1. A halt has the number of the tick that follows it.
    pub tick: u64,
    /// The position of its tree among those that the tracker has met.
    pub tree: usize,
    /// By id.
    pub marks: Vec<Marks>,
    /// By score slot; meaningful where the `utility` scored.
    pub scores: Vec<f32>,
    /// The first of each node, in the order in which they were given.
    pub errors: Vec<(NodeId, Text<{ keeping(240) }>)>,
    /// The node whose error ended the tick.
    pub ended_by: Option<NodeId>,
}

impl Frame {
    /// Makes this a frame of `layout` in which nothing has happened.
    #[inline]
    pub fn blank(&mut self, layout: &Layout) {
        self.marks.clear();
        self.marks.resize(layout.ids(), Marks::default());
        self.scores.resize(layout.score_slots, f32::NAN);
        self.errors.clear();
        self.ended_by = None;
    }

    /// Makes room, so that holding a frame of `layout` will not allocate.
    pub fn reserve(&mut self, layout: &Layout) {
        self.marks.reserve_exact(layout.ids().saturating_sub(self.marks.len()));
        self.scores.reserve_exact(layout.score_slots.saturating_sub(self.scores.len()));
    }

    /// `clone_from`, keeping this frame's buffers.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        (self.tick, self.tree, self.ended_by) = (other.tick, other.tree, other.ended_by);
        self.marks.clone_from(&other.marks);
        self.scores.clone_from(&other.scores);
        self.errors.clone_from(&other.errors);
    }

    pub fn is_halt(&self) -> bool {
        !self[ROOT].was_ticked()
    }

    /// Whether it is a tick, or a halt that did something.
    #[inline]
    pub fn is_worth_keeping(&self) -> bool {
        !self.is_halt() || self[ROOT].has(Marks::HALTED) || !self.errors.is_empty()
    }

    pub fn erred(&self, node: NodeId) -> bool {
        self.errors.iter().any(|&(at, _)| at == node)
    }

    /// Whether `node` is itself a start that was put off.
    pub fn put_off(&self, node: &Node) -> bool {
        self[node.info.id].has(Marks::PUT_OFF) && !node.children.iter().any(|&child| self[child].has(Marks::PUT_OFF))
    }

    /// The score that a `utility` gave `node` in this tick.
    pub fn score(&self, layout: &Layout, node: NodeId) -> Option<f32> {
        let slot = layout[node].score_slot?;
        self[layout[node].info.parent?].has(Marks::CHOSE).then(|| self.scores[slot])
    }
}

impl Index<NodeId> for Frame {
    type Output = Marks;

    #[inline]
    fn index(&self, node: NodeId) -> &Marks {
        &self.marks[node as usize]
    }
}

impl IndexMut<NodeId> for Frame {
    #[inline]
    fn index_mut(&mut self, node: NodeId) -> &mut Marks {
        &mut self.marks[node as usize]
    }
}

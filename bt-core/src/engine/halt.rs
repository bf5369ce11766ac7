//! The manner of a halt, and what can stand in the way of one.

use super::Number;
use crate::Status;

/// The node that a path is abandoned for: one below the reactive node that abandons it, or that node itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Successor {
    pub(crate) node: Number,
    /// How many trees further out it is.
    pub(crate) trees_up: u8,
}

/// How a path is halted.
#[derive(Clone, Copy)]
pub struct Halt {
    /// The nodes that have this one below them, or are it, go on.
    pub keep: Number,
    /// Set if the halt waits for the exits of `finally` nodes.
    pub waits_for: Option<Successor>,
    /// Whether it began in an earlier tick, so that the exits that are running get their tick.
    pub continues: bool,
    /// Whether each lane remembers where it was, for a `resumable`.
    pub pauses: bool,
    /// Whether the path began in this tick and has to wait its turn, so that it keeps its event and its cooldown.
    pub is_put_off: bool,
}

impl Halt {
    #[inline(always)]
    #[must_use]
    pub const fn now(keep: Number) -> Self {
        Self { keep, waits_for: None, continues: false, pauses: false, is_put_off: false }
    }

    #[inline(always)]
    #[must_use]
    pub const fn put_off(keep: Number) -> Self {
        Self { is_put_off: true, ..Self::now(keep) }
    }

    #[inline(always)]
    #[must_use]
    pub const fn patient(keep: Number) -> Self {
        let waits_for = Some(Successor { node: keep, trees_up: 0 });
        Self { keep, waits_for, continues: false, pauses: false, is_put_off: false }
    }

    #[inline(always)]
    #[must_use]
    pub const fn continued(keep: Number) -> Self {
        Self { continues: true, ..Self::patient(keep) }
    }

    /// The same halt as a subtree sees it.
    #[inline(always)]
    #[must_use]
    pub fn inside(mut self) -> Self {
        if let Some(successor) = &mut self.waits_for {
            successor.trees_up = successor.trees_up.saturating_add(1);
        }
        Self { keep: 0, ..self }
    }
}

/// Whether a running path may be interrupted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    Free,
    /// Reactive nodes go straight to it.
    Held,
    /// It has been abandoned, and an exit is still running.
    Leaving(Successor),
}

impl Hold {
    /// The firmer of the two.
    #[inline]
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        if let (Self::Leaving(_), _) | (_, Self::Free) = (self, other) { self } else { other }
    }

    /// The same hold as the tree around a subtree sees it.
    #[inline]
    #[must_use]
    pub fn outside(self) -> Self {
        match self {
            Self::Leaving(Successor { trees_up: 0, .. }) => Self::Held,
            Self::Leaving(Successor { node, trees_up }) => Self::Leaving(Successor { node, trees_up: trees_up - 1 }),
            Self::Free | Self::Held => self,
        }
    }

    /// Whether the branch of these numbers has been abandoned as a whole.
    #[inline]
    #[must_use]
    pub fn leaves(self, first: Number, last: Number) -> bool {
        matches!(self, Self::Leaving(Successor { node, trees_up: 0 }) if node < first || node > last)
    }
}

/// What a `finally` does once its exit has finished: give its child's result, or make way for a successor.
#[derive(Clone, Copy, Debug)]
// Unaligned, so that no tree is padded for it.
#[repr(C, packed)]
pub struct Sequel {
    /// 0 for no successor.
    pub(crate) node: Number,
    /// The successor's `trees_up`, or else whether the child succeeded.
    pub(crate) detail: u8,
}

impl Sequel {
    pub const IDLE: Self = Self { node: 0, detail: 0 };

    #[inline(always)]
    #[must_use]
    pub fn giving(result: Status) -> Self {
        Self { node: 0, detail: matches!(result, Status::Success) as u8 }
    }

    #[inline(always)]
    #[must_use]
    pub fn making_way(successor: Successor) -> Self {
        Self { node: successor.node, detail: successor.trees_up }
    }

    #[inline(always)]
    #[must_use]
    pub fn result(self) -> Status {
        Status::of(self.node == 0 && self.detail != 0)
    }

    /// How the node holds while its exit is running.
    #[inline]
    #[must_use]
    pub fn hold(self) -> Hold {
        if self.node == 0 { Hold::Held } else { Hold::Leaving(Successor { node: self.node, trees_up: self.detail }) }
    }
}

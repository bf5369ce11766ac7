//! How a node stands.

/// A set of the flags below. Saves hold its bits.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Mark(pub u8);

impl Mark {
    pub const RUNNING: u8 = 1;
    pub const PAUSED: u8 = 2;
    /// It has started, but is off the running path, and is halted at the next tick.
    pub const STRAY: u8 = 4;
    /// Its path ends at it. Without this, a node that has no child on the path has lost that in an edit.
    pub const ENDS: u8 = 8;
    pub const POLLED: u8 = 16;
    /// It has had its turn in a concurrent or a random node, or in a `resume_sequence`.
    pub const DONE: u8 = 32;
    /// A `resume_sequence` goes on from it.
    pub const NEXT: u8 = 64;
    /// It is the root of a tree that is running or paused of its own accord.
    pub const DETACHED: u8 = 128;

    /// It has a place to go on from.
    pub const PLACED: u8 = Self::RUNNING | Self::PAUSED;
    /// It is owed a halt.
    pub const STARTED: u8 = Self::RUNNING | Self::STRAY;
    pub const ANY: u8 = !0;

    /// Whether it has any of `flags`.
    pub fn has(self, flags: u8) -> bool {
        self.0 & flags != 0
    }

    pub fn set(&mut self, flags: u8, to: bool) {
        self.0 = if to { self.0 | flags } else { self.0 & !flags };
    }
}

//! Trees in which takeovers meet exits, holds and paused paths.

use super::{Generator, Mix, RESUMABLE, UNINTERRUPTIBLE, leaf};
use crate::plan::{Kind, Plan};

impl Generator {
    /// A wrapper of the kind `victim`, and a branch that often takes over from it.
    pub(super) fn contested(&mut self, victim: u32, mix: Mix) -> Plan {
        let (kind, gate) = match self.rng.u32(..4) {
            0 => (Kind::Sequence, Kind::Selector),
            1 => (self.list_kind(2, 2), Kind::Sequence),
            _ => (Kind::Selector, Kind::Sequence),
        };
        let challenger = match self.rng.u32(..4) {
            0 => self.wrapper(RESUMABLE, 5, Mix::Pauses),
            1 => self.node(4, Mix::Exits),
            2 => self.node(2, Mix::Rivals),
            _ => leaf(Kind::Task),
        };
        let challenger = Plan::new(gate, [self.cond(), challenger]);
        let size = self.rng.usize(4..10);
        Plan::new(kind, [challenger, self.wrapper(victim, size, mix)])
    }

    /// Holds that follow each other, between which the checks above get their turn.
    pub(super) fn holds_in_turn(&mut self) -> Plan {
        let first = if self.rng.bool() {
            Plan::new(Kind::Finally, [leaf(Kind::Task), leaf(Kind::Task)])
        } else {
            Plan::new(Kind::Uninterruptible, [leaf(Kind::Task)])
        };
        Plan::new(Kind::MemSequence, [first, self.wrapper(UNINTERRUPTIBLE, 2, Mix::Rivals)])
    }

    /// The exit of a `finally`, which mostly can take several ticks.
    pub(super) fn exit(&mut self, mix: Mix) -> Plan {
        match self.rng.u32(..6) {
            0 | 1 => leaf(Kind::Act(self.uses())),
            2 | 3 => self.leaf(Mix::Rivals),
            4 => self.node(3, Mix::Rivals),
            _ => self.node(3, if matches!(mix, Mix::Exits) { mix } else { Mix::Even }),
        }
    }
}

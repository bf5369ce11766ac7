//! Trees that `bt!` cuts into parts, which it does at about 128 nodes or 12 levels.

use super::{FINALLY, Generator, Mix, WITH, leaf};
use crate::plan::{Kind, Parameter, Plan};

/// Few seeds are, since these trees are slow to compile.
pub fn is_large(seed: u64) -> bool {
    seed % 50 == 49
}

impl Generator {
    pub(super) fn large(&mut self, seed: u64) -> Plan {
        match seed / 50 % 6 {
            0 => self.heavy(Kind::Sequence, Kind::Selector),
            1 => self.heavy(Kind::Selector, Kind::Sequence),
            2 => self.heavy(Kind::Utility { margin: None, scores: vec![Parameter::Live; 2] }, Kind::Sequence),
            3 => self.wide(Kind::Selector, Kind::ForceFailure),
            4 => Plan::new(Kind::Selector, [leaf(Kind::Task), self.deep_branch(30)]),
            _ => self.wide(Kind::MemSequence, Kind::ForceSuccess),
        }
    }

    /// The first branch stands behind a `gate`, or it would seldom let the second run.
    fn heavy(&mut self, kind: Kind, gate: Kind) -> Plan {
        let mut sizes = [self.rng.usize(70..90), self.rng.usize(135..170)];
        self.rng.shuffle(&mut sizes);
        let first = Plan::new(gate, [self.cond(), self.heavy_branch(sizes[0])]);
        Plan::new(kind, [first, self.heavy_branch(sizes[1])])
    }

    /// Most children always let the next one have its turn, or the last would never be reached.
    fn wide(&mut self, kind: Kind, passes: Kind) -> Plan {
        let mut children = Vec::new();
        for _ in 0..8 {
            children.extend((0..19).map(|_| Plan::new(passes.clone(), [self.cond()])));
            children.push(leaf(if self.rng.bool() {
                Kind::Task
            } else {
                Kind::FreshTask { uses: self.uses(), result: None }
            }));
        }
        Plan::new(kind, children)
    }

    /// The top of a heavy branch has no subtree, which would be compiled apart and leave nothing to cut.
    pub(super) fn heavy_branch(&mut self, size: usize) -> Plan {
        if size < 10 {
            self.node(size, Mix::Rivals)
        } else if self.rng.u32(..4) == 0 {
            let which = self.pick(&[WITH, FINALLY]);
            self.wrapper(which, size, Mix::Heavy)
        } else {
            let (which, width) = (self.pick(&[0, 0, 1, 1, 2, 5, 6, 10]), self.rng.usize(2..5));
            self.list(which, width, size, Mix::Heavy)
        }
    }

    pub(super) fn deep_branch(&mut self, levels: usize) -> Plan {
        if levels <= 1 {
            leaf(Kind::Task)
        } else if self.rng.bool() {
            let which = self.pick(&[WITH, FINALLY, FINALLY, 4]);
            self.wrapper(which, levels, Mix::Deep)
        } else {
            // A task in front of the chain often keeps a tick from going deeper, so only the last levels have one.
            let sizes = if levels < 12 && self.rng.bool() { [1, levels - 1] } else { [levels - 1, 1] };
            let which = self.rng.u32(..2);
            let kind = self.list_kind(which, sizes.len());
            self.parent(kind, Vec::new(), &sizes, Mix::Deep)
        }
    }
}

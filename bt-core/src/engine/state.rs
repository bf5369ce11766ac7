//! What a tree keeps about its current run.

use crate::decide::Width;

/// A node's place in its own `bt!`, counted from 1 in written order. 0 stands for no node.
pub type Number = u16;

/// All that the branches of a tree share.
#[derive(Clone, Copy)]
pub struct State<K, const LANES: usize, Slots, Parameters> {
    /// For each lane, the number of the node at which its running path ends.
    ///
    /// The root has a lane, and so does each child of a concurrent node, unless it keeps nothing.
    pub at: [K; LANES],
    /// Timers, counts and values. Branches that never run together use the same ones.
    pub slots: Slots,
    pub parameters: Parameters,
}

/// A [`State`], for the code that serves every tree.
pub trait AnyState {
    type Parameters;
    fn parameters(&self) -> &Self::Parameters;
    fn at(&self, lane: usize) -> Number;
    fn set_at(&mut self, lane: usize, node: Number);
}

impl<K: Width, const LANES: usize, Slots, Parameters> AnyState for State<K, LANES, Slots, Parameters> {
    type Parameters = Parameters;

    fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    #[inline(always)]
    fn at(&self, lane: usize) -> Number {
        self.at[lane].get() as Number
    }

    fn set_at(&mut self, lane: usize, node: Number) {
        self.at[lane] = K::of(node.into());
    }
}

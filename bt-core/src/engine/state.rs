//! What a tree keeps about its current run.

use crate::decide::Width;

/// A node's place in its own `bt!`, counted from 1 in written order. 0 stands for no node.
pub type Number = u16;

/// All that the branches of a tree share.
#[derive(Clone, Copy)]
pub struct State<K, const LANES: usize, const POLLED: usize, Slots, Parameters> {
    /// For each lane, the number of the node at which its running path ends.
    ///
    /// The root has a lane, and so does each child of a concurrent node, unless it keeps nothing.
    /// A lane that a `resumable` has paused has that number plus the tree's last.
    pub at: [K; LANES],
    /// The bits for the next tick's [`Tick::was_polled`](super::Tick::was_polled).
    pub polled: [u8; POLLED],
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
    fn polled(&self) -> &[u8];
    fn polled_mut(&mut self) -> &mut [u8];

    type Polled: Copy;

    /// Clears the polled bits, and gives the old ones if they `are_fresh`, or else none.
    fn take_polled(&mut self, are_fresh: bool) -> Self::Polled;
    fn bytes(polled: &Self::Polled) -> &[u8];
    fn has_polled(&self) -> bool;
}

impl<K: Width, const LANES: usize, const POLLED: usize, Slots, Parameters> AnyState
    for State<K, LANES, POLLED, Slots, Parameters>
{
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

    fn polled(&self) -> &[u8] {
        &self.polled
    }

    fn polled_mut(&mut self) -> &mut [u8] {
        &mut self.polled
    }

    type Polled = [u8; POLLED];

    #[inline(always)]
    fn take_polled(&mut self, are_fresh: bool) -> [u8; POLLED] {
        let polled = if are_fresh { self.polled } else { const { [0; POLLED] } };
        self.polled = const { [0; POLLED] };
        polled
    }

    #[inline(always)]
    fn bytes(polled: &[u8; POLLED]) -> &[u8] {
        polled
    }

    #[inline(always)]
    fn has_polled(&self) -> bool {
        if POLLED > 1 { self.polled != [0; POLLED] } else { POLLED == 1 && self.polled[0] != 0 }
    }
}

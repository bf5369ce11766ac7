//! What a tree keeps about its current run.

use core::marker::PhantomData;

use super::HasFault;
use crate::decide::Width;

/// A node's place in its own `bt!`, counted from 1 in written order. 0 stands for no node.
pub type Number = u16;

/// All that the branches of a tree share.
pub struct State<K, const LANES: usize, const POLLED: usize, Slots, Parameters, Fault> {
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
    pub fault: PhantomData<fn() -> Fault>,
}

impl<K: Copy, const LANES: usize, const POLLED: usize, Slots: Clone, Parameters: Clone, Fault> Clone
    for State<K, LANES, POLLED, Slots, Parameters, Fault>
{
    #[inline]
    fn clone(&self) -> Self {
        Self { slots: self.slots.clone(), parameters: self.parameters.clone(), ..*self }
    }
}

impl<K: Copy, const LANES: usize, const POLLED: usize, Slots: Copy, Parameters: Copy, Fault> Copy
    for State<K, LANES, POLLED, Slots, Parameters, Fault>
{
}

impl<K, const LANES: usize, const POLLED: usize, Slots, Parameters, Fault> HasFault
    for State<K, LANES, POLLED, Slots, Parameters, Fault>
{
    type Fault = Fault;
}

/// A [`State`], for the code that serves every tree.
pub trait AnyState: HasFault {
    type Parameters;
    fn parameters(&self) -> &Self::Parameters;
    fn parameters_mut(&mut self) -> &mut Self::Parameters;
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

impl<K: Width, const LANES: usize, const POLLED: usize, Slots, Parameters, Fault> AnyState
    for State<K, LANES, POLLED, Slots, Parameters, Fault>
{
    type Parameters = Parameters;

    #[inline(always)]
    fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    #[inline(always)]
    fn parameters_mut(&mut self) -> &mut Parameters {
        &mut self.parameters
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

//! The traits that `bt!` implements for each part of a tree.

use super::{Extent, Halt, HasFault, Hold, Number, Preempt, Tick, Watch};
use crate::{Describe, NodeId, Status};

/// The control flow of some nodes, on the context `C` and the tree's state `S`.
///
/// Most trees are one part. A large one is cut into several, which keeps its build time linear. The
/// children of a `custom` and the exit of a `finally` are parts too, since they are called from elsewhere.
#[allow(unused_variables)]
pub trait Flow<C: ?Sized, S: HasFault>: Inspect<S> {
    /// Gives the result and, if that is `Running`, where the path ends. Only the part of a `custom` heeds `child`.
    fn tick<W: Watch, P: Preempt<C, S, W>>(
        &mut self,
        state: &mut S,
        ctx: &mut C,
        watch: &mut W,
        tick: &mut Tick<'_, S::Fault>,
        outer: &mut P,
        child: usize,
    ) -> (Status, Number);

    /// Halts the running path of a lane from its end upwards. False if it has to wait for an exit.
    ///
    /// The lane is the one that starts at the node `FIRST`, or for 0 the one in which this part stands.
    fn halt<const FIRST: Number, W: Watch>(
        &mut self,
        state: &mut S,
        ctx: &mut C,
        watch: &mut W,
        tick: &mut Tick<'_, S::Fault>,
        halt: Halt,
    ) -> bool;

    /// Halts a child of a `custom`, or the exit of a `finally`, if it is running.
    fn halt_child<W: Watch>(
        &mut self,
        state: &mut S,
        ctx: &mut C,
        watch: &mut W,
        tick: &mut Tick<'_, S::Fault>,
        halt: Halt,
        child: usize,
    ) -> bool {
        true
    }

    /// After a halt, ends what no lane knew of: a subtree that came in running, or a value left by a panic.
    /// With `forget`, also clears what outlives a halt.
    #[inline(always)]
    fn sweep<W: Watch>(&mut self, state: &mut S, ctx: &mut C, watch: &mut W, forget: bool) {}

    /// Whether a load can leave work for [`after_load`](Self::after_load). Only the root's part is asked.
    const MAY_BE_LOADED: bool = false;

    /// Whether one has.
    fn is_just_loaded(state: &S) -> bool {
        false
    }

    /// Does what a load could not without the context, such as halting the tasks that cannot go on.
    fn after_load(&mut self, state: &mut S, ctx: &mut C) {}
}

/// What a part can tell without a context. The defaults are for one without subtrees that nothing holds.
#[allow(unused_variables)]
pub trait Inspect<S> {
    /// Whether [`hold`](Self::hold) can be anything but free.
    const HOLDS: bool = false;

    /// Whether the path of a lane may be interrupted. `FIRST` is as for [`Flow::halt`].
    #[inline(always)]
    fn hold<const FIRST: Number>(&self, state: &S) -> Hold {
        Hold::Free
    }

    /// What its subtrees take up.
    const EXTENT: Extent = Extent::NONE;

    /// How many ids those before `node` take up.
    #[inline]
    #[must_use]
    fn ids_before(node: Number) -> NodeId {
        0
    }

    /// Gives each subtree's leaf, the tree and its ids, in written order.
    #[inline]
    fn each(&self, visit: &mut impl FnMut(Number, &dyn Describe, NodeId)) {}

    /// The same for the subtrees' types, with the ids of all their variants.
    #[inline]
    fn each_idle(visit: &mut impl FnMut(Number, &dyn Describe, NodeId)) {}

    /// [`Describe::visit_kept`] for its timers and subtrees. `runs` tells whether a node is running.
    #[inline]
    fn visit_kept(&mut self, state: &mut S, runs: fn(&S, Number) -> bool, visitor: &mut dyn crate::kept::Visitor) {}

    /// [`Describe::swap_polled`] for its subtrees, which follow others of the extent `before`.
    #[inline]
    fn swap_polled(&mut self, before: Extent, bits: u64) -> u64 {
        0
    }
}

/// For the slot of a branch value, where that is not the value that it holds.
#[cold]
pub fn vacant() -> ! {
    unreachable!("a node keeps its value for as long as it runs")
}

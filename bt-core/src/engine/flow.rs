//! The traits that `bt!` implements for each part of a tree.

use super::{Number, Preempt, Watch};
use crate::{Describe, NodeId, Status};

/// The control flow of some nodes, on the context `C` and the tree's state `S`.
///
/// Most trees are one part. A large one is cut into several, which keeps its build time linear. The
/// children of a `custom` and the exit of a `finally` are parts too, since they are called from elsewhere.
#[allow(unused_variables)]
pub trait Flow<C: ?Sized, S> {
    /// Gives the result and, if that is `Running`, where the path ends. Only the part of a `custom` heeds `child`.
    fn tick<W: Watch, P: Preempt<C, S, W>>(
        &mut self,
        state: &mut S,
        ctx: &mut C,
        watch: &mut W,
        outer: &mut P,
        child: usize,
    ) -> (Status, Number);

    /// Halts the running path of a lane from its end upwards, but no node that has `keep` below it or is `keep`.
    ///
    /// The lane is the one that starts at the node `FIRST`, or for 0 the one in which this part stands.
    fn halt<const FIRST: Number, W: Watch>(&mut self, state: &mut S, ctx: &mut C, watch: &mut W, keep: Number);

    /// Halts a child of a `custom`, if it is running.
    fn halt_child<W: Watch>(&mut self, state: &mut S, ctx: &mut C, watch: &mut W, child: usize) {}

    /// After a halt, ends what no lane knew of: a subtree that came in running, or a value left by a panic.
    /// With `forget`, also clears what outlives a halt.
    #[inline(always)]
    fn sweep<W: Watch>(&mut self, state: &mut S, ctx: &mut C, watch: &mut W, forget: bool) {}
}

/// The trees that some nodes hold. The defaults are for none.
#[allow(unused_variables)]
pub trait Subtrees {
    /// How many ids they take up.
    const IDS: NodeId = 0;

    /// How many ids those before `node` take up.
    #[inline]
    #[must_use]
    fn ids_before(node: Number) -> NodeId {
        0
    }

    /// Gives each one's leaf, the tree and its ids, in written order.
    #[inline]
    fn each(&self, visit: &mut impl FnMut(Number, &dyn Describe, NodeId)) {}
}

/// For the slot of a branch value, where that is not the value that it holds.
#[cold]
pub fn vacant() -> ! {
    unreachable!("a node keeps its value for as long as it runs")
}

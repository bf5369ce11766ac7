//! A borrowed tree is a tree, so `tree(&mut brain)` leaves it with its owner.

use crate::describe::{Describe, Position, Visit};
use crate::engine::{Halt, Hold, Number, Preempt, Tick, Watch};
use crate::{AnyTree, NodeId, Status, Tree};

#[diagnostic::do_not_recommend]
impl<C: ?Sized, T: Tree<C>> Tree<C> for &mut T {
    #[inline(always)]
    fn tick_at<S, W: Watch, P: Preempt<C, S, W>>(
        &mut self,
        state: &mut S,
        ctx: &mut C,
        watch: &mut W,
        tick: &mut Tick<'_>,
        rivals: &mut P,
        leaf: Number,
    ) -> Status {
        T::tick_at(self, state, ctx, watch, tick, rivals, leaf)
    }

    #[inline]
    fn halt_at<W: Watch>(&mut self, ctx: &mut C, watch: &mut W, tick: &mut Tick<'_>, halt: Halt, leaf: Number) -> bool {
        T::halt_at(self, ctx, watch, tick, halt, leaf)
    }

    #[inline]
    fn stop_at<W: Watch>(&mut self, ctx: &mut C, watch: &mut W, tick: &mut Tick<'_>, leaf: Number, forget: bool) {
        T::stop_at(self, ctx, watch, tick, leaf, forget);
    }
}

#[diagnostic::do_not_recommend]
impl<T: AnyTree> AnyTree for &mut T {
    const SIZE: NodeId = T::SIZE;
    const HOLDS: bool = T::HOLDS;
}

impl<T: Describe + ?Sized> Describe for &mut T {
    #[inline]
    fn identity(&self) -> u64 {
        T::identity(self)
    }

    #[inline]
    fn hold(&self) -> Hold {
        T::hold(self)
    }

    fn describe_at(&self, root: Position, visit: Visit<'_>) {
        T::describe_at(self, root, visit);
    }
}

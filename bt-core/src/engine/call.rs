//! A subtree that is built on entry.

use core::fmt;
use core::mem::replace;

use super::{Extent, Halt, HasFault, Hold, Preempt, Site, Tick, Watch, vacant};
use crate::describe::{Describe, Position, Visit, write_outline};
use crate::{AnyTree, Status, Tree};

/// Such a subtree, in its node.
#[derive(Clone, Copy)]
pub enum Call<T> {
    /// With the polled bits of the last call, or a task in it that is over at once would restart its rival for ever.
    /// They are bytes so that no tree is padded for them.
    Idle([u8; 8]),
    Running(T),
}

impl<T> Call<T> {
    pub const IDLE: Self = Self::Idle([0; 8]);
}

/// A [`Call`], for a flow that cannot name it.
pub trait AnyCall {
    type Tree;
    fn is_idle(&self) -> bool;
    fn enter(&mut self, tree: Self::Tree);
    /// Gives the tree, which has finished, and in which something `polls` or not.
    fn leave(&mut self, polls: bool) -> Self::Tree;
}

impl<T: AnyTree> AnyCall for Call<T> {
    type Tree = T;

    #[inline(always)]
    fn is_idle(&self) -> bool {
        matches!(self, Self::Idle(_))
    }

    #[inline(always)]
    fn enter(&mut self, mut tree: T) {
        if let Self::Idle(bits) = *self
            && u64::from_le_bytes(bits) != 0
        {
            tree.swap_polled(u64::from_le_bytes(bits));
        }
        *self = Self::Running(tree);
    }

    #[inline(always)]
    fn leave(&mut self, polls: bool) -> T {
        let idle = if polls { Self::Idle(self.swap_polled(0).to_le_bytes()) } else { Self::IDLE };
        let Self::Running(tree) = replace(self, idle) else { vacant() };
        tree
    }
}

impl<C: ?Sized, T: Tree<C>> Tree<C> for Call<T> {
    #[inline(always)]
    fn tick_at<S: HasFault, W: Watch, P: Preempt<C, S, W>>(
        &mut self,
        state: &mut S,
        ctx: &mut C,
        watch: &mut W,
        tick: &mut Tick<'_, S::Fault>,
        rivals: &mut P,
        site: Site,
    ) -> Result<Status, T::Fault> {
        let Self::Running(tree) = self else { vacant() };
        tree.tick_at(state, ctx, watch, tick, rivals, Site { is_built: true, ..site })
    }

    #[inline]
    fn halt_at<F, W: Watch>(
        &mut self,
        ctx: &mut C,
        watch: &mut W,
        tick: &mut Tick<'_, F>,
        halt: Halt,
        site: Site,
    ) -> Result<bool, T::Fault> {
        let Self::Running(tree) = self else { return Ok(true) };
        let is_done = tree.halt_at(ctx, watch, tick, halt, Site { is_built: true, ..site });
        if !matches!(is_done, Ok(false)) {
            self.leave(true);
        }
        is_done
    }

    #[inline]
    fn stop_at<W: Watch>(&mut self, ctx: &mut C, watch: &mut W, site: Site, forget: bool) {
        if let Self::Running(tree) = self {
            tree.stop_at(ctx, watch, Site { is_built: true, ..site }, forget);
            self.leave(true);
        }
    }
}

impl<T: AnyTree> AnyTree for Call<T> {
    type Fault = T::Fault;
    const EXTENT: Extent = Extent { ids: T::EXTENT.all_ids, ..T::EXTENT };
    const HOLDS: bool = T::HOLDS;

    fn idle_identity() -> u64 {
        T::idle_identity()
    }

    fn describe_idle(root: Position, visit: Visit<'_>) {
        T::describe_idle(Position { shows_all: true, ..root }, visit);
    }
}

impl<T: AnyTree> Describe for Call<T> {
    #[inline]
    fn identity(&self) -> u64 {
        T::idle_identity()
    }

    #[inline]
    fn hold(&self) -> Hold {
        if let Self::Running(tree) = self { tree.hold() } else { Hold::Free }
    }

    #[cfg(feature = "bevy")]
    fn visit_kept(&mut self, visitor: &mut dyn crate::kept::Visitor) {
        if let Self::Running(tree) = self {
            tree.visit_kept(visitor);
        }
    }

    #[inline]
    fn swap_polled(&mut self, bits: u64) -> u64 {
        match self {
            Self::Idle(old) => u64::from_le_bytes(replace(old, T::EXTENT.own(bits).to_le_bytes())),
            Self::Running(tree) => tree.swap_polled(bits),
        }
    }

    fn describe_at(&self, root: Position, visit: Visit<'_>) {
        match self {
            Self::Idle(_) => Self::describe_idle(root, visit),
            Self::Running(tree) => tree.describe_at(Position { shows_all: true, ..root }, visit),
        }
    }
}

impl<T: AnyTree> fmt::Debug for Call<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_outline(self, f)
    }
}

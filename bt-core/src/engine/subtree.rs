//! What a tree and its subtrees know of each other without a value.

use core::marker::PhantomData;

use super::{Hold, Number};
use crate::describe::{Describe, Position, Visit};
use crate::{AnyTree, NodeId};

/// How much a tree takes up in the one around it.
#[derive(Clone, Copy)]
pub struct Extent {
    /// Its ids, where the variants of an enum share theirs.
    pub ids: NodeId,
    /// Its ids where each variant has its own. Nobody knows which a subtree will be before it has been built.
    pub all_ids: NodeId,
    /// Its polled bits.
    pub bits: u32,
}

impl Extent {
    pub const NONE: Self = Self { ids: 0, all_ids: 0, bits: 0 };

    #[must_use]
    pub const fn and(self, other: Self) -> Self {
        Self { ids: self.ids + other.ids, all_ids: self.all_ids + other.all_ids, bits: self.bits + other.bits }
    }

    /// For the variants of an enum.
    #[must_use]
    pub const fn or(self, other: Self) -> Self {
        Self { ids: if self.ids > other.ids { self.ids } else { other.ids }, ..self.and(other) }
    }

    /// The ones of `bits` that are the tree's own.
    #[inline]
    #[must_use]
    pub const fn own(self, bits: u64) -> u64 {
        bits & !u64::MAX.unbounded_shl(self.bits)
    }

    /// [`Describe::swap_polled`] for a `tree` that follows others of this extent.
    #[inline]
    pub fn swap_polled<T: AnyTree>(self, tree: &mut T, bits: u64) -> u64 {
        tree.swap_polled(bits.rotate_right(self.bits)).rotate_left(self.bits)
    }
}

/// Where a tree stands in another, for the sake of an observer's ids.
#[derive(Clone, Copy)]
pub struct Site {
    /// The `tree` node, or 0 if it stands in no other.
    pub(crate) leaf: Number,
    /// The ids of the variants before it, in the enums that it is in.
    pub(crate) skipped: NodeId,
    /// Whether that node builds it on entry.
    pub(crate) is_built: bool,
    /// Whether its error ends the tick of the tree around it, which then halts both.
    pub(crate) is_caught: bool,
}

impl Site {
    pub const TOP: Self = Self::at(0);

    #[must_use]
    pub const fn at(leaf: Number) -> Self {
        Self { leaf, skipped: 0, is_built: false, is_caught: false }
    }

    #[inline(always)]
    #[must_use]
    pub const fn caught(self, is_caught: bool) -> Self {
        Self { is_caught, ..self }
    }

    /// For a variant that follows others of this `extent`.
    #[inline(always)]
    #[must_use]
    pub fn after(self, extent: Extent) -> Self {
        Self { skipped: self.skipped + extent.all_ids, ..self }
    }
}

/// Describes the type of tree `T`, with nothing running.
pub struct Idle<T>(PhantomData<T>);

impl<T> Idle<T> {
    pub const NEW: Self = Self(PhantomData);
}

impl<T: AnyTree> Describe for Idle<T> {
    fn identity(&self) -> u64 {
        T::idle_identity()
    }

    fn hold(&self) -> Hold {
        Hold::Free
    }

    fn swap_polled(&mut self, _: u64) -> u64 {
        0
    }

    fn describe_at(&self, root: Position, visit: Visit<'_>) {
        T::describe_idle(root, visit);
    }
}

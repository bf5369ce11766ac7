//! A crowd's order for agents that are rows of an engine's table, which only the engine can borrow.

use alloc::vec::Vec;
use core::ops::Range;

use super::block::{BLOCK, Block};
use super::grouping::GroupingPolicy;
use super::is_worth_grouping;
use super::path::{GroupKey, tracked};
use super::prefetch::{CACHE_LINE, prefetch};
use crate::engine::Unwatched;
use crate::tree::{observed, tick_alone};
use crate::{AnyTree, Observer, Status, Tree};

/// What a crowd remembers of one table.
#[derive(Default)]
pub struct Rows {
    blocks: Vec<Block>,
    policy: GroupingPolicy,
    /// How many rows the last call had, if it was free to group them.
    surveyed: Option<usize>,
}

impl Rows {
    /// The most rows in a [`Run`].
    pub const RUN: usize = BLOCK;

    /// Cuts `0..len` into runs, each of which is then to be visited once.
    pub fn runs<T: AnyTree>(&mut self, len: usize, may_group: bool) -> impl Iterator<Item = Run<'_>> {
        if let Some(len) = self.surveyed {
            self.policy.advance(&self.blocks, &(0..len), len);
        }
        self.surveyed = (may_group && is_worth_grouping::<T>(len)).then_some(len);
        self.blocks.resize(self.surveyed.unwrap_or(0).div_ceil(BLOCK), Block::EMPTY);
        if self.surveyed.is_some() {
            self.policy.earlier.reserve(BLOCK - self.policy.earlier.len());
        }
        let (mut blocks, policy) = (self.blocks.iter_mut(), &self.policy);
        (0..len.div_ceil(BLOCK)).map(move |nth| Run {
            rows: nth * BLOCK..len.min((nth + 1) * BLOCK),
            block: blocks.next().filter(|_| policy.groups(nth)),
        })
    }
}

/// Neighbouring rows.
pub struct Run<'a> {
    /// Their positions in the table.
    pub rows: Range<usize>,
    block: Option<&'a mut Block>,
}

impl<'a> Run<'a> {
    /// Whether its rows come out of order. For a small tree, this is false at compile time.
    #[inline(always)]
    #[must_use]
    pub fn is_grouped<T: AnyTree>(&self) -> bool {
        is_worth_grouping::<T>(BLOCK) && self.block.is_some()
    }

    /// The run itself if it is grouped, and else `parts` of it, for threads to share.
    pub fn split(self, parts: usize) -> impl Iterator<Item = Run<'a>> {
        let Self { rows, mut block } = self;
        let len = if block.is_some() { BLOCK } else { rows.len().div_ceil(parts) };
        rows.clone().step_by(len).map(move |start| Run { rows: start..rows.end.min(start + len), block: block.take() })
    }

    /// Calls `tick` once for each row, in order unless `GROUPED`.
    #[inline(always)]
    pub fn visit<const GROUPED: bool>(self, mut tick: impl FnMut(Row<'_>)) {
        if !GROUPED {
            for index in self.rows {
                tick(Row { index, path: None });
            }
            return;
        }
        Block::visit(
            Some(self.block.expect("the run is grouped")),
            self.rows.len(),
            #[inline(always)]
            |at, path| tick(Row { index: self.rows.start + at, path }),
        );
    }
}

/// A row whose turn it is.
pub struct Row<'a> {
    /// Its position in the table.
    pub index: usize,
    path: Option<&'a mut GroupKey>,
}

impl Row<'_> {
    /// Ticks the `tree` in it.
    ///
    /// # Errors
    /// That of the tree.
    #[inline(always)]
    pub fn tick<C, T: Tree<C>>(self, tree: &mut T, ctx: &mut C) -> Result<Status, T::Fault> {
        match self.path {
            Some(path) => tracked(tree, ctx, Unwatched, path),
            None => tick_alone(tree, ctx, &mut Unwatched),
        }
    }
}

/// Asks for the cache lines of `len` bytes. The address need not be valid.
#[inline]
pub fn prefetch_bytes(start: *const u8, len: usize) {
    (0..len).step_by(CACHE_LINE).for_each(|offset| prefetch(start.wrapping_add(offset)));
}

/// Ticks a tree out of turn, for an `observer` that is watching.
///
/// # Errors
/// That of the tree.
pub fn tick_with<C, T: Tree<C>>(tree: &mut T, ctx: &mut C, observer: &mut dyn Observer) -> Result<Status, T::Fault> {
    observed(tree, observer, |tree, mut watch| tick_alone(tree, ctx, &mut watch))
}

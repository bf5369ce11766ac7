//! Ticking agents out of slices, block by block.

use core::ops::Range;

use super::block::{BLOCK, Block, covers};
use super::grouping::GroupingPolicy;
use super::path::Turn;
use super::prefetch::prefetch;
use super::{Crowd, is_worth_grouping};
use crate::{AnyTree, Status};

/// The agents of some neighbouring blocks, up to the end of a share.
pub(super) struct Stretch<'a, T, A> {
    /// The position of the first of `blocks`.
    first: usize,
    blocks: &'a mut [Block],
    trees: &'a mut [T],
    agents: &'a mut [A],
    statuses: &'a mut [Status],
    share: &'a Range<usize>,
    total: usize,
    policy: &'a GroupingPolicy,
}

impl<'a, T: AnyTree, A> Stretch<'a, T, A> {
    /// The blocks that `share` touches.
    #[inline]
    pub fn new(crowd: &'a mut Crowd, share: &'a Range<usize>, trees: &'a mut [T], agents: &'a mut [A]) -> Self {
        let (first, total) = (share.start / BLOCK, trees.len());
        let whole = first * BLOCK..share.end;
        Self {
            first,
            blocks: &mut crowd.blocks[first..share.end.div_ceil(BLOCK)],
            trees: &mut trees[whole.clone()],
            agents: &mut agents[whole.clone()],
            statuses: &mut crowd.statuses[whole],
            share,
            total,
            policy: &crowd.policy,
        }
    }

    /// How many blocks it has.
    #[cfg(feature = "rayon")]
    pub fn len(&self) -> usize {
        self.blocks.len()
    }

    /// Its first `blocks`, and the rest.
    #[cfg(feature = "rayon")]
    pub fn split_at(self, blocks: usize) -> (Self, Self) {
        let (at, first) = (self.trees.len().min(blocks * BLOCK), self.first + blocks);
        let (blocks, trees) = (self.blocks.split_at_mut(blocks), self.trees.split_at_mut(at));
        let (agents, statuses) = (self.agents.split_at_mut(at), self.statuses.split_at_mut(at));
        (
            Self { blocks: blocks.0, trees: trees.0, agents: agents.0, statuses: statuses.0, ..self },
            Self { first, blocks: blocks.1, trees: trees.1, agents: agents.1, statuses: statuses.1, ..self },
        )
    }

    #[inline]
    pub fn tick(self, tick: &mut impl FnMut(Turn<'_, T>, &mut A) -> Status) {
        let Self { first, blocks, trees, agents, statuses, share, total, policy } = self;
        let chunks = trees.chunks_mut(BLOCK).zip(agents.chunks_mut(BLOCK)).zip(statuses.chunks_mut(BLOCK));
        for ((nth, block), ((trees, agents), statuses)) in (first..).zip(blocks).zip(chunks) {
            let grouped = is_worth_grouping::<T>(total) && policy.groups(nth) && covers(share, nth, total);
            let (skip, is_last) = (share.start.saturating_sub(nth * BLOCK), (nth + 1) * BLOCK >= total);
            let (trees, agents, statuses) = (&mut trees[skip..], &mut agents[skip..], &mut statuses[skip..]);
            tick_slices(grouped.then_some(block), nth * BLOCK + skip, is_last, trees, agents, statuses, tick);
        }
    }
}

/// Takes the slices as arguments, which tells the optimizer that they do not overlap.
#[inline(never)]
pub(super) fn tick_slices<T: AnyTree, A>(
    block: Option<&mut Block>,
    start: usize,
    is_last: bool,
    trees: &mut [T],
    agents: &mut [A],
    statuses: &mut [Status],
    tick: &mut impl FnMut(Turn<'_, T>, &mut A) -> Status,
) {
    let len = trees.len();
    let (agents, statuses) = (&mut agents[..len], &mut statuses[..len]);
    // The processor cannot foresee the jumps within a block, so each tick asks for an agent of the
    // next one. The last block asks for its own, since what lies beyond may not be mapped.
    let ahead = if is_last { 0 } else { len };
    let (mut next_tree, mut next_agent) = (trees.as_ptr().wrapping_add(ahead), agents.as_ptr().wrapping_add(ahead));
    // For a small tree this is `None` at compile time, which leaves only a plain loop.
    let block = block.filter(|_| is_worth_grouping::<T>(BLOCK));
    Block::visit(
        block,
        len,
        #[inline(always)]
        |at, path| {
            if path.is_some() {
                prefetch(next_tree);
                prefetch(next_agent);
                (next_tree, next_agent) = (next_tree.wrapping_add(1), next_agent.wrapping_add(1));
            }
            statuses[at] = tick(Turn { tree: &mut trees[at], index: start + at, path }, &mut agents[at]);
        },
    );
}

//! Ticking agents that an iterator gives.

use core::borrow::BorrowMut;
use core::ops::DerefMut;

use arrayvec::ArrayVec;

use super::block::{BLOCK, Block};
use super::prefetch::prefetch;
use super::{Crowd, Turn, is_worth_grouping};
use crate::Tree;

/// A block of pairs waits on the stack, so larger pairs are ticked as they come.
const LARGEST_PAIR: usize = 96;

/// A larger crowd comes from main memory, where ticking out of order is slow: the agents behind a
/// context are out of our sight, and cannot be fetched ahead.
const MOST_AGENTS: usize = 250_000;

impl Crowd {
    /// Ticks each pair of a tree and its context, as an ECS query gives them.
    ///
    /// A context may be a value or a `&mut`. An agent's position is its place in the iterator, so
    /// the crowd gains most when that order is steady.
    ///
    /// ```
    /// use bt_core::prelude::*;
    ///
    /// bt! { struct Heal for u32 = act(|health| *health += 1); }
    ///
    /// let mut orcs = vec![(Heal::new(), 10), (Heal::new(), 0), (Heal::new(), 30)];
    /// let alive = orcs.iter_mut().filter(|(_, health)| *health > 0);
    /// Crowd::new().tick_iter(alive.map(|(tree, health)| (tree, health)));
    /// assert!(orcs.iter().map(|(_, health)| *health).eq([11, 0, 31]));
    /// ```
    #[inline]
    pub fn tick_iter<C: ?Sized, T: Tree<C>, P: DerefMut<Target = T>, X: BorrowMut<C>>(
        &mut self,
        pairs: impl IntoIterator<Item = (P, X)>,
    ) {
        let mut pairs = pairs.into_iter().fuse();
        let known = self.statuses.len();
        let may_group = size_of::<(P, X)>() <= LARGEST_PAIR && known <= MOST_AGENTS && is_worth_grouping::<T>(known);
        let share = self.share(pairs.size_hint().1.unwrap_or(usize::MAX));
        let mut count = pairs.by_ref().take(share.start).count();
        while count >= share.start && count < share.end {
            let room = (BLOCK - count % BLOCK).min(share.end - count);
            let ticked = if may_group && room == BLOCK && self.policy.groups(count / BLOCK) {
                self.tick_block_of(&mut pairs, count)
            } else {
                self.tick_next(&mut pairs, count, room)
            };
            count += ticked;
            if ticked < room {
                break;
            }
        }
        self.resize(count + pairs.count());
        self.finish(share, known, may_group);
    }

    /// Ticks up to `most` pairs in order, the first at `start`, and says how many there were.
    #[inline]
    fn tick_next<C: ?Sized>(
        &mut self,
        pairs: &mut impl Iterator<Item = (impl DerefMut<Target: Tree<C> + Sized>, impl BorrowMut<C>)>,
        start: usize,
        most: usize,
    ) -> usize {
        let most = pairs.size_hint().1.map_or(most, |left| left.min(most));
        self.grow(start + most);
        let turns = self.statuses[start..][..most].iter_mut().zip(pairs);
        turns.map(|(status, (mut tree, mut ctx))| *status = Tree::tick(&mut *tree, ctx.borrow_mut())).count()
    }

    /// Ticks up to a block of pairs grouped, the first at `start`, and says how many there were.
    #[inline(never)]
    fn tick_block_of<C: ?Sized, T: Tree<C>>(
        &mut self,
        pairs: &mut impl Iterator<Item = (impl DerefMut<Target = T>, impl BorrowMut<C>)>,
        start: usize,
    ) -> usize {
        let mut waiting = ArrayVec::<_, BLOCK>::new();
        for (tree, ctx) in pairs.take(BLOCK) {
            prefetch::<T>(&*tree);
            waiting.push((tree, ctx));
            // For a `&mut` this fetches the agent.
            prefetch(core::ptr::from_ref::<C>(waiting[waiting.len() - 1].1.borrow()).cast::<u8>());
        }
        let (len, waiting) = (waiting.len(), waiting.as_mut_slice());
        if len > 0 {
            self.grow(start + len);
            let statuses = &mut self.statuses[start..][..len];
            Block::visit(
                Some(&mut self.blocks[start / BLOCK]),
                len,
                #[inline(always)]
                |at, path| {
                    let (tree, ctx) = &mut waiting[at];
                    statuses[at] = Turn { tree: &mut **tree, index: start + at, path }.tick((*ctx).borrow_mut());
                },
            );
        }
        len
    }

    fn grow(&mut self, agents: usize) {
        self.resize(agents.max(self.statuses.len()));
    }
}

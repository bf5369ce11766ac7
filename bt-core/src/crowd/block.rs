//! A run of neighbouring agents, few enough to stay in the cache while they are ticked out of order.

use core::mem::replace;
use core::ops::Range;

use super::path::{GroupKey, KEYS};

/// Larger blocks have larger groups, and smaller ones fit a faster cache.
pub(crate) const BLOCK: usize = 1024;

const END: u16 = u16::MAX;

/// Whether `agents` include all of the block at position `block`, in a crowd of `total`.
#[inline]
pub(super) fn covers(agents: &Range<usize>, block: usize, total: usize) -> bool {
    agents.start <= block * BLOCK && agents.end >= total.min((block + 1) * BLOCK)
}

/// The agents at positions `0..len`, in one linked list for each path that they last took.
///
/// An agent is linked right after its tick, where the work hides behind the next agent's. A sort
/// of its own would cost half as much as the ticks.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    len: usize,
    first: [u16; KEYS],
    next: [u16; BLOCK],
}

impl Block {
    pub const EMPTY: Self = Self { len: 0, first: [END; KEYS], next: [END; BLOCK] };

    /// Calls `tick` once for each position in `0..len`. With a `block` they come grouped by the path
    /// that `tick` noted last time; without, in order.
    ///
    /// One loop serves both, because the optimizer inlines a large closure only if it is called from
    /// one place. It then splits the loop in two itself.
    #[inline(always)]
    pub fn visit(mut block: Option<&mut Self>, len: usize, mut tick: impl FnMut(usize, Option<&mut GroupKey>)) {
        let mut groups;
        let groups = match &mut block {
            Some(block) => {
                assert!(len <= BLOCK);
                groups = [END; KEYS];
                let count = block.take_groups(len, &mut groups);
                &groups[..count]
            }
            None => &[0],
        };
        for &first in groups {
            let mut at = usize::from(first);
            while at < len {
                // Read first, so that the next agent is known even if this tick is mispredicted.
                let following = block.as_ref().map_or(at + 1, |block| block.next[at % BLOCK].into());
                let mut path = 0;
                tick(at, block.is_some().then_some(&mut path));
                if let Some(block) = &mut block {
                    block.link(at, path);
                }
                at = following;
            }
        }
        if let Some(block) = block {
            block.len = len;
        }
    }

    /// Moves the start of each list of `len` agents to `groups`, and says how many there are.
    fn take_groups(&mut self, len: usize, groups: &mut [u16; KEYS]) -> usize {
        if self.len != len {
            self.resize(len);
        }
        let mut count = 0;
        for &first in &self.first {
            // Without a branch, which would be mispredicted for each group.
            groups[count % KEYS] = first;
            count += usize::from(first != END);
        }
        // If a leaf panics, a length of 0 has the half-built lists made anew.
        (self.first, self.len) = ([END; KEYS], 0);
        count
    }

    fn resize(&mut self, len: usize) {
        let paths = self.paths();
        self.first = [END; KEYS];
        for at in (0..len).rev() {
            self.link(at, paths[at]);
        }
    }

    /// Puts `at` at the head of the list for `path`.
    #[inline(always)]
    fn link(&mut self, at: usize, path: GroupKey) {
        self.next[at % BLOCK] = replace(&mut self.first[usize::from(path)], at as u16);
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Each agent's position and path, in the order of the next tick.
    pub fn members(&self) -> impl Iterator<Item = (usize, GroupKey)> {
        let agent = |link: u16| Some(usize::from(link)).filter(|at| *at < self.len);
        let list = move |first| core::iter::successors(agent(first), move |&at| agent(self.next[at]));
        self.first.iter().zip(0..=GroupKey::MAX).flat_map(move |(&first, path)| list(first).map(move |at| (at, path)))
    }

    /// Each agent's path by position, and 0 beyond the last.
    pub fn paths(&self) -> [GroupKey; BLOCK] {
        let mut paths = [0; BLOCK];
        self.members().for_each(|(at, path)| paths[at] = path);
        paths
    }

    /// The block with these [`members`](Self::members), if they are each position once.
    #[cfg(feature = "serde")]
    pub fn with_members(members: &[(usize, GroupKey)]) -> Option<Self> {
        let mut block = Self { len: members.len(), ..Self::EMPTY };
        let mut seen = [false; BLOCK];
        for &(at, path) in members.iter().rev() {
            let seen = seen.get_mut(..block.len)?.get_mut(at).filter(|seen| !**seen)?;
            *seen = true;
            block.link(at, path);
        }
        Some(block)
    }
}

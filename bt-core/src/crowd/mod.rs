//! Ticking many agents faster than a plain loop does.

pub(crate) mod block;
pub(crate) mod grouping;
mod pairs;
#[cfg(feature = "rayon")]
mod parallel;
mod path;
mod prefetch;
pub(crate) mod rotation;
#[cfg(feature = "bevy")]
pub mod rows;
mod slices;

use alloc::vec::Vec;
use core::ops::Range;

use self::block::{BLOCK, Block};
use self::grouping::GroupingPolicy;
pub use self::path::Turn;
use self::rotation::Rotation;
use self::slices::{Stretch, tick_slices};
use crate::{AnyTree, NodeId, Status, Tree};

/// In a smaller crowd the groups are too small to pay.
const FEWEST_AGENTS: usize = 128;

/// A smaller tree has few branches to mispredict, and the optimizer often removes them.
const FEWEST_NODES: NodeId = 10;

/// Ticks many agents that share a type of tree, faster than a loop over [`Tree::tick`].
///
/// A static tree's time goes to mispredicted branches, because neighbouring agents take different
/// paths. A crowd remembers each agent's last path and ticks alike agents together. Where that does
/// not pay it notices, and falls back to a plain loop. Keep it from frame to frame.
///
/// ```
/// use bt_core::prelude::*;
///
/// bt! { #[derive(Clone)] struct Eat for u32 = sequence<cond(|food| *food > 0), act(|food| *food -= 1)>; }
///
/// let (mut trees, mut food) = (vec![Eat::new(); 3], vec![2, 0, 1]);
/// let mut crowd = Crowd::new();
/// crowd.tick(&mut trees, &mut food);
/// assert_eq!(food, [1, 0, 0]);
/// assert_eq!(crowd.statuses(), [Status::Success, Status::Failure, Status::Success]);
/// ```
///
/// Each agent gets one tick, with the result of ticking it alone. Agents may be added, removed and
/// reordered between frames. Nothing is allocated unless the crowd is larger than ever before.
///
/// # Replays and rollback
///
/// What a crowd remembers decides only the order of the agents, and that order depends on nothing
/// but earlier ticks. If the agents share no mutable data, the order cannot change a result, and a
/// new crowd is as good as the old one. If they do, for example one random generator, or if you set
/// a [budget](Self::set_budget), keep the crowd with the rest of the game's state: it is `Clone`, and
/// with the `serde` feature it can be saved.
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    pub(crate) blocks: Vec<Block>,
    pub(crate) statuses: Vec<Status>,
    pub(crate) policy: GroupingPolicy,
    pub(crate) budget: Option<usize>,
    pub(crate) rotation: Rotation,
}

impl Crowd {
    /// A crowd that remembers nothing yet.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Ticks each tree with the agent at the same position as its context.
    ///
    /// # Panics
    /// If the slices differ in length, before anything is ticked.
    #[track_caller]
    #[inline]
    pub fn tick<C, T: Tree<C>>(&mut self, trees: &mut [T], agents: &mut [C]) {
        self.tick_each(trees, agents, |turn, agent| turn.tick(agent));
    }

    /// Gives `tick` each agent and its [`Turn`], so that it can build a context from shared data.
    ///
    /// ```
    /// use bt_core::prelude::*;
    ///
    /// struct World { danger: f32 }
    /// struct Ctx<'a> { courage: &'a mut f32, world: &'a World }
    ///
    /// bt! { #[derive(Clone)] struct Stand for Ctx<'_> = cond(|ctx| *ctx.courage > ctx.world.danger); }
    ///
    /// let (mut trees, mut courage) = (vec![Stand::new(); 2], vec![0.2, 0.9]);
    /// let world = World { danger: 0.5 };
    /// let mut crowd = Crowd::new();
    /// crowd.tick_each(&mut trees, &mut courage, |turn, courage| turn.tick(&mut Ctx { courage, world: &world }));
    /// assert_eq!(crowd.statuses(), [Status::Failure, Status::Success]);
    /// ```
    ///
    /// # Panics
    /// If the slices differ in length, before anything is ticked.
    #[track_caller]
    #[inline]
    pub fn tick_each<A, T: AnyTree>(
        &mut self,
        trees: &mut [T],
        agents: &mut [A],
        mut tick: impl FnMut(Turn<'_, T>, &mut A) -> Status,
    ) {
        let known = self.statuses.len();
        let share = self.begin(trees.len(), agents.len());
        let may_group = is_worth_grouping::<T>(trees.len());
        if may_group {
            Stretch::new(self, &share, trees, agents).tick(&mut tick);
        } else {
            let Range { start, end } = share;
            tick_slices(
                None,
                start,
                true,
                &mut trees[start..end],
                &mut agents[start..],
                &mut self.statuses[start..],
                &mut tick,
            );
        }
        self.finish(share, known, may_group);
    }

    /// Each agent's result from the last tick that it had, by position. It is `Running` before the first.
    #[must_use]
    pub fn statuses(&self) -> &[Status] {
        &self.statuses
    }

    /// Ticks at most `agents` a call, taking them in rotation, or all of them for `None`.
    ///
    /// With a steady `n` agents, each position has a turn within `n.div_ceil(agents)` calls, or one more
    /// across a detour: after every 16 or 17 rotations, one call ticks a share out of turn, so that
    /// agents that move in step with the rotation do not starve. Those may still wait many rotations.
    ///
    /// Timers count game time and lose nothing by the wait; `wait_ticks` counts the agent's own ticks.
    /// A budget of 0 counts as 1, so that no agent starves.
    ///
    /// An iterator that does not tell its length, and has shrunk to end before the next turn, takes one
    /// more call: the one that finds its end ticks nobody.
    pub fn set_budget(&mut self, agents: Option<usize>) {
        self.budget = agents.map(|agents| agents.max(1));
    }

    /// Makes room for slices of these lengths, and gives this call's share of them.
    #[track_caller]
    #[inline]
    fn begin(&mut self, trees: usize, agents: usize) -> Range<usize> {
        assert!(trees == agents, "a crowd needs one tree for each agent, but got {trees} trees and {agents} agents");
        self.resize(agents);
        let share = self.share(agents);
        share.start..share.end.min(agents)
    }

    /// The positions whose turn it is among at most this many `agents`, which may go past the last one.
    #[inline]
    fn share(&self, agents: usize) -> Range<usize> {
        self.budget.map_or(0..usize::MAX, |budget| self.rotation.share(budget, agents))
    }

    /// Ends a call that ticked `share`. The call before had `known` agents.
    #[inline]
    fn finish(&mut self, share: Range<usize>, known: usize, may_group: bool) {
        let total = self.statuses.len();
        if let Some(budget) = self.budget {
            self.rotation.advance(budget, &share, known, total);
        }
        if may_group {
            self.policy.advance(&self.blocks, &share, total);
        }
    }

    #[inline]
    fn resize(&mut self, agents: usize) {
        if self.statuses.len() != agents {
            self.statuses.resize(agents, Status::Running);
            self.blocks.resize(agents.div_ceil(BLOCK), Block::EMPTY);
            self.policy.earlier.reserve(BLOCK - self.policy.earlier.len());
        }
    }
}

#[inline]
fn is_worth_grouping<T: AnyTree>(agents: usize) -> bool {
    T::EXTENT.ids >= FEWEST_NODES && agents >= FEWEST_AGENTS
}

//! Summing up the path that a tick took.

use crate::engine::{Number, Reporter, Unwatched, Watch};
use crate::tree::{observed, tick_alone};
use crate::{Observer, Status, Tree, TryTree};

/// Equal for agents whose next ticks will likely take the same branches.
pub(crate) type GroupKey = u8;

pub(super) const KEYS: usize = 1 << GroupKey::BITS;

/// The part of a path that says where the tick went, without the bit that foretells the next.
pub(super) fn without_hint(path: GroupKey) -> GroupKey {
    path >> 1
}

/// Notes the number of conditions tested, the nodes that go on running or else the last one, and whether a count
/// is about to end. All but that are constants on any straight run of code, so they cost next to nothing.
struct KeyMaker<W> {
    watch: W,
    sum: GroupKey,
    last: GroupKey,
    hint: bool,
}

impl<W: Watch> Watch for KeyMaker<W> {
    const ON: bool = true;
    const REPORTS: bool = W::REPORTS;
    type Observer = W::Observer;

    #[inline(always)]
    fn reporter(&mut self) -> Option<&mut Reporter<W::Observer>> {
        self.watch.reporter()
    }

    #[inline(always)]
    fn ends_next(&mut self, ends: bool) {
        self.hint |= ends;
    }

    #[inline(always)]
    fn tested(&mut self, node: Number, holds: bool) {
        // Even, to keep clear of the hint, and far from the distance between neighbouring nodes.
        self.sum = self.sum.wrapping_add(74);
        self.watch.tested(node, holds);
    }

    #[inline(always)]
    fn returned(&mut self, node: Number, status: Status) {
        self.last = (2 * node) as GroupKey;
        if status.is_running() {
            self.sum = self.sum.wrapping_add(core::mem::take(&mut self.last));
        }
        self.watch.returned(node, status);
    }
}

/// One agent's turn in a [`Crowd`](super::Crowd): its tree, to be ticked once.
#[must_use = "the agent is not ticked until `tick` is called"]
pub struct Turn<'a, T> {
    pub(super) tree: &'a mut T,
    pub(super) index: usize,
    /// Where to note the path, if the crowd wants it.
    pub(super) path: Option<&'a mut GroupKey>,
}

impl<T> Turn<'_, T> {
    /// The agent's position in the crowd.
    #[inline(always)]
    #[must_use]
    pub fn index(&self) -> usize {
        self.index
    }

    /// Ticks the agent's tree.
    #[inline(always)]
    pub fn tick<C: ?Sized>(self, ctx: &mut C) -> Status
    where
        T: Tree<C>,
    {
        match self.path {
            Some(path) => tracked(self.tree, ctx, Unwatched, path).unwrap_or(Status::Failure),
            None => self.tree.tick(ctx),
        }
    }

    /// Ticks the agent's tree as [`Tree::try_tick`] does.
    ///
    /// # Errors
    /// That of the tree.
    #[inline(always)]
    pub fn try_tick<C: ?Sized, E>(self, ctx: &mut C) -> Result<Status, E>
    where
        T: TryTree<C, E>,
    {
        match self.path {
            Some(path) => tracked(self.tree, ctx, Unwatched, path).map_err(T::error),
            None => self.tree.try_tick(ctx),
        }
    }

    /// Ticks the agent's tree as [`Tree::tick_with`] does. Watching an agent does not change the crowd's order.
    #[inline(always)]
    pub fn tick_with<C: ?Sized, O: Observer + ?Sized>(self, ctx: &mut C, observer: &mut O) -> Status
    where
        T: Tree<C>,
    {
        if observer.is_watching() { self.tick_watched(ctx, observer) } else { self.tick(ctx) }
    }

    #[cold]
    fn tick_watched<C: ?Sized, O: Observer + ?Sized>(self, ctx: &mut C, observer: &mut O) -> Status
    where
        T: Tree<C>,
    {
        let path = self.path;
        observed(self.tree, observer, |tree, watch| tracked(tree, ctx, watch, path.unwrap_or(&mut 0)))
            .unwrap_or(Status::Failure)
    }
}

#[inline(always)]
pub(super) fn tracked<C: ?Sized, T: Tree<C>>(
    tree: &mut T,
    ctx: &mut C,
    watch: impl Watch,
    path: &mut GroupKey,
) -> Result<Status, T::Fault> {
    let mut maker = KeyMaker { watch, sum: 0, last: 0, hint: false };
    let result = tick_alone(tree, ctx, &mut maker);
    *path = maker.last.wrapping_add(maker.sum) | GroupKey::from(maker.hint);
    result
}

use core::fmt::Debug;

use crate::describe::{Describe, Position, Visit};
use crate::engine::{Extent, Halt, HasFault, NoRivals, Preempt, Raised, Reporter, Site, Tick, Unwatched, Watch};
use crate::{Observer, Status};

/// The part of a [`Tree`] that does not depend on the context.
pub trait AnyTree: Describe + Debug {
    /// What can end its tick.
    #[doc(hidden)]
    type Fault;

    #[doc(hidden)]
    const EXTENT: Extent;

    /// Whether it can ever refuse or put off an interruption.
    #[doc(hidden)]
    const HOLDS: bool;

    /// [`Describe::identity`] for any value of the type, with all the variants of its enums.
    #[doc(hidden)]
    fn idle_identity() -> u64;

    /// Describes the type.
    #[doc(hidden)]
    fn describe_idle(root: Position, visit: Visit<'_>);
}

/// A behavior tree that runs on the context `C`. [`bt!`](crate::bt) makes these.
///
/// Use `impl Tree<C>` to take or return an inline tree:
///
/// ```
/// use bt_core::prelude::*;
///
/// trait Health { fn health(&mut self) -> &mut u32; }
///
/// fn rest<C: Health>() -> impl Tree<C> {
///     bt!(mem_sequence<wait_ticks<1>, act(|c: &mut C| *c.health() += 10)>)
/// }
///
/// struct Orc(u32);
/// impl Health for Orc { fn health(&mut self) -> &mut u32 { &mut self.0 } }
///
/// let mut ai = bt!(selector<cond(|orc: &Orc| orc.0 >= 10), tree(rest())>);
/// let mut orc = Orc(0);
/// assert_eq!(ai.tick(&mut orc), Status::Running);
/// assert_eq!(ai.tick(&mut orc), Status::Success);
/// assert_eq!(orc.0, 10);
/// ```
#[diagnostic::on_unimplemented(
    message = "this is not a behavior tree for the context `{C}`",
    label = "not a tree for `{C}`"
)]
pub trait Tree<C: ?Sized>: AnyTree {
    /// Runs one tick. A tree that has finished starts afresh.
    ///
    /// In a tree that declares an error type, an error gives `Failure`. [`try_tick`](Self::try_tick) returns it.
    #[inline(always)]
    fn tick(&mut self, ctx: &mut C) -> Status {
        tick_alone(self, ctx, &mut Unwatched).unwrap_or(Status::Failure)
    }

    /// Runs one tick of a tree that declares an error type.
    ///
    /// # Errors
    /// The first `Err` from a leaf, a `from` or a subtree, which has ended the tick and halted what was running.
    #[inline(always)]
    fn try_tick<E>(&mut self, ctx: &mut C) -> Result<Status, E>
    where
        Self: TryTree<C, E>,
    {
        tick_alone(self, ctx, &mut Unwatched).map_err(Self::error)
    }

    /// Interrupts whatever is running, so that the next tick starts afresh.
    ///
    /// This and [`reset`](Self::reset) also serve after a caught panic: each task that had started is halted once.
    /// The exception is a [polled](crate::nodes#four-rules) task or exit that went on running earlier in the very tick
    /// that panicked, which may get no halt.
    #[inline]
    fn halt(&mut self, ctx: &mut C) {
        self.stop_at(ctx, &mut Unwatched, Site::TOP, false);
    }

    /// Halts, and also forgets what `cooldown`, `throttle`, `once`, `limit`, `resume_sequence` and `resumable` remember.
    #[inline]
    fn reset(&mut self, ctx: &mut C) {
        self.stop_at(ctx, &mut Unwatched, Site::TOP, true);
    }

    /// Halts this tree, puts `new` in its place and returns the old one.
    #[inline]
    fn swap(&mut self, new: Self, ctx: &mut C) -> Self
    where
        Self: Sized,
    {
        self.halt(ctx);
        core::mem::replace(self, new)
    }

    /// [`tick`](Self::tick), reported to `observer`.
    #[inline(always)]
    fn tick_with<O: Observer + ?Sized>(&mut self, ctx: &mut C, observer: &mut O) -> Status
    where
        Self: Sized,
    {
        if !observer.is_watching() {
            return self.tick(ctx);
        }
        observed(self, observer, |tree, mut watch| tick_alone(tree, ctx, &mut watch)).unwrap_or(Status::Failure)
    }

    /// [`try_tick`](Self::try_tick), reported to `observer`.
    ///
    /// # Errors
    /// As for `try_tick`.
    #[inline(always)]
    fn try_tick_with<E, O: Observer + ?Sized>(&mut self, ctx: &mut C, observer: &mut O) -> Result<Status, E>
    where
        Self: TryTree<C, E> + Sized,
    {
        if !observer.is_watching() {
            return self.try_tick(ctx);
        }
        observed(self, observer, |tree, mut watch| tick_alone(tree, ctx, &mut watch)).map_err(Self::error)
    }

    /// [`halt`](Self::halt), reported to `observer`.
    fn halt_with<O: Observer + ?Sized>(&mut self, ctx: &mut C, observer: &mut O)
    where
        Self: Sized,
    {
        stop_with(self, ctx, observer, false);
    }

    /// [`reset`](Self::reset), reported to `observer`.
    fn reset_with<O: Observer + ?Sized>(&mut self, ctx: &mut C, observer: &mut O)
    where
        Self: Sized,
    {
        stop_with(self, ctx, observer, true);
    }

    /// The time in `ctx`, for a named tree with the `bevy` feature.
    #[doc(hidden)]
    #[inline(always)]
    fn clock_in(_ctx: &C) -> Option<core::time::Duration> {
        None
    }

    /// Ticks the tree at its `site` in another, which has that `state`. After an error it has halted itself,
    /// unless the site says that the other will.
    #[doc(hidden)]
    fn tick_at<S: HasFault, W: Watch, P: Preempt<C, S, W>>(
        &mut self,
        state: &mut S,
        ctx: &mut C,
        watch: &mut W,
        tick: &mut Tick<'_, S::Fault>,
        rivals: &mut P,
        site: Site,
    ) -> Result<Status, Self::Fault>;

    /// Halts the tree's running path. False if it has to wait for an exit. An error in an exit ends that wait.
    #[doc(hidden)]
    fn halt_at<F, W: Watch>(
        &mut self,
        ctx: &mut C,
        watch: &mut W,
        tick: &mut Tick<'_, F>,
        halt: Halt,
        site: Site,
    ) -> Result<bool, Self::Fault>;

    /// Halts all that runs in the tree, on that path or off it. With `forget`, resets it.
    #[doc(hidden)]
    fn stop_at<W: Watch>(&mut self, ctx: &mut C, watch: &mut W, site: Site, forget: bool);
}

/// A [`Tree`] that declares the error type `E`, and so has [`try_tick`](Tree::try_tick).
///
/// `impl Tree<C>` hides an inline tree's error type, and `impl TryTree<C, E>` keeps it.
#[diagnostic::on_unimplemented(
    message = "this tree declares no error type",
    label = "needs an error type",
    note = "write `-> Result<Status, Error>` after its context, or call `tick`"
)]
pub trait TryTree<C: ?Sized, E>: Tree<C, Fault = Raised<E>> {
    #[doc(hidden)]
    fn error(fault: Self::Fault) -> E;
}

#[diagnostic::do_not_recommend]
impl<C: ?Sized, E, T: Tree<C, Fault = Raised<E>> + ?Sized> TryTree<C, E> for T {
    #[inline]
    fn error(Raised::Here(error): Raised<E>) -> E {
        error
    }
}

/// Ticks a tree that stands in no other.
#[inline(always)]
pub(crate) fn tick_alone<C: ?Sized, T: Tree<C> + ?Sized>(
    tree: &mut T,
    ctx: &mut C,
    watch: &mut impl Watch,
) -> Result<Status, T::Fault> {
    tree.tick_at(&mut (), ctx, watch, &mut { Tick::FIRST }, &mut NoRivals, Site::TOP)
}

/// Tells `observer` of the `tick`. Out of line, it leaves the loop over the agents that nobody watches as tight as a plain one.
#[inline(never)]
pub(crate) fn observed<T: AnyTree, O: Observer + ?Sized>(
    tree: &mut T,
    observer: &mut O,
    tick: impl FnOnce(&mut T, Reporter<&mut O>) -> Result<Status, T::Fault>,
) -> Result<Status, T::Fault> {
    observer.began(tree);
    let result = tick(tree, Reporter::new(&mut *observer));
    observer.ended(Some(*result.as_ref().unwrap_or(&Status::Failure)));
    result
}

fn stop_with<C: ?Sized>(tree: &mut impl Tree<C>, ctx: &mut C, observer: &mut (impl Observer + ?Sized), forget: bool) {
    if !observer.is_watching() {
        return tree.stop_at(ctx, &mut Unwatched, Site::TOP, forget);
    }
    observer.began(tree);
    tree.stop_at(ctx, &mut Reporter::new(&mut *observer), Site::TOP, forget);
    observer.ended(None);
}

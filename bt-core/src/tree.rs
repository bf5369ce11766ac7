use core::fmt::Debug;

use crate::describe::Describe;
use crate::engine::{Halt, NoRivals, Number, Preempt, Reporter, Tick, Unwatched, Watch};
use crate::{NodeId, Observer, Status};

/// The part of a [`Tree`] that does not depend on the context.
pub trait AnyTree: Describe + Debug {
    /// How many ids the tree takes up as a subtree.
    #[doc(hidden)]
    const SIZE: NodeId;

    /// Whether it can ever refuse or put off an interruption.
    #[doc(hidden)]
    const HOLDS: bool;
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
    #[inline(always)]
    fn tick(&mut self, ctx: &mut C) -> Status {
        self.tick_at(&mut (), ctx, &mut Unwatched, &mut { Tick::FIRST }, &mut NoRivals, 0)
    }

    /// Interrupts whatever is running, so that the next tick starts afresh.
    ///
    /// This and [`reset`](Self::reset) also serve after a caught panic: each task that had started is halted once.
    /// The exception is a [polled](crate::nodes#four-rules) task or exit that went on running earlier in the very tick
    /// that panicked, which may get no halt.
    #[inline]
    fn halt(&mut self, ctx: &mut C) {
        self.stop_at(ctx, &mut Unwatched, &mut { Tick::FIRST }, 0, false);
    }

    /// Halts, and also forgets what `cooldown`, `throttle`, `once`, `limit`, `resume_sequence` and `resumable` remember.
    #[inline]
    fn reset(&mut self, ctx: &mut C) {
        self.stop_at(ctx, &mut Unwatched, &mut { Tick::FIRST }, 0, true);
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
    #[inline]
    fn tick_with<O: Observer + ?Sized>(&mut self, ctx: &mut C, observer: &mut O) -> Status
    where
        Self: Sized,
    {
        if !observer.is_watching() {
            return self.tick(ctx);
        }
        observer.began(self);
        let status =
            self.tick_at(&mut (), ctx, &mut Reporter::new(&mut *observer), &mut { Tick::FIRST }, &mut NoRivals, 0);
        observer.ended(Some(status));
        status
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

    /// Ticks the tree as the node `leaf` of another, which has that `state`. For 0 it is in no other.
    #[doc(hidden)]
    fn tick_at<S, W: Watch, P: Preempt<C, S, W>>(
        &mut self,
        state: &mut S,
        ctx: &mut C,
        watch: &mut W,
        tick: &mut Tick<'_>,
        rivals: &mut P,
        leaf: Number,
    ) -> Status;

    /// Halts the tree's running path. False if it has to wait for an exit.
    #[doc(hidden)]
    fn halt_at<W: Watch>(&mut self, ctx: &mut C, watch: &mut W, tick: &mut Tick<'_>, halt: Halt, leaf: Number) -> bool;

    /// Halts all that runs in the tree, on that path or off it. With `forget`, resets it.
    #[doc(hidden)]
    fn stop_at<W: Watch>(&mut self, ctx: &mut C, watch: &mut W, tick: &mut Tick<'_>, leaf: Number, forget: bool);
}

fn stop_with<C: ?Sized>(tree: &mut impl Tree<C>, ctx: &mut C, observer: &mut (impl Observer + ?Sized), forget: bool) {
    if !observer.is_watching() {
        return tree.stop_at(ctx, &mut Unwatched, &mut { Tick::FIRST }, 0, forget);
    }
    observer.began(tree);
    tree.stop_at(ctx, &mut Reporter::new(&mut *observer), &mut { Tick::FIRST }, 0, forget);
    observer.ended(None);
}

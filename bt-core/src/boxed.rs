//! A tree whose type is chosen at run time.

use alloc::boxed::Box;
use core::fmt::Debug;

use crate::describe::{Describe, Position, Visit};
use crate::engine::{Halt, Hold, NoRivals, Number, Preempt, Reporter, Tick, Unwatched, Watch};
use crate::{AnyTree, NodeId, Observer, Status, Tree};

/// Any [`Tree`], as a trait object. A `Box` of one is a `Tree` again, at one dynamic call a tick.
///
/// Inside another tree, a boxed tree counts as one leaf: observers and outlines do not see its nodes.
///
/// ```
/// use bt_core::DynTree;
/// use bt_core::prelude::*;
///
/// struct Ctx<'a> { shots: &'a mut u32 }
/// type Brain = Box<dyn for<'a> DynTree<Ctx<'a>> + Send + Sync>;
///
/// bt! {
///     struct Sleeper for Ctx<'_> = running;
///     struct Shooter for Ctx<'_> = act(|ctx| *ctx.shots += 1);
/// }
///
/// let mut shots = 0;
/// let mut brain: Brain = Box::new(Sleeper::new());
/// assert_eq!(brain.tick(&mut Ctx { shots: &mut shots }), Status::Running);
/// brain.swap(Box::new(Shooter::new()), &mut Ctx { shots: &mut shots }); // halts the sleeper
/// assert_eq!(brain.tick(&mut Ctx { shots: &mut shots }), Status::Success);
/// assert_eq!(shots, 1);
/// ```
#[diagnostic::on_unimplemented(
    message = "this is not a behavior tree for the context `{C}`",
    label = "not a tree for `{C}`"
)]
pub trait DynTree<C: ?Sized>: Describe + Debug {
    /// Ticks the tree, which calls `preempt` before it starts a task.
    #[doc(hidden)]
    fn dyn_tick(&mut self, ctx: &mut C, tick: &mut Tick<'_>, preempt: DynPreempt<'_, C>) -> Status;

    /// Ticks the tree, which is in no other, and reports its nodes.
    #[doc(hidden)]
    fn dyn_tick_watched(&mut self, ctx: &mut C, observer: &mut dyn Observer) -> Status;

    /// Halts the tree, which is in another.
    #[doc(hidden)]
    fn dyn_halt(&mut self, ctx: &mut C, tick: &mut Tick<'_>, halt: Halt) -> bool;

    /// Halts all of the tree, or resets it, and reports its nodes if there is an observer.
    #[doc(hidden)]
    fn dyn_stop(&mut self, ctx: &mut C, tick: &mut Tick<'_>, observer: Option<&mut dyn Observer>, forget: bool);
}

#[diagnostic::do_not_recommend]
impl<C: ?Sized, T: Tree<C>> DynTree<C> for T {
    fn dyn_tick(&mut self, ctx: &mut C, tick: &mut Tick<'_>, preempt: DynPreempt<'_, C>) -> Status {
        self.tick_at(&mut (), ctx, &mut Unwatched, tick, &mut OutsideBox(preempt), 0)
    }

    fn dyn_tick_watched(&mut self, ctx: &mut C, observer: &mut dyn Observer) -> Status {
        self.tick_at(&mut (), ctx, &mut Reporter::new(observer), &mut { Tick::FIRST }, &mut NoRivals, 0)
    }

    fn dyn_halt(&mut self, ctx: &mut C, tick: &mut Tick<'_>, halt: Halt) -> bool {
        self.halt_at(ctx, &mut Unwatched, tick, halt, 0)
    }

    fn dyn_stop(&mut self, ctx: &mut C, tick: &mut Tick<'_>, observer: Option<&mut dyn Observer>, forget: bool) {
        match observer {
            Some(observer) => self.stop_at(ctx, &mut Reporter::new(observer), tick, 0, forget),
            None => self.stop_at(ctx, &mut Unwatched, tick, 0, forget),
        }
    }
}

type DynPreempt<'a, C> = &'a mut dyn FnMut(&mut C, &mut Tick<'_>) -> bool;

/// The rivals as seen from inside a box, which knows none of the types around it.
struct OutsideBox<'a, C: ?Sized>(DynPreempt<'a, C>);

impl<C: ?Sized, W> Preempt<C, (), W> for OutsideBox<'_, C> {
    const RESUMES: bool = true;

    fn preempt(&mut self, (): &mut (), ctx: &mut C, _: &mut W, tick: &mut Tick<'_>) -> bool {
        self.0(ctx, tick)
    }
}

/// Who is told of a boxed tree's nodes. Only one that is in no other tree has ids for them.
fn observer(watch: &mut impl Watch, leaf: Number) -> Option<&mut dyn Observer> {
    watch.reporter().filter(|_| leaf == 0).map(|reporter| &mut reporter.observer as _)
}

#[diagnostic::do_not_recommend]
impl<C: ?Sized, T: DynTree<C> + ?Sized> Tree<C> for Box<T> {
    #[inline]
    fn tick_at<S, W: Watch, P: Preempt<C, S, W>>(
        &mut self,
        state: &mut S,
        ctx: &mut C,
        watch: &mut W,
        tick: &mut Tick<'_>,
        rivals: &mut P,
        leaf: Number,
    ) -> Status {
        match observer(watch, leaf) {
            Some(observer) => T::dyn_tick_watched(self, ctx, observer),
            None => T::dyn_tick(self, ctx, tick, &mut |ctx, tick| rivals.preempt(state, ctx, watch, tick)),
        }
    }

    #[inline]
    fn halt_at<W: Watch>(&mut self, ctx: &mut C, _: &mut W, tick: &mut Tick<'_>, halt: Halt, _: Number) -> bool {
        T::dyn_halt(self, ctx, tick, halt)
    }

    #[inline]
    fn stop_at<W: Watch>(&mut self, ctx: &mut C, watch: &mut W, tick: &mut Tick<'_>, leaf: Number, forget: bool) {
        T::dyn_stop(self, ctx, tick, observer(watch, leaf), forget);
    }
}

#[diagnostic::do_not_recommend]
impl<T: Describe + Debug + ?Sized> AnyTree for Box<T> {
    // The type does not tell how many nodes there are, so the `tree` leaf stands for them all.
    const SIZE: NodeId = 0;
    const HOLDS: bool = true;
}

impl<T: Describe + ?Sized> Describe for Box<T> {
    #[inline]
    fn identity(&self) -> u64 {
        T::identity(self)
    }

    #[inline]
    fn hold(&self) -> Hold {
        T::hold(self)
    }

    fn describe_at(&self, root: Position, visit: Visit<'_>) {
        if root.parent.is_none() {
            T::describe_at(self, root, visit);
        }
    }
}

//! A tree whose type is chosen at run time.

use alloc::boxed::Box;
use core::fmt::Debug;

use crate::describe::{Describe, Position, Visit};
use crate::engine::{NoRivals, Number, Preempt, Reporter, Unwatched, Watch};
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
    fn dyn_tick(&mut self, ctx: &mut C, preempt: &mut dyn FnMut(&mut C)) -> Status;

    /// Ticks the tree, which is in no other, and reports its nodes.
    #[doc(hidden)]
    fn dyn_tick_watched(&mut self, ctx: &mut C, observer: &mut dyn Observer) -> Status;

    /// Halts the tree, or resets it, and reports its nodes if there is an observer.
    #[doc(hidden)]
    fn dyn_stop(&mut self, ctx: &mut C, observer: Option<&mut dyn Observer>, forget: bool);
}

#[diagnostic::do_not_recommend]
impl<C: ?Sized, T: Tree<C>> DynTree<C> for T {
    fn dyn_tick(&mut self, ctx: &mut C, preempt: &mut dyn FnMut(&mut C)) -> Status {
        self.tick_at(&mut (), ctx, &mut Unwatched, &mut OutsideBox(preempt), 0)
    }

    fn dyn_tick_watched(&mut self, ctx: &mut C, observer: &mut dyn Observer) -> Status {
        self.tick_at(&mut (), ctx, &mut Reporter::new(observer), &mut NoRivals, 0)
    }

    fn dyn_stop(&mut self, ctx: &mut C, observer: Option<&mut dyn Observer>, forget: bool) {
        match observer {
            Some(observer) => self.stop_at(ctx, &mut Reporter::new(observer), 0, forget),
            None => self.stop_at(ctx, &mut Unwatched, 0, forget),
        }
    }
}

/// The rivals as seen from inside a box, which knows none of the types around it.
struct OutsideBox<'a, C: ?Sized>(&'a mut dyn FnMut(&mut C));

impl<C: ?Sized, W> Preempt<C, (), W> for OutsideBox<'_, C> {
    fn preempt(&mut self, (): &mut (), ctx: &mut C, _: &mut W) {
        self.0(ctx);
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
        rivals: &mut P,
        leaf: Number,
    ) -> Status {
        match observer(watch, leaf) {
            Some(observer) => T::dyn_tick_watched(self, ctx, observer),
            None => T::dyn_tick(self, ctx, &mut |ctx| rivals.preempt(state, ctx, watch)),
        }
    }

    #[inline]
    fn halt_at<W: Watch>(&mut self, ctx: &mut C, watch: &mut W, leaf: Number) {
        self.stop_at(ctx, watch, leaf, false);
    }

    #[inline]
    fn stop_at<W: Watch>(&mut self, ctx: &mut C, watch: &mut W, leaf: Number, forget: bool) {
        T::dyn_stop(self, ctx, observer(watch, leaf), forget);
    }
}

#[diagnostic::do_not_recommend]
impl<T: Describe + Debug + ?Sized> AnyTree for Box<T> {
    // The type does not tell how many nodes there are, so the `tree` leaf stands for them all.
    const SIZE: NodeId = 0;
}

impl<T: Describe + ?Sized> Describe for Box<T> {
    #[inline]
    fn identity(&self) -> u64 {
        T::identity(self)
    }

    fn describe_at(&self, root: Position, visit: Visit<'_>) {
        if root.parent.is_none() {
            T::describe_at(self, root, visit);
        }
    }
}

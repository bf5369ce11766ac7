//! A tree whose type is chosen at run time.

use alloc::boxed::Box;
use core::fmt::Debug;

use crate::describe::{Describe, Position, Visit};
use crate::engine::{Extent, Halt, HasFault, Hold, Never, Preempt, Reporter, Site, Tick, Unwatched, Watch};
use crate::tree::tick_alone;
use crate::{AnyTree, Observer, Status, Tree};

/// Any [`Tree`], as a trait object. A `Box` of one is a `Tree` again, at one dynamic call a tick.
///
/// Inside another tree, a boxed tree counts as one leaf: observers and outlines do not see its nodes.
/// The box also hides its error type, so an error in it is a failure.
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
    fn dyn_stop(&mut self, ctx: &mut C, observer: Option<&mut dyn Observer>, forget: bool);
}

#[diagnostic::do_not_recommend]
impl<C: ?Sized, T: Tree<C>> DynTree<C> for T {
    fn dyn_tick(&mut self, ctx: &mut C, tick: &mut Tick<'_>, preempt: DynPreempt<'_, C>) -> Status {
        self.tick_at(&mut (), ctx, &mut Unwatched, tick, &mut OutsideBox(preempt), Site::TOP).unwrap_or(Status::Failure)
    }

    fn dyn_tick_watched(&mut self, ctx: &mut C, observer: &mut dyn Observer) -> Status {
        tick_alone(self, ctx, &mut Reporter::new(observer)).unwrap_or(Status::Failure)
    }

    fn dyn_halt(&mut self, ctx: &mut C, tick: &mut Tick<'_>, halt: Halt) -> bool {
        self.halt_at(ctx, &mut Unwatched, tick, halt, Site::TOP).unwrap_or(true)
    }

    fn dyn_stop(&mut self, ctx: &mut C, observer: Option<&mut dyn Observer>, forget: bool) {
        match observer {
            Some(observer) => self.stop_at(ctx, &mut Reporter::new(observer), Site::TOP, forget),
            None => self.stop_at(ctx, &mut Unwatched, Site::TOP, forget),
        }
    }
}

type DynPreempt<'a, C> = &'a mut dyn FnMut(&mut C, &mut Tick<'_>) -> bool;

/// The rivals as seen from inside a box, which knows none of the types around it.
struct OutsideBox<'a, C: ?Sized>(DynPreempt<'a, C>);

impl<C: ?Sized, W> Preempt<C, (), W> for OutsideBox<'_, C> {
    const RESUMES: bool = true;
    const ABORTS: bool = true;

    fn preempt(&mut self, (): &mut (), ctx: &mut C, _: &mut W, tick: &mut Tick<'_>) -> bool {
        self.0(ctx, tick)
    }
}

/// Who is told of a boxed tree's nodes. Only one that is in no other tree has ids for them.
fn observer(watch: &mut impl Watch, site: Site) -> Option<&mut dyn Observer> {
    watch.reporter().filter(|_| site.leaf == 0).map(|reporter| &mut reporter.observer as _)
}

#[diagnostic::do_not_recommend]
impl<C: ?Sized, T: DynTree<C> + ?Sized> Tree<C> for Box<T> {
    #[inline]
    fn tick_at<S: HasFault, W: Watch, P: Preempt<C, S, W>>(
        &mut self,
        state: &mut S,
        ctx: &mut C,
        watch: &mut W,
        tick: &mut Tick<'_, S::Fault>,
        rivals: &mut P,
        site: Site,
    ) -> Result<Status, Never> {
        if let Some(observer) = observer(watch, site) {
            return Ok(T::dyn_tick_watched(self, ctx, observer));
        }
        let inner = &mut tick.inside(&[]);
        let status = T::dyn_tick(self, ctx, inner, &mut |ctx, inner| {
            tick.released = inner.released;
            let may_start = rivals.preempt(state, ctx, watch, tick);
            (inner.released, inner.is_aborted) = (tick.released, tick.has_erred(P::ABORTS));
            may_start
        });
        (tick.released, tick.polls) = (inner.released, inner.polls);
        Ok(status)
    }

    #[inline]
    fn halt_at<F, W: Watch>(
        &mut self,
        ctx: &mut C,
        _: &mut W,
        tick: &mut Tick<'_, F>,
        halt: Halt,
        _: Site,
    ) -> Result<bool, Never> {
        let inner = &mut tick.inside(&[]);
        let is_done = T::dyn_halt(self, ctx, inner, halt);
        tick.released = inner.released;
        Ok(is_done)
    }

    #[inline]
    fn stop_at<W: Watch>(&mut self, ctx: &mut C, watch: &mut W, site: Site, forget: bool) {
        T::dyn_stop(self, ctx, observer(watch, site), forget);
    }
}

/// The type does not tell how many nodes there are, so the `tree` leaf stands for them all.
const EXTENT: Extent = Extent { ids: 0, all_ids: 0, bits: 32 };

#[diagnostic::do_not_recommend]
impl<T: Describe + Debug + ?Sized> AnyTree for Box<T> {
    type Fault = Never;
    const EXTENT: Extent = EXTENT;
    const HOLDS: bool = true;

    fn idle_identity() -> u64 {
        0
    }

    fn describe_idle(_: Position, _: Visit<'_>) {}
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

    #[cfg(feature = "bevy")]
    fn visit_kept(&mut self, visitor: &mut dyn crate::kept::Visitor) {
        T::visit_kept(self, visitor);
    }

    #[inline]
    fn swap_polled(&mut self, bits: u64) -> u64 {
        // Both halves of the tree's bits share those of the box.
        let new = EXTENT.own(bits);
        let old = T::swap_polled(self, new | new << EXTENT.bits);
        EXTENT.own(old | old >> EXTENT.bits)
    }

    fn describe_at(&self, root: Position, visit: Visit<'_>) {
        if root.parent.is_none() {
            T::describe_at(self, root, visit);
        }
    }
}

//! Trees that only pass each call to another.

use core::fmt;

use super::{CaughtBy, Extent, Halt, HasFault, Hold, Never, Preempt, Raised, Site, Tick, Watch};
use crate::code::fallback;
use crate::describe::{Describe, Position, Visit};
use crate::{AnyTree, Status, Tree};

/// `$tree` is the `T` in `$this`, and `$pass` makes its result one with the wrapper's `$fault`.
/// `$site` is that of the wrapper as the tree sees it.
macro_rules! wrapper {
    ($wrapper:ty: $fault:ty, $pass:expr, $site:expr, |$this:ident| $tree:expr) => {
        #[diagnostic::do_not_recommend]
        impl<C: ?Sized, T: Tree<C>> Tree<C> for $wrapper {
            #[inline(always)]
            fn tick_at<S: HasFault, W: Watch, P: Preempt<C, S, W>>(
                &mut self,
                state: &mut S,
                ctx: &mut C,
                watch: &mut W,
                tick: &mut Tick<'_, S::Fault>,
                rivals: &mut P,
                site: Site,
            ) -> Result<Status, $fault> {
                let $this = self;
                $pass(T::tick_at(&mut $tree, state, ctx, watch, tick, rivals, $site(site)), Status::Failure)
            }

            #[inline]
            fn halt_at<F, W: Watch>(
                &mut self,
                ctx: &mut C,
                watch: &mut W,
                tick: &mut Tick<'_, F>,
                halt: Halt,
                site: Site,
            ) -> Result<bool, $fault> {
                let $this = self;
                $pass(T::halt_at(&mut $tree, ctx, watch, tick, halt, $site(site)), true)
            }

            #[inline]
            fn stop_at<W: Watch>(&mut self, ctx: &mut C, watch: &mut W, site: Site, forget: bool) {
                let $this = self;
                T::stop_at(&mut $tree, ctx, watch, site, forget);
            }
        }

        #[diagnostic::do_not_recommend]
        impl<T: AnyTree> AnyTree for $wrapper {
            type Fault = $fault;
            const EXTENT: Extent = T::EXTENT;
            const HOLDS: bool = T::HOLDS;

            fn idle_identity() -> u64 {
                T::idle_identity()
            }

            fn describe_idle(root: Position, visit: Visit<'_>) {
                T::describe_idle(root, visit);
            }
        }

        impl<T: Describe + ?Sized> Describe for $wrapper {
            #[inline]
            fn identity(&self) -> u64 {
                let $this = self;
                T::identity(&$tree)
            }

            #[inline]
            fn hold(&self) -> Hold {
                let $this = self;
                T::hold(&$tree)
            }

            #[cfg(feature = "bevy")]
            fn visit_kept(&mut self, visitor: &mut dyn crate::kept::Visitor) {
                let $this = self;
                T::visit_kept(&mut $tree, visitor);
            }

            #[inline]
            fn swap_polled(&mut self, bits: u64) -> u64 {
                let $this = self;
                T::swap_polled(&mut $tree, bits)
            }

            fn describe_at(&self, root: Position, visit: Visit<'_>) {
                let $this = self;
                T::describe_at(&$tree, root, visit);
            }
        }
    };
}

#[inline(always)]
fn unchanged<T, F>(result: Result<T, F>, _: T) -> Result<T, F> {
    result
}

// A borrowed tree is a tree, so `tree(&mut brain)` leaves it with its owner.
wrapper!(&mut T: T::Fault, unchanged, core::convert::identity, |this| **this);

/// A subtree whose type hides whether it declares an error type, as `impl Tree` does. An error in it is a failure.
#[derive(Clone, Copy)]
pub struct Opaque<T: ?Sized>(T);

wrapper!(Opaque<T>: Never, CaughtBy::pass_on, |site: Site| site.caught(false), |this| this.0);

impl<T: fmt::Debug> fmt::Debug for Opaque<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The fault of a tree whose type does not hide it.
pub trait Visible {}

impl Visible for Never {}
impl<E> Visible for Raised<E> {}

fallback! {
    /// Makes a subtree `Opaque` only if it must.
    Visibility<T> else Hidden
}

impl<T> Visibility<T> {
    #[inline(always)]
    pub fn of(_: &T) -> Self {
        Self::NEW
    }
}

impl<T: AnyTree<Fault: Visible>> Visibility<T> {
    #[inline(always)]
    pub fn admit(&self, tree: T) -> T {
        tree
    }
}

impl<T> Hidden<T> {
    #[inline(always)]
    pub fn admit(&self, tree: T) -> Opaque<T> {
        Opaque(tree)
    }
}

//! The hooks in a tree's flow.

use core::fmt::Display;

use super::reporter::Trail;
use super::{Number, Reporter};
use crate::describe::Tunable;
use crate::{Observer, Reason, Status};

macro_rules! reported {
    ($($hook:ident($($name:ident: $type:ty),*) $(-> $output:ty)?;)*) => {$(
        #[doc = concat!("See [`Reporter::", stringify!($hook), "`].")]
        #[inline(always)]
        fn $hook(&mut self, $($name: $type),*) $(-> $output)? {
            self.reporter().map_or_else(Default::default, |reporter| reporter.$hook($($name),*))
        }
    )*};
}

/// Whoever watches a tick. Every call stands behind `if W::ON`, so even a debug build pays nothing for nobody.
pub trait Watch {
    const ON: bool;
    /// Whether it has a reporter.
    const REPORTS: bool = Self::ON;
    type Observer: Observer;

    fn reporter(&mut self) -> Option<&mut Reporter<Self::Observer>>;

    /// A count or a timer is under way, and `ends` in the next tick or not. A crowd groups by this.
    #[inline(always)]
    fn ends_next(&mut self, _ends: bool) {}

    /// The condition at `node` was tested.
    #[inline(always)]
    fn tested(&mut self, node: Number, holds: bool) {
        self.returned(node, Status::of(holds));
    }

    /// The task at `node` refused to start.
    #[inline(always)]
    fn refused(&mut self, node: Number) {
        self.noted(node, Reason::Blocked);
        self.returned(node, Status::Failure);
    }

    /// The start of `node` has to wait for an exit.
    fn put_off(&mut self, node: Number) {
        self.noted(node, Reason::PutOff);
        self.returned(node, Status::Running);
    }

    /// The value to use for the literal at `position` among the parameters of `node`.
    #[inline]
    fn tuned<T: Tunable>(&mut self, node: Number, position: u8, written: T) -> T {
        self.reporter().and_then(|reporter| reporter.tuned(node, position)).map_or(written, T::from_bits)
    }

    reported! {
        visit(node: Number);
        forced(node: Number) -> Option<Status>;
        started(node: Number);
        noted(node: Number, reason: Reason);
        erred(error: &dyn Display);
        aborted();
        scored(node: Number, scores: &[f32]);
        returned(node: Number, status: Status);
        return_to(node: Number);
        halted(end: Number, floor: Number) -> Number;
        leap_to(node: Number) -> Option<Trail>;
        swap(trail: Option<Trail>) -> Option<Trail>;
    }
}

/// Nobody.
pub struct Unwatched;

impl Observer for Unwatched {}

impl Watch for Unwatched {
    const ON: bool = false;
    type Observer = Self;

    #[inline(always)]
    fn reporter(&mut self) -> Option<&mut Reporter<Self>> {
        None
    }
}

impl<O: Observer> Watch for Reporter<O> {
    const ON: bool = true;
    type Observer = O;

    #[inline(always)]
    fn reporter(&mut self) -> Option<&mut Self> {
        Some(self)
    }
}

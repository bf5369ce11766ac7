//! Reaching the timers and the entities that a tree keeps, for an engine that must move or remap them.
//!
//! Only with the `bevy` feature does `bt!` write the code that finds them.

use core::time::Duration;

use crate::Clock;
use crate::decide::{Bookmark, Timer};
use crate::engine::{AnyState, HasSource, Inspect, Number, Root};

/// Gets what [`Describe::visit_kept`](crate::Describe::visit_kept) finds.
#[allow(unused_variables)]
pub trait Visitor {
    /// The point from which a node counts.
    fn timer(&mut self, timer: &mut Timer) {}

    fn wants_entities(&self) -> bool {
        false
    }

    /// What takes the place of an entity, both as the engine's bits.
    fn entity(&mut self, bits: u64) -> u64 {
        bits
    }
}

/// Moves each timer on, so that this much time has not passed for it.
pub struct Postpone {
    pub by: Duration,
    pub found_any: bool,
}

impl Visitor for Postpone {
    fn timer(&mut self, timer: &mut Timer) {
        if timer.is_set() {
            *timer = Timer::at(timer.time().saturating_add(self.by));
            self.found_any = true;
        }
    }
}

/// A value of the user's. `Value(..).visit_entities(..)` finds the engine's trait if that is in scope and applies,
/// since it takes `self`, and else [`HasNoEntities`].
pub struct Value<'a, T>(pub &'a mut T);

pub trait HasNoEntities {
    #[inline(always)]
    fn visit_entities(&self, _: &mut dyn Visitor) {}
}

impl<T> HasNoEntities for Value<'_, T> {}

/// A context. `Context(..).clock()` finds the inherent method if it is a [`Clock`], and else [`HasNoClock`].
pub struct Context<'a, C: ?Sized>(pub &'a C);

impl<C: Clock + ?Sized> Context<'_, C> {
    #[inline(always)]
    #[must_use]
    pub fn clock(&self) -> Option<Duration> {
        Some(self.0.now())
    }
}

pub trait HasNoClock {
    #[inline(always)]
    fn clock(&self) -> Option<Duration> {
        None
    }
}

impl<C: ?Sized> HasNoClock for Context<'_, C> {}

/// Room for the text of the running path, in a tree that an inspector may borrow that from.
#[cfg(feature = "alloc")]
pub type Text = alloc::string::String;

impl<T> Bookmark<T> {
    pub fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
        [&mut self.before, &mut self.current, &mut self.after].into_iter().flatten()
    }
}

impl<Src: HasSource, N: Inspect<S>, S: AnyState> Root<Src, N, S> {
    /// Visits the timers and the subtrees. Gives the rest to the caller, which may know its types.
    pub fn visit_untyped(&mut self, visitor: &mut dyn Visitor) -> (&mut N, &mut S) {
        let runs = |state: &S, node: Number| Src::SOURCE.is_running(node, &|lane| state.at(lane)) == Some(true);
        self.nodes.visit_kept(&mut self.state, runs, visitor);
        (&mut self.nodes, &mut self.state)
    }
}

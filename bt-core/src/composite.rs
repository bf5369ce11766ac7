//! The user's own decorators and composites.

use crate::{Reason, Status};

/// A decorator or a composite of your own, used as `custom<rule(value), children...>`.
///
/// It only decides which children to tick. The tree halts the children that still run when it
/// finishes or is halted, and starts them afresh. To leave a running child for another, call
/// [`Children::halt`] first.
///
/// ```
/// use bt_core::prelude::*;
/// use bt_core::{Children, Composite};
///
/// /// Gives each child a turn, one a run.
/// struct RoundRobin { next: usize }
///
/// impl<C> Composite<C> for RoundRobin {
///     fn tick<H: Children<C>>(&mut self, children: &mut H) -> Status {
///         let status = children.tick(self.next);
///         if !status.is_running() {
///             self.next = (self.next + 1) % H::LEN;
///         }
///         status
///     }
///
///     fn reset(&mut self) { self.next = 0 }
/// }
///
/// let mut ai = bt!(custom<rule(RoundRobin { next: 0 }), success, failure>);
/// assert_eq!(ai.tick(&mut ()), Status::Success);
/// assert_eq!(ai.tick(&mut ()), Status::Failure);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a composite for the context `{C}`",
    label = "not a composite",
    note = "add `impl Composite<{C}> for {Self}`"
)]
#[allow(unused_variables)]
pub trait Composite<C: ?Sized> {
    /// Runs one tick. Tick no child more than once.
    fn tick<H: Children<C>>(&mut self, children: &mut H) -> Status;

    /// The node was interrupted while running, and its children have been halted.
    #[inline]
    fn halt(&mut self, ctx: &mut C) {}

    /// The tree was reset.
    #[inline]
    fn reset(&mut self) {}
}

/// The context and the children of the [`Composite`] that is being ticked.
///
/// Children are numbered from 0, as written. One that is not running starts afresh when it is ticked.
pub trait Children<C: ?Sized> {
    /// How many children there are.
    const LEN: usize;

    /// The context.
    fn ctx(&mut self) -> &mut C;

    /// Whether the node starts afresh in this tick, which is when to clear its own fields.
    fn entering(&self) -> bool;

    /// Whether `child` is running.
    fn is_running(&self, child: usize) -> bool;

    /// Ticks `child`; `Failure` if there is no such child.
    fn tick(&mut self, child: usize) -> Status;

    /// Halts `child` if it is running.
    fn halt(&mut self, child: usize);

    /// Tells the observer, if there is one.
    fn note(&mut self, reason: Reason);

    /// The leftmost running child.
    fn first_running(&self) -> Option<usize> {
        (0..Self::LEN).find(|&child| self.is_running(child))
    }

    /// How many children are running.
    fn count_running(&self) -> usize {
        (0..Self::LEN).filter(|&child| self.is_running(child)).count()
    }

    /// For [`tick_each`](Self::tick_each): the children that have not finished since the node was entered.
    fn unfinished(&self) -> Which {
        if self.entering() { Which::Every } else { Which::StillRunning }
    }

    /// Ticks the children that `which` picks, from left to right. If `until` is true of a result,
    /// stops there and returns that child and its result.
    fn tick_each(&mut self, which: Which, mut until: impl FnMut(Status) -> bool) -> Option<(usize, Status)> {
        let first = if let Which::StartAt(child) = which { child } else { 0 };
        (first..Self::LEN).find_map(|child| {
            let is_wanted = which != Which::StillRunning || self.is_running(child);
            is_wanted.then(|| (child, self.tick(child))).filter(|&(_, status)| until(status))
        })
    }

    /// Halts every running child, from left to right.
    fn halt_all(&mut self) {
        (0..Self::LEN).for_each(|child| self.halt(child));
    }
}

/// The children that [`Children::tick_each`] ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Which {
    /// All of them.
    Every,
    /// Those that are running.
    StillRunning,
    /// The one at this position and those after it.
    StartAt(usize),
}

//! What travels with one tick.

use super::Number;
use crate::{Status, Task};

/// What the nodes of a tree know of the tick as a whole. What a tree does not use, the optimizer drops.
#[derive(Clone, Copy)]
pub struct Tick<'a> {
    /// A bit for each node that started and finished within the tick before, and for each subtree that has one.
    pub(super) polled: &'a [u8],
    /// Whether something has finished in this tick that had kept the checks above it from being made.
    pub released: bool,
    /// For a subtree that is called: whether its bits are from the tick before. Afterwards: whether it has any.
    pub polls: bool,
    /// For a part or a subtree that is called: where the path that it resumes was paused, or 0.
    pub paused: Number,
}

impl Tick<'_> {
    pub const FIRST: Self = Self { polled: &[], released: false, polls: true, paused: 0 };

    #[inline(always)]
    #[must_use]
    pub fn was_polled(&self, bit: usize) -> bool {
        bit / 8 < self.polled.len() && self.polled[bit / 8] & 1 << (bit % 8) != 0
    }
}

/// Starts and ticks a task that is being polled, and gives its result unless another is `forced`.
///
/// The lane still has the path of its rival, so if the task panics, nothing else would know to halt it.
#[inline]
pub fn poll<C: ?Sized, T: Task<C>>(task: &mut T, ctx: &mut C, forced: Option<Status>) -> Status {
    struct HaltOnPanic<'a, C: ?Sized, T: Task<C>>(&'a mut T, &'a mut C);

    impl<C: ?Sized, T: Task<C>> Drop for HaltOnPanic<'_, C, T> {
        fn drop(&mut self) {
            self.0.halt(self.1);
        }
    }

    let run = HaltOnPanic(task, ctx);
    run.0.start(run.1);
    let status = if let Some(forced) = forced { forced } else { run.0.tick(run.1) };
    core::mem::forget(run);
    status
}

//! What travels with one tick.

use super::{Flow, Halt, NoRivals, Number, Watch};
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
    let mut run = OnPanic((task, ctx), |(task, ctx)| task.halt(ctx));
    let (task, ctx) = &mut run.0;
    task.start(ctx);
    let status = if let Some(forced) = forced { forced } else { task.tick(ctx) };
    core::mem::forget(run);
    status
}

/// Ticks the exit of a `finally`, if that has tasks.
///
/// Unless the `finally` `is_on_path`, which a polled one is not, nothing else would know to halt the exit after a panic.
#[inline(always)]
pub fn tick_exit<C: ?Sized, S, W: Watch, E: Flow<C, S>>(
    exit: &mut E,
    state: &mut S,
    ctx: &mut C,
    watch: &mut W,
    tick: &mut Tick<'_>,
    is_on_path: bool,
) -> Status {
    let mut run = OnPanic((exit, state, ctx, watch, tick), |(exit, state, ctx, watch, tick)| {
        if !is_on_path {
            exit.halt_child(state, ctx, *watch, tick, Halt::now(0), 0);
        }
    });
    let (exit, state, ctx, watch, tick) = &mut run.0;
    let (status, _) = exit.tick(state, ctx, *watch, tick, &mut NoRivals, 0);
    core::mem::forget(run);
    status
}

/// Calls the function with the value, unless this is forgotten.
struct OnPanic<T, F: FnMut(&mut T)>(T, F);

impl<T, F: FnMut(&mut T)> Drop for OnPanic<T, F> {
    fn drop(&mut self) {
        self.1(&mut self.0);
    }
}

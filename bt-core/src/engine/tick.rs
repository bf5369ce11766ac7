//! What travels with one tick.

use core::mem::ManuallyDrop;

use super::{CaughtBy, Flow, Halt, HasFault, Never, NoRivals, Number, Raised, Watch};
use crate::code::{ByDisplay, Outcome, Teller};
use crate::{Status, Task, TryTask};

/// What the nodes of a tree know of the tick as a whole. What a tree does not use, the optimizer drops.
pub struct Tick<'a, Fault = Never> {
    /// A bit for each node that started and finished within the tick before, and for each subtree that has one.
    pub(super) polled: &'a [u8],
    /// Whether something has finished in this tick that had kept the checks above it from being made.
    pub released: bool,
    /// For a subtree that is called: whether its bits are from the tick before. Afterwards: whether it has any.
    pub polls: bool,
    /// For a part or a subtree that is called: where the path that it resumes was paused, or 0.
    pub paused: Number,
    /// The error that ends the tick.
    pub fault: Option<Fault>,
    /// Whether one in a tree further out has. See [`Preempt::ABORTS`](super::Preempt::ABORTS).
    pub is_aborted: bool,
}

impl<Fault> Tick<'_, Fault> {
    pub const FIRST: Self =
        Self { polled: &[], released: false, polls: true, paused: 0, fault: None, is_aborted: false };

    /// The same tick, as a subtree with these `polled` bits sees it.
    #[inline(always)]
    pub(crate) fn inside<'a, Inner>(&self, polled: &'a [u8]) -> Tick<'a, Inner> {
        Tick { polled, released: self.released, polls: self.polls, paused: self.paused, fault: None, is_aborted: false }
    }

    /// Whether an error has ended the tick, in this tree or, if they `abort`, in those around it.
    #[inline(always)]
    pub(crate) fn has_erred(&self, abort: bool) -> bool {
        self.fault.is_some() || abort && self.is_aborted
    }

    #[inline(always)]
    #[must_use]
    pub fn was_polled(&self, byte: usize, mask: u8) -> bool {
        byte < self.polled.len() && self.polled[byte] & mask != 0
    }
}

/// Ticks a task, after its start if it `is_entering`, and gives its result unless another is `forced`.
///
/// While it `is_polled` the lane has the path of its rival, so after a panic nothing else would know to halt it.
#[inline(always)]
pub fn run_task<C: ?Sized, T: Task<C>>(
    task: &mut T,
    ctx: &mut C,
    is_entering: bool,
    is_polled: bool,
    forced: Option<Status>,
) -> Status {
    struct HaltOnDrop<'a, C: ?Sized, T: Task<C>>(&'a mut T, &'a mut C, bool);

    impl<C: ?Sized, T: Task<C>> Drop for HaltOnDrop<'_, C, T> {
        // A call here would keep the whole context in memory, in every tick.
        #[inline(always)]
        fn drop(&mut self) {
            if self.2 {
                self.0.halt(self.1);
            }
        }
    }

    let run = HaltOnDrop(task, ctx, is_polled);
    if is_entering {
        run.0.start(run.1);
    }
    let status = if let Some(forced) = forced { forced } else { run.0.tick(run.1) };
    // Unlike `forget`, this is no call in a debug build.
    _ = ManuallyDrop::new(run);
    status
}

/// A [`TryTask`] whose error a tree with the fault `K` can take.
pub trait TryTaskIn<C: ?Sized, K>: TryTask<C> + Sized {
    /// [`run_task`], with any error told to `watch`, and `caught` if the tree declares an error type.
    fn run(
        &mut self,
        ctx: &mut C,
        is_entering: bool,
        is_polled: bool,
        forced: Option<Status>,
        watch: &mut impl Watch,
        caught: &mut Option<K>,
    ) -> Status;
}

impl<C: ?Sized, K, T: TryTask<C>> TryTaskIn<C, K> for T
where
    Raised<T::Error>: CaughtBy<K>,
{
    #[inline(always)]
    fn run(
        &mut self,
        ctx: &mut C,
        is_entering: bool,
        is_polled: bool,
        forced: Option<Status>,
        watch: &mut impl Watch,
        caught: &mut Option<K>,
    ) -> Status {
        let mut error = None;
        let status = run_task(&mut Trying(self, &mut error), ctx, is_entering, is_polled, forced);
        ByDisplay.settle::<Outcome, K>(error.map_or(Ok(status), Err), watch, caught)
    }
}

/// A [`TryTask`] as a task that leaves its error in the second field.
struct Trying<'a, T, E>(&'a mut T, &'a mut Option<Raised<E>>);

impl<C: ?Sized, T: TryTask<C>> Task<C> for Trying<'_, T, T::Error> {
    #[inline(always)]
    fn start(&mut self, ctx: &mut C) {
        self.0.start(ctx);
    }

    #[inline(always)]
    fn tick(&mut self, ctx: &mut C) -> Status {
        self.0.tick(ctx).unwrap_or_else(|error| {
            *self.1 = Some(Raised::Here(error));
            Status::Failure
        })
    }

    #[inline(always)]
    fn halt(&mut self, ctx: &mut C) {
        self.0.halt(ctx);
    }
}

/// Ticks the exit of a `finally`, if that has tasks.
///
/// Unless the `finally` `is_on_path`, which a polled one is not, nothing else would know to halt the exit after a panic.
#[inline(always)]
pub fn tick_exit<C: ?Sized, S: HasFault, W: Watch, E: Flow<C, S>>(
    exit: &mut E,
    state: &mut S,
    ctx: &mut C,
    watch: &mut W,
    tick: &mut Tick<'_, S::Fault>,
    is_on_path: bool,
) -> Status {
    struct HaltOnDrop<T, F: FnMut(&mut T)>(T, F);

    impl<T, F: FnMut(&mut T)> Drop for HaltOnDrop<T, F> {
        // A call here would keep the whole context in memory, in every tick.
        #[inline(always)]
        fn drop(&mut self) {
            self.1(&mut self.0);
        }
    }

    let mut run = HaltOnDrop((exit, state, ctx, watch, tick), |(exit, state, ctx, watch, tick)| {
        if !is_on_path {
            exit.halt_child(state, ctx, *watch, tick, Halt::now(0), 0);
        }
    });
    let (exit, state, ctx, watch, tick) = &mut run.0;
    let (status, _) = exit.tick(state, ctx, *watch, tick, &mut NoRivals, 0);
    _ = ManuallyDrop::new(run);
    status
}

//! The node reference.
//!
//! Each keyword of `bt!` is the type of the same name here: `mem_sequence` is [`MemSequence`].
//! S, F and R stand for `Success`, `Failure` and `Running`.
//!
//! # `sequence` or `mem_sequence`?
//!
//! [`Sequence`] and [`Selector`] start from their first child on **every** tick, so earlier children
//! can interrupt later ones. Use them for "while this holds, do that". [`MemSequence`] and
//! [`MemSelector`] resume at the running child. Use them for "do this, then that".
//!
//! | Leaf | Result |
//! |---|---|
//! | [`cond(f)`, `cond(!f)`](Cond) | S or F, from `f(&ctx) -> bool` |
//! | [`act(f)`](Act) | that of `f(&mut ctx)` |
//! | [`task(value)`, `task(closure)`](TaskLeaf) | that of a [`Task`](crate::Task) |
//! | [`try_task(value)`](TryTaskLeaf) | that of a [`TryTask`](crate::TryTask), which may give an error |
//! | [`future(f)`](FutureLeaf) | R until the future of `f(&mut ctx)` is ready, then its own |
//! | [`tree(value)`, `tree(closure)`](Subtree) | that of another tree |
//! | [`success`](Success), [`failure`](Failure), [`running`](Running) | that |
//! | [`wait<D>`](Wait), [`random_wait<D1, D2>`](RandomWait), [`wait_ticks<N>`](WaitTicks) | R until due, then S |
//!
//! | Composite | Result |
//! |---|---|
//! | [`sequence<...>`](Sequence) | from the first child, every tick: the first F or R, else S |
//! | [`selector<...>`](Selector) | from the first child, every tick: the first S or R, else F |
//! | [`mem_sequence<...>`](MemSequence), [`mem_selector<...>`](MemSelector) | the same, from the running child |
//! | [`resume_sequence<...>`](ResumeSequence) | a `mem_sequence` that keeps its place through F and halts |
//! | [`random_sequence<...>`](RandomSequence), [`random_selector<...>`](RandomSelector) | the `mem_` node in a random order |
//! | [`eager_sequence<...>`](EagerSequence) | a `sequence` that goes on past R |
//! | [`parallel<...>`](Parallel) | all at once, until all have finished |
//! | [`all<...>`](All), [`any<...>`](Any), [`at_least<K, ...>`](AtLeast) | all at once, until the result is certain |
//! | [`race<...>`](Race) | all at once, until one finishes |
//! | [`background<main, side>`](Background) | that of `main`, with `side` repeating beside it |
//! | [`utility<score<f, child>, ...>`](Utility) | a `selector` in order of score |
//! | [`guard<cond(f), child>`](Guard) | the child's while `f` holds, else F |
//! | [`if_else<cond(f), a, b>`](IfElse), [`switch<on(f), case<pattern, child>, ...>`](Switch) | that of the chosen arm |
//! | [`mem_if_else<cond(f), a, b>`](MemIfElse) | that of the arm chosen on entry |
//! | [`custom<rule(value), ...>`](Custom) | that of your own [`Composite`](crate::Composite) |
//!
//! | Decorator | Result |
//! |---|---|
//! | [`invert<c>`](Invert) | S and F swapped |
//! | [`force_success<c>`](ForceSuccess), [`force_failure<c>`](ForceFailure), [`force_running<c>`](ForceRunning) | that, when c finishes |
//! | [`repeat<N, c>`](Repeat), [`retry<N, c>`](Retry) | c until its Nth success, or its Nth failure |
//! | [`repeat_while<cond(f), c>`](RepeatWhile), [`until_failure<c>`](UntilFailure) | c again and again |
//! | [`for_each<item: T, from(f), c>`](ForEach) | c once for each item of a list |
//! | [`with<name: T, from(f), c>`](With) | c's, with a value that lives as long as it runs |
//! | [`timeout<D, c>`](Timeout), [`limiter<D, c>`](Limiter) | c's, cut off after D |
//! | [`delay<D, c>`](Delay) | R for D, then c's |
//! | [`cooldown<D, c>`](Cooldown), [`limit<N, c>`](Limit), [`once<c>`](Once) | c's, unless it has run too lately or too often |
//! | [`throttle<D, c>`](Throttle) | c's, remembered for D |
//! | [`every<D, c>`](Every) | c, started every D |
//! | [`chance<P, c>`](Chance) | c's with probability P, else F |
//! | [`service<D, act(f), c>`](Service) | c's, with `f` called every D |
//! | [`finally<exit, c>`](Finally) | c's, once `exit` has run after it, however c ends |
//! | [`uninterruptible<c>`](Uninterruptible) | c's, and no reactive node interrupts it |
//! | [`resumable<c>`](Resumable) | c's, which goes on where it was interrupted |
//! | [`afresh<c>`](Afresh) | c's, with all that it remembers cleared on entry |
//! | [`on_event<name: T, from(f), c>`](OnEvent) | c's, started anew by each event |
//!
//! # Four rules
//!
//! A *reactive* node chooses again on every tick: `sequence`, `selector`, `guard`, `if_else`, `switch`, `utility` and `on_event`.
//!
//! 1. **Halted once, and only when running.** A running node that its parent abandons is halted in
//!    that same tick. Several are halted from left to right.
//! 2. **Out before in.** Before something *starts*, the branch that it takes over from is halted. A `task` and a
//!    `finally` start, and so does a `with` whose child is a `finally`, before it calls `from`.
//!    A `cond`, an `act` and a task that refuses to start disturb nothing by being tried: if their
//!    branch wins, the old one is halted right after it returns. What started and finished within the tick before is
//!    being *polled*, and is tried in that way too, so a task that is over at once does not keep restarting a later branch.
//! 3. **Nothing stale.** A node that finished or was halted starts afresh. Only `cooldown`, `throttle`, `once`,
//!    `limit`, `resume_sequence`, `resumable` and the own fields of a stored task or rule keep anything.
//! 4. **A tick is bounded.** No node is ticked twice in one tick, and a loop does one round a tick.

/// Declares each node as a struct of what it holds: its code, what it remembers for good, and its children.
macro_rules! nodes {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name<Contents>(#[doc(hidden)] pub Contents);
    )*};
}

mod branching;
mod concurrent;
mod custom;
mod gates;
mod interrupts;
mod leaves;
mod loops;
mod ordered;
mod random;
mod results;
mod scoped;
mod tasks;
mod timed;
mod utility;
mod waits;

pub use branching::*;
pub use concurrent::*;
pub use custom::*;
pub use gates::*;
pub use interrupts::*;
pub use leaves::*;
pub use loops::*;
pub use ordered::*;
pub use random::*;
pub use results::*;
pub use scoped::*;
pub use tasks::*;
pub use timed::*;
pub use utility::*;
pub use waits::*;

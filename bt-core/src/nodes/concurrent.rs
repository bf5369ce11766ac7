//! Composites that run several children at once.

nodes! {
    /// `eager_sequence<...>`: from the first child, every tick, going on past R: F at the first F; else R if any is; else S.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(eager_sequence<running, act(|shots: &mut u32| *shots += 1)>);
    /// let mut shots = 0;
    /// assert_eq!(ai.tick(&mut shots), Status::Running);
    /// assert_eq!(ai.tick(&mut shots), Status::Running);
    /// assert_eq!(shots, 2);
    /// ```
    EagerSequence

    /// `all<...>`: ticks each unfinished child: F as soon as one fails, S once all have succeeded.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(all<wait_ticks<1>, cond(|ready: &bool| *ready)>);
    /// assert_eq!(ai.tick(&mut false), Status::Failure);
    /// assert_eq!(ai.tick(&mut true), Status::Running);
    /// assert_eq!(ai.tick(&mut false), Status::Success);
    /// ```
    All

    /// `any<...>`: ticks each unfinished child: S as soon as one succeeds, F once all have failed.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(any<failure, wait_ticks<1>, running>);
    /// assert_eq!(ai.tick(&mut ()), Status::Running);
    /// assert_eq!(ai.tick(&mut ()), Status::Success);
    /// ```
    Any

    /// `race<...>`: ticks each child: the result of the first to finish.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(race<wait_ticks<5>, invert<wait_ticks<1>>>);
    /// assert_eq!(ai.tick(&mut ()), Status::Running);
    /// assert_eq!(ai.tick(&mut ()), Status::Failure);
    /// ```
    Race

    /// `parallel<...>`: ticks each unfinished child: R until all have finished; then S if all succeeded, else F.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(parallel<failure, wait_ticks<1>>);
    /// assert_eq!(ai.tick(&mut ()), Status::Running);
    /// assert_eq!(ai.tick(&mut ()), Status::Failure);
    /// ```
    Parallel

    /// `at_least<K, ...>`: ticks each unfinished child, until `K` successes are certain (S) or impossible (F).
    ///
    /// A `K` of 0 gives S, and one above the number of children F, with no child ticked.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(at_least<2, success, running, wait_ticks<1>>);
    /// assert_eq!(ai.tick(&mut ()), Status::Running);
    /// assert_eq!(ai.tick(&mut ()), Status::Success);
    /// ```
    AtLeast

    /// `background<main, side>`: the result of `main`. While that is R, `side` is ticked after it, and restarts as it finishes.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(background<wait_ticks<2>, act(|hums: &mut u32| *hums += 1)>);
    /// let mut hums = 0;
    /// while ai.tick(&mut hums).is_running() {}
    /// assert_eq!(hums, 2);
    /// ```
    #[doc(alias = "SimpleParallel")]
    Background
}

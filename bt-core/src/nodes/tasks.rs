//! Leaves that run a [`Task`](crate::Task).

nodes! {
    /// `task(value)`: runs a [`Task`](crate::Task), which lives in the tree and keeps its fields between runs.
    ///
    /// A named tree has to know the task's type. It reads it from `Type`, `Type(..)`, `Type { .. }` and
    /// `Type::function(..)`; for any other expression write `task(expression as Type)`. A generic type needs its
    /// arguments: `task(Play::<Clip>::new(clip))`.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// struct Chase;
    ///
    /// impl Task<Vec<&str>> for Chase {
    ///     fn start(&mut self, log: &mut Vec<&str>) { log.push("run") }
    ///     fn tick(&mut self, _: &mut Vec<&str>) -> Status { Status::Running }
    ///     fn halt(&mut self, log: &mut Vec<&str>) { log.push("stop") }
    /// }
    ///
    /// let (mut ai, mut log) = (bt!(task(Chase)), Vec::new());
    /// ai.tick(&mut log);
    /// ai.tick(&mut log);
    /// ai.halt(&mut log);
    /// assert_eq!(log, ["run", "stop"]);
    /// ```
    ///
    /// `task(|ctx| value)`: builds a task from `&ctx` on each entry, and drops it when the run ends.
    ///
    /// A `task(value)` that uses a branch value or a `mut` parameter is built on entry too. So is
    /// `task(value, out(name = field, ...))`: when it finishes, the branch value `name` gets that field of the task.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// struct WalkTo(i32);
    ///
    /// impl Task<i32> for WalkTo {
    ///     fn tick(&mut self, x: &mut i32) -> Status {
    ///         *x += 1;
    ///         if *x == self.0 { Status::Success } else { Status::Running }
    ///     }
    /// }
    ///
    /// let (mut ai, mut x) = (bt!(task(|x: &i32| WalkTo(x + 2))), 10);
    /// assert_eq!(ai.tick(&mut x), Status::Running);
    /// assert_eq!(ai.tick(&mut x), Status::Success);
    /// ```
    #[doc(alias = "task")]
    TaskLeaf

    /// `try_task(value)`, `try_task(|ctx| value)`: as [`task`](TaskLeaf), for a [`TryTask`](crate::TryTask).
    #[doc(alias = "try_task")]
    TryTaskLeaf

    /// `future(f)`: makes a future with `f(&mut ctx)` on entry, and is R until that gives what an [`act`](super::Act) may.
    ///
    /// The future is polled once a tick, so it needs no executor of its own. It cannot borrow the context. A halt drops it,
    /// and a tree that is cloned or loaded begins it again. One that is not `Unpin` is boxed on entry, which takes the
    /// `alloc` feature. A named tree needs the type of one that is, as in `future(|ctx| -> Job { ... })`; any other must be `Send`.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// async fn is_reachable(goal: u32) -> bool { goal < 100 }
    ///
    /// bt! { struct Scout for u32 = future(|goal| is_reachable(*goal)); }
    ///
    /// assert_eq!(Scout::new().tick(&mut 7), Status::Success);
    /// ```
    #[doc(alias = "future", alias = "async", alias = "await")]
    FutureLeaf
}

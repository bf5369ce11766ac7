//! Nodes that decide how a branch may be interrupted, and what follows.

nodes! {
    /// `uninterruptible<child>`: the child's result. While the child runs, each reactive node above goes straight to it,
    /// and checks nothing before it. `halt`, `reset`, `timeout`, `limiter` and concurrent parents still end it.
    ///
    /// Entered in the tick in which another one's running child finished, or a running exit of a [`Finally`], it
    /// returns R with its child untouched, so that the checks above get their turn between the two.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(selector<cond(|hurt: &bool| *hurt), uninterruptible<invert<wait_ticks<2>>>>);
    /// assert_eq!(ai.tick(&mut false), Status::Running);
    /// assert_eq!(ai.tick(&mut true), Status::Running);
    /// assert_eq!(ai.tick(&mut true), Status::Failure);
    /// assert_eq!(ai.tick(&mut true), Status::Success);
    /// ```
    #[doc(alias = "atomic", alias = "commit")]
    Uninterruptible

    /// `finally<exit, child>`: the child's result, once `exit` has run after it, however the child ends.
    ///
    /// `exit` is any node. Its result is ignored, and it is [uninterruptible](Uninterruptible).
    ///
    /// - When the child finishes, `exit` is ticked at once, and `finally` is R until `exit` has finished.
    /// - When a reactive node abandons it, the child is halted and `exit` is ticked at once. If that returns R, the takeover
    ///   is put off: nothing starts in the new branch, the reactive node returns R, and later ticks go straight to `exit`.
    ///   Branch values around it stay alive. The exits of outer `finally`s that are abandoned too follow, innermost
    ///   first. In the tick after the last has finished, the reactive node chooses anew.
    /// - `halt`, `reset`, `timeout`, `limiter` and concurrent parents do not wait: `exit` gets one tick, and is halted if it still runs.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// fn stand_up(height: &mut u32) -> Status { *height += 1; if *height < 2 { Status::Running } else { Status::Success } }
    ///
    /// let (mut ai, mut height) = (bt!(finally<act(stand_up), failure>), 0);
    /// assert_eq!(ai.tick(&mut height), Status::Running);
    /// assert_eq!((ai.tick(&mut height), height), (Status::Failure, 2));
    /// ```
    #[doc(alias = "cleanup", alias = "defer")]
    Finally

    /// `resumable<child>`: the child's result. A halt halts what runs as usual, but the next entry goes back down to the
    /// leaf that was running, also through subtrees.
    ///
    /// On the way, `mem_` nodes, random nodes and loops keep their place, and a `delay` that was over stays over. That leaf,
    /// the other timers and the branch values start afresh. Reactive nodes choose anew, and if they choose
    /// another branch the place is lost. `reset` and [`Afresh`] clear it too.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(resumable<mem_sequence<act(|packed: &mut u32| *packed += 1), running>>);
    /// let mut packed = 0;
    /// ai.tick(&mut packed);
    /// ai.halt(&mut packed);
    /// ai.tick(&mut packed);
    /// assert_eq!(packed, 1);
    /// ```
    #[doc(alias = "pause", alias = "history")]
    Resumable

    /// `afresh<child>`: the child's result. On entry, the child forgets all that [`reset`](crate::Tree::reset) would clear.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(afresh<sequence<once<act(|roars: &mut u32| *roars += 1)>, running>>);
    /// let mut roars = 0;
    /// ai.tick(&mut roars);
    /// ai.tick(&mut roars);
    /// ai.halt(&mut roars);
    /// ai.tick(&mut roars);
    /// assert_eq!(roars, 2);
    /// ```
    Afresh

    /// `on_event<name: T, from(f), child>`: calls `f(&mut ctx)` on every tick. `Some` halts the child if it is running, and starts it
    /// with the value, which is in scope as for [`With`](super::With). `None` gives the child's result if it is running, else F.
    ///
    /// While the child cannot be interrupted, `f` is not called. An event that has to wait for the exit of a [`Finally`] is kept
    /// until the node is next ticked, unless a newer one replaces it or the tree is halted.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(on_event<ticks: u8, from(|hit: &mut Option<u8>| hit.take()), wait_ticks<ticks>>);
    /// assert_eq!(ai.tick(&mut None), Status::Failure);
    /// assert_eq!(ai.tick(&mut Some(1)), Status::Running);
    /// assert_eq!(ai.tick(&mut Some(1)), Status::Running);
    /// assert_eq!(ai.tick(&mut None), Status::Success);
    /// ```
    #[doc(alias = "trigger")]
    OnEvent
}

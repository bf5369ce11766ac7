//! Leaves that let time pass.

nodes! {
    /// `wait<D>`: R until `D` has passed on the context's [`Clock`](crate::Clock), then S. `wait<0s>` is S at once.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// # use core::time::Duration;
    /// let mut ai = bt!(wait<1.5s>);
    /// assert_eq!(ai.tick(&mut Duration::from_millis(0)), Status::Running);
    /// assert_eq!(ai.tick(&mut Duration::from_millis(1500)), Status::Success);
    /// ```
    #[doc(alias = "sleep")]
    Wait

    /// `random_wait<D1, D2>`: a `wait` whose length is drawn on entry, evenly between `D1` and `D2`.
    ///
    /// Bounds that are computed at run time may come in either order.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// # use core::time::Duration;
    /// # struct Game { seconds: u64 }
    /// # impl Clock for Game { fn now(&self) -> Duration { Duration::from_secs(self.seconds) } }
    /// # impl Random for Game { fn next_u32(&mut self) -> u32 { 0x9e37_79b9 } }
    /// let mut ai = bt!(random_wait<2s, 5s>);
    /// assert_eq!(ai.tick(&mut Game { seconds: 0 }), Status::Running);
    /// assert_eq!(ai.tick(&mut Game { seconds: 1 }), Status::Running);
    /// assert_eq!(ai.tick(&mut Game { seconds: 5 }), Status::Success);
    /// ```
    RandomWait

    /// `wait_ticks<N>`: R for `N` ticks, then S. It needs no clock.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(wait_ticks<2>);
    /// assert_eq!(ai.tick(&mut ()), Status::Running);
    /// assert_eq!(ai.tick(&mut ()), Status::Running);
    /// assert_eq!(ai.tick(&mut ()), Status::Success);
    /// ```
    WaitTicks
}

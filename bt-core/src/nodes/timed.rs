//! Decorators with a timer that counts from their entry.

nodes! {
    /// `timeout<D, child>`: ticks the child; if it returns R and `D` is due, halts it: F.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// # use core::time::Duration;
    /// let mut ai = bt!(timeout<2s, running>);
    /// assert_eq!(ai.tick(&mut Duration::from_secs(0)), Status::Running);
    /// assert_eq!(ai.tick(&mut Duration::from_secs(2)), Status::Failure);
    /// ```
    #[doc(alias = "TimeLimit")]
    Timeout

    /// `limiter<D, child>`: ticks the child; if it returns R and `D` is due, halts it, and returns R
    /// with the child untouched until it is itself halted.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// # use core::time::Duration;
    /// let mut ai = bt!(limiter<1s, wait<3s>>);
    /// for second in 0..9 {
    ///     assert_eq!(ai.tick(&mut Duration::from_secs(second)), Status::Running);
    /// }
    /// ```
    Limiter

    /// `delay<D, child>`: R until `D` is due, then the child's result.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// # use core::time::Duration;
    /// let mut ai = bt!(delay<1s, failure>);
    /// assert_eq!(ai.tick(&mut Duration::from_secs(0)), Status::Running);
    /// assert_eq!(ai.tick(&mut Duration::from_secs(1)), Status::Failure);
    /// ```
    Delay

    /// `service<D, act(f), child>`: the child's result. Before the child is ticked, `f` is called on
    /// entry and then every `D`, without drift, and its own result is ignored.
    ///
    /// Periods that pass between two ticks give one call. A `D` of 0 gives a call every tick.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// # use core::time::Duration;
    /// # struct Game { millis: u64, scans: u32 }
    /// # impl Clock for Game { fn now(&self) -> Duration { Duration::from_millis(self.millis) } }
    /// let mut ai = bt!(service<250ms, act(|game: &mut Game| game.scans += 1), running>);
    /// let mut game = Game { millis: 0, scans: 0 };
    /// while game.millis <= 1000 {
    ///     ai.tick(&mut game);
    ///     game.millis += 100;
    /// }
    /// assert_eq!(game.scans, 5);
    /// ```
    Service

    /// `every<D, child>`: starts the child on entry and at each multiple of `D` after it, without drift. The child's S gives R, and its F gives F.
    ///
    /// Starts that fall due while the child runs, or between two ticks, become one.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// # use core::time::Duration;
    /// # struct Gun { millis: u64, shots: u32 }
    /// # impl Clock for Gun { fn now(&self) -> Duration { Duration::from_millis(self.millis) } }
    /// let mut ai = bt!(every<200ms, act(|gun: &mut Gun| gun.shots += 1)>);
    /// let mut gun = Gun { millis: 0, shots: 0 };
    /// while gun.millis < 60_000 {
    ///     ai.tick(&mut gun);
    ///     gun.millis += 70;
    /// }
    /// assert_eq!(gun.shots, 300);
    /// ```
    #[doc(alias = "interval", alias = "rate")]
    Every
}

//! Decorators that may answer without ticking their child.

nodes! {
    /// `cooldown<D, child>`: F, with the child untouched, for `D` after the child's last success.
    ///
    /// With `cooldown<D, from = finish, child>` it counts from a failure too, and with `from = start` from the child's
    /// entry, so that an interrupted run counts. One that is put off for an exit does not. A running child is never cut short.
    ///
    /// The time passes whether or not the node is ticked. It outlives a halt, but not a `reset`.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// # use core::time::Duration;
    /// let mut ai = bt!(cooldown<2s, success>);
    /// assert_eq!(ai.tick(&mut Duration::from_secs(0)), Status::Success);
    /// assert_eq!(ai.tick(&mut Duration::from_secs(1)), Status::Failure);
    /// assert_eq!(ai.tick(&mut Duration::from_secs(2)), Status::Success);
    /// ```
    Cooldown

    /// `once<child>`: after the child has finished, its result, with the child untouched, until a `reset`.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(once<act(|greetings: &mut u32| *greetings += 1)>);
    /// let mut greetings = 0;
    /// assert_eq!(ai.tick(&mut greetings), Status::Success);
    /// assert_eq!(ai.tick(&mut greetings), Status::Success);
    /// assert_eq!(greetings, 1);
    /// ```
    #[doc(alias = "RunOnce", alias = "OneShot")]
    Once

    /// `limit<N, child>`: after `N` successes F, with the child untouched, until a `reset`.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(limit<1, success>);
    /// assert_eq!(ai.tick(&mut ()), Status::Success);
    /// assert_eq!(ai.tick(&mut ()), Status::Failure);
    /// ```
    #[doc(alias = "RunLimit")]
    Limit

    /// `chance<P, child>`: draws on entry: the child's result with probability `P`, else F.
    ///
    /// A computed `P` of 1 or more always passes; 0 or less, or NaN, never does.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// struct Loaded(u32);
    /// impl Random for Loaded { fn next_u32(&mut self) -> u32 { self.0 } }
    ///
    /// let mut ai = bt!(chance<0.25, success>);
    /// assert_eq!(ai.tick(&mut Loaded(u32::MAX / 5)), Status::Success);
    /// assert_eq!(ai.tick(&mut Loaded(u32::MAX / 3)), Status::Failure);
    /// ```
    #[doc(alias = "probability")]
    Chance

    /// `throttle<D, child>`: for `D` after the tick in which the child finished, that result, with the child untouched; else the child's.
    ///
    /// It is meant for costly conditions. A task below it that is over at once counts as polled, as if it ran on every tick.
    /// The result outlives a halt, but not a `reset`.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// # use core::time::Duration;
    /// let mut ai = bt!(throttle<2s, cond(|now: &Duration| now.is_zero())>);
    /// assert_eq!(ai.tick(&mut Duration::from_secs(0)), Status::Success);
    /// assert_eq!(ai.tick(&mut Duration::from_secs(1)), Status::Success);
    /// assert_eq!(ai.tick(&mut Duration::from_secs(2)), Status::Failure);
    /// ```
    #[doc(alias = "cache")]
    Throttle
}

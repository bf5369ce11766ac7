//! Decorators that run their child again, one round a tick.

nodes! {
    /// `repeat<N, child>`, `repeat<forever, child>`: S at the child's Nth success, R at earlier ones, F at a failure.
    ///
    /// An `N` of 0 gives S with the child untouched.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(repeat<2, act(|shots: &mut u32| *shots += 1)>);
    /// let mut shots = 0;
    /// assert_eq!(ai.tick(&mut shots), Status::Running);
    /// assert_eq!(ai.tick(&mut shots), Status::Success);
    /// assert_eq!(shots, 2);
    /// ```
    #[doc(alias = "repeater", alias = "forever")]
    Repeat

    /// `retry<N, child>`, `retry<forever, child>`: F at the child's Nth failure, R at earlier ones, S at a success.
    ///
    /// An `N` of 0 gives F with the child untouched.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(retry<3, cond(|unlocked: &bool| *unlocked)>);
    /// assert_eq!(ai.tick(&mut false), Status::Running);
    /// assert_eq!(ai.tick(&mut true), Status::Success);
    /// ```
    #[doc(alias = "RetryUntilSuccessful")]
    Retry

    /// `repeat_while<cond(f), child>`: checks `f` before each run of the child.
    /// False gives S; the child's S gives R, its F gives F.
    ///
    /// To interrupt a run that is under way, use [`Guard`](super::Guard).
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(repeat_while<cond(|ammo: &u32| *ammo > 0), act(|ammo: &mut u32| *ammo -= 1)>);
    /// let mut ammo = 1;
    /// assert_eq!(ai.tick(&mut ammo), Status::Running);
    /// assert_eq!(ai.tick(&mut ammo), Status::Success);
    /// ```
    #[doc(alias = "while")]
    RepeatWhile

    /// `until_failure<child>`: the child's S gives R, and its F gives S.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(until_failure<cond(|hungry: &bool| *hungry)>);
    /// assert_eq!(ai.tick(&mut true), Status::Running);
    /// assert_eq!(ai.tick(&mut false), Status::Success);
    /// ```
    UntilFailure
}

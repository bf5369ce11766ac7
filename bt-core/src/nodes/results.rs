//! Decorators that only change their child's result.

nodes! {
    /// `invert<child>`: swaps S and F.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// assert_eq!(bt!(invert<success>).tick(&mut ()), Status::Failure);
    /// ```
    #[doc(alias = "inverter", alias = "not")]
    Invert

    /// `force_success<child>`: S when the child finishes.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// assert_eq!(bt!(force_success<failure>).tick(&mut ()), Status::Success);
    /// ```
    #[doc(alias = "succeeder")]
    ForceSuccess

    /// `force_failure<child>`: F when the child finishes.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// assert_eq!(bt!(force_failure<success>).tick(&mut ()), Status::Failure);
    /// ```
    #[doc(alias = "failer")]
    ForceFailure

    /// `force_running<child>`: always R. A child that finishes starts afresh in the next tick.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// assert_eq!(bt!(force_running<failure>).tick(&mut ()), Status::Running);
    /// ```
    ForceRunning
}

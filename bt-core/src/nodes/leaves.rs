//! Leaves that keep nothing of their own.

nodes! {
    /// `cond(f)`: S if `f(&ctx)` is true, else F. `cond(!f)` is the opposite.
    ///
    /// `f` is a path, a closure or any expression that gives a function.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// fn hurt(health: &u32) -> bool { *health < 50 }
    ///
    /// assert_eq!(bt!(cond(hurt)).tick(&mut 20), Status::Success);
    /// assert_eq!(bt!(cond(!hurt)).tick(&mut 20), Status::Failure);
    /// ```
    #[doc(alias = "condition")]
    Cond

    /// `act(f)`: calls `f(&mut ctx)`.
    ///
    /// `f` returns a `Status`, a `bool`, `()` for S, or a `Result` or `Option` of those, where `Err` and
    /// `None` are F. An `act` is not told when it is abandoned; a [`Task`](crate::Task) is.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// fn fire(ammo: &mut u32) -> Option<()> {
    ///     *ammo = ammo.checked_sub(1)?;
    ///     Some(())
    /// }
    ///
    /// let (mut ai, mut ammo) = (bt!(act(fire)), 1);
    /// assert_eq!(ai.tick(&mut ammo), Status::Success);
    /// assert_eq!(ai.tick(&mut ammo), Status::Failure);
    /// ```
    #[doc(alias = "action")]
    Act

    /// `tree(value)`: another tree, named or inline, as if it were written in place.
    ///
    /// It does not see the branch values or the parameters of the tree around it.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// bt! { struct Heal for u32 = act(|health| *health += 10); }
    ///
    /// let mut health = 5;
    /// bt!(sequence<tree(Heal::new()), tree(Heal::new())>).tick(&mut health);
    /// assert_eq!(health, 25);
    /// ```
    #[doc(alias = "tree")]
    Subtree

    /// `success`: always returns `Success`.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// assert_eq!(bt!(success).tick(&mut ()), Status::Success);
    /// ```
    Success

    /// `failure`: always returns `Failure`.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// assert_eq!(bt!(failure).tick(&mut ()), Status::Failure);
    /// ```
    Failure

    /// `running`: always returns `Running`.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// assert_eq!(bt!(running).tick(&mut ()), Status::Running);
    /// ```
    Running
}

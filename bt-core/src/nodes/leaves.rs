//! Leaves that keep nothing of their own.

nodes! {
    /// `cond(f)`: S if `f(&ctx)` is true, else F. `cond(!f)` is the opposite.
    ///
    /// `f` is a path, a closure or any expression that gives a function. It may return a `Result` of a `bool`.
    /// An `Err` is F either way round, unless the tree [declares an error type](crate::bt#errors).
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
    /// `f` returns a `Status`, a `bool`, `()` for S, or a `Result`, `Option` or `Poll` of those. `None` is F, and so is `Err`
    /// unless the tree [declares an error type](crate::bt#errors). An `act` is not told when it is abandoned; a [`Task`](crate::Task) is.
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
    /// A named one gets what it needs of the tree around it as arguments. It is built on each entry, and dropped when it
    /// ends, if those use a branch value or a `mut` parameter, or if it is written `tree(|ctx| value)`.
    ///
    /// `tree(value, out(name = parameter, ...))` is built on entry too. When it finishes, the branch value `name` gets that
    /// parameter of the subtree.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// bt! { struct Heal(amount: u32) for u32 = act(|health| *health += amount); }
    ///
    /// let mut health = 5;
    /// bt!(for u32 = sequence<tree(Heal::new(10)), tree(|health| Heal::new(*health))>).tick(&mut health);
    /// assert_eq!(health, 30);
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

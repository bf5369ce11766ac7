//! Composites that choose one arm.

nodes! {
    /// `if_else<cond(f), a, b>`: checks `f` every tick, and ticks `a` or `b` after halting the other.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(if_else<cond(|armed: &bool| *armed), running, failure>);
    /// assert_eq!(ai.tick(&mut true), Status::Running);
    /// assert_eq!(ai.tick(&mut false), Status::Failure);
    /// ```
    #[doc(alias = "WhileDoElse")]
    IfElse

    /// `switch<on(f), case<pattern, child>, ...>`: matches `f(&ctx)` every tick, and ticks that arm after halting any other.
    ///
    /// The patterns are those of a Rust `match`, guards included, and rustc checks that they are exhaustive.
    /// The arm sees a clone of each name that its pattern binds, as a `&T`. It starts anew when one that it uses is
    /// `PartialEq` and has changed. A named tree reads their types off the enum in the pattern, or else needs them written:
    /// `case<Some(id), id: u32, child>`.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// enum Mood { Calm, Wary, Angry(u8) }
    ///
    /// let mut ai = bt!(switch<on(|mood: &Mood| mood),
    ///     case<Mood::Calm | Mood::Wary, success>,
    ///     case<Mood::Angry(level) if *level > 5, running>,
    ///     case<Mood::Angry(_), failure>,
    /// >);
    /// assert_eq!(ai.tick(&mut Mood::Angry(9)), Status::Running);
    /// assert_eq!(ai.tick(&mut Mood::Wary), Status::Success);
    /// ```
    #[doc(alias = "match", alias = "case")]
    Switch

    /// `mem_if_else<cond(f), a, b>`: an [`IfElse`] that checks `f` only on entry.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(mem_if_else<cond(|armed: &bool| *armed), running, failure>);
    /// assert_eq!(ai.tick(&mut true), Status::Running);
    /// assert_eq!(ai.tick(&mut false), Status::Running);
    /// ```
    #[doc(alias = "IfThenElse")]
    MemIfElse
}

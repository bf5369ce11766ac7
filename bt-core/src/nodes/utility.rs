//! The composite that goes by scores.

nodes! {
    /// `utility<margin = M, score<f, child>, ...>`: scores every child on every tick, and tries them best first.
    ///
    /// It stops at the first S or R, like a [`Selector`](super::Selector). `f(&ctx)` gives a number,
    /// which is compared as `f32`. Ties go to the earlier child, a NaN is never tried, and infinities
    /// are ordinary scores. The running child has `M` (default 0) added, so that close scores do not
    /// flicker; where the sum would be NaN, its plain score counts.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// struct Needs { hunger: f32, doing: &'static str }
    /// fn hunger(needs: &Needs) -> f32 { needs.hunger }
    /// fn eat(needs: &mut Needs) -> Status { needs.doing = "eat"; Status::Running }
    /// fn work(needs: &mut Needs) -> Status { needs.doing = "work"; Status::Running }
    ///
    /// let mut ai = bt!(utility<margin = 0.1, score<hunger, act(eat)>, score<0.5, act(work)>>);
    /// for (hunger, expected) in [(0.2, "work"), (0.55, "work"), (0.7, "eat")] {
    ///     let mut needs = Needs { hunger, doing: "" };
    ///     ai.tick(&mut needs);
    ///     assert_eq!(needs.doing, expected);
    /// }
    /// ```
    #[doc(alias = "score", alias = "margin")]
    Utility
}

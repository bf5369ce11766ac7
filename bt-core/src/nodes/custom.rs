//! Nodes that run the user's code around their children.

nodes! {
    /// `custom<rule(value), children...>`: your own leaf, decorator or composite. [`Composite`] has an example.
    #[doc(alias = "rule")]
    Custom

    /// `finally<act(f), child>`: the child's result. `f` is called exactly once when the child
    /// succeeds, fails or has been halted, and its own result is ignored.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(finally<act(|released: &mut u32| *released += 1), running>);
    /// let mut released = 0;
    /// ai.tick(&mut released);
    /// ai.halt(&mut released);
    /// ai.halt(&mut released);
    /// assert_eq!(released, 1);
    /// ```
    #[doc(alias = "cleanup", alias = "defer")]
    Finally
}

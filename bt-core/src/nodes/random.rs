//! Composites that try their children in a random order.

nodes! {
    /// `random_selector<...>`: a [`MemSelector`](super::MemSelector) in an order that is drawn without replacement.
    ///
    /// Each child is drawn when its turn comes, never while one runs. Write `weight<W, child>` to make
    /// a child more or less likely; the others weigh 1. A child whose weight is 0, negative or NaN
    /// is off: the node goes on as if it were not there. An infinite weight counts as the largest `f32`.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// # #[derive(Default)] struct Npc { seed: u32, waves: u32, nods: u32 }
    /// # impl Random for Npc { fn next_u32(&mut self) -> u32 { self.seed = self.seed.wrapping_add(0x9e37_79b9); self.seed } }
    /// let mut ai = bt!(random_selector<
    ///     weight<3, act(|npc: &mut Npc| npc.waves += 1)>,
    ///     act(|npc: &mut Npc| npc.nods += 1),
    /// >);
    /// let mut npc = Npc::default();
    /// for _ in 0..400 {
    ///     ai.tick(&mut npc);
    /// }
    /// assert!(npc.waves.abs_diff(300) < 10 && npc.nods.abs_diff(100) < 10);
    /// ```
    #[doc(alias = "weight")]
    RandomSelector

    /// `random_sequence<...>`: a [`MemSequence`](super::MemSequence) in an order that is drawn as for [`RandomSelector`].
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// # struct Npc(Vec<&'static str>);
    /// # impl Random for Npc { fn next_u32(&mut self) -> u32 { u32::MAX } }
    /// let mut ai = bt!(random_sequence<
    ///     act(|npc: &mut Npc| npc.0.push("eat")),
    ///     act(|npc: &mut Npc| npc.0.push("drink")),
    /// >);
    /// let mut npc = Npc(Vec::new());
    /// assert_eq!(ai.tick(&mut npc), Status::Success);
    /// assert_eq!(npc.0, ["drink", "eat"]);
    /// ```
    #[doc(alias = "shuffle")]
    RandomSequence
}

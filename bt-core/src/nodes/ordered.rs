//! Composites that try their children one after another.

nodes! {
    /// `sequence<...>`: from the first child, **every tick**: stops at the first F or R and returns it; else S.
    ///
    /// Earlier children are ticked again while a later one runs, so they act as its conditions.
    /// For steps that are done once each, use [`MemSequence`].
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(sequence<cond(|visible: &bool| *visible), running>);
    /// assert_eq!(ai.tick(&mut true), Status::Running);
    /// assert_eq!(ai.tick(&mut false), Status::Failure);
    /// ```
    #[doc(alias = "ReactiveSequence")]
    Sequence

    /// `selector<...>`: from the first child, **every tick**: stops at the first S or R and returns it; else F.
    ///
    /// The children are in order of priority, and an earlier one takes over from a later one that is running.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(selector<cond(|arrived: &bool| *arrived), running>);
    /// assert_eq!(ai.tick(&mut false), Status::Running);
    /// assert_eq!(ai.tick(&mut true), Status::Success);
    /// ```
    #[doc(alias = "fallback", alias = "ReactiveFallback")]
    Selector

    /// `guard<cond(f), child>`: checks `f` every tick; the child's result while it holds, else F.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(guard<cond(|safe: &bool| *safe), wait_ticks<9>>);
    /// assert_eq!(ai.tick(&mut true), Status::Running);
    /// assert_eq!(ai.tick(&mut false), Status::Failure);
    /// ```
    Guard

    /// `mem_sequence<...>`: a [`Sequence`] that resumes at its running child, for steps that are done once each.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(mem_sequence<act(|shots: &mut u32| *shots += 1), wait_ticks<1>>);
    /// let mut shots = 0;
    /// assert_eq!(ai.tick(&mut shots), Status::Running);
    /// assert_eq!(ai.tick(&mut shots), Status::Success);
    /// assert_eq!(shots, 1);
    /// ```
    MemSequence

    /// `mem_selector<...>`: a [`Selector`] that resumes at its running child, so earlier ones cannot take over.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(mem_selector<cond(|door_open: &bool| *door_open), running>);
    /// assert_eq!(ai.tick(&mut false), Status::Running);
    /// assert_eq!(ai.tick(&mut true), Status::Running);
    /// ```
    MemSelector

    /// `resume_sequence<...>`: a [`MemSequence`] that keeps its place through F and through halts.
    ///
    /// It goes back to its first child when it succeeds, and on `reset`.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// let mut ai = bt!(resume_sequence<act(|packed: &mut u32| *packed += 1), running>);
    /// let mut packed = 0;
    /// ai.tick(&mut packed);
    /// ai.halt(&mut packed);
    /// ai.tick(&mut packed);
    /// assert_eq!(packed, 1);
    /// ```
    #[doc(alias = "SequenceWithMemory")]
    ResumeSequence
}

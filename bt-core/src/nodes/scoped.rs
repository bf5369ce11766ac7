//! Decorators that give their branch a value.

nodes! {
    /// `with<name: T, from(f), child>`: the child's result, with a value that lives as long as the child runs.
    ///
    /// On entry `f(&mut ctx)` gives a `T`, or an `Option<T>` where `None` is F. Code below can use
    /// `name`: as `&mut T` in an `act` or a `from`, and as `&T` elsewhere. The value is dropped when the
    /// child finishes or is halted. In a tree that names its context with `for`, `f` may also take `&ctx`.
    ///
    /// `f` may give either in a `Result`, a `Poll` or both. While it is pending the node is R, and calls it again in each
    /// tick. `from(future(f))` waits for a [future](super::FutureLeaf).
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// fn weakest(health: &mut Vec<u32>) -> Option<usize> { (0..health.len()).min_by_key(|&i| health[i]) }
    ///
    /// bt! {
    ///     struct Medic for Vec<u32> = with<patient: usize, from(weakest),
    ///         repeat<2, act(|health| health[*patient] += 30)>,
    ///     >;
    /// }
    ///
    /// let (mut ai, mut health) = (Medic::new(), vec![40, 20]);
    /// while ai.tick(&mut health).is_running() {}
    /// assert_eq!(health, [40, 80]);
    /// ```
    #[doc(alias = "blackboard", alias = "let")]
    With

    /// `for_each<item: T, from(f), child>`: runs the child once for each item of `f(&ctx)`, one item a round.
    ///
    /// It gives S at the success for the last item, R at earlier ones and F at a failure; an empty list
    /// gives S. `item` is a clone, in scope as for [`With`]. A function lends a slice; a closure may give
    /// anything that iterates. An array, a `vec![]`, a range, a `CONSTANT`, a parameter or a branch value is the list itself.
    ///
    /// The list is read anew, several times a round, so it may change meanwhile. If `T` is `PartialEq`, no item that
    /// stays is skipped or repeated, provided that those keep their order, and that the round's item or one of its two
    /// neighbours stays within 1,024 places. Other items go by position.
    ///
    /// ```
    /// # use bt_core::prelude::*;
    /// struct Guard { route: Vec<char>, visited: String }
    ///
    /// bt! {
    ///     struct Patrol for Guard = for_each<post: char, from(|guard| &guard.route),
    ///         act(|guard| guard.visited.push(*post)),
    ///     >;
    /// }
    ///
    /// let mut guard = Guard { route: vec!['a', 'b'], visited: String::new() };
    /// let mut ai = Patrol::new();
    /// assert_eq!(ai.tick(&mut guard), Status::Running);
    /// assert_eq!(ai.tick(&mut guard), Status::Success);
    /// assert_eq!(guard.visited, "ab");
    /// ```
    ForEach
}

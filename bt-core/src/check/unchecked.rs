//! Inline trees that give no hint of their context, such as `bt!(wait<1s>)`, and so are first checked when they run.

use crate::engine::Root;
use crate::{Status, Tree};

/// Marks the source of such a tree.
pub trait Unchecked {}

#[diagnostic::on_unimplemented(
    message = "this tree cannot run on this context",
    label = "does not suit the tree",
    note = "a `task` must hold a `Task` for the context, a timed node needs `Clock` on it, and a random node `Random`",
    note = "to see which node is at fault, name the context: `bt!(for Context = ...)`"
)]
pub trait RunsOn<C: ?Sized>: Tree<C> {}

#[diagnostic::do_not_recommend]
impl<C: ?Sized, T: Tree<C>> RunsOn<C> for T {}

// The compiler would report the methods of `Tree` as missing, and print the whole type of the tree.
#[doc(hidden)]
impl<Src: Unchecked, N, S> Root<Src, N, S> {
    #[inline(always)]
    pub fn tick<C: ?Sized>(&mut self, ctx: &mut C) -> Status
    where
        Self: RunsOn<C>,
    {
        Tree::tick(self, ctx)
    }

    #[inline(always)]
    pub fn halt<C: ?Sized>(&mut self, ctx: &mut C)
    where
        Self: RunsOn<C>,
    {
        Tree::halt(self, ctx);
    }

    #[inline(always)]
    pub fn reset<C: ?Sized>(&mut self, ctx: &mut C)
    where
        Self: RunsOn<C>,
    {
        Tree::reset(self, ctx);
    }
}

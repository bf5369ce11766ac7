//! The context and the leaves of `every_node.rs`.

use core::time::Duration;

use bt_facade::ai::prelude::*;
use bt_facade::ai::{Children, Composite};

pub(crate) const PAUSE: Duration = Duration::ZERO;
pub(crate) const ROUNDS: u8 = 1;

/// Counts the actions.
pub(crate) struct Game<'a>(pub(crate) &'a mut u32);

impl Clock for Game<'_> {
    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

impl Random for Game<'_> {
    fn next_u32(&mut self) -> u32 {
        1
    }
}

pub(crate) const fn yes(_: &Game<'_>) -> bool {
    true
}

pub(crate) const fn work(game: &mut Game<'_>) {
    *game.0 += 1;
}

pub(crate) const fn posts<'a>(_: &'a Game<'_>) -> &'a [u16] {
    &[1]
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Job;

impl Task<Game<'_>> for Job {
    fn tick(&mut self, game: &mut Game<'_>) -> Status {
        work(game);
        Status::Success
    }
}

impl<C> Composite<C> for Job {
    fn tick<H: Children<C>>(&mut self, children: &mut H) -> Status {
        children.tick(0)
    }
}

/// Asserts that one tick of a tree from `every_node.rs` does all its work.
pub(crate) fn assert_works(mut tree: impl for<'a> Tree<Game<'a>>) {
    let mut actions = 0;
    assert_eq!(tree.tick(&mut Game(&mut actions)), Status::Success, "{tree:?}");
    assert_eq!(actions, 16, "{tree:?}");
}

//! A game engine that depends on `bt-core` under another name, re-exports it, and ships trees of its own.
#![no_std]

pub use brains as ai;
pub use brains::bt as behavior;
use brains::prelude::*;

/// Something that can be healed.
pub trait Health {
    /// Its hit points.
    fn health(&mut self) -> &mut u32;
}

impl Health for u32 {
    fn health(&mut self) -> &mut u32 {
        self
    }
}

fn heal<C: Health>(patient: &mut C) {
    *patient.health() += 10;
}

/// Waits for `ticks`, and heals.
pub fn rest<C: Health>(ticks: u8) -> impl Tree<C> + Clone {
    bt!(mem_sequence<wait_ticks<{ ticks }>, act(heal::<C>)>)
}

/// Runs `tree` twice.
pub fn twice<C>(tree: impl Tree<C>) -> impl Tree<C> {
    bt!(repeat<2, tree(tree)>)
}

bt! {
    /// Heals at once, with a function that other crates cannot see.
    pub struct Potion for impl Health = act(heal);
}

/// Runs the nodes once, in a tree that this crate's macro builds.
#[macro_export]
macro_rules! one_shot {
    ($($nodes:tt)*) => {
        $crate::behavior!(once<$($nodes)*>)
    };
}

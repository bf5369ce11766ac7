//! What the random-tree tests hold `bt!` against. This crate must never depend on `bt-core`.
//!
//! [`generate`] makes a [`Plan`] from a seed. [`print`](fn@print) writes it as a call of `bt!`, and the
//! [`Interpreter`] runs it directly. Both sides get their leaves' answers from a [`World`].

mod generate;
mod interpreter;
mod log;
mod plan;
mod print;
mod world;

pub use generate::{generate, is_large};
pub use interpreter::{Interpreter, Tally, Visit};
pub use log::{Call, Event, Oops, Promise, Sabotage};
pub use plan::{Form, Id, Kind, Node, Outcome, Plan, Source, above, is_exit};
pub use print::print;
pub use world::{Step, World};

/// The seeds of the trees that `cargo test` compiles: enough for each composite to be wide once.
///
/// Those of plain rivals are much alike, so half of them are left out.
pub fn standard_seeds() -> impl Iterator<Item = u64> {
    (0..320).filter(|seed| seed % 10 != 7)
}

//! `bt!` in a crate that has its own names, lints and macros, and no dependency called `bt-core`.

mod game;
mod lints;
mod macros;
mod names;
#[cfg(unix)]
mod no_std;
mod reuse;

//! How branches are interrupted, held, left and resumed, call by call.

#[allow(dead_code, unused_macros, reason = "shared with the tests of behavior")]
#[path = "../behavior/stage.rs"]
mod stage;

#[macro_use]
mod forms;

mod changing_lists;
mod errors;
mod events;
mod exits;
mod holds;
mod memory;
mod resuming;
mod starts;
mod timers;

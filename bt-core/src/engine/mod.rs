//! What the code that `bt!` writes stands on. `docs/architecture.md` follows a tick through it.

mod custom;
mod flow;
mod halt;
mod preempt;
mod reporter;
mod root;
mod state;
mod tick;
mod watch;

pub use custom::CustomChildren;
pub use flow::{Flow, Inspect, vacant};
pub use halt::{Halt, Hold, Sequel};
pub use preempt::{NoRivals, Preempt};
pub use reporter::Reporter;
pub use root::{Blueprint, HasSource, Named, Root};
pub use state::{AnyState, Number, State};
pub use tick::{Tick, run_task, tick_exit};
pub use watch::{Unwatched, Watch};

pub use crate::composite::Which::*;

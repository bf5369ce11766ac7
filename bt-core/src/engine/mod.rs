//! What the code that `bt!` writes stands on. `docs/architecture.md` follows a tick through it.

mod call;
mod custom;
mod fault;
mod flow;
mod halt;
mod preempt;
mod reporter;
mod root;
mod state;
mod subtree;
mod tick;
mod watch;
mod wrappers;

pub use call::{AnyCall, Call};
pub use custom::CustomChildren;
pub use fault::{CaughtBy, Declared, HasFault, Never, Raise, Raised};
pub use flow::{Flow, Inspect, vacant};
pub use halt::{Halt, Hold, Sequel};
pub use preempt::{NoRivals, Preempt};
pub use reporter::Reporter;
pub use root::{Blueprint, HasSource, Named, Root};
pub use state::{AnyState, Number, State};
pub use subtree::{Extent, Idle, Site};
pub use tick::{Tick, TryTaskIn, run_task, tick_exit};
pub use watch::{Unwatched, Watch};
pub use wrappers::Visibility;

pub use crate::composite::Which::*;

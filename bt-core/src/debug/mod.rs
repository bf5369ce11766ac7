//! Seeing what a tree did, and why.
//!
//! | To | Use |
//! |---|---|
//! | draw a tree | [`to_mermaid`](crate::Describe::to_mermaid), [`to_dot`](crate::Describe::to_dot) |
//! | show the live branch, find causes, errors and costs, step through a replay | [`Recorder`] |
//! | watch, pause and tune a running game in a browser | `Live`, with the `live` feature |
//! | assert on ticks and force leaves in a unit test | [`Probe`] |
//! | log to the `tracing` ecosystem | `Tracer`, with the `tracing` feature |

// The observers all stand on one `Tracker`, which turns a tick's events into a `Frame` over the
// tree's `Layout`. Paths, changes and the page are worked out from frames only when asked for.

mod cause;
mod change;
pub(crate) mod diagram;
mod error;
pub(crate) mod flicker;
pub(crate) mod frame;
pub(crate) mod history;
pub(crate) mod layout;
pub(crate) mod page;
pub(crate) mod path;
mod probe;
mod recorder;
pub(crate) mod stats;
pub(crate) mod stopwatch;
pub(crate) mod text;
#[cfg(feature = "tracing")]
mod tracer;
pub(crate) mod tracker;

pub use cause::Cause;
pub use change::Change;
pub use error::NodeError;
pub use probe::Probe;
pub use recorder::Recorder;
pub use stats::{NodeStats, Stats};
#[cfg(feature = "tracing")]
pub use tracer::Tracer;

//! Seeing what a tree did, and why.
//!
//! | To | Use |
//! |---|---|
//! | draw a tree | [`to_mermaid`](crate::Describe::to_mermaid), [`to_dot`](crate::Describe::to_dot) |
//! | show the live branch, find causes, errors and costs, step through a replay | [`Recorder`] |
//! | assert on ticks and force leaves in a unit test | [`Probe`] |
//! | log to the `tracing` ecosystem | `Tracer`, with the `tracing` feature |

// The three observers stand on one `Tracker`, which turns a tick's events into a `Frame` over the
// tree's `Layout`. Paths, changes and the page are worked out from frames only when asked for.

mod cause;
mod change;
pub(crate) mod diagram;
mod error;
mod frame;
mod history;
mod layout;
mod page;
mod path;
mod probe;
mod recorder;
mod stats;
mod stopwatch;
mod text;
#[cfg(feature = "tracing")]
mod tracer;
mod tracker;

pub use cause::Cause;
pub use change::Change;
pub use error::NodeError;
pub use probe::Probe;
pub use recorder::Recorder;
pub use stats::{NodeStats, Stats};
#[cfg(feature = "tracing")]
pub use tracer::Tracer;

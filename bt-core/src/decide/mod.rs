//! What nodes decide by: timers, counts, draws and scores. `bt!` writes only the flow between them.

mod bookmark;
mod count;
mod draw;
mod order;
mod quorum;
mod scores;
#[cfg(test)]
mod tests;
mod timer;

pub use bookmark::{Bookmark, Comparable, Comparer, Incomparable, Items};
pub use count::{Count, Width};
pub use draw::is_within;
pub use order::Order;
pub use quorum::Quorum;
pub use scores::Scores;
pub use timer::{Nanos, Timer};

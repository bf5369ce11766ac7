//! An `Err` from the user's code, in words.

use alloc::format;
use alloc::string::String;
use core::fmt;

use super::frame::Frame;
use super::layout::Layout;
use crate::NodeId;

/// An `Err` that the code at a node gave.
///
/// It displays as `tick 12: is_dead gave an error: stale handle`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NodeError {
    /// The tick's number, counted from 1. A halt of the whole tree has that of the tick that follows it.
    pub tick: u64,
    /// The node whose code it is.
    pub node: NodeId,
    /// The node's name.
    pub name: String,
    /// The error as it displays, cut off after 240 bytes.
    pub text: String,
    /// Whether it ended the tick, as it does in a tree that declares an error type.
    pub ended_tick: bool,
}

impl NodeError {
    /// Those of `frame`, in the order in which they were given.
    pub(super) fn all_in(layout: &Layout, frame: &Frame) -> impl Iterator<Item = Self> {
        frame.errors.iter().map(|(node, text)| Self {
            tick: frame.tick,
            node: *node,
            name: layout[*node].title(),
            text: text.as_str().into(),
            ended_tick: frame.ended_by == Some(*node),
        })
    }

    /// All but the tick's number.
    pub(super) fn account(&self) -> String {
        format!("{} gave an error: {}", self.name, self.text)
    }
}

impl fmt::Display for NodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tick {}: {}", self.tick, self.account())
    }
}

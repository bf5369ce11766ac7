//! What a tree says about itself.

mod literal;
mod source;

use core::fmt;

pub use self::literal::{Literal, Measure, Tunable};
#[cfg(feature = "std")]
pub(crate) use self::source::Quoted;
pub use self::source::{Class, Facts, NodeSource, Source};
use crate::engine::{Extent, Hold};
use crate::{AnyTree, NodeId};

/// One node of a tree, as [`Describe::for_each_node`] gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NodeInfo {
    /// The id that observers are given.
    pub id: NodeId,
    /// The parent's id; `None` for the root.
    pub parent: Option<NodeId>,
    /// The number of nodes above it.
    pub depth: u32,
    /// Its kind, label, parameters, leaf name and line.
    pub written: &'static NodeSource,
    /// The file that it is written in.
    pub file: &'static str,
    /// Whether it is running. `None` in a branch that keeps no state, where the tree cannot know.
    pub running: Option<bool>,
    pub(crate) facts: Facts,
    pub(crate) literals: &'static [Literal],
}

/// Where a node stands in the tree that is being described.
#[derive(Clone, Copy, Debug, Default)]
pub struct Position {
    pub(crate) id: NodeId,
    pub(crate) parent: Option<NodeId>,
    pub(crate) depth: u32,
    /// Whether an enum shows all its variants, as it does in a subtree that is built on entry.
    pub(crate) shows_all: bool,
}

impl Position {
    /// Describes a variant of an enum, which follows others of the extent `before`, and is the `active` one or not.
    pub fn variant<T: AnyTree>(self, before: Extent, active: Option<&T>, visit: Visit<'_>) {
        let root = Self { id: self.id + if self.shows_all { before.all_ids } else { 0 }, ..self };
        match active {
            Some(tree) => tree.describe_at(root, visit),
            None if self.shows_all => T::describe_idle(root, visit),
            None => {}
        }
    }
}

/// A tree's shape and what is running in it. Every tree has this.
///
/// ```
/// use bt_core::prelude::*;
///
/// let mut ai = bt!(mem_sequence<"nap", wait_ticks<2>, success>);
/// ai.tick(&mut ());
///
/// let mut kinds = Vec::new();
/// ai.for_each_node(&mut |node| kinds.push(node.written.kind));
/// assert_eq!(kinds, ["mem_sequence", "wait_ticks", "success"]);
///
/// assert_eq!(format!("{ai:?}"), "\
/// mem_sequence \"nap\"  <- running
///   wait_ticks<2>  <- running
///   success");
/// ```
pub trait Describe {
    /// Calls `visit` for each node, subtrees included, in order of id.
    fn for_each_node(&self, visit: Visit<'_>) {
        self.describe_at(Position::default(), visit);
    }

    /// The tree as a [Mermaid](https://mermaid.js.org) flowchart, which GitHub draws in a `mermaid` code block.
    #[cfg(feature = "std")]
    fn to_mermaid(&self) -> alloc::string::String {
        crate::debug::diagram::mermaid(self)
    }

    /// The tree in the DOT language of [Graphviz](https://graphviz.org): `dot -Tsvg` draws it.
    #[cfg(feature = "std")]
    fn to_dot(&self) -> alloc::string::String {
        crate::debug::diagram::dot(self)
    }

    /// Equal for trees with the same nodes from the same source, and cheap enough to ask every tick.
    fn identity(&self) -> u64;

    /// Whether the running path may be interrupted.
    #[doc(hidden)]
    fn hold(&self) -> Hold;

    /// Sets its polled bits and then those of its subtrees, and gives the old ones. Past 64 they are not exact.
    #[doc(hidden)]
    fn swap_polled(&mut self, bits: u64) -> u64;

    /// Gives `visitor` its timers and entities, with the `bevy` feature.
    #[doc(hidden)]
    fn visit_kept(&mut self, _visitor: &mut dyn crate::kept::Visitor) {}

    /// [`for_each_node`](Self::for_each_node) for a tree whose root stands at `root` in another.
    #[doc(hidden)]
    fn describe_at(&self, root: Position, visit: Visit<'_>);
}

/// Writes one indented line a node, which is every tree's `Debug`.
///
/// # Errors
/// Those of the formatter.
pub fn write_outline(tree: &dyn Describe, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut result = Ok(());
    tree.for_each_node(&mut |node| {
        let newline = if node.id == 0 { "" } else { "\n" };
        let indent = 2 * node.depth as usize;
        let mark = if node.running == Some(true) { "  <- running" } else { "" };
        result = result.and_then(|()| write!(f, "{newline}{:indent$}{}{mark}", "", node.written));
    });
    result
}

/// Mixes `value` into `hash`, for identities and fingerprints that are made of those of subtrees.
#[must_use]
pub const fn mix(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Receives the nodes of a tree.
pub type Visit<'a> = &'a mut dyn FnMut(NodeInfo);

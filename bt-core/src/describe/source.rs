//! The table of its nodes that `bt!` writes for each tree.

use core::fmt;
use core::ops::Index;

use super::Literal;
use crate::engine::Number;

/// One node as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeSource {
    /// The keyword, such as `"selector"`.
    pub kind: &'static str,
    /// The label, or `""`.
    pub label: &'static str,
    /// The parameters' source text, or `""`.
    pub parameters: &'static str,
    /// The source text between a leaf's parentheses, or `""`.
    pub name: &'static str,
    /// The source text of the `weight`, `score` or `case` around the node, such as `"weight 3"`, or `""`.
    pub arm: &'static str,
    /// The line of the keyword.
    pub line: u32,
}

/// Shows a node on one line, such as `[weight 3] repeat<2> "burst"` or `act(attack)`.
impl fmt::Display for NodeSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [("[", self.arm, "] "), ("", self.kind, ""), ("<", self.parameters, ">"), ("(", self.name, ")")];
        for (open, text, close) in parts {
            if !text.is_empty() {
                write!(f, "{open}{text}{close}")?;
            }
        }
        if !self.label.is_empty() {
            write!(f, " {}", Quoted(self.label))?;
        }
        Ok(())
    }
}

/// A label in quotes, on one line. `Debug` would also escape quotes, joined emoji and the vowels of many scripts.
pub(crate) struct Quoted(pub &'static str);

impl fmt::Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("\"")?;
        for c in self.0.chars() {
            if c.is_control() { write!(f, "{}", c.escape_debug()) } else { write!(f, "{c}") }?;
        }
        f.write_str("\"")
    }
}

/// What the macro worked out about a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facts {
    pub class: &'static Class,
    pub parent: Number,
    /// The last node below it, or itself.
    pub last: Number,
    /// The lane that tells whether it runs, if the tree keeps that.
    pub lane: Option<u16>,
    pub flags: u8,
}

impl Facts {
    /// It ever returns `Running`.
    pub const RUNS: u8 = 1;
    /// It can be running while no child is.
    pub const RUNS_ALONE: u8 = 2;
    /// Several of its children can be running.
    pub const CONCURRENT: u8 = 4;
    /// It goes on from its running children, and could not find them again.
    pub const RESUMES: u8 = 8;
    /// It is a `cond` or an `act` that its parent calls, so its `Running` means nothing.
    pub const HELPER: u8 = 16;
    /// It has the next of the tree's polled bits.
    pub const POLLS: u8 = 32;

    #[inline]
    #[must_use]
    pub fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }
}

/// What a kind of node is to the debugging tools.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Condition,
    Action,
    Task,
    Subtree,
    Custom,
    /// A leaf without code.
    Plain,
    /// It only directs its children.
    Control,
    /// It goes back to its first child on every tick: the remedy for when a slow one keeps cutting the others short.
    Reactive(&'static str),
    /// Its first child is an exit.
    Exiting,
    /// Its child cannot be interrupted.
    Holding,
    /// It starts its child anew on an event.
    Event,
    /// It chooses by scores.
    Scoring,
    /// It chooses by patterns.
    Matching,
    /// It may answer for its child: the words for when it does, and for when it stops.
    Gate(&'static str, Option<&'static str>),
}

/// The source of one `bt!`, without its subtrees.
#[derive(Debug)]
pub struct Source {
    /// A named tree's name, or `""`.
    pub name: &'static str,
    /// The file, as the compiler names it.
    pub file: &'static str,
    /// A hash of all the other fields.
    pub hash: u64,
    /// The nodes in the order they are written.
    pub nodes: &'static [NodeSource],
    /// Eight bytes for each. Written out as structs, they would add a tenth to a large tree's build time.
    pub facts: &'static [u8],
    pub classes: &'static [Class],
    pub polled_bits: u32,
    /// In order of node. Empty without the `live` feature.
    pub literals: &'static [Literal],
}

impl Index<Number> for Source {
    type Output = NodeSource;

    #[inline]
    fn index(&self, node: Number) -> &NodeSource {
        &self.nodes[usize::from(node - 1)]
    }
}

impl Source {
    pub(crate) const EMPTY: Self =
        Self { name: "", file: "", hash: 0, nodes: &[], facts: &[], classes: &[], polled_bits: 0, literals: &[] };

    #[inline]
    pub(crate) fn facts(&self, node: Number) -> Facts {
        let bytes = self.facts.as_chunks::<8>().0[usize::from(node - 1)];
        let number = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        let (parent, last, lane) = (number(0), number(2), number(4));
        Facts { parent, last, lane: lane.checked_sub(1), flags: bytes[6], class: &self.classes[usize::from(bytes[7])] }
    }

    pub(crate) fn literals_of(&self, node: Number) -> &'static [Literal] {
        let from_node = &self.literals[self.literals.partition_point(|literal| literal.node < node)..];
        &from_node[..from_node.partition_point(|literal| literal.node == node)]
    }

    /// Whether `node` is one of the tree's, and neither 0 nor the end of a paused path.
    #[inline]
    pub(crate) fn has(&self, node: Number) -> bool {
        usize::from(node).wrapping_sub(1) < self.nodes.len()
    }

    /// Whether `node` is on a path that a `resumable` has paused, given where each lane is `at`.
    #[inline]
    pub(crate) fn is_paused(&self, node: Number, at: &impl Fn(usize) -> Number) -> bool {
        let end = self.facts(node).lane.map_or(0, |lane| at(lane.into()));
        self.holds(node, end.saturating_sub(self.nodes.len() as Number))
    }

    /// Whether `node` is `branch` or below it. Everything is below 0.
    #[inline]
    pub(crate) fn holds(&self, branch: Number, node: Number) -> bool {
        branch == 0 || (branch..=self.facts(branch).last).contains(&node)
    }

    pub(crate) fn depth(&self, node: Number) -> u32 {
        if node == 1 { 0 } else { 1 + self.depth(self.facts(node).parent) }
    }

    /// Whether `node` is running, if the tree knows, given where each lane is `at`.
    pub(crate) fn is_running(&self, node: Number, at: &dyn Fn(usize) -> Number) -> Option<bool> {
        let Facts { parent, lane, .. } = self.facts(node);
        let end = lane.map(|lane| at(lane.into()));
        if parent != 0 && !self.is_running(parent, at)? {
            return Some(false);
        }
        // Loaded from a save that did not know its running child, a node does not know until it is ticked.
        let is_unknown = parent != 0 && end == Some(parent) && !self.facts(parent).has(Facts::RUNS_ALONE);
        end.filter(|_| !is_unknown).map(|end| self.holds(node, end))
    }
}

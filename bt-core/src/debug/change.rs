//! A change of branch, in words.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::cause::{Cause, Comparison};
use super::error::NodeError;
use super::frame::{Frame, Marks};
use super::layout::{Layout, Node, ROOT};
use super::path::Path;
use crate::describe::Class;

/// A tick that took another branch than the one before, that halted something, or that an error ended.
///
/// It displays as `tick 12: in_range became true; halted chase; started attack`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The tick's number, counted from 1. A halt of the whole tree has that of the tick that follows it.
    pub tick: u64,
    /// Why; never empty.
    pub causes: Vec<Cause>,
    /// The names of the innermost nodes that were halted.
    pub halted: Vec<String>,
    /// The names of the nodes that took over.
    pub started: Vec<String>,
    /// The names of the nodes that would have started, but for an exit that has yet to finish.
    pub put_off: Vec<String>,
}

impl Change {
    pub(super) fn between(layouts: &[Layout], before: &Frame, now: &Frame) -> Option<Self> {
        let layout = &layouts[now.tree];
        let comparable = before.tree == now.tree;
        let goes_on = comparable && before.ended_by.is_none();
        let old = if goes_on { Path::of(layout, before) } else { Path::default() };
        let new = Path::of(layout, now);

        let was_halted = |node| now[node].has(Marks::HALTED);
        let innermost = |node: &&Node| was_halted(node.info.id) && !node.children.iter().copied().any(was_halted);
        // What was put off never ran, and what was leaving was reported when it was abandoned.
        let is_news = |node: &&Node| {
            let (id, was_leaving) = (node.info.id, comparable && before[node.info.id].is_leaving());
            !now[id].has(Marks::PUT_OFF) && !was_leaving
        };
        let halted: Vec<_> = layout.nodes().filter(innermost).filter(is_news).map(Node::title).collect();
        if halted.is_empty() && now.ended_by.is_none() && (old == new || now.is_halt()) {
            return None;
        }

        let whole_tree = |text: &str| [Cause { node: ROOT, text: text.into() }].into();
        let causes = match () {
            () if now.is_halt() => whole_tree("the tree was halted"),
            () if now.ended_by.is_some() => {
                NodeError::all_in(layout, now).filter(|error| error.ended_tick).map(Cause::of_error).collect()
            }
            () if !comparable => whole_tree("the tree was replaced"),
            () if before.is_halt() => whole_tree("the tree began again after a halt"),
            () if before.ended_by.is_some() => whole_tree("the tree began again after an error"),
            () => Comparison { layout, before, now, old: &old, new: &new }.causes(),
        };
        let acts = |node: &Node| {
            let marks = now[node.info.id];
            !marks.has(Marks::BLOCKED) && (marks.has(Marks::RUNS) || node.is_leaf() && node.class() != Class::Condition)
        };
        let started = new.tips(layout).filter(|&tip| now.ended_by.is_none() && (!old.contains(tip) || was_halted(tip)));
        let started = started.map(|tip| &layout[tip]).filter(|node| acts(node)).map(Node::title).collect();
        let put_off =
            layout.nodes().filter(|node| now.ended_by.is_none() && now.put_off(node)).map(Node::title).collect();
        Some(Self { tick: now.tick, causes, halted, started, put_off })
    }

    /// All but the tick's number.
    pub(super) fn account(&self) -> String {
        let causes: Vec<_> = self.causes.iter().map(|cause| cause.text.as_str()).collect();
        let mut account = causes.join(", ");
        for (verb, nodes) in [("; halted ", &self.halted), ("; started ", &self.started), ("; put off ", &self.put_off)]
        {
            if !nodes.is_empty() {
                account.extend([verb, &nodes.join(", ")]);
            }
        }
        account
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tick {}: {}", self.tick, self.account())
    }
}

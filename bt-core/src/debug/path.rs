//! The branch that a tick took.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::frame::{Frame, Marks};
use super::layout::{Layout, ROOT};
use crate::NodeId;

/// The nodes that run after a tick. Below one with no running child, those that gave it its result.
///
/// In a tick that an error ended, those that lead to the error.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Path {
    /// In order of id.
    nodes: Vec<NodeId>,
}

impl Path {
    pub fn of(layout: &Layout, frame: &Frame) -> Self {
        let mut path = Self::default();
        path.retrace(layout, frame);
        path
    }

    /// Becomes the path of `frame`, in the buffer that it has.
    pub fn retrace(&mut self, layout: &Layout, frame: &Frame) {
        self.nodes.clear();
        if let Some(node) = frame.ended_by {
            self.nodes.extend([node].into_iter().chain(layout.ancestors(node)));
            self.nodes.reverse();
        } else if !frame.is_halt() {
            self.descend(layout, frame, ROOT);
        }
    }

    fn descend(&mut self, layout: &Layout, frame: &Frame, node: NodeId) {
        self.nodes.push(node);
        let children = layout[node].children.iter().copied();
        let mut running = children.clone().filter(|&child| frame[child].has(Marks::RUNS)).peekable();
        if running.peek().is_some() {
            return running.for_each(|child| self.descend(layout, frame, child));
        }
        let finished = children.filter(|&child| frame[child].was_ticked() && !frame[child].has(Marks::HALTED));
        let deciding = finished
            .filter(|&child| !layout[child].is_helper() && !layout[child].is_exit())
            .max_by_key(|&child| frame[child].result() == frame[node].result());
        if let Some(child) = deciding {
            self.descend(layout, frame, child);
        }
    }

    pub fn contains(&self, node: NodeId) -> bool {
        self.nodes.binary_search(&node).is_ok()
    }

    /// The children of `node` that are on the path.
    pub fn below(&self, layout: &Layout, node: NodeId) -> impl Iterator<Item = NodeId> {
        layout[node].children.iter().copied().filter(|&child| self.contains(child))
    }

    /// The nodes at which the path ends.
    pub fn tips(&self, layout: &Layout) -> impl Iterator<Item = NodeId> {
        self.nodes.iter().copied().filter(|&node| self.below(layout, node).next().is_none())
    }

    /// Such as `selector > "fight" > parallel > (aim | strafe)`.
    pub fn line(&self, layout: &Layout) -> String {
        if self.nodes.is_empty() { String::new() } else { self.line_from(layout, ROOT) }
    }

    fn line_from(&self, layout: &Layout, node: NodeId) -> String {
        let title = layout[node].title();
        let below: Vec<_> = self.below(layout, node).map(|child| self.line_from(layout, child)).collect();
        match below.as_slice() {
            [] => title,
            [only] => format!("{title} > {only}"),
            several => format!("{title} > ({})", several.join(" | ")),
        }
    }
}

//! What a breakpoint waits for.

use alloc::format;
use alloc::string::String;

use miniserde::{Deserialize, Serialize};

use super::orders::Spot;
use crate::debug::flicker;
use crate::debug::frame::Marks;
use crate::debug::history::Moment;
use crate::debug::layout::{Layout, Node};
use crate::describe::Class;
use crate::{NodeId, Status};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Start,
    Failure,
    Halt,
    Error,
    Flicker,
}

#[derive(Clone, PartialEq)]
pub struct Breakpoint {
    pub event: Event,
    /// `None` for any node.
    pub spot: Option<Spot>,
}

impl Breakpoint {
    /// If it is hit `now`: the node, and the tick to look at. Unless the agent `is_new`, it had ticks that are not kept.
    pub fn hit(&self, layouts: &[Layout], now: Moment<'_>, is_new: bool) -> Option<(NodeId, u64)> {
        let (frame, layout) = (now.frame(), &layouts[now.frame().tree]);
        let is_meant = |node: NodeId| self.spot.as_ref().is_none_or(|spot| spot.is(&layout[node]));
        let own = self.spot.as_ref().and_then(|spot| layout.get(spot.id).filter(|node| spot.is(node)));
        let own_if = |holds: &dyn Fn(&Node) -> bool| own.filter(|node| holds(node)).map(|node| node.info.id);
        let node = match self.event {
            Event::Start => own_if(&|node| starts(node, now, is_new)),
            Event::Failure => own_if(&|node| frame[node.info.id].result() == Some(Status::Failure)),
            Event::Halt => own_if(&|node| frame[node.info.id].has(Marks::HALTED)),
            Event::Error => frame.errors.iter().map(|&(node, _)| node).find(|&node| is_meant(node)),
            Event::Flicker => {
                let (ago, node) = flicker::completed(layouts, now).find(|&(_, node)| is_meant(node))?;
                return Some((node, now.back(ago)?.tick));
            }
        };
        Some((node?, frame.tick))
    }
}

impl Event {
    pub fn account(self, node: &Node) -> String {
        let predicate = match self {
            Self::Start => "started",
            Self::Failure => "failed",
            Self::Halt => "was halted",
            Self::Error => "gave an error",
            Self::Flicker => "flickered",
        };
        format!("{} {predicate}", node.title())
    }
}

/// Whether `node` was entered afresh. A branch or a condition that is only tried, and fails, does not count.
fn starts(node: &Node, now: Moment<'_>, is_new: bool) -> bool {
    let marks = now.frame()[node.info.id];
    if node.class() == Class::Task {
        return marks.has(Marks::STARTED);
    }
    let was_idle =
        now.back(1).map_or(is_new, |before| before.tree != now.frame().tree || !before[node.info.id].has(Marks::RUNS));
    let is_restarted = marks.has(Marks::HALTED) && marks.has(Marks::RUNS);
    let is_taken = marks.result().is_some_and(|result| result != Status::Failure || node.class() == Class::Action);
    (was_idle || is_restarted) && is_taken && !marks.has(Marks::PUT_OFF)
}

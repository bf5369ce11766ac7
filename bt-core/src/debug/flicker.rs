//! Finding flickers: branches that are interrupted, and taken again at once.

use super::frame::{Frame, Marks};
use super::history::Moment;
use super::layout::{Layout, Node};
use crate::describe::Facts;
use crate::{NodeId, Status};

/// A branch flickers if it is taken again within this many ticks.
pub const TICKS: usize = 2;

/// For each flicker that `now` completes: how many steps back it began, and the branch that was interrupted there.
pub fn completed<'a>(layouts: &'a [Layout], now: Moment<'a>) -> impl Iterator<Item = (usize, NodeId)> + 'a {
    let (tree, layout) = (now.frame().tree, &layouts[now.frame().tree]);
    let plain = move |back| now.back(back).filter(|it| it.tree == tree && !it.is_halt() && it.ended_by.is_none());
    (1..=TICKS).filter_map(move |ago| {
        (0..ago).try_for_each(|back| plain(back).map(drop))?;
        let (before, then) = (plain(ago + 1)?, plain(ago)?);
        let is_back = |node: &Node, back| {
            plain(back + 1).zip(plain(back)).is_some_and(|(before, now)| is_taken_anew(node.info.id, before, now))
        };
        let mut interrupted = layout.nodes().filter(|node| is_interrupted(layout, node, before, then));
        let branch = interrupted.find(|node| (0..ago).rev().find(|&back| is_back(node, back)) == Some(0))?;
        Some((ago, branch.info.id))
    })
}

/// Whether the parent of `node` chose against it, and did not just come to an end that is part of its job.
fn is_interrupted(layout: &Layout, node: &Node, before: &Frame, now: &Frame) -> bool {
    let id = node.info.id;
    let Some(parent) = node.info.parent.filter(|_| now[id].has(Marks::HALTED)) else { return false };
    let lost_a_race = layout[parent].info.facts.has(Facts::CONCURRENT)
        && layout[parent].children.iter().any(|&sibling| now[sibling].has(Marks::FINISHED));
    before[id].has(Marks::RUNS)
        && !before[id].is_leaving()
        && !now[parent].has(Marks::HALTED | Marks::DUE | Marks::EVENT)
        && !lost_a_race
}

fn is_taken_anew(node: NodeId, before: &Frame, now: &Frame) -> bool {
    let was_out = !before[node].has(Marks::RUNS) || now[node].has(Marks::HALTED);
    was_out && matches!(now[node].result(), Some(Status::Running | Status::Success))
}

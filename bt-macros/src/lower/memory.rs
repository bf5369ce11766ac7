//! Giving each node its room in the tree's state.
//!
//! A node takes the first slots of each sort that nothing above or beside it needs, so the state grows
//! with the deepest path and not with the tree.

use std::collections::BTreeMap;

use super::{Branch, Number};
use crate::kinds::{Children, Memory};
use crate::validate::{Node, Value};

/// The narrowest integer that holds some count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Width {
    /// For a count that is always 0.
    Unit,
    U8,
    U16,
    U32,
}

impl Width {
    pub fn of(highest: u32) -> Self {
        match highest {
            0 => Self::Unit,
            1..=0xff => Self::U8,
            0x100..=0xffff => Self::U16,
            _ => Self::U32,
        }
    }
}

/// What a cell holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Sort {
    Timer,
    Count(Width),
    /// The order of that many children.
    Order(Width, usize),
    /// The result of a `once`.
    Status,
    /// A task that is built on entry. It has halted its rival before it needs the slot.
    Task,
    /// A branch value. Its rival may need its own until it is halted, so the two cannot share.
    Value,
    /// Where a path ends, which rivals cannot share either.
    Lane,
}

impl Sort {
    /// Whether it holds a value of the user's, in an enum of all that share the slot.
    pub fn is_users(self) -> bool {
        matches!(self, Self::Task | Self::Value)
    }

    /// Whether a branch that is tried may write over its rival's, and put that back if it does not take over.
    fn is_restored(self) -> bool {
        matches!(self, Self::Timer | Self::Count(_) | Self::Order(..))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Cell {
    pub sort: Sort,
    /// `None` for what need not outlive the tick, and is a local variable.
    pub slot: Option<usize>,
}

/// The highest value of the node's first parameter, less `less`.
fn parameter_width(node: &Node, less: u32) -> Width {
    Width::of(match node.value() {
        Some(Value::Count(count)) => count.saturating_sub(less),
        Some(Value::Forever) => 0,
        _ => u32::MAX,
    })
}

fn position_width(node: &Node) -> Width {
    Width::of(node.children.len().saturating_sub(1) as u32)
}

/// What the node keeps for one run.
fn of_run(node: &Node) -> Vec<Sort> {
    match node.kind.row().memory {
        Memory::Timer => vec![Sort::Timer],
        Memory::DrawnTimer => vec![Sort::Timer; 2],
        Memory::Ticks => vec![Sort::Count(parameter_width(node, 0))],
        Memory::Rounds => vec![Sort::Count(parameter_width(node, 1))],
        Memory::Flag => vec![Sort::Count(Width::U8)],
        Memory::Successes => vec![Sort::Count(position_width(node))],
        Memory::Order => vec![Sort::Order(position_width(node), node.children.len())],
        Memory::Value => vec![Sort::Value],
        Memory::Item => vec![Sort::Count(Width::U32), Sort::Value],
        Memory::Task if node.code.as_ref().is_some_and(|code| code.on_entry) => vec![Sort::Task],
        Memory::Nothing | Memory::Draw | Memory::Exit | Memory::Task | Memory::Tree | Memory::Rule => Vec::new(),
        Memory::Cooling | Memory::Outcome | Memory::Total | Memory::Place => Vec::new(),
    }
}

/// What the node keeps until a reset, which is in its own struct.
pub fn lasting(node: &Node) -> Option<Sort> {
    match node.kind.row().memory {
        Memory::Cooling => Some(Sort::Timer),
        Memory::Outcome => Some(Sort::Status),
        Memory::Total => Some(Sort::Count(parameter_width(node, 0))),
        Memory::Place => Some(Sort::Count(position_width(node))),
        _ => None,
    }
}

/// Whether the node, if it runs, must know whether it starts afresh.
pub fn has_run_state(node: &Node) -> bool {
    matches!(node.kind.row().memory, Memory::Draw | Memory::Exit | Memory::Task | Memory::Tree | Memory::Rule)
        || of_run(node).iter().any(|&sort| sort != Sort::Count(Width::Unit))
}

/// Fills in the lanes and cells of all branches, and gives the number of lanes and the sort of each slot.
pub fn allocate(root: &mut Branch<'_>) -> (usize, Vec<Sort>) {
    let (mut slots, mut taken) = (Slots::default(), Taken::new());
    root.lane = root.is_stateful.then(|| take(&mut taken, Sort::Lane));
    let taken = slots.allocate(root, taken, false);
    (taken.get(&Sort::Lane).copied().unwrap_or(0), slots.0.into_iter().map(|(sort, _)| sort).collect())
}

/// How many of each sort are in use.
type Taken = BTreeMap<Sort, usize>;

fn take(taken: &mut Taken, sort: Sort) -> usize {
    let count = taken.entry(sort).or_default();
    std::mem::replace(count, *count + 1)
}

/// Each slot's sort, and its rank among those of that sort.
#[derive(Default)]
struct Slots(Vec<(Sort, usize)>);

impl Slots {
    fn index(&mut self, slot: (Sort, usize)) -> usize {
        self.0.iter().position(|other| *other == slot).unwrap_or_else(|| {
            self.0.push(slot);
            self.0.len() - 1
        })
    }

    /// Gives the most that is ever taken while `branch` runs. If `contested`, a rival may be using the same slots.
    fn allocate(&mut self, branch: &mut Branch<'_>, before: Taken, contested: bool) -> Taken {
        let (mut taken, arrangement) = (before.clone(), branch.arrangement());
        for sort in of_run(branch.node) {
            let lasts = sort.is_users() || branch.runs && sort != Sort::Count(Width::Unit);
            branch.cells.push(Cell { sort, slot: lasts.then(|| self.index((sort, take(&mut taken, sort)))) });
        }
        // A leaf writes only if it goes on running. A concurrent node may finish although its children do.
        let writes = branch.cells.iter().any(|cell| cell.slot.is_some() && cell.sort.is_restored());
        let restores = contested && !branch.children.is_empty() && (writes || arrangement.are_concurrent());

        let fallback: Number = if branch.cleans_up { branch.number } else { branch.fallback };
        for child in &mut branch.children {
            (child.lane, child.fallback) = if arrangement.are_concurrent() {
                ((branch.resumes || child.is_stateful).then(|| take(&mut taken, Sort::Lane)), 0)
            } else {
                (branch.lane.filter(|_| !child.is_helper), fallback)
            };
        }
        let mut most = taken.clone();
        for at in 0..branch.children.len() {
            let has_rival = branch.is_stateful && branch.rivals_of(&branch.children[at]).any(writes_slots);
            let needed = self.allocate(&mut branch.children[at], taken.clone(), has_rival || contested && !restores);
            for (sort, count) in needed {
                let are_rivals = matches!(arrangement, Children::Reactive | Children::Ranked);
                if arrangement.are_concurrent() || are_rivals && matches!(sort, Sort::Value | Sort::Lane) {
                    taken.insert(sort, count);
                }
                most.entry(sort).and_modify(|most| *most = count.max(*most)).or_insert(count);
            }
        }
        for (&sort, &count) in most.iter().filter(|(sort, _)| restores && sort.is_restored()) {
            let ranks = before.get(&sort).copied().unwrap_or(0)..count;
            branch.restores.extend(ranks.map(|rank| self.index((sort, rank))));
        }
        most
    }
}

fn writes_slots(branch: &Branch<'_>) -> bool {
    branch.is_stateful
        && (of_run(branch.node).iter().any(|sort| sort.is_restored()) || branch.children.iter().any(writes_slots))
}

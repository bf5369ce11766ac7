//! Giving each node its room in the tree's state.
//!
//! A node takes the first slots of each sort that nothing above or beside it needs, so the state grows
//! with the deepest path and not with the tree.

use std::collections::BTreeMap;

use super::{Branch, Machine};
use crate::kinds::{Children, Memory};
use crate::validate::{Moment, Node, Value};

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
    /// The value of an `on_event`. It waits there while its branch is put off, so nothing shares the slot.
    Event,
    /// A `for_each`'s place by value. Rivals cannot share this or the next two either.
    Bookmark,
    /// What follows an exit.
    Sequel,
    /// Where a path ends.
    Lane,
}

impl Sort {
    /// Whether it holds a value of the user's, in an enum of all that share the slot.
    pub fn is_users(self) -> bool {
        matches!(self, Self::Task | Self::Value | Self::Event | Self::Bookmark)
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

fn may_wait(node: &Node) -> bool {
    matches!(node.kind.row().memory, Memory::Tree | Memory::Exit) || node.children.iter().any(may_wait)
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
        Memory::Cases if node.binds_cases() => vec![Sort::Value],
        Memory::Event if may_wait(node) => vec![Sort::Event, Sort::Value],
        Memory::Event => vec![Sort::Event],
        Memory::Item if node.code.as_ref().is_some_and(|code| code.is_fixed) => {
            vec![Sort::Count(Width::U32), Sort::Value]
        }
        Memory::Item => vec![Sort::Count(Width::U32), Sort::Value, Sort::Bookmark],
        Memory::Exit => vec![Sort::Sequel],
        Memory::Task if node.code.as_ref().is_some_and(|code| code.on_entry) => vec![Sort::Task],
        Memory::Nothing | Memory::Draw | Memory::Entry | Memory::Hold | Memory::Cases => Vec::new(),
        Memory::Task | Memory::Tree | Memory::Rule | Memory::Future => Vec::new(),
        Memory::Cooling | Memory::Throttle | Memory::Outcome | Memory::Total | Memory::Place => Vec::new(),
    }
}

/// What the node keeps until a reset, which is in its own struct.
pub fn lasting(node: &Node) -> Vec<Sort> {
    match node.kind.row().memory {
        Memory::Cooling => vec![Sort::Timer],
        Memory::Throttle => vec![Sort::Timer, Sort::Status],
        Memory::Outcome => vec![Sort::Status],
        Memory::Total => vec![Sort::Count(parameter_width(node, 0))],
        Memory::Place => vec![Sort::Count(position_width(node))],
        _ => Vec::new(),
    }
}

/// Whether the node holds something of the user's while it runs.
pub fn holds_users_own(node: &Node) -> bool {
    matches!(node.kind.row().memory, Memory::Task | Memory::Tree | Memory::Future)
        || of_run(node).iter().any(|sort| sort.is_users())
}

/// Whether the node, if it runs, must know whether it starts afresh.
pub fn has_run_state(node: &Node) -> bool {
    use Memory::{Draw, Entry, Future, Hold, Rule, Task, Tree};
    matches!(node.kind.row().memory, Draw | Entry | Hold | Future | Task | Tree | Rule)
        || node.from == Moment::Start
        || of_run(node).iter().any(|&sort| sort != Sort::Count(Width::Unit))
}

/// Fills in the lanes, cells and bits of all branches.
pub fn allocate(mut root: Branch<'_>) -> Machine<'_> {
    let (mut room, mut taken) = (Room::default(), Taken::new());
    root.lane = root.is_stateful.then(|| take(&mut taken, Sort::Lane));
    taken = room.allocate_unless_apart(&mut root, taken, false);
    room.finish(&mut root, &mut taken);
    let (lanes, slots) =
        (taken.get(&Sort::Lane).copied().unwrap_or(0), room.slots.into_iter().map(|(sort, _)| sort).collect());
    Machine { root, lanes, slots, polled_bits: room.polled_bits }
}

/// How many of each sort are in use.
type Taken = BTreeMap<Sort, usize>;

fn take(taken: &mut Taken, sort: Sort) -> usize {
    let count = taken.entry(sort).or_default();
    std::mem::replace(count, *count + 1)
}

#[derive(Default)]
struct Room {
    /// Each slot's sort, and its rank among those of that sort.
    slots: Vec<(Sort, usize)>,
    polled_bits: usize,
}

impl Room {
    fn index(&mut self, slot: (Sort, usize)) -> usize {
        self.slots.iter().position(|other| *other == slot).unwrap_or_else(|| {
            self.slots.push(slot);
            self.slots.len() - 1
        })
    }

    /// Gives out the bits, and the slots of the branches that stand apart.
    fn finish(&mut self, branch: &mut Branch<'_>, taken: &mut Taken) {
        if stands_apart(branch) {
            *taken = self.allocate(branch, taken.clone(), false);
        }
        if branch.starts || branch.node.kind.row().memory == Memory::Tree {
            branch.polled_bit = Some(self.polled_bits);
            self.polled_bits += 1;
        }
        branch.children.iter_mut().for_each(|child| self.finish(child, taken));
    }

    fn allocate_unless_apart(&mut self, branch: &mut Branch<'_>, before: Taken, contested: bool) -> Taken {
        if stands_apart(branch) { before } else { self.allocate(branch, before, contested) }
    }

    /// Gives the most that is ever taken while `branch` runs. If `contested`, a rival may be using the same slots.
    fn allocate(&mut self, branch: &mut Branch<'_>, before: Taken, contested: bool) -> Taken {
        let (mut taken, arrangement) = (before.clone(), branch.arrangement());
        for sort in if branch.is_group() { Vec::new() } else { of_run(branch.node) } {
            let lasts = sort.is_users() || branch.runs && sort != Sort::Count(Width::Unit);
            branch.cells.push(Cell { sort, slot: lasts.then(|| self.index((sort, take(&mut taken, sort)))) });
        }
        // A leaf writes only if it goes on running. A concurrent node may finish although its children do.
        let writes = branch.cells.iter().any(|cell| cell.slot.is_some() && cell.sort.is_restored());
        let restores = contested && !branch.children.is_empty() && (writes || arrangement.have_lanes());

        let fallback = if branch.cleans_up { branch.number } else { branch.fallback };
        for child in &mut branch.children {
            (child.lane, child.above, child.fallback) = if arrangement.have_lanes() && !child.is_group() {
                ((branch.resumes || child.is_stateful).then(|| take(&mut taken, Sort::Lane)), 0, 0)
            } else {
                (branch.lane.filter(|_| !child.is_helper), branch.number, fallback)
            };
        }
        let (mut most, are_rivals) = (taken.clone(), matches!(arrangement, Children::Reactive | Children::Ranked));
        for at in 0..branch.children.len() {
            let has_rival = branch.is_stateful && branch.rivals_of(&branch.children[at]).any(writes_slots);
            let child = &mut branch.children[at];
            let keeps_its_tasks = are_rivals && may_keep_task_beside_rival(child, false);
            if keeps_its_tasks && arrangement == Children::Ranked {
                taken.extend(most.get_key_value(&Sort::Task));
            }
            for (sort, count) in self.allocate_unless_apart(child, taken.clone(), has_rival || contested && !restores) {
                let is_shared = match sort {
                    Sort::Task => !keeps_its_tasks,
                    Sort::Event => false,
                    _ => !are_rivals || sort.is_restored(),
                };
                if arrangement.have_lanes() || !is_shared {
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

/// Whether `branch` shares no slot with the rest of the tree: a paused path outlives other runs, and an exit overlaps them.
fn stands_apart(branch: &Branch<'_>) -> bool {
    branch.arrangement() == Children::Paused || branch.arrangement() == Children::Exiting && branch.is_group()
}

fn writes_slots(branch: &Branch<'_>) -> bool {
    branch.is_stateful
        && (of_run(branch.node).iter().any(|sort| sort.is_restored()) || branch.children.iter().any(writes_slots))
}

/// Whether a task that is built on entry and polled could go on running in `branch` before its rival can be halted.
///
/// That is so in another lane or part, and below a timer that may end it in the same tick.
fn may_keep_task_beside_rival(branch: &Branch<'_>, is_cut_off: bool) -> bool {
    let may_be_due =
        branch.node.kind.row().memory == Memory::Timer && !matches!(branch.node.value(), Some(Value::Nanos(1..)));
    let is_cut_off = is_cut_off || may_be_due || branch.part.is_some() || branch.arrangement().have_lanes();
    is_cut_off && of_run(branch.node) == [Sort::Task]
        || branch.children.iter().any(|child| may_keep_task_beside_rival(child, is_cut_off))
}

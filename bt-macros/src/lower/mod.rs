//! Stage three: a valid tree to the plan of a state machine.
//!
//! The plan rests on kinds of node, never on what a tuning value proves, so that a save still fits
//! its tree after a value has changed.

mod memory;
mod parts;

pub use self::memory::{Cell, Sort, Width, lasting};
use crate::kinds::{Argument, Children, F, Given, Kind, Memory, R, S};
use crate::validate::{Moment, Node};

/// A node's place in written order, from 1. 0 stands for no node.
pub type Number = u16;

pub struct Machine<'a> {
    pub root: Branch<'a>,
    /// How many paths can be running at once.
    pub lanes: usize,
    /// What each slot of the state holds.
    pub slots: Vec<Sort>,
    pub polled_bits: usize,
}

/// A node with all that is below it, or a group of its children.
pub struct Branch<'a> {
    pub node: &'a Node,
    pub number: Number,
    pub parent: Number,
    /// The numbers that it spans.
    pub first: Number,
    pub last: Number,
    pub children: Vec<Self>,

    /// It may return `Running`.
    pub runs: bool,
    /// It may be running while no child is.
    pub runs_alone: bool,
    /// It goes on from its running children, and so must know them.
    pub resumes: bool,
    /// It is a `cond` or an `act` that its parent calls, and never counts as running.
    pub is_helper: bool,
    /// Something in it must know whether it starts afresh.
    pub is_stateful: bool,
    /// The node has work to do when it is halted.
    pub cleans_up: bool,
    /// The numbers at which a path that has such work to do can end, and perhaps others between them.
    pub cleanup: Option<(Number, Number)>,

    /// The node halts its rival before it does anything.
    pub starts: bool,
    /// Something in it may refuse to be interrupted.
    pub holds: bool,
    /// Something in it may put off its halt until an exit has finished.
    pub waits: bool,

    /// Which bit says that it started and finished within a tick, or for a subtree that something in it did.
    pub polled_bit: Option<usize>,
    /// The lane that keeps where its running path ends, if one does.
    pub lane: Option<usize>,
    /// Its parent, if that is in the same lane.
    pub above: Number,
    /// The nearest node above it in its lane that cleans up. The path ends there once this one has ended.
    pub fallback: Number,
    /// What the node keeps for one run.
    pub cells: Vec<Cell>,
    /// The slots that it puts back when it finishes, since a branch that is still running may be using them.
    pub restores: Vec<usize>,
    /// The part that starts here.
    pub part: Option<usize>,
}

pub fn tree(node: &Node, declares_errors: bool) -> Machine<'_> {
    let mut root = Branch::new(node, 1, 0, false, declares_errors);
    parts::cut(&mut root);
    memory::allocate(root)
}

impl<'a> Branch<'a> {
    fn new(node: &'a Node, number: Number, parent: Number, is_helper: bool, declares_errors: bool) -> Self {
        let row = node.kind.row();
        let is_called = |child: &Node| node.kind.arguments().contains(&Argument::Leaf(child.kind));
        let (mut last, mut children) = (number, Vec::new());
        for child in &node.children {
            let is_helper = children.is_empty() && row.children != Children::Reactive && is_called(child);
            let child = Self::new(child, last + 1, number, is_helper, declares_errors);
            last = child.last;
            children.push(child);
        }
        // A path ends at the node whose code gave an error, and a `resumable` goes on from there.
        let may_abort = node.kind == Kind::Cond && !is_helper || children.iter().any(|child| child.is_helper);
        let runs_itself =
            declares_errors && may_abort || (row.results)(&Given::untuned(&vec![S | F; children.len()])).may(R);
        let mut runners = children.iter().filter(|child| child.runs && !child.is_helper);
        let child_runs = runners.clone().next().is_some();
        // A node with a lane for its exit or its paused path has that whatever its children are.
        let keeps_lanes = matches!(row.children, Children::Exiting | Children::Paused);
        let runs = runs_itself || child_runs || keeps_lanes;
        let resumes = match row.children {
            Children::Resumed => runners.any(|child| child.first > number + 1),
            Children::Drawn | Children::Gated | Children::UntilFinished => child_runs,
            Children::Ruled | Children::Exiting | Children::Paused => true,
            Children::InTurn | Children::Reactive | Children::Ranked | Children::Chosen | Children::Together => false,
        };
        let favours_its_child = row.children == Children::Ranked && !node.parameters.is_empty();
        let is_stateful = resumes
            || runs && (favours_its_child || memory::has_run_state(node))
            || children.iter().any(|child| child.is_stateful);
        let has_lanes = row.children.have_lanes() && is_stateful;
        let cleans_up = has_lanes || runs && (node.from == Moment::Start || memory::holds_users_own(node));
        Self {
            node,
            number,
            parent,
            first: number,
            last,
            runs,
            runs_alone: runs_itself || row.children == Children::Gated,
            resumes,
            is_helper,
            is_stateful,
            cleans_up,
            cleanup: if cleans_up { Some((number, last)) } else { cleanup_of(&children) },
            starts: matches!(row.memory, Memory::Task | Memory::Exit)
                || row.memory == Memory::Value && children.iter().any(|child| child.arrangement() == Children::Exiting),
            holds: matches!(row.memory, Memory::Tree | Memory::Exit | Memory::Hold)
                || children.iter().any(|child| child.holds),
            waits: matches!(row.memory, Memory::Tree | Memory::Exit) || children.iter().any(|child| child.waits),
            children,
            polled_bit: None,
            above: 0,
            lane: None,
            fallback: 0,
            cells: Vec::new(),
            restores: Vec::new(),
            part: None,
        }
    }

    /// Whether it only stands for some children of its node, which are a part.
    pub fn is_group(&self) -> bool {
        self.first != self.number
    }

    pub fn arrangement(&self) -> Children {
        self.node.kind.row().children
    }

    /// Its children, with those of a group in place of the group.
    pub fn written_children(&self) -> Vec<&Self> {
        self.children
            .iter()
            .flat_map(|child| if child.is_group() { child.written_children() } else { vec![child] })
            .collect()
    }

    /// The children that may be running while `child` is tried.
    pub fn rivals_of(&self, child: &Self) -> impl Iterator<Item = &Self> {
        let at = self.children.partition_point(|other| other.first < child.first);
        let (before, after) = (&self.children[..at], &self.children[at + 1..]);
        let (before, after) = match self.arrangement() {
            Children::Reactive => (&[][..], after),
            Children::Ranked => (before, after),
            _ => (&[][..], &[][..]),
        };
        before.iter().chain(after)
    }

    /// This branch and those below it, in written order, but none below one that `descends` refuses.
    pub fn walk<'b>(&'b self, descends: &impl Fn(&Self) -> bool, visit: &mut impl FnMut(&'b Self)) {
        visit(self);
        for child in &self.children {
            if descends(child) { child.walk(descends, visit) } else { visit(child) }
        }
    }

    /// The branches of the part that starts here, and those at which its own parts start.
    pub fn members(&self) -> Vec<&Self> {
        let mut members = Vec::new();
        self.walk(&|branch| branch.part.is_none(), &mut |branch| members.push(branch));
        members
    }

    /// This branch and all below it.
    pub fn all(&self) -> Vec<&Self> {
        let mut all = Vec::new();
        self.walk(&|_| true, &mut |branch| all.push(branch));
        all
    }
}

fn cleanup_of(branches: &[Branch<'_>]) -> Option<(Number, Number)> {
    branches.iter().filter_map(|branch| branch.cleanup).reduce(|(first, _), (_, last)| (first, last))
}

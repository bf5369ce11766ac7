//! A type of tree as one list of nodes, through all its subtrees and each variant of its enums.
//!
//! Saves speak of this list, so it makes no difference to them in which `bt!` a node stands.

mod clues;
mod lines;
mod summary;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::iter::successors;
use core::mem::replace;

use once_cell::race::OnceBox;

pub use self::clues::Clues;
pub use self::lines::{Content, Line, Side, hash, label_hash};
pub use self::summary::{Agreement, Census, Likeness};
use super::key::{Key, Role};
use crate::describe::{Facts, NodeSource, Source};
use crate::engine::Number;

/// A node's place in an [`Outline`].
pub type Position = usize;

#[derive(Default)]
pub struct Outline {
    pub nodes: Vec<Node>,
    pub trees: Vec<NamedTree>,
    pub lines: Vec<Line>,
    /// For each node.
    pub contents: Vec<Content>,
    /// For each node, its [`Clues`] as a save has them.
    pub clues: Vec<Vec<u8>>,
    /// For each role, the nodes that have it.
    pub peers: Vec<Vec<Position>>,
    /// For each role.
    pub censuses: Vec<Census>,
    pub likeness: Likeness,
}

pub struct NamedTree {
    pub name: &'static str,
    /// The name of the variant that it is, or `""`.
    pub variant: &'static str,
    /// The positions of its own nodes.
    pub nodes: Vec<Position>,
    /// Those of them that have a note or a polled bit.
    pub noted: Vec<Position>,
    /// Whether one of them is a `resumable`.
    pub pauses: bool,
}

pub struct Node {
    pub key: &'static Key,
    pub written: &'static NodeSource,
    pub facts: Facts,
    /// The index of its tree, and its number there.
    pub tree: usize,
    pub number: Number,
    pub parent: Option<Position>,
    /// The position after all that is below it.
    pub end: Position,
    pub polled_bit: Option<u16>,
    /// For a subtree, the tree that each variant stands for. A boxed one has none.
    pub forms: Vec<usize>,
}

impl Node {
    pub fn is_root(&self) -> bool {
        self.number == 1
    }

    /// Whether it runs each child until that has finished, and so must know which have.
    pub fn joins(&self) -> bool {
        self.facts.has(Facts::CONCURRENT) && self.facts.has(Facts::RESUMES) && !self.key.role.is_users()
    }
}

/// Adds a type of tree to an outline.
pub type Include = fn(&mut Inclusion<'_>);

/// The place in an outline where a tree is being added.
pub struct Inclusion<'a> {
    outline: &'a mut Outline,
    leaf: Option<Position>,
    variant: &'static str,
}

impl Inclusion<'_> {
    pub fn variant(&mut self, name: &'static str, include: Include) {
        let outer = replace(&mut self.variant, name);
        include(self);
        self.variant = outer;
    }

    pub(super) fn add(&mut self, source: &'static Source, keys: &'static [Key], subtrees: &[(Number, Include)]) {
        let (outline, mut bits, mut subtrees) = (&mut *self.outline, 0.., subtrees.iter().peekable());
        let tree = outline.trees.len();
        let (name, variant, pauses) = (source.name, self.variant, keys.iter().any(|key| key.role == Role::Pause));
        outline.trees.push(NamedTree { name, variant, nodes: Vec::new(), noted: Vec::new(), pauses });
        self.leaf.into_iter().for_each(|leaf| outline.nodes[leaf].forms.push(tree));
        for (number, key) in (1..).zip(keys) {
            let (facts, written, position) = (source.facts(number), &source[number], outline.nodes.len());
            let parent = if number == 1 { self.leaf } else { Some(outline.position(tree, facts.parent)) };
            let (polled_bit, end) = (facts.has(Facts::POLLS).then(|| bits.next()).flatten(), position + 1);
            outline.nodes.push(Node { key, written, facts, tree, number, parent, end, polled_bit, forms: Vec::new() });
            outline.trees[tree].nodes.push(position);
            outline.trees[tree].noted.extend((key.stray != 0 || polled_bit.is_some()).then_some(position));
            if let Some((_, include)) = subtrees.next_if(|(leaf, _)| *leaf == number) {
                include(&mut Inclusion { outline, leaf: Some(position), variant: "" });
            }
        }
    }
}

impl Outline {
    /// The outline of a type of tree, which is worked out once. A generic type has no static of its own, hence the list.
    pub fn of(include: Include) -> &'static Self {
        struct Known(Include, Outline, OnceBox<Known>);
        static KNOWN: OnceBox<Known> = OnceBox::new();

        let mut link = &KNOWN;
        loop {
            let known = link.get_or_init(|| Box::new(Known(include, Self::new(include), OnceBox::new())));
            // Functions share an address only if they do the same.
            if core::ptr::fn_addr_eq(known.0, include) {
                return &known.1;
            }
            link = &known.2;
        }
    }

    pub fn new(include: impl FnOnce(&mut Inclusion<'_>)) -> Self {
        let mut outline = Self::default();
        include(&mut Inclusion { outline: &mut outline, leaf: None, variant: "" });
        for at in (0..outline.nodes.len()).rev() {
            if let Node { parent: Some(parent), end, .. } = outline.nodes[at] {
                outline.nodes[parent].end = outline.nodes[parent].end.max(end);
            }
        }
        outline.find_lines();
        outline.summarize();
        outline.find_clues();
        outline
    }

    pub fn name(&self) -> &'static str {
        self.trees[0].name
    }

    #[inline]
    pub fn position(&self, tree: usize, node: Number) -> Position {
        self.trees[tree].nodes[usize::from(node - 1)]
    }

    /// From `at` up to the root.
    pub fn upwards(&self, at: Position) -> impl Iterator<Item = Position> {
        successors(Some(at), |&at| self.nodes[at].parent)
    }

    pub fn children(&self, parent: Position) -> impl Iterator<Item = Position> {
        let within = move |at: Position| (at < self.nodes[parent].end).then_some(at);
        successors(within(parent + 1), move |&child| within(self.nodes[child].end))
    }

    /// Whether `at` is `branch` or below it.
    pub fn holds(&self, branch: Position, at: Position) -> bool {
        (branch..self.nodes[branch].end).contains(&at)
    }

    /// The smallest branch that holds both. Of two such branches around one node, the smaller has the higher position.
    pub fn fork(&self, one: Position, other: Position) -> Position {
        self.upwards(one).find(|&branch| self.holds(branch, other)).unwrap_or(0)
    }

    /// The `tree` node in which the tree of `at` stands.
    pub fn leaf_around(&self, at: Position) -> Option<Position> {
        self.nodes[self.position(self.nodes[at].tree, 1)].parent
    }
}

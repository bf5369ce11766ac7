//! A tree's nodes, looked up by id.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::iter;
use core::ops::Index;

use crate::describe::{Class, Facts, Quoted};
use crate::{Describe, NodeId, NodeInfo};

pub const ROOT: NodeId = 0;

/// The characters of source text that a title keeps, so that a long closure does not flood a line.
const TITLE_LENGTH: usize = 48;

/// Why a node cannot be interrupted while it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shield {
    /// It is the exit of a `finally`.
    Exit,
    /// It is the child of an `uninterruptible`.
    Uninterruptible,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub info: NodeInfo,
    pub children: Vec<NodeId>,
    /// Where a frame keeps the score that a `utility` gave it.
    pub score_slot: Option<usize>,
    pub shield: Option<Shield>,
    /// Whether it calls code of the user's, and so is worth timing.
    pub has_code: bool,
}

impl Node {
    pub fn class(&self) -> Class {
        *self.info.facts.class
    }

    /// Whether it is the `cond` or `act` that its parent calls, so that its `Running` means nothing.
    pub fn is_helper(&self) -> bool {
        self.info.facts.has(Facts::HELPER)
    }

    /// Whether an observer is asked for a result to use in its place.
    pub fn can_be_forced(&self) -> bool {
        matches!(self.class(), Class::Condition | Class::Action | Class::Task)
    }

    pub fn is_exit(&self) -> bool {
        self.shield == Some(Shield::Exit)
    }

    /// For a node that goes back to its earlier children on every tick, what to do if one of those is slow.
    pub fn remedy_for_restarts(&self) -> Option<&'static str> {
        match self.class() {
            Class::Reactive(remedy) => Some(remedy),
            Class::Scoring => Some("lower its score, or give it a cooldown with `from = finish`"),
            _ => None,
        }
    }

    /// The shield of the next child to be added.
    fn next_shield(&self) -> Option<Shield> {
        match self.class() {
            Class::Exiting if self.is_leaf() => Some(Shield::Exit),
            Class::Holding => Some(Shield::Uninterruptible),
            _ => None,
        }
    }

    pub fn is_leaf(&self) -> bool {
        self.children.is_empty()
    }

    /// What a person would call the node: its label, else the name of its code, else its keyword.
    pub fn title(&self) -> String {
        let written = self.info.written;
        match self.class() {
            _ if !written.label.is_empty() => Quoted(written.label).to_string(),
            Class::Condition | Class::Action | Class::Task | Class::Subtree | Class::Custom => shortened(written.name),
            _ if written.parameters.is_empty() => written.kind.into(),
            _ => format!("{}<{}>", written.kind, shortened(written.parameters)),
        }
    }
}

fn has_code(NodeInfo { written, facts, .. }: &NodeInfo) -> bool {
    !written.name.is_empty() || written.parameters.contains('{') || *facts.class == Class::Scoring
}

fn shortened(source: &str) -> String {
    match source.char_indices().nth(TITLE_LENGTH) {
        Some((end, _)) => format!("{}…", &source[..end]),
        None => source.into(),
    }
}

/// A clone shares the nodes.
#[derive(Clone, Debug)]
pub struct Layout {
    pub identity: u64,
    /// `None` for the ids that a smaller variant of an enum of trees leaves unused.
    nodes: Arc<[Option<Node>]>,
    pub score_slots: usize,
}

impl Layout {
    pub fn of(tree: &dyn Describe) -> Self {
        let mut nodes: Vec<Option<Node>> = Vec::new();
        let mut score_slots = 0;
        tree.for_each_node(&mut |info| {
            let info = NodeInfo { running: None, ..info };
            let mut node =
                Node { info, children: Vec::new(), score_slot: None, shield: None, has_code: has_code(&info) };
            if let Some(parent) = info.parent.and_then(|parent| nodes[parent as usize].as_mut()) {
                if parent.class() == Class::Scoring {
                    node.score_slot = Some(score_slots);
                    score_slots += 1;
                }
                node.shield = parent.next_shield();
                parent.children.push(info.id);
            }
            nodes.resize(info.id as usize, None);
            nodes.push(Some(node));
        });
        Self { identity: tree.identity(), nodes: nodes.into(), score_slots }
    }

    /// One more than the highest id.
    pub fn ids(&self) -> usize {
        self.nodes.len()
    }

    #[cfg(feature = "live")]
    pub fn get(&self, id: NodeId) -> Option<&Node> {
        self.nodes.get(id as usize)?.as_ref()
    }

    /// In order of id, so each parent comes before its children.
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().flatten()
    }

    /// The nodes above `node`, from its parent to the root.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(self[node].info.parent, |&above| self[above].info.parent)
    }

    /// `top` and all the nodes below it.
    pub fn branch(&self, top: NodeId) -> impl Iterator<Item = &Node> {
        let depth = self[top].info.depth;
        self.nodes[top as usize..]
            .iter()
            .flatten()
            .take_while(move |node| node.info.id == top || node.info.depth > depth)
    }
}

impl Index<NodeId> for Layout {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        self.nodes[id as usize].as_ref().expect("a tree reports only the nodes that it describes")
    }
}

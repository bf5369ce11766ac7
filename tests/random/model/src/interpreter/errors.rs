//! Errors: how far one goes, and what it cuts short.

use super::{Interpreter, Manner, Visit};
use crate::plan::Outcome::{self, F};
use crate::plan::{Form, Id, Kind, above};

/// An `Err` that ends the tick of some tree.
#[derive(Clone, Copy)]
pub(super) struct Error {
    pub node: Id,
    /// The root of the outermost tree that it reaches.
    pub catcher: Id,
}

impl Interpreter {
    /// Whether the code at `id`, which has just been called, gave an `Err`.
    pub(super) fn errs(&mut self, id: Id) -> bool {
        let errs = self.nodes[id].fallible && self.world.errs(id);
        if errs {
            self.raise(id);
        }
        errs
    }

    pub(super) fn raise(&mut self, node: Id) {
        self.visits.push(Visit::Erred(node));
        let Some(catcher) = self.catcher(node) else { return };
        if catcher == 0 && std::mem::take(&mut self.can_abort) {
            self.visits.push(Visit::Aborted(node));
        }
        self.errors.push(Error { node, catcher });
    }

    fn catcher(&self, id: Id) -> Option<Id> {
        let holder = |id: Id| self.nodes[id].parent.filter(|&parent| matches!(self.nodes[parent].kind, Kind::Tree(..)));
        let root = above(&self.nodes, id).find(|&id| id == 0 || holder(id).is_some())?;
        let leaf = holder(root).filter(|&leaf| !matches!(self.nodes[leaf].kind, Kind::Tree(Form::HidingVariant, _)));
        self.nodes[root].declares.then(|| leaf.and_then(|leaf| self.catcher(leaf)).unwrap_or(root))
    }

    /// Whether an error has ended the tick of a tree that `id` is in.
    pub(super) fn is_aborted(&self, id: Id) -> bool {
        self.errors.iter().any(|error| above(&self.nodes, id).any(|it| it == error.catcher))
    }

    /// Ticks the tree from `root`. If an error goes no further than that, halts the tree and gives the erring node.
    pub(super) fn tick_tree(&mut self, root: Id) -> (Outcome, Option<Id>) {
        let outcome = self.tick(root);
        let Some(error) = self.errors.iter().copied().find(|error| error.catcher == root) else {
            return (outcome, None);
        };
        self.abort(root);
        (F, Some(error.node))
    }

    /// Halts the tree from `root` as the game would.
    pub(super) fn abort(&mut self, root: Id) {
        let released = std::mem::take(&mut self.released);
        self.halt(root, Manner::Now);
        self.released = released;
        self.errors.retain(|error| error.catcher != root);
        self.branch_of(root).for_each(|id| self.kept[id].event = None);
    }

    /// Ticks an exit in a halt, which has its turn even after an error.
    pub(super) fn tick_despite_errors(&mut self, exit: Id) {
        let earlier = std::mem::take(&mut self.errors);
        self.tick(exit);
        self.errors.splice(..0, earlier);
    }
}

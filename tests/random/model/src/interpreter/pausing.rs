//! The path that a `resumable` remembers.

use super::Interpreter;
use crate::plan::{CoolsFrom, Id, Kind, Outcome, is_exit, is_used};

impl Interpreter {
    pub(super) fn resumable(&mut self, child: Id) -> Outcome {
        self.tally.resumptions += usize::from(self.is_paused(child));
        let outcome = self.tick(child);
        self.unpause(child);
        outcome
    }

    pub(super) fn is_paused(&self, id: Id) -> bool {
        self.kept[id].paused.is_some()
    }

    /// Whether a parent that keeps its place goes straight to `id`.
    pub(super) fn is_under_way(&self, id: Id) -> bool {
        self.is_running(id) || self.is_paused(id)
    }

    /// Gives a node that is being entered what it keeps through a pause.
    pub(super) fn restore(&mut self, id: Id) {
        let Some(paused) = self.kept[id].paused.take() else {
            if self.nodes[id].kind == Kind::Finally {
                self.unpause(self.nodes[id].children[1]);
            }
            return;
        };
        match self.nodes[id].kind {
            Kind::Repeat(_) | Kind::Retry(_) | Kind::ForEach => self.runs[id].count = paused.count,
            Kind::RandomSequence(_) | Kind::RandomSelector(_) => self.runs[id].finished = paused.finished,
            Kind::Delay(_) => self.runs[id].expired = self.is_paused(id + 1),
            _ => {}
        }
    }

    pub(super) fn pause_below(&mut self, id: Id) {
        for child in self.nodes[id].children.clone() {
            let is_helper = child == id + 1 && self.nodes[id].kind.calls_its_first_child();
            let is_on_path =
                self.is_running(child) || self.put_off.contains(&child) || self.erred.contains(&child) && !is_helper;
            if !is_on_path || is_exit(&self.nodes, child) || self.runs[id].leaving == Some(child) {
                continue;
            }
            self.kept[child].paused = Some(self.runs[child].clone());
            let kind = &self.nodes[child].kind;
            let ends_path =
                *kind == Kind::Resumable || self.ends_a_put_off_path(child) && self.is_last_above_put_off(child);
            if !ends_path && !self.erred.contains(&child) {
                self.pause_below(child);
            }
        }
    }

    /// Whether a start was put off in the lane of `id`, with no such node and no `resumable` in between.
    fn is_last_above_put_off(&self, id: Id) -> bool {
        self.nodes[id].children.iter().any(|&child| {
            let kind = &self.nodes[child].kind;
            let is_between = !self.ends_a_put_off_path(child) && !kind.has_lanes() && *kind != Kind::Resumable;
            self.put_off.contains(&child) || self.is_running(child) && is_between && self.is_last_above_put_off(child)
        })
    }

    /// Forgets the place in the branch from `id`.
    pub(super) fn unpause(&mut self, id: Id) {
        self.kept[id].paused = None;
        if self.nodes[id].kind == Kind::Resumable {
            return;
        }
        // An error, or a start that is put off, may have kept the tick from a lane that is still paused.
        let is_cut_short = match &self.nodes[id].kind {
            Kind::Finally => self.put_off.contains(&id),
            kind => kind.has_lanes() && self.is_running(id),
        };
        for child in self.nodes[id].children.clone() {
            if !(is_cut_short && self.is_paused(child)) {
                self.unpause(child);
            }
        }
    }

    /// Whether a node has something to drop or give back when a start below it is put off.
    fn ends_a_put_off_path(&self, id: Id) -> bool {
        match &self.nodes[id].kind {
            Kind::Switch(_) => self.branch_of(id).any(|user| is_used(&self.nodes, id, user)),
            kind => kind.binds_a_value() || matches!(kind, Kind::Cooldown(_, Some(CoolsFrom::Start))),
        }
    }
}

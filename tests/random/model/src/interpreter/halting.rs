//! Halts, and the exits that they run.

use super::{Interpreter, Visit};
use crate::log::Call;
use crate::plan::{CoolsFrom, Id, Kind};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Manner {
    /// Waits for no exit.
    Now,
    /// The same, for a new branch that has to wait for the exit of the old one.
    PutOff,
    /// Stops at an exit that returns R, and leaves all above it running.
    Patient,
    /// A patient halt in a later tick, which ticks the exits that it stopped at.
    CarriedOn,
}

impl Interpreter {
    pub(super) fn halt(&mut self, id: Id, manner: Manner) {
        if !self.is_running(id) {
            return;
        }
        match self.nodes[id].kind {
            Kind::Finally => self.leave(id, manner),
            Kind::Resumable => {
                self.pause_below(id);
                self.halt_children(id, manner);
            }
            Kind::Tree(..) => {
                let earlier = self.errors.len();
                self.halt_children(id, manner);
                // After an error in one of its exits, a subtree waits for no other.
                if let Some(&root) = self.nodes[id].children.last().filter(|_| self.errors.len() > earlier) {
                    self.abort(root);
                }
            }
            _ => self.halt_children(id, manner),
        }
        if self.running_child(id).is_some() {
            return;
        }
        match self.nodes[id].kind {
            Kind::Task | Kind::FreshTask { .. } => self.world.record(id, Call::Halt, self.ages[id]),
            Kind::Custom => self.world.record(id, Call::RuleHalt, self.kept[id].count as u32),
            Kind::OnEvent(_) if manner == Manner::PutOff => self.kept[id].event = Some(self.runs[id].value),
            Kind::Cooldown(_, Some(CoolsFrom::Start)) if manner == Manner::PutOff => self.kept[id].since = None,
            _ => self.promises[id] = None,
        }
        self.runs[id].running = false;
        self.visits.push(Visit::Halted(id));
    }

    pub(super) fn halt_children(&mut self, id: Id, manner: Manner) {
        for child in self.nodes[id].children.clone() {
            self.halt(child, manner);
        }
    }

    fn leave(&mut self, finally: Id, manner: Manner) {
        let (exit, child) = (finally + 1, self.nodes[finally].children[1]);
        if !self.is_running(exit) {
            self.halt(child, manner);
            if !self.is_running(child) {
                self.tick_despite_errors(exit);
            }
        } else if manner == Manner::CarriedOn {
            self.tick_despite_errors(exit);
        }
        if matches!(manner, Manner::Now | Manner::PutOff) {
            self.halt(exit, Manner::Now);
        }
    }
}

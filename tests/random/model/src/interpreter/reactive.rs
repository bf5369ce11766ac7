//! The nodes that choose again on every tick, and the holds that keep them from it.

use std::task::Poll;

use super::parameters::fixed;
use super::{Interpreter, Manner};
use crate::World;
use crate::plan::Outcome::{self, F, R};
use crate::plan::{Id, Kind, Number, Source};

impl Interpreter {
    /// The whole tick of a reactive node whose halt of `leaving` has yet to complete.
    pub(super) fn carry_on(&mut self, id: Id, leaving: Id) -> Outcome {
        self.tally.carried_halts += 1;
        self.halt(leaving, Manner::CarriedOn);
        self.runs[id].leaving = self.is_running(leaving).then_some(leaving);
        R
    }

    /// Halts the `child` of a reactive node, and says whether the halt is complete.
    pub(super) fn abandon(&mut self, id: Id, child: Id) -> bool {
        self.halt(child, Manner::Patient);
        if self.is_running(child) {
            self.runs[id].leaving = Some(child);
        }
        !self.is_running(child)
    }

    pub(super) fn abandon_others(&mut self, id: Id, chosen: Option<Id>) -> bool {
        let children = self.nodes[id].children.clone();
        children.into_iter().all(|child| Some(child) == chosen || self.abandon(id, child))
    }

    /// A `sequence`, a `selector` or a `guard`.
    pub(super) fn by_priority(&mut self, id: Id, children: &[Id], goes_on: Outcome) -> Outcome {
        let skipped = self.held_child(id).map_or(0, |held| children.partition_point(|&child| child < held));
        self.contest(id, &children[skipped..], goes_on)
    }

    pub(super) fn utility(&mut self, id: Id, margin: Option<Number>, scores: &[Number]) -> Outcome {
        let held = self.held_child(id);
        if let Some(outcome) = held.map(|held| self.tick(held)).filter(|&outcome| outcome != F) {
            return outcome;
        }
        let margin = margin.map_or(0.0, |margin| fixed(margin).unwrap_or_else(|| self.world.number(id)));
        let mut ranked = Vec::new();
        for (&child, &score) in self.nodes[id].children.iter().zip(scores) {
            let plain = self.worth(child, score);
            let favoured = self.is_running(child) && !(plain + margin).is_nan();
            if !plain.is_nan() && Some(child) != held {
                ranked.push((child, if favoured { plain + margin } else { plain }));
            }
        }
        ranked.sort_by(|a, b| b.1.partial_cmp(&a.1).unwrap());
        self.contest(id, &Vec::from_iter(ranked.into_iter().map(|(child, _)| child)), F)
    }

    /// Ticks `children` for as long as they give `goes_on`, and abandons all but the one that does not.
    fn contest(&mut self, id: Id, children: &[Id], goes_on: Outcome) -> Outcome {
        for &child in children {
            if self.runs[id].leaving == Some(child) {
                return R;
            }
            let outcome = self.tick(child);
            if outcome == goes_on {
                continue;
            }
            if !self.is_aborted(id) && self.abandon_others(id, Some(child)) {
                return outcome;
            }
            if !self.is_aborted(id) {
                self.halt(child, Manner::PutOff);
            } else if self.nodes[id].children.iter().any(|&rival| rival != child && self.is_running(rival)) {
                // It has not won, so it is dropped at once, and the rival keeps the place.
                self.tally.errors_beside_rivals += 1;
                self.halt(child, Manner::Now);
                self.erred.remove(&child);
                self.put_off.remove(&child);
            }
            return R;
        }
        if self.abandon_others(id, None) { goes_on } else { R }
    }

    pub(super) fn on_event(&mut self, id: Id, source: Source, child: Id) -> Outcome {
        if self.held_child(id).is_none() {
            let event = if let Poll::Ready(event) = self.ask(id, source, World::event) { event } else { None };
            if self.is_aborted(id) {
                return if self.is_running(child) { R } else { F };
            }
            match event.or(self.runs[id].waiting.take()).or(self.kept[id].event.take()) {
                Some(event) if self.abandon(id, child) => self.runs[id].value = event,
                Some(event) => {
                    self.runs[id].waiting = Some(event);
                    return R;
                }
                None if self.is_running(child) => {}
                None => return F,
            }
        }
        self.tick(child)
    }

    pub(super) fn uninterruptible(&mut self, id: Id, child: Id) -> Outcome {
        if self.released && !self.is_running(id) && !self.is_paused(child) {
            self.tally.yields += 1;
            return R;
        }
        let was_running = self.is_running(child);
        let outcome = self.tick(child);
        self.released |= was_running && outcome != R;
        outcome
    }

    pub(super) fn held_child(&mut self, id: Id) -> Option<Id> {
        let held = self.running_child(id).filter(|&child| self.holds(child));
        self.tally.holds += usize::from(held.is_some());
        held
    }

    fn holds(&self, id: Id) -> bool {
        let node = &self.nodes[id];
        matches!(node.kind, Kind::Uninterruptible | Kind::Finally) && self.is_running(node.children[0])
            || node.children.iter().any(|&child| self.is_running(child) && self.holds(child))
    }
}

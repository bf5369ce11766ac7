//! Making a state that the tree could be in out of the records that were found in it.
//!
//! The nodes above a running one run too. One that cannot is cut off with all below it, and whatever is owed a halt
//! there is left as a stray. Every load goes through here, so no save, however damaged, can make a tick panic.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::time::Duration;

use serde::Serialize;

use super::blob;
use super::key::Role;
use super::mark::Mark;
use super::outline::{Outline, Position};
use super::values::{Leaving, Time};
use crate::describe::Facts;
use crate::engine::Number;

/// A load has no clock. A timer that is set to this finds the clock set back, and counts from the next tick.
const FAR_FUTURE: Time = Time(Duration::from_nanos(i64::MAX as u64));

#[derive(Clone, Default)]
pub struct Entry<'a> {
    pub mark: Mark,
    /// Empty if it has none.
    pub value: Cow<'a, [u8]>,
    /// The index of its record.
    pub record: Option<u32>,
    /// Whether an earlier attempt has shown that it cannot run.
    pub is_barred: bool,
    /// Whether its parent is to start it in the next tick, and must not take it for finished.
    pub is_due: bool,
    /// Whether a running path ends at or below it.
    has_end: bool,
    /// Whether one of its children has been left running or paused.
    has_child: bool,
}

pub struct Draft<'a> {
    pub outline: &'static Outline,
    /// For each node.
    pub entries: Vec<Entry<'a>>,
    /// Whether this is the tree that was saved.
    pub is_unedited: bool,
}

impl Draft<'_> {
    /// `moved` gives the present position for one in the save.
    pub fn mend(&mut self, moved: &dyn Fn(Position) -> Option<Position>) {
        let mut touched = Vec::with_capacity(16);
        for at in (0..self.entries.len()).rev() {
            if self.is(at, Mark::ANY) || self.entries[at].record.is_some() {
                self.extend_upwards(at);
                touched.push(at);
            }
        }
        touched.iter().rev().for_each(|&at| self.admit(at));
        touched.iter().for_each(|&at| self.restart_if_bereft(at));
        touched.iter().for_each(|&at| self.find_parent_of_turn(at));
        touched.iter().rev().for_each(|&at| self.fit_value(at, moved));
    }

    pub fn is(&self, at: Position, flags: u8) -> bool {
        self.entries[at].mark.has(flags)
    }

    fn set(&mut self, at: Position, flags: u8, to: bool) {
        self.entries[at].mark.set(flags, to);
    }

    fn has_value(&self, at: Position) -> bool {
        !self.entries[at].value.is_empty()
    }

    fn role(&self, at: Position) -> Role {
        self.outline.nodes[at].key.role
    }

    fn is_detached(&self, at: Position) -> bool {
        self.outline.nodes[at].is_root() && self.is(at, Mark::DETACHED)
    }

    fn extend_upwards(&mut self, at: Position) {
        let runs = self.is(at, Mark::RUNNING);
        if runs {
            self.set(at, Mark::PAUSED, false);
            self.entries[at].has_end |= self.is(at, Mark::ENDS);
        }
        let Some(parent) = self.outline.nodes[at].parent else { return };
        if runs && !self.is_detached(at) && !(self.outline.nodes[at].is_root() && self.is(parent, Mark::STRAY)) {
            self.set(parent, Mark::RUNNING, true);
            self.entries[parent].has_end |= self.entries[at].has_end;
        } else if self.is(at, Mark::PAUSED) && self.role(parent) != Role::Pause {
            self.set(parent, Mark::PAUSED, true);
        }
        if self.is(at, Mark::POLLED) {
            self.outline.leaf_around(at).into_iter().for_each(|leaf| self.set(leaf, Mark::POLLED, true));
        }
    }

    /// Leaves the node on its path only if it and its parent can go on so.
    fn admit(&mut self, at: Position) {
        let (node, entry, has_value) = (&self.outline.nodes[at], &self.entries[at], self.has_value(at));
        let (key, is_saved) = (node.key, entry.record.is_some());
        let is_whole = match key.role {
            Role::Task | Role::DrawnTimer | Role::Event => has_value,
            _ => true,
        };
        let is_shut = entry.is_barred || has_value && key.shuts;
        let can_run = node.facts.has(Facts::RUNS) && !node.facts.has(Facts::HELPER) && !is_shut;
        let runs = self.is(at, Mark::RUNNING) && can_run && is_whole && self.may_run(at);
        let is_owed = match key.role {
            Role::Subtree => !entry.is_barred,
            // It has a value once its exit has begun.
            Role::Exit => is_saved && !has_value,
            _ => has_value && key.stray != 0,
        };
        let strays = !runs && self.is(at, Mark::STARTED) && is_owed;
        let is_paused = !strays && self.is(at, Mark::PAUSED) && can_run && self.may_pause(at);
        self.set(at, Mark::RUNNING, runs);
        self.set(at, Mark::PAUSED, is_paused);
        self.set(at, Mark::STRAY, strays);
        if let Some(parent) = node.parent.filter(|_| runs || is_paused) {
            self.entries[parent].has_child = true;
        }
    }

    fn has_own_lane(&self, at: Position, parent: Position) -> bool {
        self.outline.nodes[at].is_root() || self.outline.nodes[parent].facts.has(Facts::CONCURRENT)
    }

    fn may_run(&self, at: Position) -> bool {
        let node = &self.outline.nodes[at];
        let Some(parent) = node.parent.filter(|_| !self.is_detached(at)) else { return true };
        let (own, above) = (&self.entries[at], &self.entries[parent]);
        let is_its_turn = match self.role(parent) {
            // A subtree that strays is halted as a whole.
            Role::Subtree => return self.is(parent, Mark::STARTED),
            Role::Exit => (at == parent + 1) == self.has_value(parent),
            // A branch that its running leaf has been moved out of gives way to that leaf.
            _ => self.has_own_lane(at, parent) || !above.has_child && (own.has_end || !above.has_end),
        };
        is_its_turn && self.is(parent, Mark::RUNNING) && (!node.key.is_bound || self.has_value(parent))
    }

    fn may_pause(&self, at: Position) -> bool {
        let Some(parent) = self.outline.nodes[at].parent else { return self.is_detached(at) };
        let has_own_lane = self.has_own_lane(at, parent);
        match self.role(parent) {
            Role::Pause => true,
            Role::Exit if at == parent + 1 => false,
            _ if self.is(parent, Mark::PAUSED) => has_own_lane || !self.entries[parent].has_child,
            // The halt that pauses it may still be waiting for an exit. In a box, the `resumable` may be out of sight.
            _ => {
                let is_resumable = || self.outline.upwards(parent).any(|above| self.role(above) == Role::Pause);
                self.is(parent, Mark::RUNNING) && has_own_lane && (self.is_unedited || is_resumable())
            }
        }
    }

    /// To run without a child means something else to these: a `limiter`, for one, has then expired.
    fn restart_if_bereft(&mut self, at: Position) {
        let node = &self.outline.nodes[at];
        let minds = node.key.role == Role::Event || node.key.role == Role::Timer && node.facts.has(Facts::RUNS_ALONE);
        if minds && self.is(at, Mark::RUNNING) && !self.is(at, Mark::ENDS) {
            let has_child = self.outline.children(at).any(|child| self.is(child, Mark::RUNNING));
            self.set(at, Mark::RUNNING, has_child);
        }
        // No tick would reach the strays in an idle subtree.
        if self.is(at, Mark::STRAY) {
            let mut inner = at;
            while let Some(leaf) = self.outline.leaf_around(inner).filter(|&leaf| !self.is(leaf, Mark::STARTED)) {
                self.set(leaf, Mark::PAUSED, false);
                self.set(leaf, Mark::STRAY, !self.entries[leaf].is_barred);
                inner = leaf;
            }
        }
    }

    /// A child that has had its turn, or is next, may have been wrapped since.
    fn find_parent_of_turn(&mut self, at: Position) {
        let (outline, flags) = (self.outline, self.entries[at].mark.0 & (Mark::DONE | Mark::NEXT));
        if flags == 0 {
            return;
        }
        let takes_turns = |parent: Position| match self.role(parent) {
            Role::Place => true,
            role => self.is(parent, Mark::PLACED) && (role == Role::Order || outline.nodes[parent].joins()),
        };
        let child = outline.upwards(at).find(|&child| outline.nodes[child].parent.is_some_and(takes_turns));
        self.set(at, flags, false);
        let Some(child) = child else { return };
        self.set(child, flags, true);
        outline.nodes[child].parent.into_iter().for_each(|parent| self.fit_place(parent));
    }

    fn put(&mut self, at: Position, value: impl Serialize) {
        self.entries[at].value = blob::encode(&value).unwrap_or_default().into();
    }

    fn is_done(&self, child: Position) -> bool {
        self.is(child, Mark::DONE) && !self.is(child, Mark::PLACED)
    }

    /// Drops the state of a run that has ended, begins that of a new parent, and renumbers what speaks of other nodes.
    fn fit_value(&mut self, at: Position, moved: &dyn Fn(Position) -> Option<Position>) {
        let (outline, is_new, runs) = (self.outline, !self.has_value(at), self.is(at, Mark::RUNNING));
        let (node, children) = (&outline.nodes[at], || outline.children(at));
        if runs && node.joins() {
            children().for_each(|child| self.entries[child].is_due = !self.is(child, Mark::PLACED | Mark::DONE));
        }
        if self.is(at, Mark::STRAY) && node.key.slot.is_some() && self.is_crowded_out(at) {
            self.set(at, Mark::STRAY, false);
        }
        let (has_place, is_started) = (self.is(at, Mark::PLACED), self.is(at, Mark::STARTED));
        let keeps = match node.key.role {
            Role::Place => return self.fit_place(at),
            Role::Order if has_place => return self.fit_order(at),
            Role::Exit if runs && !is_new => return self.fit_sequel(at, moved),
            Role::Wait | Role::Timer if runs && is_new => return self.put(at, FAR_FUTURE),
            Role::Successes if runs => {
                let saved = blob::decode::<usize>(&self.entries[at].value).unwrap_or(0);
                return self.put(at, saved.min(children().filter(|&child| self.is_done(child)).count()));
            }
            Role::Wait | Role::Timer | Role::DrawnTimer | Role::Flag => runs,
            Role::Ticks | Role::Rounds => has_place,
            Role::Value | Role::Cases => is_started,
            Role::Item => has_place || is_started,
            Role::Task => node.key.is_stored() || is_started,
            Role::Event | Role::Cooling | Role::Throttle | Role::Outcome | Role::Total | Role::Rule | Role::Subtree => {
                true
            }
            Role::Leaf | Role::Branch | Role::Pause | Role::Order | Role::Exit | Role::Successes => false,
        };
        if !keeps {
            self.entries[at].value = Cow::default();
        }
    }

    /// Whether the slot of a stray is needed by another node, which it could not run beside since the edit.
    fn is_crowded_out(&self, at: Position) -> bool {
        let node = &self.outline.nodes[at];
        let mut others = self.outline.trees[node.tree].nodes.iter().copied().filter(|&other| other != at);
        others.any(|other| {
            let claims = self.is(other, if other < at { Mark::STARTED } else { Mark::RUNNING });
            claims && self.has_value(other) && self.outline.nodes[other].key.slot == node.key.slot
        })
    }

    /// A `resume_sequence` whose next child is gone goes on after the one before that.
    fn fit_place(&mut self, at: Position) {
        if self.role(at) != Role::Place {
            return;
        }
        let (children, count) = (|| self.outline.children(at), self.outline.children(at).count());
        let with = |flags| children().position(|child| self.is(child, flags));
        let after_done = || with(Mark::DONE).map(|done| (done + 1) % count);
        self.put(at, with(Mark::RUNNING).or_else(|| with(Mark::NEXT)).or_else(after_done).unwrap_or(0));
    }

    /// Those that have had their turn, the present one, and the rest, each in their saved order.
    fn fit_order(&mut self, at: Position) {
        let (_, saved): (u32, Vec<usize>) = blob::decode(&self.entries[at].value).unwrap_or_default();
        let stages = self.outline.children(at).map(|child| match self.is(child, Mark::PLACED) {
            true => 1,
            false if self.is(child, Mark::DONE) => 0,
            false => 2,
        });
        let stages = Vec::from_iter(stages);
        let mut order = Vec::from_iter(0..stages.len());
        order.sort_by_cached_key(|&nth| (stages[nth], saved.iter().position(|&other| other == nth)));
        let turn = order.iter().position(|&nth| stages[nth] == 1).unwrap_or(0);
        self.put(at, (turn, order));
    }

    fn fit_sequel(&mut self, at: Position, moved: &dyn Fn(Position) -> Option<Position>) {
        let outline = self.outline;
        let trees_up = |fork| {
            let roots =
                outline.upwards(at).take_while(|&it| Some(it) != fork).filter(|&it| outline.nodes[it].is_root());
            roots.count().try_into().unwrap_or(u8::MAX)
        };
        let sequel: (Number, u8) = match blob::decode(&self.entries[at].value) {
            Ok(Leaving::With(succeeded)) => (0, succeeded.into()),
            Ok(Leaving::For(fork)) => match moved(fork).filter(|&fork| fork != at && outline.holds(fork, at)) {
                Some(fork) => (outline.nodes[fork].number, trees_up(Some(fork))),
                None => (0, 0),
            },
            Ok(Leaving::Outwards(node, further)) => (node, trees_up(None).saturating_add(further)),
            Err(_) => (0, 0),
        };
        self.put(at, sequel);
        self.entries[at + 1].is_due = !self.is(at + 1, Mark::RUNNING);
    }
}

//! Writing a tree: a record for each node that has state.
//!
//! For each node that keeps something, `bt!` calls the method of that name on a [`Writer`].

use alloc::vec;
use alloc::vec::Vec;
use core::mem::replace;
use core::ops::Range;
use core::time::Duration;

use serde::Serialize;
use serde::de::value::Error;

use super::blob::{self, Encoder};
use super::key::{Role, has_bit};
use super::layout;
use super::mark::Mark;
use super::outline::{Outline, Position};
use super::place::Place;
use super::seed::Sower;
use super::tree::{Done, Save, SaveSeed, SaveTree};
use super::values::{Leaving, Pair, Time};
use crate::Status;
use crate::decide::{Bookmark, Count, Order, Timer, Width};
use crate::describe::Facts;
use crate::engine::{AnyState, Call, Number, Root, Sequel};

/// The name of the one part in the seed of a subtree that is built on entry and is idle.
pub const POLLED_BITS: &str = "";

pub fn to_bytes<T: SaveTree>(tree: &T) -> Result<Vec<u8>, Error> {
    let outline = Outline::of(T::include);
    let (entries, values) = (vec![Entry::default(); outline.nodes.len()], Encoder::with_capacity(512));
    let mut writer = Writer { outline, entries, values, tree: 0 };
    tree.sow(&mut Sower(&mut writer.values))?;
    let seed = writer.values.bytes.len();
    tree.save(&mut writer, &[0])?;
    Ok(writer.finish(seed))
}

impl<B: SaveSeed<Nodes = N, State = S>, N: Save<S>, S: AnyState> SaveTree for Root<B, N, S> {
    fn sow(&self, sower: &mut Sower<'_>) -> Done {
        B::sow(&self.nodes, &self.state, sower)
    }

    fn save(&self, writer: &mut Writer, forms: &[usize]) -> Done {
        let outer = replace(&mut writer.tree, forms[0]);
        writer.mark_nodes(&|lane| self.state.at(lane), self.state.polled(), B::notes(&self.state));
        self.nodes.save(&self.state, writer)?;
        writer.tree = outer;
        Ok(())
    }
}

#[derive(Clone, Default)]
struct Entry {
    mark: Mark,
    /// Whether its lane has a path, or is due to get one.
    is_lane_busy: bool,
    has_run: bool,
    /// Whether another node's value speaks of it.
    is_cited: bool,
    value: Range<usize>,
}

impl Entry {
    fn is_blank(&self) -> bool {
        !self.mark.has(Mark::ANY) && self.value.is_empty()
    }
}

pub struct Writer {
    outline: &'static Outline,
    entries: Vec<Entry>,
    values: Encoder,
    /// The tree that is being written.
    tree: usize,
}

impl Writer {
    /// Works out how the nodes of a tree stand. What has no effect, such as the lane of an idle node, is left out.
    fn mark_nodes(&mut self, at: &dyn Fn(usize) -> Number, polled: &[u8], notes: &[u8]) {
        let tree = &self.outline.trees[self.tree];
        let leaf = self.outline.nodes[tree.nodes[0]].parent;
        let are_bits_fresh = leaf.is_none_or(|leaf| self.entries[leaf].mark.has(Mark::POLLED));
        let mut next = 0;
        while let Some(&position) = tree.nodes.get(next) {
            let facts = self.outline.nodes[position].facts;
            if let Some(lane) = facts.lane {
                self.mark_path(position, at(lane.into()), tree.nodes.len() as Number);
            }
            let may_go_on = tree.pauses || self.entries[position].mark.has(Mark::PLACED);
            next = if may_go_on { next + 1 } else { facts.last.into() };
        }
        for &position in &tree.noted {
            let node = &self.outline.nodes[position];
            let (entry, has_note) = (&mut self.entries[position], |note| note != 0 && has_bit(notes, note));
            entry.mark.set(Mark::STRAY, has_note(node.key.stray));
            entry.mark.set(Mark::POLLED, are_bits_fresh && node.polled_bit.is_some_and(|nth| has_bit(polled, nth)));
            entry.has_run = has_note(node.key.ran);
        }
    }

    /// Marks a node whose lane is at `end`, in a tree of `len` nodes.
    #[inline]
    fn mark_path(&mut self, position: Position, end: Number, len: Number) {
        let (node, mut mark) = (&self.outline.nodes[position], Mark::default());
        let above = node.parent.map_or(Mark::default(), |parent| self.entries[parent].mark);
        let holds = |end| (node.number..=node.facts.last).contains(&end);
        if holds(end) && (node.is_root() || above.has(Mark::RUNNING)) {
            mark.set(Mark::RUNNING | Mark::ENDS, true);
            mark.set(Mark::DETACHED, node.is_root() && node.parent.is_some() && !above.has(Mark::STARTED));
        } else if holds(end.saturating_sub(len)) {
            let counts = node.parent.is_none_or(|parent| above.has(Mark::PLACED) || self.role(parent) == Role::Pause);
            mark.set(Mark::PAUSED | Mark::ENDS, counts);
            mark.set(Mark::DETACHED, node.parent.is_none());
        }
        if let Some(parent) = node.parent {
            if mark.has(above.0 & Mark::PLACED) {
                self.entries[parent].mark.set(Mark::ENDS, false);
            }
            mark.set(Mark::DONE, end == 0 && above.has(Mark::RUNNING) && self.outline.nodes[parent].joins());
        }
        (self.entries[position].mark, self.entries[position].is_lane_busy) = (mark, end != 0);
    }

    /// Whether the node needs a record. Most of a path follows from its end, and so does a subtree's polled bit.
    #[inline]
    fn has_record(&self, position: Position, entry: &Entry) -> bool {
        if !entry.mark.has(Mark::ANY) || !entry.value.is_empty() {
            return !entry.is_blank();
        }
        let node = &self.outline.nodes[position];
        let implied = if node.forms.is_empty() { Mark::PLACED } else { Mark::PLACED | Mark::POLLED };
        // Such a step keeps its parent's place if the end of the path is removed.
        let is_later_step = node.parent.is_some_and(|parent| {
            let facts = self.outline.nodes[parent].facts;
            facts.has(Facts::RESUMES) && !facts.has(Facts::CONCURRENT) && position != parent + 1
        });
        let matters = is_later_step || matches!(node.key.role, Role::Exit | Role::Pause);
        entry.mark.has(!implied) || entry.is_cited || entry.mark.has(Mark::PLACED) && matters
    }

    /// The save, given the length of the seed, which is the first of the values.
    fn finish(&self, seed: usize) -> Vec<u8> {
        let (values, entries) = (&self.values.bytes, self.entries.iter().enumerate());
        let records = entries.filter(|(position, entry)| self.has_record(*position, entry));
        let records = records.map(|(position, entry)| (position, entry.mark, &values[entry.value.clone()]));
        layout::write(self.outline, &values[..seed], records, values.len() + 256)
    }

    fn role(&self, position: Position) -> Role {
        self.outline.nodes[position].key.role
    }

    #[inline]
    fn position(&self, node: Number) -> Position {
        self.outline.position(self.tree, node)
    }

    #[inline]
    fn is(&self, node: Number, flags: u8) -> bool {
        self.entries[self.position(node)].mark.has(flags)
    }

    fn mark_child(&mut self, node: Number, nth: u32, flag: u8) {
        if let Some(child) = self.outline.children(self.position(node)).nth(nth as usize) {
            self.entries[child].mark.set(flag, true);
        }
    }

    fn put_with(&mut self, node: Number, write: impl FnOnce(&mut Encoder) -> Done) -> Done {
        let (position, start) = (self.position(node), self.values.bytes.len());
        write(&mut self.values)?;
        self.entries[position].value = start..self.values.bytes.len();
        Ok(())
    }

    fn put(&mut self, node: Number, value: Option<impl Serialize>) -> Done {
        value.map_or(Ok(()), |value| self.put_with(node, |encoder| value.serialize(encoder)))
    }

    /// Writes the state of a run. Unless the node has one of `flags`, its slots are another's.
    fn of_run<T: Serialize>(&mut self, node: Number, flags: u8, value: impl FnOnce() -> T) -> Done {
        self.put(node, self.is(node, flags).then(value))
    }

    /// A task or a rule that is built with the tree. Until it has run, or if it has no fields, it comes from there.
    pub fn stored(&mut self, node: Number, value: &impl Serialize) -> Done {
        let position = self.position(node);
        self.put(node, self.entries[position].has_run.then_some(value))?;
        let entry = &mut self.entries[position];
        if !entry.mark.has(Mark::STARTED) && blob::is_hollow(&self.values.bytes[entry.value.clone()]) {
            entry.value = 0..0;
        }
        Ok(())
    }

    /// So do the parameters of a subtree that has never run.
    pub fn subtree(&mut self, node: Number, tree: &impl SaveTree) -> Done {
        let position = self.position(node);
        let leaf = &self.outline.nodes[position];
        tree.save(self, &leaf.forms)?;
        let has_state = || !self.entries[position..leaf.end].iter().all(Entry::is_blank);
        if self.entries[position].has_run || leaf.forms.is_empty() || has_state() {
            self.put_with(node, |encoder| tree.sow(&mut Sower(encoder)))?;
        }
        Ok(())
    }

    pub fn call<T: SaveTree>(&mut self, node: Number, call: &Call<T>) -> Done {
        match call {
            Call::Running(tree) if self.is(node, Mark::STARTED) => self.subtree(node, tree),
            Call::Idle(bits) if *bits != [0; 8] && self.is(node, Mark::POLLED) => {
                self.put_with(node, |encoder| Sower(encoder).value(POLLED_BITS, &u64::from_le_bytes(*bits)))
            }
            _ => Ok(()),
        }
    }

    pub fn value(&mut self, node: Number, value: Option<&impl Serialize>) -> Done {
        self.put(node, value.filter(|_| self.is(node, Mark::STARTED)))
    }

    pub fn event<T: Serialize>(&mut self, node: Number, value: Option<&T>, waiting: Option<&T>) -> Done {
        self.put(node, value.map(|value| Pair(value, waiting)))
    }

    pub fn item<T: Serialize>(
        &mut self,
        node: Number,
        index: &Count<u32>,
        item: Option<&T>,
        bookmark: Option<&Bookmark<T>>,
    ) -> Done {
        let place = bookmark.map_or(Place::Plain(index.0), |bookmark| Place::Marked(index.0, bookmark));
        let item = item.filter(|_| self.is(node + 1, Mark::RUNNING) || self.is(node, Mark::STRAY));
        self.of_run(node, Mark::PLACED | Mark::STRAY, || Pair(place, item))
    }

    /// The node that has abandoned this one stands in for the successor.
    pub fn sequel(&mut self, node: Number, &Sequel { node: successor, detail }: &Sequel) -> Done {
        let (outline, position) = (self.outline, self.position(node));
        if !self.is(node, Mark::RUNNING) || !self.entries[position + 1].is_lane_busy {
            return Ok(());
        }
        let outside = (0..detail).try_fold(position, |at, left| outline.leaf_around(at).ok_or(detail - left - 1));
        let leaving = match outside {
            _ if successor == 0 => Leaving::With(detail != 0),
            Ok(at) => {
                // From inside a box, the number may be that of a node which has been removed since.
                let successor = outline.trees[outline.nodes[at].tree].nodes.get(usize::from(successor - 1));
                let fork = outline.fork(position, successor.copied().unwrap_or(position));
                self.entries[fork].is_cited = true;
                Leaving::For(fork)
            }
            Err(further) => Leaving::Outwards(successor, further),
        };
        self.put(node, Some(leaving))
    }

    pub fn timer(&mut self, node: Number, timer: &Timer) -> Done {
        self.of_run(node, Mark::RUNNING, || Time(timer.time()))
    }

    pub fn drawn_timer(&mut self, node: Number, timer: &Timer, length: &Timer) -> Done {
        let length = || Duration::from_nanos_u128(length.span().min(Duration::MAX.as_nanos()));
        self.of_run(node, Mark::RUNNING, || (Time(timer.time()), Time(length())))
    }

    pub fn count(&mut self, node: Number, count: &Count<impl Width>) -> Done {
        self.put(node, Some(count.0.get()).filter(|&count| count > 0 && self.is(node, Mark::PLACED)))
    }

    pub fn successes(&mut self, node: Number, successes: &Count<impl Width>) -> Done {
        self.put(node, Some(successes.0.get()).filter(|&count| count > 0 && self.is(node, Mark::RUNNING)))
    }

    pub fn flag(&mut self, node: Number, flag: &Count<u8>) -> Done {
        self.put(node, (flag.0 != 0 && self.is(node, Mark::RUNNING)).then_some(true))
    }

    pub fn order<K: Width, const N: usize>(&mut self, node: Number, order: &Order<K, N>) -> Done {
        if !self.is(node, Mark::PLACED) {
            return Ok(());
        }
        let (turn, children) = (order.turn.get(), order.children.map(K::get));
        children.iter().take(turn as usize).for_each(|&child| self.mark_child(node, child, Mark::DONE));
        self.put(node, Some((turn, children.as_slice())))
    }

    pub fn cooling(&mut self, node: Number, timer: &Timer) -> Done {
        self.put(node, timer.is_set().then(|| Time(timer.time())))
    }

    pub fn throttle(&mut self, node: Number, timer: &Timer, status: &Status) -> Done {
        self.put(node, timer.is_set().then(|| (Time(timer.time()), *status == Status::Success)))
    }

    pub fn outcome(&mut self, node: Number, status: &Status) -> Done {
        self.put(node, (!status.is_running()).then_some(*status == Status::Success))
    }

    pub fn total(&mut self, node: Number, total: &Count<impl Width>) -> Done {
        self.put(node, Some(total.0.get()).filter(|&total| total > 0))
    }

    pub fn place(&mut self, node: Number, place: &Count<impl Width>) -> Done {
        if let Some(done) = place.0.get().checked_sub(1) {
            self.mark_child(node, done, Mark::DONE);
            self.mark_child(node, done + 1, Mark::NEXT);
        }
        Ok(())
    }
}

//! Loading format 2: the records are matched with nodes, the paths are mended, and the values are read into a new tree.

use alloc::vec;
use alloc::vec::Vec;
use core::mem::replace;

use serde::de::value::Error;
use serde::de::{DeserializeOwned, Error as _};

use super::blob;
use super::keeper::{self, Keeping};
use super::key::{Role, UNSETTLED, set_bit};
use super::layout::{Contents, Cursor, Record, damaged};
use super::mark::Mark;
use super::matching::{Match, matches};
use super::mend::{Draft, Entry};
use super::outline::{Agreement, Outline, Position};
use super::read::{Claim, Reader};
use super::seed::Seed;
use super::tree::{Done, Load, LoadSeed, LoadTree};
use super::write::POLLED_BITS;
use crate::engine::{AnyState, Call, Number, Root};

/// Loads what follows the version.
pub fn from_bytes<T: LoadTree>(bytes: &[u8]) -> Result<T, Error> {
    let (outline, save) = (Outline::of(T::include), Contents::read(Cursor(bytes)).ok_or_else(damaged)?);
    let (mut matches, mut barred) = (matches(outline, &save)?, Vec::new());
    // Only reading a value shows whether it fits its node. If one does not, the paths are mended again without it.
    loop {
        let mut tree = T::grow(Seed::new(save.seed))?;
        let mut loader = Loader::new(outline, &save, &matches, &barred);
        let lost = match tree.load(&mut loader, &[0]) {
            Ok(()) => loader.left_out(),
            Err(error) => loader.give_up_misfit(error, &mut barred)?,
        };
        if lost.is_empty() && loader.misfit.is_none() {
            #[cfg(feature = "std")]
            super::report::note(&save, &matches, &loader.draft);
            return Ok(tree);
        }
        lost.into_iter().for_each(|record| matches[record] = None);
    }
}

impl<B: LoadSeed<Nodes = N, State = S>, N: Load<S>, S: AnyState> LoadTree for Root<B, N, S> {
    fn grow(seed: Seed<'_>) -> Result<Self, Error> {
        B::grow(seed)
    }

    fn replant(&mut self, seed: Seed<'_>) -> Done {
        B::replant(&mut self.state, seed)
    }

    fn load(&mut self, loader: &mut Loader<'_>, forms: &[usize]) -> Done {
        let outer = replace(&mut loader.tree, forms[0]);
        // A subtree that is built from a parameter may come in running.
        B::clear(&mut self.state);
        self.nodes.load(&mut self.state, loader)?;
        loader.set_lanes(&mut self.state);
        loader.set_notes(B::notes_mut(&mut self.state));
        loader.tree = outer;
        Ok(())
    }
}

pub struct Loader<'a> {
    draft: Draft<'a>,
    records: &'a [Record<'a>],
    matches: &'a [Option<Match>],
    /// The tree that is being loaded.
    tree: usize,
    /// For each tree. One is left out if its enum is another variant, or if it is built on entry and is idle.
    is_loaded: Vec<bool>,
    /// The node whose value could not be read.
    misfit: Option<Position>,
}

impl<'a> Loader<'a> {
    fn new(
        outline: &'static Outline,
        save: &'a Contents<'a>,
        matches: &'a [Option<Match>],
        barred: &[Position],
    ) -> Self {
        let mut entries = Vec::new();
        entries.resize_with(outline.nodes.len(), Entry::default);
        barred.iter().for_each(|&at| entries[at].is_barred = true);
        for ((index, record), found) in (0..).zip(&save.records).zip(matches) {
            if let Some(entry) = found.map(|found| &mut entries[found.position]) {
                (entry.mark, entry.value, entry.record) = (record.mark, record.value.into(), Some(index));
            }
        }
        let is_unedited = save.likeness.agreement(&outline.likeness) == Agreement::All;
        let mut draft = Draft { outline, entries, is_unedited };
        draft.mend(&|saved| {
            let record = save.records.binary_search_by_key(&saved, |record| record.position).ok()?;
            Some(matches[record]?.position)
        });
        let is_loaded = vec![false; outline.trees.len()];
        Self { draft, records: &save.records, matches, tree: 0, is_loaded, misfit: None }
    }

    /// The records whose nodes are in no tree that was loaded.
    fn left_out(&self) -> Vec<usize> {
        let is_left_out = |found: Match| !self.is_loaded[self.draft.outline.nodes[found.position].tree];
        (0..self.matches.len()).filter(|&record| self.matches[record].is_some_and(is_left_out)).collect()
    }

    /// The record to drop after `error`. A lasting value is not given up, unless its node may be another.
    fn give_up_misfit(&self, error: Error, barred: &mut Vec<Position>) -> Result<Vec<usize>, Error> {
        let Some(at) = self.misfit else { return Err(error) };
        let (node, record) = (&self.draft.outline.nodes[at], self.record(at));
        let is_given_back = node.key.is_stored() || node.key.role.is_limiting();
        match record {
            Some(record) if is_given_back && !self.is_by_place(record) => Err(error),
            Some(record) => Ok(vec![record]),
            None if barred.contains(&at) => Err(error),
            None => {
                barred.push(at);
                Ok(Vec::new())
            }
        }
    }

    fn record(&self, at: Position) -> Option<usize> {
        self.draft.entries[at].record.map(|record| record as usize)
    }

    fn is_by_place(&self, record: usize) -> bool {
        self.matches[record].is_some_and(|found| found.is_by_place)
    }

    fn position(&self, node: Number) -> Position {
        self.draft.outline.position(self.tree, node)
    }

    fn set_lanes(&mut self, state: &mut impl AnyState) {
        let (Draft { outline, entries, .. }, tree) = (&self.draft, &self.draft.outline.trees[self.tree]);
        self.is_loaded[self.tree] = true;
        for &at in tree.nodes.iter().filter(|&&at| entries[at].mark.has(Mark::ANY) || entries[at].is_due) {
            let (node, Entry { mark, is_due, .. }) = (&outline.nodes[at], &entries[at]);
            let paused_by = if mark.has(Mark::PAUSED) { tree.nodes.len() as Number } else { 0 };
            // Parents come first, so each lane is left with the end of its path.
            match node.facts.lane.map(usize::from) {
                Some(lane) if mark.has(Mark::PLACED) => state.set_at(lane, node.number + paused_by),
                // That is no node of the lane, so nothing in it runs, yet it has not finished.
                Some(lane) if *is_due => state.set_at(lane, node.facts.parent),
                _ => {}
            }
            if let Some(bit) = node.polled_bit.filter(|_| mark.has(Mark::POLLED)) {
                set_bit(state.polled_mut(), bit);
            }
        }
    }

    fn set_notes(&self, notes: &mut [u8]) {
        let Draft { outline, entries, .. } = &self.draft;
        for &at in &outline.trees[self.tree].noted {
            let Entry { mark, value, .. } = &entries[at];
            if !mark.has(Mark::STARTED) && value.is_empty() {
                continue;
            }
            let key = outline.nodes[at].key;
            if mark.has(Mark::STRAY) {
                set_bit(notes, key.stray);
            }
            if key.is_stored() {
                set_bit(notes, key.ran);
            }
            if mark.has(Mark::STRAY) || key.role == Role::Task && !key.is_stored() {
                set_bit(notes, UNSETTLED);
            }
        }
    }

    /// Blames the node `at` if `result` is an error.
    fn fit<T>(&mut self, at: Position, result: Result<T, Error>) -> Result<T, Error> {
        result.map_err(|error| {
            let node = &self.draft.outline.nodes[at];
            let (tree, id) = (self.draft.outline.trees[node.tree].name, node.number - 1);
            self.misfit = Some(at);
            Error::custom(format_args!("the save of `{tree}` does not fit node {id}, `{}`: {error}", node.written))
        })
    }

    fn seed(&self, at: Position) -> Seed<'a> {
        let Some(record) = self.record(at).map(|record| &self.records[record]) else { return Seed::new(&[]) };
        Seed { bytes: record.value, is_outdated: record.clues.exact != self.draft.outline.contents[at].exact }
    }
}

impl Reader for Loader<'_> {
    type Error = Error;

    fn read<T: DeserializeOwned>(&mut self, node: Number) -> Result<Option<T>, Error> {
        let at = self.position(node);
        let value = &self.draft.entries[at].value;
        if value.is_empty() { Ok(None) } else { self.fit(at, blob::decode(value).map(Some)) }
    }

    fn is(&self, node: Number, flags: u8) -> bool {
        self.draft.is(self.position(node), flags)
    }

    /// Mending has seen to all claims but this one, which only the value's type can show.
    fn claim(&mut self, node: Number, claim: Claim) -> Done {
        let lacks_item = claim == Claim::ChildRuns(false) && self.is(node + 1, Mark::RUNNING);
        if lacks_item { self.fit(self.position(node), Err(damaged())) } else { Ok(()) }
    }

    fn stored<T: DeserializeOwned>(&mut self, node: Number, value: &mut T, keep: Option<Keeping<T>>) -> Done {
        let at = self.position(node);
        if !blob::is_hollow(&self.draft.entries[at].value) {
            return self.read(node).map(|saved| keeper::take(value, saved, keep));
        }
        // There is nothing to take. That it can be read is a sign that the task has been renamed, and not replaced.
        if self.record(at).is_some_and(|record| self.is_by_place(record)) {
            self.read::<T>(node).map(drop)
        } else {
            Ok(())
        }
    }

    fn subtree(&mut self, node: Number, tree: &mut (impl LoadTree + DeserializeOwned)) -> Done {
        let at = self.position(node);
        let seed = self.seed(at);
        if !seed.bytes.is_empty() {
            self.fit(at, tree.replant(seed))?;
        }
        tree.load(self, &self.draft.outline.nodes[at].forms)
    }

    fn call<T: LoadTree>(&mut self, node: Number, call: &mut Call<T>) -> Done {
        let at = self.position(node);
        if !self.draft.is(at, Mark::STARTED) {
            let bits = self.seed(at).named(POLLED_BITS).and_then(|part| blob::decode::<u64>(part.bytes).ok());
            *call = Call::Idle(bits.unwrap_or(0).to_le_bytes());
            return Ok(());
        }
        let mut tree = self.fit(at, T::grow(self.seed(at)))?;
        tree.load(self, &self.draft.outline.nodes[at].forms)?;
        *call = Call::Running(tree);
        Ok(())
    }

    fn case<T: DeserializeOwned>(
        &mut self,
        node: Number,
        arm: Number,
        fits: fn(&T) -> bool,
    ) -> Result<Option<T>, Error> {
        let (at, arm) = (self.position(node), self.position(arm));
        let has_stray = || (arm..self.draft.outline.nodes[arm].end).any(|below| self.draft.is(below, Mark::STRAY));
        let is_needed = self.draft.is(arm, Mark::RUNNING) || self.draft.is(at, Mark::STRAY) && has_stray();
        if !is_needed {
            return Ok(None);
        }
        let value = self.read(node)?;
        self.fit(at, if value.as_ref().is_none_or(fits) { Ok(value) } else { Err(damaged()) })
    }
}

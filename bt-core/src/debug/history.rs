//! The latest frames and their values, in buffers that are reused.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::mem;

use super::frame::Frame;
use super::layout::Layout;
use super::text::{Text, keeping};

/// Empty where none was attached.
pub type Value = Text<{ keeping(120) }>;

/// The values of one tick, in the order in which their names were first used.
type Values = Vec<Value>;

#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub frame: Frame,
    pub values: Values,
}

/// Every entry has room for every tree and every name so far, so a tick can allocate only for an error.
#[derive(Clone, Debug)]
pub struct History {
    /// Oldest first.
    pub entries: VecDeque<Entry>,
    pub names: Vec<&'static str>,
    /// How many entries have been added, kept or not.
    pub pushed: u64,
    capacity: usize,
    /// The values for the next tick.
    pending: Values,
}

impl History {
    pub fn new(capacity: usize) -> Self {
        Self { entries: VecDeque::new(), names: Vec::new(), pushed: 0, capacity, pending: Values::new() }
    }

    #[cfg(feature = "live")]
    pub fn set_capacity(&mut self, capacity: usize) {
        self.capacity = capacity;
        self.entries.drain(..self.entries.len().saturating_sub(capacity));
    }

    pub fn reserve(&mut self, layout: &Layout) {
        self.entries.iter_mut().for_each(|entry| entry.frame.reserve(layout));
    }

    /// The value called `name` of the next tick.
    pub fn pending(&mut self, name: &'static str) -> &mut Value {
        let position = self.names.iter().position(|known| *known == name).unwrap_or_else(|| self.add_name(name));
        &mut self.pending[position]
    }

    #[cold]
    fn add_name(&mut self, name: &'static str) -> usize {
        self.names.push(name);
        for values in self.entries.iter_mut().map(|entry| &mut entry.values).chain([&mut self.pending]) {
            values.reserve_exact(1);
            values.push(Value::default());
        }
        self.names.len() - 1
    }

    /// Adds `frame`, dropping the oldest if need be.
    pub fn push(&mut self, frame: &Frame, layouts: &[Layout]) {
        let oldest = if self.entries.len() < self.capacity { None } else { self.entries.pop_front() };
        let mut entry = oldest.unwrap_or_else(|| self.new_entry(layouts));
        entry.frame.copy_from(frame);
        entry.values.iter_mut().for_each(Value::clear);
        if !frame.is_halt() {
            mem::swap(&mut entry.values, &mut self.pending);
        }
        self.entries.push_back(entry);
        self.pushed += 1;
    }

    #[cold]
    fn new_entry(&self, layouts: &[Layout]) -> Entry {
        let mut entry = Entry { frame: Frame::default(), values: self.pending.clone() };
        layouts.iter().for_each(|layout| entry.frame.reserve(layout));
        entry
    }

    /// Oldest first.
    pub fn moments(&self) -> impl DoubleEndedIterator<Item = Moment<'_>> {
        Moment::each_of(&self.entries)
    }
}

/// An entry, with a way back to those before it.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    entries: &'a VecDeque<Entry>,
    position: usize,
}

impl<'a> Moment<'a> {
    pub fn each_of(entries: &'a VecDeque<Entry>) -> impl DoubleEndedIterator<Item = Self> {
        (0..entries.len()).map(move |position| Self { entries, position })
    }

    pub fn entry(self) -> &'a Entry {
        &self.entries[self.position]
    }

    pub fn frame(self) -> &'a Frame {
        &self.entry().frame
    }

    /// The frame that many `steps` before this one, if it is still kept.
    pub fn back(self, steps: usize) -> Option<&'a Frame> {
        Some(&self.entries[self.position.checked_sub(steps)?].frame)
    }
}

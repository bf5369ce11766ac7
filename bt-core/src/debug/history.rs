//! The latest frames and their values, in buffers that are reused.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::fmt::Display;
use core::mem;

use super::frame::Frame;
use super::layout::Layout;
use super::text::{Text, keeping};

/// Empty where none was attached.
type Value = Text<{ keeping(120) }>;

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
    capacity: usize,
    /// The values for the next tick.
    pending: Values,
}

impl History {
    pub fn new(capacity: usize) -> Self {
        Self { entries: VecDeque::new(), names: Vec::new(), capacity, pending: Values::new() }
    }

    pub fn reserve(&mut self, layout: &Layout) {
        self.entries.iter_mut().for_each(|entry| entry.frame.reserve(layout));
    }

    pub fn attach(&mut self, name: &'static str, value: &dyn Display) {
        let position = self.names.iter().position(|known| *known == name).unwrap_or_else(|| self.add_name(name));
        self.pending[position].set(value);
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
    }

    #[cold]
    fn new_entry(&self, layouts: &[Layout]) -> Entry {
        let mut entry = Entry { frame: Frame::default(), values: self.pending.clone() };
        layouts.iter().for_each(|layout| entry.frame.reserve(layout));
        entry
    }

    /// Each entry with the frame before it, if that is still kept.
    pub fn steps(&self) -> impl Iterator<Item = (Option<&Frame>, &Entry)> {
        [None].into_iter().chain(self.entries.iter().map(|entry| Some(&entry.frame))).zip(&self.entries)
    }
}

//! The bits that only a tree which may be saved has. They are its last slot.
//!
//! The first says that a load has left work for the next tick. Each node that is owed a halt has one which says that
//! it is a stray: it has started, and cannot go on since an edit. Each stored task, rule and subtree has one which says
//! that it has run.

use std::collections::HashMap;

use proc_macro2::TokenStream;

use super::code;
use super::state::{slot_place, value_slot};
use crate::kinds::Memory;
use crate::lower::{Branch, Machine, Number};

#[derive(Default)]
pub struct Notes {
    strays: HashMap<Number, u16>,
    runs: HashMap<Number, u16>,
    slot: usize,
}

impl Notes {
    pub const UNSETTLED: u16 = 0;

    pub fn of(machine: &Machine<'_>) -> Self {
        let (mut notes, mut free) = (Self { slot: machine.slots.len(), ..Self::default() }, Self::UNSETTLED + 1..);
        let is_exit = |branch: &&Branch<'_>| branch.node.kind.row().memory == Memory::Exit;
        for branch in machine.root.all().into_iter().filter(|branch| !branch.is_group()) {
            let may_stray = match branch.node.kind.row().memory {
                Memory::Task | Memory::Rule | Memory::Tree | Memory::Exit => true,
                // An exit below it may need its value.
                _ => value_slot(branch).is_some() && branch.all().iter().any(is_exit),
            };
            for (has_one, of) in
                [(may_stray, &mut notes.strays), (branch.node.stored_code().is_some(), &mut notes.runs)]
            {
                of.extend(has_one.then(|| free.next()).flatten().map(|note| (branch.number, note)));
            }
        }
        notes
    }

    pub fn bytes(&self) -> usize {
        if self.strays.is_empty() { 0 } else { (1 + self.strays.len() + self.runs.len()).div_ceil(8) }
    }

    /// The place of all of them, if there are any.
    pub fn place(&self) -> Option<TokenStream> {
        (self.bytes() > 0).then(|| slot_place(self.slot))
    }

    pub fn stray(&self, branch: &Branch<'_>) -> Option<u16> {
        self.strays.get(&branch.number).copied().filter(|_| !branch.is_group())
    }

    pub fn ran(&self, branch: &Branch<'_>) -> Option<u16> {
        self.runs.get(&branch.number).copied()
    }

    /// The place of a note's byte, and its mask.
    pub fn bit(&self, note: u16) -> (TokenStream, u8) {
        let (place, byte) = (self.place(), usize::from(note / 8));
        (code!(#place[#byte]), 1 << (note % 8))
    }

    /// Notes that a stored task, rule or subtree has run.
    pub fn note_run(&self, branch: &Branch<'_>) -> Option<TokenStream> {
        let (byte, mask) = self.bit(self.ran(branch)?);
        Some(code!(#byte |= #mask;))
    }
}

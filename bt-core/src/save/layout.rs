//! The bytes of format 2. `docs/saving.md` describes them.

use alloc::vec::Vec;
use core::fmt;

use serde::de::Error as _;
use serde::de::value::Error;

use super::key::Role;
use super::mark::Mark;
use super::outline::{Census, Clues, Likeness, Outline, Position};

pub const VERSION: u8 = 2;

pub fn damaged() -> Error {
    Error::custom("the saved tree is damaged: its parts do not fit each other")
}

/// Adds a number in LEB128.
#[inline]
pub fn put_number(bytes: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// Adds `run` after its length.
#[inline]
pub fn put_run(bytes: &mut Vec<u8>, run: &[u8]) {
    put_number(bytes, run.len());
    bytes.extend_from_slice(run);
}

/// The bytes that are still unread.
#[derive(Clone, Copy)]
pub struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    pub fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    pub fn hash(&mut self) -> Option<u16> {
        Some(u16::from_le_bytes([self.byte()?, self.byte()?]))
    }

    pub fn number(&mut self) -> Option<usize> {
        let mut number = 0_u64;
        for shift in [0, 7, 14, 21, 28] {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return number.try_into().ok();
            }
        }
        None
    }

    pub fn run(&mut self) -> Option<&'a [u8]> {
        let len = self.number()?;
        self.0.split_off(..len)
    }
}

/// A node that has state.
pub struct Record<'a> {
    /// In the tree that was saved.
    pub position: Position,
    pub mark: Mark,
    pub clues: Clues<'a>,
    /// Of the nodes of its role.
    pub census: Census,
    /// Empty if it has none.
    pub value: &'a [u8],
}

pub struct Contents<'a> {
    pub likeness: Likeness,
    pub seed: &'a [u8],
    /// In order of position.
    pub records: Vec<Record<'a>>,
}

/// The save of a tree that has this `seed`, and these marks and values at rising positions.
pub fn write<'a>(
    outline: &Outline,
    seed: &[u8],
    records: impl Iterator<Item = (Position, Mark, &'a [u8])>,
    capacity: usize,
) -> Vec<u8> {
    let (mut bytes, mut next, mut is_counted) = (Vec::with_capacity(capacity), 0, [false; Role::ALL.len()]);
    bytes.push(VERSION);
    outline.likeness.write(&mut bytes);
    put_run(&mut bytes, seed);
    for (position, mark, value) in records {
        let (role, is_marked) = (outline.nodes[position].key.role as usize, mark.has(Mark::ANY));
        put_number(&mut bytes, 2 * (position - next + 1) + usize::from(is_marked));
        if is_marked {
            bytes.push(mark.0);
        }
        bytes.extend_from_slice(&outline.clues[position]);
        if !core::mem::replace(&mut is_counted[role], true) {
            outline.censuses[role].write(&mut bytes);
        }
        put_run(&mut bytes, value);
        next = position + 1;
    }
    bytes.push(0);
    bytes
}

impl<'a> Contents<'a> {
    /// Reads what follows the version.
    pub fn read(mut bytes: Cursor<'a>) -> Option<Self> {
        let (likeness, seed) = (Likeness::read(&mut bytes)?, bytes.run()?);
        let (mut records, mut next, mut censuses) = (Vec::with_capacity(8), 0_usize, [None; Role::ALL.len()]);
        while let step @ 1.. = bytes.number()? {
            let position = next.checked_add(step / 2)?.checked_sub(1).filter(|&position| position >= next)?;
            let mark = Mark(if step % 2 == 1 { bytes.byte()? } else { 0 });
            let clues = Clues::read(&mut bytes)?;
            let known = &mut censuses[clues.role as usize];
            let census = *known.insert(known.or_else(|| Census::read(&mut bytes))?);
            records.push(Record { position, mark, clues, census, value: bytes.run()? });
            next = position + 1;
        }
        bytes.0.is_empty().then_some(Self { likeness, seed, records })
    }
}

/// Such as `once "sword"`, or `task at node 7`.
impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.clues.role.noun(), self.clues.name) {
            (noun, "") => write!(f, "{noun} at node {}", self.position),
            (noun, label) => write!(f, "{noun} {label:?}"),
        }
    }
}

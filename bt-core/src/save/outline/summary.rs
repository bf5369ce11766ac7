//! What a save says of its whole tree, and of all the nodes of a role.

use alloc::vec;
use alloc::vec::Vec;

use super::Outline;
use super::lines::hash_bytes;
use crate::save::key::Role;
use crate::save::layout::Cursor;

#[derive(Clone, Copy, Default)]
pub struct Likeness {
    /// Three hashes, each of more than the last: the kinds and their nesting, the lines, and the numbers in those.
    pub hashes: [u16; 3],
    /// Lines from all over the tree.
    pub samples: [u16; 4],
}

/// What two trees have in common, from the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agreement {
    Less,
    Shape,
    AllButNumbers,
    /// All but the nodes' parameters, so each node is where it was.
    All,
}

impl Likeness {
    pub fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.hashes.iter().chain(&self.samples).flat_map(|hash| hash.to_le_bytes()));
    }

    pub fn read(bytes: &mut Cursor<'_>) -> Option<Self> {
        let mut hash = || bytes.hash();
        Some(Self { hashes: [hash()?, hash()?, hash()?], samples: [hash()?, hash()?, hash()?, hash()?] })
    }

    pub fn agreement(&self, other: &Self) -> Agreement {
        let equal = self.hashes.iter().zip(other.hashes).take_while(|(own, other)| *own == other).count();
        [Agreement::Less, Agreement::Shape, Agreement::AllButNumbers, Agreement::All][equal]
    }
}

/// The nodes of one role. It shows whether a single one has been changed or removed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Census {
    /// Modulo 256.
    pub count: u8,
    /// Of their identities.
    pub sum: u16,
}

impl Census {
    pub fn write(self, bytes: &mut Vec<u8>) {
        bytes.push(self.count);
        bytes.extend(self.sum.to_le_bytes());
    }

    pub fn read(bytes: &mut Cursor<'_>) -> Option<Self> {
        Some(Self { count: bytes.byte()?, sum: bytes.hash()? })
    }

    pub fn without(self, identity: u16) -> Self {
        Self { count: self.count.wrapping_sub(1), sum: self.sum.wrapping_sub(identity) }
    }

    pub fn is_fewer_than(self, other: Self) -> bool {
        self.count.wrapping_sub(other.count).cast_signed() < 0
    }
}

impl Outline {
    pub(super) fn summarize(&mut self) {
        self.peers = vec![Vec::new(); Role::ALL.len()];
        self.nodes.iter().enumerate().for_each(|(at, node)| self.peers[node.key.role as usize].push(at));
        let census = |peers: &Vec<usize>| Census {
            count: peers.len() as u8,
            sum: peers.iter().fold(0, |sum, &at| sum.wrapping_add(self.contents[at].identity)),
        };
        self.censuses = self.peers.iter().map(census).collect();

        let shape = self.nodes.iter().flat_map(|node| node.written.kind.bytes().chain((node.end as u32).to_le_bytes()));
        let code = self.lines.iter().flat_map(|line| [line.code, line.node.unwrap_or(0) as u16]);
        let exact = self.lines.iter().flat_map(|line| line.exact.to_le_bytes());
        let hashes = [hash_bytes(shape), hash_bytes(code.flat_map(u16::to_le_bytes)), hash_bytes(exact)];

        let tells = self.lines.iter().any(|line| line.is_telling);
        let lines = Vec::from_iter(self.lines.iter().filter(|line| line.node.is_some() && line.is_telling == tells));
        // Whichever branch is removed, the first line or the last is left. Half of the samples outlast a tuning.
        let sample = |nth: usize| {
            let line = lines[nth * (lines.len() - 1) / 3];
            line.landmark.filter(|_| nth.is_multiple_of(2)).unwrap_or(line.exact)
        };
        self.likeness = Likeness { hashes, samples: core::array::from_fn(sample) };
    }
}

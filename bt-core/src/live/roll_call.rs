//! Deciding whether a tick is observed, with no lock and in a few nanoseconds.
//!
//! An agent that is followed always is. Any other is observed for one tick in each round of a roll call, which is
//! how the page learns that it is there and what it does.

use alloc::boxed::Box;
use core::array;
use core::sync::atomic::AtomicU64;
use core::sync::atomic::Ordering::Relaxed;

/// A round calls the agents in this many groups, one after another, so that no frame pays for them all.
pub const GROUPS: usize = 32;
const WORDS: usize = 512;
const FOLLOWED_WORDS: usize = 256;
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

pub struct RollCall {
    /// By a hash of the id. An agent that shares a bit with a followed one is observed to no effect.
    followed: [AtomicU64; FOLLOWED_WORDS],
    /// Agents that share a bit in one round hide each other, so each round has a new hash.
    salts: [AtomicU64; GROUPS],
    /// Ids below 2^20 have a bit each, beside those of their neighbours.
    answered: Box<[[AtomicU64; WORDS]; GROUPS]>,
}

impl Default for RollCall {
    fn default() -> Self {
        Self {
            followed: array::from_fn(|_| AtomicU64::new(0)),
            salts: array::from_fn(|_| AtomicU64::new(GOLDEN_RATIO)),
            answered: Box::new(array::from_fn(|_| array::from_fn(|_| AtomicU64::new(0)))),
        }
    }
}

impl RollCall {
    #[inline]
    pub fn wants(&self, id: u64) -> bool {
        self.is_called(id) | self.may_be_followed(id)
    }

    #[inline]
    pub fn may_be_followed(&self, id: u64) -> bool {
        let (word, bit) = followed_bit(id);
        self.followed[word].load(Relaxed) & bit != 0
    }

    /// Follows the agents with these `ids`, where `None` stands for all.
    pub fn follow(&self, ids: impl Iterator<Item = Option<u64>>) {
        let mut words = [0; FOLLOWED_WORDS];
        for id in ids {
            match id.map(followed_bit) {
                Some((word, bit)) => words[word] |= bit,
                None => words.fill(u64::MAX),
            }
        }
        self.followed.iter().zip(words).for_each(|(followed, word)| followed.store(word, Relaxed));
    }

    #[inline]
    pub fn is_called(&self, id: u64) -> bool {
        let (word, bit) = self.answered_bit(id);
        word.load(Relaxed) & bit == 0
    }

    pub fn answer(&self, id: u64) {
        let (word, bit) = self.answered_bit(id);
        word.fetch_or(bit, Relaxed);
    }

    /// Calls one agent out of turn.
    pub fn call(&self, id: u64) {
        let (word, bit) = self.answered_bit(id);
        word.fetch_and(!bit, Relaxed);
    }

    pub fn call_group(&self, group: usize) {
        self.salts[group].store(self.salts[group].load(Relaxed).wrapping_mul(GOLDEN_RATIO), Relaxed);
        self.answered[group].iter().for_each(|word| word.store(0, Relaxed));
    }

    #[inline]
    fn answered_bit(&self, id: u64) -> (&AtomicU64, u64) {
        // The low 20 bits count through the words of all the groups, from a place that the other bits hash to.
        let high = (id >> 20).wrapping_mul(GOLDEN_RATIO);
        let group = ((id >> 6) + (high >> 59)) as usize % GROUPS;
        let offset = high.wrapping_mul(self.salts[group].load(Relaxed)) >> 49;
        (&self.answered[group][((id >> 11) + (offset >> 6)) as usize % WORDS], 1 << (id.wrapping_add(offset) % 64))
    }
}

#[inline]
fn followed_bit(id: u64) -> (usize, u64) {
    let hash = id.wrapping_mul(GOLDEN_RATIO) >> 50;
    (hash as usize / 64, 1 << (hash % 64))
}

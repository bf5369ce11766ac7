//! Deciding whether a tick is observed, with no lock and in a few instructions.
//!
//! An agent that is followed always is. Any other is observed for one tick each time that it is called, which is
//! how the page learns that it is there and what it does. One that is not known yet stands called.

use alloc::vec;
use core::array;
use core::sync::atomic::AtomicU64;
use core::sync::atomic::Ordering::Relaxed;

/// Ids of up to this many bits have a place each. The table is small enough to stay in the processor's cache.
const EXACT_BITS: u32 = 18;
const FOLLOWED_BITS: u32 = 14;
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

pub struct RollCall {
    /// An agent that shares its place with a followed one is observed to no effect.
    followed: Bits<{ 1 << (FOLLOWED_BITS - 6) }>,
    answered: Bits<{ 1 << (EXACT_BITS - 6) }>,
    /// Agents that share a place hide each other, until this changes the places.
    salt: AtomicU64,
}

impl Default for RollCall {
    fn default() -> Self {
        Self { followed: Bits::new(), answered: Bits::new(), salt: AtomicU64::new(GOLDEN_RATIO) }
    }
}

impl RollCall {
    #[inline]
    pub fn wants(&self, id: u64) -> bool {
        self.is_called(id) || self.may_be_followed(id)
    }

    #[inline]
    pub fn may_be_followed(&self, id: u64) -> bool {
        self.followed.has(followed_place(id))
    }

    /// Follows the agents with these `ids`, where `None` stands for all.
    pub fn follow(&self, ids: impl Iterator<Item = Option<u64>>) {
        self.followed.replace(ids.flat_map(|id| id.map(followed_place).map_or(0..1 << FOLLOWED_BITS, |it| it..it + 1)));
    }

    #[inline]
    pub fn is_called(&self, id: u64) -> bool {
        !self.answered.has(place(id, self.salt.load(Relaxed)))
    }

    pub fn answer(&self, id: u64) {
        let (word, bit) = self.answered.at(place(id, self.salt.load(Relaxed)));
        word.fetch_or(bit, Relaxed);
    }

    pub fn call(&self, id: u64) {
        let (word, bit) = self.answered.at(place(id, self.salt.load(Relaxed)));
        word.fetch_and(!bit, Relaxed);
    }

    /// Gives the agents new places, and calls all but those that are `excused`. Meanwhile a few may answer twice.
    pub fn reshuffle(&self, excused: impl Iterator<Item = u64>) {
        let salt = self.salt.load(Relaxed).wrapping_mul(GOLDEN_RATIO);
        self.answered.replace(excused.map(|id| place(id, salt)));
        self.salt.store(salt, Relaxed);
    }
}

/// Neighbouring ids have neighbouring places, which are then read from the same line of the cache.
#[inline]
fn place(id: u64, salt: u64) -> u64 {
    id.wrapping_add((id >> EXACT_BITS).wrapping_mul(salt) >> (u64::BITS - EXACT_BITS))
}

#[inline]
fn followed_place(id: u64) -> u64 {
    id.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - FOLLOWED_BITS)
}

/// A set of places, which wrap around.
struct Bits<const WORDS: usize>([AtomicU64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    fn new() -> Self {
        Self(array::from_fn(|_| AtomicU64::new(0)))
    }

    #[inline]
    fn split(place: u64) -> (usize, u64) {
        ((place / 64) as usize % WORDS, 1 << (place % 64))
    }

    #[inline]
    fn at(&self, place: u64) -> (&AtomicU64, u64) {
        let (word, bit) = Self::split(place);
        (&self.0[word], bit)
    }

    #[inline]
    fn has(&self, place: u64) -> bool {
        let (word, bit) = self.at(place);
        word.load(Relaxed) & bit != 0
    }

    /// A place that is in both the old set and the new one is never seen to be missing.
    fn replace(&self, places: impl Iterator<Item = u64>) {
        let mut words = vec![0; WORDS];
        places.map(Self::split).for_each(|(word, bit)| words[word] |= bit);
        self.0.iter().zip(words).for_each(|(old, new)| old.store(new, Relaxed));
    }
}

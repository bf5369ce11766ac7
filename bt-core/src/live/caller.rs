//! Calling each agent once in a round, and taking the answers to the roster.

use alloc::vec::Vec;
use core::mem;
use std::sync::Mutex;
use std::time::Instant;

use super::roster::{Answer, Roster};
use super::{Game, lock};

/// A round has this many batches, so that no frame pays for the whole crowd.
const BATCHES: usize = 32;

pub struct Caller {
    /// The agents of this round, and how many batches of them have been called.
    ids: Vec<u64>,
    batches: usize,
    last_call: Instant,
    /// Swapped with the desk's, so that both keep their room.
    answers: Vec<Answer>,
}

impl Caller {
    pub fn new() -> Self {
        Self { ids: Vec::new(), batches: 0, last_call: Instant::now(), answers: Vec::new() }
    }

    /// Does whatever is due.
    pub fn call(&mut self, game: &Game, roster: &Mutex<Roster>) {
        mem::swap(&mut self.answers, &mut lock(&game.desk).answers);
        let mut roster = lock(roster);
        self.answers.drain(..).for_each(|answer| roster.add(&answer));
        if self.last_call.elapsed() < roster.round_time() / BATCHES as u32 {
            return;
        }
        if self.batches == BATCHES {
            game.roll_call.reshuffle(roster.present());
            for id in roster.end_round() {
                let _unwanted = lock(&game.desk).dismiss(id);
            }
            (self.ids, self.batches) = (roster.rows.keys().copied().collect(), 0);
        }
        let [start, end] = [self.batches, self.batches + 1].map(|batch| self.ids.len() * batch / BATCHES);
        self.ids[start..end].iter().for_each(|&id| game.roll_call.call(id));
        (self.batches, self.last_call) = (self.batches + 1, Instant::now());
    }
}

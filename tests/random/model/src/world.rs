//! The game around a tree: scripted answers, an unruly clock, and a log of what the tree did.
//!
//! An answer depends on the seed, the step and the node that asks, and not on how often it asks.

use std::cell::Cell;
use std::task::Poll;
use std::time::Duration;

use fastrand::Rng;

use crate::log::{Call, Event, Log, Oops, Promise};
use crate::plan::Id;
use crate::plan::Outcome::{self, F, R, S};

/// What the game does to the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Tick,
    Halt,
    Reset,
}

/// Keeps a node's questions apart.
#[derive(Clone, Copy)]
enum Topic {
    Game,
    Answer,
    Consent,
    Parameter,
    Arm,
    Draw,
    Sabotage,
    Error,
    Delay,
}

pub struct World {
    seed: u64,
    step: u32,
    pub now: Duration,
    log: Log,
    draws: Cell<u32>,
}

impl World {
    pub fn new(seed: u64) -> Self {
        let years = Duration::from_secs(seed % 3 * 400_000_000);
        Self { seed, step: 0, now: years, log: Log::default(), draws: Cell::new(0) }
    }

    /// Makes one of the first `calls` calls panic, once it has been logged, and says which. Each `point` draws its own.
    pub fn sabotage(&mut self, point: u64, calls: usize) -> usize {
        *self.log.entries().panics_at.insert(self.rng(0, Topic::Sabotage, point as u32).usize(..calls))
    }

    /// Moves the clock, which may stall, jump or step back, and says what to do next.
    pub fn advance(&mut self) -> Step {
        self.step += 1;
        let mut rng = self.rng(0, Topic::Game, self.step);
        let millis = Duration::from_millis;
        self.now = match rng.u32(..20) {
            0 | 1 => self.now,
            2 => self.now + millis(50 * rng.u64(5..40)),
            3 => self.now.saturating_sub(millis(50 * rng.u64(1..12))),
            4..8 => self.now + millis(50),
            _ => self.now + millis(100),
        };
        match rng.u32(..30) {
            0 | 1 => Step::Halt,
            2 => Step::Reset,
            _ => Step::Tick,
        }
    }

    pub fn record(&self, node: Id, call: Call, saw: u32) {
        self.log.record(node, call, saw);
    }

    pub fn take_log(&self) -> Vec<Event> {
        std::mem::take(&mut self.log.entries().events)
    }

    fn rng(&self, node: Id, topic: Topic, time: u32) -> Rng {
        let key = (node as u64) << 40 | (topic as u64) << 32 | u64::from(time);
        Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ key).fork()
    }

    /// A generator that stays the same for a number of steps that is one of `spells`.
    fn lasting(&self, node: Id, topic: Topic, spells: &[u32]) -> Rng {
        let spell = *self.rng(node, topic, u32::MAX).choice(spells).unwrap();
        self.rng(node, topic, self.step / spell)
    }

    fn pick<T: Copy>(&self, node: Id, topic: Topic, spells: &[u32], choices: &[T]) -> T {
        *self.lasting(node, topic, spells).choice(choices).unwrap()
    }

    /// Some runs lean to one result, or the last children of a wide node would never be reached.
    fn outcome(&self, node: Id) -> Outcome {
        let (successes, failures, runs) = match self.seed % 8 {
            0 => (60, 1, 1),
            1 => (1, 60, 1),
            2 => (1, 1, 30),
            3 => (4, 1, 3),
            4 => (1, 4, 3),
            5 => (1, 1, 3),
            _ => (1, 1, 1),
        };
        match self.lasting(node, Topic::Answer, &[1, 1, 2, 5]).u32(..successes + failures + runs) {
            roll if roll < successes => S,
            roll if roll < successes + failures => F,
            _ => R,
        }
    }

    pub fn cond(&self, node: Id, saw: u32) -> bool {
        self.record(node, Call::Cond, saw);
        match self.outcome(node) {
            R => self.pick(node, Topic::Consent, &[1, 4], &[true, true, false]),
            finished => finished == S,
        }
    }

    /// Changes `value`, so that the leaves that share it can tell.
    pub fn act(&self, node: Id, value: &mut u32) -> Outcome {
        self.record(node, Call::Act, *value);
        *value += 1;
        self.outcome(node)
    }

    pub fn can_start(&self, node: Id, age: u32) -> bool {
        self.record(node, Call::CanStart, age);
        self.seed.is_multiple_of(2) || self.pick(node, Topic::Consent, &[1, 3], &[true, true, true, false])
    }

    /// A task that is `fallible` finishes when it errs.
    pub fn tick_task(&self, node: Id, age: &mut u32, fallible: bool) -> Outcome {
        let outcome = if fallible && self.errs(node) { F } else { self.outcome(node) };
        self.record(node, Call::Tick(outcome), *age);
        *age += 1;
        outcome
    }

    /// The result of a custom composite, and the order in which it visits its children: `true` to tick, `false` to halt.
    pub fn rule(&self, node: Id, ticks: u32, children: usize) -> (Outcome, Vec<(usize, bool)>) {
        self.record(node, Call::Rule, ticks);
        let mut rng = self.rng(node, Topic::Arm, self.step);
        let mut orders: Vec<_> = (0..children).map(|child| (child, rng.u32(..4) > 0)).collect();
        rng.shuffle(&mut orders);
        (if rng.bool() { R } else { self.outcome(node) }, orders)
    }

    /// The value for a `with`.
    pub fn value(&self, node: Id) -> Option<u32> {
        self.record(node, Call::From, 0);
        self.pick(node, Topic::Consent, &[1], &[true, true, true, true, false]).then(|| self.stamp())
    }

    /// The value for an `on_event`.
    pub fn event(&self, node: Id) -> Option<u32> {
        self.record(node, Call::From, 0);
        self.pick(node, Topic::Consent, &[1], &[true, true, false, false, false]).then(|| self.stamp())
    }

    /// Whether the code at `node` gives an `Err`, if it can. In some worlds nothing does.
    pub fn errs(&self, node: Id) -> bool {
        let percent = [0, 4, 15][self.seed as usize % 3];
        percent > 0 && self.lasting(node, Topic::Error, &[1, 1, 2]).u32(..100) < percent
    }

    pub fn fallibly<T>(&self, node: Id, answer: T) -> Result<T, Oops> {
        if self.errs(node) { Err(Oops(node)) } else { Ok(answer) }
    }

    pub fn slowly<T>(&self, node: Id, answer: T) -> Poll<T> {
        if self.pick(node, Topic::Delay, &[1, 2], &[true, false, false]) { Poll::Pending } else { Poll::Ready(answer) }
    }

    pub fn promise<T>(&self, node: Id, saw: u32, value: T) -> Promise<T> {
        self.record(node, Call::MakeFuture, saw);
        let answer = self.fallibly(node, (self.outcome(node) != F).then_some(value));
        Promise { log: self.log.clone(), node, waits: self.pick(node, Topic::Delay, &[1], &[0, 0, 1, 1, 2, 5]), answer }
    }

    /// A number that tells the steps apart.
    pub fn stamp(&self) -> u32 {
        self.step * 1000
    }

    /// Always the start of one list of distinct items, so that to go on by position is to go on by value.
    pub fn list(&self, node: Id) -> &'static [u32] {
        &[10_000, 20_000, 30_000][..self.pick(node, Topic::Parameter, &[2, 7, 99], &[0, 1, 2, 3, 3])]
    }

    /// The arm of a `switch`, and the value for it to bind.
    pub fn order(&self, node: Id, arms: usize) -> (usize, u32) {
        let value = self.pick(node, Topic::Parameter, &[1, 2, 4], &[40_000, 50_000]);
        (self.lasting(node, Topic::Arm, &[1, 3, 6]).usize(..arms), value)
    }

    pub fn count(&self, node: Id) -> i64 {
        self.pick(node, Topic::Parameter, &[3, 9, 99], &[-1, 0, 1, 1, 2, 2, 2, 3, 3, 4, i64::MAX])
    }

    /// `nth` tells the two bounds of a `random_wait` apart.
    pub fn time(&self, node: Id, nth: usize) -> Duration {
        let topic = [Topic::Parameter, Topic::Arm][nth];
        let millis = self.pick(node, topic, &[3, 9, 99], &[0, 50, 100, 100, 150, 200, 300, 450, u64::MAX]);
        if millis == u64::MAX { Duration::MAX } else { Duration::from_millis(millis) }
    }

    /// A probability or a margin.
    pub fn number(&self, node: Id) -> f32 {
        self.any_number(node, Topic::Parameter)
    }

    /// The weight or the score of a child.
    pub fn worth(&self, child: Id) -> f32 {
        self.any_number(child, Topic::Draw)
    }

    fn any_number(&self, node: Id, topic: Topic) -> f32 {
        let odd = [0.0, -0.5, f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
        let plain = [0.25, 0.25, 0.5, 0.5, 0.75, 0.75, 1.0, 1.25];
        self.pick(node, topic, &[1, 3, 9], &[&plain[..], &plain, &odd].concat())
    }

    /// A random fraction. It changes with each step and each logged call, but not with each draw,
    /// and lies well away from round numbers, so that how a node spends and rounds its bits is its own affair.
    pub fn draw(&self) -> f64 {
        self.draws.set(self.draws.get() + 1);
        (f64::from(self.rng(self.log.entries().events.len() + 1, Topic::Game, self.step).u32(..101)) + 0.371) / 101.0
    }

    pub fn draws(&self) -> u32 {
        self.draws.get()
    }
}

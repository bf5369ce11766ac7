//! The user's side of the generated trees: a context, a task and a composite that do as the [`World`] says.
#![allow(dead_code, reason = "a few seeds need only some of it")]

use core::time::Duration;

use bt_core::prelude::*;
use bt_core::{Children, Composite, TryTask};
use bt_model::{Call, Id, Oops, Outcome, World};
use serde::{Deserialize, Serialize};

pub struct Game(pub World);

impl Game {
    pub fn act(&self, node: Id, value: &mut u32) -> Status {
        status(self.0.act(node, value))
    }

    pub fn arm(&self, node: Id, arms: usize) -> usize {
        self.0.order(node, arms).0
    }

    pub fn order(&self, node: Id, arms: usize) -> Order {
        let (arm, value) = self.0.order(node, arms);
        Order::Arm(arm, value)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Order {
    Arm(usize, u32),
}

impl Clock for Game {
    fn now(&self) -> Duration {
        self.0.now
    }
}

impl Random for Game {
    fn next_u32(&mut self) -> u32 {
        (self.0.draw() * f64::from(u32::MAX)) as u32
    }
}

fn status(outcome: Outcome) -> Status {
    match outcome {
        Outcome::S => Status::Success,
        Outcome::F => Status::Failure,
        Outcome::R => Status::Running,
    }
}

pub fn outcome(status: Status) -> Outcome {
    match status {
        Status::Success => Outcome::S,
        Status::Failure => Outcome::F,
        Status::Running => Outcome::R,
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    node: Id,
    pub age: u32,
}

impl Job {
    pub fn new(node: Id, age: u32) -> Self {
        Self { node, age }
    }
}

impl Task<Game> for Job {
    fn can_start(&self, game: &Game) -> bool {
        game.0.can_start(self.node, self.age)
    }

    fn start(&mut self, game: &mut Game) {
        game.0.record(self.node, Call::Start, self.age);
    }

    fn tick(&mut self, game: &mut Game) -> Status {
        status(game.0.tick_task(self.node, &mut self.age, false))
    }

    fn halt(&mut self, game: &mut Game) {
        game.0.record(self.node, Call::Halt, self.age);
    }
}

impl TryTask<Game> for Job {
    type Error = Oops;

    fn can_start(&self, game: &Game) -> bool {
        Task::can_start(self, game)
    }

    fn start(&mut self, game: &mut Game) {
        Task::start(self, game);
    }

    fn tick(&mut self, game: &mut Game) -> Result<Status, Oops> {
        game.0.fallibly(self.node, status(game.0.tick_task(self.node, &mut self.age, true)))
    }

    fn halt(&mut self, game: &mut Game) {
        Task::halt(self, game);
    }
}

/// Ticks some children and halts the others, in any order.
#[derive(Clone, Serialize, Deserialize)]
pub struct Juggler {
    node: Id,
    /// A hundred for each entry and one for each later tick.
    tally: u32,
}

impl Juggler {
    pub fn new(node: Id) -> Self {
        Self { node, tally: 0 }
    }
}

impl Composite<Game> for Juggler {
    fn tick<H: Children<Game>>(&mut self, children: &mut H) -> Status {
        self.tally += if children.entering() { 100 } else { 1 };
        let (outcome, orders) = children.ctx().0.rule(self.node, self.tally, H::LEN);
        for &(child, tick) in orders.as_slice() {
            if tick {
                children.tick(child);
            } else {
                children.halt(child);
            }
        }
        status(outcome)
    }

    fn halt(&mut self, game: &mut Game) {
        game.0.record(self.node, Call::RuleHalt, self.tally);
    }

    fn reset(&mut self) {
        self.tally = 0;
    }
}

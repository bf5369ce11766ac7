//! The game's side of the trees. An answer depends on the seed, the step and the node that asks.

use std::time::Duration;

use bt_core::prelude::*;
use bt_core::{Children, Composite, Which};
use fastrand::Rng;
use serde::{Deserialize, Serialize};

pub const SHORT: Duration = Duration::from_millis(200);
pub const LONG: Duration = Duration::from_millis(500);
pub const TWO: u32 = 2;
pub const THREE: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call {
    Start,
    Tick(Status),
    Halt,
    Work(u32),
    Reward,
}

#[derive(Clone, Default)]
pub struct World {
    pub seed: u64,
    pub step: u32,
    pub log: Vec<(u32, Call)>,
}

impl World {
    pub fn roll(&self, node: u32, bound: u32) -> u32 {
        Rng::with_seed(self.seed << 32 | u64::from(node) << 16 | u64::from(self.step)).fork().u32(..bound)
    }

    fn result(&self, node: u32, runs: u32) -> Status {
        match self.roll(node, 4 + runs) {
            0 => Status::Failure,
            1..4 => Status::Success,
            _ => Status::Running,
        }
    }
}

impl Clock for World {
    fn now(&self) -> Duration {
        Duration::from_millis(100) * self.step
    }
}

impl Random for World {
    fn next_u32(&mut self) -> u32 {
        self.roll(0, u32::MAX)
    }
}

pub fn work(world: &mut World, node: u32, value: u32) -> Status {
    world.log.push((node, Call::Work(value)));
    world.result(node, 2)
}

pub fn reward(world: &mut World, node: u32) {
    world.log.push((node, Call::Reward));
}

pub fn holds(world: &World, node: u32) -> bool {
    world.roll(node, 5) > 0
}

pub fn source(world: &mut World, node: u32) -> Option<u32> {
    (world.roll(node, 3) > 0).then_some(world.step)
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Order {
    Go(u32),
    Stay,
}

pub fn order(world: &World, node: u32) -> Order {
    if holds(world, node) { Order::Go(world.step / 4) } else { Order::Stay }
}

#[derive(Serialize, Deserialize)]
pub struct Job(u32);

impl Job {
    pub fn new(node: u32) -> Self {
        Self(node)
    }
}

impl Task<World> for Job {
    fn start(&mut self, world: &mut World) {
        world.log.push((self.0, Call::Start));
    }

    fn tick(&mut self, world: &mut World) -> Status {
        let result = world.result(self.0, 6);
        world.log.push((self.0, Call::Tick(result)));
        result
    }

    fn halt(&mut self, world: &mut World) {
        world.log.push((self.0, Call::Halt));
    }
}

/// Ticks all its children, and then gives a result of its own.
#[derive(Serialize, Deserialize)]
pub struct Juggler(pub u32);

impl Composite<World> for Juggler {
    fn tick<H: Children<World>>(&mut self, children: &mut H) -> Status {
        children.tick_each(Which::Every, |_| false);
        children.ctx().result(self.0, 12)
    }
}

//! A context that each tick of a test sets with a word.

use core::time::Duration;

use bt_core::Recorder;
use bt_core::prelude::*;

/// The letters that hold in this tick. Ticks are 100 ms apart.
pub struct World {
    pub facts: &'static str,
    pub tick: u32,
}

impl Clock for World {
    fn now(&self) -> Duration {
        Duration::from_millis(100) * self.tick
    }
}

/// The highest number while `a` holds, else the lowest.
impl Random for World {
    fn next_u32(&mut self) -> u32 {
        if a(self) { u32::MAX } else { 0 }
    }
}

pub fn a(world: &World) -> bool {
    world.facts.contains('a')
}

pub fn b(world: &World) -> bool {
    world.facts.contains('b')
}

pub fn hit(_: &mut World) {}

pub fn walk(_: &mut World) -> Status {
    Status::Running
}

pub fn idle(_: &mut World) -> Status {
    Status::Running
}

/// Cannot start on `x`, succeeds on `s` and fails on `f`.
pub struct Job;

impl Task<World> for Job {
    fn can_start(&self, world: &World) -> bool {
        !world.facts.contains('x')
    }

    fn tick(&mut self, world: &mut World) -> Status {
        if world.facts.contains(['s', 'f']) { world.facts.contains('s').into() } else { Status::Running }
    }
}

pub struct Rest;

impl Task<World> for Rest {
    fn tick(&mut self, _: &mut World) -> Status {
        Status::Running
    }
}

/// One world for each word of `script`.
pub fn worlds(script: &'static str) -> impl Iterator<Item = World> {
    script.split(' ').zip(0..).map(|(facts, tick)| World { facts, tick })
}

pub fn record(mut tree: impl Tree<World>, script: &'static str) -> Recorder {
    let mut recorder = Recorder::new(100);
    for mut world in worlds(script) {
        tree.tick_with(&mut world, &mut recorder);
    }
    recorder
}

pub fn changes(recorder: &Recorder) -> Vec<String> {
    recorder.changes().iter().map(ToString::to_string).collect()
}

#[track_caller]
pub fn check(tree: impl Tree<World>, script: &'static str, expected: &[&str]) {
    assert_eq!(changes(&record(tree, script)), expected);
}

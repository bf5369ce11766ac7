//! A context whose leaves are driven by a seeded generator, and which checks how tasks are treated.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use bt_core::prelude::*;
use bt_core::save::Saved;
use bt_core::{Children, Composite};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Game {
    pub time: Duration,
    pub seed: u64,
    /// The tasks that have started and not ended.
    pub started: BTreeSet<u8>,
    /// Turns the jobs' own checks off.
    pub trusts_jobs: bool,
    pub log: Vec<String>,
}

impl Game {
    pub fn seeded(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// A number below `bound`, which differs by `salt` and stays the same until the next draw.
    pub fn peek(&self, salt: u64, bound: u64) -> u64 {
        let mixed = (self.seed ^ salt).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((mixed ^ (mixed >> 31)).wrapping_mul(0x94d0_49bb_1331_11eb) >> 32) % bound
    }

    pub fn draw(&mut self, bound: u64) -> u64 {
        self.seed = self.seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
        self.peek(0, bound)
    }

    pub fn note(&mut self, event: impl ToString) {
        self.log.push(event.to_string());
    }

    /// Runs a frame of 100 ms, and returns the tick's result.
    pub fn tick(&mut self, tree: &mut impl Tree<Self>) -> Status {
        let status = tree.tick(self);
        self.note(format!("{status:?}"));
        self.time += Duration::from_millis(100);
        status
    }

    /// Runs frames, and now and then halts or resets the tree.
    pub fn play(&mut self, tree: &mut impl Tree<Self>, frames: u32) {
        for _ in 0..frames {
            match self.draw(40) {
                0 => tree.halt(self),
                1 => tree.reset(self),
                _ => _ = self.tick(tree),
            }
        }
    }
}

impl Clock for Game {
    fn now(&self) -> Duration {
        self.time
    }
}

impl Random for Game {
    fn next_u32(&mut self) -> u32 {
        self.draw(1 << 32) as u32
    }
}

pub fn mostly(game: &Game) -> bool {
    game.peek(1, 5) > 0
}

pub fn work(game: &mut Game) -> Status {
    game.note("work");
    [Status::Failure, Status::Success, Status::Success, Status::Running, Status::Running][game.draw(5) as usize]
}

pub fn ping(game: &mut Game) {
    game.note("ping");
}

/// A task with a name that is unique in its tree, and a field that outlives a run.
#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    pub name: u8,
    pub ticks: u8,
}

impl Job {
    pub fn new(name: u8) -> Self {
        Self { name, ticks: 0 }
    }
}

impl Task<Game> for Job {
    fn start(&mut self, game: &mut Game) {
        assert!(game.started.insert(self.name) || game.trusts_jobs, "job {} started twice", self.name);
    }

    fn tick(&mut self, game: &mut Game) -> Status {
        assert!(game.started.contains(&self.name) || game.trusts_jobs, "job {} was ticked without a start", self.name);
        self.ticks = self.ticks.wrapping_add(1);
        game.note(format!("job {} tick {}", self.name, self.ticks));
        let status = work(game);
        if !status.is_running() {
            game.started.remove(&self.name);
        }
        status
    }

    fn halt(&mut self, game: &mut Game) {
        assert!(game.started.remove(&self.name) || game.trusts_jobs, "job {} was halted without a start", self.name);
        game.note(format!("job {} halted", self.name));
    }
}

/// Gives each child a turn, one a run.
#[derive(Clone, Serialize, Deserialize)]
pub struct RoundRobin(pub u8);

impl Composite<Game> for RoundRobin {
    fn tick<H: Children<Game>>(&mut self, children: &mut H) -> Status {
        let status = children.tick(usize::from(self.0) % H::LEN);
        self.0 = self.0.wrapping_add((!status.is_running()).into());
        status
    }
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap()
}

pub fn bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).unwrap()
}

/// `saved`, loaded as a `T` from JSON, from a JSON value and from postcard.
pub fn reloaded<T: DeserializeOwned>(saved: &impl Serialize) -> [T; 3] {
    [
        serde_json::from_str(&json(saved)).unwrap(),
        serde_json::from_value(serde_json::to_value(saved).unwrap()).unwrap(),
        postcard::from_bytes(&bytes(saved)).unwrap(),
    ]
}

/// The same from every format.
pub fn from_every_format<T: DeserializeOwned>(saved: &impl Serialize) -> [T; 6] {
    let [a, b, c] = reloaded(saved);
    let table = BTreeMap::from([("game", saved)]);
    let mut table: BTreeMap<String, T> = toml::from_str(&toml::to_string(&table).unwrap()).unwrap();
    let ron = ron::from_str(&ron::to_string(saved).unwrap()).unwrap();
    [a, b, c, ron, serde_yaml::from_str(&serde_yaml::to_string(saved).unwrap()).unwrap(), table.remove("game").unwrap()]
}

/// Why `saved` does not load as a `T`, which JSON and postcard must agree on.
pub fn refusal<T: DeserializeOwned>(saved: &impl Serialize) -> String {
    let from_json = serde_json::from_str::<T>(&json(saved)).err().expect("JSON loaded").to_string();
    assert!(postcard::from_bytes::<T>(&bytes(saved)).is_err(), "postcard loaded");
    let from_postcard = postcard::from_bytes::<Saved<T>>(&bytes(saved)).unwrap().0.err().unwrap().to_string();
    assert!(from_json.starts_with(&from_postcard), "{from_json} / {from_postcard}");
    from_postcard
}

/// Named trees for [`Game`] that can be saved.
macro_rules! saved_trees {
    ($($name:ident $(($($parameter:tt)*))? { $($tree:tt)* })*) => {
        bt_core::bt! {$(
            #[derive(Clone, serde::Serialize, serde::Deserialize)]
            struct $name $(($($parameter)*))? for $crate::game::Game = $($tree)*;
        )*}
    };
}
pub(crate) use saved_trees;

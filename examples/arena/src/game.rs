//! One frame of the whole game.

use std::fmt::{self, Display};
use std::time::{Duration, Instant};

use bt_core::prelude::*;
use bt_core::{Live, Recorder};
use glam::Vec2;

use crate::brain::Ctx;
use crate::{Brain, Guard, Player, map};

/// What the player does in one frame.
#[derive(Clone, Copy, Default)]
pub struct Input {
    /// The direction to walk in.
    pub walk: Vec2,
    /// Whether to hurt the guards nearby, loudly.
    pub strike: bool,
    /// Where to throw a stone.
    pub throw: Option<Vec2>,
}

/// Something that guards can hear.
#[derive(Clone, Copy)]
pub struct Noise {
    /// Where it was made.
    pub position: Vec2,
    /// How far it carries.
    pub radius: f32,
    /// When it was made.
    pub at: Duration,
    /// Whether it came from the player's strike.
    pub strike: bool,
}

/// The one guard whose ticks are recorded.
pub struct Watch {
    /// Its position in [`Game::guards`].
    pub guard: usize,
    /// Its last 600 ticks.
    pub recorder: Recorder,
}

/// The state of the arena.
pub struct Game {
    /// The player.
    pub player: Player,
    /// The noises of the last second, oldest first.
    pub noises: Vec<Noise>,
    /// Game time.
    pub now: Duration,
    /// The real time that the guards took to sense, decide and move in the last frame.
    pub ai_time: Duration,
    /// The debugger that the guards report to, by their positions in [`Game::guards`].
    pub live: Option<Live>,
    guards: Vec<Guard>,
    brains: Vec<Brain>,
    watch: Option<Watch>,
    rng: fastrand::Rng,
}

impl Game {
    /// How far the player's strike reaches.
    pub const STRIKE_RADIUS: f32 = 70.0;
    /// A longer frame counts as this long, so that nobody overshoots a goal or jumps a pillar.
    const LONGEST_FRAME: Duration = Duration::from_millis(50);

    /// An arena with no guards. The same seed and inputs give the same game.
    pub fn new(seed: u64) -> Self {
        Self {
            player: Player::new(),
            noises: Vec::new(),
            now: Duration::ZERO,
            ai_time: Duration::ZERO,
            live: None,
            guards: Vec::new(),
            brains: Vec::new(),
            watch: None,
            rng: fastrand::Rng::with_seed(seed),
        }
    }

    /// The guards, oldest first.
    pub fn guards(&self) -> &[Guard] {
        &self.guards
    }

    /// Adds a guard on the floor nearest to `position`.
    pub fn spawn_at(&mut self, position: Vec2) -> &mut Guard {
        self.brains.push(Brain::new());
        self.guards.push_mut(Guard::new(map::on_floor(position), self.rng.fork()))
    }

    /// Adds `count` guards, out of sight of the player.
    pub fn spawn(&mut self, count: usize) {
        let wanted = self.guards.len() + count;
        while self.guards.len() < wanted {
            let position = map::random_point(&mut self.rng);
            if position.distance(self.player.position) > Guard::SIGHT {
                self.spawn_at(position);
            }
        }
    }

    /// Removes all but the oldest `count` guards.
    pub fn keep(&mut self, count: usize) {
        self.guards.truncate(count);
        self.brains.truncate(count);
        self.watch.take_if(|watch| watch.guard >= count);
    }

    /// The guard being recorded.
    pub fn watch(&self) -> Option<&Watch> {
        self.watch.as_ref()
    }

    /// Records the guard nearest to `point`, or none if all are far from it.
    pub fn watch_at(&mut self, point: Vec2) {
        let distances = self.guards.iter().map(|guard| guard.position.distance(point)).enumerate();
        let nearest = distances.filter(|&(_, distance)| distance < 40.0).min_by(|a, b| a.1.total_cmp(&b.1));
        let nearest = nearest.map(|(guard, _)| guard);
        if nearest != self.watch.as_ref().map(|watch| watch.guard) {
            self.watch = nearest.map(|guard| Watch { guard, recorder: Recorder::new(600) });
        }
    }

    /// Whether the debugger holds the game still.
    pub fn is_held(&self) -> bool {
        self.live.as_ref().is_some_and(Live::is_paused)
    }

    /// Plays one frame, unless the game is held.
    pub fn update(&mut self, input: Input, frame: Duration) {
        if self.is_held() {
            return;
        }
        let frame = frame.min(Self::LONGEST_FRAME);
        self.now += frame;
        self.player.walk(input.walk, frame.as_secs_f32());
        if input.strike {
            self.strike();
        }
        let noise = self.noise_of(input);
        self.noises.retain(|noise| self.now - noise.at < Duration::from_secs(1));
        self.noises.extend(noise);

        let start = Instant::now();
        self.think(noise.as_ref(), frame.as_secs_f32());
        self.ai_time = start.elapsed();
    }

    fn strike(&mut self) {
        let player = self.player.position;
        for guard in self.guards.iter_mut().filter(|guard| guard.is_within(Self::STRIKE_RADIUS, player)) {
            guard.health = (guard.health - 0.35).max(0.0);
        }
    }

    fn noise_of(&self, Input { strike, throw, .. }: Input) -> Option<Noise> {
        let (position, radius) = if strike { (self.player.position, 240.0) } else { (map::on_floor(throw?), 190.0) };
        Some(Noise { position, radius, at: self.now, strike })
    }

    fn think(&mut self, noise: Option<&Noise>, seconds: f32) {
        let Self { player, watch, live, now, .. } = self;
        for (index, (brain, me)) in self.brains.iter_mut().zip(&mut self.guards).enumerate() {
            me.sense(player.position, noise, *now);
            let mut recorder = watch.as_mut().filter(|watch| watch.guard == index).map(|watch| &mut watch.recorder);
            let mut agent = live.as_ref().map(|live| live.agent(index as u64, "guard"));
            let distance = fmt::from_fn(|f| write!(f, "{:.0}", me.position.distance(player.position)));
            for (name, value) in [("health", &me.health as &dyn Display), ("distance", &distance)] {
                recorder.iter_mut().for_each(|recorder| recorder.attach(name, value));
                agent.iter_mut().for_each(|agent| _ = agent.attach(name, value));
            }
            brain.tick_with(&mut Ctx { me, player, now: *now, seconds }, &mut (recorder, agent));
        }
    }
}

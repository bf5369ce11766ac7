//! The agent, world and borrowed context of the soldier, the villager and the boss.
//!
//! Nothing here or in their leaves is generic, so it takes `#[inline]` to be as cheap in a benchmark
//! as it would be in a game's own crate.

use std::time::Duration;

use bt_core::prelude::*;

use crate::agent::Situation;
use crate::scene::Actor;

/// 32 bytes.
#[derive(Clone)]
pub struct Npc {
    pub is: Situation,
    pub position: f32,
    pub ammo: u32,
    pub moving: bool,
    work: u32,
}

pub const MAGAZINE: u32 = 4;

impl Actor for Npc {
    type Situation = Situation;

    fn new(is: Situation) -> Self {
        // Magazines start partly empty, so that agents do not reload in step.
        Self { is, position: 0.0, ammo: (is.noise * MAGAZINE as f32) as u32, moving: false, work: 0 }
    }

    fn put_in(&mut self, situation: Situation) {
        self.is = situation;
    }

    fn work(&self) -> u32 {
        self.work ^ self.position.to_bits() ^ self.ammo ^ u32::from(self.moving)
    }
}

pub struct World {
    pub now: Duration,
    pub sight: f32,
    pub speed: f32,
}

/// Built for each tick from an agent and the shared world.
pub struct Ctx<'a> {
    pub npc: &'a mut Npc,
    pub world: &'a World,
}

impl Clock for Ctx<'_> {
    #[inline]
    fn now(&self) -> Duration {
        self.world.now
    }
}

impl Ctx<'_> {
    /// Records a step of work in a way that depends on the order of steps.
    #[inline]
    pub fn did(&mut self, step: u32) {
        self.npc.work = self.npc.work.wrapping_mul(5).wrapping_add(step);
    }

    #[inline]
    pub fn moved(&mut self, by: f32) {
        self.npc.position += by * self.world.speed;
    }

    /// A step that also starts or stops the legs.
    #[inline]
    pub fn set_moving(&mut self, step: u32, moving: bool) {
        self.did(step);
        self.npc.moving = moving;
    }

    /// A deadline for a twin.
    #[inline]
    pub fn after(&self, millis: u64) -> Duration {
        self.world.now + Duration::from_millis(millis)
    }
}

#[inline]
pub fn sees_enemy(ctx: &Ctx) -> bool {
    ctx.npc.is.distance < ctx.world.sight
}

#[inline]
pub fn tired(ctx: &Ctx) -> bool {
    ctx.npc.is.stamina < 0.2
}

/// The frames that a task has left.
#[derive(Clone, Copy, Default)]
pub struct Countdown(u8);

impl Countdown {
    /// From 2 to 10 frames for a `share` from 0 to 1. Lengths that differ keep agents out of step.
    #[inline]
    pub fn of(share: f32) -> Self {
        Self(2 + (share * 8.0) as u8)
    }

    #[inline]
    pub fn tick(&mut self) -> Status {
        self.0 -= 1;
        if self.0 == 0 { Status::Success } else { Status::Running }
    }
}

/// Defines actions that record a step, and may have an effect.
macro_rules! actions {
    ($($name:ident($ctx:ident) $step:literal $($effect:expr)?;)*) => {$(
        #[inline]
        pub fn $name($ctx: &mut $crate::npc::Ctx) {
            $ctx.did($step);
            $($effect;)?
        }
    )*};
}
pub(crate) use actions;

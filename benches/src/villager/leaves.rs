//! The villager's conditions, actions and task, which the tree and the twin both call.

use bt_core::prelude::*;

use crate::npc::{Countdown, Ctx, actions, tired};

pub enum Need {
    Safety,
    Sleep,
    Work,
    Company,
}

#[inline]
pub fn need(ctx: &Ctx) -> Need {
    if ctx.npc.is.distance < 0.15 {
        Need::Safety
    } else if tired(ctx) {
        Need::Sleep
    } else if ctx.npc.is.noise < 0.6 {
        Need::Work
    } else {
        Need::Company
    }
}

#[inline]
pub fn friend_near(ctx: &Ctx) -> bool {
    ctx.npc.is.distance > 0.55
}

/// The sick find no work.
#[inline]
pub fn pick_field(ctx: &Ctx) -> Option<u8> {
    (ctx.npc.is.health > 0.1).then_some((ctx.npc.is.health * 8.0) as u8)
}

#[inline]
pub fn harvest(ctx: &mut Ctx, field: u8) {
    ctx.did(20 + u32::from(field));
}

actions! {
    calm_down(ctx) 1;
    wake_up(ctx) 2;
    stow_tool(ctx) 3;
    deliver(ctx) 4 ctx.moved(-0.5);
    chat(ctx) 5;
}

pub struct Walk {
    left: Countdown,
}

impl Walk {
    #[inline]
    pub fn home(ctx: &Ctx) -> Self {
        Self { left: Countdown::of(ctx.npc.is.health) }
    }

    #[inline]
    pub fn to_friend(ctx: &Ctx) -> Self {
        Self { left: Countdown::of(ctx.npc.is.stamina) }
    }

    #[inline]
    pub fn to_field(field: u8) -> Self {
        Self { left: Countdown::of(f32::from(field) * 0.1) }
    }
}

impl Task<Ctx<'_>> for Walk {
    #[inline]
    fn start(&mut self, ctx: &mut Ctx) {
        ctx.set_moving(6, true);
    }

    #[inline]
    fn tick(&mut self, ctx: &mut Ctx) -> Status {
        ctx.did(7);
        ctx.moved(1.0);
        self.left.tick()
    }

    #[inline]
    fn halt(&mut self, ctx: &mut Ctx) {
        ctx.set_moving(8, false);
    }
}

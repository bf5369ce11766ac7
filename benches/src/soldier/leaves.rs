//! The soldier's conditions, actions and tasks, which the tree and the twin both call.

use bt_core::prelude::*;

use crate::npc::{Countdown, Ctx, MAGAZINE, actions};

#[inline]
pub fn hurt(ctx: &Ctx) -> bool {
    ctx.npc.is.health < 0.15
}

#[inline]
pub fn in_range(ctx: &Ctx) -> bool {
    ctx.npc.is.distance < 0.2
}

actions! {
    bandage(ctx) 1;
    throw_grenade(ctx) 2;
    aim(ctx) 3;
    shout(ctx) 4;
    turn_to_noise(ctx) 5 ctx.moved(0.25);
    report(ctx) 6;
    sit_down(ctx) 7;
}

#[derive(Default)]
pub struct TakeCover {
    left: Countdown,
}

impl Task<Ctx<'_>> for TakeCover {
    #[inline]
    fn start(&mut self, ctx: &mut Ctx) {
        self.left = Countdown::of(ctx.npc.is.distance);
        ctx.set_moving(10, true);
    }

    #[inline]
    fn tick(&mut self, ctx: &mut Ctx) -> Status {
        ctx.did(11);
        ctx.moved(-2.0);
        self.left.tick()
    }

    #[inline]
    fn halt(&mut self, ctx: &mut Ctx) {
        ctx.set_moving(12, false);
    }
}

#[derive(Default)]
pub struct Reload {
    left: Countdown,
}

impl Task<Ctx<'_>> for Reload {
    #[inline]
    fn can_start(&self, ctx: &Ctx) -> bool {
        ctx.npc.ammo == 0
    }

    #[inline]
    fn start(&mut self, ctx: &mut Ctx) {
        self.left = Countdown::of(ctx.npc.is.stamina * 0.5);
        ctx.did(13);
    }

    #[inline]
    fn tick(&mut self, ctx: &mut Ctx) -> Status {
        ctx.did(14);
        let status = self.left.tick();
        if !status.is_running() {
            ctx.npc.ammo = MAGAZINE;
        }
        status
    }

    #[inline]
    fn halt(&mut self, ctx: &mut Ctx) {
        ctx.did(15);
    }
}

#[derive(Default)]
pub struct Burst {
    fired: u8,
}

impl Task<Ctx<'_>> for Burst {
    #[inline]
    fn start(&mut self, ctx: &mut Ctx) {
        self.fired = 0;
        ctx.did(16);
    }

    #[inline]
    fn tick(&mut self, ctx: &mut Ctx) -> Status {
        ctx.did(17);
        ctx.npc.ammo -= 1;
        self.fired += 1;
        if self.fired == 3 || ctx.npc.ammo == 0 { Status::Success } else { Status::Running }
    }

    #[inline]
    fn halt(&mut self, ctx: &mut Ctx) {
        ctx.did(18);
    }
}

pub struct Chase;

impl Task<Ctx<'_>> for Chase {
    #[inline]
    fn start(&mut self, ctx: &mut Ctx) {
        ctx.set_moving(19, true);
    }

    #[inline]
    fn tick(&mut self, ctx: &mut Ctx) -> Status {
        ctx.did(20);
        ctx.moved(1.5);
        Status::Running
    }

    #[inline]
    fn halt(&mut self, ctx: &mut Ctx) {
        ctx.set_moving(21, false);
    }
}

#[derive(Default)]
pub struct Search {
    left: Countdown,
}

impl Task<Ctx<'_>> for Search {
    #[inline]
    fn start(&mut self, ctx: &mut Ctx) {
        self.left = Countdown::of(ctx.npc.is.health);
        ctx.set_moving(22, true);
    }

    #[inline]
    fn tick(&mut self, ctx: &mut Ctx) -> Status {
        ctx.did(23);
        ctx.moved(0.5);
        self.left.tick()
    }

    #[inline]
    fn halt(&mut self, ctx: &mut Ctx) {
        ctx.set_moving(24, false);
    }
}

#[derive(Default)]
pub struct Patrol {
    left: Countdown,
}

impl Task<Ctx<'_>> for Patrol {
    #[inline]
    fn start(&mut self, ctx: &mut Ctx) {
        self.left = Countdown::of(ctx.npc.is.stamina);
        ctx.set_moving(25, true);
    }

    #[inline]
    fn tick(&mut self, ctx: &mut Ctx) -> Status {
        ctx.did(26);
        ctx.moved(1.0);
        self.left.tick()
    }

    #[inline]
    fn halt(&mut self, ctx: &mut Ctx) {
        ctx.set_moving(27, false);
    }
}

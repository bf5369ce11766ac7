//! The boss's conditions, scores, actions and tasks, which the tree and the twin both call.

use bt_core::prelude::*;

use crate::npc::{Countdown, Ctx, actions};

#[inline]
pub fn wounded(ctx: &Ctx) -> bool {
    ctx.npc.is.health < 0.25
}

#[inline]
pub fn underfoot(ctx: &Ctx) -> bool {
    ctx.npc.is.distance < 0.08
}

#[inline]
pub fn in_reach(ctx: &Ctx) -> bool {
    ctx.npc.is.distance < 0.15
}

#[inline]
pub fn closeness(ctx: &Ctx) -> f32 {
    0.5 - ctx.npc.is.distance
}

#[inline]
pub fn remoteness(ctx: &Ctx) -> f32 {
    ctx.npc.is.distance
}

#[inline]
pub fn scorn(ctx: &Ctx) -> f32 {
    ctx.npc.is.health * 0.33
}

actions! {
    scan(ctx) 1;
    stumble(ctx) 2 ctx.moved(-0.5);
    recover(ctx) 3;
    roar(ctx) 4;
    taunt(ctx) 5;
    sniff(ctx) 6;
    raise_fists(ctx) 7;
    slam(ctx) 8;
    swipe(ctx) 9 ctx.moved(0.25);
    stomp(ctx) 10;
    inhale(ctx) 11;
    exhale(ctx) 12;
    lift_rock(ctx) 13;
    hurl_rock(ctx) 14;
    spit(ctx) 15;
    shed_armor(ctx) 16;
    quake(ctx) 17;
    howl(ctx) 18;
    rage(ctx) 19;
}

#[derive(Default)]
pub struct Charge {
    left: Countdown,
}

impl Task<Ctx<'_>> for Charge {
    #[inline]
    fn start(&mut self, ctx: &mut Ctx) {
        self.left = Countdown::of(ctx.npc.is.stamina);
        ctx.set_moving(20, true);
    }

    #[inline]
    fn tick(&mut self, ctx: &mut Ctx) -> Status {
        ctx.did(21);
        ctx.moved(3.0);
        self.left.tick()
    }

    #[inline]
    fn halt(&mut self, ctx: &mut Ctx) {
        ctx.set_moving(22, false);
    }
}

#[derive(Default)]
pub struct Beam {
    left: Countdown,
}

impl Task<Ctx<'_>> for Beam {
    #[inline]
    fn start(&mut self, ctx: &mut Ctx) {
        self.left = Countdown::of(ctx.npc.is.stamina);
        ctx.did(23);
    }

    #[inline]
    fn tick(&mut self, ctx: &mut Ctx) -> Status {
        ctx.did(24);
        self.left.tick()
    }

    #[inline]
    fn halt(&mut self, ctx: &mut Ctx) {
        ctx.did(25);
    }
}

#[derive(Default)]
pub struct Circle {
    left: Countdown,
}

impl Task<Ctx<'_>> for Circle {
    #[inline]
    fn start(&mut self, ctx: &mut Ctx) {
        self.left = Countdown::of(ctx.npc.is.health);
        ctx.set_moving(26, true);
    }

    #[inline]
    fn tick(&mut self, ctx: &mut Ctx) -> Status {
        ctx.did(27);
        ctx.moved(0.5);
        self.left.tick()
    }

    #[inline]
    fn halt(&mut self, ctx: &mut Ctx) {
        ctx.set_moving(28, false);
    }
}

#[derive(Default)]
pub struct Summon {
    left: Countdown,
}

impl Task<Ctx<'_>> for Summon {
    #[inline]
    fn start(&mut self, ctx: &mut Ctx) {
        self.left = Countdown::of(ctx.npc.is.noise);
        ctx.did(29);
    }

    #[inline]
    fn tick(&mut self, ctx: &mut Ctx) -> Status {
        ctx.did(30);
        self.left.tick()
    }

    #[inline]
    fn halt(&mut self, ctx: &mut Ctx) {
        ctx.did(31);
    }
}

#[derive(Default)]
pub struct Prowl {
    left: Countdown,
}

impl Task<Ctx<'_>> for Prowl {
    #[inline]
    fn start(&mut self, ctx: &mut Ctx) {
        self.left = Countdown::of(ctx.npc.is.stamina);
        ctx.set_moving(32, true);
    }

    #[inline]
    fn tick(&mut self, ctx: &mut Ctx) -> Status {
        ctx.did(33);
        ctx.moved(1.0);
        self.left.tick()
    }

    #[inline]
    fn halt(&mut self, ctx: &mut Ctx) {
        ctx.set_moving(34, false);
    }
}

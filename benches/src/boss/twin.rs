//! The boss as a hand-written state machine.

use std::mem;
use std::time::Duration;

use bt_core::prelude::*;

use super::leaves::*;
use crate::npc::{Ctx, sees_enemy, tired};

#[derive(Default)]
enum Mode {
    #[default]
    Idle,
    Stagger,
    /// The summons and the quake run side by side, and either may end first.
    SummonAndQuake(Summon),
    Summon(Summon),
    Quake,
    Rampage(Charge),
    Roar,
    Slam,
    FirstSwipe,
    BetweenSwipes,
    LastSwipe,
    Charge(Charge),
    Beam(Beam),
    Rock,
    Circle(Circle),
    Taunt,
    Prowl(Prowl),
    Sniff,
}

/// All modes share one deadline. The scan and the cooldowns, which outlive a mode, have their own.
///
/// A tree halts its running task before the next action if the task's own guard failed, and after
/// it if another branch took over; this does the same. No task ends with its first tick.
#[derive(Default)]
pub struct ByHand {
    mode: Mode,
    due: Duration,
    next_scan: Duration,
    next_stagger: Duration,
    next_summon: Duration,
    next_slam: Duration,
    next_beam: Duration,
    has_roared: bool,
    has_shed_armor: bool,
}

const SCAN_MILLIS: u64 = 70;
const MARGIN: f32 = 0.05;

impl ByHand {
    #[inline]
    pub fn tick(&mut self, ctx: &mut Ctx) -> Status {
        if matches!(self.mode, Mode::Idle) {
            self.next_scan = ctx.after(SCAN_MILLIS);
            scan(ctx);
        } else if ctx.now() >= self.next_scan {
            self.next_scan += Duration::from_millis(SCAN_MILLIS);
            scan(ctx);
        }
        if tired(ctx) && ctx.now() >= self.next_stagger {
            self.stagger(ctx)
        } else if wounded(ctx) {
            self.enraged(ctx)
        } else if sees_enemy(ctx) {
            self.fight(ctx)
        } else {
            self.prowl(ctx)
        }
    }

    #[inline(always)]
    fn stagger(&mut self, ctx: &mut Ctx) -> Status {
        match self.mode {
            Mode::Stagger if ctx.now() < self.due => Status::Running,
            Mode::Stagger => {
                self.next_stagger = ctx.after(120);
                self.end_with(recover, ctx)
            }
            _ => self.wind_up(stumble, Mode::Stagger, 40, ctx),
        }
    }

    #[inline(always)]
    fn enraged(&mut self, ctx: &mut Ctx) -> Status {
        if !self.has_shed_armor {
            self.has_shed_armor = true;
            shed_armor(ctx);
        }
        if ctx.now() >= self.next_summon {
            return self.summon(ctx);
        }
        match (sees_enemy(ctx), &mut self.mode) {
            (true, Mode::Rampage(task)) => match charge(task, self.due, rage, ctx) {
                Status::Running => Status::Running,
                _ => self.end(),
            },
            (true, _) => {
                self.due = ctx.after(70);
                self.start(Mode::Rampage, ctx)
            }
            (false, Mode::Rampage(task)) => {
                task.halt(ctx);
                self.end_with(rage, ctx)
            }
            (false, _) => {
                rage(ctx);
                self.halt(ctx);
                self.end()
            }
        }
    }

    #[inline(always)]
    fn summon(&mut self, ctx: &mut Ctx) -> Status {
        match &mut self.mode {
            Mode::SummonAndQuake(task) => {
                let summoning = task.tick(ctx).is_running();
                if ctx.now() < self.due {
                    if !summoning {
                        self.mode = Mode::Quake;
                    }
                    return Status::Running;
                }
                quake(ctx);
                if summoning {
                    self.mode = Mode::Summon(mem::take(task));
                    return Status::Running;
                }
            }
            Mode::Summon(task) => {
                if task.tick(ctx).is_running() {
                    return Status::Running;
                }
            }
            Mode::Quake if ctx.now() < self.due => return Status::Running,
            Mode::Quake => quake(ctx),
            _ => {
                self.due = ctx.after(60);
                return self.start(Mode::SummonAndQuake, ctx);
            }
        }
        self.next_summon = ctx.after(170);
        self.end_with(howl, ctx)
    }

    #[inline(always)]
    fn fight(&mut self, ctx: &mut Ctx) -> Status {
        if matches!(self.mode, Mode::SummonAndQuake(_) | Mode::Summon(_) | Mode::Rampage(_)) {
            self.halt(ctx);
            self.mode = Mode::Idle;
        }
        if !self.has_roared {
            match self.mode {
                Mode::Roar if ctx.now() < self.due => return Status::Running,
                Mode::Roar => self.has_roared = true,
                _ => return self.wind_up(roar, Mode::Roar, 30, ctx),
            }
        }
        let (mut melee, mut ranged, mut mocking) = (closeness(ctx), remoteness(ctx), scorn(ctx));
        match self.mode {
            Mode::Slam | Mode::FirstSwipe | Mode::BetweenSwipes | Mode::LastSwipe | Mode::Charge(_) => melee += MARGIN,
            Mode::Beam(_) | Mode::Rock | Mode::Circle(_) => ranged += MARGIN,
            Mode::Taunt => mocking += MARGIN,
            _ => {}
        }
        if melee >= ranged && melee >= mocking {
            self.melee(ctx)
        } else if ranged >= mocking {
            self.ranged(ctx)
        } else {
            self.taunt(ctx)
        }
    }

    #[inline(always)]
    fn melee(&mut self, ctx: &mut Ctx) -> Status {
        if underfoot(ctx) && ctx.now() >= self.next_slam {
            return match self.mode {
                Mode::Slam if ctx.now() < self.due => Status::Running,
                Mode::Slam => {
                    self.next_slam = ctx.after(100);
                    self.end_with(slam, ctx)
                }
                _ => self.wind_up(raise_fists, Mode::Slam, 40, ctx),
            };
        }
        if in_reach(ctx) {
            return match self.mode {
                Mode::FirstSwipe | Mode::LastSwipe if ctx.now() < self.due => Status::Running,
                Mode::FirstSwipe => {
                    self.mode = Mode::BetweenSwipes;
                    Status::Running
                }
                Mode::BetweenSwipes => self.wind_up(swipe, Mode::LastSwipe, 30, ctx),
                Mode::LastSwipe => self.end(),
                _ => self.wind_up(swipe, Mode::FirstSwipe, 30, ctx),
            };
        }
        let Mode::Charge(task) = &mut self.mode else {
            self.due = ctx.after(90);
            return self.start(Mode::Charge, ctx);
        };
        if charge(task, self.due, stomp, ctx).is_running() { Status::Running } else { self.end() }
    }

    #[inline(always)]
    fn ranged(&mut self, ctx: &mut Ctx) -> Status {
        if let Mode::Beam(task) = &mut self.mode {
            if task.tick(ctx).is_running() {
                if ctx.now() < self.due {
                    return Status::Running;
                }
                task.halt(ctx);
            }
            self.next_beam = ctx.after(150);
            return self.end_with(exhale, ctx);
        }
        if ctx.now() >= self.next_beam {
            inhale(ctx);
            self.due = ctx.after(70);
            return self.start(Mode::Beam, ctx);
        }
        if ctx.npc.is.noise > 0.5 {
            return match self.mode {
                Mode::Rock if ctx.now() < self.due => Status::Running,
                Mode::Rock => self.end_with(hurl_rock, ctx),
                _ => self.wind_up(lift_rock, Mode::Rock, 40, ctx),
            };
        }
        let Mode::Circle(task) = &mut self.mode else { return self.start(Mode::Circle, ctx) };
        if task.tick(ctx).is_running() { Status::Running } else { self.end_with(spit, ctx) }
    }

    #[inline(always)]
    fn taunt(&mut self, ctx: &mut Ctx) -> Status {
        match self.mode {
            Mode::Taunt if ctx.now() < self.due => Status::Running,
            Mode::Taunt => self.end(),
            _ => self.wind_up(taunt, Mode::Taunt, 60, ctx),
        }
    }

    #[inline(always)]
    fn prowl(&mut self, ctx: &mut Ctx) -> Status {
        match &mut self.mode {
            Mode::Prowl(task) => {
                if !task.tick(ctx).is_running() {
                    (self.mode, self.due) = (Mode::Sniff, ctx.after(70));
                }
                Status::Running
            }
            Mode::Sniff if ctx.now() < self.due => Status::Running,
            Mode::Sniff => self.end_with(sniff, ctx),
            _ => self.start(Mode::Prowl, ctx),
        }
    }

    #[inline(always)]
    fn halt(&mut self, ctx: &mut Ctx) {
        match &mut self.mode {
            Mode::SummonAndQuake(task) | Mode::Summon(task) => task.halt(ctx),
            Mode::Rampage(task) | Mode::Charge(task) => task.halt(ctx),
            Mode::Beam(task) => task.halt(ctx),
            Mode::Circle(task) => task.halt(ctx),
            Mode::Prowl(task) => task.halt(ctx),
            _ => {}
        }
    }

    /// Replaces the present mode by that of a new task, and gives the task its first tick.
    #[inline(always)]
    fn start<T: for<'a> Task<Ctx<'a>> + Default>(&mut self, mode: impl FnOnce(T) -> Mode, ctx: &mut Ctx) -> Status {
        self.halt(ctx);
        let mut task = T::default();
        task.start(ctx);
        task.tick(ctx);
        self.mode = mode(task);
        Status::Running
    }

    /// Takes over with `action`, and then waits in `mode`.
    #[inline(always)]
    fn wind_up(&mut self, action: impl FnOnce(&mut Ctx), mode: Mode, millis: u64, ctx: &mut Ctx) -> Status {
        action(ctx);
        self.halt(ctx);
        (self.mode, self.due) = (mode, ctx.after(millis));
        Status::Running
    }

    #[inline(always)]
    fn end_with(&mut self, action: impl FnOnce(&mut Ctx), ctx: &mut Ctx) -> Status {
        action(ctx);
        self.end()
    }

    #[inline(always)]
    fn end(&mut self) -> Status {
        self.mode = Mode::Idle;
        Status::Success
    }
}

/// Ticks a charge, which gives way to `instead` once it is `due`.
#[inline(always)]
fn charge(task: &mut Charge, due: Duration, instead: impl FnOnce(&mut Ctx), ctx: &mut Ctx) -> Status {
    if task.tick(ctx).is_running() {
        if ctx.now() < due {
            return Status::Running;
        }
        task.halt(ctx);
        instead(ctx);
    }
    Status::Success
}

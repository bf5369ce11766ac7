//! The soldier as a hand-written state machine.

use std::time::Duration;

use bt_core::prelude::*;

use super::leaves::*;
use crate::npc::{Ctx, sees_enemy, tired};

#[derive(Default)]
enum Mode {
    #[default]
    Idle,
    TakeCover(TakeCover),
    Bandage,
    Reload(Reload),
    Aim,
    Burst(Burst),
    Chase,
    Search(Search),
    Listen,
    Rest,
    Patrol(Patrol),
    Pause,
}

/// All modes share one deadline. Only the cooldowns, which outlive a mode, have their own.
///
/// A tree halts its running task before the next action if the task's own guard failed, and after
/// it if a higher branch took over; this does the same. Only a burst can end with its first tick.
#[derive(Default)]
pub struct ByHand {
    mode: Mode,
    due: Duration,
    next_grenade: Duration,
    next_search: Duration,
}

impl ByHand {
    #[inline]
    pub fn tick(&mut self, ctx: &mut Ctx) -> Status {
        if hurt(ctx) {
            self.retreat(ctx)
        } else if sees_enemy(ctx) {
            self.fight(ctx)
        } else if ctx.npc.is.noise > 0.6 && !tired(ctx) && ctx.now() >= self.next_search {
            self.investigate(ctx)
        } else if tired(ctx) {
            self.rest(ctx)
        } else {
            self.patrol(ctx)
        }
    }

    #[inline(always)]
    fn retreat(&mut self, ctx: &mut Ctx) -> Status {
        let status = match &mut self.mode {
            Mode::Bandage => return self.when_due(ctx, bandage),
            Mode::TakeCover(task) => task.tick(ctx),
            _ => return self.start(Mode::TakeCover, ctx),
        };
        if status.is_running() { status } else { self.wait(Mode::Bandage, 80, ctx) }
    }

    #[inline(always)]
    fn fight(&mut self, ctx: &mut Ctx) -> Status {
        if let Mode::Reload(task) = &mut self.mode {
            let status = task.tick(ctx);
            return self.end_on(status);
        }
        if Reload::default().can_start(ctx) {
            return self.start(Mode::Reload, ctx);
        }
        if ctx.npc.is.distance > 0.3 && ctx.now() >= self.next_grenade {
            self.take_over(matches!(self.mode, Mode::TakeCover(_)), ctx, throw_grenade);
            self.next_grenade = ctx.after(170);
            return self.end_on(Status::Success);
        }
        if in_range(ctx) { self.shoot(ctx) } else { self.chase(ctx) }
    }

    #[inline(always)]
    fn shoot(&mut self, ctx: &mut Ctx) -> Status {
        let status = match &mut self.mode {
            Mode::Burst(task) => task.tick(ctx),
            Mode::Aim if ctx.now() < self.due => return Status::Running,
            Mode::Aim => self.start(Mode::Burst, ctx),
            _ => {
                self.take_over(matches!(self.mode, Mode::TakeCover(_)), ctx, aim);
                return self.wait(Mode::Aim, 40, ctx);
            }
        };
        self.end_on(status)
    }

    #[inline(always)]
    fn chase(&mut self, ctx: &mut Ctx) -> Status {
        if !matches!(self.mode, Mode::Chase) {
            self.halt(ctx);
            (self.mode, self.due) = (Mode::Chase, ctx.after(130));
            Chase.start(ctx);
            return Chase.tick(ctx);
        }
        Chase.tick(ctx);
        self.when_due(ctx, |ctx| {
            Chase.halt(ctx);
            shout(ctx);
        })
    }

    #[inline(always)]
    fn investigate(&mut self, ctx: &mut Ctx) -> Status {
        match &mut self.mode {
            Mode::Listen if ctx.now() < self.due => Status::Running,
            Mode::Listen => {
                report(ctx);
                self.next_search = ctx.after(90);
                self.end_on(Status::Success)
            }
            Mode::Search(task) => {
                if task.tick(ctx).is_running() {
                    if ctx.now() < self.due {
                        return Status::Running;
                    }
                    task.halt(ctx);
                }
                self.wait(Mode::Listen, 40, ctx)
            }
            _ => {
                self.take_over(!matches!(self.mode, Mode::Patrol(_)), ctx, turn_to_noise);
                self.due = ctx.after(90);
                self.start(Mode::Search, ctx)
            }
        }
    }

    #[inline(always)]
    fn rest(&mut self, ctx: &mut Ctx) -> Status {
        if matches!(self.mode, Mode::Rest) {
            return self.when_due(ctx, |ctx| ctx.did(8));
        }
        self.take_over(!matches!(self.mode, Mode::Patrol(_)), ctx, sit_down);
        self.wait(Mode::Rest, 120, ctx)
    }

    #[inline(always)]
    fn patrol(&mut self, ctx: &mut Ctx) -> Status {
        let status = match &mut self.mode {
            Mode::Pause => return self.when_due(ctx, |ctx| ctx.did(9)),
            Mode::Patrol(task) => task.tick(ctx),
            _ => return self.start(Mode::Patrol, ctx),
        };
        if status.is_running() { status } else { self.wait(Mode::Pause, 60, ctx) }
    }

    #[inline(always)]
    fn halt(&mut self, ctx: &mut Ctx) {
        match &mut self.mode {
            Mode::TakeCover(task) => task.halt(ctx),
            Mode::Reload(task) => task.halt(ctx),
            Mode::Burst(task) => task.halt(ctx),
            Mode::Chase => Chase.halt(ctx),
            Mode::Search(task) => task.halt(ctx),
            Mode::Patrol(task) => task.halt(ctx),
            Mode::Idle | Mode::Bandage | Mode::Aim | Mode::Listen | Mode::Rest | Mode::Pause => {}
        }
        self.mode = Mode::Idle;
    }

    /// Leaves the present mode with `action`.
    #[inline(always)]
    fn take_over(&mut self, guard_failed: bool, ctx: &mut Ctx, action: impl FnOnce(&mut Ctx)) {
        if guard_failed {
            self.halt(ctx);
            action(ctx);
        } else {
            action(ctx);
            self.halt(ctx);
        }
    }

    /// Replaces the present mode by that of a new task, and gives the task its first tick.
    #[inline(always)]
    fn start<T: for<'a> Task<Ctx<'a>> + Default>(&mut self, mode: impl FnOnce(T) -> Mode, ctx: &mut Ctx) -> Status {
        self.halt(ctx);
        let mut task = T::default();
        task.start(ctx);
        let status = task.tick(ctx);
        self.mode = mode(task);
        status
    }

    #[inline(always)]
    fn wait(&mut self, mode: Mode, millis: u64, ctx: &Ctx) -> Status {
        (self.mode, self.due) = (mode, ctx.after(millis));
        Status::Running
    }

    #[inline(always)]
    fn when_due(&mut self, ctx: &mut Ctx, action: impl FnOnce(&mut Ctx)) -> Status {
        if ctx.now() < self.due {
            return Status::Running;
        }
        action(ctx);
        self.end_on(Status::Success)
    }

    #[inline(always)]
    fn end_on(&mut self, status: Status) -> Status {
        if !status.is_running() {
            self.mode = Mode::Idle;
        }
        status
    }
}

//! The villager as a hand-written state machine.

use std::time::Duration;

use bt_core::prelude::*;

use super::leaves::*;
use crate::npc::Ctx;

/// A loop does one round a tick, so each has a mode for the tick between two rounds.
#[derive(Default)]
enum Mode {
    #[default]
    Idle,
    Flee(Walk),
    GoToBed(Walk),
    Sleep,
    GoToField(Walk),
    Harvest,
    HarvestAgain,
    Chat,
    ChatAgain,
    Visit(Walk),
}

/// All modes share one deadline and one count of rounds.
#[derive(Default)]
pub struct ByHand {
    mode: Mode,
    due: Duration,
    rounds_left: u8,
    field: u8,
}

impl ByHand {
    #[inline]
    pub fn tick(&mut self, ctx: &mut Ctx) -> Status {
        match need(ctx) {
            Need::Safety => self.flee(ctx),
            Need::Sleep => self.sleep(ctx),
            Need::Work => self.work(ctx),
            Need::Company if friend_near(ctx) => self.chat(ctx),
            Need::Company => self.visit(ctx),
        }
    }

    #[inline(always)]
    fn flee(&mut self, ctx: &mut Ctx) -> Status {
        let Mode::Flee(walk) = &mut self.mode else {
            self.halt(ctx);
            return self.set_out(Mode::Flee, Walk::home(ctx), ctx);
        };
        if walk.tick(ctx).is_running() {
            return Status::Running;
        }
        calm_down(ctx);
        self.end(Status::Success)
    }

    #[inline(always)]
    fn sleep(&mut self, ctx: &mut Ctx) -> Status {
        match &mut self.mode {
            Mode::GoToBed(walk) => {
                if !walk.tick(ctx).is_running() {
                    (self.mode, self.due) = (Mode::Sleep, ctx.after(100));
                }
                Status::Running
            }
            Mode::Sleep if ctx.now() < self.due => Status::Running,
            Mode::Sleep => {
                wake_up(ctx);
                self.end(Status::Success)
            }
            _ => {
                self.halt(ctx);
                self.set_out(Mode::GoToBed, Walk::home(ctx), ctx)
            }
        }
    }

    #[inline(always)]
    fn work(&mut self, ctx: &mut Ctx) -> Status {
        match &mut self.mode {
            Mode::GoToField(walk) => {
                if walk.tick(ctx).is_running() {
                    return Status::Running;
                }
                self.rounds_left = 3;
            }
            Mode::Harvest if ctx.now() < self.due => return Status::Running,
            Mode::Harvest if self.rounds_left > 1 => return self.next_round(Mode::HarvestAgain),
            Mode::Harvest => {
                stow_tool(ctx);
                deliver(ctx);
                return self.end(Status::Success);
            }
            Mode::HarvestAgain => {}
            _ => {
                self.halt(ctx);
                let Some(field) = pick_field(ctx) else { return self.end(Status::Failure) };
                self.field = field;
                return self.set_out(Mode::GoToField, Walk::to_field(field), ctx);
            }
        }
        harvest(ctx, self.field);
        (self.mode, self.due) = (Mode::Harvest, ctx.after(30));
        Status::Running
    }

    #[inline(always)]
    fn chat(&mut self, ctx: &mut Ctx) -> Status {
        match self.mode {
            Mode::Chat if ctx.now() < self.due => return Status::Running,
            Mode::Chat if self.rounds_left > 1 => return self.next_round(Mode::ChatAgain),
            Mode::Chat => return self.end(Status::Success),
            Mode::ChatAgain => {}
            _ => {
                self.halt(ctx);
                self.rounds_left = 2;
            }
        }
        chat(ctx);
        (self.mode, self.due) = (Mode::Chat, ctx.after(60));
        Status::Running
    }

    #[inline(always)]
    fn visit(&mut self, ctx: &mut Ctx) -> Status {
        let Mode::Visit(walk) = &mut self.mode else {
            self.halt(ctx);
            return self.set_out(Mode::Visit, Walk::to_friend(ctx), ctx);
        };
        if walk.tick(ctx).is_running() { Status::Running } else { self.end(Status::Success) }
    }

    #[inline(always)]
    fn halt(&mut self, ctx: &mut Ctx) {
        match &mut self.mode {
            Mode::Flee(walk) => {
                walk.halt(ctx);
                calm_down(ctx);
            }
            Mode::GoToBed(walk) | Mode::GoToField(walk) | Mode::Visit(walk) => walk.halt(ctx),
            Mode::Harvest | Mode::HarvestAgain => stow_tool(ctx),
            Mode::Idle | Mode::Sleep | Mode::Chat | Mode::ChatAgain => {}
        }
    }

    /// No walk ends with its first step.
    #[inline(always)]
    fn set_out(&mut self, mode: impl FnOnce(Walk) -> Mode, mut walk: Walk, ctx: &mut Ctx) -> Status {
        walk.start(ctx);
        walk.tick(ctx);
        self.mode = mode(walk);
        Status::Running
    }

    #[inline(always)]
    fn next_round(&mut self, mode: Mode) -> Status {
        self.rounds_left -= 1;
        self.mode = mode;
        Status::Running
    }

    #[inline(always)]
    fn end(&mut self, status: Status) -> Status {
        self.mode = Mode::Idle;
        status
    }
}

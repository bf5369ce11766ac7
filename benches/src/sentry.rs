//! The sentry, whose time goes into one costly condition.

use std::hint::black_box;
use std::time::Duration;

use bt_core::prelude::*;

use crate::npc::{Ctx, actions};

const RAY_STEPS: u16 = 128;

/// Marches a ray over hilly ground.
#[inline]
fn has_clear_shot(ctx: &Ctx) -> bool {
    let is = black_box(ctx.npc.is);
    (0..RAY_STEPS).all(|step| (f32::from(step) * is.distance).sin() * 0.4 < is.health)
}

actions! {
    shoot(ctx) 1;
    watch(ctx) 2;
}

bt! {
    pub struct Eager for Ctx<'_> = selector<sequence<cond(has_clear_shot), act(shoot)>, act(watch)>;
    pub struct Throttled for Ctx<'_> = selector<sequence<throttle<200ms, cond(has_clear_shot)>, act(shoot)>, act(watch)>;
}

/// The twin of [`Throttled`].
#[derive(Default)]
pub struct ByHand {
    next_ray: Duration,
    is_clear: bool,
}

impl ByHand {
    #[inline]
    pub fn tick(&mut self, ctx: &mut Ctx) -> Status {
        if ctx.world.now >= self.next_ray {
            (self.is_clear, self.next_ray) = (has_clear_shot(ctx), ctx.after(200));
        }
        if self.is_clear {
            shoot(ctx)
        } else {
            watch(ctx)
        }
        Status::Success
    }
}

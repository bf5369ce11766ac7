//! Sides whose agents share a world in which game time passes.
//!
//! The warm-up lasts 192 ms of that time. The trees' timers are shorter, so that they fall due within it.

use std::hint::black_box;
use std::time::Duration;

use bt_core::prelude::*;

use crate::agent::SIGHT;
use crate::contest::Side;
use crate::npc::{Ctx, Npc, World};
use crate::scene::Scene;

const FRAME: Duration = Duration::from_millis(16);

impl Scene<Npc> {
    /// A [`side`](Self::side) with a world of its own, so that all sides see the same times.
    pub fn timed_side<T: 'static>(
        &self,
        brain: impl Fn() -> T,
        mut frame: impl FnMut(&mut [T], &mut [Npc], &World) + 'static,
    ) -> Box<dyn Side> {
        let mut world = World { now: Duration::ZERO, sight: SIGHT, speed: 1.0 };
        self.side(brain, move |brains, npcs| {
            world.now += FRAME;
            frame(brains, npcs, black_box(&world));
        })
    }

    /// A timed side that is a plain loop over `tick`.
    pub fn timed_looping<T: 'static>(
        &self,
        brain: impl Fn() -> T,
        tick: impl Fn(&mut T, &mut Ctx) -> Status + 'static,
    ) -> Box<dyn Side> {
        self.timed_side(brain, move |brains, npcs, world| {
            for (brain, npc) in brains.iter_mut().zip(npcs) {
                tick(brain, &mut Ctx { npc, world });
            }
        })
    }
}

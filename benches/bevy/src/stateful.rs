//! A task that must be started and halted, and a timer, so that the hand-written side is a state machine.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::Time;
use bt_bevy::prelude::*;

use crate::Group;
use crate::world::{Chases, Ctx, Damage, Guard, context, side};

const WIND_UP: Duration = Duration::from_millis(100);

fn strike(ctx: &mut Ctx) {
    ctx.guard.0.attack(8.0 * ctx.damage.0);
}

struct Chase;

impl Task<Ctx<'_>> for Chase {
    fn start(&mut self, ctx: &mut Ctx) {
        ctx.chases.0 += 1;
    }

    fn tick(&mut self, ctx: &mut Ctx) -> Status {
        ctx.guard.0.chase();
        Status::Running
    }

    fn halt(&mut self, ctx: &mut Ctx) {
        ctx.chases.0 += 1_000;
    }
}

bt! {
    #[derive(Component)]
    struct Brain for Ctx<'_> = selector<
        sequence<cond(|ctx| ctx.guard.0.in_danger()), act(|ctx| ctx.guard.0.flee())>,
        sequence<cond(|ctx| ctx.guard.0.in_reach()), delay<WIND_UP, act(strike)>>,
        sequence<cond(|ctx| ctx.guard.0.in_sight()), task(Chase)>,
        act(|ctx| ctx.guard.0.patrol()),
    >;
}

#[derive(Component, Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Free,
    WindingUp(Duration),
    Chasing,
}

type Parts<'a> = (&'a mut Guard, &'a mut Chases, &'a mut State);

#[inline(always)]
fn think((mut guard, mut chases, mut state): (Mut<Guard>, Mut<Chases>, Mut<State>), damage: &Damage, now: Duration) {
    let was = *state;
    let mut leave_for = |next| {
        if matches!(was, State::Chasing) {
            chases.0 += 1_000;
        }
        state.set_if_neq(next);
    };
    if guard.0.in_danger() {
        guard.0.flee();
        leave_for(State::Free);
    } else if guard.0.in_reach() {
        match was {
            State::WindingUp(due) if now < due => {}
            State::WindingUp(_) => {
                guard.0.attack(8.0 * damage.0);
                *state = State::Free;
            }
            _ => leave_for(State::WindingUp(now + WIND_UP)),
        }
    } else if guard.0.in_sight() {
        if state.set_if_neq(State::Chasing) {
            chases.0 += 1;
        }
        guard.0.chase();
    } else {
        guard.0.patrol();
        leave_for(State::Free);
    }
}

fn by_hand(mut guards: Query<Parts>, damage: Res<Damage>, time: Res<Time>) {
    let now = time.elapsed();
    guards.iter_mut().fold(
        (),
        #[inline(always)]
        |(), parts| think(parts, &damage, now),
    );
}

fn by_hand_in_parallel(mut guards: Query<Parts>, damage: Res<Damage>, time: Res<Time>) {
    let now = time.elapsed();
    guards.par_iter_mut().for_each(|parts| think(parts, &damage, now));
}

pub fn groups() -> [Group; 2] {
    let plugin = || TreePlugin::<Brain>::new(Update, context);
    let serial = vec![
        ("hand-written", side::<State>(|app| app.add_systems(Update, by_hand))),
        ("bt-bevy", side::<Brain>(|app| app.add_plugins(plugin()))),
        ("bt-bevy, not grouped", side::<Brain>(|app| app.add_plugins(plugin().grouping(false)))),
    ];
    let parallel = vec![
        ("hand-written", side::<State>(|app| app.add_systems(Update, by_hand_in_parallel))),
        ("bt-bevy", side::<Brain>(|app| app.add_plugins(plugin().parallel()))),
    ];
    [("stateful", serial), ("stateful, parallel", parallel)]
}

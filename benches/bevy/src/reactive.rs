//! Conditions and actions only, so that the hand-written side is a bare `if` chain with no state.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bt_bevy::prelude::*;

use crate::Group;
use crate::world::{Ctx, Damage, Guard, context, side};

/// Declares the tree for the `Ctx` in scope.
macro_rules! brain {
    () => {
        bt! {
            #[derive(Component)]
            struct Brain for Ctx<'_> = selector<
                sequence<cond(|ctx| ctx.guard.0.in_danger()), act(|ctx| ctx.guard.0.flee())>,
                sequence<cond(|ctx| ctx.guard.0.in_reach()), act(|ctx| ctx.guard.0.attack(ctx.damage.0))>,
                sequence<cond(|ctx| ctx.guard.0.in_sight()), act(|ctx| ctx.guard.0.chase())>,
                act(|ctx| ctx.guard.0.patrol()),
            >;
        }
    };
}
pub(crate) use brain;
brain!();

#[inline(always)]
fn think(mut guard: Mut<Guard>, damage: &Damage) {
    if guard.0.in_danger() {
        guard.0.flee();
    } else if guard.0.in_reach() {
        guard.0.attack(damage.0);
    } else if guard.0.in_sight() {
        guard.0.chase();
    } else {
        guard.0.patrol();
    }
}

fn by_hand(mut guards: Query<&mut Guard>, damage: Res<Damage>) {
    guards.iter_mut().for_each(|guard| think(guard, &damage));
}

fn by_hand_in_parallel(mut guards: Query<&mut Guard>, damage: Res<Damage>) {
    guards.par_iter_mut().for_each(|guard| think(guard, &damage));
}

pub fn groups() -> [Group; 2] {
    let plugin = || TreePlugin::<Brain>::new(Update, context);
    let serial = vec![
        ("hand-written", side::<()>(|app| app.add_systems(Update, by_hand))),
        ("bt-bevy", side::<Brain>(|app| app.add_plugins(plugin()))),
        ("`Crowd::tick_iter`", crate::crowd::side()),
        #[cfg(feature = "peer")]
        ("bevy_behave", crate::behave::side()),
    ];
    let parallel = vec![
        ("hand-written", side::<()>(|app| app.add_systems(Update, by_hand_in_parallel))),
        ("bt-bevy", side::<Brain>(|app| app.add_plugins(plugin().parallel()))),
    ];
    [("reactive", serial), ("reactive, parallel", parallel)]
}

//! The soldier: a tree as games write it, with tasks, timers and a subtree.

mod leaves;
mod twin;

use bt_core::prelude::*;

use crate::npc::{Ctx, sees_enemy, tired};
use leaves::*;
pub use twin::ByHand;

bt! {
    pub struct Combat for Ctx<'_> = selector<
        task(Reload::default()),
        sequence<"grenade", cond(|ctx| ctx.npc.is.distance > 0.3), cooldown<170ms, act(throw_grenade)>>,
        sequence<"shoot", cond(in_range), mem_sequence<act(aim), wait<40ms>, task(Burst::default())>>,
        timeout<130ms, task(Chase)>,
        act(shout),
    >;
}

/// Puts the tree between a head and an end, so that both forms have the same nodes.
macro_rules! soldier {
    ([$($head:tt)*] $($end:tt)?) => {
        bt! {
            $($head)* for Ctx<'_> = selector<
                sequence<"retreat", cond(hurt), mem_sequence<task(TakeCover::default()), wait<80ms>, act(bandage)>>,
                sequence<"fight", cond(sees_enemy), tree(Combat::new())>,
                sequence<"investigate", cond(|ctx| ctx.npc.is.noise > 0.6), cond(!tired), cooldown<90ms, mem_sequence<
                    act(turn_to_noise),
                    force_success<timeout<90ms, task(Search::default())>>,
                    wait<40ms>,
                    act(report),
                >>>,
                sequence<"rest", cond(tired), mem_sequence<act(sit_down), wait<120ms>, act(|ctx| ctx.did(8))>>,
                mem_sequence<"patrol", task(Patrol::default()), wait<60ms>, act(|ctx| ctx.did(9))>,
            > $($end)?
        }
    };
}

soldier!([pub struct Soldier];);

/// The same tree in the inline form.
pub fn inline() -> impl for<'a> Tree<Ctx<'a>> {
    soldier!([])
}

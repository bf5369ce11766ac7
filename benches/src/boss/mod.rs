//! The boss: a large tree of three subtrees, with scores, a service and concurrent nodes.

mod leaves;
mod twin;

use bt_core::prelude::*;

use crate::npc::{Ctx, sees_enemy, tired};
use leaves::*;
pub use twin::ByHand;

bt! {
    pub struct Melee for Ctx<'_> = selector<
        sequence<"slam", cond(underfoot), cooldown<100ms, mem_sequence<act(raise_fists), wait<40ms>, act(slam)>>>,
        sequence<"swipe", cond(in_reach), repeat<2, mem_sequence<act(swipe), wait<30ms>>>>,
        timeout<90ms, task(Charge::default())>,
        act(stomp),
    >;

    pub struct Ranged for Ctx<'_> = selector<
        cooldown<"beam", 150ms, mem_sequence<act(inhale), race<task(Beam::default()), wait<70ms>>, act(exhale)>>,
        sequence<"rock", cond(|ctx| ctx.npc.is.noise > 0.5), mem_sequence<act(lift_rock), wait<40ms>, act(hurl_rock)>>,
        mem_sequence<"circle", task(Circle::default()), act(spit)>,
    >;

    pub struct Enraged for Ctx<'_> = sequence<once<act(shed_armor)>, selector<
        cooldown<"summon", 170ms, mem_sequence<
            parallel<task(Summon::default()), mem_sequence<wait<60ms>, act(quake)>>,
            act(howl),
        >>,
        sequence<"rampage", cond(sees_enemy), timeout<70ms, task(Charge::default())>>,
        act(rage),
    >>;

    pub struct Boss for Ctx<'_> = service<70ms, act(scan), selector<
        sequence<"stagger", cond(tired), cooldown<120ms, mem_sequence<act(stumble), wait<40ms>, act(recover)>>>,
        sequence<"enraged", cond(wounded), tree(Enraged::new())>,
        sequence<"fight", cond(sees_enemy), once<mem_sequence<act(roar), wait<30ms>>>, utility<margin = 0.05,
            score<closeness, tree(Melee::new())>,
            score<remoteness, tree(Ranged::new())>,
            score<scorn, mem_sequence<act(taunt), wait<60ms>>>,
        >>,
        mem_sequence<"prowl", task(Prowl::default()), wait<70ms>, act(sniff)>,
    >>;
}

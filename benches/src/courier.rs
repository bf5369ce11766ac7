//! The courier: the same nodes as subtrees that are called with arguments, and written in place.

use bt_core::prelude::*;

use crate::npc::{Ctx, sees_enemy, tired};
use crate::villager::leaves::{Walk, calm_down, deliver, harvest, pick_field, wake_up};

bt! {
    struct Fetch(field: u8, mut load: u8) for Ctx<'_> = mem_sequence<
        task(|_| Walk::to_field(*field)),
        repeat<3, mem_sequence<act(|ctx| { harvest(ctx, *field); *load += *field }), wait<30ms>>>,
    >;

    struct Bring(load: u8) for Ctx<'_> =
        mem_sequence<task(|ctx| Walk::home(ctx)), act(|ctx| harvest(ctx, *load)), act(deliver)>;

    struct Later(deed: impl Tree) for Ctx<'_> = mem_sequence<wait<60ms>, tree(deed)>;

    struct Rest for Ctx<'_> = mem_sequence<task(|ctx| Walk::home(ctx)), act(wake_up)>;

    pub struct Calling for Ctx<'_> = selector<
        guard<cond(sees_enemy), act(calm_down)>,
        guard<cond(tired), tree(Later::new(Rest::new()))>,
        with<field: u8, from(pick_field), with<load: u8, from(|_| 0), mem_sequence<
            tree(Fetch::new(*field, *load), out(load)),
            tree(Bring::new(*load)),
        >>>,
    >;

    pub struct InPlace for Ctx<'_> = selector<
        guard<cond(sees_enemy), act(calm_down)>,
        guard<cond(tired), mem_sequence<wait<60ms>, mem_sequence<task(|ctx| Walk::home(ctx)), act(wake_up)>>>,
        with<field: u8, from(pick_field), with<load: u8, from(|_| 0), mem_sequence<
            mem_sequence<
                task(|_| Walk::to_field(*field)),
                repeat<3, mem_sequence<act(|ctx| { harvest(ctx, *field); *load += *field }), wait<30ms>>>,
            >,
            mem_sequence<task(|ctx| Walk::home(ctx)), act(|ctx| harvest(ctx, *load)), act(deliver)>,
        >>>,
    >;
}

//! The villager: a `switch` over needs, with a branch value and tasks that are built on entry.

pub(crate) mod leaves;
mod twin;

use bt_core::prelude::*;

use crate::npc::Ctx;
use leaves::*;
pub use twin::ByHand;

bt! {
    pub struct Villager for Ctx<'_> = switch<on(need),
        case<Need::Safety, finally<act(calm_down), task(|ctx| Walk::home(ctx))>>,
        case<Need::Sleep, mem_sequence<task(|ctx| Walk::home(ctx)), wait<100ms>, act(wake_up)>>,
        case<Need::Work, with<field: u8, from(pick_field), mem_sequence<
            task(Walk::to_field(*field)),
            finally<act(stow_tool), repeat<3, mem_sequence<act(|ctx| harvest(ctx, *field)), wait<30ms>>>>,
            act(deliver),
        >>>,
        case<Need::Company, if_else<cond(friend_near),
            repeat<2, mem_sequence<act(chat), wait<60ms>>>,
            task(|ctx| Walk::to_friend(ctx)),
        >>,
    >;
}

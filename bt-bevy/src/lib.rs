//! Statically typed behavior trees as Bevy components.
//!
//! Derive `Component` on a named tree, write a function from an [`Agent`] to the tree's context, and
//! add a [`TreePlugin`], which has an example. The guide is `docs/bevy.md` in the repository.
//!
//! | Feature | Adds |
//! |---|---|
//! | `reflect` (default) | `#[derive(Reflect)]` on trees, for scenes and inspectors |
//! | `live` | `LiveTreesPlugin`, which shows every agent in a browser |

mod action;
mod clock;
mod context;
mod control;
#[doc(hidden)]
mod entities;
mod events;
mod inbox;
#[cfg(feature = "live")]
mod live;
mod pause;
mod plugin;
#[cfg(feature = "reflect")]
#[doc(hidden)]
mod reflect;
mod run;
mod signature;
mod watched;

pub use action::{ActionTask, AgentActions, HasActions, RunningActions};
pub use clock::TreeClock;
pub use context::{Agent, AgentData, ContextFn, ParallelContextFn, TreeComponent};
pub use control::{RestoringSnapshot, RunOnce, TreeCommands};
pub use events::{ErrorOf, TreeError, TreeFinished};
pub use inbox::MessageInbox;
#[cfg(feature = "live")]
pub use live::{LiveTrees, LiveTreesPlugin};
pub use pause::TreePaused;
pub use plugin::{TreePlugin, TreeSystems};
pub use watched::Watched;

// The guide's examples run here, since Bevy among the root package's dependencies would slow its examples' build.
#[cfg(doctest)]
#[doc = include_str!("../../docs/bevy.md")]
mod guide {}

/// What a Bevy game needs to write and run trees. No name here is also in Bevy's prelude.
pub mod prelude {
    pub use bt_core::prelude::*;

    #[doc(hidden)]
    pub use crate::entities::HasEntities as _;
    pub use crate::{
        ActionTask, Agent, AgentActions, HasActions, MessageInbox, RestoringSnapshot, RunOnce, TreeClock, TreeCommands,
        TreeError, TreeFinished, TreePaused, TreePlugin, TreeSystems, Watched,
    };
}

/// What the code that `bt!` writes for Bevy's derives names.
#[doc(hidden)]
pub mod __private {
    pub use bevy_ecs::entity::{EntityMapper, MapEntities};
    #[cfg(feature = "reflect")]
    pub use bevy_reflect::TypePath;

    pub use crate::entities::{HasEntities, map_entities};
    #[cfg(feature = "reflect")]
    pub use crate::reflect::exports as reflect;
}

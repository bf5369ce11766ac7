//! All who watch an agent.

use bevy_ecs::prelude::*;
use bevy_ecs::query::FilteredAccessSet;
use bevy_ecs::world::unsafe_world_cell::UnsafeWorldCell;
use bt_core::Observer;

#[cfg(feature = "live")]
use crate::LiveTrees;
use crate::Watched;

/// Those beside an agent's own [`Watched`].
pub struct Observers {
    #[cfg(feature = "live")]
    live: Option<LiveTrees>,
}

#[cfg_attr(not(feature = "live"), expect(unused_variables))]
impl Observers {
    pub fn register_access(access: &mut FilteredAccessSet, world: &mut World) {
        #[cfg(feature = "live")]
        access.add_resource_read(world.register_component::<LiveTrees>());
    }

    /// # Safety
    /// `world` allows what [`register_access`](Self::register_access) asks for.
    pub unsafe fn of(world: UnsafeWorldCell<'_>) -> Self {
        Self {
            #[cfg(feature = "live")]
            // SAFETY: the caller's promise.
            live: unsafe { world.get_resource() }.cloned(),
        }
    }

    pub fn watch_all(&self) -> bool {
        cfg_select! {
            feature = "live" => self.live.is_some(),
            _ => false,
        }
    }

    /// Calls `run` with one observer that stands for all.
    pub fn lend<T: Component, R>(
        &self,
        entity: Entity,
        watched: Option<Mut<Watched<T>>>,
        run: impl FnOnce(&mut dyn Observer) -> R,
    ) -> R {
        let observer = watched.map(|watched| watched.into_inner().observer());
        #[cfg(feature = "live")]
        let observer = (observer, self.live.as_ref().map(|live| live.observer::<T>(entity)));
        run(&mut { observer })
    }
}

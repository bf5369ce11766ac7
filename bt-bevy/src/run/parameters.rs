//! The system parameters of a context function, with the one state that ticks and halts both use.

use core::any::type_name;

use bevy_ecs::change_detection::Tick;
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{FilteredAccess, FilteredAccessSet, QueryState, WorldQuery};
use bevy_ecs::resource::IS_RESOURCE;
use bevy_ecs::system::{
    SystemAccess, SystemMeta, SystemParam, SystemParamItem, SystemParamValidationError, SystemState,
};
use bevy_ecs::world::DeferredWorld;
use bevy_ecs::world::unsafe_world_cell::UnsafeWorldCell;

use super::columns::Parts;
use super::{Kind, SharedOf};

pub struct Parameters<K: Kind> {
    state: <SharedOf<K> as SystemParam>::State,
    /// Its last run is the last tick.
    meta: SystemMeta,
    /// Theirs, and that of any query that is nested in the agent's.
    access: FilteredAccessSet,
    /// The resources among them, except those that they have been seen to do without.
    pub resources: Vec<ComponentId>,
}

impl<K: Kind> Parameters<K> {
    /// # Panics
    /// As Bevy does, if they conflict with each other or with even the plainest agent.
    pub fn new(world: &mut World) -> Self {
        let (state, mut meta) = (SharedOf::<K>::init_state(world), SystemState::<()>::new(world).meta().clone());
        meta.set_name(type_name::<K::Context>());
        let mut access = SystemAccess::default();
        SharedOf::<K>::init_access(&state, &mut meta, &mut access, world);
        let mut access = access.require_shared_access::<Self>(&meta).clone();
        let resources = access.filtered_accesses().iter().filter(|it| it.with_filters().any(|id| id == IS_RESOURCE));
        let resources = resources.flat_map(|it| it.required()).collect();

        let (agents, name) = (QueryState::<Parts<K>, K::Filter>::new(world), Some(type_name::<K::Context>()));
        let tree = world.register_component::<K::Tree>();
        let required = world.components().get_info(tree).into_iter().flat_map(|it| it.required_components().iter_ids());
        let plainest: Vec<_> = agents.component_access().with_filters().chain(required).collect();
        if overlap(&access, agents.component_access(), |id| plainest.contains(&id)) {
            agents.init_access(name, &mut access.clone(), world.into());
        }
        let (parts, filter) = (Parts::<K>::init_state(world), K::Filter::init_state(world));
        Parts::<K>::init_nested_access(&parts, name, &mut access, world.into());
        K::Filter::init_nested_access(&filter, name, &mut access, world.into());
        Self { state, meta, access, resources }
    }

    pub fn register_access(&self, meta: &mut SystemMeta, access: &mut SystemAccess, world: &mut World) {
        SharedOf::<K>::init_access(&self.state, meta, access, world);
    }

    /// Whether they could borrow what `own` does, from an entity that matches it and `has` just these components.
    pub fn overlap(&self, own: &FilteredAccess, has: impl Fn(ComponentId) -> bool) -> bool {
        overlap(&self.access, own, has)
    }

    pub fn last_tick(&self) -> Tick {
        self.meta.get_last_run()
    }

    /// Only a fetch that `is_tick` uses up the changes, so that a halt hides none from the next tick.
    ///
    /// # Safety
    /// `world` is the one that they were made for, and allows their access.
    pub unsafe fn fetch<'w, 's>(
        &'s mut self,
        world: UnsafeWorldCell<'w>,
        this_run: Tick,
        is_tick: bool,
    ) -> Result<SystemParamItem<'w, 's, SharedOf<K>>, SystemParamValidationError> {
        // SAFETY: the caller's promise.
        let item = unsafe { SharedOf::<K>::get_param(&mut self.state, &self.meta, world, this_run) }?;
        // SAFETY: they may read these, and nothing is read through the pointer.
        self.resources.retain(|&id| unsafe { world.get_resource_by_id(id) }.is_some());
        if is_tick {
            self.meta.set_last_run(this_run);
        }
        Ok(item)
    }

    /// Hands what they have deferred to the world. Applying it here could start a halt, which needs them.
    pub fn queue(&mut self, world: DeferredWorld) {
        SharedOf::<K>::queue(&mut self.state, &self.meta, world);
    }
}

fn overlap(others: &FilteredAccessSet, own: &FilteredAccess, has: impl Fn(ComponentId) -> bool) -> bool {
    let mut exact = own.clone();
    for id in others.filtered_accesses().iter().flat_map(|other| other.with_filters().chain(other.without_filters())) {
        if has(id) { exact.and_with(id) } else { exact.and_without(id) }
    }
    !others.get_conflicts_single(&exact).is_empty()
}

//! An agent's components, taken from any row of its table.

use core::any::TypeId;
use core::time::Duration;

use bevy_ecs::archetype::Archetype;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{QueryData, ReleaseStateQueryData, WorldQuery};
use bevy_ecs::storage::{Table, TableRow};
use bevy_ecs::world::unsafe_world_cell::UnsafeWorldCell;
use bevy_time::Time;

use super::outbox::Draft;
use super::{DataOf, Kind};
use crate::{Agent, AgentActions, RunningActions, TreeClock, Watched};

pub type Parts<K> = (
    &'static mut <K as Kind>::Tree,
    DataOf<K>,
    Option<&'static RunningActions>,
    Option<&'static mut Watched<<K as Kind>::Tree>>,
);

/// What is the same for all agents of one tick, or for one halt.
#[derive(Clone, Copy)]
pub struct Moment<'w> {
    pub world: UnsafeWorldCell<'w>,
    pub last_run: Tick,
    pub this_run: Tick,
    pub now: Duration,
}

/// The time for trees, and that of `Time` itself.
///
/// # Safety
/// `world` allows reading `Time` and `TreeClock`.
pub unsafe fn now(world: UnsafeWorldCell<'_>) -> Option<(Duration, Duration)> {
    // SAFETY: the caller's promise.
    let (clock, time) = unsafe { (world.get_resource::<TreeClock>()?, world.get_resource::<Time>()?) };
    Some((clock.now(time), time.elapsed()))
}

impl<'w> Moment<'w> {
    pub fn table(self, archetype: &Archetype) -> &'w Table {
        // SAFETY: this borrows no component.
        unsafe { &self.world.storages().tables[archetype.table_id()] }
    }

    /// # Safety
    /// `state` and `archetype` are of this world and match, and the world allows the access of `Q` there.
    #[inline(always)]
    pub unsafe fn open<Q: WorldQuery>(self, state: &Q::State, archetype: &'w Archetype) -> Q::Fetch<'w> {
        // SAFETY: the caller's promise.
        unsafe {
            let mut fetch = Q::init_fetch(self.world, state, self.last_run, self.this_run);
            Q::set_archetype(&mut fetch, state, archetype, self.table(archetype));
            fetch
        }
    }
}

/// The columns of one archetype.
pub struct Columns<'w, 's, K: Kind> {
    moment: Moment<'w>,
    state: &'s <Parts<K> as WorldQuery>::State,
    fetch: <Parts<K> as WorldQuery>::Fetch<'w>,
}

pub struct Borrowed<'a, K: Kind> {
    pub tree: Mut<'a, K::Tree>,
    pub agent: Agent<'a, DataOf<K>>,
    pub watched: Option<Mut<'a, Watched<K::Tree>>>,
}

impl<'w, 's, K: Kind> Columns<'w, 's, K> {
    /// # Safety
    /// As for [`Moment::open`].
    #[inline(always)]
    pub unsafe fn new(
        moment: Moment<'w>,
        state: &'s <Parts<K> as WorldQuery>::State,
        archetype: &'w Archetype,
    ) -> Self {
        // SAFETY: the caller's promise.
        Self { moment, state, fetch: unsafe { moment.open::<Parts<K>>(state, archetype) } }
    }

    /// The agent in `row`, whose commands go to `draft`.
    ///
    /// # Safety
    /// `entity` is in that row and in the archetype, and nothing else borrows its parts meanwhile.
    #[inline(always)]
    pub unsafe fn borrow<'a>(
        &'a mut self,
        entity: Entity,
        row: TableRow,
        draft: &'a mut Draft,
    ) -> Option<Borrowed<'a, K>> {
        // SAFETY: the caller's promise, and `new` has set the archetype.
        let (tree, data, running, watched) = unsafe { Parts::<K>::fetch(self.state, &mut self.fetch, entity, row) }?;
        let Moment { world, now, .. } = self.moment;
        let agent = Agent {
            entity,
            data: DataOf::<K>::shrink(DataOf::<K>::release_state(data)),
            commands: Commands::new_from_entities(&mut draft.commands, world.entity_allocator(), world.entities()),
            now,
            actions: AgentActions { entity, tree: TypeId::of::<K::Tree>(), world, running, queue: &draft.actions },
        };
        Some(Borrowed { tree, agent, watched })
    }
}

/// Marks the tree as changed, unless it has no state that could change.
#[inline(always)]
pub fn state_of<'a, T>(tree: &'a mut Mut<'_, T>) -> &'a mut T {
    if size_of::<T>() == 0 { tree.bypass_change_detection() } else { tree }
}

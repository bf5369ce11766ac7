//! The systems that tick trees.

use core::any::type_name;
use std::sync::{Arc, Mutex};

use bevy_ecs::archetype::ArchetypeId;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{FilteredAccessSet, QueryState, WorldQuery};
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::{
    RunSystemError, ScheduleSystem, SystemAccess, SystemMeta, SystemParam, SystemParamItem, SystemParamValidationError,
};
use bevy_ecs::world::unsafe_world_cell::UnsafeWorldCell;
use bevy_tasks::{ComputeTaskPool, TaskPool};
use bevy_time::Time;
use bt_core::rows::{Rows, Run};

use super::batch::{Batch, Frame};
use super::columns::{self, Moment, Parts};
use super::observers::Observers;
use super::outbox::Outbox;
use super::parameters::Parameters;
use super::steps::{Clocks, Exclusive, Lent};
use super::{Kind, Runner, SharedOf, SharedRunner, commands, lock};
use crate::events::{Listeners, warn};
use crate::{ParallelContextFn, RunOnce, TreeClock, TreeFinished, Watched};

pub fn serial<K: Kind>(may_group: bool) -> ScheduleConfigs<ScheduleSystem> {
    let system = move |agents: Agents<K>| {
        agents.tick(1, |frame, context, shared, tables, outboxes| {
            for (batch, run) in runs(frame, tables, if may_group { 0 } else { usize::MAX }) {
                // SAFETY: each run comes once.
                unsafe { batch.tick(run, Exclusive::<K>(context, shared), &mut outboxes[0]) };
            }
        })
    };
    IntoSystem::<(), (), _>::into_system(system).into_configs()
}

pub fn parallel<K: Kind>(may_group: bool) -> ScheduleConfigs<ScheduleSystem>
where
    K::Context: ParallelContextFn<K::Tree, K::Form>,
    for<'w, 's> SystemParamItem<'w, 's, SharedOf<K>>: Sync,
{
    let system = move |agents: Agents<K>| {
        let pool = ComputeTaskPool::get_or_init(TaskPool::default);
        let threads = pool.thread_num().max(1);
        agents.tick(threads, |frame, context, shared, tables, outboxes| {
            // A grouped run cannot be split, so a table is grouped only if it has enough of them to go round.
            let enough = 2 * threads * Rows::RUN;
            let runs = runs(frame, tables, if may_group { enough } else { usize::MAX }).flat_map(|(batch, run)| {
                run.split(if batch.len() < enough { 4 * threads } else { 1 }).map(move |run| (batch, run))
            });
            let (runs, shared) = (Mutex::new(runs), &*shared);
            let next = || lock(&runs).next();
            let work = &|outbox: &mut Outbox| {
                while let Some((batch, run)) = next() {
                    // SAFETY: each run comes once.
                    unsafe { batch.tick(run, Lent::<K>(context, shared), outbox) };
                }
            };
            // An outbox goes with a task and not with a thread, which a leaf's `par_iter` may lend to another task.
            pool.scope(|scope| outboxes.iter_mut().for_each(|outbox| scope.spawn(async move { work(outbox) })));
        })
    };
    IntoSystem::<(), (), _>::into_system(system).into_configs()
}

/// All agents in runs, which are grouped in tables that have at least the `fewest_grouped`.
fn runs<'a, K: Kind>(
    frame: &'a Frame<'a, K>,
    tables: &'a mut [Table],
    fewest_grouped: usize,
) -> impl Iterator<Item = (Batch<'a, K>, Run<'a>)> {
    tables.iter_mut().filter(|table| !table.overlaps).flat_map(move |table| {
        let batch = Batch::new(frame, table.archetype);
        let may_group = batch.len() >= fewest_grouped && batch.is_plain();
        table.rows.runs::<K::Tree>(batch.len(), may_group).map(move |run| (batch, run))
    })
}

/// The agents of one archetype that matches the plugin's query.
struct Table {
    archetype: ArchetypeId,
    rows: Rows,
    /// Whether a parameter of the context function could borrow what they do, so that they cannot be ticked.
    overlaps: bool,
    is_reported: bool,
}

/// All that the system takes, as one parameter, so that the agents are not checked against the rest as a whole.
struct Agents<'w, 's, K: Kind> {
    world: UnsafeWorldCell<'w>,
    this_run: Tick,
    state: &'s mut State<K>,
}

struct State<K: Kind> {
    runner: Arc<Runner<K>>,
    query: QueryState<Parts<K>, K::Filter>,
    /// The query keeps its own to itself.
    parts: <Parts<K> as WorldQuery>::State,
    filter: <K::Filter as WorldQuery>::State,
    watched: ComponentId,
    run_once: ComponentId,
    tables: Vec<Table>,
    outboxes: Vec<Outbox>,
}

// SAFETY: `init_access` registers all that `Agents::tick` borrows, and conflicts within that are left to `Table::overlaps`.
// It is the only parameter of its system.
unsafe impl<K: Kind> SystemParam for Agents<'_, '_, K> {
    type State = State<K>;
    type Item<'w, 's> = Agents<'w, 's, K>;

    fn init_state(world: &mut World) -> State<K> {
        let runner = Arc::clone(&world.resource::<SharedRunner<K>>().0);
        // Anew, as for any system: the app may have gained what a `Local` is made from, or a default filter.
        let parameters = Parameters::new(world);
        *runner.parameters() = parameters;
        State {
            runner,
            query: QueryState::new(world),
            parts: Parts::<K>::init_state(world),
            filter: K::Filter::init_state(world),
            watched: world.register_component::<Watched<K::Tree>>(),
            run_once: world.register_component::<RunOnce<K::Tree>>(),
            tables: Vec::new(),
            outboxes: Vec::new(),
        }
    }

    fn init_access(state: &State<K>, meta: &mut SystemMeta, access: &mut SystemAccess, world: &mut World) {
        state.runner.parameters().register_access(meta, access, world);
        let mut own = FilteredAccessSet::new();
        state.query.init_access(Some(type_name::<K::Context>()), &mut own, world.into());
        own.add_resource_read(world.register_component::<Time>());
        own.add_resource_read(world.register_component::<TreeClock>());
        Observers::register_access(&mut own, world);
        access.require_shared_access::<Self>(meta).extend(own);
        meta.set_has_deferred();
    }

    fn apply(state: &mut State<K>, _: &SystemMeta, world: &mut World) {
        for outbox in &mut state.outboxes {
            commands::apply(&mut outbox.queue, world, None);
        }
        let after_tick = lock(&state.runner.after_tick).take();
        after_tick.unwrap_or_default().apply(world);
        state.runner.parameters().queue(world.into());
        world.flush();
    }

    unsafe fn get_param<'w, 's>(
        state: &'s mut State<K>,
        _: &SystemMeta,
        world: UnsafeWorldCell<'w>,
        this_run: Tick,
    ) -> Result<Agents<'w, 's, K>, SystemParamValidationError> {
        Ok(Agents { world, this_run, state })
    }
}

impl<K: Kind> Agents<'_, '_, K> {
    /// Has `tick` do one frame, with an outbox for each of the `threads`.
    fn tick(
        self,
        threads: usize,
        tick: impl for<'a> FnOnce(
            &'a Frame<'a, K>,
            &K::Context,
            &mut SystemParamItem<SharedOf<K>>,
            &'a mut [Table],
            &mut [Outbox],
        ),
    ) -> Result<(), RunSystemError> {
        let Self { world, this_run, state } = self;
        state.outboxes.resize_with(threads, Outbox::default);
        state.update_tables(world);
        let State { runner, query, parts, filter, tables, outboxes, .. } = state;
        let mut parameters = runner.parameters();
        let last_run = parameters.last_tick();
        // SAFETY: `init_access` has registered all but the list of Bevy's observers, which is metadata.
        let ((now, elapsed), observers, listeners, mut shared) = unsafe {
            (
                columns::now(world)
                    .ok_or(SystemParamValidationError::invalid::<Res<Time>>("Resource does not exist"))?,
                Observers::of(world),
                Listeners::of::<TreeFinished<K::Tree>>(world.world_metadata()),
                parameters.fetch(world, this_run, true)?,
            )
        };
        let (moment, watched, run_once) = (Moment { world, last_run, this_run, now }, state.watched, state.run_once);
        let access = query.component_access().access();
        let clocks = Clocks { elapsed, own: Some(&runner.own_clock).filter(|own| !own.is_seen()) };
        let frame = Frame { moment, clocks, parts, filter, access, observers, listeners, watched, run_once };
        tick(&frame, &runner.context, &mut shared, tables, outboxes);
        if outboxes.iter().any(|outbox| !outbox.queue.is_empty()) {
            lock(&runner.after_tick).get_or_insert_default();
        }
        Ok(())
    }
}

impl<K: Kind> State<K> {
    fn update_tables(&mut self, world: UnsafeWorldCell<'_>) {
        self.query.update_archetypes_unsafe_world_cell(world);
        Parts::<K>::update_archetypes(&mut self.parts, world);
        K::Filter::update_archetypes(&mut self.filter, world);
        let archetypes = world.archetypes();
        for archetype in self.query.matched_archetypes().skip(self.tables.len()) {
            let has = |id| archetypes[archetype].contains(id);
            let overlaps = self.runner.parameters().overlap(self.query.component_access(), has);
            self.tables.push(Table { archetype, rows: Rows::default(), overlaps, is_reported: false });
        }
        for table in self.tables.iter_mut().filter(|table| table.overlaps && !table.is_reported) {
            let Some(agent) = archetypes[table.archetype].entities().first() else { continue };
            table.is_reported = true;
            let text = format!(
                "`{}` on {} is not ticked, because a query of `{}` matches that entity and borrows the same components; \
                 add `Without` of the tree to that query, or a `filter` to the plugin",
                type_name::<K::Tree>(),
                agent.id(),
                type_name::<K::Context>(),
            );
            let queue = &mut self.outboxes[0].queue;
            warn(&mut Commands::new_from_entities(queue, world.entity_allocator(), world.entities()), text);
        }
    }
}

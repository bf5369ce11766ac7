//! Halting a tree on request, or when it is about to go or to lose its context.

use core::any::type_name;
use std::sync::Arc;

use bevy_app::{App, Plugin};
use bevy_ecs::archetype::Archetype;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{FilteredAccess, WorldQuery};
use bevy_ecs::world::{CommandQueue, DeferredWorld};
use bevy_state::state::{StateTransition, StateTransitionSystems, setup_state_transitions_in_world};
use bt_core::{Describe, Tree};

use super::columns::{self, Borrowed, Columns, Moment, Parts, state_of};
use super::commands::{self, Excused};
use super::observers::Observers;
use super::outbox::Draft;
use super::{Kind, Runner, lock};
use crate::context::Step;
use crate::control::Stop;
use crate::events::warn;
use crate::{ContextFn, RestoringSnapshot};

/// What the halts of all trees need.
pub struct HaltPlugin;

/// Whether `OnExit` and `DespawnOnExit` are at work.
#[derive(Resource, Default)]
struct ExitingState(bool);

impl Plugin for HaltPlugin {
    fn build(&self, app: &mut App) {
        // `StatesPlugin` would not order a schedule that is there already.
        setup_state_transitions_in_world(app.world_mut());
        let set_to = |value| move |mut exiting: ResMut<ExitingState>| exiting.0 = value;
        let exit = StateTransitionSystems::ExitSchedules;
        let begin = set_to(true).after(StateTransitionSystems::DependentTransitions).before(exit.clone());
        let end = set_to(false).after(exit).before(StateTransitionSystems::TransitionSchedules);
        app.init_resource::<ExitingState>().add_systems(StateTransition, (begin, end));
        app.add_observer(commands::despawn_orphan);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Despawn,
    Loss,
    Halt,
    Reset,
}

struct Halter<K: Kind> {
    runner: Arc<Runner<K>>,
    parts: <Parts<K> as WorldQuery>::State,
    /// Without the plugin's filter and the default ones, since an agent that they hide is halted too.
    access: FilteredAccess,
}

impl<K: Kind> Runner<K> {
    /// Adds the observers that halt these trees. They run while the entity is still whole.
    pub(super) fn observe(self: &Arc<Self>, world: &mut World) {
        let (parts, mut access) = (Parts::<K>::init_state(world), FilteredAccess::matches_everything());
        Parts::<K>::update_component_access(&parts, &mut access);
        let tree = world.register_component::<K::Tree>();
        let data: Vec<_> = access.with_filters().filter(|&id| id != tree).collect();
        let halter = Arc::new(Halter { runner: Arc::clone(self), parts, access });

        let this = Arc::clone(&halter);
        world.add_observer(move |event: On<Stop<K::Tree>>, mut world: DeferredWorld| {
            this.halt(&mut world, event.entity, if event.forget { Cause::Reset } else { Cause::Halt });
        });

        let this = Arc::clone(&halter);
        world.add_observer(move |event: On<Discard<K::Tree>>, mut world: DeferredWorld| {
            let stays = event.trigger().new_archetype.is_some();
            this.halt(&mut world, event.entity, if stays { Cause::Loss } else { Cause::Despawn });
        });

        let this = Arc::clone(&halter);
        let data_goes = move |event: On<Remove<()>>, mut world: DeferredWorld| {
            if event.trigger().new_archetype.is_some_and(|rest| rest.contains(tree) && !this.matches(rest)) {
                this.halt(&mut world, event.entity, Cause::Loss);
            }
        };

        // A level's resources may go before its agents do. At any other time this is likely a `resource_scope`,
        // which no observer can tell from a removal.
        let resource_goes = move |event: On<Remove<()>>, mut world: DeferredWorld| {
            let is_needed = |id| halter.runner.parameters().resources.contains(id);
            let is_exiting = world.get_resource::<ExitingState>().is_some_and(|exiting| exiting.0);
            if is_exiting && event.trigger().components.iter().any(is_needed) {
                let agents = world.archetypes().iter().filter(|it| halter.matches(it)).flat_map(Archetype::entities);
                for agent in agents.map(|entry| entry.id()).collect::<Vec<_>>() {
                    halter.halt(&mut world, agent, Cause::Loss);
                }
            }
        };

        let resources = self.parameters().resources.clone();
        for (observer, components) in [(Observer::new(data_goes), data), (Observer::new(resource_goes), resources)] {
            // With none, it would watch them all.
            if !components.is_empty() {
                world.spawn(observer.with_components(components));
            }
        }
    }
}

impl<K: Kind> Halter<K> {
    fn matches(&self, archetype: &Archetype) -> bool {
        Parts::<K>::matches_component_set(&self.parts, &|id| archetype.contains(id))
    }

    fn halt(&self, world: &mut DeferredWorld, entity: Entity, cause: Cause) {
        let is_restored =
            matches!(cause, Cause::Despawn | Cause::Loss) && world.contains_resource::<RestoringSnapshot>();
        let has_work = |tree: &K::Tree| cause == Cause::Reset || is_running(tree);
        if is_restored || !world.get(entity).is_some_and(has_work) || !self.matches(world.entity(entity).archetype()) {
            return;
        }
        let (mut draft, mut queue) = (Draft::default(), CommandQueue::default());
        if let Err(why) = self.stop(world, entity, cause == Cause::Reset, &mut draft) {
            let tree = type_name::<K::Tree>();
            return warn(&mut world.commands(), format!("`{tree}` on {entity} was not halted, because {why}"));
        }
        if !draft.is_empty() {
            draft.send(entity, &mut queue);
            let excused = (cause == Cause::Despawn).then_some(Excused::Anyone);
            let command = move |world: &mut World| commands::apply(&mut queue, world, excused);
            match &mut *lock(&self.runner.after_tick) {
                Some(after_tick) => after_tick.push(command),
                None => world.commands().queue(command),
            }
        }
        self.runner.parameters().queue(world.reborrow());
    }

    /// Halts or resets an agent that [`matches`](Self::matches).
    fn stop(&self, world: &mut DeferredWorld, entity: Entity, forget: bool, draft: &mut Draft) -> Result<(), String> {
        let mut parameters = self.runner.parameters();
        let (location, world) = (world.entity(entity).location(), world.as_unsafe_world_cell());
        let archetype = &world.archetypes()[location.archetype_id];
        if parameters.overlap(&self.access, |id| archetype.contains(id)) {
            return Err("a parameter of its context function borrows the same components".into());
        }
        let (last_run, this_run) = (parameters.last_tick(), world.increment_change_tick());
        // SAFETY: a `DeferredWorld` allows any access, the observer is in the world that these states were made for,
        // and the agent matches its parts, which overlap with no parameter.
        unsafe {
            let observers = Observers::of(world);
            let (now, _) = columns::now(world).ok_or("there is no `Time` or no `TreeClock`")?;
            let mut shared =
                parameters.fetch(world, this_run, false).map_err(|cause| format!("it has no context: {cause}"))?;
            let mut columns = Columns::<K>::new(Moment { world, last_run, this_run, now }, &self.parts, archetype);
            if let Some(Borrowed { mut tree, agent, watched }) = columns.borrow(entity, location.table_row, draft) {
                observers.lend(entity, watched, |observer| {
                    self.runner.context.run(agent, &mut shared, Halt { tree: state_of(&mut tree), observer, forget });
                });
            }
        }
        Ok(())
    }
}

struct Halt<'a, T> {
    tree: &'a mut T,
    observer: &'a mut dyn bt_core::Observer,
    forget: bool,
}

impl<T> Step<T> for Halt<'_, T> {
    type Output = ();

    fn apply<C>(self, ctx: &mut C)
    where
        T: Tree<C>,
    {
        if self.forget { self.tree.reset_with(ctx, self.observer) } else { self.tree.halt_with(ctx, self.observer) }
    }
}

fn is_running(tree: &impl Describe) -> bool {
    let mut running = false;
    tree.for_each_node(&mut |node| running |= node.running == Some(true));
    running
}

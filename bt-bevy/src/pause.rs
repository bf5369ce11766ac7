//! Making time stand still for trees that are not ticked.
//!
//! Their timers are moved on in each frame. That keeps the pause in the tree itself, where a save or a rollback finds it.

use core::any::TypeId;
use core::marker::PhantomData;
use core::mem::take;
use core::sync::atomic::{AtomicBool, Ordering};
use core::time::Duration;
use std::sync::Arc;

use bevy_ecs::archetype::{Archetype, Archetypes};
use bevy_ecs::component::{ComponentId, ComponentIdFor};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{QueryData, QueryFilter};
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::{ScheduleSystem, SystemParam};
use bevy_ecs::world::DeferredWorld;
use bevy_time::Time;
use bt_core::kept::Postpone;

use crate::{RunningActions, TreeComponent};

/// Pauses this entity's trees: they are not ticked, their timers stand still, and the components of their
/// [`ActionTask`](crate::ActionTask)s are put aside. Nothing is halted, and once this is removed they go on where they were.
#[derive(Component, Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Component))]
#[component(on_add = put_actions_aside)]
pub struct TreePaused;

fn put_actions_aside(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let running = world.get::<RunningActions>(entity);
    for command in running.into_iter().flat_map(|running| running.put_aside(None)).collect::<Vec<_>>() {
        world.commands().entity(entity).queue_silenced(command);
    }
}

/// Set once a context's `Clock` has given a time that is not Bevy's. Such a clock may count turns, or stop by itself.
#[derive(Clone, Default)]
pub struct OwnClock(Arc<AtomicBool>);

impl OwnClock {
    pub fn is_seen(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    #[cold]
    pub fn note(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// What each plugin of the tree `T` ticks, and when it last did.
#[derive(Resource)]
struct Plugins<T: TreeComponent>(Vec<Plugin>, PhantomData<T>);

struct Plugin {
    ticks: Box<dyn Fn(&Archetype) -> bool + Send + Sync>,
    /// The components that its filter is `Without`.
    markers: Vec<ComponentId>,
    own_clock: OwnClock,
    gaps: Gaps,
}

/// Tells a pause from a run condition such as `on_timer`, which skips frames too but must not slow the timers.
#[derive(Default)]
struct Gaps {
    has_ticked: bool,
    /// The time in the frames that were skipped since the last tick, and in those just before it.
    current: Duration,
    previous: Duration,
    /// The part of `current` that has not been taken as a pause.
    undecided: Duration,
}

impl Gaps {
    /// Gives the time that has passed for the trees since their last tick.
    fn tick(&mut self, delta: Duration) -> Duration {
        (self.has_ticked, self.previous) = (true, take(&mut self.current));
        take(&mut self.undecided) + delta
    }

    /// Gives the time that has turned out to be a pause.
    fn end_frame(&mut self, delta: Duration) -> Duration {
        if take(&mut self.has_ticked) {
            return Duration::ZERO;
        }
        self.current += delta;
        self.undecided += delta;
        if self.current > 2 * self.previous + delta { take(&mut self.undecided) } else { Duration::ZERO }
    }
}

#[derive(SystemParam)]
struct Timers<'w, 's, T: TreeComponent> {
    plugins: ResMut<'w, Plugins<T>>,
    trees: Query<'w, 's, (&'static mut T, Option<&'static RunningActions>), Allow<Disabled>>,
    tree_id: ComponentIdFor<'s, T>,
    archetypes: &'w Archetypes,
    time: Res<'w, Time>,
}

impl<T: TreeComponent> Timers<'_, '_, T> {
    /// Moves on the timers in each archetype that `is_paused`, and shows its agents' actions to `with_actions`.
    fn postpone(
        &mut self,
        by: Duration,
        is_paused: impl Fn(&[Plugin], &Archetype) -> bool,
        mut with_actions: impl FnMut(Entity, &RunningActions),
    ) {
        let by = if self.plugins.0.iter().any(|plugin| plugin.own_clock.is_seen()) { Duration::ZERO } else { by };
        let ids = self.archetypes.component_index().get(&*self.tree_id).into_iter().flat_map(|it| it.keys());
        let archetypes =
            ids.map(|&id| &self.archetypes[id]).filter(|it| !it.is_empty() && is_paused(&self.plugins.0, it));
        for entity in archetypes.flat_map(Archetype::entities).map(|entry| entry.id()) {
            let Ok((mut tree, actions)) = self.trees.get_mut(entity) else { continue };
            let mut postpone = Postpone { by, found_any: false };
            tree.bypass_change_detection().visit_kept(&mut postpone);
            if postpone.found_any && !by.is_zero() {
                tree.set_changed();
            }
            actions.into_iter().for_each(|actions| with_actions(entity, actions));
        }
    }
}

/// The position of the plugin that ticks these agents.
fn ticker(plugins: &[Plugin], agents: &Archetype) -> Option<usize> {
    plugins.iter().position(|plugin| (plugin.ticks)(agents))
}

/// Whether a marker keeps these agents from being ticked. Agents that only lack one are taken to wait for their turn.
fn are_marked(plugins: &[Plugin], agents: &Archetype) -> bool {
    ticker(plugins, agents).is_none() && plugins.iter().flat_map(|it| &it.markers).any(|&id| agents.contains(id))
}

/// The systems for a plugin with the data `D` and the filter `F`: one to run with each tick, and one after it in every frame.
pub fn systems<T: TreeComponent, D: QueryData + 'static, F: QueryFilter + 'static>(
    world: &mut World,
    own_clock: OwnClock,
) -> [ScheduleConfigs<ScheduleSystem>; 2] {
    let query = world.query_filtered::<D, (With<T>, F)>();
    let markers = query.component_access().without_filters().collect();
    let ticks = Box::new(move |agents: &Archetype| query.matches_component_set(&|id| agents.contains(id)));
    let mut plugins = world.get_resource_or_insert_with(|| Plugins::<T>(Vec::new(), PhantomData));
    let own = plugins.0.len();
    plugins.0.push(Plugin { ticks, markers, own_clock, gaps: Gaps::default() });

    // The first plugin also looks after the agents that none ticks.
    let with_tick = move |mut timers: Timers<T>, mut commands: Commands| {
        let passed = timers.plugins.0[own].gaps.tick(timers.time.delta());
        if own == 0 {
            timers.postpone(passed, are_marked, |entity, actions| {
                actions
                    .put_aside(Some(TypeId::of::<T>()))
                    .for_each(|it| _ = commands.entity(entity).queue_silenced(it));
            });
        }
    };
    let in_every_frame = move |mut timers: Timers<T>| {
        let paused = timers.plugins.0[own].gaps.end_frame(timers.time.delta());
        if !paused.is_zero() {
            timers.postpone(paused, |plugins, agents| ticker(plugins, agents).unwrap_or(0) == own, |_, _| {});
        }
    };
    [with_tick.ambiguous_with_all(), in_every_frame.ambiguous_with_all()]
}

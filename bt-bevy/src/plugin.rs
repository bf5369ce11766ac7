//! Registering a tree.

use core::any::TypeId;
use core::marker::PhantomData;

use bevy_app::{App, Plugin};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryFilter;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleConfigs, ScheduleLabel};
use bevy_ecs::system::{ScheduleSystem, SystemParamItem};
use bevy_time::Time;

use crate::pause::OwnClock;
use crate::run::halt::HaltPlugin;
use crate::run::{KindOf, Runner, tick};
use crate::signature::{Accepts, ContextOf, Function, Lifetimes, Takes};
use crate::{ContextFn, ParallelContextFn, TreeComponent, TreePaused, clock, inbox, pause};

/// Ticks each tree of type `T` in a schedule, and halts it when it is despawned, removed or replaced.
///
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, bevy_time::TimePlugin};
/// use bt_bevy::prelude::*;
///
/// #[derive(Component)]
/// struct Health(u32);
///
/// bt! {
///     #[derive(Component)]
///     struct Troll for Mut<'_, Health> = guard<cond(|health| health.0 < 100), act(|health| health.0 += 1)>;
/// }
///
/// fn context<'a>(agent: Agent<'a, &mut Health>) -> Mut<'a, Health> {
///     agent.data
/// }
///
/// let mut app = App::new();
/// app.add_plugins((TimePlugin, TreePlugin::<Troll>::new(Update, context)));
/// let troll = app.world_mut().spawn((Troll::new(), Health(40))).id();
/// app.update();
/// assert_eq!(app.world().get::<Health>(troll).unwrap().0, 41);
/// ```
///
/// The type parameters after `T` are inferred.
#[must_use = "pass this to `App::add_plugins`"]
pub struct TreePlugin<T, Context = (), Form = (), Filter = (), const PARALLEL: bool = false> {
    schedule: InternedScheduleLabel,
    context: Context,
    grouping: Option<bool>,
    types: Unowned<(T, Form, Filter)>,
}

type Unowned<T> = PhantomData<fn() -> T>;

impl<T: TreeComponent> TreePlugin<T> {
    /// Ticks in `schedule`, on what the [`ContextFn`] builds for each agent.
    pub fn new<B, Arguments, Context, Returns, Lives>(
        schedule: impl ScheduleLabel,
        context: B,
    ) -> TreePlugin<T, Lives::Function, Returns::Form>
    where
        B: Function<Arguments, Context>,
        Context: ContextOf<T, Returns>,
        Returns: Takes<Arguments, Form: Lifetimes<T, B, Lives>>,
        Lives: Accepts<B>,
    {
        TreePlugin { schedule: schedule.intern(), context: Lives::accept(context), grouping: None, types: PhantomData }
    }
}

impl<T, B, Form, F, const PARALLEL: bool> TreePlugin<T, B, Form, F, PARALLEL> {
    /// Spreads the agents over Bevy's compute threads. Their commands are applied in no fixed order.
    pub fn parallel(self) -> TreePlugin<T, B, Form, F, true>
    where
        B: ParallelContextFn<T, Form>,
    {
        self.retyped()
    }

    /// Ticks only the agents that also pass the query filter `G`. The others keep their place, and are
    /// still halted when they go. One that a `Without` keeps out is paused, as by [`TreePaused`].
    pub fn filter<G: QueryFilter>(self) -> TreePlugin<T, B, Form, (F, G), PARALLEL> {
        self.retyped()
    }

    /// Whether agents that took the same path may be ticked together, as a `Crowd` does, or keep the order of a query.
    ///
    /// It is on unless the context function takes `&mut` parameters, through which a leaf would see the order.
    /// On one thread, commands are applied in the order of a query either way.
    pub fn grouping(self, is_on: bool) -> Self {
        Self { grouping: Some(is_on), ..self }
    }

    fn retyped<G, const THREADS: bool>(self) -> TreePlugin<T, B, Form, G, THREADS> {
        TreePlugin { schedule: self.schedule, context: self.context, grouping: self.grouping, types: PhantomData }
    }
}

type Kind<T, B, Form, F> = KindOf<T, B, Form, (F, Without<TreePaused>)>;

impl<T: TreeComponent, B: ContextFn<T, Form>, Form: 'static, F, const PARALLEL: bool>
    TreePlugin<T, B, Form, F, PARALLEL>
where
    F: QueryFilter + 'static,
{
    fn register(&self, app: &mut App, system: fn(bool) -> ScheduleConfigs<ScheduleSystem>) {
        if !app.is_plugin_added::<HaltPlugin>() {
            app.add_plugins(HaltPlugin);
        }
        inbox::warn_of_readers::<B, B::Shared>();
        clock::add(app, self.schedule);
        let own_clock = OwnClock::default();
        Runner::<Kind<T, B, Form, F>>::add(app.world_mut(), self.context.clone(), own_clock.clone());
        let [with_tick, in_every_frame] =
            pause::systems::<T, B::Data, (F, Without<TreePaused>)>(app.world_mut(), own_clock);
        let (tick, set) = (system(self.grouping.unwrap_or(!B::SHARES_MUTABLY)), TreeSystems::of::<T>());
        let tick = (with_tick, tick).chain_ignore_deferred().in_set(TreeSystems::ALL).in_set(set);
        #[cfg(feature = "live")]
        let tick = tick.run_if(crate::live::lets_trees_tick);
        app.add_systems(self.schedule, (tick, in_every_frame.after_ignore_deferred(set)));
    }
}

impl<T: TreeComponent, B: ContextFn<T, Form>, Form: 'static, F> Plugin for TreePlugin<T, B, Form, F, false>
where
    F: QueryFilter + 'static,
{
    fn build(&self, app: &mut App) {
        self.register(app, tick::serial::<Kind<T, B, Form, F>>);
    }

    fn finish(&self, app: &mut App) {
        require_time(app);
    }
}

impl<T: TreeComponent, B: ParallelContextFn<T, Form>, Form: 'static, F> Plugin for TreePlugin<T, B, Form, F, true>
where
    F: QueryFilter + 'static,
    for<'w, 's> SystemParamItem<'w, 's, B::Shared>: Sync,
{
    fn build(&self, app: &mut App) {
        self.register(app, tick::parallel::<Kind<T, B, Form, F>>);
    }

    fn finish(&self, app: &mut App) {
        require_time(app);
    }
}

fn require_time(app: &App) {
    assert!(
        app.world().contains_resource::<Time>(),
        "`TreePlugin` needs Bevy's `Time`: add `TimePlugin`, `MinimalPlugins` or `DefaultPlugins`"
    );
}

/// The systems that tick trees, for ordering and run conditions.
///
/// While a condition such as `in_state` keeps them from running, the trees' timers stand still.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TreeSystems(Option<TypeId>);

impl TreeSystems {
    /// Those of every tree.
    pub const ALL: Self = Self(None);

    /// Those of the tree `T`.
    pub fn of<T: Component>() -> Self {
        Self(Some(TypeId::of::<T>()))
    }
}

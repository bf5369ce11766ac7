//! The small game that the tests share: a guard walks, and fights while there is an intruder.

use core::cell::RefCell;
use core::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::error::{ErrorContext, FallbackErrorHandler};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bt_bevy::prelude::*;

pub const FRAME: Duration = Duration::from_millis(100);

#[derive(Component, Debug, PartialEq)]
pub struct Position(pub u32);

#[derive(Component)]
pub struct Intruder;

#[derive(Component)]
pub struct Idle;

#[derive(Resource, Default)]
pub struct Log(pub Vec<String>);

pub struct Ctx<'a> {
    pub me: Entity,
    pub position: Mut<'a, Position>,
    pub intruders: &'a Query<'a, 'a, (), With<Intruder>>,
    pub log: &'a mut Log,
    pub commands: Commands<'a, 'a>,
}

type Shared<'w, 's> = (Query<'w, 's, (), With<Intruder>>, ResMut<'w, Log>);

pub fn context<'a>(agent: Agent<'a, &mut Position>, (intruders, log): &'a mut Shared) -> Ctx<'a> {
    Ctx { me: agent.entity, position: agent.data, intruders, log, commands: agent.commands }
}

#[derive(Clone)]
pub struct Walk;

impl Task<Ctx<'_>> for Walk {
    fn start(&mut self, ctx: &mut Ctx) {
        ctx.log.0.push("start".into());
        ctx.commands.entity(ctx.me).remove::<Idle>();
    }

    fn tick(&mut self, ctx: &mut Ctx) -> Status {
        ctx.position.0 += 1;
        Status::Running
    }

    fn halt(&mut self, ctx: &mut Ctx) {
        ctx.log.0.push(format!("halt at {}", ctx.position.0));
        ctx.commands.entity(ctx.me).insert(Idle);
    }
}

bt! {
    #[derive(Component, Clone)]
    pub struct Guard for Ctx<'_> = selector<cond(|ctx| !ctx.intruders.is_empty()), task(Walk)>;
}

/// An app whose every frame after the first takes [`FRAME`].
pub fn app_with<M>(plugins: impl bevy_app::Plugins<M>) -> App {
    let mut app = App::new();
    // Enough threads that `parallel` is parallel on any machine.
    let threads = TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(8) };
    app.add_plugins((threads, TimePlugin)).add_plugins(plugins);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME)).init_resource::<Log>();
    app.finish();
    app
}

/// An app with one guard, which has walked to 1.
pub fn walking_guard() -> (App, Entity) {
    let mut app = app_with(TreePlugin::<Guard>::new(Update, context));
    let guard = app.world_mut().spawn((Guard::new(), Position(0))).id();
    app.update();
    assert_eq!(take_log(&mut app), "start");
    (app, guard)
}

pub fn take_log(app: &mut App) -> String {
    core::mem::take(&mut app.world_mut().resource_mut::<Log>().0).join(", ")
}

pub fn position(app: &App, entity: Entity) -> u32 {
    app.world().get::<Position>(entity).unwrap().0
}

pub fn run(app: &mut App, frames: u32) {
    (0..frames).for_each(|_| app.update());
}

pub fn count<C: Component>(app: &mut App) -> usize {
    app.world_mut().query::<&C>().iter(app.world()).count()
}

thread_local! {
    pub static ERRORS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

pub fn collect_error(error: BevyError, _: ErrorContext) {
    ERRORS.with_borrow_mut(|errors| errors.push(format!("{:?}: {error}", error.severity())));
}

/// Has the errors of `Update` go to [`ERRORS`].
pub fn collect_errors(app: &mut App) {
    app.insert_resource(FallbackErrorHandler(collect_error));
    app.edit_schedule(Update, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
}

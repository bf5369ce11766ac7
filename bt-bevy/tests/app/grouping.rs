//! Ticking alike agents together changes nothing but the order of their turns.

use std::sync::Mutex;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use bt_bevy::prelude::*;

use crate::game::{Position, app_with, run};

const AGENTS: u32 = 20_000;

/// It decides an agent's branch, and neighbours differ in it.
#[derive(Component)]
struct Temper(u32);

#[derive(Resource, Default)]
struct Turns(Mutex<Vec<u32>>);

#[derive(Resource, Default)]
struct Shouts(Vec<u32>);

struct Ctx<'a> {
    agent: Agent<'a, (&'static Temper, &'static mut Position)>,
    temper: u32,
}

fn context<'a>(agent: Agent<'a, (&'static Temper, &'static mut Position)>, turns: &'a Res<Turns>) -> Ctx<'a> {
    let id = agent.data.0.0;
    turns.0.lock().unwrap().push(id);
    Ctx { agent, temper: (id.wrapping_mul(0x9e37_79b9) ^ id.wrapping_mul(id) << 17) >> 30 }
}

fn shout(ctx: &mut Ctx) {
    let id = ctx.agent.data.0.0;
    ctx.agent.commands.queue(move |world: &mut World| world.resource_mut::<Shouts>().0.push(id));
}

bt! {
    #[derive(Component)]
    struct Mob for Ctx<'_> = selector<
        sequence<cond(|ctx| ctx.temper == 0), act(|ctx| ctx.agent.data.1.0 += 1)>,
        sequence<cond(|ctx| ctx.temper == 1), act(shout)>,
        sequence<cond(|ctx| ctx.temper == 2), act(shout)>,
        wait_ticks<1000>,
    >;
}

/// What the last of some frames did.
#[derive(PartialEq)]
struct Frame {
    turns: Vec<u32>,
    shouts: Vec<u32>,
    /// The agents whose position is marked as changed, with that position.
    moved: Vec<(u32, u32)>,
}

fn crowd(plugin: impl Plugin) -> App {
    let mut app = app_with(plugin);
    app.init_resource::<Turns>().init_resource::<Shouts>();
    app.world_mut().spawn_batch((0..AGENTS).map(|id| (Mob::new(), Temper(id), Position(0))));
    run(&mut app, 4);
    app
}

fn next_frame(mut app: App) -> Frame {
    let world = app.insert_resource(Turns::default()).insert_resource(Shouts::default()).world_mut();
    let moved = |agents: Query<(&Temper, &Position), Changed<Position>>| {
        Vec::from_iter(agents.iter().map(|it| (it.0.0, it.1.0)))
    };
    let moved = world.register_system(moved);
    world.run_system(moved).unwrap();
    app.update();
    let world = app.world_mut();
    let turns = world.remove_resource::<Turns>().unwrap().0.into_inner().unwrap();
    Frame { turns, shouts: world.remove_resource::<Shouts>().unwrap().0, moved: world.run_system(moved).unwrap() }
}

#[test]
fn commands_and_change_detection_are_those_of_a_plain_loop() {
    let plugin = || TreePlugin::<Mob>::new(Update, context);
    let plain = next_frame(crowd(plugin().grouping(false)));
    assert!(plain.turns.iter().copied().eq(0..AGENTS));
    assert!((4_000..6_000).contains(&plain.moved.len()) && plain.moved.iter().all(|&(_, position)| position == 5));

    let mut grouped = next_frame(crowd(plugin()));
    assert!(!grouped.turns.is_sorted());
    grouped.turns.sort_unstable();
    assert!(grouped == plain);

    let mut parallel = next_frame(crowd(plugin().parallel()));
    parallel.turns.sort_unstable();
    parallel.shouts.sort_unstable();
    assert!(parallel == plain);
}

#[test]
fn mutable_parameters_see_the_order_of_a_query() {
    fn context<'a>(agent: Agent<'a, (&'static Temper, &'static mut Position)>, turns: &'a mut Res<Turns>) -> Ctx<'a> {
        self::context(agent, turns)
    }
    assert!(next_frame(crowd(TreePlugin::<Mob>::new(Update, context))).turns.is_sorted());
}

#[test]
fn agents_may_come_and_go_between_grouped_frames() {
    let mut app = crowd(TreePlugin::<Mob>::new(Update, context));
    app.world_mut().despawn_all_where::<&Temper, ()>(|temper| temper.0 >= 1_500);
    app.update();
    app.world_mut().spawn_batch((1_500..2_500).map(|id| (Mob::new(), Temper(id), Position(0))));
    let mut turns = next_frame(app).turns;
    turns.sort_unstable();
    assert!(turns.into_iter().eq(0..2_500));
}

#[test]
fn a_tick_does_not_allocate() {
    let mut app = crowd(TreePlugin::<Mob>::new(Update, context));
    app.edit_schedule(Update, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    let world = app.world_mut();
    let mut frame = || {
        world.resource_mut::<Shouts>().0.clear();
        world.resource_mut::<Turns>().0.get_mut().unwrap().clear();
        world.run_schedule(Update);
    };
    frame();
    assert_eq!(allocation_counter::measure(|| (0..12).for_each(|_| frame())).count_total, 0);
}

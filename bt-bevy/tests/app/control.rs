//! Halting and resetting one agent, and hearing that its tree has ended.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bt_bevy::prelude::*;

use crate::game::*;

#[test]
fn an_observer_halts_and_resets_one_agent() {
    #[derive(EntityEvent)]
    struct Hit {
        entity: Entity,
        is_hard: bool,
    }
    bt! {
        #[derive(Component)]
        struct Greeter for Ctx<'_> = sequence<once<act(|ctx| ctx.log.0.push("hello".into()))>, task(Walk)>;
    }

    let mut app = app_with(TreePlugin::<Greeter>::new(Update, context));
    app.add_observer(|hit: On<Hit>, mut commands: Commands| {
        let mut agent = commands.entity(hit.entity);
        if hit.is_hard {
            agent.reset_tree::<Greeter>()
        } else {
            agent.halt_tree::<Greeter>()
        };
    });
    let [entity, _] = [0, 50].map(|at| app.world_mut().spawn((Greeter::new(), Position(at))).id());
    app.update();
    take_log(&mut app);
    for (is_hard, expected) in [(false, "halt at 1, start"), (true, "halt at 2, hello, start")] {
        app.world_mut().trigger(Hit { entity, is_hard });
        app.update();
        assert_eq!(take_log(&mut app), expected);
    }
}

#[test]
fn steering_what_is_gone_or_has_no_tree_does_nothing() {
    let (mut app, guard) = walking_guard();
    let world = app.world_mut();
    world.spawn_empty().halt_tree::<Guard>().reset_tree::<Guard>().fail_action::<Idle>();
    world.despawn(guard);
    world.commands().entity(guard).halt_tree::<Guard>().reset_tree::<Guard>().pause_trees().resume_trees();
    world.flush();
    assert_eq!(take_log(&mut app), "halt at 1");
}

fn deliver(ctx: &mut Ctx) -> Result<bool, String> {
    if ctx.position.0 > 1 { Err(format!("lost at {}", ctx.position.0)) } else { Ok(ctx.position.0 == 0) }
}

bt! {
    #[derive(Component)]
    struct Errand for Ctx<'_> -> Result<Status, String> = mem_sequence<wait_ticks<1>, act(deliver)>;
}

fn errands<const N: usize>(positions: [u32; N]) -> (App, [Entity; N]) {
    let mut app = app_with(TreePlugin::<Errand>::new(Update, context));
    collect_errors(&mut app);
    let agents = positions.map(|at| app.world_mut().spawn((Errand::new(), Position(at))).id());
    (app, agents)
}

fn log_result(finished: On<TreeFinished<Errand>>, mut log: ResMut<Log>) {
    log.0.push(format!("{:?}", finished.status));
}

#[test]
fn each_result_and_each_error_is_an_event() {
    let (mut app, _) = errands([0, 1, 2]);
    app.add_observer(log_result);
    app.add_observer(|event: On<TreeError<Errand>>, mut log: ResMut<Log>| log.0.push(event.error.clone()));
    app.update();
    assert_eq!(take_log(&mut app), "");
    app.update();
    assert_eq!((take_log(&mut app).as_str(), ERRORS.take()), ("Success, Failure, lost at 2, Failure", vec![]));
}

#[test]
fn an_agents_own_observer_hears_only_that_agent_and_an_unheard_error_is_a_warning() {
    let (mut app, [first, _, lost]) = errands([0, 1, 2]);
    app.world_mut().entity_mut(first).observe(log_result);
    run(&mut app, 2);
    assert_eq!(take_log(&mut app), "Success");
    let is_expected =
        |error: &String| error.starts_with("Warning") && error.contains(&format!("{lost} failed: lost at 2"));
    assert!(matches!(&ERRORS.take()[..], [error] if is_expected(error)));
}

#[test]
fn a_tree_that_runs_once_is_removed_before_its_event() {
    let (mut app, [done, renewed, looping]) = errands([0, 0, 0]);
    for agent in [done, renewed] {
        app.world_mut().entity_mut(agent).insert(RunOnce::<Errand>::default());
    }
    app.world_mut().entity_mut(renewed).observe(|event: On<TreeFinished<Errand>>, mut commands: Commands| {
        commands.entity(event.entity).insert(Errand::new());
    });
    app.update();
    assert_eq!(count::<Errand>(&mut app), 3);
    app.update();
    assert_eq!([done, renewed, looping].map(|it| app.world().entity(it).contains::<Errand>()), [false, true, true]);
    assert_eq!(count::<RunOnce<Errand>>(&mut app), 0);
}

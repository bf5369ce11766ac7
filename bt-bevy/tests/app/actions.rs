//! Actions that are a component and a system.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bt_bevy::RunningActions;
use bt_bevy::prelude::*;

use crate::game::{Idle, Intruder, Log, Position, app_with, position, run, take_log};

/// The steps that are left.
#[derive(Component, Clone)]
struct March(u32);

type Ctx<'a> = Agent<'a, Has<Intruder>>;

fn context(agent: Ctx<'_>) -> Ctx<'_> {
    agent
}

bt! {
    #[derive(Component, Clone)]
    struct Marcher for Ctx<'_> = selector<
        guard<cond(|ctx| ctx.data), running>,
        mem_sequence<task(ActionTask::<March>::new(March(3))), task(ActionTask::<March>::new(March(2)))>,
    >;
}

fn march(mut marchers: Query<(Entity, &mut Position, &mut March)>, mut commands: Commands) {
    for (entity, mut position, mut march) in &mut marchers {
        (position.0, march.0) = (position.0 + 1, march.0 - 1);
        if march.0 == 0 {
            commands.entity(entity).remove::<March>();
        }
    }
}

/// An app with one agent, which has made the first of its five steps. Its results go to the log.
fn marching() -> (App, Entity) {
    let mut app = app_with(TreePlugin::<Marcher>::new(Update, context).filter::<Without<Idle>>());
    app.add_systems(Update, march.after(TreeSystems::ALL));
    app.add_observer(|event: On<TreeFinished<Marcher>>, positions: Query<&Position>, mut log: ResMut<Log>| {
        log.0.push(format!("{:?} at {}", event.status, positions.get(event.entity).unwrap().0));
    });
    let agent = app.world_mut().spawn((Marcher::new(), Position(0))).id();
    app.update();
    assert_eq!(position(&app, agent), 1);
    (app, agent)
}

type Change = for<'a, 'w> fn(&'a mut EntityWorldMut<'w>) -> &'a mut EntityWorldMut<'w>;

fn log_after(app: &mut App, frames: u32) -> String {
    run(app, frames);
    take_log(app)
}

#[test]
fn an_action_runs_until_a_system_removes_its_component_and_the_next_follows_at_once() {
    let (mut app, _) = marching();
    assert_eq!(log_after(&mut app, 4), "");
    assert_eq!(log_after(&mut app, 1), "Success at 5");
}

#[test]
fn a_system_can_end_an_action_either_way_and_the_result_is_not_kept() {
    let (mut app, agent) = marching();
    app.world_mut().commands().entity(agent).fail_action::<March>();
    app.world_mut().flush();
    assert_eq!(log_after(&mut app, 2), "Failure at 1");
    app.world_mut().entity_mut(agent).succeed_action::<March>();
    assert_eq!(log_after(&mut app, 3), "Success at 4");
}

#[test]
fn a_halt_removes_the_component() {
    let halts: [Change; 3] =
        [|it| it.insert(Intruder), |it| it.remove::<Marcher>(), |it| it.halt_tree::<Marcher>().insert(Idle)];
    for halt in halts {
        let (mut app, agent) = marching();
        halt(&mut app.world_mut().entity_mut(agent));
        run(&mut app, 3);
        assert_eq!((position(&app, agent), app.world().entity(agent).contains::<March>()), (1, false));
    }
}

#[test]
fn a_halt_or_a_pause_that_overtakes_the_start_leaves_no_component() {
    let changes: [fn(EntityCommands); 2] = [|mut it| _ = it.halt_tree::<Marcher>(), |mut it| _ = it.pause_trees()];
    for change in changes {
        let mut app = app_with(TreePlugin::<Marcher>::new(Update, context));
        let agent = app.world_mut().spawn((Marcher::new(), Position(0))).id();
        let overtake = move |mut commands: Commands| change(commands.entity(agent));
        app.add_systems(Update, overtake.before_ignore_deferred(TreeSystems::ALL)).update();
        assert!(!app.world().entity(agent).contains::<March>());
    }
}

#[test]
fn a_paused_action_keeps_its_progress() {
    let pauses: [(Change, Change); 2] =
        [(|it| it.pause_trees(), |it| it.resume_trees()), (|it| it.insert(Idle), |it| it.remove::<Idle>())];
    for (pause, resume) in pauses {
        let (mut app, agent) = marching();
        pause(&mut app.world_mut().entity_mut(agent));
        assert_eq!((log_after(&mut app, 9).as_str(), position(&app, agent)), ("", 1));
        resume(&mut app.world_mut().entity_mut(agent));
        assert_eq!(log_after(&mut app, 5), "Success at 5");
    }
}

#[test]
fn an_action_that_is_halted_in_a_pause_does_not_come_back() {
    let (mut app, agent) = marching();
    app.world_mut().entity_mut(agent).pause_trees().halt_tree::<Marcher>().insert(Intruder).resume_trees();
    run(&mut app, 3);
    assert_eq!(position(&app, agent), 1);
}

#[test]
fn a_loaded_action_goes_on_with_its_component_and_starts_over_without() {
    let losses: [(Change, u32); 2] =
        [(|it| it.remove::<RunningActions>(), 5), (|it| it.remove::<(RunningActions, March)>(), 6)];
    for (lose, steps) in losses {
        let (mut app, agent) = marching();
        lose(&mut app.world_mut().entity_mut(agent));
        assert_eq!(log_after(&mut app, steps), format!("Success at {steps}"));
    }
}

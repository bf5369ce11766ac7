//! A running task is halted exactly once, however its tree goes.

use bevy_app::prelude::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::error::FallbackErrorHandler;
use bevy_ecs::prelude::*;
use bt_bevy::prelude::*;

use crate::game::*;

type Ending = fn(&mut World, Entity);

const ENDINGS: &[(&str, Ending)] = &[
    ("despawn", |world, guard| world.entity_mut(guard).despawn()),
    ("despawn by command", |world, guard| world.commands().entity(guard).despawn()),
    ("despawn the parent", |world, guard| {
        let parent = world.spawn_empty().add_child(guard).id();
        world.despawn(parent);
    }),
    ("despawn all", |world, _| world.despawn_all::<With<Guard>>()),
    ("remove the tree", |world, guard| _ = world.entity_mut(guard).remove::<Guard>()),
    ("take the tree", |world, guard| _ = world.entity_mut(guard).take::<Guard>()),
    ("replace the tree", |world, guard| _ = world.entity_mut(guard).insert(Guard::new())),
    ("remove the context", |world, guard| _ = world.entity_mut(guard).remove::<Position>()),
    ("remove both", |world, guard| _ = world.entity_mut(guard).remove::<(Position, Guard)>()),
    ("clear", |world, guard| _ = world.entity_mut(guard).clear()),
    ("despawn while disabled", |world, guard| {
        world.entity_mut(guard).insert(Disabled);
        world.despawn(guard);
    }),
];

#[test]
fn every_ending_halts_once_with_the_entity_whole() {
    for (name, end) in ENDINGS {
        let (mut app, guard) = walking_guard();
        end(app.world_mut(), guard);
        app.world_mut().flush();
        assert_eq!(take_log(&mut app), "halt at 1", "{name}");
        _ = app.world_mut().try_despawn(guard);
        app.update();
        assert_eq!(take_log(&mut app), "", "{name}");
    }
}

#[test]
fn no_ending_halts_a_task_that_is_not_running() {
    for (name, end) in ENDINGS {
        let (mut app, guard) = walking_guard();
        app.world_mut().spawn(Intruder);
        app.update();
        assert_eq!(take_log(&mut app), "halt at 1");
        end(app.world_mut(), guard);
        app.update();
        assert_eq!(take_log(&mut app), "", "{name}");
    }
}

#[test]
fn no_ending_halts_during_a_restore() {
    for (name, end) in ENDINGS {
        let (mut app, guard) = walking_guard();
        RestoringSnapshot::scope(app.world_mut(), |world| {
            RestoringSnapshot::scope(world, |_| ());
            end(world, guard);
        });
        assert_eq!(take_log(&mut app), "", "{name}");
    }
}

#[test]
fn a_restored_tree_goes_on_without_a_start_and_is_halted_later() {
    let restores: [fn(&mut World, Entity, Guard); 2] = [
        |world, guard, tree| *world.get_mut(guard).unwrap() = tree,
        |world, guard, tree| RestoringSnapshot::scope(world, |world| _ = world.entity_mut(guard).insert(tree)),
    ];
    for restore in restores {
        let (mut app, guard) = walking_guard();
        let snapshot = app.world().get::<Guard>(guard).unwrap().clone();
        app.update();
        restore(app.world_mut(), guard, snapshot);
        app.update();
        app.world_mut().despawn(guard);
        assert_eq!(take_log(&mut app), "halt at 3");
    }
}

#[test]
fn a_despawn_queued_before_a_restore_still_halts() {
    let (mut app, guard) = walking_guard();
    app.world_mut().commands().entity(guard).despawn();
    RestoringSnapshot::scope(app.world_mut(), |_| ());
    assert_eq!(take_log(&mut app), "halt at 1");
}

#[test]
fn a_replacement_starts_after_the_old_tree_has_cleaned_up() {
    let (mut app, guard) = walking_guard();
    app.world_mut().entity_mut(guard).insert(Guard::new());
    assert!(app.world().entity(guard).contains::<Idle>());
    app.update();
    assert_eq!(take_log(&mut app), "halt at 1, start");
    assert!(!app.world().entity(guard).contains::<Idle>());
}

#[test]
fn other_changes_to_the_entity_halt_nothing() {
    let (mut app, guard) = walking_guard();
    app.world_mut().entity_mut(guard).insert((Position(7), Idle)).remove::<Idle>().insert_if_new(Guard::new());
    app.world_mut().spawn(Position(0)).remove::<Position>();
    app.update();
    assert_eq!((take_log(&mut app).as_str(), position(&app, guard)), ("", 8));
}

#[test]
fn on_despawn_only_commands_for_the_gone_are_skipped() {
    fn last_words(ctx: &mut Ctx) {
        ctx.commands.entity(ctx.me).insert(Idle);
        ctx.commands.queue(|_: &mut World| -> Result { Err("a real fault".into()) });
        ctx.commands.spawn(Intruder);
    }
    bt! { #[derive(Component)] struct Doomed for Ctx<'_> = finally<act(last_words), running>; }

    let mut app = app_with(TreePlugin::<Doomed>::new(Update, context));
    let doomed = app.world_mut().spawn((Doomed::new(), Position(0))).id();
    app.update();
    let world = app.world_mut();
    world.insert_resource(FallbackErrorHandler(collect_error));
    world.despawn(doomed);
    assert_eq!(world.query::<&Intruder>().iter(world).count(), 1);
    assert!(matches!(&ERRORS.take()[..], [error] if error.contains("a real fault")));

    world.commands().entity(doomed).insert(Idle);
    world.flush();
    assert_eq!(ERRORS.take().len(), 1, "the game's handler is back");
}

#[test]
fn a_tree_can_despawn_its_own_entity() {
    bt! {
        #[derive(Component)]
        struct Quitter for Ctx<'_> = parallel<task(Walk), act(|ctx| ctx.commands.entity(ctx.me).despawn())>;
    }
    let mut app = app_with(TreePlugin::<Quitter>::new(Update, context));
    app.world_mut().spawn((Quitter::new(), Position(0)));
    run(&mut app, 2);
    assert_eq!(take_log(&mut app), "start, halt at 1");
}

#[test]
fn a_halt_without_a_context_is_reported() {
    let (mut app, guard) = walking_guard();
    let world = app.world_mut();
    let idle = world.spawn((Guard::new(), Position(0))).id();
    world.insert_resource(FallbackErrorHandler(collect_error));
    world.remove_resource::<Log>();
    world.despawn(idle);
    world.despawn(guard);
    assert!(matches!(&ERRORS.take()[..], [error] if error.contains(&format!("Guard` on {guard} was not halted"))));
}

#[test]
fn any_of_is_halted_when_its_last_component_goes() {
    bt! { #[derive(Component)] struct Either for Commands<'_, '_> = finally<act(|commands| _ = commands.spawn(Intruder)), running>; }
    fn context<'a>(agent: Agent<'a, AnyOf<(&Position, &Idle)>>) -> Commands<'a, 'a> {
        agent.commands
    }

    let mut app = app_with(TreePlugin::<Either>::new(Update, context));
    let agent = app.world_mut().spawn((Either::new(), Position(0), Idle)).id();
    app.update();
    app.world_mut().entity_mut(agent).remove::<Position>();
    assert_eq!(count::<Intruder>(&mut app), 0);
    app.world_mut().entity_mut(agent).remove::<Idle>();
    assert_eq!(count::<Intruder>(&mut app), 1);
}

#[test]
fn an_agent_that_the_games_own_marker_disables_is_not_ticked_but_halted() {
    #[derive(Component)]
    struct Frozen;

    let mut app = app_with(TreePlugin::<Guard>::new(Update, context));
    app.world_mut().register_disabling_component::<Frozen>();
    let guard = app.world_mut().spawn((Guard::new(), Position(0))).id();
    app.update();
    app.world_mut().entity_mut(guard).insert(Frozen);
    app.update();
    app.world_mut().despawn(guard);
    assert_eq!(take_log(&mut app), "start, halt at 1");
}

//! Who is ticked, when, and what that marks as changed.

use core::sync::atomic::{AtomicU32, Ordering};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use bt_bevy::prelude::*;

use crate::game::*;

#[test]
fn trees_tick_in_the_chosen_schedule() {
    let mut app = app_with(TreePlugin::<Guard>::new(FixedUpdate, context));
    app.insert_resource(Time::<Fixed>::from_duration(FRAME / 4));
    let guard = app.world_mut().spawn((Guard::new(), Position(0))).id();
    run(&mut app, 3);
    assert_eq!(position(&app, guard), 8);
}

#[test]
fn only_what_a_leaf_writes_is_marked_as_changed() {
    let changes = |app: &App, guard: Entity| {
        let guard = app.world().entity(guard);
        (guard.get_ref::<Position>().unwrap().last_changed(), guard.get_ref::<Guard>().unwrap().last_changed())
    };
    let (mut app, guard) = walking_guard();
    let (moved, thought) = changes(&app, guard);
    app.update();
    let (moved_again, thought_again) = changes(&app, guard);
    assert!(moved_again != moved && thought_again != thought);

    app.world_mut().spawn(Intruder);
    run(&mut app, 2);
    assert_eq!(changes(&app, guard).0, moved_again);
}

#[test]
fn a_tree_without_state_is_never_marked_as_changed() {
    bt! { #[derive(Component)] struct Reflex for Ctx<'_> = act(|ctx| ctx.position.0 += 1); }

    let mut app = app_with(TreePlugin::<Reflex>::new(Update, context));
    let agent = app.world_mut().spawn((Reflex::new(), Position(0))).id();
    run(&mut app, 2);
    let tree = app.world().entity(agent).get_ref::<Reflex>().unwrap();
    assert_eq!((position(&app, agent), tree.last_changed()), (2, tree.added()));
}

#[test]
fn a_filtered_agent_keeps_its_place_and_is_still_halted() {
    #[derive(Component)]
    struct Stunned;

    let mut app = app_with(TreePlugin::<Guard>::new(Update, context).filter::<Without<Stunned>>());
    let guard = app.world_mut().spawn((Guard::new(), Position(0))).id();
    app.update();
    app.world_mut().entity_mut(guard).insert(Stunned);
    run(&mut app, 3);
    app.world_mut().entity_mut(guard).remove::<Stunned>();
    app.update();
    app.world_mut().entity_mut(guard).insert(Stunned);
    app.world_mut().despawn(guard);
    assert_eq!(take_log(&mut app), "start, halt at 2");
}

#[test]
fn system_sets_order_and_gate_the_trees() {
    bt! { #[derive(Component)] struct Doubler for Ctx<'_> = act(|ctx| ctx.position.0 *= 2); }

    let (guards, doublers) = (TreeSystems::of::<Guard>(), TreeSystems::of::<Doubler>());
    for (order, expected) in [((guards, doublers), 12), ((doublers, guards), 11)] {
        let mut app =
            app_with((TreePlugin::<Guard>::new(Update, context), TreePlugin::<Doubler>::new(Update, context)));
        app.configure_sets(Update, (order.chain(), TreeSystems::ALL.run_if(run_once)));
        let both = app.world_mut().spawn((Guard::new(), Doubler::new(), Position(5))).id();
        run(&mut app, 3);
        assert_eq!(position(&app, both), expected);
    }
}

#[test]
fn parallel_ticks_reach_every_agent_once_and_lose_no_command() {
    #[derive(Resource)]
    struct Stride(u32);
    #[derive(Component)]
    struct Footprint;

    struct Ctx<'a>(Agent<'a, &'static mut Position>, &'a Stride);

    fn context<'a>(agent: Agent<'a, &'static mut Position>, stride: &'a Res<Stride>) -> Ctx<'a> {
        Ctx(agent, stride)
    }
    fn step(Ctx(agent, stride): &mut Ctx) -> Status {
        agent.data.0 += stride.0;
        agent.commands.spawn(Footprint);
        Status::Running
    }
    bt! {
        #[derive(Component)]
        struct Runner for Ctx<'_> = finally<act(|ctx| ctx.0.data.0 = 0), act(step)>;
    }

    let mut app = app_with(TreePlugin::<Runner>::new(Update, context).parallel());
    app.insert_resource(Stride(3));
    let runners: Vec<_> = app.world_mut().spawn_batch((0..2_000).map(|at| (Runner::new(), Position(at)))).collect();
    app.world_mut().entity_mut(runners[9]).insert(Watched::<Runner>::new(crate::watching::Events::default()));
    run(&mut app, 2);
    assert!((0..).zip(&runners).all(|(at, &runner)| position(&app, runner) == at + 6));
    let world = app.world_mut();
    assert_eq!(world.query::<&Footprint>().iter(world).count(), 4_000);

    world.entity_mut(runners[0]).remove::<Runner>();
    assert_eq!(position(&app, runners[0]), 0);
}

#[test]
#[should_panic = "needs Bevy's `Time`"]
fn a_missing_time_plugin_is_named() {
    App::new().add_plugins(TreePlugin::<Guard>::new(Update, context)).finish();
}

#[test]
fn a_leaf_can_use_par_iter_in_a_parallel_tick() {
    type Others<'w, 's> = Query<'w, 's, (), With<Idle>>;
    struct Ctx<'a>(Agent<'a, &'static mut Position>, &'a Others<'a, 'a>);

    fn context<'a>(agent: Agent<'a, &'static mut Position>, others: &'a Others) -> Ctx<'a> {
        Ctx(agent, others)
    }
    fn look(Ctx(agent, others): &mut Ctx) {
        let seen = AtomicU32::new(0);
        others.par_iter().for_each(|()| _ = seen.fetch_add(1, Ordering::Relaxed));
        agent.data.0 += seen.into_inner();
        agent.commands.spawn(Intruder);
    }
    bt! { #[derive(Component)] struct Lookout for Ctx<'_> = act(look); }

    let mut app = app_with(TreePlugin::<Lookout>::new(Update, context).parallel());
    let all: Vec<_> = app.world_mut().spawn_batch((0..100).map(|_| (Lookout::new(), Position(0), Idle))).collect();
    run(&mut app, 5);
    assert!(all.iter().all(|&lookout| position(&app, lookout) == 500));
    assert_eq!(count::<Intruder>(&mut app), 500);
}

#[test]
fn sparse_components_and_filters_on_changes_pick_the_right_agents() {
    #[derive(Component)]
    #[component(storage = "SparseSet")]
    struct Alert;

    let mut app = app_with(TreePlugin::<Guard>::new(Update, context).filter::<Changed<Alert>>());
    let guards: Vec<_> = app.world_mut().spawn_batch((0..4).map(|at| (Guard::new(), Position(10 * at)))).collect();
    for guard in [guards[3], guards[1]] {
        app.world_mut().entity_mut(guard).insert(Alert);
    }
    run(&mut app, 2);
    app.world_mut().get_mut::<Alert>(guards[1]).unwrap().set_changed();
    run(&mut app, 2);
    assert_eq!(Vec::from_iter(guards.iter().map(|&guard| position(&app, guard))), [0, 12, 20, 31]);
}

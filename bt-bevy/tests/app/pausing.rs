//! Timers stand still for trees that are paused, and only for those.

use core::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_time::common_conditions::on_timer;
use bt_bevy::prelude::*;
use bt_core::DynTree;

use crate::game::{FRAME, Idle, Intruder, Position, app_with, count, position, run};
use crate::time::{Sleeper, app_after, context, fall_asleep, frames_to_wake};

#[derive(Resource)]
struct Menu;

fn sleeps_through<Marker: Component>(marker: Marker, mut app: App) {
    app.update();
    let (paused, other) = (app.world_mut().spawn((Sleeper::new(), Position(0))).id(), fall_asleep(&mut app));
    app.world_mut().entity_mut(paused).insert(marker);
    assert_eq!(frames_to_wake(&mut app, other), Some(7));
    run(&mut app, 20);
    app.world_mut().entity_mut(paused).remove::<Marker>();
    assert_eq!(frames_to_wake(&mut app, paused), Some(7));
}

#[test]
fn a_marker_that_keeps_an_agent_out_stops_its_timers() {
    let plugin = || TreePlugin::<Sleeper>::new(Update, context);
    sleeps_through(TreePaused, app_with(plugin()));
    sleeps_through(Disabled, app_with(plugin().parallel()));
    sleeps_through(Idle, app_with(plugin().filter::<Without<Idle>>()));
    let by_distance = (plugin().filter::<With<Intruder>>(), plugin().filter::<Without<Intruder>>());
    sleeps_through(TreePaused, app_with(by_distance));
}

#[test]
fn timers_run_on_for_an_agent_that_waits_for_its_turn_or_has_another_plugin() {
    let plugin = || TreePlugin::<Sleeper>::new(Update, context);
    let mut app = app_with(plugin().filter::<With<Idle>>());
    let sleeper = app.world_mut().spawn((Sleeper::new(), Position(0), Idle)).id();
    run(&mut app, 2);
    app.world_mut().entity_mut(sleeper).remove::<Idle>();
    run(&mut app, 20);
    app.world_mut().entity_mut(sleeper).insert(Idle);
    assert_eq!(frames_to_wake(&mut app, sleeper), Some(1));

    let mut app = app_with((plugin().filter::<Without<Idle>>(), plugin().filter::<With<Idle>>()));
    let sleeper = fall_asleep(&mut app);
    app.world_mut().entity_mut(sleeper).insert(Idle);
    assert_eq!(frames_to_wake(&mut app, sleeper), Some(7));
}

#[test]
fn a_run_condition_that_pauses_stops_the_timers() {
    for schedule in [Update.intern(), FixedUpdate.intern()] {
        for (set, frames) in [(TreeSystems::ALL, 30), (TreeSystems::of::<Sleeper>(), 2)] {
            let mut app = app_after(1, schedule);
            app.configure_sets(schedule, set.run_if(not(resource_exists::<Menu>)));
            let sleeper = fall_asleep(&mut app);
            for _ in 0..2 {
                run(app.insert_resource(Menu), frames);
                app.world_mut().remove_resource::<Menu>();
                run(&mut app, 2);
            }
            assert_eq!(frames_to_wake(&mut app, sleeper), Some(3));
        }
    }
}

#[test]
fn a_run_condition_that_ticks_now_and_then_does_not_slow_the_timers() {
    for (millis, frames) in [(150, 10), (250, 10), (500, 10), (1_000, 10), (300, 12)] {
        let mut app = app_with(TreePlugin::<Sleeper>::new(Update, context));
        app.configure_sets(Update, TreeSystems::ALL.run_if(on_timer(Duration::from_millis(millis))));
        let sleeper = app.world_mut().spawn((Sleeper::new(), Position(0))).id();
        while !format!("{:?}", app.world().get::<Sleeper>(sleeper)).contains("running") {
            app.update();
        }
        assert_eq!(frames_to_wake(&mut app, sleeper), Some(frames), "every {millis} ms");
    }
}

#[test]
fn a_clock_that_counts_turns_is_left_alone() {
    fn turns(_: Agent, turn: &mut Local<u64>) -> Duration {
        **turn += 1;
        Duration::from_secs(**turn)
    }
    bt! { #[derive(Component)] struct Thinker for Duration = wait<2s>; }

    let mut app = app_with(TreePlugin::<Thinker>::new(Update, turns));
    app.configure_sets(Update, TreeSystems::ALL.run_if(not(resource_exists::<Menu>)));
    app.world_mut().spawn((Thinker::new(), RunOnce::<Thinker>::default()));
    let left = [5, 50, 500].map(|frames| {
        app.update();
        run(app.insert_resource(Menu), frames);
        app.world_mut().remove_resource::<Menu>();
        count::<Thinker>(&mut app)
    });
    assert_eq!(left, [1, 1, 0]);
}

#[test]
fn a_disabled_agent_that_the_context_asks_for_is_not_paused() {
    fn context(agent: Agent<Has<Disabled>>) -> Duration {
        agent.now
    }
    bt! { #[derive(Component)] struct Ghost for Duration = wait<1s>; }

    let mut app = app_with(TreePlugin::<Ghost>::new(Update, context));
    app.world_mut().spawn((Ghost::new(), Disabled)).observe(|_: On<TreeFinished<Ghost>>, mut commands: Commands| {
        commands.spawn(Idle);
    });
    run(&mut app, 11);
    assert_eq!(count::<Idle>(&mut app), 1);
}

/// It adds to one digit of the position for each kind of timer.
struct Tally<'a>(Agent<'a, &'static mut Position>);

impl Clock for Tally<'_> {
    fn now(&self) -> Duration {
        self.0.now
    }
}

impl Random for Tally<'_> {
    fn next_u32(&mut self) -> u32 {
        u32::MAX / 2
    }
}

fn add(tally: &mut Tally, amount: u32) {
    tally.0.data.0 += amount;
}

bt! {
    struct Later(amount: u32) for Tally<'_> = delay<700ms, act(|tally| add(tally, *amount))>;

    enum Either for Tally<'_> { Later }

    #[derive(Component)]
    struct Clockwork(boxed: Box<dyn for<'a> DynTree<Tally<'a>> + Send + Sync>) for Tally<'_> = parallel<
        repeat<forever, force_success<cooldown<900ms, act(|tally| add(tally, 1))>>>,
        repeat<forever, throttle<800ms, act(|tally| add(tally, 10))>>,
        every<600ms, act(|tally| add(tally, 100))>,
        repeat<forever, mem_sequence<random_wait<500ms, 900ms>, timeout<2s, wait<300ms>>, act(|tally| add(tally, 1_000))>>,
        repeat<forever, tree(Either::Later(Later::new(10_000)))>,
        repeat<forever, tree(|_| Later::new(100_000))>,
        repeat<forever, tree(boxed)>,
    >;
}

#[test]
fn a_pause_at_any_moment_changes_nothing_for_any_kind_of_timer() {
    fn context<'a>(agent: Agent<'a, &'static mut Position>) -> Tally<'a> {
        Tally(agent)
    }
    let story = |pause_at| {
        let mut app = app_with(TreePlugin::<Clockwork>::new(Update, context));
        let inline = bt!(for Tally<'_> = delay<500ms, act(|tally| add(tally, 1_000_000))>);
        let agent = app.world_mut().spawn((Clockwork::new(Box::new(inline)), Position(0))).id();
        let frame = |frame| {
            if frame == pause_at {
                app.world_mut().entity_mut(agent).pause_trees();
                run(&mut app, 13);
                app.world_mut().entity_mut(agent).resume_trees();
            }
            app.update();
            position(&app, agent)
        };
        Vec::from_iter((0..Duration::from_secs(3).div_duration_f32(FRAME) as u32).map(frame))
    };
    let unpaused = story(u32::MAX);
    assert!(!unpaused[25].to_string().contains('0'), "each has fired: {unpaused:?}");
    (1..20).for_each(|pause_at| assert_eq!(story(pause_at), unpaused, "paused before frame {pause_at}"));
}

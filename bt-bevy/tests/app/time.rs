//! Timers follow game time.

use core::time::Duration;
use std::env;
use std::process::Command;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_state::app::StatesPlugin;
use bevy_state::prelude::*;
use bevy_time::{Fixed, Time, Virtual};
use bt_bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::{FRAME, Position, app_with, position, run};

pub struct Ctx<'a> {
    position: Mut<'a, Position>,
    now: Duration,
}

impl Clock for Ctx<'_> {
    fn now(&self) -> Duration {
        self.now
    }
}

pub fn context<'a>(agent: Agent<'a, &mut Position>) -> Ctx<'a> {
    Ctx { position: agent.data, now: agent.now }
}

bt! {
    #[derive(Component, Serialize, Deserialize)]
    pub struct Sleeper for Ctx<'_> = mem_sequence<wait<1s>, act(|ctx| ctx.position.0 += 1)>;
}

/// An app that has run for `frames`, with a fixed step of one frame.
pub fn app_after(frames: u32, schedule: impl ScheduleLabel) -> App {
    let mut app = app_with(TreePlugin::<Sleeper>::new(schedule, context));
    app.insert_resource(Time::<Fixed>::from_duration(FRAME));
    run(&mut app, frames);
    app
}

/// Spawns a sleeper and runs until it has 700 ms left.
pub fn fall_asleep(app: &mut App) -> Entity {
    let sleeper = app.world_mut().spawn((Sleeper::new(), Position(0))).id();
    run(app, 4);
    sleeper
}

pub fn frames_to_wake(app: &mut App, sleeper: Entity) -> Option<u32> {
    (1..100).find(|_| {
        app.update();
        position(app, sleeper) == 1
    })
}

#[test]
fn a_pause_stops_timers() {
    for schedule in [Update.intern(), FixedUpdate.intern()] {
        let mut app = app_after(1, schedule);
        let sleeper = fall_asleep(&mut app);
        app.world_mut().resource_mut::<Time<Virtual>>().pause();
        assert_eq!(frames_to_wake(&mut app, sleeper), None);
        app.world_mut().resource_mut::<Time<Virtual>>().unpause();
        assert_eq!(frames_to_wake(&mut app, sleeper), Some(7));
    }
}

#[test]
fn slow_motion_slows_timers() {
    let mut app = app_after(1, Update);
    let sleeper = fall_asleep(&mut app);
    app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.5);
    assert_eq!(frames_to_wake(&mut app, sleeper), Some(14));
}

/// Runs itself again, with the save in its environment, to load it.
#[test]
fn a_save_keeps_the_time_left_in_a_new_process_of_any_age() {
    const SAVE: &str = "BT_TEST_SAVE";
    let schedules = [Update.intern(), FixedUpdate.intern()];
    if let Ok(save) = env::var(SAVE) {
        let frames = schedules.map(|schedule| [1, 90].map(|age| frames_to_wake_from(&save, app_after(age, schedule))));
        return println!("woke after {frames:?}");
    }
    for schedule in schedules {
        let mut app = app_after(30, schedule);
        let sleeper = fall_asleep(&mut app);
        let world = app.world();
        let save = (world.resource::<TreeClock>().now(world.resource()), world.get::<Sleeper>(sleeper).unwrap());

        let loader = Command::new(env::current_exe().unwrap())
            .args(["a_save_keeps_the_time_left_in_a_new_process_of_any_age", "--nocapture"])
            .env(SAVE, serde_json::to_string(&save).unwrap())
            .output()
            .unwrap();
        let expected = format!("woke after {:?}", [[Some(7); 2]; 2]);
        assert!(String::from_utf8_lossy(&loader.stdout).contains(&expected), "saved in {schedule:?}: {loader:?}");
    }
}

fn frames_to_wake_from(save: &str, mut app: App) -> Option<u32> {
    let (now, tree): (Duration, Sleeper) = serde_json::from_str(save).unwrap();
    let world = app.world_mut();
    world.resource_scope(|world, mut clock: Mut<TreeClock>| clock.set(now, world.resource()));
    let sleeper = world.spawn((tree, Position(0))).id();
    frames_to_wake(&mut app, sleeper)
}

#[test]
fn a_state_change_in_a_slow_frame_saves_and_loads_within_one_fixed_step() {
    #[derive(States, Clone, Debug, Default, PartialEq, Eq, Hash)]
    enum Screen {
        #[default]
        Menu,
        Loaded,
        Saved,
    }
    #[derive(Resource, Default)]
    struct Seen(Vec<Duration>);

    fn context<'a>(agent: Agent<'a>, seen: &'a mut ResMut<Seen>) {
        seen.0.push(agent.now);
    }
    bt! { #[derive(Component)] struct Witness for () = running; }

    let (loaded, step) = (Duration::from_secs(90), FRAME / 10);
    let mut app = app_with((StatesPlugin, TreePlugin::<Witness>::new(FixedUpdate, context)));
    app.init_state::<Screen>().init_resource::<Seen>().insert_resource(Time::<Fixed>::from_duration(step));
    app.add_systems(
        OnEnter(Screen::Loaded),
        move |mut clock: ResMut<TreeClock>, time: Res<Time>, mut commands: Commands| {
            clock.set(loaded, &time);
            commands.spawn(Witness::new());
        },
    );
    app.add_systems(OnEnter(Screen::Saved), |clock: Res<TreeClock>, time: Res<Time>, mut seen: ResMut<Seen>| {
        seen.0.push(clock.now(&time));
    });
    run(&mut app, 3);
    for screen in [Screen::Loaded, Screen::Saved] {
        app.world_mut().resource_mut::<NextState<Screen>>().set(screen);
        app.update();
    }
    let expected: Vec<_> = (0..=10).chain(10..20).map(|steps| loaded + step * steps).collect();
    assert_eq!(app.world().resource::<Seen>().0, expected);
}

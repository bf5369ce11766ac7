//! Game time that carries on across a save.

use core::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_time::{Fixed, Time};

/// The source of [`Agent::now`](crate::Agent::now): Bevy's `Time`, shifted so that it can be restored.
///
/// `Time` starts from zero in each process, while a saved tree's timers hold points in the old one's
/// time. Put [`now`](Self::now) in the save and hand it to [`set`](Self::set) on loading. That is exact
/// when both run in the trees' schedule, and otherwise within one step of it.
///
/// ```
/// # use {bevy_time::Time, bt_bevy::TreeClock, core::time::Duration};
/// let (mut clock, mut time) = (TreeClock::default(), Time::default());
/// clock.set(Duration::from_secs(90), &time);
/// time.advance_by(Duration::from_secs(1));
/// assert_eq!(clock.now(&time), Duration::from_secs(91));
/// ```
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct TreeClock {
    set_to: Duration,
    set_at: Duration,
    /// Early in a frame, as in `OnEnter`, `Time` is ahead by all the fixed steps that are still to come. For trees
    /// that tick in those, this is then the time of the first.
    next_step: Option<Duration>,
}

impl TreeClock {
    /// The time that trees see.
    pub fn now(&self, time: &Time) -> Duration {
        // `Time` can be before `set_at`: the fixed schedules' lags behind that of `Update`.
        self.set_to.saturating_add(self.elapsed(time)).saturating_sub(self.set_at)
    }

    /// Makes the clock go on from `now`.
    pub fn set(&mut self, now: Duration, time: &Time) {
        (self.set_to, self.set_at) = (now, self.elapsed(time));
    }

    fn elapsed(&self, time: &Time) -> Duration {
        time.elapsed().min(self.next_step.unwrap_or(Duration::MAX))
    }
}

/// Sets up the clock for trees that tick in `schedule`.
pub fn add(app: &mut App, schedule: InternedScheduleLabel) {
    app.init_resource::<TreeClock>();
    let fixed = [
        FixedFirst.intern(),
        FixedPreUpdate.intern(),
        FixedUpdate.intern(),
        FixedPostUpdate.intern(),
        FixedLast.intern(),
    ];
    if fixed.contains(&schedule) && !app.is_plugin_added::<FixedStepPlugin>() {
        app.add_plugins(FixedStepPlugin);
    }
}

struct FixedStepPlugin;

impl Plugin for FixedStepPlugin {
    fn build(&self, app: &mut App) {
        let before_steps = |mut clock: ResMut<TreeClock>, fixed: Option<Res<Time<Fixed>>>| {
            clock.bypass_change_detection().next_step = fixed.map(|fixed| fixed.elapsed() + fixed.timestep());
        };
        let at_steps = |mut clock: ResMut<TreeClock>| clock.bypass_change_detection().next_step = None;
        app.add_systems(First, before_steps)
            .add_systems(RunFixedMainLoop, at_steps.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop));
    }
}

//! A tree stays sound when the user's code panics and the game catches it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bt_model::{Call, Event, Outcome, Sabotage, Step, World};

use crate::game::Game;
use crate::run::{Frame, STEPS, Subject, compiled};
use crate::saving::Format;
use crate::{Trial, assert_same, for_each_trial, rules};

/// How many calls are made to panic in each world, each in a run of its own.
const POINTS: u64 = 2;

#[test]
fn after_a_panic_each_task_ends_once_and_a_reset_renews_the_tree() {
    for_each_trial(|trial| {
        let plain = trial.plain();
        let calls = plain.iter().map(|frame| frame.events.len()).sum();
        for point in (0..POINTS).filter(|_| calls > 0) {
            let mut world = World::new(trial.world);
            let call = world.sabotage(point, calls);
            // A panic in a `drop` may come during another, which aborts the process.
            let is_drop = plain.iter().flat_map(|frame| &frame.events).nth(call).unwrap().call == Call::DropFuture;
            if is_drop || follows_a_polled_start(trial, &plain, call) {
                continue;
            }
            let (tree, events) = sabotaged(trial, world, call, point % 2 == 0);
            rules::each_start_ends_once(&events);
            if let Some(reload) = trial.case.reload {
                for format in [Format::Json, Format::Postcard] {
                    assert_as_new(trial, reload(&*tree, format), &plain);
                }
            }
            assert_as_new(trial, tree, &plain);
        }
    });
}

/// The limit that the manual states: a polled task that goes on running is not on the path until the end of its tick.
fn follows_a_polled_start(trial: &Trial<'_>, frames: &[Frame], mut call: usize) -> bool {
    let (nodes, mut last_tick): (_, &[Event]) = (trial.plan.nodes(), &[]);
    let has = |events: &[Event], node, call| events.iter().any(|event| (event.node, event.call) == (node, call));
    for Frame { events, step, .. } in frames {
        if call < events.len() {
            let runs_on =
                |task| has(&events[..call], task, Call::Start) && has(&events[..call], task, Call::Tick(Outcome::R));
            let was_over = |task| has(last_tick, task, Call::Start) && !has(last_tick, task, Call::Tick(Outcome::R));
            return (0..nodes.len()).any(|task| runs_on(task) && (was_over(task) || rules::is_in_exit(&nodes, task)));
        }
        call -= events.len();
        if *step == Step::Tick {
            last_tick = events;
        }
    }
    false
}

fn assert_as_new(trial: &Trial<'_>, tree: Box<dyn Subject>, new: &[Frame]) {
    assert_same(&compiled(tree, trial.world, false, |_, _| {}), new, Frame::without_fields);
}

/// Runs up to the panic, goes on for some steps or halts at once, and resets.
fn sabotaged(trial: &Trial<'_>, world: World, call: usize, goes_on: bool) -> (Box<dyn Subject>, Vec<Event>) {
    let (mut tree, mut game) = ((trial.case.build)(), Game(world));
    let mut events = Vec::new();
    let panic = (0..STEPS).find_map(|_| {
        events.extend(game.0.take_log());
        let step = game.0.advance();
        catch_unwind(AssertUnwindSafe(|| tree.step(step, &mut game, &mut None))).err()
    });
    assert!(panic.is_some_and(|panic| panic.is::<Sabotage>()), "only the chosen call should panic");

    events.extend(game.0.take_log());
    // A tick that panicked has not finished its task.
    if let Some(Event { call: Call::Tick(outcome), .. }) = events.get_mut(call) {
        *outcome = Outcome::R;
    }
    if goes_on {
        for _ in 0..6 {
            game.0.advance();
            tree.step(Step::Tick, &mut game, &mut None);
        }
    } else {
        tree.step(Step::Halt, &mut game, &mut None);
        events.extend(game.0.take_log());
        rules::each_start_ends_once(&events);
    }
    tree.step(Step::Reset, &mut game, &mut None);
    events.extend(game.0.take_log());
    (tree, events)
}

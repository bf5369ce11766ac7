//! The leaves, the decorators and the composites with a fixed number of children.

use std::time::Duration;

use bt_benches::contest::Contests;
use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;

use crate::dummy::*;
use crate::versus;

const D: Duration = Duration::from_millis(300);

/// The time since `start`, which is set to now if it is unset or in the future.
#[inline(always)]
fn elapsed(start: &mut Option<Duration>, now: Duration) -> Duration {
    start.and_then(|start| now.checked_sub(start)).unwrap_or_else(|| {
        *start = Some(now);
        Duration::ZERO
    })
}

/// Clears `state` once `status` ends the run.
#[inline(always)]
fn ending<T: Default>(state: &mut T, status: Status) -> Status {
    if status != Running {
        *state = T::default();
    }
    status
}

#[inline(always)]
fn mapped(dummy: &mut Dummy, success: Status, failure: Status) -> Status {
    match child::<0>(dummy) {
        Success => success,
        Failure => failure,
        Running => Running,
    }
}

#[inline(always)]
fn counting(done: &mut u8, dummy: &mut Dummy, counted: Status) -> Status {
    let status = child::<0>(dummy);
    if status == counted && *done < 2 {
        *done += 1;
        return Running;
    }
    ending(done, status)
}

#[inline(always)]
fn run_job<const I: usize>(running: &mut bool, dummy: &mut Dummy) -> Status {
    if !*running {
        Job::<I>.start(dummy);
    }
    let status = child::<I>(dummy);
    *running = status == Running;
    status
}

#[inline(always)]
fn halt_job<const I: usize>(running: &mut bool, dummy: &mut Dummy) {
    if std::mem::take(running) {
        Job::<I>.halt(dummy);
    }
}

pub fn run(c: &mut Contests) {
    let name = |node| (node, "1");
    versus!(c, name("task"), even, [task(Job::<0>)], |running: bool, d| run_job::<0>(running, d));
    versus!(c, name("wait"), even, [wait<D>], |start: Option<Duration>, d| {
        let due = elapsed(start, d.now) >= D;
        ending(start, if due { Success } else { Running })
    });
    versus!(c, name("wait_ticks"), even, [wait_ticks<3>], |waited: u8, _d| {
        *waited += 1;
        ending(waited, if *waited > 3 { Success } else { Running })
    });
    versus!(c, name("random_wait"), even, [random_wait<100ms, 500ms>], |state: (Option<Duration>, Duration), d| {
        if state.0.is_none() {
            state.1 = Duration::from_nanos(100_000_000 + ((400_000_000 * u64::from(d.next_u32())) >> 32));
        }
        let due = elapsed(&mut state.0, d.now) >= state.1;
        ending(&mut state.0, if due { Success } else { Running })
    });
    versus!(c, name("invert"), even, [invert<act(child::<0>)>], |_: (), d| mapped(d, Failure, Success));
    versus!(c, name("force_success"), even, [force_success<act(child::<0>)>], |_: (), d| mapped(d, Success, Success));
    versus!(c, name("force_failure"), even, [force_failure<act(child::<0>)>], |_: (), d| mapped(d, Failure, Failure));
    versus!(c, name("force_running"), even, [force_running<act(child::<0>)>], |_: (), d| mapped(d, Running, Running));
    versus!(c, name("until_failure"), even, [until_failure<act(child::<0>)>], |_: (), d| mapped(d, Running, Success));
    versus!(c, name("repeat"), even, [repeat<3, act(child::<0>)>], |done: u8, d| counting(done, d, Success));
    versus!(c, name("retry"), even, [retry<3, act(child::<0>)>], |done: u8, d| counting(done, d, Failure));
    versus!(c, name("repeat_while"), even, [repeat_while<cond(holds), act(child::<0>)>], |running: bool, d| {
        if !*running && !holds(d) {
            return Success;
        }
        let status = child::<0>(d);
        *running = status == Running;
        if status == Failure { Failure } else { Running }
    });
    versus!(c, name("guard"), even, [guard<cond(holds), task(Job::<0>)>], |running: bool, d| {
        if holds(d) {
            return run_job::<0>(running, d);
        }
        halt_job::<0>(running, d);
        Failure
    });
    versus!(
        c,
        name("if_else"),
        even,
        [if_else<cond(holds), task(Job::<0>), task(Job::<1>)>],
        |running: (bool, bool), d| {
            if holds(d) {
                halt_job::<1>(&mut running.1, d);
                run_job::<0>(&mut running.0, d)
            } else {
                halt_job::<0>(&mut running.0, d);
                run_job::<1>(&mut running.1, d)
            }
        }
    );
    versus!(c, name("background"), even, [background<act(child::<0>), task(Job::<1>)>], |running: bool, d| {
        let status = child::<0>(d);
        if status == Running {
            _ = run_job::<1>(running, d)
        } else {
            halt_job::<1>(running, d)
        }
        status
    });
    versus!(c, name("timeout"), even, [timeout<D, act(child::<0>)>], |start: Option<Duration>, d| {
        let due = elapsed(start, d.now) >= D;
        let status = child::<0>(d);
        ending(start, if status == Running && due { Failure } else { status })
    });
    versus!(c, name("limiter"), even, [limiter<3s, act(child::<0>)>], |state: (Option<Duration>, bool), d| {
        if state.1 {
            return Running;
        }
        let due = elapsed(&mut state.0, d.now) >= 10 * D;
        let status = child::<0>(d);
        state.1 = status == Running && due;
        ending(&mut state.0, status)
    });
    versus!(c, name("delay"), even, [delay<D, act(child::<0>)>], |state: (Option<Duration>, bool), d| {
        if !state.1 && elapsed(&mut state.0, d.now) < D {
            return Running;
        }
        state.1 = true;
        ending(state, child::<0>(d))
    });
    versus!(c, name("service"), even, [service<D, act(child::<1>), act(child::<0>)>], |start: Option<Duration>, d| {
        let entering = start.is_none();
        let due = elapsed(start, d.now) >= D;
        if let (true, Some(start)) = (due, &mut *start) {
            *start += D;
        }
        if entering || due {
            child::<1>(d);
        }
        ending(start, child::<0>(d))
    });
    versus!(c, name("cooldown"), even, [cooldown<D, act(child::<0>)>], |since: Option<Duration>, d| {
        if since.is_some() && elapsed(since, d.now) < D {
            return Failure;
        }
        let status = child::<0>(d);
        *since = (status == Success).then_some(d.now);
        status
    });
    versus!(c, name("once"), even, [once<act(child::<0>)>], |result: Option<Status>, d| {
        result.unwrap_or_else(|| {
            let status = child::<0>(d);
            *result = (status != Running).then_some(status);
            status
        })
    });
    versus!(c, name("limit"), even, [limit<200, act(child::<0>)>], |successes: u8, d| {
        if *successes >= 200 {
            return Failure;
        }
        let status = child::<0>(d);
        *successes += u8::from(status == Success);
        status
    });
    versus!(c, name("chance"), even, [chance<0.5, act(child::<0>)>], |running: bool, d| {
        if !*running && d.next_u32() >= 1 << 31 {
            return Failure;
        }
        let status = child::<0>(d);
        *running = status == Running;
        status
    });
    versus!(c, name("finally"), even, [finally<act(child::<1>), act(child::<0>)>], |result: Option<Status>, d| {
        let status = result.take().unwrap_or_else(|| child::<0>(d));
        if status != Running && child::<1>(d) == Running {
            *result = Some(status);
            return Running;
        }
        status
    });
    versus!(c, name("with"), even, [with<x: u8, from(|d| d.script.scores[0]), act(|d| { d.work ^= u32::from(*x); child::<0>(d) })>], |x: Option<u8>, d| {
        d.work ^= u32::from(*x.get_or_insert(d.script.scores[0]));
        ending(x, child::<0>(d))
    });
    // Items that cannot be compared go by position, as the twin's do.
    versus!(c, name("for_each"), even, [for_each<x: Post, from(|d| d.script.scores[..3].iter().map(|&x| Post(x))), act(|d| { d.work ^= u32::from(x.0); child::<0>(d) })>], |state: (u32, Option<u8>), d| {
        let list = &d.script.scores[..3];
        let Some(x) = state.1.or_else(|| list.get(state.0 as usize).copied()) else { return ending(state, Success) };
        d.work ^= u32::from(x);
        match child::<0>(d) {
            Running => *state = (state.0, Some(x)),
            Success if state.0 + 1 < 3 => *state = (state.0 + 1, None),
            status => return ending(state, status),
        }
        Running
    });
}

#[derive(Clone)]
struct Post(u8);

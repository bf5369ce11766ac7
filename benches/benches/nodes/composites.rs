//! The nodes that take many children, with 2 and with 32.

use bt_benches::contest::Contests;
use bt_benches::{jump, unroll};
use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;

use crate::dummy::*;
use crate::versus;

/// An even draw, as the random nodes make it.
#[inline(always)]
fn below(dummy: &mut Dummy, bound: u32) -> usize {
    loop {
        let product = u64::from(dummy.next_u32()) * u64::from(bound);
        if product as u32 >= bound || product as u32 >= bound.wrapping_neg() % bound {
            return (product >> 32) as usize;
        }
    }
}

/// The state of a hand-written random node.
struct Shuffle<const N: usize> {
    order: [u8; N],
    turn: u8,
    running: bool,
}

impl<const N: usize> Default for Shuffle<N> {
    fn default() -> Self {
        Self { order: [0; N], turn: 0, running: false }
    }
}

impl<const N: usize> Shuffle<N> {
    #[inline(always)]
    fn tick(
        &mut self,
        dummy: &mut Dummy,
        goes_on: Status,
        draw: impl Fn(&mut Dummy, &[u8]) -> usize,
        child: impl Fn(&mut Dummy, usize) -> Status,
    ) -> Status {
        let mut resumes = self.running;
        if !resumes {
            (self.order, self.turn) = (std::array::from_fn(|at| at as u8), 0);
        }
        for turn in usize::from(self.turn)..N {
            if !std::mem::take(&mut resumes) && turn + 1 < N {
                let drawn = draw(dummy, &self.order[turn..]);
                self.order.swap(turn, turn + drawn);
            }
            let status = child(dummy, self.order[turn].into());
            if status != goes_on {
                (self.turn, self.running) = (turn as u8, status == Running);
                return status;
            }
        }
        self.running = false;
        goes_on
    }
}

/// Child `i` weighs `i + 1`.
#[inline(always)]
fn weighted(dummy: &mut Dummy, untried: &[u8]) -> usize {
    let total: u32 = untried.iter().map(|&child| u32::from(child) + 1).sum();
    let mark = ((u64::from(dummy.next_u32()) * u64::from(total)) >> 32) as u32;
    let mut sum = 0;
    untried
        .iter()
        .position(|&child| {
            sum += u32::from(child) + 1;
            sum > mark
        })
        .unwrap_or(0)
}

macro_rules! composites {
    ($module:ident, $n:literal, $half:literal, $wins:expr, $fails:expr, [$($i:literal)*], [$($weight:literal)*]) => {
        pub mod $module {
            use super::*;

            const N: usize = $n;
            const ALL: u32 = u32::MAX >> (32 - N);

            #[inline(always)]
            fn nth(dummy: &mut Dummy, at: usize) -> Status {
                jump!(at, I in [$($i)*] child::<I>(dummy))
            }

            /// Ticks the children that `wanted` picks, until `ends` gives a result.
            #[inline(always)]
            fn each(dummy: &mut Dummy, wanted: u32, mut ends: impl FnMut(usize, Status) -> Option<Status>) -> Option<Status> {
                unroll!(I in [$($i)*] {
                    if wanted & (1 << I) != 0 && let Some(result) = ends(I, child::<I>(dummy)) {
                        return Some(result);
                    }
                });
                None
            }

            #[inline(always)]
            fn in_order(dummy: &mut Dummy, goes_on: Status) -> Status {
                each(dummy, ALL, #[inline(always)] |_, status| (status != goes_on).then_some(status)).unwrap_or(goes_on)
            }

            /// Starts at `place`, and leaves it at the child that stopped the run.
            #[inline(always)]
            fn from(place: &mut u8, dummy: &mut Dummy, goes_on: Status) -> Status {
                let mut at = usize::from(*place);
                unroll!(I in [$($i)*] {
                    if at == I {
                        let status = child::<I>(dummy);
                        if status != goes_on {
                            *place = I as u8;
                            return status;
                        }
                        at += 1;
                    }
                });
                debug_assert_eq!(at, N);
                *place = 0;
                goes_on
            }

            #[inline(always)]
            fn with_memory(place: &mut u8, dummy: &mut Dummy, goes_on: Status) -> Status {
                let status = from(place, dummy, goes_on);
                if status != Running {
                    *place = 0;
                }
                status
            }

            /// `all` and `any`, where `done` has a bit for each finished child.
            #[inline(always)]
            fn until(done: &mut u32, dummy: &mut Dummy, decisive: Status) -> Status {
                let mut finished = *done;
                let result = each(dummy, !finished, #[inline(always)] |at, status| {
                    finished |= u32::from(status != Running) << at;
                    (status == decisive).then_some(status)
                });
                let status = result.unwrap_or(if finished == ALL { (decisive == Failure).into() } else { Running });
                *done = if status == Running { finished } else { 0 };
                status
            }

            pub fn run(contests: &mut Contests) {
                let name = |node| (node, stringify!($n));
                versus!(contests, name("sequence"), $wins, [sequence<$(act(child::<$i>)),*>], |_: (), d| in_order(d, Success));
                versus!(contests, name("selector"), $fails, [selector<$(act(child::<$i>)),*>], |_: (), d| in_order(d, Failure));
                versus!(contests, name("selector of tasks"), $fails, [selector<$(task(Job::<$i>)),*>], |state: (Option<u8>, u32), d| {
                    let (mut old, polled) = std::mem::take(state);
                    let halt = |old: &mut Option<u8>, d: &mut Dummy| {
                        if let Some(old) = old.take() {
                            jump!(usize::from(old), J in [$($i)*] { Job::<J>.halt(d); Failure });
                        }
                    };
                    unroll!(I in [$($i)*] {
                        let starts = old != Some(I as u8);
                        if starts {
                            if polled & 1 << I == 0 {
                                halt(&mut old, d);
                            }
                            Job::<I>.start(d);
                        } else {
                            old = None;
                        }
                        let status = child::<I>(d);
                        state.1 |= u32::from(starts && status != Running) << I;
                        if status != Failure {
                            halt(&mut old, d);
                            state.0 = (status == Running).then_some(I as u8);
                            return status;
                        }
                    });
                    Failure
                });
                versus!(contests, name("mem_sequence"), $wins, [mem_sequence<$(act(child::<$i>)),*>], |at: u8, d| with_memory(at, d, Success));
                versus!(contests, name("mem_selector"), $fails, [mem_selector<$(act(child::<$i>)),*>], |at: u8, d| with_memory(at, d, Failure));
                versus!(contests, name("resume_sequence"), $wins, [resume_sequence<$(act(child::<$i>)),*>], |at: u8, d| from(at, d, Success));
                versus!(contests, name("eager_sequence"), $wins, [eager_sequence<$(act(child::<$i>)),*>], |_: (), d| {
                    let mut running = false;
                    let failure = each(d, ALL, #[inline(always)] |_, status| {
                        running |= status == Running;
                        (status == Failure).then_some(Failure)
                    });
                    failure.unwrap_or(if running { Running } else { Success })
                });
                versus!(contests, name("race"), even, [race<$(act(child::<$i>)),*>], |_: (), d| {
                    each(d, ALL, #[inline(always)] |_, status| (status != Running).then_some(status)).unwrap_or(Running)
                });
                versus!(contests, name("all"), $wins, [all<$(act(child::<$i>)),*>], |done: u32, d| until(done, d, Failure));
                versus!(contests, name("any"), $fails, [any<$(act(child::<$i>)),*>], |done: u32, d| until(done, d, Success));
                versus!(contests, name("parallel"), $wins, [parallel<$(act(child::<$i>)),*>], |state: (u32, bool), d| {
                    let (mut done, mut failed) = *state;
                    each(d, !done, #[inline(always)] |at, status| {
                        done |= u32::from(status != Running) << at;
                        failed |= status == Failure;
                        None
                    });
                    *state = if done == ALL { (0, false) } else { (done, failed) };
                    if done == ALL { (!failed).into() } else { Running }
                });
                versus!(contests, name("at_least"), even, [at_least<$half, $(act(child::<$i>)),*>], |state: (u32, u8, u8), d| {
                    let (mut done, mut wins, mut losses) = *state;
                    let result = each(d, !done, #[inline(always)] |at, status| {
                        done |= u32::from(status != Running) << at;
                        wins += u8::from(status == Success);
                        losses += u8::from(status == Failure);
                        (wins >= $half || losses > $n - $half).then_some(status)
                    });
                    *state = if result.is_some() { (0, 0, 0) } else { (done, wins, losses) };
                    result.unwrap_or(Running)
                });
                versus!(contests, name("random_selector"), even, [random_selector<$(act(child::<$i>)),*>], |state: Shuffle<N>, d| {
                    state.tick(d, Failure, |d, untried| below(d, untried.len() as u32), nth)
                });
                versus!(contests, name("random_sequence"), $wins, [random_sequence<$(act(child::<$i>)),*>], |state: Shuffle<N>, d| {
                    state.tick(d, Success, |d, untried| below(d, untried.len() as u32), nth)
                });
                versus!(contests, name("weighted"), even, [random_selector<$(weight<$weight, act(child::<$i>)>),*>], |state: Shuffle<N>, d| {
                    state.tick(d, Failure, weighted, nth)
                });
                versus!(contests, name("utility"), even, [utility<margin = 8, $(score<score::<$i>, act(child::<$i>)>),*>], |running: Option<u8>, d| {
                    let mut scores = [$(score::<$i>(d)),*];
                    if let Some(running) = running.take() {
                        scores[usize::from(running)] += 8.0;
                    }
                    for _ in 0..N {
                        let first_best = |best: (usize, f32), (at, &score): (usize, &f32)| if score > best.1 { (at, score) } else { best };
                        let (best, _) = scores.iter().enumerate().fold((0, -1.0), first_best);
                        match nth(d, best) {
                            Failure => scores[best] = -2.0,
                            status => {
                                *running = (status == Running).then_some(best as u8);
                                return status;
                            }
                        }
                    }
                    Failure
                });
                versus!(contests, name("switch"), even, [switch<on(|d| usize::from(d.script.scores[0]) % (N + 1)), $(case<$i, act(child::<$i>)>,)* case<_, failure>>], |_: (), d| {
                    nth(d, usize::from(d.script.scores[0]) % (N + 1))
                });
            }
        }
    };
}

composites!(narrow, 2, 1, even, even, [0 1], [1 2]);
composites!(
    wide, 32, 16, mostly::<true>, mostly::<false>,
    [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31],
    [1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32]
);

//! `par_tick` uses the threads that are free, and waits for no others.
#![cfg(feature = "rayon")]

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Condvar, Mutex, mpsc};
use std::thread::{self, ThreadId};
use std::time::Duration;

use bt_core::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Only turns a hang into a failure. A passing test never waits it out.
const HANG: Duration = Duration::from_secs(60);

const AGENTS: usize = 4_096;

bt! {
    #[derive(Clone)]
    struct Count for u32 = act(|turns| *turns += 1);
}

/// Ticks a crowd, and calls `each` before each agent's turn.
fn tick(each: impl Fn() + Sync) {
    let mut turns = vec![0; AGENTS];
    Crowd::new().par_tick_each(&mut vec![Count::new(); AGENTS], &mut turns, |turn, turns| {
        each();
        turn.tick(turns)
    });
    assert_eq!(turns, [1; AGENTS]);
}

/// Like `tick`, but no agent has a turn until two threads have come. It gives the threads.
fn tick_on_several(each: impl Fn() + Sync) -> HashSet<ThreadId> {
    let (threads, came) = (Mutex::new(HashSet::new()), Condvar::new());
    tick(|| {
        let mut threads = threads.lock().unwrap();
        threads.insert(thread::current().id());
        came.notify_all();
        assert!(!came.wait_timeout_while(threads, HANG, |threads| threads.len() < 2).unwrap().1.timed_out());
        each();
    });
    threads.into_inner().unwrap()
}

/// Runs `test` while `threads` jobs, started with `spawn`, each hold a thread.
fn while_blocked(threads: usize, spawn: impl Fn(Box<dyn FnOnce() + Send>), test: impl FnOnce()) {
    let block = |_| {
        let ((release, released), (report, reports)) = (mpsc::channel(), mpsc::channel());
        spawn(Box::new(move || {
            report.send(true).unwrap();
            report.send(released.recv_timeout(HANG).is_ok()).ok();
        }));
        reports.recv().unwrap();
        (release, reports)
    };
    let jobs: Vec<_> = (0..threads).map(block).collect();
    test();
    for (release, reports) in jobs {
        assert!(release.send(()).is_ok() && reports.recv().unwrap(), "the tick waited for another job");
    }
}

fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

#[test]
fn a_busy_global_pool_holds_nothing_up() {
    let threads = rayon::current_num_threads();
    while_blocked(threads, rayon::spawn, || {
        tick(|| {});
        if threads > 1 {
            tick_on_several(|| {});
        }
    });
}

#[test]
fn a_crowd_does_not_wait_for_another() {
    if rayon::current_num_threads() > 1 {
        // Every thread of the outer crowd is held, until an inner one has been ticked on several.
        let once = std::sync::Once::new();
        let inner = || thread::spawn(|| tick_on_several(|| {})).join().unwrap();
        tick_on_several(|| once.call_once(|| drop(inner())));
    }
}

#[test]
fn a_job_that_a_leaf_spawned_does_not_hold_up_the_next_tick() {
    if rayon::current_num_threads() > 1 {
        let spawn_from_leaf = |job| {
            let (caller, job) = (thread::current().id(), Mutex::new(Some(job)));
            tick_on_several(|| {
                if let Some(job) = job.lock().unwrap().take_if(|_| thread::current().id() != caller) {
                    rayon::spawn(job);
                }
            });
        };
        while_blocked(1, spawn_from_leaf, || drop(tick_on_several(|| {})));
    }
}

#[test]
fn an_installed_pool_does_all_the_work() {
    let (two, one) = (pool(2), pool(1));
    let threads = two.broadcast(|_| thread::current().id());
    assert_eq!(two.install(|| tick_on_several(|| {})), HashSet::from_iter(threads));
    one.install(|| tick(|| assert_eq!(one.current_thread_index(), Some(0))));
}

#[test]
fn a_busy_installed_pool_holds_nothing_up() {
    let pool = pool(3);
    while_blocked(2, |job| pool.spawn(job), || pool.install(|| tick(|| {})));
}

#[test]
fn the_caller_takes_no_other_job_while_the_last_agent_is_ticked() {
    let (pool, turns, taken) = (pool(2), AtomicUsize::new(0), Arc::new(AtomicBool::new(false)));
    pool.install(|| {
        let (caller, is_first) = (thread::current().id(), AtomicBool::new(true));
        tick_on_several(|| {
            if thread::current().id() == caller {
                turns.fetch_add(1, SeqCst);
            } else if is_first.swap(false, SeqCst) {
                // This thread holds one block, and the caller ticks the rest.
                while turns.load(SeqCst) < AGENTS - 1_024 {
                    thread::yield_now();
                }
                let flag = Arc::clone(&taken);
                pool.spawn(move || flag.store(true, SeqCst));
                (0..1_000).for_each(|_| thread::yield_now());
                assert!(!taken.load(SeqCst));
            }
        });
    });
}

#[test]
fn a_panic_on_another_thread_reaches_the_caller() {
    let test = || {
        let caller = thread::current().id();
        let fail = || tick_on_several(|| assert_eq!(thread::current().id(), caller, "on purpose"));
        let panic = catch_unwind(AssertUnwindSafe(fail)).unwrap_err();
        assert!(panic.downcast_ref::<String>().unwrap().contains("on purpose"));
        tick_on_several(|| {});
    };
    pool(2).install(test);
    if rayon::current_num_threads() > 1 {
        test();
    }
}

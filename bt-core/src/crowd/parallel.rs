//! Ticking a crowd on several cores.

use std::sync::{Mutex, RwLock};
use std::vec::Vec;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::slices::Stretch;
use super::{Crowd, Turn, is_worth_grouping};
use crate::{AnyTree, Status, Tree};

/// The crowds' threads that have nothing to do. Each is a pool of its own, so it has no jobs from the others.
static IDLE: Mutex<Vec<ThreadPool>> = Mutex::new(Vec::new());

impl Crowd {
    /// [`tick`](Self::tick) on the calling thread and others, each of which takes 1,024 agents or more.
    ///
    /// Inside a rayon pool, as under `install`, it uses that pool's free threads. Elsewhere it uses threads
    /// that are kept for crowds, up to the global pool's size, so that a busy global pool does not hold it up.
    ///
    /// Rayon allocates one small job for each thread that it wakes.
    ///
    /// # Panics
    /// If the slices differ in length, before anything is ticked.
    #[track_caller]
    pub fn par_tick<C: Send, T: Tree<C> + Send>(&mut self, trees: &mut [T], agents: &mut [C]) {
        self.par_tick_each(trees, agents, |turn, agent| turn.tick(agent));
    }

    /// [`tick_each`](Self::tick_each) on the threads of [`par_tick`](Self::par_tick), in no fixed order.
    ///
    /// # Panics
    /// If the slices differ in length, before anything is ticked.
    #[track_caller]
    pub fn par_tick_each<A: Send, T: AnyTree + Send>(
        &mut self,
        trees: &mut [T],
        agents: &mut [A],
        tick: impl Fn(Turn<'_, T>, &mut A) -> Status + Sync,
    ) {
        let known = self.statuses.len();
        let share = self.begin(trees.len(), agents.len());
        let may_group = is_worth_grouping::<T>(trees.len());
        spread(Stretch::new(self, &share, trees, agents), &tick);
        self.finish(share, known, may_group);
    }
}

/// The caller works too, since much of a short frame would be over before a sleeping pool has woken.
fn spread<T: AnyTree + Send, A: Send>(all: Stretch<'_, T, A>, tick: &(impl Fn(Turn<'_, T>, &mut A) -> Status + Sync)) {
    let threads = rayon::current_num_threads().min(all.len());
    let left = Mutex::new(Some(all));
    // Pieces shrink, so that all threads end together. They come from both ends, so that two
    // threads find the same agents in their caches each frame.
    let take = |from_front: bool| {
        let mut left = left.lock().ok()?;
        let all = left.take().filter(|all| all.len() > 0)?;
        let (len, piece) = (all.len(), all.len().div_ceil(2 * threads));
        let (front, back) = all.split_at(if from_front { piece } else { len - piece });
        let (piece, rest) = if from_front { (front, back) } else { (back, front) };
        *left = Some(rest);
        Some(piece)
    };
    let work = |from_front| {
        while let Some(piece) = take(from_front) {
            // A bare `&tick` would be called through a function that is not inlined.
            piece.tick(&mut |turn, agent| tick(turn, agent));
        }
    };
    if rayon::current_thread_index().is_some() {
        in_this_pool(threads, &work);
    } else {
        on_own_threads(threads, &work);
    }
}

/// A pool's thread takes back the jobs that no other has begun, so busy threads do not hold it up.
fn in_this_pool(threads: usize, work: &(impl Fn(bool) + Sync)) {
    let working = &RwLock::new(());
    rayon::in_place_scope(|scope| {
        for thread in 1..threads {
            scope.spawn(move |_| {
                let _working = working.read();
                work(thread % 2 == 0);
            });
        }
        work(true);
        // The scope would pass this wait by running any job of the pool, however long.
        while working.try_write().is_err() {
            std::thread::yield_now();
        }
    });
}

/// A thread outside a pool cannot take a job back, so it gives jobs only to threads that have no other.
fn on_own_threads(threads: usize, work: &(impl Fn(bool) + Sync)) {
    let Some(pool) = (threads > 1).then(idle_thread).flatten() else { return work(true) };
    let mut is_idle = false;
    pool.in_place_scope(|scope| {
        scope.spawn(|_| {
            work(threads % 2 == 1);
            is_idle = pool.current_thread_has_pending_tasks() == Some(false);
        });
        on_own_threads(threads - 1, work);
    });
    // A thread on which a leaf has spawned jobs is let go, and ends after them.
    if is_idle && let Ok(mut idle) = IDLE.lock() {
        idle.push(pool);
    }
}

fn idle_thread() -> Option<ThreadPool> {
    let idle = IDLE.lock().ok()?.pop();
    idle.or_else(|| ThreadPoolBuilder::new().num_threads(1).thread_name(|_| "bt-crowd".into()).build().ok())
}

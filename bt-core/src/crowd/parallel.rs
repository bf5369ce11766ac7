//! Ticking a crowd on several cores.

use std::sync::Mutex;

use super::slices::Stretch;
use super::{Crowd, Turn, is_worth_grouping};
use crate::{AnyTree, Status, Tree};

impl Crowd {
    /// [`tick`](Self::tick) on the calling thread and rayon's, each of which takes 1,024 agents or more.
    ///
    /// Rayon allocates one small job for each thread that it wakes.
    ///
    /// # Panics
    /// If the slices differ in length, before anything is ticked.
    #[track_caller]
    pub fn par_tick<C: Send, T: Tree<C> + Send>(&mut self, trees: &mut [T], agents: &mut [C]) {
        self.par_tick_each(trees, agents, |turn, agent| turn.tick(agent));
    }

    /// [`tick_each`](Self::tick_each) on rayon's threads. Agents have no fixed order among threads.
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
    rayon::in_place_scope(|scope| {
        for thread in 1..threads {
            scope.spawn(move |_| work(thread % 2 == 0));
        }
        work(true);
    });
}

//! What a tree is worth after a panic in the user's code has been caught.
//!
//! Each tree is played once for every call that it makes to that code, and panics in that call.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Duration;

use bt_core::prelude::*;
use bt_core::{Children, Composite, DynTree};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const SEEDS: u64 = 12;
const FRAMES: u32 = 12;

/// The payload of the planned panic, which tells it from a failed assertion.
struct Planned;

#[derive(Default)]
struct Game {
    seed: u64,
    frame: u32,
    calls: Cell<u64>,
    panics_in_call: Option<u64>,
    /// The jobs whose `start` was called, and that have neither finished nor had their `halt` called.
    started: BTreeSet<u8>,
    /// The frame in which each job last started, and in which it last finished within that frame.
    starts: BTreeMap<u8, u32>,
    polls: BTreeMap<u8, u32>,
    /// Whether a polled job has gone on running in the present tick. `Tree::halt` says why a panic is then left out.
    is_unsettled: bool,
    log: Vec<String>,
}

impl Game {
    fn seeded(seed: u64) -> Self {
        let mut game = Self::default();
        game.seed = seed;
        game
    }

    /// Counts a call of the user's code, and gives it a number below `bound`.
    fn call(&self, bound: u32) -> u32 {
        let call = self.calls.replace(self.calls.get() + 1);
        if self.panics_in_call == Some(call) {
            // Unlike `panic!`, this prints nothing.
            resume_unwind(Box::new(Planned));
        }
        fastrand::Rng::with_seed(self.seed << 32 | call).u32(..bound)
    }

    fn play(&mut self, tree: &mut impl Tree<Self>) {
        for _ in 0..FRAMES {
            self.frame += 1;
            let status = tree.tick(self);
            self.is_unsettled = false;
            self.log.push(format!("{status:?}"));
            if self.frame.is_multiple_of(7) {
                tree.halt(self);
            }
        }
        tree.reset(self);
    }

    #[track_caller]
    fn assert_nothing_runs(&self) {
        assert!(self.started.is_empty(), "jobs {:?} were never halted", self.started);
    }
}

/// Says which run a failed assertion was about.
impl Drop for Game {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("seed {}, panic in call {:?}: {}", self.seed, self.panics_in_call, self.log.join(" "));
        }
    }
}

impl Clock for Game {
    fn now(&self) -> Duration {
        Duration::from_millis(100) * self.frame
    }
}

impl Random for Game {
    fn next_u32(&mut self) -> u32 {
        self.call(u32::MAX)
    }
}

fn often(game: &Game) -> bool {
    game.call(3) > 0
}

fn number(game: &Game) -> u32 {
    game.call(1000)
}

fn work(game: &mut Game) -> Status {
    [Status::Failure, Status::Success, Status::Success, Status::Running, Status::Running][game.call(5) as usize]
}

/// A name that is unique in its tree, and a number that shows in the log what the job was built from.
#[derive(Serialize, Deserialize)]
struct Job(u8, u32);

impl Task<Game> for Job {
    fn can_start(&self, game: &Game) -> bool {
        game.call(8) > 0
    }

    fn start(&mut self, game: &mut Game) {
        game.log.push(format!("+{}", self.0));
        assert!(game.started.insert(self.0), "job {} was started twice", self.0);
        game.starts.insert(self.0, game.frame);
        game.call(1);
    }

    fn tick(&mut self, game: &mut Game) -> Status {
        game.log.push(format!("{}({})", self.0, self.1));
        assert!(game.started.contains(&self.0), "job {} was ticked without a start", self.0);
        let status = work(game);
        if status.is_running() {
            game.is_unsettled |= game.polls.get(&self.0) == Some(&(game.frame - 1));
        } else {
            game.started.remove(&self.0);
            game.polls.extend((game.starts[&self.0] == game.frame).then_some((self.0, game.frame)));
        }
        status
    }

    fn halt(&mut self, game: &mut Game) {
        game.log.push(format!("!{}", self.0));
        assert!(game.started.remove(&self.0), "job {} was halted while it did not run", self.0);
        game.call(1);
    }
}

/// Ticks any one of its children, and leaves the others running.
#[derive(Serialize, Deserialize)]
struct AnyOne;

impl Composite<Game> for AnyOne {
    fn tick<H: Children<Game>>(&mut self, children: &mut H) -> Status {
        let child = children.ctx().call(H::LEN as u32);
        children.tick(child as usize)
    }

    fn halt(&mut self, game: &mut Game) {
        game.call(1);
    }
}

/// Gives `check` a tree and its game after each panic that a play can end in.
fn after_each_panic<T: Tree<Game>>(new: fn() -> T, check: impl Fn(&mut T, &mut Game)) {
    for seed in 0..SEEDS {
        let mut calm = Game::seeded(seed);
        calm.play(&mut new());
        for call in 0..calm.calls.get() {
            let (mut tree, mut game) = (new(), Game::seeded(seed));
            game.panics_in_call = Some(call);
            let panic = catch_unwind(AssertUnwindSafe(|| game.play(&mut tree))).unwrap_err();
            assert!(panic.is::<Planned>());
            game.log.push("panic".into());
            if !game.is_unsettled {
                check(&mut tree, &mut game);
            }
        }
    }
}

fn future(tree: &mut impl Tree<Game>) -> String {
    let mut game = Game::seeded(SEEDS);
    game.play(tree);
    game.log.join(" ")
}

fn a_halt_ends_each_job_once<T: Tree<Game>>(new: fn() -> T) {
    after_each_panic(new, |tree, game| {
        tree.halt(game);
        game.assert_nothing_runs();
        game.play(tree);
        game.assert_nothing_runs();
    });
}

fn further_ticks_lose_no_job<T: Tree<Game>>(new: fn() -> T) {
    after_each_panic(new, |tree, game| {
        game.play(tree);
        game.assert_nothing_runs();
    });
}

fn a_reset_gives_a_new_tree<T: Tree<Game>>(new: fn() -> T) {
    let expected = future(&mut new());
    after_each_panic(new, |tree, game| {
        tree.reset(game);
        game.assert_nothing_runs();
        assert_eq!(future(tree), expected);
    });
}

fn the_save_of_a_reset_tree_loads<T: Tree<Game> + Serialize + DeserializeOwned>(new: fn() -> T) {
    let expected = future(&mut new());
    after_each_panic(new, |tree, game| {
        tree.reset(game);
        let mut loaded: T = serde_json::from_str(&serde_json::to_string(tree).unwrap()).unwrap();
        assert_eq!(future(&mut loaded), expected);
    });
}

/// A test of each `check` for the tree that `new` builds.
macro_rules! tests {
    ($new:expr => $($check:ident),+) => {$(
        #[test]
        fn $check() {
            super::$check($new);
        }
    )+};
}

/// A module of tests for each tree.
macro_rules! saved_trees {
    ($($name:ident: [$($tree:tt)*])*) => {$(
        mod $name {
            use super::*;

            bt! { #[derive(Serialize, Deserialize)] struct Named for Game = $($tree)*; }

            tests!(Named::new =>
                a_halt_ends_each_job_once,
                further_ticks_lose_no_job,
                a_reset_gives_a_new_tree,
                the_save_of_a_reset_tree_loads
            );
        }
    )*};
}

bt! {
    #[derive(Serialize, Deserialize)]
    struct Errand(name: u8) for Game = with<goal: u32, from(|game| number(game)), selector<
        guard<cond(often), task(Job(*name, *goal))>,
        task(Job(*name + 1, 0)),
    >>;

    #[derive(Serialize, Deserialize)]
    struct Pair for Game = all<task(Job(20, 0)), task(|game| Job(21, number(game)))>;

    #[derive(Serialize, Deserialize)]
    enum Either for Game { Errand, Pair }
}

saved_trees! {
    one_task: [task(Job(1, 0))]
    reactive: [selector<
        sequence<cond(often), act(work), task(Job(1, 0))>,
        if_else<cond(often), task(Job(2, 0)), task(|game| Job(3, number(game)))>,
        switch<on(|game| game.call(2)), case<0, task(Job(4, 0))>, case<_, task(Job(5, 0))>>,
    >]
    remembering: [mem_sequence<
        task(Job(1, 0)),
        mem_selector<task(|game| Job(2, number(game))), act(work)>,
        resume_sequence<task(Job(3, 0)), task(Job(4, 0))>,
    >]
    choosing: [utility<margin = 100,
        score<number, random_sequence<task(Job(1, 0)), task(Job(2, 0))>>,
        score<number, random_selector<
            weight<{ |game| number(game) }, task(Job(3, 0))>,
            task(|game| Job(4, number(game))),
        >>,
    >]
    decorated: [selector<
        cooldown<300ms, timeout<200ms, task(Job(1, 0))>>,
        limit<2, repeat<2, task(|game| Job(2, number(game)))>>,
        once<finally<act(|game| _ = number(game)), task(Job(3, 0))>>,
        chance<0.5, retry<2, delay<100ms, task(Job(4, 0))>>>,
        service<200ms, act(|game| _ = number(game)), limiter<200ms, task(Job(5, 0))>>,
    >]
    values: [selector<
        guard<cond(often), with<goal: u32, from(|game| number(game)), mem_sequence<
            task(Job(1, *goal)),
            task(Job(2, *goal)),
        >>>,
        for_each<post: u32, from(|game| [number(game), number(game)]), mem_sequence<
            task(Job(3, *post)),
            task(Job(4, 0)),
        >>,
    >]
    concurrent: [selector<
        guard<cond(often), parallel<task(Job(1, 0)), any<task(Job(2, 0)), task(|game| Job(3, number(game)))>>>,
        at_least<2, task(Job(4, 0)), act(work), all<task(Job(5, 0)), task(Job(6, 0))>>,
        race<task(Job(7, 0)), background<task(Job(8, 0)), task(|game| Job(9, number(game)))>>,
    >]
    eager: [eager_sequence<task(Job(1, 0)), task(|game| Job(2, number(game))), task(Job(3, 0))>]
    custom: [selector<
        guard<cond(often), custom<rule(AnyOne), task(Job(1, 0)), task(|game| Job(2, number(game)))>>,
        task(Job(3, 0)),
    >]
    subtrees: [selector<
        guard<cond(often), tree(Errand::new(1))>,
        race<tree(Errand::new(3)), tree(Either::from(Pair::new()))>,
        task(Job(5, 0)),
    >]
}

mod boxed {
    use super::*;

    fn brain(tree: impl Tree<Game> + 'static) -> Box<dyn DynTree<Game>> {
        Box::new(tree)
    }

    fn new() -> Box<dyn DynTree<Game>> {
        brain(bt!(selector<
            guard<cond(often), tree(brain(Errand::new(1)))>,
            all<tree(brain(Pair::new())), task(Job(3, 0))>,
            tree(brain(bt!(invert<tree(brain(Errand::new(4)))>))),
        >))
    }

    tests!(new => a_halt_ends_each_job_once, further_ticks_lose_no_job, a_reset_gives_a_new_tree);
}

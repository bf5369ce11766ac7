//! Values that take time, and futures on a real executor, which each test runs by hand.

use std::future::{Ready, ready};
use std::sync::Arc;
use std::task::Poll;

use async_executor::{Executor, Task as Job};
use bt_core::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Default)]
struct Agent {
    pool: Executor<'static>,
    /// Each job that has not ended holds a clone.
    jobs: Arc<()>,
    asked: u32,
    is_alarmed: bool,
    answer: Option<u32>,
}

impl Agent {
    fn think(&mut self) -> Job<u32> {
        self.asked += 1;
        let (job, answer) = (self.jobs.clone(), self.asked);
        self.pool.spawn(async move { (job, answer).1 })
    }

    fn work(&self) {
        while self.pool.try_tick() {}
    }

    fn third_time(&mut self) -> Poll<u32> {
        self.asked += 1;
        if self.asked.is_multiple_of(3) { Poll::Ready(self.asked) } else { Poll::Pending }
    }
}

macro_rules! thinkers {
    ($($module:ident: [$($source:tt)*])*) => {$(
        mod $module {
            use super::*;

            bt! {
                #[derive(Clone, Serialize, Deserialize)]
                struct Thinker for Agent = guard<cond(|agent| !agent.is_alarmed),
                    with<answer: u32, from($($source)*), act(|agent| agent.answer = Some(*answer))>,
                >;
            }

            fn inline() -> impl Tree<Agent> + Clone + Send + Sync {
                bt!(for Agent = guard<cond(|agent| !agent.is_alarmed),
                    with<answer: u32, from($($source)*), act(|agent| agent.answer = Some(*answer))>,
                >)
            }

            #[test]
            fn the_answer_arrives_in_a_later_tick() {
                assert_eq!([finish(thinking(Thinker::new())), finish(thinking(inline()))], [1; 2]);
            }

            #[test]
            fn a_halt_drops_the_job() {
                assert_eq!([after_a_halt(Thinker::new()), after_a_halt(inline())], [2; 2]);
            }

            #[test]
            fn a_clone_and_a_loaded_tree_begin_again() {
                let (tree, agent) = thinking(inline());
                assert_eq!(finish((tree.clone(), agent)), 2);
                let (tree, agent) = thinking(Thinker::new());
                let loaded: Thinker = serde_json::from_str(&serde_json::to_string(&tree).unwrap()).unwrap();
                assert_eq!(finish((loaded, agent)), 2);
            }
        }
    )*};
}

thinkers! {
    unpin: [future(|agent| -> Job<u32> { agent.think() })]
    boxed: [future(|agent| { let job = agent.think(); async move { Some(job.await) } })]
}

fn thinking<T: Tree<Agent>>(mut tree: T) -> (T, Agent) {
    let mut agent = Agent::default();
    assert_eq!([tree.tick(&mut agent), tree.tick(&mut agent)], [Status::Running; 2]);
    assert_eq!(agent.asked, 1);
    (tree, agent)
}

fn finish((mut tree, mut agent): (impl Tree<Agent>, Agent)) -> u32 {
    assert_eq!(tree.tick(&mut agent), Status::Running);
    agent.work();
    assert_eq!(tree.tick(&mut agent), Status::Success);
    agent.answer.unwrap()
}

fn after_a_halt(tree: impl Tree<Agent>) -> u32 {
    let (mut tree, mut agent) = thinking(tree);
    agent.is_alarmed = true;
    assert_eq!(tree.tick(&mut agent), Status::Failure);
    agent.work();
    assert_eq!(Arc::strong_count(&agent.jobs), 1);
    agent.is_alarmed = false;
    finish((tree, agent))
}

#[test]
fn a_pending_source_is_asked_once_a_tick() {
    bt! { struct Patient for Agent = with<answer: u32, from(Agent::third_time), repeat<2, act(|agent| agent.answer = Some(*answer))>>; }

    let (mut tree, mut agent) = (Patient::new(), Agent::default());
    let ticks = [(); 5].map(|()| (tree.tick(&mut agent).is_running(), agent.asked, agent.answer.take()));
    assert_eq!(ticks, [(true, 1, None), (true, 2, None), (true, 3, Some(3)), (false, 3, Some(3)), (true, 4, None)]);
}

#[test]
fn only_a_future_that_is_not_unpin_allocates() {
    fn allocations(mut tree: impl Tree<u32>) -> u64 {
        allocation_counter::measure(|| assert_eq!(tree.tick(&mut 3), Status::Success)).count_total
    }
    async fn is_odd(number: u32) -> bool {
        number % 2 == 1
    }
    bt! {
        struct Unboxed for u32 = future(|number| -> Ready<bool> { ready(*number == 3) });
        struct Boxed for u32 = with<n: u32, from(|number| *number), future(|_| is_odd(*n))>;
    }

    assert_eq!([allocations(Unboxed::new()), allocations(bt!(future(|number: &mut u32| ready(*number == 3))))], [0; 2]);
    assert_eq!([allocations(Boxed::new()), allocations(bt!(for u32 = future(|number| is_odd(*number))))], [1; 2]);
}

#[test]
fn a_function_may_make_the_future() {
    fn think(agent: &mut Agent) -> Job<bool> {
        agent.pool.spawn(async { true })
    }
    fn ponder(_: &mut Agent) -> impl Future<Output = ()> + use<> {
        async {}
    }
    bt! { struct Sage for Agent = mem_sequence<future(ponder), future(|agent| -> Job<bool> { think(agent) })>; }

    fn check(mut tree: impl Tree<Agent>) {
        let mut agent = Agent::default();
        assert_eq!(tree.tick(&mut agent), Status::Running);
        agent.work();
        assert_eq!(tree.tick(&mut agent), Status::Success);
    }
    check(Sage::new());
    check(bt!(mem_sequence<future(ponder), future(think)>));
}

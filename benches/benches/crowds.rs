//! `Crowd` beside the hand-written loop. Ratios are speeds, so higher is better.

use std::hint::black_box;

use bt_benches::agent::{Agent, InWorld, SIGHT, Situation, World};
use bt_benches::boss::{self, Boss};
use bt_benches::chart;
use bt_benches::contest::{Contests, Sides};
use bt_benches::guard::{ByHand, Guard};
use bt_benches::monster::{self, Monster};
use bt_benches::npc::{Ctx, Npc};
use bt_benches::peers;
use bt_benches::scene::{Actor, Scene};
use bt_benches::soldier::{self, Soldier};
use bt_benches::villager::{self, Villager};
use bt_benches::worker::{self, Cheap, Expensive, Foreman, ForemanByHand, Worker};
use bt_core::prelude::*;

const SIZES: [usize; 3] = [1_000, 100_000, 1_000_000];
const CHANGE: f64 = 0.03;

/// `Crowd::tick_each` for a tree with timers, and the twin's loop.
fn timed<T: for<'a> Tree<Ctx<'a>> + Default + 'static, H: Default + 'static>(
    scene: &Scene<Npc>,
    by_hand: impl Fn(&mut H, &mut Ctx) -> Status + 'static,
) -> Sides {
    let mut crowd = Crowd::new();
    let each = scene.timed_side(T::default, move |trees, npcs, world| {
        crowd.tick_each(trees, npcs, |turn, npc| turn.tick(&mut Ctx { npc, world }));
    });
    vec![("tick_each", each), ("by hand", scene.timed_looping(H::default, by_hand))]
}

fn soldiers(scene: &Scene<Npc>) -> Sides {
    let mut crowd = Crowd::new();
    let pairs = scene.timed_side(Soldier::new, move |trees, npcs, world| {
        crowd.tick_iter(trees.iter_mut().zip(npcs.iter_mut().map(|npc| Ctx { npc, world })));
    });
    let mut sides = timed::<Soldier, _>(scene, soldier::ByHand::tick);
    sides.push(("tick_iter", pairs));
    sides
}

/// `Crowd::tick`, the twin's loop and a loop of plain ticks.
fn slices<A: Actor, T: Tree<A> + Default + 'static, H: Default + 'static, R>(
    scene: &Scene<A>,
    by_hand: impl Fn(&mut H, &mut A) -> R + 'static,
) -> Sides {
    let mut crowd = Crowd::new();
    vec![
        ("Crowd", scene.side(T::default, move |trees, agents| crowd.tick(trees, agents))),
        ("by hand", scene.looping(H::default, by_hand)),
        ("tick", scene.looping(T::default, |tree, agent| tree.tick(agent))),
    ]
}

fn guards<const PADDING: usize>(scene: &Scene<Agent<PADDING>>) -> Sides {
    slices::<_, Guard, _, _>(scene, |twin: &mut ByHand, agent| twin.tick(agent))
}

fn shared_world(scene: &Scene<Agent>) -> Sides {
    let world: &World = black_box(&World { sight: SIGHT, speed: 1.0 });
    let (mut crowd, mut other_crowd) = (Crowd::new(), Crowd::new());
    let each = scene.side(Guard::new, move |trees, agents| {
        crowd.tick_each(trees, agents, |turn, agent| turn.tick(&mut InWorld { agent, world }));
    });
    let pairs = scene.side(Guard::new, move |trees, agents| {
        other_crowd.tick_iter(trees.iter_mut().zip(agents.iter_mut().map(|agent| InWorld { agent, world })));
    });
    let by_hand = scene.looping(ByHand::default, move |twin, agent| twin.tick(&mut InWorld { agent, world }));
    vec![("tick_each", each), ("by hand", by_hand), ("tick_iter", pairs)]
}

fn two_cores<A: Actor + Send, T: Tree<A> + Default + Send + 'static>(scene: &Scene<A>) -> Sides {
    let (mut parallel, mut serial) = (Crowd::new(), Crowd::new());
    vec![
        ("par_tick", scene.side(T::default, move |trees, agents| parallel.par_tick(trees, agents))),
        ("Crowd", scene.side(T::default, move |trees, agents| serial.tick(trees, agents))),
    ]
}

fn main() {
    let mut contests = Contests::from_args();
    for agents in SIZES {
        let size = &agents.to_string();
        let usual = Scene::<Npc> { agents, change: CHANGE, situation: Situation::random };
        contests.run("soldier", size, || soldiers(&usual));
        contests.run("villager", size, || timed::<Villager, _>(&usual, villager::ByHand::tick));
        contests.run("boss", size, || timed::<Boss, _>(&usual, boss::ByHand::tick));
        if agents <= 100_000 {
            let (restless, calm) = (Scene { change: 1.0, ..usual }, Scene { situation: Situation::calm, ..usual });
            contests.run("soldier, all change", size, || soldiers(&restless));
            contests.run("soldier, one path", size, || soldiers(&calm));
        }
    }
    for agents in SIZES {
        let size = &agents.to_string();
        let usual = Scene::<Agent> { agents, change: CHANGE, situation: Situation::random };
        let workers = Scene::<Worker> { agents, change: CHANGE, situation: worker::random_needs };
        contests.run("guard", size, || guards(&usual));
        contests.run("guard in a world", size, || shared_world(&usual));
        contests.run("worker", size, || slices::<_, Cheap, _, _>(&workers, |(), agent| worker::cheap_by_hand(agent)));
        if agents > 100_000 {
            continue;
        }
        contests.run("peers", size, || guards(&usual).into_iter().chain(peers::guards(&usual)).collect());
        contests.run("foreman", size, || {
            slices::<_, Foreman, _, _>(&workers, |twin: &mut ForemanByHand, agent| twin.tick(agent))
        });
        contests.run("expensive leaves", size, || {
            slices::<_, Expensive, _, _>(&workers, |(), agent| worker::expensive_by_hand(agent))
        });
        let (restless, calm) = (Scene { change: 1.0, ..usual }, Scene { situation: Situation::calm, ..usual });
        contests.run("all change", size, || guards(&restless));
        contests.run("one path", size, || guards(&calm));
        contests.run("monster", size, || slices::<_, Monster, _, _>(&usual, |(), agent| monster::by_hand(agent)));
        contests.run("256 bytes", size, || {
            guards(&Scene::<Agent<224>> { agents, change: CHANGE, situation: Situation::random })
        });
    }
    contests
        .run("guard", "10", || guards(&Scene::<Agent> { agents: 10, change: CHANGE, situation: Situation::random }));
    for (name, agents, change) in
        [("100000", 100_000, CHANGE), ("100000 unchanged", 100_000, 0.0), ("1000000", 1_000_000, CHANGE)]
    {
        contests.run("two cores", name, || {
            two_cores::<_, Guard>(&Scene::<Agent> { agents, change, situation: Situation::random })
        });
    }
    contests.run("two cores", "100000 expensive", || {
        two_cores::<_, Expensive>(&Scene::<Worker> { agents: 100_000, change: CHANGE, situation: worker::random_needs })
    });
    contests.print(|ratio| 1.0 / ratio);
    if let Some((_, scores)) = contests.results.iter().find(|(name, _)| name == "peers/1000") {
        let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/crowds.svg");
        chart::ticks_a_microsecond(path, "1,000 guards: ticks a microsecond", scores)
            .expect("the chart can be written");
        println!("\nThe chart is in {path}.");
    }
}

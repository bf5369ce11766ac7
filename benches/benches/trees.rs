//! One tick of each tree, beside its twin and, for the monster and the guard, the peers.

use bt_benches::agent::{Agent, Situation};
use bt_benches::boss::{self, Boss};
use bt_benches::contest::{Contests, Sides};
use bt_benches::courier::{Calling, InPlace};
use bt_benches::guard::{ByHand, Guard};
use bt_benches::monster::{self, Monster};
use bt_benches::npc::{Ctx, Npc};
use bt_benches::peers;
use bt_benches::scene::{Actor, Scene};
use bt_benches::sentry;
use bt_benches::soldier::{self, Soldier};
use bt_benches::villager::{self, Villager};
use bt_core::prelude::*;

const SIZES: [usize; 3] = [1, 1_000, 100_000];
const CHANGE: f64 = 0.1;

/// A tree with timers, and its twin.
fn timed<T: for<'a> Tree<Ctx<'a>> + Default + 'static, H: Default + 'static>(
    scene: &Scene<Npc>,
    by_hand: impl Fn(&mut H, &mut Ctx) -> Status + 'static,
) -> Sides {
    vec![
        ("bt!", scene.timed_looping(T::default, |tree, ctx| tree.tick(ctx))),
        ("by hand", scene.timed_looping(H::default, by_hand)),
    ]
}

fn soldiers(scene: &Scene<Npc>) -> Sides {
    let mut sides = timed::<Soldier, _>(scene, soldier::ByHand::tick);
    sides.push(("inline", scene.timed_looping(soldier::inline, |tree, ctx| tree.tick(ctx))));
    sides
}

fn guards(scene: &Scene<Agent>) -> Sides {
    vec![
        ("bt!", scene.looping(Guard::new, |tree, agent| tree.tick(agent))),
        ("by hand", scene.looping(ByHand::default, |twin, agent| twin.tick(agent))),
    ]
}

/// The scenes in which the branch predictor does worst and best.
fn extremes<A: Actor<Situation = Situation>>() -> [(&'static str, Scene<A>); 2] {
    [
        ("all change", Scene { agents: 100_000, change: 1.0, situation: Situation::random }),
        ("one path", Scene { agents: 100_000, change: 0.0, situation: Situation::calm }),
    ]
}

fn print_size(name: &str, tree: &impl Describe, twin_bytes: usize) {
    let mut nodes = 0;
    tree.for_each_node(&mut |_| nodes += 1);
    println!("| {name} | {nodes} nodes | {} bytes | by hand {twin_bytes} bytes |", size_of_val(tree));
}

fn main() {
    let mut contests = Contests::from_args();
    let usual = SIZES.map(|agents| Scene::<Npc> { agents, change: CHANGE, situation: Situation::random });
    for scene in &usual {
        contests.run("soldier", &scene.agents.to_string(), || soldiers(scene));
    }
    for (name, scene) in extremes() {
        contests.run("soldier", name, || soldiers(&scene));
    }
    for scene in &usual {
        let size = &scene.agents.to_string();
        contests.run("villager", size, || timed::<Villager, _>(scene, villager::ByHand::tick));
        contests.run("boss", size, || timed::<Boss, _>(scene, boss::ByHand::tick));
        contests.run("courier", size, || {
            vec![
                ("with calls", scene.timed_looping(Calling::new, |tree, ctx| tree.tick(ctx))),
                ("in place", scene.timed_looping(InPlace::new, |tree, ctx| tree.tick(ctx))),
            ]
        });
    }
    for agents in SIZES {
        let scene = Scene::<Agent> { agents, change: CHANGE, situation: Situation::random };
        contests.run("monster", &agents.to_string(), || {
            let mut sides: Sides = vec![
                ("bt!", scene.looping(Monster::new, |tree, agent| tree.tick(agent))),
                ("by hand", scene.looping(|| (), |(), agent| monster::by_hand(agent))),
            ];
            sides.extend(peers::monsters(&scene));
            sides
        });
        contests.run("guard", &agents.to_string(), || {
            let mut sides = guards(&scene);
            sides.extend(peers::guards(&scene));
            sides
        });
    }
    for (name, scene) in extremes() {
        contests.run("guard", name, || guards(&scene));
    }
    // Several frames are timed together, so that each round has its share of rays.
    let still = Scene::<Npc> { agents: 10, change: 0.0, situation: Situation::random };
    contests.run("sentry", "throttle", || {
        let mut sides = timed::<sentry::Throttled, _>(&still, sentry::ByHand::tick);
        sides.push(("a ray each tick", still.timed_looping(sentry::Eager::new, |tree, ctx| tree.tick(ctx))));
        sides
    });
    contests.print(|ratio| ratio);
    println!();
    print_size("soldier", &Soldier::new(), size_of::<soldier::ByHand>());
    print_size("soldier, inline", &soldier::inline(), size_of::<soldier::ByHand>());
    print_size("villager", &Villager::new(), size_of::<villager::ByHand>());
    print_size("boss", &Boss::new(), size_of::<boss::ByHand>());
    print_size("courier", &Calling::new(), size_of::<InPlace>());
    print_size("monster", &Monster::new(), 0);
    print_size("guard", &Guard::new(), size_of::<ByHand>());
}

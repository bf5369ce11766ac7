//! Times 100,000 agents in Bevy: `cargo run --release --manifest-path benches/bevy/Cargo.toml`.

#[cfg(feature = "peer")]
mod behave;
mod crowd;
mod reactive;
mod rules;
mod stateful;
mod world;

use std::time::{Duration, Instant};

use rules::{AGENTS, Side};

/// Long enough for the guards to spread over their cycle.
const WARM_UP: usize = 100;
const FRAMES: usize = 300;

/// Sides that play the same game. The first is the baseline.
type Group = (&'static str, Vec<(&'static str, Box<dyn Side>)>);

fn main() {
    println!("| Game | Side | Median frame | An agent | Ratio |\n|---|---|--:|--:|--:|");
    reactive::groups().into_iter().chain(stateful::groups()).for_each(compare);
}

fn compare((game, mut sides): Group) {
    let mut times = vec![Vec::new(); sides.len()];
    // A new order each frame, so that no side always finds the caches as one other left them.
    let (mut order, mut rng) = (Vec::from_iter(0..sides.len()), fastrand::Rng::with_seed(2));
    for _ in 0..WARM_UP + FRAMES {
        rng.shuffle(&mut order);
        for &side in &order {
            let start = Instant::now();
            sides[side].1.frame();
            times[side].push(start.elapsed());
        }
    }

    let (baseline, checksum) = (median(&mut times[0]), sides[0].1.checksum());
    for ((name, side), times) in sides.iter_mut().zip(&mut times) {
        assert_eq!(side.checksum(), checksum, "{name} played another game");
        let time = median(times);
        let (ms, ns) = (time.as_secs_f64() * 1e3, time.as_secs_f64() * 1e9 / AGENTS as f64);
        println!("| {game} | {name} | {ms:.2} ms | {ns:.1} ns | {:.2} |", time.div_duration_f64(baseline));
    }
}

fn median(times: &mut [Duration]) -> Duration {
    *times[WARM_UP..].select_nth_unstable(FRAMES / 2).1
}

//! The room and the time that saves take, beside format 1. Ratios are of times, so lower is better.
//!
//! Nothing here writes format 1 any more, so its saves of the same crowds are checked in.

mod townsman;

use std::time::Instant;

use bt_benches::contest::median;
use bt_core::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::townsman::{KINDS, Town, Townsman, crowd};

bt! {
    /// The next release, in which each node has to be found again.
    #[derive(Serialize, Deserialize)]
    struct Edited for Town = selector<cond(|_| false), tree(Townsman::new())>;
}

#[derive(Clone, Copy, Debug)]
enum Format {
    Postcard,
    Json,
}

impl Format {
    fn save(self, trees: &[Townsman]) -> Vec<u8> {
        match self {
            Self::Postcard => postcard::to_allocvec(trees).unwrap(),
            Self::Json => serde_json::to_vec(trees).unwrap(),
        }
    }

    /// A list of this many `agents`, out of one of the first [`KINDS`].
    fn repeated(self, first: &[u8], agents: usize) -> Vec<u8> {
        match self {
            Self::Postcard => [postcard::to_allocvec(&agents).unwrap(), first[1..].repeat(agents / KINDS)].concat(),
            Self::Json => [&b"["[..], &vec![&first[1..first.len() - 1]; agents / KINDS].join(&b','), b"]"].concat(),
        }
    }

    /// The seconds that the load takes, and a hash of what the first trees go on to do.
    fn load<T: Tree<Town> + DeserializeOwned>(self, save: &[u8], towns: &[Town]) -> (f64, u64) {
        let (seconds, mut trees) = timed(|| match self {
            Self::Postcard => postcard::from_bytes::<Vec<T>>(save).unwrap(),
            Self::Json => serde_json::from_slice(save).unwrap(),
        });
        assert_eq!(trees.len(), towns.len());
        let deeds = trees.iter_mut().zip(towns).take(KINDS).map(|(tree, town)| town.clone().play(tree, 100));
        (seconds, deeds.fold(0, |hash, deeds| hash.rotate_left(1) ^ deeds))
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let (start, result) = (Instant::now(), work());
    (start.elapsed().as_secs_f64(), result)
}

const FORMAT_1: [(u64, Format, &[u8]); 4] = [
    (10, Format::Postcard, include_bytes!("format_1/10.postcard")),
    (10, Format::Json, include_bytes!("format_1/10.json")),
    (1000, Format::Postcard, include_bytes!("format_1/1000.postcard")),
    (1000, Format::Json, include_bytes!("format_1/1000.json")),
];

fn main() {
    let is_test = std::env::args().any(|argument| argument == "--test");
    let sizes: &[_] = if is_test { &[(KINDS, 1)] } else { &[(10_000, 9), (100_000, 1)] };
    println!("| agents | ticks | format | bytes each | in format 1 | save | load | to format 1 | load after an edit |");
    for (&(agents, rounds), (ticks, format, first)) in sizes.iter().flat_map(|size| FORMAT_1.map(|it| (size, it))) {
        let ((trees, towns), old) = (crowd(agents, ticks), format.repeated(first, agents));
        let round = |_| {
            let (saving, save) = timed(|| format.save(&trees));
            let (new, baseline) = (format.load::<Townsman>(&save, &towns), format.load::<Townsman>(&old, &towns));
            let edited = format.load::<Edited>(&save, &towns);
            assert!(new.1 == baseline.1 && edited.1 == baseline.1, "the trees did other things after the load");
            [(save.len() / agents) as f64, saving * 1e3, new.0 * 1e3, new.0 / baseline.0, edited.0 * 1e3]
        };
        let rounds = Vec::from_iter((0..rounds).map(round));
        let [bytes, save, load, ratio, edited] = std::array::from_fn(|nth| median(rounds.iter().map(|it| it[nth])));
        println!(
            "| {agents} | {ticks} | {format:?} | {bytes} | {} | {save:.1} ms | {load:.1} ms | {ratio:.2}x | {edited:.0} ms |",
            old.len() / agents
        );
    }
}

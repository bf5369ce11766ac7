//! Loaded or cloned at any tick, a tree goes on as the original does.

use bt_core::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::every_node::{Either, Errand, Idler, every_node};
use crate::game::{Game, Job, json, mostly, ping, reloaded, work};

pub fn goes_on_alike<T: Tree<Game> + Clone + Serialize + DeserializeOwned>(new: &T) {
    for seed in 0..4 {
        let (mut tree, mut game) = (new.clone(), Game::seeded(seed));
        for _ in 0..40 {
            let future = |mut tree: T| {
                let mut game = Game { log: Vec::new(), ..game.clone() };
                game.play(&mut tree, 12);
                tree.halt(&mut game);
                assert!(game.started.is_empty());
                (game, json(&tree))
            };
            let expected = future(tree.clone());
            for loaded in reloaded::<T>(&tree) {
                assert_eq!(format!("{loaded:?}"), format!("{tree:?}"));
                assert_eq!(future(loaded), expected);
            }
            game.play(&mut tree, 1);
        }
    }
}

#[test]
fn every_kind_of_node() {
    goes_on_alike(&every_node());
}

#[test]
fn every_way_that_a_root_remembers() {
    bt! {
        #[derive(Clone, Serialize, Deserialize)]
        struct AsksItsTop for Game = selector<sequence<cond(mostly), task(Job::new(1))>, task(Job::new(2))>;
        #[derive(Clone, Serialize, Deserialize)]
        struct KeepsAFlag for Game = finally<act(ping), task(Job::new(1))>;
        #[derive(Clone, Serialize, Deserialize)]
        struct KnowsNothing for Game = selector<cooldown<300ms, act(work)>, resume_sequence<act(work), act(work)>>;
    }
    goes_on_alike(&AsksItsTop::new());
    goes_on_alike(&KeepsAFlag::new());
    goes_on_alike(&KnowsNothing::new());
}

#[test]
fn an_enum_of_trees() {
    goes_on_alike(&Either::from(Idler::new()));
    goes_on_alike(&Either::from(Errand::new(1)));
}

/// LimboAI 2: a running tree cannot be saved.
#[test]
fn a_wait_goes_on_after_a_load() {
    bt! {
        #[derive(Serialize, Deserialize)]
        struct Steps for Game = mem_sequence<act(|game| game.note("a")), wait<500ms>, act(|game| game.note("b"))>;
    }
    let (mut tree, mut game) = (Steps::new(), Game::default());
    (0..3).for_each(|_| _ = game.tick(&mut tree));
    for mut loaded in reloaded::<Steps>(&tree) {
        let mut game = game.clone();
        (3..6).for_each(|_| _ = game.tick(&mut loaded));
        assert_eq!(game.log.join(" "), "a Running Running Running Running Running b Success");
    }
}

#[test]
fn a_subtree_that_came_in_running() {
    bt! {
        #[derive(Clone, Serialize, Deserialize)]
        struct Later(errand: Errand) for Game = mem_sequence<wait_ticks<2>, tree(errand.clone() as Errand)>;
    }
    let (mut errand, mut game) = (Errand::new(1), Game::default());
    while game.started.is_empty() {
        game.tick(&mut errand);
    }
    let mut tree = Later::new(errand);
    // The saves are from before the first tick, from the wait, and from the errand.
    for _ in 0..4 {
        let future = |mut tree: Later, frames| {
            let mut game = game.clone();
            game.play(&mut tree, frames);
            tree.halt(&mut game);
            assert!(game.started.is_empty());
            game
        };
        for frames in [0, 12] {
            for loaded in reloaded::<Later>(&tree) {
                assert_eq!(future(loaded, frames), future(tree.clone(), frames));
            }
        }
        game.tick(&mut tree);
    }
}

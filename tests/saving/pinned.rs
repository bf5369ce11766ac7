//! Saves of each format, which every later release must open. They are never to be written again.

use std::collections::BTreeSet;

use bt_core::prelude::*;

use crate::every_node::{EveryNode, every_node};
use crate::game::{Game, bytes, saved_trees};

const JSON: &str = include_str!("format_1.json");
const POSTCARD: &[u8] = include_bytes!("format_1.postcard");
const JSON_2: &str = include_str!("format_2.json");
const POSTCARD_2: &[u8] = include_bytes!("format_2.postcard");

type Three = [EveryNode; 3];

/// The trees that the saves were made of, and their games.
fn originals() -> [(EveryNode, Game); 3] {
    [(52, 6), (284, 7), (291, 4)].map(|(seed, ticks)| {
        let (mut tree, mut game) = (every_node(), Game::seeded(seed));
        (0..ticks).for_each(|_| _ = game.tick(&mut tree));
        (tree, game)
    })
}

fn go_on_as_the_originals(trees: [impl Tree<Game>; 3]) {
    for (mut loaded, (mut original, mut expected)) in trees.into_iter().zip(originals()) {
        let mut game = expected.clone();
        game.play(&mut loaded, 30);
        expected.play(&mut original, 30);
        assert_eq!(game, expected);
        loaded.halt(&mut game);
        assert!(game.started.is_empty());
    }
}

#[test]
fn json_opens() {
    go_on_as_the_originals(serde_json::from_str::<Three>(JSON).unwrap());
    go_on_as_the_originals(serde_json::from_str::<Three>(JSON_2).unwrap());
}

#[test]
fn postcard_opens() {
    go_on_as_the_originals(postcard::from_bytes::<Three>(POSTCARD).unwrap());
    go_on_as_the_originals(postcard::from_bytes::<Three>(POSTCARD_2).unwrap());
}

#[test]
fn format_1_goes_on_through_format_2() {
    let trees: [EveryNode; 3] = postcard::from_bytes(POSTCARD).unwrap();
    go_on_as_the_originals(postcard::from_bytes::<Three>(&bytes(&trees)).unwrap());
}

/// An edited tree goes by the hashes in the clues, which an unedited one never looks at.
#[test]
fn format_2_opens_in_an_edited_tree() {
    saved_trees!(Wrapped(route: Vec<u8>) { selector<"new", cond(|_| false), tree(EveryNode::new(route.clone()))> });
    go_on_as_the_originals(serde_json::from_str::<[Wrapped; 3]>(JSON_2).unwrap());
}

#[test]
fn format_2_is_still_written_as_it_was() {
    assert_eq!(bytes(&originals().map(|(tree, _)| tree)), POSTCARD_2);
}

#[test]
fn the_fields_may_come_in_any_order() {
    let saves: [serde_json::Value; 3] = serde_json::from_str(JSON).unwrap();
    go_on_as_the_originals(saves.map(|save| {
        let (state, fingerprint) = (&save["state"], &save["fingerprint"]);
        serde_json::from_str::<EveryNode>(&format!(r#"{{"state": {state}, "fingerprint": {fingerprint}, "bt": 1}}"#))
            .unwrap()
    }));
}

#[test]
fn they_catch_every_kind_of_node_running() {
    let (mut idle, mut running) = (BTreeSet::new(), BTreeSet::new());
    for tree in serde_json::from_str::<[EveryNode; 3]>(JSON).unwrap() {
        tree.for_each_node(&mut |node| {
            if node.running == Some(true) { &mut running } else { &mut idle }.insert(node.written.kind);
        });
    }
    // Three of these never run, and `limit` and `running` stand where the tree does not keep whether they do.
    assert_eq!(
        idle.difference(&running).copied().collect::<Vec<_>>(),
        ["cond", "failure", "limit", "running", "success"]
    );
}

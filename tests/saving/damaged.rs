//! A damaged save gives an error, or a tree that keeps the rules.

use std::collections::BTreeSet;
use std::time::Duration;

use bt_core::prelude::*;
use bt_core::save::Saved;
use bt_core::{NodeId, Observer};
use serde_json::json;

use crate::every_node::{EveryNode, every_node};
use crate::game::{Game, bytes, json, saved_trees};

fn mid_game(seed: u64) -> EveryNode {
    let (mut tree, mut game) = (every_node(), Game::seeded(seed));
    (0..5).for_each(|_| _ = game.tick(&mut tree));
    tree
}

#[test]
fn cut_off_at_any_byte() {
    let (text, binary) = (json(&mid_game(0)), bytes(&mid_game(0)));
    for end in 0..text.len() {
        assert!(serde_json::from_str::<EveryNode>(&text[..end]).is_err());
        assert!(serde_json::from_str::<Saved<EveryNode>>(&text[..end]).is_err());
    }
    for end in 0..binary.len() {
        assert!(postcard::from_bytes::<EveryNode>(&binary[..end]).is_err());
        assert!(postcard::from_bytes::<Saved<EveryNode>>(&binary[..end]).is_err());
    }
}

#[test]
fn a_blob_of_the_wrong_length() {
    let blob: Vec<u8> = postcard::from_bytes(&bytes(&mid_game(0))).unwrap();
    let longer = [&blob[..], &[0]].concat();
    for wrong in (0..blob.len()).map(|end| &blob[..end]).chain([&longer[..]]) {
        assert!(postcard::from_bytes::<Saved<EveryNode>>(&bytes(&wrong)).unwrap().0.is_err());
    }
}

#[test]
fn a_blob_that_nests_without_end() {
    saved_trees!(Any(_value: serde_json::Value) { running });
    let mut blob: Vec<u8> = postcard::from_bytes(&bytes(&Any::new(json!("here")))).unwrap();
    // The parameter's length, and that of the seed, come before its five bytes.
    let at = blob.windows(4).position(|text| text == b"here").unwrap() - 1;
    let lengths = [0x83, 0x80, 0x01, blob[at - 3], blob[at - 2], 0xff, 0x7f];
    blob.splice(at - 4..at + 5, lengths.into_iter().chain([0x81; 0x3fff]));
    let error = postcard::from_bytes::<Saved<Any>>(&bytes(&blob)).unwrap().0.unwrap_err();
    assert!(error.to_string().ends_with("a tree's save cannot nest more than 256 deep"), "{error}");
}

/// Plays `tree`, whose jobs count as started if it says that they are running.
fn keeps_the_rules(mut tree: EveryNode) {
    /// Checks starts and halts by node, since the damage may be to a job's name.
    #[derive(Default)]
    struct Tasks {
        all: BTreeSet<NodeId>,
        started: BTreeSet<NodeId>,
    }

    impl Observer for Tasks {
        fn started(&mut self, node: NodeId) {
            assert!(self.started.insert(node), "task {node} started twice");
        }

        fn returned(&mut self, node: NodeId, status: Status) {
            assert!(self.started.contains(&node) || !self.all.contains(&node), "task {node} had not started");
            if !status.is_running() {
                self.started.remove(&node);
            }
        }

        fn halted(&mut self, node: NodeId) {
            self.returned(node, Status::Failure);
        }
    }

    let mut tasks = Tasks::default();
    tree.for_each_node(&mut |node| {
        if node.written.kind == "task" {
            tasks.all.insert(node.id);
            tasks.started.extend((node.running == Some(true)).then_some(node.id));
        }
    });
    let mut game = Game { trusts_jobs: true, ..Game::default() };
    for _ in 0..4 {
        tree.tick_with(&mut game, &mut tasks);
        game.time += Duration::from_millis(200);
    }
    tree.halt_with(&mut game, &mut tasks);
    assert!(tasks.started.is_empty(), "a task was never halted");
}

#[test]
fn random_bytes_changed() {
    let (mut dice, mut loaded) = (Game::seeded(1), 0);
    for save in (0..4).map(|seed| bytes(&mid_game(seed))) {
        for _ in 0..500 {
            let mut save = save.clone();
            let at = dice.draw(save.len() as u64) as usize;
            save[at] ^= 1 << dice.draw(8);
            loaded += postcard::from_bytes(&save).map(keeps_the_rules).iter().count();
        }
    }
    assert!((100..1600).contains(&loaded), "{loaded} loaded");
}

#[test]
fn random_records_of_format_1_changed() {
    let (mut dice, mut loaded) = (Game::seeded(2), 0);
    let saves: [serde_json::Value; 3] = serde_json::from_str(include_str!("format_1.json")).unwrap();
    for _ in 0..2000 {
        let mut save = saves[dice.draw(3) as usize].clone();
        let records = save["state"].as_array_mut().unwrap();
        let first = 1 + dice.draw(records.len() as u64 - 1) as usize;
        // Neighbours, so that a parent and its child often change together.
        for (at, record) in records.iter_mut().enumerate().skip(first).take(1 + dice.draw(3) as usize) {
            match dice.draw(6) {
                0 => record[0] = json!(true),
                1 => record[0] = json!(false),
                2 => record[0] = json!(null),
                3 => *record = json!([record[0], u32::MAX]),
                _ => *record = saves[dice.draw(3) as usize]["state"][at].clone(),
            }
        }
        loaded += serde_json::from_value(save).map(keeps_the_rules).iter().count();
    }
    assert!((200..1500).contains(&loaded), "{loaded} loaded");
}

#[test]
fn each_field_of_the_envelope_is_needed() {
    for field in ["bt", "data"] {
        let mut save = serde_json::to_value(every_node()).unwrap();
        save.as_object_mut().unwrap().remove(field);
        let error = serde_json::from_value::<EveryNode>(save).unwrap_err();
        assert_eq!(error.to_string(), format!("missing field `{field}`"));
    }
}

#[test]
fn a_later_format() {
    saved_trees!(Any { running });
    let from_text = serde_json::from_str::<Any>(&json(&Any::new()).replace(r#""bt":2"#, r#""bt":3"#)).unwrap_err();
    let from_bytes = postcard::from_bytes::<Saved<Any>>(&bytes(&vec![3_u8, 0])).unwrap().0.unwrap_err();
    for error in [from_text.to_string(), from_bytes.to_string()] {
        assert!(error.starts_with("`Any` was saved in format 3, and this release reads formats 1 to 2"), "{error}");
    }
}

//! A damaged save gives an error, or a tree that keeps the rules.

use std::collections::BTreeSet;
use std::time::Duration;

use bt_core::prelude::*;
use bt_core::save::Saved;
use bt_core::{NodeId, Observer};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::every_node::{EveryNode, every_node};
use crate::game::{Game, Job, bytes, json, mostly, saved_trees, work};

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
    let at = blob.windows(4).position(|text| text == b"here").unwrap() - 1;
    blob.splice(at..at, [0x81; 100_000]);
    let error = postcard::from_bytes::<Saved<Any>>(&bytes(&blob)).unwrap().0.unwrap_err();
    assert_eq!(error.to_string(), "a tree's save cannot nest more than 256 deep");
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
    assert!((100..1000).contains(&loaded), "{loaded} loaded");
}

#[test]
fn random_records_changed() {
    let (mut dice, mut loaded) = (Game::seeded(2), 0);
    let saves = [0, 1, 2, 3].map(|seed| serde_json::to_value(mid_game(seed)).unwrap());
    for _ in 0..2000 {
        let mut save = saves[dice.draw(4) as usize].clone();
        let records = save["state"].as_array_mut().unwrap();
        let first = 1 + dice.draw(records.len() as u64 - 1) as usize;
        // Neighbours, so that a parent and its child often change together.
        for (at, record) in records.iter_mut().enumerate().skip(first).take(1 + dice.draw(3) as usize) {
            match dice.draw(6) {
                0 => record[0] = json!(true),
                1 => record[0] = json!(false),
                2 => record[0] = json!(null),
                3 => *record = json!([record[0], u32::MAX]),
                _ => *record = saves[dice.draw(4) as usize]["state"][at].clone(),
            }
        }
        loaded += serde_json::from_value(save).map(keeps_the_rules).iter().count();
    }
    assert!((200..1500).contains(&loaded), "{loaded} loaded");
}

/// The error for a save of `T` with these `records`.
fn refused<T: Default + Serialize + DeserializeOwned>(records: &str) -> String {
    let mut save = serde_json::to_value(T::default()).unwrap();
    save["state"] = serde_json::from_str(&format!("[null, {records}]")).unwrap();
    serde_json::from_value::<T>(save).err().expect("it loaded").to_string()
}

macro_rules! contradictions {
    ($($test:ident $tree:tt $($records:literal => $fault:literal,)+)*) => {$(
        #[test]
        fn $test() {
            saved_trees!(Sample $tree);
            $(
                let error = refused::<Sample>($records);
                assert!(error.contains($fault), "{}: {error}", $records);
            )+
        }
    )*};
}

contradictions! {
    running_flags { mem_sequence<cond(mostly), act(work), act(work)> }
        "[false], [false], [true], [false]" =>
            "the save of `Sample` is damaged at node 2, `act(work)`: it is running, but its parent is not",
        "[null], [false], [true], [false]" => "its parent is not",
        "[true], [false], [true], [true]" => "several of its children are running",
        "[true], [false], [false], [false]" => "none of its children is",
        "[true], [null], [null], [null]" => "none of its children is",
        "[true], [true], [false], [false]" => "it is running, which it never does",
        "[false], [false], [false]" => "the save ends before it",
        "[false], [false], [false], [false], [false]" => "expected the parameters of `Sample` and its 4 nodes",
        "[false, 1], [false], [false], [false]" => "it keeps none",
        "[], [false], [false], [false]" => "a list of one or two values",
    rule_that_never_runs { finally<act(work), wait_ticks<2>> }
        "[true], [true], [false]" => "the wrong one of its children is running",
    task { invert<task(Job::new(1))> }
        "[false], [false]" => "its state is missing",
        r#"[true], [false, {"name": 1, "ticks": 0}]"# => "none of its children is",
    task_built_on_entry { task(|_| Job::new(1)) }
        "[true]" => "its state is missing",
        r#"[false, {"name": 1, "ticks": 0}]"# => "it has the state of a run, but is not running",
    value { with<_value: u8, from(|_| 1), wait_ticks<2>> }
        "[true], [true, 1]" => "its parent is not",
        "[false, 1], [false]" => "is not running",
    item { for_each<_item: u8, from(|_| [1]), wait_ticks<2>> }
        "[true, [0]], [true, 1]" => "its parent is not",
        "[true, [0, 1]], [false]" => "none of its children is",
    timer { wait<1s> }
        "[true]" => "its state is missing",
        "[true, [18446744073709551615, 1000000000]]" => "a second or more of nanoseconds",
        "[true, [1, 0], 0]" => "a list of one or two values",
    count { wait_ticks<2> }
        "[true, -1]" => "expected u32",
        "[false, 1]" => "is not running",
    place { resume_sequence<wait_ticks<1>, wait_ticks<1>> }
        "[false, 2], [false], [false]" => "past its last child",
        "[false, 256], [false], [false]" => "past its last child",
        "[true, 1], [true, 0], [false]" => "not at its running child",
    order { random_sequence<act(work), act(work)> }
        "[true, [0, [0, 0]]], [true], [false]" => "does not list each child once",
        "[true, [0, [0, 257]]], [true], [false]" => "does not list each child once",
        "[true, [0, [0, 1, 1]]], [true], [false]" => "does not list each child once",
        "[true, [1, [0, 1]]], [true], [false]" => "not its running child's turn",
        "[true, [256, [0, 1]]], [true], [false]" => "not its running child's turn",
    successes { at_least<2, act(work), act(work), act(work)> }
        "[true, 2], [true], [true], [false]" => "more successes than it has finished children",
    cooling { cooldown<1s, wait_ticks<1>> }
        "[true, [0, 0]], [true, 1]" => "running while it cools down",
    finished { once<wait_ticks<1>> }
        "[true, true], [true, 1]" => "has its result already",
}

#[test]
fn a_running_tree_in_an_idle_leaf() {
    saved_trees!(Inner { wait_ticks<2> } Outer { tree(Inner::new()) });
    let mut inner = Inner::new();
    inner.tick(&mut Game::default());
    assert!(refused::<Outer>(&format!("[false, {}]", json(&inner))).ends_with("it is not running, but its tree is"));
}

#[test]
fn each_field_of_the_envelope_is_needed() {
    for field in ["bt", "fingerprint", "state"] {
        let mut save = serde_json::to_value(every_node()).unwrap();
        save.as_object_mut().unwrap().remove(field);
        let error = serde_json::from_value::<EveryNode>(save).unwrap_err();
        assert_eq!(error.to_string(), format!("missing field `{field}`"));
    }
}

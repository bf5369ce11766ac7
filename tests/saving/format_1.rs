//! Format 1 opens in the tree that wrote it, unless it contradicts itself.

use bt_core::prelude::*;
use bt_core::save::Saved;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::game::{Game, Job, mostly, saved_trees, work};
use crate::patch::{Go, play};

/// A save of `T` with this `state`. A refusal gives the fingerprint away.
fn save_of<T: DeserializeOwned>(state: &str) -> String {
    let error = serde_json::from_str::<T>(r#"{"bt": 1, "fingerprint": ""}"#).err().unwrap().to_string();
    format!(r#"{{"bt": 1, "fingerprint": {:?}, "state": [{state}]}}"#, error.split('"').nth(1).unwrap())
}

fn opened<T: DeserializeOwned>(records: &str) -> serde_json::Result<T> {
    serde_json::from_str(&save_of::<T>(&format!("null, {records}")))
}

#[test]
fn an_edited_tree_refuses_it_and_the_rest_of_the_game_loads() {
    saved_trees!(Old { wait_ticks<2> } Current { invert<wait_ticks<2>> });
    #[derive(Deserialize)]
    struct Level(Saved<Current>, #[serde(deserialize_with = "bt_core::save::or_default")] Current, Saved<Old>, u32);

    let old = save_of::<Old>("null, [true, 2]");
    let Level(refused, mut afresh, kept, gold) = serde_json::from_str(&format!("[{old}, {old}, {old}, 100]")).unwrap();
    assert!(refused.0.unwrap_err().to_string().starts_with("`Current` has changed since it was saved in format 1"));
    let game = &mut Game::default();
    assert_eq!(
        (play(&mut afresh, game, 3), play(&mut kept.0.unwrap(), game, 1), gold),
        ("R R F".into(), "S".into(), 100)
    );
}

#[test]
fn a_task_that_no_longer_fits_is_refused_and_the_rest_of_the_game_loads() {
    saved_trees!(Worker { task(Job::new(1)) });
    for task in [r#"{"name": "one", "ticks": 0}"#, r#"{"name": 300, "ticks": 0}"#, r#"{"ticks": 0}"#] {
        let save = format!("[{}, 100]", save_of::<Worker>(&format!("null, [false, {task}]")));
        let loads: [(Saved<Worker>, u32); 2] =
            [serde_json::from_str(&save).unwrap(), serde_yaml::from_str(&save).unwrap()];
        assert_eq!(loads.map(|(tree, gold)| (tree.0.is_ok(), gold)), [(false, 100); 2]);
    }
}

#[test]
fn damaged_yaml_is_an_error() {
    saved_trees!(Worker { mem_sequence<task(Job::new(1)), wait_ticks<1>> });
    let save = save_of::<Worker>(r#"null, [true], [true, {"name": 1, "ticks": 0}], [false]"#);
    let save = serde_yaml::to_string(&serde_json::from_str::<serde_json::Value>(&save).unwrap()).unwrap();
    for at in 0..save.len() {
        for slip in [" ", "\n", ":", "-", "x", "", "[]", "{}", "[[1], 2]", "{a: [1]}", "!a [1]"] {
            let save = format!("{}{slip}{}", &save[..at], &save[at + 1..]);
            let shielded = serde_yaml::from_str::<Saved<Worker>>(&save).is_ok_and(|tree| tree.0.is_ok());
            assert_eq!(shielded, serde_yaml::from_str::<Worker>(&save).is_ok(), "{save}");
        }
    }
}

#[test]
fn a_subtree_that_came_in_running() {
    saved_trees!(Inner { task(Go::new("a", 3)) } Outer { mem_sequence<wait_ticks<1>, tree(Inner::new())> });
    let inner = save_of::<Inner>(r#"null, [true, {"name": "a", "ticks": 3, "done": 1}]"#);
    let mut tree: Outer = opened(&format!("[false], [false], [false, {inner}]")).unwrap();
    assert_eq!(play(&mut tree, &mut Game::default(), 3), "R a2 R a3 S");
}

/// `repeat<forever>` was tuned to 3, and the game was loaded and saved again before a tick.
#[test]
fn a_tree_that_did_not_know_its_running_branch() {
    saved_trees!(Tuned { mem_sequence<wait_ticks<1>, selector<guard<cond(|_| true), repeat<3, success>>, act(work)>> });
    let mut tree: Tuned = opened("[true], [false], [true], [null], [false], [true, 0], [null], [null]").unwrap();
    assert_eq!(play(&mut tree, &mut Game::default(), 3), "R R S");
}

#[test]
fn an_enum_of_enums_in_ron() {
    bt! {
        #[derive(Serialize, Deserialize)]
        struct Nap for Game = wait_ticks<2>;
        #[derive(Serialize, Deserialize)]
        enum Inner for Game { Nap }
        #[derive(Serialize, Deserialize)]
        enum Outer for Game { Inner }
    }
    let fingerprint = &serde_json::from_str::<serde_json::Value>(&save_of::<Nap>("")).unwrap()["fingerprint"];
    let save = format!("Inner(Nap(((bt: 1, fingerprint: {fingerprint}, state: [(), [Some(true), 2]]))))");
    assert_eq!(play(&mut ron::from_str::<Outer>(&save).unwrap(), &mut Game::default(), 1), "S");
}

macro_rules! contradictions {
    ($($test:ident $tree:tt $($records:literal => $fault:literal,)+)*) => {$(
        #[test]
        fn $test() {
            saved_trees!(Sample $tree);
            $(
                let error = opened::<Sample>($records).expect_err("it loaded").to_string();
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
        "[true], [true, 1]" => "its state is missing",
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
        "[true, [256, [0, 1]]], [true], [false]" => "its turn is past that",
    successes { at_least<2, act(work), act(work), act(work)> }
        "[true, 2], [true], [true], [false]" => "more successes than it has finished children",
    cooling { cooldown<1s, wait_ticks<1>> }
        "[true, [0, 0]], [true, 1]" => "running while it cools down",
    finished { once<wait_ticks<1>> }
        "[true, true], [true, 1]" => "has its result already",
}

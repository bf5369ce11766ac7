//! A tree that does not load starts afresh, and the rest of the save is kept.

use std::collections::BTreeMap;

use bt_core::prelude::*;
use bt_core::save::{self, Saved};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::every_node::{EveryNode, every_node};
use crate::game::{Game, json, ping, reloaded, saved_trees, work};

saved_trees! {
    Kept { wait_ticks<9> }
    Old { mem_sequence<wait_ticks<9>, act(work)> }
    Current { act(ping) }
}

fn ticked<T: Tree<Game>>(mut tree: T) -> T {
    tree.tick(&mut Game::default());
    tree
}

#[test]
fn fields_and_lists_of_trees() {
    #[derive(Serialize, Deserialize)]
    struct Level {
        #[serde(deserialize_with = "save::or_default")]
        boss: Current,
        #[serde(deserialize_with = "save::or_default")]
        pet: Kept,
        #[serde(deserialize_with = "save::each_or_default")]
        guards: Vec<Current>,
        gold: u32,
    }
    let kept = ticked(Kept::new());
    let old = (ticked(Old::new()), &kept, vec![ticked(Old::new()); 2], 100_u32);
    for level in reloaded::<Level>(&old) {
        assert_eq!(
            json(&level),
            json(&Level { boss: Current::new(), pet: kept.clone(), guards: vec![Current::new(); 2], gold: 100 })
        );
    }
}

#[test]
fn variants_that_changed_or_are_gone() {
    bt! {
        #[derive(Serialize)]
        enum Before for Game { Kept, Grunt(Old), Gone(Kept) }
        #[derive(Serialize, Deserialize)]
        enum After for Game { Kept, Grunt(Current) }
    }
    let kept = ticked(Kept::new());
    let old = (vec![Before::Grunt(Old::new()), Before::Gone(Kept::new()), Before::Kept(kept.clone())], 100_u32);
    for (trees, gold) in reloaded::<(Vec<Saved<After>>, u32)>(&old) {
        assert!(trees[0].0.as_ref().unwrap_err().to_string().starts_with("the save is of another tree than `Current`"));
        assert!(trees[1].0.as_ref().unwrap_err().to_string().contains("variant"));
        assert_eq!((json(&trees[2]), gold), (json(&After::Kept(kept.clone())), 100));
    }
}

/// A task with a field of any type.
#[derive(Clone, Serialize, Deserialize)]
struct Holding<T> {
    field: T,
    after: u8,
}

impl<T> Task<Game> for Holding<T> {
    fn tick(&mut self, _: &mut Game) -> Status {
        Status::Running
    }
}

/// A running tree, of a type of its own, whose task holds `$value`.
macro_rules! holding {
    ($type:ty = $value:expr) => {{
        type Held = Holding<$type>;
        fn held() -> Held {
            Holding { field: $value, after: 0 }
        }
        saved_trees!(Holder { all<task(held() as Held), running> });
        ticked(Holder::new())
    }};
}

/// Whether `old` loads as a tree like `_new`. What follows it in the save must load in any case.
fn loads_as<T: DeserializeOwned>(old: &impl Serialize, _new: &T) -> [bool; 3] {
    reloaded::<(Saved<T>, u32)>(&(old, 100_u32)).map(|(tree, gold)| {
        assert_eq!(gold, 100);
        tree.0.is_ok()
    })
}

#[derive(Clone, Serialize, Deserialize)]
enum Mode {
    Idle,
    Near(u8),
    Far { by: u8 },
}

#[derive(Clone, Serialize, Deserialize)]
enum Fewer {
    Other,
}

#[test]
fn tasks_whose_fields_changed() {
    let (number, pair, fewer) = (holding!(u32 = 300), holding!((u8, u8) = (1, 2)), holding!(Fewer = Fewer::Other));
    assert_eq!(loads_as(&number, &holding!(u64 = 0)), [true; 3]);
    assert_eq!(loads_as(&number, &holding!(Option<u32> = None)), [true; 3]);
    assert_eq!(loads_as(&number, &holding!(u8 = 0)), [false; 3]);
    assert_eq!(loads_as(&number, &holding!(String = String::new())), [false; 3]);
    assert_eq!(loads_as(&number, &pair), [false; 3]);
    assert_eq!(loads_as(&number, &holding!(Holding<u8> = Holding { field: 0, after: 0 })), [false; 3]);
    assert_eq!(loads_as(&pair, &holding!((u8, u8, u8) = (1, 2, 3))), [false; 3]);
    assert_eq!(loads_as(&pair, &holding!((u8,) = (1,))), [false; 3]);
    assert!(!loads_as(&pair, &holding!(Holding<u8> = Holding { field: 0, after: 0 }))[2], "read by position");
    assert_eq!(loads_as(&holding!(Mode = Mode::Idle), &fewer), [false; 3]);
    assert_eq!(loads_as(&holding!(Mode = Mode::Near(1)), &fewer), [false; 3]);
    assert_eq!(loads_as(&holding!(Mode = Mode::Far { by: 1 }), &fewer), [false; 3]);
}

fn loads_unchanged<T: Serialize + DeserializeOwned>(tree: &T) {
    for loaded in reloaded::<Saved<T>>(tree) {
        assert_eq!(json(&loaded), json(tree));
    }
}

#[test]
fn a_sound_save_is_never_taken_for_an_outdated_one() {
    #[derive(Clone, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Target {
        Id(u32),
        Name(String),
    }

    #[derive(Clone, Serialize, Deserialize)]
    struct Sparse {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        skipped: Option<u8>,
        #[serde(flatten)]
        rest: Holding<Target>,
    }

    loads_unchanged::<EveryNode>(&ticked(every_node()));
    loads_unchanged(&holding!(BTreeMap<u32, Mode> = [(1, Mode::Idle), (2, Mode::Far { by: 3 })].into()));
    loads_unchanged(&holding!((f32, char, i128) = (0.1, 'é', -5)));
    loads_unchanged(&holding!(
        Sparse = Sparse { skipped: None, rest: Holding { field: Target::Name("orc".into()), after: 1 } }
    ));
}

#[test]
fn a_tree_that_did_not_load_is_not_saved_over() {
    let [failed, ..] = reloaded::<Saved<Current>>(&Old::new());
    assert!(serde_json::to_string(&failed).unwrap_err().to_string().starts_with("a tree that did not load"));
}

//! Which fields of a task, and which parameters of a subtree, come from the tree and not from the save.

use bt_core::prelude::*;
use bt_core::save::Keep;
use serde::{Deserialize, Serialize};

use crate::game::{Game, json, refusal, saved_trees};
use crate::patch::{Go, late, patches, play, resumed};

#[derive(Clone, Serialize, Deserialize)]
struct Walk {
    #[serde(skip)]
    speed: u8,
    walked: u8,
}

impl Keep for Walk {
    fn keep(&mut self, built: Self) {
        self.speed = built.speed;
    }
}

impl Task<Game> for Walk {
    fn tick(&mut self, game: &mut Game) -> Status {
        self.walked += self.speed;
        game.note(self.walked);
        Status::Running
    }
}

/// It has nothing to save.
#[derive(Clone, Serialize, Deserialize)]
struct Hum {
    #[serde(skip)]
    pitch: u8,
}

impl Task<Game> for Hum {
    fn tick(&mut self, game: &mut Game) -> Status {
        game.note(self.pitch);
        Status::Running
    }
}

saved_trees! {
    Burst(shots: u32) { repeat<shots, success> }
    Tally(mut count: u8, step: u8) { act(|game| { *count += step; game.note(*count) }) }
    Gated(job: impl Task + Keep) { guard<cond(|_| true), task(job)> }
    Lucky(shots: u32) { mem_sequence<wait_ticks<1>, tree(Burst::new(*shots + draw()))> }
}

/// Another number for each tree that is built on this thread.
fn draw() -> u32 {
    thread_local!(static LAST: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });
    LAST.replace(LAST.get() + 1)
}

patches! {
    a_task_that_has_never_run: { mem_sequence<task(Go::new("a", 2)), task(Go::new("b", 9))> } 1
        { mem_sequence<task(Go::new("a", 9)), task(Go::new("b", 1))> } "a2 +b b1 S";
    a_kept_field: { task(Walk { speed: 5, walked: 0 }) } 1
        { task(Walk { speed: 5, walked: 0 }) } "10 R"
        { task(Walk { speed: 9, walked: 0 }) } "14 R";
    a_kept_field_of_a_task_that_was_passed_in: { tree(Gated::new(Walk { speed: 5, walked: 0 }) as Gated<Walk>) } 1
        { tree(Gated::new(Walk { speed: 9, walked: 0 }) as Gated<Walk>) } "14 R";
    a_kept_field_of_a_task_that_is_built_on_entry: { with<pace: u8, from(|_| 2), task(Walk { speed: 5 * *pace, walked: 0 })> } 1
        { with<pace: u8, from(|_| 1), task(Walk { speed: 9 * *pace, walked: 0 })> } "28 R 46 R";
    a_task_with_no_saved_field: { task(Hum { pitch: 5 }) } 1
        { task(Hum { pitch: 9 }) } "9 R";
    the_arguments_of_a_subtree: { tree(Burst::new(2)) } 1
        { tree(Burst::new(2)) } "S"
        { tree(Burst::new(3)) } "R S";
    a_parameter_that_the_subtree_changes: { tree(Tally::new(0, 1)) } 2
        { tree(Tally::new(0, 1)) } "3 S"
        { tree(Tally::new(50, 10)) } "12 S";
    a_parameter_in_braces: { guard<cond(!late), wait_ticks<{ u32::from(9_u8) }>> } 1
        { guard<cond(!late), wait_ticks<{ u32::from(1_u8) }>> } "S";
}

#[test]
fn a_subtree_that_has_run_keeps_what_it_was_built_with() {
    assert_eq!(resumed::<Lucky>(Lucky::new(2), 2, 4), "S R R S");
}

/// A module with a task `Aim` of this form, and a tree of it.
macro_rules! aiming {
    ($module:ident [$($form:tt)*] $($value:tt)*) => {
        pub mod $module {
            use super::*;

            #[derive(Clone, Serialize, Deserialize)]
            pub struct Aim $($form)*

            impl Task<Game> for Aim {
                fn tick(&mut self, game: &mut Game) -> Status {
                    game.note(json(self));
                    Status::Running
                }
            }

            bt! {
                #[derive(Serialize, Deserialize)]
                pub struct Archer for Game = task("aim", $($value)*);
            }
        }
    };
}

aiming!(unit [;] Aim);
aiming!(first [{ x: u8, y: u8 }] Aim { x: 1, y: 2 });
aiming!(reordered [{ y: u8, x: u8, #[serde(default)] z: u8 }] Aim { x: 0, y: 0, z: 9 });
aiming!(renamed [{ x: u8, height: u8 }] Aim { x: 1, height: 2 });

#[test]
fn fields_are_read_by_name() {
    assert_eq!(resumed::<reordered::Archer>(first::Archer::new(), 1, 1), r#"{"y":2,"x":1,"z":0} R"#);
    assert_eq!(resumed::<reordered::Archer>(unit::Archer::new(), 1, 1), r#"{"y":0,"x":0,"z":9} R"#);
    let mut old = first::Archer::new();
    play(&mut old, &mut Game::default(), 1);
    assert!(refusal::<renamed::Archer>(&old).ends_with("missing field `height`"));
}

#[test]
fn a_task_that_is_replaced_by_one_with_other_fields_starts_afresh() {
    saved_trees!(Old { task(Hum { pitch: 1 }) } Current { task(Go::new("a", 2)) });
    assert_eq!(resumed::<Current>(Old::new(), 1, 1), "+a a1 R");
}

//! What a load refuses, and how that is settled.

use bt_core::prelude::*;

use crate::game::{Game, refusal, saved_trees};
use crate::patch::{Go, bow, crown, greet, late, no, patches, play, sword, wave, yes};

fn played<T: Tree<Game>>(mut tree: T) -> T {
    play(&mut tree, &mut Game::default(), 1);
    tree
}

#[test]
fn a_twin_is_added_beside_a_once_that_has_fired() {
    saved_trees! {
        Old { sequence<act(greet), once<act(sword)>> }
        Current { sequence<act(greet), once<act(sword)>, once<act(sword)>> }
    }
    let line = line!() - 2;
    let twin = |node| format!("`once` around `act(sword)` (node {node} of `Current`, line {line})");
    let expected = format!(
        "`Current` cannot tell whether the saved once at node 2 is now {} or {}. A label settles it: \
         end that of the right node in \"(was #8315)\", or to drop the state, that of a node of another kind",
        twin(2),
        twin(4)
    );
    assert_eq!(refusal::<Current>(&played(Old::new())), expected);
}

patches! {
    a_label_settles_it: { sequence<act(greet), once<act(sword)>> } 1
        { sequence<act(greet), once<act(sword)>, act(wave), once<"old (was #8315)", act(sword)>> } "greet sword wave S"
        { sequence<act(greet), once<"new", act(sword)>, once<act(sword)>> } "greet sword S"
        { sequence<"(was #8315)", act(greet), once<act(sword)>, once<act(sword)>> } "greet sword sword S";
    twins_that_have_not_fired_raise_no_doubt: { sequence<act(greet), cond(no), once<act(sword)>> } 1
        { sequence<act(greet), once<act(sword)>, once<act(sword)>> } "greet sword sword S";
    nor_do_twins_that_all_have: { sequence<act(greet), once<act(sword)>, once<act(sword)>> } 1
        { sequence<act(greet), once<act(sword)>> } "greet S";
}

#[test]
fn one_of_two_twins_is_removed() {
    saved_trees! {
        Old { selector<once<act(sword)>, once<act(sword)>> }
        Current { selector<once<act(sword)>> }
    }
    assert!(refusal::<Current>(&played(Old::new())).starts_with("`Current` cannot tell"));
}

#[test]
fn a_leaf_is_renamed_beside_a_new_one() {
    saved_trees! {
        Old { sequence<act(greet), once<act(sword)>, cond(late)> }
        Current { sequence<act(greet), once<act(crown)>, once<act(bow)>, cond(late)> }
    }
    assert!(refusal::<Current>(&played(Old::new())).starts_with("`Current` cannot tell"));
}

#[test]
fn another_tree() {
    saved_trees! {
        Miner { mem_sequence<once<act(|game| game.note(1))>, task(Go::new("dig", 3)), wait<1s>> }
        Guard { selector<guard<cond(yes), once<act(wave)>>, task(Go::new("watch", 3)), wait<1s>> }
        Crier { sequence<act(|game| game.note(2)), act(|game| game.note(3))> }
    }
    for save in [Miner::new(), played(Miner::new())] {
        assert!(refusal::<Guard>(&save).starts_with("the save is of another tree than `Guard`"));
        assert!(refusal::<Crier>(&save).starts_with("the save is of another tree than `Crier`"));
    }
}

#[test]
fn a_new_parameter() {
    saved_trees!(Old { wait_ticks<2> } Current(ticks: u32) { wait_ticks<ticks> });
    assert!(refusal::<Current>(&Old::new()).starts_with("the save has no value for the parameter `ticks`"));
}

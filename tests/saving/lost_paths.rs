//! Where the running path no longer exists, what has started is halted, and the tree chooses anew.

use bt_core::prelude::*;
use bt_core::save::{Fate, with_losses};

use crate::game::{Game, bytes, reloaded, saved_trees};
use crate::patch::{Go, bow, greet, losses, no, patches, play, sword, wave, yes};

saved_trees! {
    Pair { mem_sequence<task(Go::new("a", 3)), task(Go::new("b", 3))> }
    Solo { task(Go::new("b", 3)) }
}

patches! {
    the_running_step_is_removed: { mem_sequence<once<act(sword)>, act(greet), task(Go::new("a", 3)), act(bow)> } 1
        { mem_sequence<once<act(sword)>, act(greet), act(bow)> } "greet bow S";
    the_step_around_it_keeps_its_place: { mem_sequence<act(greet), selector<cond(no), task(Go::new("a", 3))>, act(bow)> } 1
        { mem_sequence<act(greet), selector<cond(no), wait_ticks<1>>, act(bow)> } "R bow S";
    two_paths_become_one: { parallel<task(Go::new("a", 3)), task(Go::new("b", 3))> } 1
        { mem_sequence<task(Go::new("a", 3)), task(Go::new("b", 3))> } "-b a2 R a3 +b b1 R"
        { tree(Pair::new()) } "-b a2 R"
        { mem_sequence<task(Go::new("a", 3)), tree(Solo::new())> } "-b a2 R a3 +b b1 R"
        { selector<sequence<cond(yes), act(wave)>, tree(Pair::new())> } "wave -b -a S";
    a_new_parent_needs_a_value: { mem_sequence<act(greet), task(Go::new("a", 3))> } 1
        { mem_sequence<act(greet), with<_mood: u8, from(|_| 1), task(Go::new("a", 3))>> } "-a +a a1 R"
        { mem_sequence<act(greet), for_each<_post: u8, from([1]), task(Go::new("a", 3))>> } "-a +a a1 R"
        { mem_sequence<act(greet), on_event<_hit: u8, from(|_| None::<u8>), task(Go::new("a", 3))>> } "-a greet F";
    a_value_changes_its_type: { with<_mood: u8, from(|_| 1), task(Go::new("a", 3))> } 1
        { with<_mood: String, from(|_| String::new()), task(Go::new("a", 3))> } "-a +a a1 R";
    it_is_moved_behind_a_shut_gate: { mem_sequence<once<act(sword)>, task(Go::new("a", 3))> } 1
        { once<mem_sequence<act(sword), task(Go::new("a", 3))>> } "-a S";
    a_task_that_is_built_on_entry: { parallel<task(Go::new("a", 3)), task(|_| Go::new("b", 3))> } 1
        { mem_sequence<task(Go::new("a", 3)), task(|_| Go::new("b", 3))> } "-b a2 R";
    an_exit_gets_its_value: { with<seat: u8, from(|_| 7), finally<act(|game| game.note(*seat)), task(Go::new("a", 3))>> } 1
        { with<_mood: u8, from(|_| None::<u8>), with<seat: u8, from(|_| 7),
            finally<act(|game| game.note(*seat)), task(Go::new("a", 3))>>> } "-a 7 F";
    an_exit_that_needs_a_new_value_is_left_out: { finally<act(bow), task(Go::new("a", 3))> } 1
        { with<seat: u8, from(|_| None::<u8>), finally<act(|game| game.note(*seat)), task(Go::new("a", 3))>> } "-a F";
}

saved_trees!(Both { parallel<task(Go::new("a", 3)), task(Go::new("b", 3))> });

#[test]
fn a_halt_reaches_a_task_that_cannot_go_on() {
    let (mut old, mut game) = (Both::new(), Game::default());
    play(&mut old, &mut game, 1);
    let [mut new, ..] = reloaded::<Pair>(&old);
    game.log.clear();
    new.halt(&mut game);
    new.halt(&mut game);
    assert_eq!(game.log, ["-b", "-a"]);
}

#[test]
fn each_fate_is_reported() {
    saved_trees! {
        Old { mem_sequence<once<"gift", act(sword)>, all<task(Go::new("a", 3)), task(Go::new("b", 3)), wait<1s>, task(Go::new("c", 3))>> }
        Current { mem_sequence<task(Go::new("a", 3)), task(Go::new("b", 3)), wait<1s>> }
    }
    let expected = [
        r#"`Current`: once "gift" is gone, and its state with it"#,
        r#"`Current`: `task(Go::new("b", 3))` cannot go on, and is halted at the next tick"#,
        "`Current`: `wait<1s>` cannot go on, and starts afresh",
        "`Current`: task at node 7 was running, and is gone without a halt",
    ];
    assert_eq!(losses::<Current>(Old::new(), 1), expected);
}

#[test]
fn tasks_that_come_to_share_their_room_are_reported() {
    saved_trees! {
        Old { all<task(|_| Go::new("a", 3)), task(|_| Go::new("b", 3))> }
        Current { mem_sequence<task(|_| Go::new("a", 3)), task(|_| Go::new("b", 3))> }
    }
    let mut old = Old::new();
    play(&mut old, &mut Game::default(), 1);
    let (_, losses) = with_losses(|| postcard::from_bytes::<Current>(&bytes(&old)));
    assert_eq!(Vec::from_iter(losses.iter().map(|loss| loss.fate)), [Fate::Abandoned]);
}

#[test]
fn an_outer_list_has_the_losses_of_an_inner_one() {
    let (inner, outer) = with_losses(|| losses::<Pair>(Both::new(), 1));
    assert_eq!((inner.len(), outer.len()), (1, 1));
}

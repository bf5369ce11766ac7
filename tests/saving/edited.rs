//! A save loads into an edited tree, and each node gets its own state.

use crate::game::{Game, bytes, saved_trees};
use crate::patch::{self, Go, bow, crown, greet, late, losses, no, patches, play, resumed, sword, wave, yes};

use {Go as Stroll, crown as tiara, sword as blade};

saved_trees! {
    Reward { mem_sequence<once<act(sword)>, task(Go::new("a", 3))> }
    Quest(ticks: u8) { mem_sequence<act(greet), task(Go::new("a", *ticks))> }
}

patches! {
    renamed: { mem_sequence<once<act(sword)>, once<act(|game| game.note(1))>, task(Go::new("a", 3))> } 2
        { mem_sequence<once<act(blade)>, once<act(|game| game.note(1))>, task(Go::new("a", 3))> } "a3 S +a a1 R"
        { mem_sequence<once<act(patch::sword)>, once<act(|it| it.note(1))>, task(patch::Go::new("a", 3))> } "a3 S +a a1 R"
        { mem_sequence<once<act(blade)>, once<act(|it| it.log.push("1".into()))>, task(Stroll::new("a", 3))> } "a3 S +a a1 R"
        { mem_sequence<once<act(blade)>, once<act(|game| game.note(2))>, task(Stroll::new("a", 3)), act(bow)> }
            "a3 bow S +a a1 R";
    tuned_to_the_numbers_of_a_sibling: { mem_sequence<task(Go::new(1, 1)), task(Go::new(2, 2)), wait_ticks<1>> } 1
        { mem_sequence<task(Go::new(2, 2)), task(Go::new(4, 4)), wait_ticks<1>> } "22 R S";
    waits_that_swap_their_lengths: { mem_sequence<wait_ticks<1>, act(greet), wait_ticks<3>, act(bow)> } 2
        { mem_sequence<wait_ticks<3>, act(greet), wait_ticks<1>, act(bow)> } "bow S";

    added: { mem_sequence<act(greet), task(Go::new("a", 3)), act(bow)> } 1
        { mem_sequence<act(wave), act(greet), task(Go::new("a", 3)), act(bow)> } "a2 R a3 bow S"
        { mem_sequence<act(greet), task(Go::new("b", 1)), task(Go::new("a", 3)), once<act(sword)>, act(bow)> } "a2 R a3 sword bow S"
        { selector<sequence<cond(no), task(Go::new("b", 9))>, mem_sequence<act(greet), task(Go::new("a", 3)), act(bow)>> } "a2 R"
        { selector<sequence<cond(yes), task(Go::new("b", 9))>, mem_sequence<act(greet), task(Go::new("a", 3)), act(bow)>> } "-a +b b1 R";
    added_with_the_same_leaf_in_a_branch_of_its_own: { selector<sequence<cond(yes), once<act(sword)>, failure>, running> } 1
        { selector<sequence<cond(yes), once<act(sword)>, failure>, sequence<cond(!no), once<act(sword)>, running>> } "sword R R";
    added_below_a_once: { sequence<once<act(sword)>, once<act(crown)>> } 1
        { sequence<once<sequence<act(greet), act(sword)>>, once<sequence<act(crown), act(bow)>>> } "S";
    added_to_a_concurrent_node: { all<act(greet), task(Go::new("a", 3))> } 1
        { all<act(greet), task(Go::new("b", 1)), task(Go::new("a", 3))> } "+b b1 a2 R a3 S";

    wrapped: { mem_sequence<act(greet), task(Go::new("a", 4))> } 1
        { timeout<100ms, mem_sequence<act(greet), task(Go::new("a", 4))>> } "a2 R a3 -a F"
        { repeat<2, once<chance<0.01, delay<9s, mem_sequence<act(greet), task(Go::new("a", 4))>>>>> } "a2 R a3 R a4 R S"
        { parallel<mem_sequence<act(greet), task(Go::new("a", 4))>, act(wave)> } "a2 wave R a3 R a4 S"
        { finally<act(bow), resumable<mem_sequence<act(greet), task(Go::new("a", 4))>>> } "a2 R a3 R a4 bow S"
        { random_sequence<act(wave), mem_sequence<act(greet), task(Go::new("a", 4))>> } "a2 R a3 R a4 wave S"
        { resume_sequence<act(wave), mem_sequence<act(greet), task(Go::new("a", 4))>> } "a2 R";

    removed: { mem_sequence<once<act(sword)>, limit<1, act(crown)>, task(Go::new("a", 3)), once<act(bow)>> } 1
        { mem_sequence<limit<1, act(crown)>, task(Go::new("a", 3)), once<act(bow)>> } "a2 R a3 bow S F"
        { mem_sequence<task(Go::new("a", 3)), once<act(bow)>> } "a2 R a3 bow S"
        { once<act(bow)> } "bow S";
    removed_while_another_is_renamed: { mem_sequence<once<act(crown)>, act(greet), once<act(sword)>, task(Go::new("a", 2))> } 1
        { mem_sequence<act(greet), once<act(blade)>, task(Go::new("a", 2))> } "a2 S greet +a a1 R";
    removed_beside_a_twin: { selector<sequence<cond(yes), once<act(sword)>>, sequence<cond(!no), once<act(sword)>>> } 1
        { selector<sequence<cond(!no), once<act(sword)>>> } "sword S S"
        { selector<sequence<cond(yes), once<act(sword)>>> } "S";

    reordered: { sequence<once<act(sword)>, cond(late), once<act(crown)>> } 1
        { sequence<once<act(crown)>, cond(yes), once<act(sword)>> } "crown S S";
    reordered_by_numbers: { sequence<once<act(|game| game.note(7))>, cond(|game| game.seed > 9), once<act(|game| game.note(8))>> } 1
        { sequence<once<act(|game| game.note(8))>, cond(|game| game.seed < 9), once<act(|game| game.note(7))>> } "8 S S"
        { sequence<once<act(|game| game.note(8))>, cond(|game| game.seed > 0), once<act(|game| game.note(7))>> } "8 F F";
    labels_go_before_leaves: { sequence<once<"first", act(sword)>, cond(late), once<"second", act(crown)>> } 1
        { sequence<once<"second", act(sword)>, once<"first", act(crown)>> } "sword S S"
        { sequence<once<"second", act(tiara)>, once<"first", act(blade)>> } "crown S S";
    labelled_tasks: { sequence<task("gate", Go::new(1, 1)), task("tower", Go::new(2, 1))> } 1
        { sequence<task("tower", Go::new(2, 1)), task("gate", Go::new(1, 1))> } "+2 21 +1 11 S";
    relabelled: { sequence<once<"sword", act(sword)>, cond(yes)> } 1
        { sequence<once<"blade", act(sword)>, cond(yes)> } "S"
        { sequence<once<act(sword)>, cond(yes)> } "S"
        { sequence<cond(yes), once<"blade (was sword)", act(blade)>> } "S"
        { sequence<once<"crown", act(crown)>, cond(yes)> } "crown S";

    moved_into_a_subtree: { mem_sequence<act(greet), once<act(sword)>, task(Go::new("a", 3))> } 1
        { mem_sequence<act(greet), tree(Reward::new())> } "a2 R a3 S greet +a a1 R"
        { mem_sequence<act(greet), tree(|_| Reward::new())> } "a2 R a3 S";
    moved_out_of_a_subtree: { mem_sequence<act(greet), tree(Reward::new())> } 1
        { mem_sequence<act(greet), once<act(sword)>, task(Go::new("a", 3))> } "a2 R a3 S greet +a a1 R";
    moved_out_of_its_step: { mem_sequence<act(greet), timeout<9s, sequence<act(wave), task(Go::new("a", 3))>>, act(bow)> } 1
        { mem_sequence<act(greet), timeout<9s, act(wave)>, act(bow), task(Go::new("a", 3))> } "a2 R a3 S";
    one_subtree_in_two_places: { mem_sequence<tree(Quest::new(2)), act(wave), tree(Quest::new(2))> } 2
        { mem_sequence<act(bow), tree(Quest::new(2)), act(wave), tree(Quest::new(2)), act(crown)> } "a2 crown S";

    two_uses_of_a_subtree_change_places: { mem_sequence<tree(Quest::new(3)), tree(Quest::new(1))> } 1
        { mem_sequence<tree(Quest::new(1)), tree(Quest::new(3))> } "a2 R a3 S";
    twins_follow_the_labels_around_them: { selector<sequence<"first", once<act(sword)>, act(greet)>, sequence<"second", once<act(sword)>>> } 1
        { selector<sequence<"second", once<act(sword)>>, sequence<"first", once<act(sword)>, act(greet)>> } "sword S S";

    a_paused_path: { selector<sequence<cond(|game| game.time.as_millis() == 100), act(wave)>,
            resumable<mem_sequence<act(greet), task(Go::new("a", 2))>>> } 2
        { selector<cond(no), resumable<mem_sequence<act(bow), act(greet), task(Go::new("a", 2))>>> } "+a a1 R"
        { selector<cond(no), mem_sequence<act(greet), task(Go::new("a", 2))>> } "greet +a a1 R";
    the_place_of_a_resume_sequence: { resume_sequence<act(greet), cond(late), act(bow)> } 1
        { resume_sequence<act(wave), act(greet), cond(late), act(bow)> } "F F bow S"
        { resume_sequence<act(greet), act(bow)> } "bow S";
    an_exit_that_a_takeover_waits_for: { selector<sequence<cond(late), task(Go::new("b", 9))>,
            finally<task(Go::new("x", 2)), task(Go::new("a", 9))>> } 4
        { selector<cond(no), sequence<cond(late), task(Go::new("b", 9))>,
            invert<finally<task(Go::new("x", 2)), task(Go::new("a", 9))>>> } "x2 R +b b1 R";
}

#[test]
fn parameters_go_by_name_or_else_by_place() {
    saved_trees! {
        Old(rounds: u32, ticks: u32) { repeat<rounds, wait_ticks<ticks>> }
        Swapped(ticks: u32, rounds: u32) { repeat<rounds, wait_ticks<ticks>> }
        Renamed(laps: u8, ticks: u32) { repeat<laps, wait_ticks<ticks>> }
        Fewer(ticks: u32, _pace: Option<u8>, _mood: Option<u8>) { wait_ticks<ticks> }
    }
    assert_eq!(resumed::<Swapped>(Old::new(1, 2), 1, 2), "R S");
    assert_eq!(resumed::<Renamed>(Old::new(1, 2), 1, 2), "R S");
    assert_eq!(resumed::<Fewer>(Old::new(1, 2), 1, 2), "R S");
}

#[test]
fn an_edit_that_loses_nothing_reports_nothing() {
    saved_trees!(Current { selector<cond(no), tree(Reward::new())> });
    assert_eq!(losses::<Current>(Reward::new(), 1), [""; 0]);
}

#[test]
fn idle_branches_take_no_room() {
    macro_rules! with_branches {
        ($($number:literal)*) => {{
            saved_trees!(Wide { selector<
                task(Go::new("a", 9)),
                $(sequence<cond(|game| game.seed == $number), cooldown<1s, once<task(Go::new($number, 1))>>>,)*
            > });
            let mut tree = Wide::new();
            play(&mut tree, &mut Game::default(), 1);
            bytes(&tree).len()
        }};
    }
    assert_eq!(with_branches!(1), with_branches!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20));
}

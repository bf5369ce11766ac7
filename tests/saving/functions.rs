//! Subtrees as functions, and the nodes that interrupt, through a save.

use std::future::{Pending, pending};
use std::task::Poll;

use bt_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::{Game, Job, json, mostly, ping, saved_trees, work};
use crate::patch::{Go, bow, greet, late, no, patches, resumed};
use crate::round_trip::goes_on_alike;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Order {
    Attack(u8),
    Guard { post: u8 },
    Rest,
}

fn order(game: &Game) -> Order {
    [Order::Attack(3), Order::Guard { post: 4 }, Order::Rest][(game.time.as_millis() / 500 % 3) as usize]
}

fn slowly(game: &mut Game) -> Poll<u8> {
    if late(game) && mostly(game) { Poll::Ready(40) } else { Poll::Pending }
}

#[derive(Clone, Serialize, Deserialize)]
struct Risky(u8);

impl TryTask<Game> for Risky {
    type Error = String;

    fn tick(&mut self, game: &mut Game) -> Result<Status, String> {
        self.0 += 1;
        game.note(format!("risk {}", self.0));
        if self.0.is_multiple_of(5) { Err("slipped".into()) } else { Ok(Status::Running) }
    }
}

bt! {
    #[derive(Clone, Serialize, Deserialize)]
    struct Telegraphed(attack: impl Tree) for Game = mem_sequence<act(ping), wait<200ms>, tree(attack)>;

    #[derive(Clone, Serialize, Deserialize)]
    struct Strike(name: u8, mut blows: u8) for Game = mem_sequence<task(Job::new(*name)), act(|_| *blows += 1)>;

    /// A checked-in save is of it, so it must not change.
    #[derive(Clone, Serialize, Deserialize)]
    struct Unit(job: Job, mut score: u8) for Game = parallel<
        force_running<task(job)>,
        force_running<tree(Telegraphed::new(Strike::new(2, 0)))>,
        force_running<with<blows: u8, from(|_| 0), mem_sequence<
            tree(Strike::new(3, *blows), out(blows)),
            task(Job::new(4), out(score = ticks)),
            act(|game| game.note(*blows + *score)),
        >>>,
        force_running<with<name: u8, from(slowly), task(Job::new(*name))>>,
        force_running<switch<on(order),
            case<Order::Attack(id), uninterruptible<task(Job::new(50 + *id))>>,
            case<Order::Guard { post }, finally<act(|game| game.note(*post)), wait<1s>>>,
            case<_, act(work)>,
        >>,
        force_running<try_task(Risky(0))>,
        force_running<selector<
            sequence<cond(!mostly), task(Job::new(5))>,
            resumable<for_each<post: u8, from(|_| [1, 2, 3]), finally<wait_ticks<1>, task(Job::new(60 + *post))>>>,
        >>,
        force_running<on_event<name: u8, from(|game| (!mostly(game)).then_some(70)), task(Job::new(*name))>>,
        force_running<every<300ms, throttle<400ms, afresh<cooldown<200ms, from = start, task(Job::new(6))>>>>>,
        force_running<mem_if_else<cond(mostly), task("labelled", Job::new(7)), once<"gift", act(work)>>>,
    >;
}

fn unit() -> Unit {
    Unit::new(Job::new(1), 0)
}

#[test]
fn loaded_at_any_tick_they_go_on_as_the_original() {
    goes_on_alike(&unit());
    goes_on_alike(&Telegraphed::new(Strike::new(1, 0)));
}

/// The tree and its game after each of the first twelve ticks.
fn history() -> Vec<(Unit, Game)> {
    let (mut tree, mut game) = (unit(), Game::seeded(3));
    Vec::from_iter((0..12).map(|_| (game.tick(&mut tree), (tree.clone(), game.clone())).1))
}

#[test]
fn the_pinned_saves_open_in_an_edited_tree() {
    saved_trees!(Wrapped(job: Job, score: u8) { selector<cond(no), tree(Unit::new(job.clone(), *score))> });
    let pinned = include_str!("format_2_functions.json");
    let (same, wrapped): (Vec<Unit>, Vec<Wrapped>) =
        (serde_json::from_str(pinned).unwrap(), serde_json::from_str(pinned).unwrap());
    assert_eq!(json(&same), json(&Vec::from_iter(history().into_iter().map(|it| it.0))));
    for (mut loaded, (mut original, mut expected)) in wrapped.into_iter().zip(history()) {
        let mut game = expected.clone();
        game.play(&mut loaded, 20);
        expected.play(&mut original, 20);
        assert_eq!(game, expected);
    }
}

saved_trees! {
    Visit(ticks: u8) { mem_sequence<act(greet), task(Go::new("a", *ticks))> }
    Call(ticks: u8, name: char) { mem_sequence<act(greet), task(Go::new("a", *ticks)), act(|game| game.note(name))> }
}

patches! {
    cases_change_places: { switch<on(order),
            case<Order::Attack(id), task(Go::new(*id, 9))>, case<Order::Guard { post }, act(|game| game.note(*post))>, case<_, success>> } 1
        { switch<on(order),
            case<Order::Guard { post }, act(|game| game.note(*post))>, case<Order::Attack(id), task(Go::new(*id, 9))>, case<_, success>> } "32 R"
        { switch<on(order), case<Order::Guard { post: id }, uninterruptible<task(Go::new(*id, 9))>>, case<_, success>> } "-3 S";
    a_with_that_is_pending: { mem_sequence<act(greet), with<name: u8, from(slowly), task(Go::new(*name, 1))>> } 1
        { mem_sequence<act(bow), act(greet), with<name: u8, from(slowly), task(Go::new(*name, 1))>> } "R R +40 401 S";
    a_future_begins_again: { mem_sequence<act(greet), future(|game| -> Pending<()> { game.note("begun"); pending() })> } 2
        { mem_sequence<act(bow), act(greet), future(|game| -> Pending<()> { game.note("begun"); pending() })> } "begun R R";
    a_result_arrives: { with<done: u8, from(|_| 0), mem_sequence<task(Go::new("a", 2), out(done)), act(|game| game.note(*done))>> } 1
        { with<done: u8, from(|_| 0), mem_sequence<act(bow), task(Go::new("a", 2), out(done)), act(|game| game.note(*done))>> } "a2 2 S";
    a_subtree_that_is_built_on_entry: { with<ticks: u8, from(|_| 3), tree(Visit::new(*ticks))> } 1
        { with<ticks: u8, from(|_| 9), sequence<cond(!no), tree(Visit::new(*ticks))>> } "a2 R a3 S"
        { with<ticks: u8, from(|_| 9), tree(Call::new(*ticks, 'x'))> } "greet +a a1 R";
}

#[test]
fn a_subtree_that_was_passed_in_is_edited() {
    saved_trees!(Longer(ticks: u8) { mem_sequence<act(greet), task(Go::new("a", *ticks)), act(bow)> });
    assert_eq!(resumed::<Telegraphed<Longer>>(Telegraphed::new(Visit::new(3)), 3, 2), "a2 R a3 bow S");
}

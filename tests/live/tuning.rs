//! A tuned tree does what the edited source would, or the value is refused.

use std::time::Duration;

use bt_core::Live;
use bt_core::prelude::*;
use serde_json::{Value, json};

use crate::page::*;
use crate::world::{self, World, hit, walk};

fn tune(page: &mut Page, node: u32, position: u8, text: &str) -> Value {
    page.send(json!({ "verb": "Tune", "agent": "1", "node": node, "position": position, "text": text }))
}

struct Game {
    tick: u32,
    random: fastrand::Rng,
}

impl Clock for Game {
    fn now(&self) -> Duration {
        Duration::from_millis(100) * self.tick
    }
}

impl Random for Game {
    fn next_u32(&mut self) -> u32 {
        self.random.u32(..)
    }
}

fn coin(game: &mut Game) -> Status {
    game.random.choice([Status::Success, Status::Failure, Status::Running]).unwrap()
}

fn urge(game: &Game) -> f32 {
    (game.tick % 10) as f32 / 10.0
}

/// The result of each of 600 ticks, with a trace of the numbers that it drew.
fn results(mut tick: impl FnMut(&mut Game) -> Status) -> Vec<(Status, u64)> {
    let mut game = Game { tick: 0, random: fastrand::Rng::with_seed(5) };
    let result = |now| {
        game.tick = now;
        (tick(&mut game), game.random.get_seed())
    };
    (0..600).map(result).collect()
}

#[track_caller]
fn agree<T: Tree<Game>>(written: fn() -> T, (node, position, text): (u32, u8, &str), mut edited: impl Tree<Game>) {
    let live = Live::start().unwrap();
    let mut page = Page::open(&live);
    page.order(json!({ "verb": "Pick", "agent": "1" }));
    let run = |id| {
        let mut tree = written();
        results(|game| tree.tick_with(game, &mut live.agent(id, "guard")))
    };
    let before = run(1);
    assert_eq!(tune(&mut page, node, position, text)["refusal"], Value::Null);
    let after = run(1);
    assert_ne!(after, before);
    assert_eq!(after, results(|game| edited.tick(game)));
    assert_eq!(run(2), before);
}

macro_rules! agree {
    ($([$($written:tt)*] $tuning:tt [$($edited:tt)*];)*) => {$(
        agree(|| bt!(for Game = $($written)*), $tuning, bt!(for Game = $($edited)*));
    )*};
}

#[test]
fn durations() {
    agree! {
        [wait<1s>] (0, 0, "250 MS") [wait<250ms>];
        [wait<1s>] (0, 0, "0s") [wait<0s>];
        [wait<0s>] (0, 0, "0.01min") [wait<600ms>];
        [random_wait<1s, 2s>] (0, 1, "5s") [random_wait<1s, 5s>];
        [timeout<1s, running>] (0, 0, ".3s") [timeout<300ms, running>];
        [delay<1s, act(coin)>] (0, 0, "0ms") [delay<0s, act(coin)>];
        [cooldown<1s, from = finish, act(coin)>] (0, 0, "2_000ms") [cooldown<2s, from = finish, act(coin)>];
        [every<1s, act(coin)>] (0, 0, "300000µs") [every<300ms, act(coin)>];
    }
}

#[test]
fn counts_up_to_what_the_counter_holds() {
    agree! {
        [wait_ticks<3>] (0, 0, "255") [wait_ticks<255>];
        [wait_ticks<3>] (0, 0, "0") [wait_ticks<0>];
        [wait_ticks<256>] (0, 0, "500") [wait_ticks<500>];
        [repeat<2, success>] (0, 0, "256") [repeat<256, success>];
        [retry<9, act(coin)>] (0, 0, "1") [retry<1, act(coin)>];
        [repeat<0, act(coin)>] (0, 0, "1") [repeat<1, act(coin)>];
        [limit<1, success>] (0, 0, "255") [limit<255, success>];
        [at_least<1, act(coin), act(coin)>] (0, 0, "2") [at_least<2, act(coin), act(coin)>];
        [at_least<1, act(coin), act(coin)>] (0, 0, "0") [at_least<0, act(coin), act(coin)>];
    }
}

#[test]
fn probabilities_weights_margins_and_scores() {
    agree! {
        [chance<0.1, success>] (0, 0, "0.75") [chance<0.75, success>];
        [random_selector<weight<1, success>, weight<1, wait_ticks<1>>>] (2, 1, "9")
        [random_selector<weight<1, success>, weight<9, wait_ticks<1>>>];
        [utility<margin = 0, score<urge, act(coin)>, score<0.5, running>>] (0, 0, "0.25")
        [utility<margin = 0.25, score<urge, act(coin)>, score<0.5, running>>];
        [utility<score<urge, success>, score<0.5, running>>] (2, 0, "-1") [utility<score<urge, success>, score<-1, running>>];
    }
}

bt! { struct Nap for Game = wait_ticks<2>; }

#[test]
fn it_holds_wherever_that_source_is_used_as_the_edit_would() {
    agree! {
        [mem_sequence<tree(Nap::new()), tree(Nap::new()), wait_ticks<2>>] (2, 0, "5")
        [mem_sequence<wait_ticks<5>, wait_ticks<5>, wait_ticks<2>>];
    }
}

#[test]
fn a_value_that_the_built_tree_cannot_take_is_refused() {
    let live = Live::start().unwrap();
    let mut tree = bt!(for World = parallel<
        wait_ticks<3>,
        repeat<3, act(hit)>,
        repeat<1, act(hit)>,
        timeout<1s, task(|_| world::Rest)>,
        chance<0.5, act(walk)>,
        at_least<1, act(walk)>,
        wait<{ Duration::from_secs(1) }>,
    >);
    let mut page = Page::showing(&live, &mut tree);
    for (node, text, refusal) in [
        (1, "256", "takes 0 to 255; for 256, edit the source"),
        (1, "1.5", "a count is a whole number"),
        (1, "-1", "a count is a whole number"),
        (2, "0", "takes 1 to 256"),
        (2, "257", "takes 1 to 256"),
        (4, "2", "takes only 1"),
        (6, "0s", "this timer cannot be 0"),
        (6, "2", "a duration has a unit"),
        (6, "-2s", "a duration is 0 or more"),
        (6, "1e300h", "too long"),
        (8, "50", "a probability is at most 1"),
        (8, "-0.1", "a probability cannot be negative"),
        (8, "NaN", "a probability is a number"),
        (10, "2", "takes 0 to 1"),
        (12, "2s", "no such literal"),
    ] {
        let update = tune(&mut page, node, 0, text);
        assert!(update["refusal"].as_str().is_some_and(|it| it.contains(refusal)), "{text}: {}", update["refusal"]);
        assert_eq!(update["orders"], json!([]));
    }
}

#[test]
fn the_edit_has_the_file_and_the_line_of_the_literal() {
    let (live, line) = (Live::start().unwrap(), line!());
    let mut tree = bt!(for World = utility<margin = 0.1, score<1, random_wait<"doze", 1s,
        1s>>>);
    let mut page = Page::showing(&live, &mut tree);
    for (node, position, text, line, before, after) in [
        (1, 1, "2.50 s", line + 2, r#"random_wait<"doze", 1s, 1s>"#, r#"random_wait<"doze", 1s, 2.5s>"#),
        (1, 2, ".5", line + 1, "score<1, …>", "score<0.5, …>"),
        (0, 0, "1", line + 1, "utility<margin = 0.1, …>", "utility<margin = 1, …>"),
    ] {
        let orders = tune(&mut page, node, position, text)["orders"].take();
        let edit = &orders.as_array().unwrap().last().unwrap()["edit"];
        let shown = ["file", "line", "before", "after"].map(|field| edit[field].clone());
        assert_eq!(shown, [json!(file!()), json!(line), json!(before), json!(after)]);
    }
}

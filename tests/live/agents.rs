//! The list of agents, and the recording of the one that is picked.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bt_core::prelude::*;
use bt_core::{Live, Observer, Recorder};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::page::*;
use crate::world::*;

bt! {
    struct Hunter for World = selector<sequence<"fight", cond(a), act(idle)>, task(Rest)>;
}

#[test]
fn agents_that_ticked_before_the_page_opened_are_listed_and_found() {
    let live = Live::start().unwrap();
    for id in 0..10_000 {
        play(&live, id, &mut Hunter::new(), if id == 4_321 { "a" } else { "-" });
    }
    let mut page = Page::open(&live);
    eventually(|| page.search("")["total"] == 10_000);
    assert_eq!(page.search("")["agents"].as_array().unwrap().len(), 100);
    let fighter = json!([{ "id": "4321", "name": "guard", "doing": "\"fight\" › idle", "silent": false }]);
    assert_eq!(page.search("Guard FIGHT")["agents"], fighter);
    assert_eq!(page.search("#32")["agents"][0]["id"], "32");
    assert_eq!(page.search("dragon")["found"], 0);
}

#[test]
fn any_ids_serve() {
    let live = Live::start().unwrap();
    let ids: Vec<_> =
        (1..=1_000).flat_map(|n: u64| [n << 32, u64::MAX - n, n.wrapping_mul(0x2545_f491_4f6c_dd1d)]).collect();
    let mut page = Page::open(&live);
    eventually(|| {
        ids.iter().for_each(|&id| _ = play(&live, id, &mut Hunter::new(), "-"));
        page.search("")["total"] == ids.len()
    });
    assert_eq!(page.search("18446744073709551614")["agents"][0]["id"], "18446744073709551614");
}

#[test]
fn the_list_keeps_up_and_drops_an_agent_that_has_gone() {
    let live = Live::start().unwrap();
    let (mut page, mut tree) = (Page::open(&live), Hunter::new());
    play(&live, 1, &mut tree, "-");
    play(&live, 2, &mut Hunter::new(), "-");
    let mut until = |holds: fn(Value) -> bool| {
        eventually(|| {
            play(&live, 1, &mut tree, "a");
            holds(page.search(""))
        });
    };
    until(|list| list["agents"][0]["doing"] == "\"fight\" › idle");
    until(|list| list["agents"][1]["silent"] == true && list["agents"][0]["silent"] == false);
    until(|list| list["total"] == 1);
}

#[test]
fn an_agent_that_is_not_picked_is_hardly_ever_observed() {
    let live = Live::start().unwrap();
    let mut page = Page::showing(&live, &mut Hunter::new());
    page.order(json!({ "verb": "Break", "agent": "1", "event": "Flicker" }));
    let mut tree = Hunter::new();
    let observed = (0..10_000).filter(|_| {
        let is_watching = live.agent(2, "guard").is_watching();
        play(&live, 2, &mut tree, "-");
        is_watching
    });
    assert!(observed.count() < 100);
}

#[test]
fn the_picked_agent_is_recorded_as_a_recorder_would() {
    let live = Live::start().unwrap();
    let (mut page, mut tree, mut recorder) = (Page::open(&live), Hunter::new(), Recorder::new(9));
    page.order(json!({ "verb": "Pick", "agent": "1" }));
    let mut agent = live.agent(1, "guard");
    for mut world in worlds("- a - - a a") {
        agent.attach("tick", world.tick);
        recorder.attach("tick", world.tick);
        tree.tick_with(&mut world, &mut (&mut agent, &mut recorder));
        play(&live, 2, &mut Hunter::new(), "a");
        page.poll();
    }
    let html = recorder.to_html();
    let json = html.split_once(r#"type="application/json">"#).unwrap().1.split_once('<').unwrap().0;
    let recorded: Value = serde_json::from_str(json).unwrap();
    assert_eq!(Value::from(page.steps.clone()), recorded["steps"]);

    assert_eq!(page.order(json!({ "verb": "Pause" }))["picked"]["doing"], "\"fight\" › idle");
    let counts = |trees: &Value| {
        let nodes = trees[0].as_array().unwrap().iter();
        nodes.map(|node| ["successes", "failures", "running", "halts"].map(|it| node[it].clone())).collect::<Vec<_>>()
    };
    assert_eq!(counts(&page.trees), counts(&recorded["trees"]));
    assert_eq!(page.trees[0][2]["time"]["ticks"], 6);
}

#[test]
fn a_page_that_does_not_read_costs_the_game_nothing_and_later_gets_the_last_ticks() {
    let live = Live::start().unwrap();
    let mut tree = Hunter::new();
    let mut page = Page::showing(&live, &mut tree);
    let mut run = |ticks| {
        for tick in 0..ticks {
            let facts = if tick % 7 == 0 { "a" } else { "" };
            tree.tick_with(&mut World { facts, tick }, live.agent(1, "guard").attach("tick", tick));
        }
    };
    run(4_000);
    // Each of the two lists that take answers to the roll call may have yet to be made.
    assert!(allocation_counter::measure(|| run(20_000)).count_total <= 2);

    page.steps.clear();
    page.poll();
    assert_eq!(page.each_step("tick"), Value::from_iter(20_402..=24_001));
}

#[test]
fn threads_share_it() {
    let live = Live::start().unwrap();
    let mut page = Page::showing(&live, &mut Hunter::new());
    page.order(json!({ "verb": "Break", "event": "Flicker" }));
    let mut trees = Vec::from_iter((0..500).map(|_| Hunter::new()));
    for _ in 0..10 {
        trees.par_iter_mut().enumerate().for_each(|(id, tree)| _ = play(&live, id as u64, tree, "- -"));
    }
    assert_eq!(page.poll()["paused"], false);
    assert_eq!(page.steps.last().unwrap()["tick"], 21);
}

#[test]
fn the_recording_goes_on_after_a_panic_and_a_change_of_tree() {
    let live = Live::start().unwrap();
    let mut tree = bt!(act(|world: &mut World| assert!(!a(world))));
    let mut page = Page::showing(&live, &mut tree);
    assert!(catch_unwind(AssertUnwindSafe(|| play(&live, 1, &mut tree, "a"))).is_err());
    play(&live, 1, &mut tree, "-");
    play(&live, 1, &mut Hunter::new(), "-");
    page.poll();
    assert_eq!((page.each_step("tick"), page.each_step("tree")), (json!([1, 2, 3]), json!([0, 0, 1])));
    assert_eq!(page.trees[1][1]["title"], "\"fight\"");
}

//! Pausing, stepping and what each breakpoint waits for.

use bt_core::Live;
use bt_core::prelude::*;
use serde_json::{Value, json};

use crate::page::*;
use crate::world::*;

fn risky(world: &World) -> Result<bool, &'static str> {
    if b(world) { Err("stale handle") } else { Ok(false) }
}

bt! {
    /// The ids are 0; 1, 2 and 3; 4; 5.
    struct Hunter for World = selector<sequence<"fight", cond(a), act(walk)>, cond(risky), task(Job)>;
}

/// The ticks of `script` that hit the breakpoint, and what the first said.
fn hits(event: &str, node: Option<u32>, script: &'static str) -> (Vec<u32>, Value) {
    let (live, mut tree) = (Live::start().unwrap(), Hunter::new());
    let mut page = Page::showing(&live, &mut tree);
    page.order(json!({ "verb": "Break", "agent": "1", "event": event, "node": node }));
    let (mut ticks, mut texts) = (Vec::new(), Vec::new());
    for mut world in worlds(script) {
        tree.tick_with(&mut world, &mut live.agent(1, "guard"));
        if live.is_paused() {
            ticks.push(world.tick);
            texts.push(page.poll()["hits"][0]["text"].take());
            page.order(json!({ "verb": "Continue" }));
        }
    }
    (ticks, texts.swap_remove(0))
}

#[test]
fn each_event_pauses_in_its_own_tick() {
    assert_eq!(hits("Start", Some(1), "- - a a - a"), (vec![2, 5], json!("\"fight\" started")));
    assert_eq!(hits("Start", Some(5), "- - s - x"), (vec![0, 3], json!("Job started")));
    assert_eq!(hits("Failure", Some(5), "- f - s"), (vec![1], json!("Job failed")));
    assert_eq!(hits("Halt", Some(5), "- a a - s"), (vec![1], json!("Job was halted")));
    assert_eq!(hits("Halt", Some(3), "a a - -"), (vec![2], json!("walk was halted")));
    assert_eq!(hits("Error", None, "- b ab"), (vec![1], json!("risky gave an error")));
    assert_eq!(hits("Error", Some(4), "- b ab"), (vec![1], json!("risky gave an error")));
    assert_eq!(hits("Flicker", None, "- a a a - - - a - - -"), (vec![8], json!("Job flickered")));
}

#[test]
fn a_breakpoint_for_this_agent_leaves_the_others_alone_and_outlasts_the_pick() {
    let (live, mut tree) = (Live::start().unwrap(), Hunter::new());
    let mut page = Page::showing(&live, &mut tree);
    page.order(json!({ "verb": "Break", "agent": "1", "event": "Start", "node": 3 }));
    page.order(json!({ "verb": "Pick", "agent": "2" }));
    play(&live, 2, &mut Hunter::new(), "- a");
    assert!(!live.is_paused());
    play(&live, 1, &mut tree, "a");
    assert!(live.is_paused());
    assert_eq!(page.poll()["picked"]["id"], "1");
}

#[test]
fn one_for_any_agent_picks_the_first_that_hits_it_with_the_ticks_that_led_there() {
    let live = Live::start().unwrap();
    let mut page = Page::open(&live);
    let serial = page.order(json!({ "verb": "Break", "event": "Flicker" }))["orders"][0]["serial"].take();
    for (id, script) in [(7, "- - -"), (8, "- a -"), (9, "a - a")] {
        play(&live, id, &mut Hunter::new(), script);
    }
    let update = page.poll();
    assert_eq!((&update["paused"], &update["picked"]["id"]), (&json!(true), &json!("8")));
    assert_eq!([0, 1].map(|nth| update["hits"][nth]["agent"].clone()), ["8", "9"]);
    assert_eq!(page.steps[1]["change"], "a became true; halted Job; started walk");
    assert_eq!(page.trees[0][5]["halts"], 1);

    page.order(json!({ "verb": "Cancel", "serial": serial }));
    page.order(json!({ "verb": "Continue" }));
    play(&live, 7, &mut Hunter::new(), "- a -");
    assert!(!live.is_paused());
}

#[test]
fn a_node_that_was_running_before_anyone_looked_does_not_start_but_a_new_agents_does() {
    let (live, mut old) = (Live::start().unwrap(), Hunter::new());
    let mut page = Page::showing(&live, &mut Hunter::new());
    play(&live, 2, &mut old, "a");
    eventually(|| page.search("")["total"] == 2);
    page.order(json!({ "verb": "Break", "event": "Start", "node": 3 }));
    play(&live, 2, &mut old, "a a");
    // Another tree has a node with that id too.
    play(&live, 3, &mut bt!(sequence<success, success, act(walk)>), "a");
    assert!(!live.is_paused());
    play(&live, 4, &mut Hunter::new(), "a");
    assert!(live.is_paused());
}

#[test]
fn a_step_lasts_until_the_picked_agent_has_ticked() {
    let (live, mut tree) = (Live::start().unwrap(), Hunter::new());
    assert_eq!(Page::open(&live).send(json!({ "verb": "Step" }))["refusal"], "pick the agent to step");
    let mut page = Page::showing(&live, &mut tree);
    page.order(json!({ "verb": "Pause" }));
    assert!(live.is_paused());
    page.order(json!({ "verb": "Step" }));
    play(&live, 2, &mut Hunter::new(), "-");
    assert!(!live.is_paused() && !live.is_paused());
    play(&live, 1, &mut tree, "-");
    assert!(live.is_paused());
    // A game that pays no heed is not held up.
    assert_eq!(play(&live, 1, &mut tree, "s"), [Status::Success]);
}

#[test]
fn a_reload_keeps_the_pause_and_the_orders_and_closing_the_page_ends_them() {
    let (live, mut tree) = (Live::start().unwrap(), Hunter::new());
    let mut page = Page::showing(&live, &mut tree);
    page.order(json!({ "verb": "Force", "agent": "1", "node": 5, "result": "Failure" }));
    page.order(json!({ "verb": "Pause" }));
    let steps = page.steps.clone();
    drop(page);

    let mut page = Page::open(&live);
    assert_eq!(page.poll()["paused"], true);
    assert_eq!(page.steps, steps);
    assert_eq!(play(&live, 1, &mut tree, "-"), [Status::Failure]);
    drop(page);

    eventually(|| !live.is_paused());
    assert_eq!(play(&live, 1, &mut tree, "-"), [Status::Running]);
}

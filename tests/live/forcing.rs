//! Forcing a leaf's result.

use bt_core::Live;
use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;
use serde_json::json;

use crate::page::*;
use crate::world::*;

bt! { struct Hunter for World = sequence<cond(!a), act(walk)>; }

#[test]
fn a_forced_leaf_gives_that_result_for_one_agent_until_it_is_cancelled() {
    let (live, mut tree) = (Live::start().unwrap(), Hunter::new());
    let mut page = Page::showing(&live, &mut tree);
    let mut force =
        |node: u32, result: &str| page.order(json!({ "verb": "Force", "agent": "1", "node": node, "result": result }));
    force(1, "Success");
    assert_eq!(play(&live, 1, &mut tree, "a"), [Running]);
    assert_eq!(play(&live, 2, &mut Hunter::new(), "a"), [Failure]);
    force(2, "Failure");
    let orders = force(2, "Success")["orders"].take();
    assert_eq!(orders.as_array().unwrap().len(), 2);
    assert_eq!(play(&live, 1, &mut tree, "a"), [Success]);
    page.order(json!({ "verb": "Cancel", "serial": orders[0]["serial"] }));
    assert_eq!(play(&live, 1, &mut tree, "a -"), [Failure, Success]);
}

#[test]
fn what_cannot_be_forced_is_refused() {
    let live = Live::start().unwrap();
    let mut page = Page::showing(&live, &mut Hunter::new());
    for (agent, node, refusal) in [
        (Some("1"), json!(0), "only a cond, an act or a task can be forced"),
        (Some("1"), json!(1), "a cond never runs"),
        (Some("1"), json!(3), "the agent has no such node"),
        (Some("1"), json!(null), "this command is not complete"),
        (Some("1"), json!({ "pick": 99, "tree": 0, "id": 2 }), "another agent has been picked meanwhile"),
        (Some("one"), json!(2), "an agent's id is a whole number"),
        (None, json!(2), "only a breakpoint can be for any agent"),
    ] {
        let update = page.send(json!({ "verb": "Force", "agent": agent, "node": node, "result": "Running" }));
        assert_eq!((&update["refusal"], &update["orders"]), (&json!(refusal), &json!([])));
    }
}

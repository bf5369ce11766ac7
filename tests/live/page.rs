//! A stand-in for the page, which talks to a game that the test ticks.

use std::net::TcpStream;
use std::time::{Duration, Instant};

use bt_core::Live;
use bt_core::prelude::*;
use serde_json::{Value, json};
use tungstenite::WebSocket;

use crate::world::*;

pub fn host(live: &Live) -> &str {
    live.url().split('/').nth(2).unwrap()
}

/// Waits for something that the server's thread does in its own time.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Ticks the agent once for each word of `script`.
pub fn play(live: &Live, id: u64, tree: &mut impl Tree<World>, script: &'static str) -> Vec<Status> {
    worlds(script).map(|mut world| tree.tick_with(&mut world, &mut live.agent(id, "guard"))).collect()
}

pub struct Page {
    pub socket: WebSocket<TcpStream>,
    /// All that it has been sent of the picked agent.
    pub steps: Vec<Value>,
    pub trees: Value,
    pick: Value,
}

impl Page {
    pub fn open(live: &Live) -> Self {
        let stream = TcpStream::connect(host(live)).unwrap();
        let (socket, _) = tungstenite::client(live.url().replace("http:", "ws:"), stream).unwrap();
        Self { socket, steps: Vec::new(), trees: Value::Null, pick: Value::Null }
    }

    /// A page that has picked agent 1 and seen its `tree` in one tick, after which that was reset.
    pub fn showing(live: &Live, tree: &mut impl Tree<World>) -> Self {
        let mut page = Self::open(live);
        page.order(json!({ "verb": "Pick", "agent": "1" }));
        play(live, 1, tree, "-");
        tree.reset_with(&mut World { facts: "", tick: 0 }, &mut live.agent(1, "guard"));
        page.poll();
        page
    }

    /// A `node` in the command is an id in the first tree.
    pub fn send(&mut self, mut command: Value) -> Value {
        if command["node"].is_number() {
            command["node"] = json!({ "pick": self.pick, "tree": 0, "id": command["node"] });
        }
        self.socket.send(command.to_string().into()).unwrap();
        let update: Value = serde_json::from_str(self.socket.read().unwrap().to_text().unwrap()).unwrap();
        if update["pick"] != self.pick {
            (self.pick, self.steps) = (update["pick"].clone(), Vec::new());
        }
        self.steps.extend(update["recording"]["steps"].as_array().unwrap().iter().cloned());
        if update["recording"]["trees"] != json!([]) {
            self.trees = update["recording"]["trees"].clone();
        }
        update
    }

    /// Sends a command that must be carried out.
    #[track_caller]
    pub fn order(&mut self, command: Value) -> Value {
        let update = self.send(command);
        assert_eq!(update["refusal"], Value::Null);
        update
    }

    /// Catches up with the game.
    pub fn poll(&mut self) -> Value {
        std::iter::repeat_with(|| self.order(json!({ "verb": "Poll" }))).find(|update| update["more"] == false).unwrap()
    }

    pub fn search(&mut self, text: &str) -> Value {
        self.order(json!({ "verb": "Search", "text": text }))["list"].take()
    }

    pub fn each_step(&self, field: &str) -> Value {
        self.steps.iter().map(|step| step[field].clone()).collect()
    }
}

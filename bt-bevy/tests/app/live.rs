//! The live debugger, steered as its page would.

use core::time::Duration;
use std::net::TcpStream;
use std::time::Instant;

use bevy_app::prelude::*;
use bevy_time::{Time, Virtual};
use bt_bevy::prelude::*;
use bt_bevy::{LiveTrees, LiveTreesPlugin};
use serde_json::{Value, json};

use crate::game::{self, Guard, Position, app_with, position, run};
use crate::time::{self, Sleeper, fall_asleep, frames_to_wake};

fn game() -> App {
    let sleepers = TreePlugin::<Sleeper>::new(Update, time::context).parallel();
    app_with((sleepers, LiveTreesPlugin, TreePlugin::<Guard>::new(Update, game::context)))
}

/// Gives a function that sends a command, and gives the game's answer.
fn open_page(app: &App) -> impl FnMut(&str) -> Value + use<> {
    let url = app.world().resource::<LiveTrees>().url();
    let stream = TcpStream::connect(url.split('/').nth(2).unwrap()).unwrap();
    let (mut socket, _) = tungstenite::client(url.replace("http:", "ws:"), stream).unwrap();
    move |verb| {
        socket.send(json!({ "verb": verb, "text": "" }).to_string().into()).unwrap();
        serde_json::from_str(socket.read().unwrap().to_text().unwrap()).unwrap()
    }
}

#[test]
fn each_tree_of_each_agent_is_listed() {
    let mut app = game();
    let both = app.world_mut().spawn((Sleeper::new(), Guard::new(), Position(0))).id();
    let (mut send, deadline) = (open_page(&app), Instant::now() + Duration::from_secs(60));
    let agents = loop {
        app.update();
        match send("Search")["list"]["agents"].take() {
            Value::Array(agents) if agents.len() == 2 => break agents,
            _ => assert!(Instant::now() < deadline),
        }
    };
    let mut names = Vec::from_iter(agents.iter().map(|agent| agent["name"].as_str().unwrap()));
    names.sort_unstable();
    assert_eq!(names, [format!("Guard {both}"), format!("Sleeper {both}")]);
}

#[test]
fn trees_and_their_clock_stand_still_in_a_pause() {
    let mut app = game();
    let guard = app.world_mut().spawn((Guard::new(), Position(0))).id();
    let (sleeper, mut send) = (fall_asleep(&mut app), open_page(&app));
    let now = |app: &App| app.world().resource::<TreeClock>().now(app.world().resource());
    let before = now(&app);
    send("Pause");
    run(&mut app, 30);
    assert_eq!((now(&app), position(&app, guard)), (before, 4));
    send("Continue");
    assert_eq!(frames_to_wake(&mut app, sleeper), Some(7));

    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    for verb in ["Pause", "Continue"] {
        send(verb);
        app.update();
    }
    assert!(app.world().resource::<Time<Virtual>>().is_paused(), "the game's own pause lasts");
}

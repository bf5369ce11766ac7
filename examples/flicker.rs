//! A guard trembles at the end of his leash. Writes the replay that shows why; docs/debugging.md walks through it.
//!
//! `cargo run --example flicker` has the fault, and `cargo run --example flicker -- fixed` does not.
//! With `-- live`, the game keeps running and is watched in a browser.

use std::time::Duration;
use std::{io, thread};

use bt_core::prelude::*;
use bt_core::{Live, Recorder};

/// How far from his post the guard may go, and how far he sees, in centimetres.
const LEASH: i32 = 600;
const SIGHT: i32 = 500;

/// Positions along a corridor, with the guard's post at 0.
struct Game {
    guard: i32,
    player: i32,
}

fn strayed(game: &Game) -> bool {
    game.guard > LEASH
}

fn sees_player(game: &Game) -> bool {
    game.player - game.guard < SIGHT
}

fn in_reach(game: &Game) -> bool {
    game.player - game.guard < 50
}

fn strike(_: &mut Game) {}

fn chase(game: &mut Game) -> Status {
    game.guard += 12;
    Status::Running
}

fn walk_home(game: &mut Game) -> Status {
    game.guard = (game.guard - 12).max(0);
    if game.guard == 0 { Status::Success } else { Status::Running }
}

bt! {
    struct Trembling for Game = selector<
        sequence<"leash", cond(strayed), act(walk_home)>,
        tree(Duty::new()),
    >;

    struct Steady for Game = selector<
        mem_sequence<"leash", cond(strayed), act(walk_home)>,
        tree(Duty::new()),
    >;

    struct Duty for Game = selector<
        sequence<"fight", cond(in_reach), act(strike)>,
        sequence<"hunt", cond(sees_player), act(chase)>,
        running<"stand watch">,
    >;
}

/// The frames in which the player comes near, backs away to just beyond the leash, waits there, and leaves.
const FRAMES: u32 = 180;

impl Game {
    const START: Self = Self { guard: 0, player: 750 };

    fn move_player(&mut self, frame: u32) {
        self.player += match frame {
            ..30 => -10,
            30..70 => 8,
            70..125 => 0,
            _ => 20,
        };
    }
}

fn record(mut ai: impl Tree<Game>) -> io::Result<()> {
    let (mut game, mut recorder) = (Game::START, Recorder::new(600));
    for frame in 0..FRAMES {
        game.move_player(frame);
        recorder.attach("from post", game.guard);
        recorder.attach("to player", game.player - game.guard);
        ai.tick_with(&mut game, &mut recorder);
    }

    let changes = recorder.changes();
    println!("{} changes of branch, beginning with:", changes.len());
    for change in changes.iter().take(4) {
        println!("{change}");
    }
    std::fs::write("flicker.html", recorder.to_html())?;
    println!("Open flicker.html to step through them.");
    Ok(())
}

/// Plays the scene over and over, for three guards who are a second apart.
fn play<T: Tree<Game>>(new: fn() -> T) -> io::Result<()> {
    let live = Live::start()?;
    println!("Open {}", live.url());
    let mut guards = [0, 60, 120].map(|delay| (new(), Game::START, delay));
    let mut now = 0;
    loop {
        thread::sleep(Duration::from_millis(16));
        if live.is_paused() {
            continue;
        }
        for (id, (ai, game, delay)) in (1..).zip(&mut guards).filter(|(_, (_, _, delay))| now >= *delay) {
            let (frame, mut agent) = ((now - *delay) % FRAMES, live.agent(id, "guard"));
            if frame == 0 {
                *game = Game::START;
            }
            game.move_player(frame);
            agent.attach("from post", game.guard).attach("to player", game.player - game.guard);
            ai.tick_with(game, &mut agent);
        }
        now += 1;
    }
}

fn main() -> io::Result<()> {
    let has = |word| std::env::args().any(|argument| argument == word);
    match (has("live"), has("fixed")) {
        (false, false) => record(Trembling::new()),
        (false, true) => record(Steady::new()),
        (true, false) => play(Trembling::new),
        (true, true) => play(Steady::new),
    }
}

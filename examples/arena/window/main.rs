//! The arena in a window: keys in, pictures out. The game itself is in `../src`.

mod field;
mod panel;
mod style;

use std::time::Duration;

use arena::{Game, Input, SIZE};
use bt_core::Live;
use macroquad::prelude::*;

use style::Pen;

/// The guards that the game starts with, which are drawn in full.
const VETERANS: usize = 14;
const MOB: usize = 10_000;
const SCREEN: Vec2 = vec2(SIZE.x + panel::WIDTH, SIZE.y);
const REPLAY: &str = "guard.html";

fn window() -> Conf {
    Conf {
        window_title: "bt! arena".into(),
        window_width: SCREEN.x as i32,
        window_height: SCREEN.y as i32,
        high_dpi: true,
        sample_count: 4,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    let mut game = Game::new(3);
    game.spawn(VETERANS);
    let (mut pen, mut panel, mut paused) = (Pen::new(), panel::Panel::default(), false);

    while !is_key_pressed(KeyCode::Escape) {
        let camera = pen.fit_to_window(SCREEN);
        let mouse = camera.screen_to_world(mouse_position().into());
        if is_mouse_button_pressed(MouseButton::Left) && mouse.x < SIZE.x {
            game.watch_at(mouse);
        }
        for key in get_keys_pressed() {
            match key {
                KeyCode::G => game.spawn(MOB),
                KeyCode::C => game.keep(VETERANS),
                KeyCode::P => paused = !paused,
                KeyCode::R => panel.announce(write_replay(&game)),
                KeyCode::L => panel.announce(debug_live(&mut game)),
                _ => {}
            }
        }
        if !paused {
            game.update(input(mouse), Duration::from_secs_f32(get_frame_time()));
        }

        clear_background(style::PANEL);
        field::draw(&game, &pen);
        panel.draw(&game, paused || game.is_held(), &pen);
        next_frame().await;
    }
}

fn input(mouse: Vec2) -> Input {
    let held = |keys: [KeyCode; 2]| f32::from(keys.into_iter().any(is_key_down));
    let right = held([KeyCode::D, KeyCode::Right]) - held([KeyCode::A, KeyCode::Left]);
    let down = held([KeyCode::S, KeyCode::Down]) - held([KeyCode::W, KeyCode::Up]);
    let throws = is_key_pressed(KeyCode::E) || is_mouse_button_pressed(MouseButton::Right);
    Input { walk: vec2(right, down), strike: is_key_pressed(KeyCode::Space), throw: throws.then_some(mouse) }
}

/// Starts the debugger if need be, and opens its page. Returns what to tell the player.
fn debug_live(game: &mut Game) -> String {
    let url = match game.live.take().map_or_else(Live::start, Ok) {
        Ok(live) => game.live.insert(live).url().to_owned(),
        Err(error) => return format!("Cannot start the debugger: {error}"),
    };
    println!("The debugger is at {url}");
    // A browser that runs in the terminal would not return until it is closed.
    std::thread::spawn(move || webbrowser::open(&url));
    "Opening the debugger. Its address is in the terminal.".into()
}

/// Returns what to tell the player.
fn write_replay(game: &Game) -> String {
    let Some(watch) = game.watch() else { return "Click a guard first.".into() };
    match std::fs::write(REPLAY, watch.recorder.to_html()) {
        Ok(()) => format!("Wrote {REPLAY}: open it in a browser."),
        Err(error) => format!("Cannot write {REPLAY}: {error}"),
    }
}

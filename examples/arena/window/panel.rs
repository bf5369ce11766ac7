//! Draws the side panel: the AI's cost, what the guards are doing, the watched guard and the keys.

use arena::{Game, SIZE, Watch};
use macroquad::prelude::*;

use crate::style::{self, BRIGHT, DIM, PLAYER, Pen, look_of};

pub const WIDTH: f32 = 380.0;
const MARGIN: f32 = 24.0;
const LEFT: f32 = SIZE.x + MARGIN;
const INNER: f32 = WIDTH - 2.0 * MARGIN;
const TEXT: f32 = 13.0;
const LINE: f32 = 19.0;
const COLUMNS: usize = 42;

const KEYS: [(&str, &str); 9] = [
    ("WASD", "move"),
    ("G", "10,000 more"),
    ("Space", "strike"),
    ("C", "clear them"),
    ("E", "throw stone"),
    ("P", "pause"),
    ("Click", "watch guard"),
    ("R", "write replay"),
    ("L", "debug live"),
];

#[derive(Default)]
pub struct Panel {
    /// Smoothed, so that it can be read.
    ai_seconds: f64,
    notice: String,
    notice_until: f64,
}

impl Panel {
    pub fn announce(&mut self, notice: String) {
        (self.notice, self.notice_until) = (notice, get_time() + 5.0);
    }

    pub fn draw(&mut self, game: &Game, paused: bool, pen: &Pen) {
        let smoothing = f64::from(4.0 * get_frame_time()).min(1.0);
        self.ai_seconds += smoothing * (game.ai_time.as_secs_f64() - self.ai_seconds);

        draw_rectangle(SIZE.x, 0.0, WIDTH, SIZE.y, style::PANEL);
        draw_rectangle(SIZE.x, 0.0, 1.0, SIZE.y, style::STONE);
        pen.write("bt! arena", vec2(LEFT, 44.0), 22.0, BRIGHT);
        let status = if paused { "paused".into() } else { format!("knocked out {}×", game.player.defeats) };
        right_aligned(&status, 44.0, pen);

        self.cost(game, 72.0, pen);
        census(game, 180.0, pen);
        match game.watch() {
            Some(watch) => watched(game, watch, 326.0, pen),
            None => {
                heading("WATCH A GUARD", 326.0, pen);
                pen.write("Click one to see inside its tree.", vec2(LEFT, 372.0), TEXT, DIM);
            }
        }
        keys(577.0, pen);
        if get_time() < self.notice_until {
            pen.tag(&self.notice, vec2(SIZE.x / 2.0, SIZE.y - 28.0), BRIGHT);
        }
    }

    fn cost(&self, game: &Game, top: f32, pen: &Pen) {
        let guards = game.guards().len();
        heading("AI TIME A FRAME", top, pen);
        pen.write(&format!("{:.3} ms", self.ai_seconds * 1e3), vec2(LEFT, top + 64.0), 34.0, PLAYER);
        right_aligned(&format!("{guards} guards"), top + 64.0, pen);
        let each = format!("{:.0} ns each to sense, decide and move", self.ai_seconds * 1e9 / guards as f64);
        pen.write(&each, vec2(LEFT, top + 90.0), TEXT, DIM);
    }
}

fn heading(text: &str, top: f32, pen: &Pen) {
    draw_rectangle(LEFT, top, INNER, 1.0, style::STONE);
    pen.write(text, vec2(LEFT, top + 22.0), 11.0, DIM);
}

fn right_aligned(text: &str, baseline: f32, pen: &Pen) {
    pen.write(text, vec2(LEFT + INNER - Pen::width(text, TEXT), baseline), TEXT, BRIGHT);
}

/// The baselines below a heading.
fn lines(top: f32) -> impl Iterator<Item = f32> {
    (0u8..).map(move |line| top + 46.0 + LINE * f32::from(line))
}

fn census(game: &Game, top: f32, pen: &Pen) {
    heading("DOING", top, pen);
    for (doing, y) in style::DOINGS.into_iter().zip(lines(top)) {
        let (name, colour) = look_of(doing);
        let count = game.guards().iter().filter(|guard| guard.doing == doing).count();
        pen.write(name, vec2(LEFT, y), TEXT, colour);
        style::bar(vec2(LEFT + 104.0, y - 8.0), vec2(170.0, 7.0), count as f32 / game.guards().len() as f32, colour);
        right_aligned(&count.to_string(), y, pen);
    }
}

fn watched(game: &Game, watch: &Watch, top: f32, pen: &Pen) {
    let colour = look_of(game.guards()[watch.guard].doing).1;
    heading(&format!("GUARD {}: LIVE PATH", watch.guard), top, pen);
    let path = watch.recorder.active_path();
    for (line, y) in textwrap::wrap(&path, COLUMNS).iter().zip(lines(top)).take(2) {
        pen.write(line, vec2(LEFT, y), TEXT, colour);
    }

    let top = top + 82.0;
    heading("WHY IT CHANGED", top, pen);
    let (changes, mut baselines) = (watch.recorder.changes(), lines(top).take(6));
    for (change, colour) in changes.iter().rev().zip([BRIGHT, DIM, DIM]) {
        let text = change.to_string();
        let wrapped = textwrap::wrap(&text, textwrap::Options::new(COLUMNS).subsequent_indent("  "));
        if wrapped.len() > baselines.size_hint().0 {
            break;
        }
        for (line, y) in wrapped.iter().zip(&mut baselines) {
            pen.write(line, vec2(LEFT, y), TEXT, colour);
        }
    }
}

fn keys(top: f32, pen: &Pen) {
    heading("KEYS", top, pen);
    for (row, y) in KEYS.chunks(2).zip(lines(top)) {
        for ((key, effect), (x, gap)) in row.iter().zip([(LEFT, 54.0), (LEFT + 190.0, 24.0)]) {
            pen.write(key, vec2(x, y), TEXT, BRIGHT);
            pen.write(effect, vec2(x + gap, y), TEXT, DIM);
        }
    }
}

//! Writes the pages and diagrams that the viewer's tests open into the current directory.

use std::fs::write;
use std::io;
use std::time::Duration;

use bt_core::Recorder;
use bt_core::prelude::*;

/// A task that needs `self.0` ticks.
struct Work(u32);

impl Task<Town> for Work {
    fn tick(&mut self, town: &mut Town) -> Status {
        if town.tick.is_multiple_of(self.0) { Status::Success } else { Status::Running }
    }
}

struct Town {
    tick: u32,
}

impl Town {
    /// Holds in one stretch of `length` ticks out of `stretches`.
    fn is_turn(&self, turn: u32, length: u32, stretches: u32) -> bool {
        self.tick / length % stretches == turn
    }
}

fn alarm(town: &Town) -> bool {
    town.tick == 7_000
}

fn hide(_: &mut Town) -> Status {
    Status::Running
}

fn urge(town: &Town) -> f32 {
    (town.tick % 50) as f32 / 50.0
}

bt! {
    struct Chore(turn: u32) for Town = guard<
        cond("is due", |town| town.is_turn(*turn, 130, 7)),
        mem_sequence<task("walk there", Work(23)), utility<score<urge, task("work", Work(61))>, score<0.2, wait_ticks<9>>>>,
    >;
    struct Trade(turn: u32) for Town = guard<cond("in season", |town| town.is_turn(*turn, 1_150, 8)), selector<
        tree("fetch", Chore::new(0)), tree("carry", Chore::new(1)), tree("mend", Chore::new(2)),
        tree("build", Chore::new(3)), tree("sell", Chore::new(4)), tree("clean", Chore::new(5)),
        tree("rest", Chore::new(6)),
    >>;
    struct Villager for Town = selector<
        sequence<"panic", cond(alarm), act(hide)>,
        tree("farmer", Trade::new(0)), tree("miller", Trade::new(1)), tree("baker", Trade::new(2)),
        tree("smith", Trade::new(3)), tree("fisher", Trade::new(4)), tree("hunter", Trade::new(5)),
        tree("mason", Trade::new(6)), tree("weaver", Trade::new(7)), tree("king", Trade::new(8)),
    >;
}

fn large() -> io::Result<()> {
    let (mut ai, mut recorder) = (Villager::new(), Recorder::new(10_000));
    for tick in 1..=10_000 {
        recorder.attach("hunger", tick % 1_700);
        recorder.attach("daylight", format_args!("{:.2}", (tick as f32 / 400.0).sin()));
        recorder.attach("weather", if tick % 3_000 < 900 { "rain" } else { "sun" });
        ai.tick_with(&mut Town { tick }, &mut recorder);
    }
    write("large.html", recorder.to_html())?;
    write("large.dot", ai.to_dot())
}

const MARKUP: &str = "</script><img src=x onerror=\"document.title='run'\"><!--";

/// Every kind of markup that a page, DOT or Mermaid might act on.
fn hostile() -> io::Result<()> {
    let mut ai = bt!(selector<"</script><img src=x onerror=\"document.title='run'\"><!--",
        cond("경비병 \"순찰\" 'a' \\N \\", |tick: &u32| *tick == 1),
        failure<"&amp; #35; `**bold**` $$x^2$$ fa:fa-car %%{init: {}}%% \n ]) --> end; style a:#f00;">,
        act(|tick: &mut u32| "<b>{a|b}</b>".len() < *tick as usize),
        running<"\"the recording\" $& [a](b) 1. www.a.b direction LR">,
    >);
    let mut recorder = Recorder::new(9);
    for mut tick in 0..2 {
        recorder.attach(MARKUP, MARKUP);
        recorder.attach("체력", f32::NAN);
        ai.tick_with(&mut tick, &mut recorder);
    }
    write("hostile.html", recorder.to_html())?;
    write("hostile.txt", format!("{ai:?}"))?;
    write("hostile.dot", ai.to_dot())?;
    write("hostile.mmd", ai.to_mermaid())
}

/// One tree, a halt, and then another tree.
fn swapped() -> io::Result<()> {
    let (town, mut recorder) = (&mut Town { tick: 1 }, Recorder::new(9));
    let mut first = Chore::new(0);
    first.tick_with(town, &mut recorder);
    first.halt_with(town, &mut recorder);
    bt!(act(hide)).tick_with(town, &mut recorder);
    write("swapped.html", recorder.to_html())
}

/// Errors that end ticks 4 and 5.
fn erring() -> io::Result<()> {
    fn alarm(town: &Town) -> Result<bool, &'static str> {
        match town.tick {
            4 => Err("stale handle"),
            5 => Err(MARKUP),
            _ => Ok(false),
        }
    }
    let mut ai = bt!(for Town -> Result<Status, &'static str> = selector<sequence<cond(alarm), success>, act(hide)>);
    let mut recorder = Recorder::new(9);
    (1..=8).for_each(|tick| _ = ai.tick_with(&mut Town { tick }, &mut recorder));
    write("erring.html", recorder.to_html())
}

/// An event in tick 2, a resumption in tick 3, and a hold in tick 5.
fn interrupted() -> io::Result<()> {
    let mut ai = bt!(selector<
        on_event<"bell", _bell: (), from(|town: &mut Town| (town.tick == 2).then_some(())), success>,
        resumable<sequence<"work", cond(!alarm), mem_sequence<wait_ticks<1>, uninterruptible<act(hide)>>>>,
    >);
    let mut recorder = Recorder::new(9);
    (1..=5).for_each(|tick| _ = ai.tick_with(&mut Town { tick }, &mut recorder));
    write("interrupted.html", recorder.to_html())
}

/// A leaf that is slow in one tick of 600, beside some that are called in each.
fn slow() -> io::Result<()> {
    fn plan(town: &mut Town) {
        if town.tick == 412 {
            std::thread::sleep(Duration::from_millis(200));
        }
    }
    let mut ai = bt!(sequence<cond(!alarm), invert<invert<sequence<"think", cond(!alarm), act(plan)>>>, act(hide)>);
    let mut recorder = Recorder::default();
    (1..=600).for_each(|tick| _ = ai.tick_with(&mut Town { tick }, &mut recorder));
    write("slow.html", recorder.to_html())
}

/// 18 branches that run side by side, with labels in several scripts.
fn wide() -> io::Result<()> {
    macro_rules! limbs {
        ($($label:literal)*) => {
            bt!(selector<cond(alarm), parallel<$(repeat<$label, forever, mem_sequence<task(Work(7)), wait_ticks<3>>>),*>>)
        };
    }
    let mut ai = limbs!("👩‍🚀 ❤️" "ที่นี่" "नमस्ते" "say \"hi\"" "e" "f" "g" "h" "i" "j" "k" "l" "m" "n" "o" "p" "q"
        "the last of the limbs, whose name is far too long for its row");
    let mut recorder = Recorder::default();
    (1..=100).for_each(|tick| _ = ai.tick_with(&mut Town { tick }, &mut recorder));
    write("wide.html", recorder.to_html())
}

fn main() -> io::Result<()> {
    large()?;
    hostile()?;
    swapped()?;
    erring()?;
    interrupted()?;
    slow()?;
    wide()?;
    write("empty.html", Recorder::new(9).to_html())
}

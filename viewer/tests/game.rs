//! The running game that the viewer's tests watch. It prints its address, and ends when its input does.

use std::time::Duration;
use std::{io, thread};

use bt_core::Live;
use bt_core::prelude::*;

struct Guard {
    id: u64,
    frame: u32,
}

impl Clock for Guard {
    fn now(&self) -> Duration {
        Duration::from_millis(10) * self.frame
    }
}

/// One guard is jumpy.
fn startled(guard: &Guard) -> bool {
    guard.id == 777 && guard.frame.is_multiple_of(40)
}

fn hide(_: &mut Guard) -> Status {
    Status::Running
}

bt! {
    struct Sentry for Guard = selector<
        sequence<"panic", cond(startled), act(hide)>,
        mem_sequence<"patrol", wait_ticks<"look", 20>, wait<"rest", 300ms>>,
    >;
}

fn main() -> io::Result<()> {
    let live = Live::start()?;
    println!("{}", live.url());
    let input = thread::spawn(|| io::stdin().lines().count());
    let (mut sentries, mut frame) = (Vec::from_iter((0..1_000).map(|_| Sentry::new())), 0);
    while !input.is_finished() {
        thread::sleep(Duration::from_millis(16));
        if live.is_paused() {
            continue;
        }
        frame += 1;
        for (id, ai) in (0..).zip(&mut sentries) {
            let name = if id == 5 { "<img src=x> 대장" } else { "guard" };
            ai.tick_with(&mut Guard { id, frame }, live.agent(id, name).attach("frame", frame));
        }
    }
    Ok(())
}

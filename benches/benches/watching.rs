//! What it costs to watch the guard, beside a plain tick.

use std::collections::VecDeque;
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use bt_benches::agent::{Agent, Situation};
use bt_benches::contest::{Contests, Side, Sides};
use bt_benches::guard::Guard;
use bt_benches::scene::Scene;
use bt_core::prelude::*;
use bt_core::{Live, Recorder};

const PICK: &str = r#"{"verb":"Pick","agent":"0"}"#;
const BREAK_FOR_ANY: &str = r#"{"verb":"Break","event":"Error"}"#;

fn recorded(scene: &Scene<Agent>, period: u32) -> Box<dyn Side> {
    let brain = || (Guard::new(), Recorder::new(600).time_every(period));
    scene.looping(brain, |(tree, recorder), agent| tree.tick_with(agent, recorder))
}

/// All the agents report to a debugger. If there are `commands`, a page sends them and then keeps polling.
fn reporting(scene: &Scene<Agent>, id_of: impl Fn(u64) -> u64 + 'static, commands: &'static [&str]) -> Box<dyn Side> {
    let live = Live::start().unwrap();
    if !commands.is_empty() {
        let stream = TcpStream::connect(live.url().split('/').nth(2).unwrap()).unwrap();
        let (mut socket, _) = tungstenite::client(live.url().replace("http:", "ws:"), stream).unwrap();
        let mut send = move |command: &str| socket.send(command.into()).is_ok() && socket.read().is_ok();
        assert!(commands.iter().all(|command| send(command)));
        thread::spawn(move || {
            while send(r#"{"verb":"Poll"}"#) {
                thread::sleep(Duration::from_millis(30));
            }
        });
    }
    scene.side(Guard::new, move |trees, agents| {
        for ((tree, agent), index) in trees.iter_mut().zip(agents).zip(0..) {
            tree.tick_with(agent, &mut live.agent(id_of(index), "guard"));
        }
    })
}

/// A side in a game of 60 frames a second. The debugger's roll call goes by the clock, and falls in few frames.
struct Paced {
    side: Box<dyn Side>,
    /// Its share of a frame.
    rest: Duration,
    /// A round gives the sum of the last half second, so that the median of the rounds includes those frames.
    lately: VecDeque<(Duration, usize)>,
}

fn paced(sides: Sides) -> Sides {
    let rest = Duration::from_millis(16) / sides.len() as u32;
    sides.into_iter().map(|(name, side)| (name, Box::new(Paced { side, rest, lately: VecDeque::new() }) as _)).collect()
}

impl Side for Paced {
    fn round(&mut self) -> (Duration, usize) {
        thread::sleep(self.rest);
        self.lately.truncate(29);
        self.lately.push_front(self.side.round());
        self.lately.iter().fold((Duration::ZERO, 0), |sum, round| (sum.0 + round.0, sum.1 + round.1))
    }

    fn checksum(&self) -> u64 {
        self.side.checksum()
    }
}

fn main() {
    let mut contests = Contests::from_args();
    for (name, change) in [("steady", 0.03), ("restless", 1.0)] {
        let scene = Scene::<Agent> { agents: 1, change, situation: Situation::random };
        contests.run("guard", name, || {
            vec![
                ("recorded", recorded(&scene, 1)),
                ("tick", scene.looping(Guard::new, |tree, agent| tree.tick(agent))),
                (
                    "no recorder",
                    scene.looping(
                        || (Guard::new(), None::<Box<Recorder>>),
                        |(tree, none), agent| tree.tick_with(agent, none),
                    ),
                ),
                ("not timed", recorded(&scene, 0)),
                (
                    "with a value",
                    scene.looping(
                        || (Guard::new(), Recorder::new(600)),
                        |(tree, recorder), agent| {
                            recorder.attach("health", agent.is.health);
                            tree.tick_with(agent, recorder)
                        },
                    ),
                ),
            ]
        });
    }

    let scene = Scene::<Agent> { agents: 10_000, change: 0.03, situation: Situation::random };
    let tick = || scene.looping(Guard::new, |tree, agent| tree.tick(agent));
    contests.run("live", "unpicked", || {
        paced(vec![
            ("page open", reporting(&scene, |index| index, &[PICK])),
            ("tick", tick()),
            ("no page", reporting(&scene, |index| index, &[])),
            ("scattered ids", reporting(&scene, |index| index.wrapping_mul(0x2545_f491_4f6c_dd1d), &[PICK])),
        ])
    });
    contests.run("live", "breakpoint", || {
        paced(vec![("for any agent", reporting(&scene, |index| index, &[BREAK_FOR_ANY])), ("tick", tick())])
    });
    contests.print(|ratio| ratio);
}

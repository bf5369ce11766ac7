//! A tree of 56 nodes, with eight tasks, five gates, and a subtree. The checked-in saves are of it, so it must not change.

use std::time::Duration;

use bt_core::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone)]
pub struct Town {
    time: Duration,
    seed: u64,
    deeds: u64,
}

impl Town {
    /// True for one spell in `odds`. A spell is 16 ticks.
    fn is(&self, topic: u64, odds: u64) -> bool {
        let spell = self.time.as_millis() as u64 / 1600;
        fastrand::Rng::with_seed(self.seed << 32 | topic << 16 | spell).fork().u64(..odds) == 0
    }

    fn note(&mut self, deed: u64) {
        self.deeds = self.deeds.wrapping_mul(31).wrapping_add(deed);
    }

    /// Gives a hash of all that the tree has done.
    pub fn play(&mut self, tree: &mut impl Tree<Self>, ticks: u64) -> u64 {
        for _ in 0..ticks {
            tree.tick(self);
            self.time += Duration::from_millis(100);
        }
        self.deeds
    }
}

impl Clock for Town {
    fn now(&self) -> Duration {
        self.time
    }
}

macro_rules! leaves {
    (cond: $($cond:ident $odds:literal)*; act: $($act:ident)*; task: $($task:ident)*) => {
        $(fn $cond(town: &Town) -> bool {
            town.is(stringify!($cond).bytes().map(u64::from).sum(), $odds)
        })*
        $(fn $act(town: &mut Town) {
            town.note(stringify!($act).len() as u64);
        })*
        $(
            #[derive(Default, Serialize, Deserialize)]
            struct $task {
                progress: u8,
                effort: f32,
            }

            impl Task<Town> for $task {
                fn start(&mut self, _: &mut Town) {
                    self.progress = 0;
                }

                fn tick(&mut self, town: &mut Town) -> Status {
                    (self.progress, self.effort) = (self.progress + 1, self.effort + 0.25);
                    town.note(self.effort.to_bits().into());
                    if self.progress < 8 { Status::Running } else { Status::Success }
                }
            }
        )*
    };
}

leaves! {
    cond: on_fire 40 hurt 20 threatened 12 armed 2 greeted 8 has_news 2 hungry 6 has_food 2 sleepy 8 on_duty 2;
    act: scream drink draw shout give_gift wave gossip pay yawn clock_in clock_out whistle;
    task: Flee Heal Fight Hide Eat Sleep Work Stroll
}

bt! {
    #[derive(Serialize, Deserialize)]
    struct Shift for Town = mem_sequence<act(clock_in), repeat<3, task(Work::default())>, wait<500ms>, act(clock_out)>;

    #[derive(Serialize, Deserialize)]
    pub struct Townsman for Town = selector<
        sequence<cond(on_fire), once<act(scream)>, task(Flee::default())>,
        sequence<cond(hurt), selector<limit<2, act(drink)>, task(Heal::default())>>,
        sequence<cond(threatened), if_else<cond(armed),
            mem_sequence<act(draw), timeout<3s, task(Fight::default())>>,
            mem_sequence<cooldown<5s, act(shout)>, task(Hide::default())>,
        >>,
        sequence<cond(greeted), once<"gift", act(give_gift)>, act(wave), cond(has_news), cooldown<9s, act(gossip)>>,
        sequence<cond(hungry), mem_sequence<selector<cond(has_food), act(pay)>, task(Eat::default())>>,
        sequence<cond(sleepy), mem_sequence<act(yawn), task(Sleep::default())>>,
        guard<cond(on_duty), tree(Shift::new())>,
        mem_sequence<act(whistle), task(Stroll::default())>,
    >;
}

/// How many townsmen differ.
pub const KINDS: usize = 25;

/// So many townsmen, each after about that many `ticks`.
pub fn crowd(agents: usize, ticks: u64) -> (Vec<Townsman>, Vec<Town>) {
    let one = |seed| {
        let (mut tree, mut town) = (Townsman::new(), Town { time: Duration::ZERO, seed, deeds: 0 });
        town.play(&mut tree, ticks + seed % 16);
        (tree, town)
    };
    (0..agents).map(|agent| one((agent % KINDS) as u64)).unzip()
}

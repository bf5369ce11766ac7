//! Playing a tree, saving it, and playing on in the tree of the next release.

use bt_core::prelude::*;
use bt_core::save::with_losses;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::game::{Game, bytes, from_every_format};

/// Takes some `ticks`. It logs its start as `+name`, its second tick as `name2`, and its halt as `-name`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Go {
    name: String,
    ticks: u8,
    pub done: u8,
}

impl Go {
    pub fn new(name: impl ToString, ticks: u8) -> Self {
        Self { name: name.to_string(), ticks, done: 0 }
    }
}

impl Task<Game> for Go {
    fn start(&mut self, game: &mut Game) {
        self.done = 0;
        game.note(format!("+{}", self.name));
    }

    fn tick(&mut self, game: &mut Game) -> Status {
        self.done += 1;
        game.note(format!("{}{}", self.name, self.done));
        if self.done < self.ticks { Status::Running } else { Status::Success }
    }

    fn halt(&mut self, game: &mut Game) {
        game.note(format!("-{}", self.name));
    }
}

macro_rules! actions {
    ($($name:ident)*) => {$(
        pub fn $name(game: &mut Game) {
            game.note(stringify!($name));
        }
    )*};
}
actions!(sword crown greet wave bow);

pub fn yes(_: &Game) -> bool {
    true
}

pub fn no(_: &Game) -> bool {
    false
}

/// Whether the game is past its first three frames.
pub fn late(game: &Game) -> bool {
    game.time.as_millis() >= 300
}

/// The log of some `ticks`, with each result as a letter.
pub fn play(tree: &mut impl Tree<Game>, game: &mut Game, ticks: u32) -> String {
    game.log.clear();
    for _ in 0..ticks {
        game.tick(tree);
        game.log.last_mut().unwrap().truncate(1);
    }
    game.log.join(" ")
}

/// The log of `after` ticks of a `Current`, which is loaded from `old` when that has had `before`.
///
/// It must be the same in every format, and also if the game is saved again before it goes on.
#[track_caller]
pub fn resumed<Current>(mut old: impl Tree<Game> + Serialize, before: u32, after: u32) -> String
where
    Current: Tree<Game> + Serialize + DeserializeOwned,
{
    let mut game = Game::default();
    play(&mut old, &mut game, before);
    let trees = from_every_format::<Current>(&old);
    let again = postcard::from_bytes(&bytes(&trees[0])).unwrap();
    let logs = Vec::from_iter(trees.into_iter().chain([again]).map(|mut new| play(&mut new, &mut game.clone(), after)));
    assert!(logs.iter().all(|log| *log == logs[0]), "{logs:#?}");
    logs[0].clone()
}

/// What a `Current` reports when it is loaded from `old` after some `ticks`.
pub fn losses<Current: DeserializeOwned>(mut old: impl Tree<Game> + Serialize, ticks: u32) -> Vec<String> {
    play(&mut old, &mut Game::default(), ticks);
    let (loaded, losses) = with_losses(|| postcard::from_bytes::<Current>(&bytes(&old)));
    loaded.unwrap();
    losses.iter().map(ToString::to_string).collect()
}

/// Tests of the form `name: { old tree } ticks { new tree } "log"`. The log says how many ticks follow the load.
macro_rules! patches {
    ($($test:ident: $old:tt $before:literal $({ $($new:tt)* } $log:literal)+;)*) => {$(
        #[test]
        fn $test() {
            crate::game::saved_trees!(Old $old);
            $({
                crate::game::saved_trees!(Current { $($new)* });
                let after = $log.split(' ').filter(|word| ["S", "F", "R"].contains(word)).count() as u32;
                assert_eq!(crate::patch::resumed::<Current>(Old::new(), $before, after), $log);
            })+
        }
    )*};
}
pub(crate) use patches;

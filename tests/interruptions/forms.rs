//! Plays one trace on each form that a tree can take.

use bt_core::{Children, Composite, DynTree};
use serde::de::DeserializeOwned;
pub use serde::{Deserialize, Serialize};

pub use crate::stage::*;

pub type Boxed = Box<dyn DynTree<Stage>>;

/// Checks the tree inline, named, and named with a save and a load before every step.
macro_rules! check {
    ([$($tree:tt)*] $($scripts:literal => $trace:expr),+ $(,)?) => {{
        bt! { #[derive(Serialize, Deserialize)] struct Named for Stage = $($tree)*; }
        for (scripts, trace) in [$(($scripts, $trace)),+] {
            play_as("inline", bt!(for Stage = $($tree)*), scripts, trace);
            play_as("named", Named::new(), scripts, trace);
            play_reloading(Named::new, scripts, trace);
        }
    }};
}

/// [`check!`] of a tree in three pieces. The middle one is also made a subtree, named, boxed and borrowed, and the
/// child of a `custom` node.
macro_rules! check_nested {
    ([$($open:tt)*] [$($inner:tt)*] [$($close:tt)*] $($scripts:literal => $trace:expr),+ $(,)?) => {{
        bt! { #[derive(Serialize, Deserialize)] struct Inner for Stage = $($inner)*; }
        check!([$($open)* $($inner)* $($close)*] $($scripts => $trace),+);
        check!([$($open)* tree(Inner::new()) $($close)*] $($scripts => $trace),+);
        check!([$($open)* custom<rule(Forward), $($inner)*> $($close)*] $($scripts => $trace),+);

        bt! { struct WithBox for Stage = $($open)* tree(Box::new(Inner::new()) as Boxed) $($close)*; }
        for (scripts, trace) in [$(($scripts, $trace)),+] {
            play_as("boxed", WithBox::new(), scripts, trace);
            let mut lent = bt!(for Stage = $($inner)*);
            play_as("borrowed", bt!(for Stage = $($open)* tree(&mut lent) $($close)*), scripts, trace);
        }
    }};
}

#[track_caller]
pub fn play_as(form: &str, mut tree: impl Tree<Stage>, scripts: &str, trace: &str) {
    println!("{form}: {tree:?}");
    play(&mut tree, scripts, trace);
}

#[track_caller]
pub fn play_reloading<T: Tree<Stage> + Serialize + DeserializeOwned>(new: fn() -> T, scripts: &str, trace: &str) {
    let through_json = |tree: &T| serde_json::from_str(&serde_json::to_string(tree).unwrap()).unwrap();
    let through_postcard = |tree: &T| postcard::from_bytes(&postcard::to_allocvec(tree).unwrap()).unwrap();
    for (format, reload) in [("JSON", through_json as fn(&T) -> T), ("postcard", through_postcard)] {
        println!("reloaded from {format}");
        let mut tree = new();
        play_with(scripts, trace, &mut |stage, step| {
            tree = reload(&tree);
            match step {
                "halt:" => tree.halt(stage),
                "reset:" => tree.reset(stage),
                _ => return Some(tree.tick(stage)),
            }
            None
        });
    }
}

/// A decorator that changes nothing.
#[derive(Serialize, Deserialize)]
pub struct Forward;

impl Composite<Stage> for Forward {
    fn tick<H: Children<Stage>>(&mut self, children: &mut H) -> Status {
        children.tick(0)
    }
}

macro_rules! saved_as_unit {
    ($($task:ident)*) => {$(
        impl Serialize for $task {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_unit()
            }
        }

        impl<'de> Deserialize<'de> for $task {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <()>::deserialize(deserializer).map(|()| Self)
            }
        }
    )*};
}

saved_as_unit!(A B E);

/// This tick's `n`, unless it is 0. Shows as `ask`.
pub fn event(stage: &mut Stage) -> Option<i64> {
    stage.say("ask");
    Some(n(stage)).filter(|&event| event != 0)
}

/// This tick's `n`. Shows as `claim`.
pub fn claim(stage: &mut Stage) -> i64 {
    stage.say("claim");
    n(stage)
}

//! What a tree holds comes back exactly from every format.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::fmt::Debug;
use std::net::Ipv4Addr;

use bt_core::prelude::*;
use bt_core::save::Saved;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::game::{Game, bytes, from_every_format, reloaded, saved_trees};

#[derive(Clone, Serialize, Deserialize)]
struct Show<T>(T);

impl<T: Debug> Task<Game> for Show<T> {
    fn tick(&mut self, game: &mut Game) -> Status {
        game.note(format!("{:?}", self.0));
        Status::Running
    }
}

fn loaded<T: Serialize + DeserializeOwned>(tree: &T) -> [T; 6] {
    from_every_format::<Saved<T>>(tree).map(|tree| tree.0.unwrap())
}

/// Each value comes back as a parameter, in a task and as a branch value.
macro_rules! come_back {
    ($($test:ident: $type:ty = $values:expr;)*) => {$(
        #[test]
        fn $test() {
            type Held = $type;
            saved_trees!(Holder(held: Held) {
                all<
                    task(Show(held.clone()) as Show<Held>),
                    act(|game| { game.note(format!("{held:?}")); Status::Running }),
                    with<value: Held, from(|_| held.clone()), act(|game| { game.note(format!("{value:?}")); Status::Running })>,
                >
            });
            for value in $values {
                let shown = format!("{value:?}");
                let mut tree = Holder::new(value);
                tree.tick(&mut Game::default());
                for mut loaded in loaded(&tree) {
                    // This tells one NaN from another.
                    assert_eq!(bytes(&loaded), bytes(&tree));
                    let mut game = Game::default();
                    loaded.tick(&mut game);
                    assert_eq!(game.log, [shown.as_str(); 3]);
                }
            }
        }
    )*};
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Unit;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Newtype(Option<u8>);

type Nested = Option<Option<()>>;

/// An enum with each shape of variant, and a function that lists values of it.
macro_rules! shapes {
    ($name:ident $all:ident $(#[$representation:meta])?) => {
        #[derive(Clone, Debug, Serialize, Deserialize)]
        $(#[$representation])?
        enum $name {
            Unit,
            Text(String),
            Letter(char),
            Pair(Nested, i8),
            Fields { nested: Nested, address: Ipv4Addr },
        }

        fn $all() -> [$name; 5] {
            let fields = $name::Fields { nested: Some(Some(())), address: Ipv4Addr::LOCALHOST };
            [$name::Unit, $name::Text("a".into()), $name::Letter('a'), $name::Pair(Some(None), -1), fields]
        }
    };
}
shapes!(External external);
shapes!(Adjacent adjacent #[serde(tag = "kind", content = "of")]);
shapes!(Untagged untagged #[serde(untagged)]);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Internal {
    Unit,
    Newtype(Unit),
    Fields { nested: Nested, inner: External },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Flat {
    #[serde(flatten)]
    rest: BTreeMap<String, (Nested, External)>,
}

/// Both sides of every power of two.
fn edges() -> impl Iterator<Item = u128> {
    (0..128).flat_map(|bit| [(1 << bit) - 1, 1 << bit, (1 << bit) + 1]).chain([u128::MAX])
}

come_back! {
    nested_options: Nested = [None, Some(None), Some(Some(()))];
    wrappers: (Option<Unit>, Option<Newtype>, [u8; 0]) = [(Some(Unit), Some(Newtype(None)), []), (None, None, [])];
    optional_floats: Option<f32> = [Some(f32::INFINITY), Some(f32::NAN), None];
    singles: f32 = [0.1, -0.0, f32::INFINITY, f32::NEG_INFINITY, f32::NAN, f32::from_bits(0xffc0_0001)];
    doubles: f64 = [0.1, -0.0, f64::INFINITY, f64::MIN_POSITIVE, f64::NAN, f64::from_bits(u64::MAX)];
    unsigned: (u128, u64) = edges().map(|edge| (edge, edge as u64));
    signed: (i128, i64, i8) = edges().flat_map(|edge| [edge, !edge]).map(|edge| (edge as i128, edge as i64, edge as i8));
    keys: BTreeMap<(Nested, i8), char> = [[((None, 1), '\0'), ((Some(None), 1), char::MAX)].into(), BTreeMap::new()];
    byte_strings: (CString, Vec<u8>) = [0, 300].map(|len| (CString::new(vec![0xff; len]).unwrap(), vec![0; len]));
    externally_tagged: External = external();
    adjacently_tagged: Adjacent = adjacent();
    not_tagged: Untagged = untagged();
    internally_tagged: Internal = external()
        .map(|inner| Internal::Fields { nested: Some(None), inner })
        .into_iter()
        .chain([Internal::Unit, Internal::Newtype(Unit)]);
    flattened: Flat = external().map(|inner| Flat { rest: [("key".into(), (Some(None), inner))].into() });
}

#[test]
fn a_value_too_deep_to_load_is_not_saved() {
    #[derive(Clone, Serialize, Deserialize)]
    enum Chain {
        End,
        Link(Option<Box<Chain>>, u8),
    }
    saved_trees!(Holder(_chain: Chain) { running });

    let (mut chain, mut links) = (Chain::End, 0);
    while postcard::to_allocvec(&Holder::new(chain.clone())).is_ok() {
        loaded(&Holder::new(chain.clone()));
        (chain, links) = (Chain::Link(Some(Box::new(chain)), 0), links + 1);
    }
    assert_eq!(links, 86);
}

#[test]
fn a_value_that_json_writes_as_null_is_not_taken_for_no_value() {
    saved_trees!(Holder { with<_value: Nested, from(|_| Nested::None), for_each<_item: (), from(|_| [()]), wait_ticks<1>>> });
    let mut tree = Holder::new();
    tree.tick(&mut Game::default());
    for mut loaded in reloaded::<Holder>(&tree) {
        assert_eq!(bytes(&loaded), bytes(&tree));
        assert_eq!(loaded.tick(&mut Game::default()), Status::Success);
    }
}

#[test]
fn a_number_too_wide_for_serdes_buffer_is_refused() {
    #[derive(Clone, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Wide {
        Id { id: u128 },
    }
    saved_trees!(Holder(_wide: Wide) { running });
    for id in [1, u128::MAX] {
        assert!(postcard::from_bytes::<Holder>(&bytes(&Holder::new(Wide::Id { id }))).is_err());
    }
}

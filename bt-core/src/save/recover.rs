//! Keeping the rest of a save when one tree in it does not load.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{Deserialize, DeserializeSeed, Deserializer};
use serde::ser::{Error, Serialize, Serializer};

use super::shield::Shield;

/// Why a tree did not load.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError(String);

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for LoadError {}

/// A tree from a save, or why it did not load. Either way, the rest of the save can be read.
///
/// It is saved exactly as the tree is, so it also opens saves that were written without it.
/// It keeps the error's message, which some formats, such as postcard, drop.
///
/// ```
/// use bt_core::prelude::*;
/// use bt_core::save::Saved;
/// use serde::{Deserialize, Serialize};
///
/// bt! {
///     #[derive(Serialize)]
///     struct Old(naps: u32) for () = wait_ticks<naps>;
///     #[derive(Deserialize)]
///     struct New(naps: u32) for () = repeat<naps, running>;
/// }
///
/// let save = serde_json::to_string(&(Old::new(3), 100))?;
/// let (ai, gold): (Saved<New>, u32) = serde_json::from_str(&save)?;
/// let ai = ai.0.unwrap_or_else(|error| {
///     assert!(error.to_string().starts_with("the save is of another tree than `New`"));
///     New::new(3)
/// });
/// assert_eq!(gold, 100);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Saved<T>(pub Result<T, LoadError>);

impl<T> From<T> for Saved<T> {
    fn from(tree: T) -> Self {
        Self(Ok(tree))
    }
}

impl<T: Serialize> Serialize for Saved<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Ok(tree) => tree.serialize(serializer),
            Err(error) => Err(Error::custom(format_args!("a tree that did not load cannot be saved: {error}"))),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Saved<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let tree = Shield(PhantomData::<T>).deserialize(deserializer)?;
        Ok(Self(tree.map_err(|failure| LoadError(failure.message))))
    }
}

/// For `#[serde(deserialize_with = "bt_core::save::or_default")]`: a tree that does not load starts afresh.
///
/// # Errors
/// If the save is so damaged that nothing after the tree can be read.
pub fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(deserializer: D) -> Result<T, D::Error> {
    Ok(Saved::deserialize(deserializer)?.0.unwrap_or_default())
}

/// [`or_default`] for each tree of a `Vec`.
///
/// # Errors
/// If the save is so damaged that nothing after a tree can be read.
pub fn each_or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    let trees = Vec::<Saved<T>>::deserialize(deserializer)?;
    Ok(trees.into_iter().map(|tree| tree.0.unwrap_or_default()).collect())
}

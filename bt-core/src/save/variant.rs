//! The tree in a variant of an enum of trees, for `#[serde(with)]`.
//!
//! YAML writes a variant as a tag, and a value can have only one. There, an enum in an enum goes in a list of one.
//! Every other format has held those bare since format 1, and serde offers no way to ask one which sort it is.

use core::any::type_name;

use serde::de::Error as _;
use serde::de::value::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::tree::Outlined;

pub fn skipped_variant() -> Error {
    Error::custom("a subtree is a variant that has `#[serde(skip)]`, so it can be neither saved nor loaded")
}

fn needs_list<T: Outlined, Format>() -> bool {
    T::IS_ENUM && ["serde_yaml", "serde_yml", "serde_norway"].iter().any(|name| type_name::<Format>().contains(name))
}

pub fn serialize<T: Outlined + Serialize, S: Serializer>(tree: &T, serializer: S) -> Result<S::Ok, S::Error> {
    if needs_list::<T, S>() { [tree].serialize(serializer) } else { tree.serialize(serializer) }
}

pub fn deserialize<'de, T: Outlined + Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    if needs_list::<T, D>() {
        <[T; 1]>::deserialize(deserializer).map(|[tree]| tree)
    } else {
        T::deserialize(deserializer)
    }
}

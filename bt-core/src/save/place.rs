//! A `for_each`'s place in its list.

use core::fmt;
use core::marker::PhantomData;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Unexpected, Visitor};
use serde::ser::{Serialize, Serializer};

use crate::decide::Bookmark;

/// A position, or `[position, bookmark's position, length, finished, item before, item, item after]`.
pub enum Place<B> {
    Plain(u32),
    Marked(u32, B),
}

impl<B> Place<B> {
    pub fn into_parts(self) -> (u32, Option<B>) {
        match self {
            Self::Plain(index) => (index, None),
            Self::Marked(index, bookmark) => (index, Some(bookmark)),
        }
    }
}

impl<T: Serialize> Serialize for Place<&Bookmark<T>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Plain(index) => index.serialize(serializer),
            Self::Marked(index, Bookmark { before, current, after, position, len, is_finished }) => {
                (index, position, len, is_finished, before, current, after).serialize(serializer)
            }
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Place<Bookmark<T>> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PlaceVisitor(PhantomData))
    }
}

struct PlaceVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for PlaceVisitor<T> {
    type Value = Place<Bookmark<T>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a place in a list")
    }

    fn visit_i64<E: Error>(self, index: i64) -> Result<Self::Value, E> {
        self.visit_u64(index as u64)
    }

    fn visit_u64<E: Error>(self, index: u64) -> Result<Self::Value, E> {
        index.try_into().map(Place::Plain).map_err(|_| E::invalid_value(Unexpected::Unsigned(index), &self))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, seq: A) -> Result<Self::Value, A::Error> {
        let (index, position, len, is_finished, before, current, after) =
            Deserialize::deserialize(SeqAccessDeserializer::new(seq))?;
        Ok(Place::Marked(index, Bookmark { before, current, after, position, len, is_finished }))
    }
}

//! The pieces that a node's value is made of.

use core::fmt;
use core::marker::PhantomData;
use core::time::Duration;

use serde::de::{Deserialize, Deserializer, Error, IgnoredAny, SeqAccess, Visitor};
use serde::ser::{Serialize, SerializeSeq, Serializer};

/// `[head]` or `[head, tail]`.
pub struct Pair<H, T>(pub H, pub Option<T>);

impl<H: Serialize, T: Serialize> Serialize for Pair<H, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut seq = serializer.serialize_seq(Some(1 + usize::from(self.1.is_some())))?;
        seq.serialize_element(&self.0)?;
        if let Some(tail) = &self.1 {
            seq.serialize_element(tail)?;
        }
        seq.end()
    }
}

impl<'de, H: Deserialize<'de>, T: Deserialize<'de>> Deserialize<'de> for Pair<H, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(PairVisitor(PhantomData))
    }
}

struct PairVisitor<H, T>(PhantomData<(H, T)>);

impl<'de, H: Deserialize<'de>, T: Deserialize<'de>> Visitor<'de> for PairVisitor<H, T> {
    type Value = Pair<H, T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of one or two values")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
        let head = seq.next_element()?.ok_or_else(|| Error::invalid_length(0, &self))?;
        let tail = seq.next_element()?;
        if tail.is_some() && seq.next_element::<IgnoredAny>()?.is_some() {
            return Err(Error::invalid_length(3, &self));
        }
        Ok(Pair(head, tail))
    }
}

/// A time as `[seconds, nanoseconds]`.
pub struct Time(pub Duration);

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.0.as_secs(), self.0.subsec_nanos()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Deserialize::deserialize(deserializer)? {
            (seconds, nanos @ ..1_000_000_000) => Ok(Self(Duration::new(seconds, nanos))),
            _ => Err(Error::custom("a time has a second or more of nanoseconds")),
        }
    }
}

/// Why the exit of a `finally` is running.
pub enum Leaving {
    /// Its child has succeeded, or failed.
    With(bool),
    /// The node at this position has abandoned it.
    For(usize),
    /// So has one outside its box: the successor, and how many trees further out than the box that is.
    Outwards(u16, u8),
}

impl Serialize for Leaving {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::With(succeeded) => (0, 0, succeeded.into()),
            Self::For(position) => (1, position, 0),
            Self::Outwards(node, further) => (2_u8, node.into(), further),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Leaving {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match <(u8, usize, u8)>::deserialize(deserializer)? {
            (0, _, succeeded) => Self::With(succeeded != 0),
            (1, position, _) => Self::For(position),
            (_, node, further) => Self::Outwards(node as u16, further),
        })
    }
}

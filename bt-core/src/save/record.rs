//! The pieces that a node's record is made of.

use core::fmt;
use core::marker::PhantomData;
use core::time::Duration;

use serde::de::{Deserialize, Deserializer, Error, IgnoredAny, SeqAccess, Unexpected, Visitor};
use serde::ser::{Serialize, SerializeSeq, Serializer};

/// `[head]` or `[head, tail]`. A plain `Option` would not do: JSON writes `Some(())` as it does `None`.
pub struct Record<H, T>(pub H, pub Option<T>);

impl<H: Serialize, T: Serialize> Serialize for Record<H, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut seq = serializer.serialize_seq(Some(1 + usize::from(self.1.is_some())))?;
        seq.serialize_element(&self.0)?;
        if let Some(tail) = &self.1 {
            seq.serialize_element(tail)?;
        }
        seq.end()
    }
}

impl<'de, H: Deserialize<'de>, T: Deserialize<'de>> Deserialize<'de> for Record<H, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(RecordVisitor(PhantomData))
    }
}

struct RecordVisitor<H, T>(PhantomData<(H, T)>);

impl<'de, H: Deserialize<'de>, T: Deserialize<'de>> Visitor<'de> for RecordVisitor<H, T> {
    type Value = Record<H, T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of one or two values")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
        let head = seq.next_element()?.ok_or_else(|| Error::invalid_length(0, &self))?;
        let tail = seq.next_element()?;
        if tail.is_some() && seq.next_element::<IgnoredAny>()?.is_some() {
            return Err(Error::invalid_length(3, &self));
        }
        Ok(Record(head, tail))
    }
}

/// The state of a node that has none.
pub enum Nothing {}

impl Serialize for Nothing {
    fn serialize<S: Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
        match *self {}
    }
}

impl<'de> Deserialize<'de> for Nothing {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        IgnoredAny::deserialize(deserializer)?;
        Err(Error::custom("the save has state for it, but it keeps none"))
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

/// How a node stands. It is written as `running`, unless it has one of the other two, and then as a number.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    /// `None` if the tree does not know.
    pub running: Option<bool>,
    pub paused: bool,
    pub polled: bool,
}

impl Mark {
    /// Whether the node has a place to go on from.
    pub fn has_place(self) -> bool {
        self.running == Some(true) || self.paused
    }
}

impl Serialize for Mark {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match u8::from(self.paused) << 1 | u8::from(self.polled) << 2 {
            0 => self.running.serialize(serializer),
            bits => Some(bits | u8::from(self.running == Some(true))).serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Mark {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_option(Self::default())
    }
}

impl<'de> Visitor<'de> for Mark {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("whether a node is running")
    }

    fn visit_none<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(self)
    }

    fn visit_bool<E>(self, running: bool) -> Result<Self, E> {
        Ok(Self { running: Some(running), ..self })
    }

    fn visit_i64<E: Error>(self, bits: i64) -> Result<Self, E> {
        self.visit_u64(bits as u64)
    }

    fn visit_u64<E: Error>(self, bits: u64) -> Result<Self, E> {
        match bits {
            2 | 4..=6 => Ok(Self { running: Some(bits & 1 != 0), paused: bits & 2 != 0, polled: bits & 4 != 0 }),
            _ => Err(E::invalid_value(Unexpected::Unsigned(bits), &self)),
        }
    }
}

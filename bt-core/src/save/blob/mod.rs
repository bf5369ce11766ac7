//! The values in a save, as CBOR.
//!
//! It describes itself, so tasks may use serde attributes that need that, and a task whose fields have changed is
//! read by name or refused, never misread by position.
//!
//! The mapping from serde is our own, because the libraries write `Some(x)` as `x`, which loses `Some(None)`.
//! It calls itself human-readable, as the buffer behind `flatten` and `untagged` always does. Otherwise a type
//! with two forms, such as an IP address, would be written in one and read in the other.

mod decode;
mod encode;

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, Deserialize, Deserializer, Visitor};
use serde::ser::Serialize;

use self::decode::Decoder;
pub use self::encode::Encoder;

// Our CBOR tags, which fit in one byte.
const SOME: u64 = 6;
const CHAR: u64 = 7;

pub const NONE: &[u8] = &[decode::NULL];

pub fn encode(value: &impl Serialize) -> Result<Vec<u8>, de::value::Error> {
    let mut encoder = Encoder::default();
    value.serialize(&mut encoder)?;
    Ok(encoder.bytes)
}

pub fn decode<'de, T: Deserialize<'de>>(bytes: &'de [u8]) -> Result<T, de::value::Error> {
    Decoder::read(bytes, |decoder| T::deserialize(decoder))
}

/// Gives the value in `bytes` to `visitor`.
pub fn visit<'de, V: Visitor<'de>>(bytes: &'de [u8], visitor: V) -> Result<V::Value, de::value::Error> {
    Decoder::read(bytes, |decoder| decoder.deserialize_any(visitor))
}

/// Whether `value` is nothing, a unit, or a struct or a tuple without fields.
#[inline]
pub fn is_hollow(value: &[u8]) -> bool {
    matches!(value, [] | [decode::UNDEFINED | decode::EMPTY_MAP | decode::EMPTY_ARRAY])
}

/// How many values enclose this one. Reading has a limit, so that a damaged save cannot overflow the stack,
/// and writing has the same, so that whatever is saved can be loaded.
#[derive(Clone, Copy, Default)]
struct Depth(u16);

impl Depth {
    const MOST: u16 = 256;

    #[inline]
    fn descend(&mut self) -> Result<(), de::value::Error> {
        if self.0 == Self::MOST {
            return Err(de::Error::custom(format_args!("a tree's save cannot nest more than {} deep", Self::MOST)));
        }
        self.0 += 1;
        Ok(())
    }

    #[inline]
    fn ascend(&mut self) {
        self.0 -= 1;
    }
}

/// The bytes of a blob, still unread.
pub struct Blob<'de>(pub Cow<'de, [u8]>);

impl<'de> Deserialize<'de> for Blob<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Some formats lend only short runs of bytes, but can hand over any.
        deserializer.deserialize_byte_buf(Bytes).map(Self)
    }
}

struct Bytes;

impl<'de> Visitor<'de> for Bytes {
    type Value = Cow<'de, [u8]>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the bytes of a saved tree")
    }

    fn visit_borrowed_bytes<E>(self, bytes: &'de [u8]) -> Result<Self::Value, E> {
        Ok(bytes.into())
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self::Value, E> {
        Ok(bytes.to_vec().into())
    }
}

//! Reading what [`Encoder`](super::encode::Encoder) wrote.

use core::fmt::Display;

use cbor4ii::core::dec::{Decode, Read, Reference};
use cbor4ii::core::major;
use cbor4ii::core::types::{Array, Bytes, Map, Tag};
use serde::de::value::{Error, MapAccessDeserializer, StrDeserializer};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error as _, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::{CHAR, Depth, SOME};

// The first bytes of CBOR's values, where the major type does not say enough.
const FALSE: u8 = 0xf4;
const TRUE: u8 = 0xf5;
pub const NULL: u8 = 0xf6;
pub const UNDEFINED: u8 = 0xf7;
pub const EMPTY_ARRAY: u8 = major::ARRAY << 5;
pub const EMPTY_MAP: u8 = major::MAP << 5;
const F32: u8 = 0xfa;
const F64: u8 = 0xfb;
const BIG_POSITIVE: u8 = 0xc2;
const BIG_NEGATIVE: u8 = 0xc3;
const TAGGED_SOME: u8 = major::TAG << 5 | SOME as u8;
const TAGGED_CHAR: u8 = major::TAG << 5 | CHAR as u8;

fn damaged(fault: impl Display) -> Error {
    Error::custom(format_args!("the saved tree is damaged: {fault}"))
}

pub struct Decoder<'de> {
    rest: &'de [u8],
    depth: Depth,
}

impl<'de> Read<'de> for Decoder<'de> {
    type Error = core::convert::Infallible;

    fn fill<'short>(&'short mut self, _: usize) -> Result<Reference<'de, 'short>, Self::Error> {
        Ok(Reference::Long(self.rest))
    }

    fn advance(&mut self, count: usize) {
        self.rest = self.rest.get(count..).unwrap_or_default();
    }
}

impl<'de> Decoder<'de> {
    /// Reads the one value in `bytes`.
    pub fn read<T>(bytes: &'de [u8], read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        let mut decoder = Self { rest: bytes, depth: Depth::default() };
        let value = read(&mut decoder)?;
        if decoder.rest.is_empty() { Ok(value) } else { Err(damaged("bytes follow its end")) }
    }

    fn peek(&self) -> Result<u8, Error> {
        self.rest.first().copied().ok_or_else(|| damaged("it is cut off"))
    }

    fn take<T: Decode<'de>>(&mut self) -> Result<T, Error> {
        T::decode(self).map_err(damaged)
    }

    /// Reads a value that is part of another.
    fn inner<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        self.depth.descend()?;
        let value = read(self);
        self.depth.ascend();
        value
    }

    /// Reads an array or a map, all of which `read` must use.
    fn items<T>(&mut self, read: impl FnOnce(&mut Items<'_, 'de>) -> Result<T, Error>) -> Result<T, Error> {
        let count = if self.peek()? >> 5 == major::MAP { Map::len(self) } else { Array::len(self) };
        let left = count.map_err(damaged)?.ok_or_else(|| damaged("a list has no length"))?;
        let mut items = Items { decoder: self, left };
        let value = read(&mut items)?;
        if items.left == 0 { Ok(value) } else { Err(Error::custom("a list has more values than expected")) }
    }

    /// Reads a value of the major type `kind`. It skips any other, so that what follows can still be read.
    fn only<V: Visitor<'de>>(&mut self, kind: u8, visitor: V) -> Result<V::Value, Error> {
        if self.peek()? >> 5 == kind {
            return self.deserialize_any(visitor);
        }
        IgnoredAny::deserialize(self)?;
        Err(Error::invalid_type(serde::de::Unexpected::Other("another kind of value"), &visitor))
    }
}

impl<'de> Deserializer<'de> for &mut Decoder<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let first = self.peek()?;
        match (first >> 5, first) {
            (major::UNSIGNED, _) => visitor.visit_u64(self.take()?),
            (_, BIG_POSITIVE) => visitor.visit_u128(self.take()?),
            (major::NEGATIVE, _) | (_, BIG_NEGATIVE) => {
                let number: i128 = self.take()?;
                match number.try_into() {
                    Ok(small) => visitor.visit_i64(small),
                    Err(_) => visitor.visit_i128(number),
                }
            }
            (major::BYTES, _) => visitor.visit_borrowed_bytes(self.take::<Bytes<&[u8]>>()?.0),
            (major::STRING, _) => visitor.visit_borrowed_str(self.take()?),
            (major::ARRAY, _) => self.items(|items| visitor.visit_seq(items)),
            (major::MAP, _) => self.items(|items| visitor.visit_map(items)),
            (_, FALSE | TRUE) => visitor.visit_bool(self.take()?),
            (_, F32) => visitor.visit_f32(self.take()?),
            (_, F64) => visitor.visit_f64(self.take()?),
            (_, TAGGED_CHAR) => visitor.visit_char(self.take::<Tag<u32>>()?.1.try_into().map_err(damaged)?),
            _ => {
                self.advance(1);
                match first {
                    NULL => visitor.visit_none(),
                    UNDEFINED => visitor.visit_unit(),
                    TAGGED_SOME => self.inner(|decoder| visitor.visit_some(decoder)),
                    _ => Err(damaged(format_args!("no value starts with {first:#04x}"))),
                }
            }
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.peek()? {
            NULL | TAGGED_SOME => self.deserialize_any(visitor),
            // A field has become optional since it was saved.
            _ => self.inner(|decoder| visitor.visit_some(decoder)),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    /// A derived visitor would also take an array, by position.
    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        if self.peek()? == UNDEFINED {
            // A unit struct has gained fields since it was saved.
            self.advance(1);
            return visitor.visit_map(Items { decoder: self, left: 0 });
        }
        self.only(major::MAP, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        match self.peek()? >> 5 {
            major::STRING => visitor.visit_enum(StrDeserializer::new(self.take()?)),
            major::MAP => self.items(|items| visitor.visit_enum(MapAccessDeserializer::new(items))),
            _ => self.deserialize_any(visitor),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf
        unit unit_struct seq tuple tuple_struct map identifier ignored_any
    }
}

/// The rest of an array or a map.
struct Items<'a, 'de> {
    decoder: &'a mut Decoder<'de>,
    left: usize,
}

impl<'de> SeqAccess<'de> for Items<'_, 'de> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        self.next_value_seed(seed).map(Some)
    }
}

impl<'de> MapAccess<'de> for Items<'_, 'de> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.next_element_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.decoder.inner(|decoder| seed.deserialize(decoder))
    }
}

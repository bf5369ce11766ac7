//! Reading on to the end of a value that fails to load.
//!
//! A format that sees an error stops where it is. [`Shield`] stands between the format and the value's
//! `Deserialize`, carries errors past the format as values, and skips what the value left unread.
//! Buffering the value would be shorter, but would lose valid saves: a buffer cannot tell the format
//! which types to expect, which RON's newtypes and JSON's numeric keys depend on.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, IgnoredAny, MapAccess, SeqAccess, VariantAccess, Visitor,
};

use super::blob::Blob;

/// An error on its way out of a value.
#[derive(Debug)]
pub struct Failure {
    pub message: String,
    /// Whether the format itself failed, and so may have stopped anywhere.
    lost: bool,
}

impl Failure {
    /// Whether the format may have opened a sequence or a map that nothing will close. YAML would panic at its end.
    fn is_inside_container(&self) -> bool {
        let signs = ["invalid type: sequence", "invalid type: map", "recursion limit"];
        self.lost && signs.iter().any(|sign| self.message.contains(sign))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for Failure {}

impl Error for Failure {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self { message: message.to_string(), lost: false }
    }
}

type Caught<T> = Result<T, Failure>;

fn lost(error: impl Error) -> Failure {
    Failure { message: error.to_string(), lost: true }
}

/// Hands a result to the format, as a success unless it has lost its place.
fn to_format<T, E: Error>(result: Caught<T>) -> Result<Caught<T>, E> {
    match result {
        Err(failure) if failure.lost => Err(E::custom(failure)),
        result => Ok(result),
    }
}

/// Takes a result back from the format.
fn from_format<T>(result: Result<Caught<T>, impl Error>) -> Caught<T> {
    result.map_err(lost)?
}

/// Wraps a seed, a visitor, a deserializer or the access to an enum's variant.
pub struct Shield<T>(pub T);

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Shield<S> {
    type Value = Caught<S::Value>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        to_format(self.0.deserialize(Shield(deserializer)))
    }
}

/// Methods that take these arguments and a visitor, and shield the visitor.
macro_rules! with_visitor {
    ($($method:ident($($name:ident: $type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($name: $type,)* visitor: V) -> Caught<V::Value> {
            from_format(self.0.$method($($name,)* Shield(visitor)))
        }
    )*};
}

type Name = &'static str;
type Names = &'static [Name];

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Shield<D> {
    type Error = Failure;

    with_visitor! {
        deserialize_any() deserialize_ignored_any() deserialize_identifier() deserialize_bool() deserialize_char()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128() deserialize_f32()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128() deserialize_f64()
        deserialize_str() deserialize_string() deserialize_bytes() deserialize_byte_buf()
        deserialize_option() deserialize_unit() deserialize_seq() deserialize_map() deserialize_tuple(len: usize)
        deserialize_unit_struct(name: Name) deserialize_newtype_struct(name: Name)
        deserialize_tuple_struct(name: Name, len: usize) deserialize_struct(name: Name, fields: Names)
        deserialize_enum(name: Name, variants: Names)
    }

    fn is_human_readable(&self) -> bool {
        self.0.is_human_readable()
    }
}

/// Methods that receive a value which has been read whole.
macro_rules! visit_plain {
    ($($method:ident($($type:ty)?))*) => {$(
        visit_plain!(@ $method $(value: $type)?);
    )*};
    (@ $method:ident $($value:ident: $type:ty)?) => {
        fn $method<E: Error>(self $(, $value: $type)?) -> Result<Self::Value, E> {
            Ok(self.0.$method($($value)?))
        }
    };
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Shield<V> {
    type Value = Caught<V::Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(f)
    }

    visit_plain! {
        visit_none() visit_unit() visit_bool(bool) visit_char(char) visit_f32(f32) visit_f64(f64)
        visit_i8(i8) visit_i16(i16) visit_i32(i32) visit_i64(i64) visit_i128(i128)
        visit_u8(u8) visit_u16(u16) visit_u32(u32) visit_u64(u64) visit_u128(u128)
        visit_str(&str) visit_borrowed_str(&'de str) visit_string(String)
        visit_bytes(&[u8]) visit_borrowed_bytes(&'de [u8]) visit_byte_buf(Vec<u8>)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        to_format(self.0.visit_some(Shield(deserializer)))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        to_format(self.0.visit_newtype_struct(Shield(deserializer)))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<Self::Value, A::Error> {
        to_format(self.0.visit_enum(Shield(access)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, access: A) -> Result<Self::Value, A::Error> {
        let mut seq = Items { access, next: Next::Item };
        let result = self.0.visit_seq(&mut seq);
        finish(result, || Ok(seq.next != Next::End && seq.access.next_element::<IgnoredAny>()?.is_some()))
    }

    fn visit_map<A: MapAccess<'de>>(self, access: A) -> Result<Self::Value, A::Error> {
        let mut map = Items { access, next: Next::Item };
        let result = self.0.visit_map(&mut map);
        finish(result, || match core::mem::replace(&mut map.next, Next::Item) {
            Next::Item => Ok(map.access.next_entry::<IgnoredAny, IgnoredAny>()?.is_some()),
            Next::Value => map.access.next_value().map(|IgnoredAny| true),
            Next::End => Ok(false),
        })
    }
}

/// Skips the unread items of a sequence or a map. A format that reaches its end has found its place again.
fn finish<T, E: Error>(mut result: Caught<T>, mut skip: impl FnMut() -> Result<bool, E>) -> Result<Caught<T>, E> {
    if result.as_ref().is_err_and(Failure::is_inside_container) {
        return to_format(result);
    }
    loop {
        match (skip(), result) {
            (Ok(true), rest) => result = rest.and(Err(Failure::custom("a list has more values than expected"))),
            (Ok(false), result) => return Ok(result.map_err(|failure| Failure { lost: false, ..failure })),
            (Err(error), result) => return Err(result.map_or_else(E::custom, |_| error)),
        }
    }
}

/// A sequence or a map, and how far it has been read.
struct Items<A> {
    access: A,
    next: Next,
}

#[derive(Clone, Copy, PartialEq)]
enum Next {
    Item,
    Value,
    End,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Items<A> {
    type Error = Failure;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Caught<Option<S::Value>> {
        let element = self.access.next_element_seed(Shield(seed)).map_err(lost)?;
        self.next = if element.is_some() { Next::Item } else { Next::End };
        element.transpose()
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Items<A> {
    type Error = Failure;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Caught<Option<S::Value>> {
        let key = self.access.next_key_seed(Shield(seed)).map_err(lost)?;
        self.next = if key.is_some() { Next::Value } else { Next::End };
        key.transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Caught<S::Value> {
        self.next = Next::Item;
        from_format(self.access.next_value_seed(Shield(seed)))
    }
}

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for Shield<A> {
    type Error = Failure;
    type Variant = Shield<A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Caught<(S::Value, Self::Variant)> {
        match self.0.variant_seed(Shield(seed)).map_err(lost)? {
            (Ok(name), variant) => Ok((name, Shield(variant))),
            (Err(unknown), variant) => Err(Failure { lost: variant.newtype_variant_seed(AnySave).is_err(), ..unknown }),
        }
    }
}

/// Skips the tree in a variant that its enum no longer has.
struct AnySave;

impl<'de> DeserializeSeed<'de> for AnySave {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_ignored_any(IgnoredAny).map(drop)
        } else {
            <Blob<'_> as serde::Deserialize>::deserialize(deserializer).map(drop)
        }
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Shield<A> {
    type Error = Failure;

    fn unit_variant(self) -> Caught<()> {
        self.0.unit_variant().map_err(lost)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Caught<S::Value> {
        from_format(self.0.newtype_variant_seed(Shield(seed)))
    }

    with_visitor!(tuple_variant(len: usize) struct_variant(fields: Names));
}

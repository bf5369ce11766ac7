//! Writing any value as CBOR.

use alloc::vec::Vec;
use core::convert::Infallible;

use cbor4ii::core::enc::{Encode, Write};
use cbor4ii::core::types::{Array, Bytes, Map, Nothing, Null, Tag, Undefined};
use serde::de::value::Error;
use serde::ser::{self, Error as _, Serialize, Serializer};

use super::{CHAR, Depth, SOME};

type Done = Result<(), Error>;
type Name = &'static str;

#[derive(Default)]
pub struct Encoder {
    pub bytes: Vec<u8>,
    /// Whether types that have two forms take the compact one.
    pub is_binary: bool,
    depth: Depth,
}

impl Write for Encoder {
    type Error = Infallible;

    #[inline]
    fn push(&mut self, bytes: &[u8]) -> Result<(), Infallible> {
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }
}

impl Encoder {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { bytes: Vec::with_capacity(capacity), ..Self::default() }
    }

    fn put(&mut self, value: impl Encode) -> Done {
        value.encode(self).map_err(Error::custom)
    }

    /// Writes a value that is part of another.
    fn inner(&mut self, value: &(impl Serialize + ?Sized)) -> Done {
        self.depth.descend()?;
        value.serialize(&mut *self)?;
        self.depth.ascend();
        Ok(())
    }

    /// Starts a map from a variant's name to its contents, which come next.
    fn variant(&mut self, name: Name) -> Done {
        Map::bounded(1, self).map_err(Error::custom)?;
        self.put(name)
    }

    #[inline]
    fn items(&mut self, variant: Option<Name>) -> Result<Items<'_>, Error> {
        let outside = self.depth;
        if let Some(name) = variant {
            self.variant(name)?;
            self.depth.descend()?;
        }
        // Room for the head.
        self.bytes.push(0);
        Ok(Items { start: self.bytes.len(), count: 0, outside, encoder: self })
    }
}

macro_rules! plain {
    ($($method:ident($type:ty))*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Done {
            self.put(value)
        }
    )*};
}

impl<'a> Serializer for &'a mut Encoder {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Items<'a>;
    type SerializeTuple = Items<'a>;
    type SerializeTupleStruct = Items<'a>;
    type SerializeTupleVariant = Items<'a>;
    type SerializeMap = Items<'a>;
    type SerializeStruct = Items<'a>;
    type SerializeStructVariant = Items<'a>;

    plain! {
        serialize_bool(bool) serialize_str(&str) serialize_f32(f32) serialize_f64(f64)
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_i128(i128)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_u128(u128)
    }

    fn is_human_readable(&self) -> bool {
        !self.is_binary
    }

    fn serialize_char(self, value: char) -> Done {
        self.put(Tag(CHAR, u32::from(value)))
    }

    fn serialize_bytes(self, value: &[u8]) -> Done {
        self.put(Bytes(value))
    }

    fn serialize_none(self) -> Done {
        self.put(Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.put(Tag(SOME, Nothing))?;
        self.inner(value)
    }

    fn serialize_unit(self) -> Done {
        self.put(Undefined)
    }

    fn serialize_unit_struct(self, _: Name) -> Done {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Done {
        self.put(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: Name, _: u32, variant: Name, value: &T) -> Done {
        self.variant(variant)?;
        self.inner(value)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Items<'a>, Error> {
        self.items(None)
    }

    #[inline]
    fn serialize_tuple(self, _: usize) -> Result<Items<'a>, Error> {
        self.items(None)
    }

    fn serialize_tuple_struct(self, _: Name, _: usize) -> Result<Items<'a>, Error> {
        self.items(None)
    }

    fn serialize_tuple_variant(self, _: Name, _: u32, variant: Name, _: usize) -> Result<Items<'a>, Error> {
        self.items(Some(variant))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Items<'a>, Error> {
        self.items(None)
    }

    #[inline]
    fn serialize_struct(self, _: Name, _: usize) -> Result<Items<'a>, Error> {
        self.items(None)
    }

    fn serialize_struct_variant(self, _: Name, _: u32, variant: Name, _: usize) -> Result<Items<'a>, Error> {
        self.items(Some(variant))
    }
}

/// An array or a map. It counts its own items, since serde does not always know their number.
pub struct Items<'a> {
    encoder: &'a mut Encoder,
    start: usize,
    count: usize,
    outside: Depth,
}

impl Items<'_> {
    fn add(&mut self, item: &(impl Serialize + ?Sized)) -> Done {
        self.count += 1;
        self.encoder.inner(item)
    }

    /// Writes the head, and moves it in front of the items. Most heads are one byte, for which there is room.
    #[inline]
    fn close<E: core::fmt::Display>(self, head: fn(usize, &mut Encoder) -> Result<(), E>) -> Done {
        let end = self.encoder.bytes.len();
        head(self.count, self.encoder).map_err(Error::custom)?;
        let bytes = &mut self.encoder.bytes;
        bytes[self.start - 1] = bytes.remove(end);
        if bytes.len() > end {
            bytes[self.start..].rotate_left(end - self.start);
        }
        self.encoder.depth = self.outside;
        Ok(())
    }
}

/// Each trait's container, its method that adds an item, and any other method.
macro_rules! containers {
    ($($trait:ident: $head:ident, $add:ident($($key:ident)?) $(, $value:ident)?;)*) => {$(
        impl ser::$trait for Items<'_> {
            type Ok = ();
            type Error = Error;

            fn $add<T: Serialize + ?Sized>(&mut self, $($key: Name,)? item: &T) -> Done {
                $(self.encoder.put($key)?;)?
                self.add(item)
            }

            $(fn $value<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
                self.encoder.inner(value)
            })?

            #[inline]
            fn end(self) -> Done {
                self.close($head::bounded)
            }
        }
    )*};
}

containers! {
    SerializeSeq: Array, serialize_element();
    SerializeTuple: Array, serialize_element();
    SerializeTupleStruct: Array, serialize_field();
    SerializeTupleVariant: Array, serialize_field();
    SerializeMap: Map, serialize_key(), serialize_value;
    SerializeStruct: Map, serialize_field(key);
    SerializeStructVariant: Map, serialize_field(key);
}

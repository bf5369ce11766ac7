//! A whole save, as the user's format sees it.

use alloc::string::String;
use core::fmt;
use core::marker::PhantomData;

use base64::Engine;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde::ser::{self, Serialize, SerializeStruct, Serializer};

use super::blob::{self, Blob};
use super::format_1::{self, Loadable};
use super::layout::{VERSION, damaged};
use super::tree::{Load, Save, SaveSeed};
use super::{load, text, write};
use crate::engine::{AnyState, Named, Root};

// In alphabetical order, so that a map which sorts its keys still gives the checks first.
const FORMAT: &str = "bt";
const DATA: &str = "data";
const FINGERPRINT: &str = "fingerprint";
const STATE: &str = "state";

impl<B: SaveSeed<Nodes = N, State = S>, N: Save<S>, S: AnyState> Serialize for Root<B, N, S> {
    fn serialize<Q: Serializer>(&self, serializer: Q) -> Result<Q::Ok, Q::Error> {
        let bytes = write::to_bytes(self).map_err(ser::Error::custom)?;
        if !serializer.is_human_readable() {
            return serializer.serialize_bytes(&bytes);
        }
        let mut fields = serializer.serialize_struct("Tree", 2)?;
        fields.serialize_field(FORMAT, &VERSION)?;
        fields.serialize_field(DATA, &text::engine().encode(bytes))?;
        fields.end()
    }
}

impl<'de, B: Loadable<Nodes = N, State = S>, N: Load<S>, S: AnyState> Deserialize<'de> for Root<B, N, S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let envelope = Envelope::<B>(PhantomData);
        if deserializer.is_human_readable() {
            // This may still be a blob: `flatten` and `untagged` call every format human-readable.
            deserializer.deserialize_any(envelope)
        } else {
            envelope.visit_bytes(&Blob::deserialize(deserializer)?.0)
        }
    }
}

struct Envelope<B>(PhantomData<B>);

impl<B: Loadable> Envelope<B> {
    fn check_version<E: Error>(saved: u32) -> Result<u32, E> {
        if (1..=VERSION.into()).contains(&saved) { Ok(saved) } else { Err(Self::unknown_version(saved)) }
    }

    fn unknown_version<E: Error>(saved: u32) -> E {
        let name = B::SOURCE.name;
        E::custom(format_args!("`{name}` was saved in format {saved}, and this release reads formats 1 to {VERSION}"))
    }

    fn open<E: Error>(data: &str) -> Result<Named<B>, E> {
        match text::engine().decode(data).as_deref() {
            Ok([VERSION, rest @ ..]) => load::from_bytes(rest),
            _ => Err(damaged()),
        }
        .map_err(E::custom)
    }
}

impl<'de, B: Loadable> Visitor<'de> for Envelope<B> {
    type Value = Named<B>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a save of the tree `{}`", B::SOURCE.name)
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Named<B>, E> {
        match bytes {
            [VERSION, rest @ ..] => load::from_bytes(rest).map_err(E::custom),
            [format_1::FIRST_BYTE, ..] => blob::visit(bytes, self).map_err(E::custom),
            [later @ 3..24, ..] => Err(Self::unknown_version((*later).into())),
            _ => Err(E::custom(damaged())),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Named<B>, A::Error> {
        if Self::check_version(required(seq.next_element()?, FORMAT)?)? > 1 {
            return Self::open(&required::<String, _>(seq.next_element()?, DATA)?);
        }
        format_1::check_fingerprint::<B, _>(&required::<String, _>(seq.next_element()?, FINGERPRINT)?)?;
        required(seq.next_element_seed(format_1::State::<B>(PhantomData))?, STATE)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Named<B>, A::Error> {
        let (mut version, mut data, mut fingerprint, mut state) = (None, None, None, None);
        while let Some(Key(key)) = map.next_key()? {
            match key.as_str() {
                FORMAT => version = Some(Self::check_version(map.next_value()?)?),
                DATA => data = Some(map.next_value::<String>()?),
                FINGERPRINT => fingerprint = Some(format_1::check_fingerprint::<B, _>(&map.next_value::<String>()?)?),
                STATE => state = Some(map.next_value_seed(format_1::State::<B>(PhantomData))?),
                _ => return Err(Error::unknown_field(&key, &[FORMAT, DATA])),
            }
        }
        if required(version, FORMAT)? > 1 {
            return Self::open(&required(data, DATA)?);
        }
        required(fingerprint, FINGERPRINT)?;
        required(state, STATE)
    }
}

fn required<T, E: Error>(value: Option<T>, field: &'static str) -> Result<T, E> {
    value.ok_or_else(|| E::missing_field(field))
}

/// A field's name. Some formats write those differently from strings.
struct Key(String);

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(Self(String::new()))
    }
}

impl Visitor<'_> for Key {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a field's name")
    }

    fn visit_str<E>(self, name: &str) -> Result<Self, E> {
        Ok(Self(name.into()))
    }
}

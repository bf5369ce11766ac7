//! A whole save: the format's version, the tree's fingerprint and its state.

use alloc::format;
use alloc::string::String;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::blob::{self, Blob};
use super::read::{Load, Loadable, Restored};
use super::write::{Savable, Save, State};
use crate::engine::{AnyState, Blueprint, Named, Root};

const VERSION: u32 = 1;

// In alphabetical order, so that a map which sorts its keys still gives the checks before the state.
const FORMAT: &str = "bt";
const FINGERPRINT: &str = "fingerprint";
const STATE: &str = "state";

/// As text, because JavaScript would round a number of 64 bits.
fn fingerprint<B: Blueprint>() -> String {
    format!("{:016x}", B::FINGERPRINT)
}

impl<B, N: Save<T>, T: AnyState> Serialize for Root<B, N, T>
where
    B: Savable<Nodes = N, State = T>,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return blob::write(&(VERSION, fingerprint::<B>(), State::<B>(self)), serializer);
        }
        let mut fields = serializer.serialize_struct("Tree", 3)?;
        fields.serialize_field(FORMAT, &VERSION)?;
        fields.serialize_field(FINGERPRINT, &fingerprint::<B>())?;
        fields.serialize_field(STATE, &State::<B>(self))?;
        fields.end()
    }
}

impl<'de, B, N: Load<T>, T: AnyState> Deserialize<'de> for Root<B, N, T>
where
    B: Blueprint<Nodes = N, State = T, Given: DeserializeOwned>,
{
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

impl<B: Blueprint> Envelope<B> {
    const NAME: &str = B::SOURCE.name;

    fn check_version<E: Error>(saved: u32) -> Result<(), E> {
        if saved == VERSION {
            return Ok(());
        }
        let name = Self::NAME;
        Err(E::custom(format_args!("`{name}` was saved in format {saved}, and this release reads format {VERSION}")))
    }

    fn check_fingerprint<E: Error>(saved: &str) -> Result<(), E> {
        let (name, current) = (Self::NAME, fingerprint::<B>());
        if saved == current {
            return Ok(());
        }
        Err(E::custom(format_args!(
            "`{name}` has changed since it was saved, or the save is of another tree: \
             its fingerprint is {current:?}, the save's {saved:?}"
        )))
    }
}

impl<'de, B: Loadable> Visitor<'de> for Envelope<B> {
    type Value = Named<B>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a save of the tree `{}`", Self::NAME)
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Named<B>, E> {
        blob::read(bytes, self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Named<B>, A::Error> {
        Self::check_version(required(seq.next_element()?, FORMAT)?)?;
        Self::check_fingerprint(&required::<String, _>(seq.next_element()?, FINGERPRINT)?)?;
        required::<Restored<B>, _>(seq.next_element()?, STATE).map(|state| state.0)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Named<B>, A::Error> {
        let (mut version, mut fingerprint, mut state) = (None, None, None);
        while let Some(Key(key)) = map.next_key()? {
            match key.as_str() {
                FORMAT => version = Some(Self::check_version(map.next_value()?)?),
                FINGERPRINT => fingerprint = Some(Self::check_fingerprint(&map.next_value::<String>()?)?),
                STATE => state = Some(map.next_value::<Restored<B>>()?.0),
                _ => return Err(Error::unknown_field(&key, &[FORMAT, FINGERPRINT, STATE])),
            }
        }
        required(version, FORMAT)?;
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

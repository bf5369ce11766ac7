//! A subtree that is built on entry: `[polled bits]`, or `[0, tree]` while it runs.

use serde::de::{Deserialize, Deserializer};
use serde::ser::{Serialize, Serializer};

use super::record::Record;
use crate::engine::Call;

impl<T: Serialize> Serialize for Call<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Idle(bits) => Record(i64::from_le_bytes(*bits), None),
            Self::Running(tree) => Record(0, Some(tree)),
        }
        .serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Call<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Record(bits, tree) = Record::<i64, T>::deserialize(deserializer)?;
        Ok(tree.map_or(Self::Idle(bits.to_le_bytes()), Self::Running))
    }
}

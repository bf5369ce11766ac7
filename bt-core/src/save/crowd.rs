//! Saving what a [`Crowd`] remembers, so that a loaded game ticks its agents in the same order.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};
use serde::ser::{Serialize, Serializer};

use crate::crowd::block::{BLOCK, Block};
use crate::crowd::grouping::GroupingPolicy;
use crate::crowd::rotation::Rotation;
use crate::{Crowd, Status};

const VERSION: u32 = 2;

/// Stands for no budget, since TOML has no null.
const UNLIMITED: usize = u32::MAX as usize;

const LETTERS: [(Status, char); 3] = [(Status::Success, 'S'), (Status::Failure, 'F'), (Status::Running, 'R')];

/// The version, the statuses, the rotation, the policy and each block's members. `docs/crowds.md` has the details.
type Format = (u32, String, Turns, (bool, u32, u32, usize, Vec<u8>), Vec<Vec<(usize, u8)>>);

/// The budget and the [`Rotation`]. Format 1 has only the first two values.
type Turns = (Option<usize>, usize, usize, usize, u64);

impl Serialize for Crowd {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let letter = |status: &Status| LETTERS.iter().find(|(of, _)| of == status).map(|(_, letter)| letter);
        let GroupingPolicy { grouping, countdown, wait, scout, earlier } = self.policy.clone();
        let Rotation { next, end, longest, drift } = self.rotation;
        let saved: Format = (
            VERSION,
            self.statuses.iter().filter_map(letter).collect(),
            (self.budget.or(Some(UNLIMITED)), next, end, longest, drift),
            (grouping, countdown, wait, scout, earlier),
            self.blocks.iter().map(|block| block.members().collect()).collect(),
        );
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Crowd {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(5, Parts)
    }
}

/// Reads part by part, because the version decides the shape and a binary format does not tell it.
struct Parts;

impl<'de> Visitor<'de> for Parts {
    type Value = Crowd;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a saved crowd, which is a list of five values")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Crowd, A::Error> {
        let version = part(&mut parts)?;
        if !(1..=VERSION).contains(&version) {
            return Err(Error::custom(format_args!(
                "the crowd was saved in format {version}, and this release reads formats 1 to {VERSION}"
            )));
        }
        let letters: String = part(&mut parts)?;
        let turns = if version == 1 {
            let (budget, next) = part(&mut parts)?;
            (budget, next, letters.len().saturating_mul(2), letters.len(), 0)
        } else {
            part(&mut parts)?
        };
        restore((version, letters, turns, part(&mut parts)?, part(&mut parts)?)).ok_or_else(damaged)
    }
}

fn part<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(parts: &mut A) -> Result<T, A::Error> {
    parts.next_element()?.ok_or_else(damaged)
}

fn damaged<E: Error>() -> E {
    E::custom("the crowd's save is damaged: its parts do not fit each other")
}

fn restore((_, letters, (budget, next, end, longest, drift), policy, blocks): Format) -> Option<Crowd> {
    let status = |letter| LETTERS.iter().find(|(_, of)| *of == letter).map(|(status, _)| *status);
    let statuses: Vec<_> = letters.chars().map(status).collect::<Option<_>>()?;
    let blocks: Vec<_> = blocks.iter().map(|members| Block::with_members(members)).collect::<Option<_>>()?;
    let (grouping, countdown, wait, scout, mut earlier) = policy;
    earlier.reserve(BLOCK.checked_sub(earlier.len())?);
    let policy = GroupingPolicy { grouping, countdown, wait, scout, earlier };
    let fits = blocks.len() == statuses.len().div_ceil(BLOCK) && budget != Some(0);
    let budget = budget.filter(|&budget| budget != UNLIMITED);
    fits.then_some(Crowd { blocks, statuses, policy, budget, rotation: Rotation { next, end, longest, drift } })
}

//! What it takes to build a tree: its parameters, or an enum's variant, each under a hash of its name.

use serde::Serialize;
use serde::de::value::Error;
use serde::de::{DeserializeOwned, Error as _};

use super::blob::{self, Encoder};
use super::layout::{Cursor, damaged, put_number};
use super::outline::hash;
use super::tree::{Done, LoadTree, SaveTree};

/// Writes a seed.
pub struct Sower<'a>(pub(super) &'a mut Encoder);

impl Sower<'_> {
    pub fn value(&mut self, name: &str, value: &impl Serialize) -> Done {
        self.part(name, |encoder| value.serialize(encoder))
    }

    pub fn tree(&mut self, name: &str, tree: &impl SaveTree) -> Done {
        self.part(name, |encoder| tree.sow(&mut Sower(encoder)))
    }

    fn part(&mut self, name: &str, write: impl FnOnce(&mut Encoder) -> Done) -> Done {
        self.0.bytes.extend(hash(name, 0).to_le_bytes());
        let start = self.0.bytes.len();
        write(self.0)?;
        let len = self.0.bytes.len() - start;
        put_number(&mut self.0.bytes, len);
        self.0.bytes[start..].rotate_left(len);
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct Seed<'a> {
    pub(super) bytes: &'a [u8],
    /// Whether the code that builds the tree has been edited since, so that what that gives goes before the save.
    pub(super) is_outdated: bool,
}

impl<'a> Seed<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, is_outdated: false }
    }

    fn parts(self) -> impl Iterator<Item = (u16, Self)> + Clone {
        let mut bytes = Cursor(self.bytes);
        core::iter::from_fn(move || Some((bytes.hash()?, Self { bytes: bytes.run()?, ..self })))
    }

    pub(super) fn named(self, name: &str) -> Option<Self> {
        self.parts().find(|part| part.0 == hash(name, 0)).map(|part| part.1)
    }

    /// The part for the `nth` of a tree's parameters, which have these `names`. One may have been renamed in its place.
    fn part(self, names: &[&str], nth: usize) -> Option<Self> {
        let in_place = self.parts().nth(nth);
        let is_gone = |saved| names.iter().all(|name| hash(name, 0) != saved) && self.parts().count() == names.len();
        let own = in_place.filter(|part| part.0 == hash(names[nth], 0)).map(|part| part.1);
        own.or_else(|| self.named(names[nth])).or_else(|| in_place.filter(|part| is_gone(part.0)).map(|part| part.1))
    }

    /// As with a field, only an `Option` may be missing.
    pub fn value<T: DeserializeOwned>(self, names: &[&str], nth: usize) -> Result<T, Error> {
        let name = names[nth];
        match self.part(names, nth) {
            Some(part) => blob::decode(part.bytes)
                .map_err(|error| Error::custom(format_args!("the save does not fit the parameter `{name}`: {error}"))),
            None => blob::decode(blob::NONE).map_err(|_| {
                Error::custom(format_args!(
                    "the save has no value for the parameter `{name}`; make a new one an `Option`"
                ))
            }),
        }
    }

    pub fn tree<T: LoadTree>(self, names: &[&str], nth: usize) -> Result<T, Error> {
        T::grow(self.part(names, nth).unwrap_or(Self::new(&[])))
    }

    /// Gives a parameter of a subtree its saved value. Unless it `is_mut`, the tree around can give it another.
    pub fn update<T: DeserializeOwned>(self, names: &[&str], nth: usize, is_mut: bool, parameter: &mut T) -> Done {
        if self.part(names, nth).is_some() && (is_mut || !self.is_outdated) {
            match self.value(names, nth) {
                Ok(saved) => *parameter = saved,
                Err(error) if is_mut => return Err(error),
                Err(_) => {}
            }
        }
        Ok(())
    }

    /// Which of an enum's variants it is for, and that one's seed.
    pub fn variant(self, names: &[&str]) -> Result<(usize, Self), Error> {
        let (saved, seed) = self.parts().next().ok_or_else(damaged)?;
        let nth = names.iter().position(|name| hash(name, 0) == saved);
        Ok((nth.ok_or_else(|| Error::custom("the save has a variant that its enum of trees no longer has"))?, seed))
    }

    /// Makes `tree` the variant that was saved, if it still can be.
    pub fn regrow<T: LoadTree>(self, tree: &mut T) -> Done {
        if !self.is_outdated
            && let Ok(saved) = T::grow(self)
        {
            *tree = saved;
        }
        Ok(())
    }
}

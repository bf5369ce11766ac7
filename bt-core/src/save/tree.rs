//! The traits through which a save reaches a tree. `bt!` implements them.

use alloc::boxed::Box;
use core::mem::replace;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde::de::value::Error;

use super::blob;
use super::key::Key;
use super::load::Loader;
use super::outline::{Include, Inclusion};
use super::read::Reader;
use super::seed::{Seed, Sower};
use super::write::Writer;
use crate::engine::{Blueprint, Named, Number, Root};

pub type Done = Result<(), Error>;

/// A named tree, or an enum of them.
#[diagnostic::on_unimplemented(
    message = "the tree `{Self}` cannot be saved",
    note = "give it `#[derive(Serialize, Deserialize)]`"
)]
pub trait Outlined {
    /// How many named trees it can be.
    const FORMS: usize;
    const IS_ENUM: bool = false;

    /// Adds each of those to an outline.
    fn include(at: &mut Inclusion<'_>);
}

#[diagnostic::on_unimplemented(message = "the tree `{Self}` cannot be saved", note = "give it `#[derive(Serialize)]`")]
pub trait SaveTree: Outlined {
    /// Writes all that it takes to build the tree, idle.
    fn sow(&self, sower: &mut Sower<'_>) -> Done;

    /// Writes its state as that of the one of `forms` which it is.
    fn save(&self, writer: &mut Writer, forms: &[usize]) -> Done;
}

#[diagnostic::on_unimplemented(
    message = "the tree `{Self}` cannot be loaded",
    note = "give it `#[derive(Deserialize)]`"
)]
pub trait LoadTree: Outlined + Sized {
    fn grow(seed: Seed<'_>) -> Result<Self, Error>;

    /// Takes the parameters in `seed`, for a tree that the one around it has built.
    fn replant(&mut self, seed: Seed<'_>) -> Done;

    fn load(&mut self, loader: &mut Loader<'_>, forms: &[usize]) -> Done;
}

/// What a named tree adds to its [`Blueprint`] if it may be saved.
pub trait Keyed: Blueprint {
    const KEYS: &'static [Key];
    const SUBTREES: &'static [(Number, Include)];

    fn notes(state: &Self::State) -> &[u8];
    fn notes_mut(state: &mut Self::State) -> &mut [u8];

    /// Makes all but the parameters idle.
    fn clear(state: &mut Self::State);
}

pub trait SaveSeed: Keyed<Nodes: Save<Self::State>> {
    fn sow(nodes: &Self::Nodes, state: &Self::State, sower: &mut Sower<'_>) -> Done;
}

pub trait LoadSeed: Keyed<Nodes: Load<Self::State>> {
    fn grow(seed: Seed<'_>) -> Result<Named<Self>, Error>;
    fn replant(state: &mut Self::State, seed: Seed<'_>) -> Done;
}

/// A part of a tree whose state is `S`. It gives the writer what each of its nodes keeps.
pub trait Save<S> {
    fn save(&self, state: &S, writer: &mut Writer) -> Done;
}

/// Likewise, it has the reader fill in what each of its nodes keeps, in written order.
pub trait Load<S> {
    fn load<R: Reader>(&mut self, state: &mut S, reader: &mut R) -> Result<(), R::Error>;
}

impl<B: Keyed<Nodes = N, State = S>, N, S> Outlined for Root<B, N, S> {
    const FORMS: usize = 1;

    fn include(at: &mut Inclusion<'_>) {
        at.add(B::SOURCE, B::KEYS, B::SUBTREES);
    }
}

/// A box may hold the tree that it stands in, which would make an outline endless. So its seed is a save of its own.
impl<T> Outlined for Box<T> {
    const FORMS: usize = 0;

    fn include(_: &mut Inclusion<'_>) {}
}

impl<T: Serialize> SaveTree for Box<T> {
    fn sow(&self, sower: &mut Sower<'_>) -> Done {
        // As text, it would grow by a third for each box around it.
        let was_binary = replace(&mut sower.0.is_binary, true);
        let result = self.serialize(&mut *sower.0);
        sower.0.is_binary = was_binary;
        result
    }

    fn save(&self, _: &mut Writer, _: &[usize]) -> Done {
        Ok(())
    }
}

impl<T: DeserializeOwned> LoadTree for Box<T> {
    fn grow(seed: Seed<'_>) -> Result<Self, Error> {
        blob::decode(seed.bytes)
    }

    fn replant(&mut self, seed: Seed<'_>) -> Done {
        Self::grow(seed).map(|saved| *self = saved)
    }

    fn load(&mut self, _: &mut Loader<'_>, _: &[usize]) -> Done {
        Ok(())
    }
}

//! Putting saved values into a tree, from either format.
//!
//! For each node that keeps something, `bt!` calls the method of that name on a [`Reader`].

use alloc::vec::Vec;

use serde::de::DeserializeOwned;

use super::keeper::{self, Keeping};
use super::mark::Mark;
use super::place::Place;
use super::tree::LoadTree;
use super::values::{Pair, Time};
use crate::Status;
use crate::decide::{Bookmark, Count, Order, Timer, Width};
use crate::engine::{Call, Number, Sequel};

/// What a node's value says of its children.
#[derive(Clone, Copy, PartialEq)]
pub enum Claim {
    /// Its one child may be running, or is not.
    ChildRuns(bool),
    /// The child at this position is next, if not running.
    Place(u32),
    /// The child at this position is running. `None` if its order makes no sense.
    Turn(Option<u32>),
    Successes(u32),
}

/// A tuning value may have shrunk since the save, and its counter with it. A full counter has reached that value.
fn clamped<K: Width>(count: u32) -> Count<K> {
    Count(K::of(count.min(K::MOST)))
}

/// The user's values for a node's first slot and its second, whose types only `bt!` can name.
type Slots<First, Second> = (Option<First>, Option<Second>);

pub trait Reader {
    type Error;

    /// The value of `node`. It has the state of a run only while it runs, since its slots are otherwise another's.
    fn read<T: DeserializeOwned>(&mut self, node: Number) -> Result<Option<T>, Self::Error>;

    /// Whether `node`, which has been read, has any of these flags of a `Mark`.
    fn is(&self, node: Number, flags: u8) -> bool;

    fn claim(&mut self, node: Number, claim: Claim) -> Result<(), Self::Error>;

    fn subtree(&mut self, node: Number, tree: &mut (impl LoadTree + DeserializeOwned)) -> Result<(), Self::Error>;

    /// A subtree that is built on entry. Format 1 has none.
    fn call<T: LoadTree>(&mut self, _node: Number, _call: &mut Call<T>) -> Result<(), Self::Error> {
        Ok(())
    }

    /// What a `switch` keeps for the case `arm`, if that is the one which runs. Format 1 keeps nothing.
    fn case<T: DeserializeOwned>(
        &mut self,
        _node: Number,
        _arm: Number,
        _fits: fn(&T) -> bool,
    ) -> Result<Option<T>, Self::Error> {
        Ok(None)
    }

    fn stored<T: DeserializeOwned>(
        &mut self,
        node: Number,
        value: &mut T,
        keep: Option<Keeping<T>>,
    ) -> Result<(), Self::Error> {
        self.read(node).map(|saved| keeper::take(value, saved, keep))
    }

    fn value<T: DeserializeOwned>(&mut self, node: Number) -> Result<Slots<T, ()>, Self::Error> {
        Ok((self.read(node)?, None))
    }

    /// The event, and the one that waits.
    fn event<T: DeserializeOwned>(&mut self, node: Number) -> Result<Slots<T, T>, Self::Error> {
        let Some(Pair(event, next)) = self.read(node)? else { return Ok((None, None)) };
        Ok((Some(event), next.filter(|_| self.is(node, Mark::RUNNING))))
    }

    fn item<T: DeserializeOwned>(
        &mut self,
        node: Number,
        index: &mut Count<u32>,
    ) -> Result<Slots<T, Bookmark<T>>, Self::Error> {
        let Pair(place, item) = self.read(node)?.unwrap_or(Pair(Place::Plain(0), None));
        let (item, (position, bookmark)) = (item.filter(|_| self.is(node, Mark::STARTED)), place.into_parts());
        // Between two rounds there is no item, and the child is idle.
        self.claim(node, Claim::ChildRuns(item.is_some()))?;
        let has_place = self.is(node, Mark::PLACED);
        if has_place {
            index.0 = position;
        }
        Ok((item, bookmark.filter(|_| has_place)))
    }

    fn sequel(&mut self, node: Number, sequel: &mut Sequel) -> Result<(), Self::Error> {
        self.read(node).map(|saved| saved.into_iter().for_each(|(node, detail)| *sequel = Sequel { node, detail }))
    }

    fn timer(&mut self, node: Number, timer: &mut Timer) -> Result<(), Self::Error> {
        if let Some(Time(since)) = self.read(node)? {
            *timer = Timer::at(since);
        }
        Ok(())
    }

    fn drawn_timer(&mut self, node: Number, timer: &mut Timer, length: &mut Timer) -> Result<(), Self::Error> {
        if let Some((Time(since), Time(span))) = self.read(node)? {
            (*timer, *length) = (Timer::at(since), Timer::of_span(span.as_nanos()));
        }
        Ok(())
    }

    fn count(&mut self, node: Number, count: &mut Count<impl Width>) -> Result<(), Self::Error> {
        if let Some(saved) = self.read(node)? {
            *count = clamped(saved);
        }
        Ok(())
    }

    fn successes(&mut self, node: Number, successes: &mut Count<impl Width>) -> Result<(), Self::Error> {
        let Some(saved) = self.read(node)? else { return Ok(()) };
        *successes = clamped(saved);
        self.claim(node, Claim::Successes(saved))
    }

    fn flag(&mut self, node: Number, flag: &mut Count<u8>) -> Result<(), Self::Error> {
        if let Some(saved) = self.read::<bool>(node)? {
            flag.0 = saved.into();
        }
        Ok(())
    }

    fn order<K: Width, const N: usize>(&mut self, node: Number, order: &mut Order<K, N>) -> Result<(), Self::Error> {
        let Some((turn, children)) = self.read::<(u32, Vec<u32>)>(node)? else { return Ok(()) };
        let is_permutation = children.len() == N && (0..N as u32).all(|child| children.contains(&child));
        let current = children.get(turn as usize).copied().filter(|_| is_permutation);
        if current.is_some() {
            *order = Order { turn: K::of(turn), children: core::array::from_fn(|at| K::of(children[at])) };
        }
        self.claim(node, Claim::Turn(current))
    }

    fn cooling(&mut self, node: Number, timer: &mut Timer) -> Result<(), Self::Error> {
        self.read(node).map(|saved| *timer = saved.map_or(Timer::IDLE, |Time(since)| Timer::at(since)))
    }

    fn throttle(&mut self, node: Number, timer: &mut Timer, status: &mut Status) -> Result<(), Self::Error> {
        (*timer, *status) = match self.read(node)? {
            Some((Time(since), succeeded)) => (Timer::at(since), Status::of(succeeded)),
            None => (Timer::IDLE, Status::Running),
        };
        Ok(())
    }

    fn outcome(&mut self, node: Number, status: &mut Status) -> Result<(), Self::Error> {
        self.read(node).map(|saved| *status = saved.map_or(Status::Running, Status::of))
    }

    fn total(&mut self, node: Number, total: &mut Count<impl Width>) -> Result<(), Self::Error> {
        self.read(node).map(|saved| *total = clamped(saved.unwrap_or(0)))
    }

    fn place(&mut self, node: Number, place: &mut Count<impl Width>) -> Result<(), Self::Error> {
        let saved = self.read(node)?.unwrap_or(0);
        *place = clamped(saved);
        self.claim(node, Claim::Place(saved))
    }
}

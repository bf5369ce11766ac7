//! The record of each sort of memory that a node can have, in types that do not depend on how it is laid out.
//!
//! For each node that keeps something, `bt!` calls the method of that name on a [`Writer`] or a [`Reader`].

use alloc::vec::Vec;
use core::time::Duration;

use serde::de::{DeserializeOwned, SeqAccess};
use serde::ser::{Serialize, SerializeSeq};

use super::read::{Claim, Fault, Reader, require};
use super::record::{Record, Time};
use super::write::Writer;
use crate::decide::{Count, Order, Timer, Width};
use crate::engine::Number;
use crate::{Describe, Status};

const MISSING: Fault = "its state is missing";
const NOT_RUNNING: Fault = "it has the state of a run, but is not running";

fn runs_inside(tree: &impl Describe) -> bool {
    let mut runs = false;
    tree.for_each_node(&mut |node| runs |= node.running == Some(true));
    runs
}

/// A tuning value may have shrunk since the save, and its counter with it. A full counter has reached that value.
fn clamped<K: Width>(count: u32) -> Count<K> {
    Count(K::of(count.min(K::MOST)))
}

impl<Q: SerializeSeq> Writer<'_, Q> {
    pub fn stored(&mut self, node: Number, value: &impl Serialize) -> Result<(), Q::Error> {
        self.lasting(node, Some(value))
    }

    /// A subtree is a save of its own, with its own fingerprint.
    pub fn subtree(&mut self, node: Number, tree: &(impl Serialize + Describe)) -> Result<(), Q::Error> {
        // One that came in running has not been ticked here yet.
        let running = self.running(node).filter(|&running| running || !runs_inside(tree));
        self.record(node, running, Some(tree))
    }

    pub fn value(&mut self, node: Number, value: &Option<&impl Serialize>) -> Result<(), Q::Error> {
        self.of_run(node, || *value)
    }

    pub fn item(&mut self, node: Number, index: &Count<u32>, item: &Option<&impl Serialize>) -> Result<(), Q::Error> {
        let item = item.filter(|_| self.running(node + 1) == Some(true));
        self.of_run(node, || Some(Record(index.0, item)))
    }

    pub fn timer(&mut self, node: Number, timer: &Timer) -> Result<(), Q::Error> {
        self.of_run(node, || Some(Time(timer.time())))
    }

    pub fn drawn_timer(&mut self, node: Number, timer: &Timer, length: &Timer) -> Result<(), Q::Error> {
        self.of_run(node, || Some((Time(timer.time()), Time(Duration::from_nanos_u128(length.span())))))
    }

    pub fn count(&mut self, node: Number, count: &Count<impl Width>) -> Result<(), Q::Error> {
        self.of_run(node, || Some(count.0.get()))
    }

    pub fn successes(&mut self, node: Number, successes: &Count<impl Width>) -> Result<(), Q::Error> {
        self.count(node, successes)
    }

    pub fn flag(&mut self, node: Number, flag: &Count<u8>) -> Result<(), Q::Error> {
        self.of_run(node, || Some(flag.0 != 0))
    }

    pub fn order<K: Width, const N: usize>(&mut self, node: Number, order: &Order<K, N>) -> Result<(), Q::Error> {
        self.of_run(node, || Some((order.turn.get(), order.children.map(K::get).to_vec())))
    }

    pub fn cooling(&mut self, node: Number, timer: &Timer) -> Result<(), Q::Error> {
        self.lasting(node, timer.is_set().then(|| Time(timer.time())))
    }

    pub fn outcome(&mut self, node: Number, status: &Status) -> Result<(), Q::Error> {
        self.lasting(node, (!status.is_running()).then_some(*status == Status::Success))
    }

    pub fn total(&mut self, node: Number, total: &Count<impl Width>) -> Result<(), Q::Error> {
        self.lasting(node, Some(total.0.get()))
    }

    pub fn place(&mut self, node: Number, place: &Count<impl Width>) -> Result<(), Q::Error> {
        self.total(node, place)
    }
}

impl<'de, Q: SeqAccess<'de>> Reader<Q> {
    /// State that is always there.
    fn lasting<T: DeserializeOwned>(&mut self, node: Number) -> Result<T, Q::Error> {
        let (_, state) = self.record(node)?;
        self.check(node, state.ok_or(MISSING))
    }

    /// State that is there exactly while its node is running.
    fn of_run<T: DeserializeOwned>(&mut self, node: Number) -> Result<Option<T>, Q::Error> {
        let (running, state) = self.record(node)?;
        self.check(node, require(state.is_some() == running, if running { MISSING } else { NOT_RUNNING }))?;
        Ok(state)
    }

    /// State that keeps its node from running.
    fn of_rest<T: DeserializeOwned>(&mut self, node: Number, fault: Fault) -> Result<Option<T>, Q::Error> {
        let (running, state) = self.record(node)?;
        self.check(node, require(state.is_none() || !running, fault))?;
        Ok(state)
    }

    pub fn stored(&mut self, node: Number, value: &mut impl DeserializeOwned) -> Result<(), Q::Error> {
        self.lasting(node).map(|saved| *value = saved)
    }

    pub fn subtree(&mut self, node: Number, tree: &mut (impl DeserializeOwned + Describe)) -> Result<(), Q::Error> {
        self.stored(node, tree)?;
        let is_idle = self.standing(node).running == Some(false);
        self.check(node, require(!is_idle || !runs_inside(tree), "it is not running, but its tree is"))
    }

    pub fn value(&mut self, node: Number, value: &mut Option<impl DeserializeOwned>) -> Result<(), Q::Error> {
        self.of_run(node).map(|saved| *value = saved)
    }

    pub fn item<T: DeserializeOwned>(
        &mut self,
        node: Number,
        index: &mut Count<u32>,
        item: &mut Option<T>,
    ) -> Result<(), Q::Error> {
        if let Some(Record(saved_index, saved_item)) = self.of_run(node)? {
            (index.0, *item) = (saved_index, saved_item);
        }
        // Between two rounds there is no item, and the child is idle.
        self.standing(node).claim = Some(Claim::ChildRuns(item.is_some()));
        Ok(())
    }

    pub fn timer(&mut self, node: Number, timer: &mut Timer) -> Result<(), Q::Error> {
        if let Some(Time(since)) = self.of_run(node)? {
            *timer = Timer::at(since);
        }
        Ok(())
    }

    pub fn drawn_timer(&mut self, node: Number, timer: &mut Timer, length: &mut Timer) -> Result<(), Q::Error> {
        if let Some((Time(since), Time(span))) = self.of_run(node)? {
            (*timer, *length) = (Timer::at(since), Timer::of_span(span.as_nanos()));
        }
        Ok(())
    }

    /// A running node has no count if it had nothing to count before it was tuned.
    pub fn count(&mut self, node: Number, count: &mut Count<impl Width>) -> Result<(), Q::Error> {
        let (running, saved) = self.record(node)?;
        if running {
            *count = clamped(saved.unwrap_or(0));
        }
        self.check(node, require(running || saved.is_none(), NOT_RUNNING))
    }

    pub fn successes(&mut self, node: Number, successes: &mut Count<impl Width>) -> Result<(), Q::Error> {
        if let Some(saved) = self.of_run(node)? {
            *successes = clamped(saved);
            self.standing(node).claim = Some(Claim::Successes(saved));
        }
        Ok(())
    }

    pub fn flag(&mut self, node: Number, flag: &mut Count<u8>) -> Result<(), Q::Error> {
        if let Some(saved) = self.of_run::<bool>(node)? {
            flag.0 = saved.into();
        }
        Ok(())
    }

    pub fn order<K: Width, const N: usize>(&mut self, node: Number, order: &mut Order<K, N>) -> Result<(), Q::Error> {
        let Some((turn, children)) = self.of_run::<(u32, Vec<u32>)>(node)? else { return Ok(()) };
        let is_permutation = children.len() == N && (0..N as u32).all(|child| children.contains(&child));
        self.check(node, require(is_permutation, "its order does not list each child once"))?;
        self.standing(node).claim = Some(Claim::Turn(children.get(turn as usize).copied().unwrap_or(u32::MAX)));
        *order = Order { turn: K::of(turn), children: core::array::from_fn(|at| K::of(children[at])) };
        Ok(())
    }

    pub fn cooling(&mut self, node: Number, timer: &mut Timer) -> Result<(), Q::Error> {
        let saved = self.of_rest(node, "it is running while it cools down")?;
        *timer = saved.map_or(Timer::IDLE, |Time(since)| Timer::at(since));
        Ok(())
    }

    pub fn outcome(&mut self, node: Number, status: &mut Status) -> Result<(), Q::Error> {
        *status = self.of_rest(node, "it is running, but has its result already")?.map_or(Status::Running, Status::of);
        Ok(())
    }

    pub fn total(&mut self, node: Number, total: &mut Count<impl Width>) -> Result<(), Q::Error> {
        self.lasting(node).map(|saved| *total = clamped(saved))
    }

    pub fn place(&mut self, node: Number, place: &mut Count<impl Width>) -> Result<(), Q::Error> {
        let saved = self.lasting(node)?;
        *place = clamped(saved);
        self.standing(node).claim = Some(Claim::Place(saved));
        Ok(())
    }
}

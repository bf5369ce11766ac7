//! The record of each sort of memory that a node can have, in types that do not depend on how it is laid out.
//!
//! For each node that keeps something, `bt!` calls the method of that name on a [`Writer`] or a [`Reader`].

use alloc::vec::Vec;
use core::time::Duration;

use serde::de::{DeserializeOwned, SeqAccess};
use serde::ser::{Serialize, SerializeSeq};

use super::place::Place;
use super::read::{Claim, Fault, Reader, require};
use super::record::{Mark, Nothing, Record, Time};
use super::write::Writer;
use crate::decide::{Bookmark, Count, Order, Timer, Width};
use crate::engine::{Hold, Number, Sequel};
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
        self.tree(node, tree, Some(tree))
    }

    /// One that is saved beside the parameters.
    pub fn given_subtree(&mut self, node: Number, tree: &impl Describe) -> Result<(), Q::Error> {
        self.tree(node, tree, None::<Nothing>)
    }

    fn tree(&mut self, node: Number, tree: &impl Describe, state: Option<impl Serialize>) -> Result<(), Q::Error> {
        // One that came in running has not been ticked here yet.
        let mark = self.mark(node);
        let running = mark.running.filter(|&running| running || !runs_inside(tree));
        self.record(node, Mark { running, ..mark }, state)
    }

    pub fn value(&mut self, node: Number, value: &Option<&impl Serialize>) -> Result<(), Q::Error> {
        self.of_run(node, *value)
    }

    pub fn source(&mut self, node: Number, value: &Option<&impl Serialize>) -> Result<(), Q::Error> {
        self.value(node, value)
    }

    pub fn cases(&mut self, node: Number, value: &Option<&impl Serialize>) -> Result<(), Q::Error> {
        self.value(node, value)
    }

    pub fn event<T: Serialize>(&mut self, node: Number, value: &Option<&T>) -> Result<(), Q::Error> {
        self.waiting_event(node, value, &None)
    }

    pub fn waiting_event<T: Serialize>(
        &mut self,
        node: Number,
        value: &Option<&T>,
        waiting: &Option<&T>,
    ) -> Result<(), Q::Error> {
        self.lasting(node, value.map(|value| Record(value, *waiting)))
    }

    pub fn item<T: Serialize>(&mut self, node: Number, index: &Count<u32>, item: &Option<&T>) -> Result<(), Q::Error> {
        self.marked_item(node, index, item, &None)
    }

    pub fn marked_item<T: Serialize>(
        &mut self,
        node: Number,
        index: &Count<u32>,
        item: &Option<&T>,
        bookmark: &Option<&Bookmark<T>>,
    ) -> Result<(), Q::Error> {
        let item = item.filter(|_| self.mark(node + 1).running == Some(true));
        let place = match *bookmark {
            Some(bookmark) => Place::Marked(index.0, bookmark),
            None => Place::Plain(index.0),
        };
        self.of_place(node, Record(place, item))
    }

    pub fn sequel(&mut self, node: Number, &Sequel { node: successor, detail }: &Sequel) -> Result<(), Q::Error> {
        self.of_run(node, (self.mark(node + 1).running == Some(true)).then_some((successor, detail)))
    }

    pub fn timer(&mut self, node: Number, timer: &Timer) -> Result<(), Q::Error> {
        self.of_run(node, Some(Time(timer.time())))
    }

    pub fn drawn_timer(&mut self, node: Number, timer: &Timer, length: &Timer) -> Result<(), Q::Error> {
        self.of_run(
            node,
            Some((Time(timer.time()), Time(Duration::from_nanos_u128(length.span().min(Duration::MAX.as_nanos()))))),
        )
    }

    pub fn count(&mut self, node: Number, count: &Count<impl Width>) -> Result<(), Q::Error> {
        self.of_place(node, count.0.get())
    }

    pub fn successes(&mut self, node: Number, successes: &Count<impl Width>) -> Result<(), Q::Error> {
        self.of_run(node, Some(successes.0.get()))
    }

    pub fn flag(&mut self, node: Number, flag: &Count<u8>) -> Result<(), Q::Error> {
        self.of_run(node, Some(flag.0 != 0))
    }

    pub fn order<K: Width, const N: usize>(&mut self, node: Number, order: &Order<K, N>) -> Result<(), Q::Error> {
        self.of_place(node, (order.turn.get(), order.children.map(K::get).to_vec()))
    }

    pub fn cooling(&mut self, node: Number, timer: &Timer) -> Result<(), Q::Error> {
        self.lasting(node, timer.is_set().then(|| Time(timer.time())))
    }

    pub fn cooling_from_start(&mut self, node: Number, timer: &Timer) -> Result<(), Q::Error> {
        self.cooling(node, timer)
    }

    pub fn throttle(&mut self, node: Number, timer: &Timer, status: &Status) -> Result<(), Q::Error> {
        self.lasting(node, timer.is_set().then(|| (Time(timer.time()), *status == Status::Success)))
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
        self.whenever(node, |mark| mark.running == Some(true))
    }

    fn whenever<T: DeserializeOwned>(&mut self, node: Number, is_due: fn(Mark) -> bool) -> Result<Option<T>, Q::Error> {
        let (mark, state) = self.record(node)?;
        self.check(node, require(state.is_some() == is_due(mark), if is_due(mark) { MISSING } else { NOT_RUNNING }))?;
        Ok(state)
    }

    /// State that keeps its node from running.
    fn of_rest<T: DeserializeOwned>(&mut self, node: Number, fault: Fault) -> Result<Option<T>, Q::Error> {
        let (mark, state) = self.record(node)?;
        self.check(node, require(state.is_none() || mark.running != Some(true), fault))?;
        Ok(state)
    }

    pub fn stored(&mut self, node: Number, value: &mut impl DeserializeOwned) -> Result<(), Q::Error> {
        self.lasting(node).map(|saved| *value = saved)
    }

    pub fn subtree(&mut self, node: Number, tree: &mut (impl DeserializeOwned + Describe)) -> Result<(), Q::Error> {
        self.stored(node, tree)?;
        self.check_subtree(node, tree)
    }

    pub fn given_subtree(&mut self, node: Number, tree: &mut impl Describe) -> Result<(), Q::Error> {
        self.record::<Nothing>(node)?;
        self.check_subtree(node, tree)
    }

    fn check_subtree(&mut self, node: Number, tree: &impl Describe) -> Result<(), Q::Error> {
        self.is_leaving |= matches!(tree.hold(), Hold::Leaving(_));
        let is_idle = self.standing(node).mark.running == Some(false);
        self.check(node, require(!is_idle || !runs_inside(tree), "it is not running, but its tree is"))
    }

    pub fn value(&mut self, node: Number, value: &mut Option<impl DeserializeOwned>) -> Result<(), Q::Error> {
        self.of_run(node).map(|saved| *value = saved)
    }

    /// Until its `from` has given a value, a `with` runs alone.
    pub fn source(&mut self, node: Number, value: &mut Option<impl DeserializeOwned>) -> Result<(), Q::Error> {
        self.cases(node, value)?;
        self.standing(node).claim = value.is_none().then_some(Claim::ChildRuns(false));
        Ok(())
    }

    pub fn cases(&mut self, node: Number, value: &mut Option<impl DeserializeOwned>) -> Result<(), Q::Error> {
        let (mark, saved) = self.record(node)?;
        *value = saved;
        self.check(node, require(value.is_none() || mark.running == Some(true), NOT_RUNNING))
    }

    pub fn event<T: DeserializeOwned>(&mut self, node: Number, value: &mut Option<T>) -> Result<(), Q::Error> {
        self.waiting_event(node, value, &mut None)
    }

    pub fn waiting_event<T: DeserializeOwned>(
        &mut self,
        node: Number,
        value: &mut Option<T>,
        waiting: &mut Option<T>,
    ) -> Result<(), Q::Error> {
        let (mark, saved) = self.record(node)?;
        self.check(node, require(saved.is_some() || mark.running != Some(true), MISSING))?;
        if let Some(Record(saved, saved_waiting)) = saved {
            (*value, *waiting) = (Some(saved), saved_waiting);
        }
        Ok(())
    }

    pub fn item<T: DeserializeOwned>(
        &mut self,
        node: Number,
        index: &mut Count<u32>,
        item: &mut Option<T>,
    ) -> Result<(), Q::Error> {
        self.marked_item(node, index, item, &mut None)
    }

    pub fn marked_item<T: DeserializeOwned>(
        &mut self,
        node: Number,
        index: &mut Count<u32>,
        item: &mut Option<T>,
        bookmark: &mut Option<Bookmark<T>>,
    ) -> Result<(), Q::Error> {
        if let Some(Record(place, saved_item)) = self.whenever(node, Mark::has_place)? {
            *item = saved_item;
            (index.0, *bookmark) = match place {
                Place::Plain(index) => (index, None),
                Place::Marked(index, bookmark) => (index, Some(bookmark)),
            };
        }
        // Between two rounds there is no item, and the child is idle.
        self.standing(node).claim = Some(Claim::ChildRuns(item.is_some()));
        Ok(())
    }

    pub fn sequel(&mut self, node: Number, sequel: &mut Sequel) -> Result<(), Q::Error> {
        let (mark, saved) = self.record(node)?;
        self.standing(node).claim = Some(Claim::Exiting(saved.is_some()));
        let Some((successor, detail)) = saved else { return Ok(()) };
        *sequel = Sequel { node: successor, detail };
        self.is_leaving |= successor != 0;
        self.check(node, require(mark.running == Some(true), NOT_RUNNING))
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
        let (mark, saved) = self.record(node)?;
        if mark.has_place() {
            *count = clamped(saved.unwrap_or(0));
        }
        self.check(node, require(mark.has_place() || saved.is_none(), NOT_RUNNING))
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
        let Some((turn, children)) = self.whenever::<(u32, Vec<u32>)>(node, Mark::has_place)? else { return Ok(()) };
        let is_permutation = children.len() == N && (0..N as u32).all(|child| children.contains(&child));
        self.check(node, require(is_permutation, "its order does not list each child once"))?;
        let current = self.check(node, children.get(turn as usize).ok_or("it is not its running child's turn"))?;
        self.standing(node).claim = Some(Claim::Turn(*current));
        *order = Order { turn: K::of(turn), children: core::array::from_fn(|at| K::of(children[at])) };
        Ok(())
    }

    pub fn cooling(&mut self, node: Number, timer: &mut Timer) -> Result<(), Q::Error> {
        let saved = self.of_rest(node, "it is running while it cools down")?;
        *timer = saved.map_or(Timer::IDLE, |Time(since)| Timer::at(since));
        Ok(())
    }

    pub fn cooling_from_start(&mut self, node: Number, timer: &mut Timer) -> Result<(), Q::Error> {
        *timer = self.record(node)?.1.map_or(Timer::IDLE, |Time(since)| Timer::at(since));
        Ok(())
    }

    pub fn throttle(&mut self, node: Number, timer: &mut Timer, status: &mut Status) -> Result<(), Q::Error> {
        if let Some((Time(since), succeeded)) = self.of_rest(node, "it is running, but has its result already")? {
            (*timer, *status) = (Timer::at(since), Status::of(succeeded));
        }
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

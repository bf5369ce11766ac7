//! Reading format 1, which has a record for each node and fits only the tree that wrote it.
//!
//! A record says that its node is running, is not, or that the tree did not know. It did not know
//! where it made no difference, so such a node starts afresh. A state that no run could have led to is refused.

use alloc::format;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, Error, IgnoredAny, SeqAccess, Visitor};

use super::key::{Key, Role, UNSETTLED, set_bit};
use super::mark::Mark;
use super::read::{Claim, Reader};
use super::tree::{Load, LoadSeed, LoadTree};
use super::values::Pair;
use crate::describe::{Facts, Source};
use crate::engine::{AnyState, Blueprint, Named, Number};

/// That of its binary form, which is a CBOR array of three values.
pub const FIRST_BYTE: u8 = 0x83;

/// A named tree that can be loaded from either format.
pub trait Loadable: LoadSeed<Given: DeserializeOwned> {}

impl<B: LoadSeed<Given: DeserializeOwned>> Loadable for B {}

pub fn check_fingerprint<B: Blueprint, E: Error>(saved: &str) -> Result<(), E> {
    let (name, current) = (B::SOURCE.name, format!("{:016x}", B::FINGERPRINT));
    if saved == current {
        return Ok(());
    }
    Err(E::custom(format_args!(
        "`{name}` has changed since it was saved in format 1, or the save is of another tree: \
         its fingerprint is {current:?}, the save's {saved:?}"
    )))
}

/// Reads the list of a tree's parameters and records.
pub struct State<B>(pub PhantomData<B>);

impl<'de, B: Loadable> DeserializeSeed<'de> for State<B> {
    type Value = Named<B>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Named<B>, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, B: Loadable> Visitor<'de> for State<B> {
    type Value = Named<B>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the parameters of `{}` and its {} nodes", B::SOURCE.name, B::SOURCE.nodes.len())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Named<B>, A::Error> {
        let mut tree = B::build(seq.next_element()?.ok_or_else(|| Error::invalid_length(0, &self))?);
        let (source, len) = (B::SOURCE, B::SOURCE.nodes.len());
        let mut records = Records { seq, source, keys: B::KEYS, nodes: Vec::with_capacity(len), input: PhantomData };
        tree.nodes.load(&mut tree.state, &mut records)?;
        records.skip_to(len as Number + 1)?;
        for ((node, standing), key) in (1..).zip(&records.nodes).zip(B::KEYS) {
            let facts = source.facts(node);
            records.check(node, standing.check(facts))?;
            // Parents come first, so each lane is left with the end of its path.
            if let Some(lane) = facts.lane.filter(|_| standing.running == Some(true)) {
                tree.state.set_at(lane.into(), node);
            }
            // It does not say which tasks have run, so all count as having done so.
            if key.is_stored() || key.role == Role::Task {
                set_bit(B::notes_mut(&mut tree.state), if key.is_stored() { key.ran } else { UNSETTLED });
            }
        }
        match records.seq.next_element::<IgnoredAny>()? {
            None => Ok(tree),
            Some(_) => Err(Error::invalid_length(len + 2, &self)),
        }
    }
}

/// Why a record cannot be right.
type Fault = &'static str;

fn require(holds: bool, fault: Fault) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(fault) }
}

/// Whether a node of this `key` may have a value, or lack one.
fn check_value(key: &Key, runs: bool, has_value: bool) -> Result<(), Fault> {
    let (is_needed, is_allowed, fault) = match key.role {
        Role::Leaf | Role::Branch | Role::Cases | Role::Exit => {
            (false, false, "the save has state for it, but it keeps none")
        }
        Role::Cooling => (false, !runs, "it is running while it cools down"),
        Role::Outcome => (false, !runs, "it is running, but has its result already"),
        role if key.is_stored() || matches!(role, Role::Total | Role::Place) => (true, true, ""),
        // A running node has no count if it had nothing to count before it was tuned.
        role => {
            (runs && !matches!(role, Role::Ticks | Role::Rounds), runs, "it has the state of a run, but is not running")
        }
    };
    if has_value { require(is_allowed, fault) } else { require(!is_needed, "its state is missing") }
}

/// What a save says is running in and below a node.
#[derive(Default)]
struct Standing {
    running: Option<bool>,
    claim: Option<Claim>,
    children: usize,
    running_children: usize,
    last_running: usize,
    has_unknown_child: bool,
}

impl Standing {
    fn check(&self, facts: Facts) -> Result<(), Fault> {
        let Self { children, running_children, .. } = *self;
        require(running_children < 2 || facts.has(Facts::CONCURRENT), "several of its children are running")?;
        let needs_child = self.running == Some(true) && !facts.has(Facts::RUNS_ALONE);
        let may_be_unknown = self.has_unknown_child && !facts.has(Facts::RESUMES);
        let lacks_child = (needs_child || self.claim == Some(Claim::ChildRuns(true))) && running_children == 0;
        require(!lacks_child || may_be_unknown, "it is running, but none of its children is")?;
        let agrees = |child: u32| running_children == 0 || self.last_running == child as usize;
        match self.claim {
            Some(Claim::Place(place)) if place as usize >= children => Err("its place is past its last child"),
            Some(Claim::Place(place)) => require(agrees(place), "its place is not at its running child"),
            Some(Claim::Turn(None)) => Err("its order does not list each child once, or its turn is past that"),
            Some(Claim::Turn(Some(child))) => require(agrees(child), "it is not its running child's turn"),
            Some(Claim::Successes(successes)) if successes as usize > children - running_children => {
                Err("it counts more successes than it has finished children")
            }
            _ => Ok(()),
        }
    }
}

struct Records<'de, Q> {
    seq: Q,
    source: &'static Source,
    keys: &'static [Key],
    /// Those read so far.
    nodes: Vec<Standing>,
    input: PhantomData<&'de ()>,
}

impl<'de, Q: SeqAccess<'de>> Reader for Records<'de, Q> {
    type Error = Q::Error;

    fn read<T: DeserializeOwned>(&mut self, node: Number) -> Result<Option<T>, Q::Error> {
        self.skip_to(node)?;
        self.next(node)
    }

    fn is(&self, node: Number, flags: u8) -> bool {
        Mark(flags).has(Mark::RUNNING) && self.nodes[usize::from(node - 1)].running == Some(true)
    }

    fn claim(&mut self, node: Number, claim: Claim) -> Result<(), Q::Error> {
        self.nodes[usize::from(node - 1)].claim = Some(claim);
        Ok(())
    }

    /// A subtree is a save of its own, with its own fingerprint.
    fn subtree(&mut self, node: Number, tree: &mut (impl LoadTree + DeserializeOwned)) -> Result<(), Q::Error> {
        self.stored(node, tree, None)
    }
}

impl<'de, Q: SeqAccess<'de>> Records<'de, Q> {
    /// Reads the nodes before `node`, which keep nothing.
    fn skip_to(&mut self, node: Number) -> Result<(), Q::Error> {
        (self.nodes.len() as Number + 1..node).try_for_each(|node| self.next::<IgnoredAny>(node).map(drop))
    }

    fn next<T: DeserializeOwned>(&mut self, node: Number) -> Result<Option<T>, Q::Error> {
        let record = self.seq.next_element()?;
        let Pair(mut running, mut value) = self.check(node, record.ok_or("the save ends before it"))?;
        let (key, parent) = (&self.keys[usize::from(node - 1)], self.source.facts(node).parent);
        // A tree that was tuned, loaded and saved before its next tick took guesses below a node that it did not know of.
        if running == Some(true) && parent > 1 && self.nodes[usize::from(parent - 1)].running.is_none() {
            running = None;
            value.take_if(|_| matches!(key.role, Role::Ticks | Role::Rounds));
        }
        self.add(node, running)?;
        self.check(node, check_value(key, self.is(node, Mark::RUNNING), value.is_some()))?;
        Ok(value)
    }

    fn add(&mut self, node: Number, mut running: Option<bool>) -> Result<(), Q::Error> {
        let facts = self.source.facts(node);
        let (mut may_run, mut is_called) = (true, facts.has(Facts::HELPER));
        if let Some(at) = usize::from(facts.parent).checked_sub(1) {
            let parent = &mut self.nodes[at];
            if parent.claim == Some(Claim::ChildRuns(true)) {
                running.get_or_insert(true);
            }
            may_run = parent.running == Some(true) && parent.claim != Some(Claim::ChildRuns(false));
            // An exit could not take time yet.
            is_called |= self.keys[at].role == Role::Exit && parent.children == 0;
            if running == Some(true) {
                (parent.running_children, parent.last_running) = (parent.running_children + 1, parent.children);
            }
            parent.has_unknown_child |= running.is_none();
            parent.children += 1;
        }
        self.nodes.push(Standing { running, ..Standing::default() });
        if running == Some(true) {
            self.check(node, require(may_run, "it is running, but its parent is not"))?;
            self.check(node, require(facts.has(Facts::RUNS), "it is running, which it never does"))?;
            self.check(facts.parent, require(!is_called, "the wrong one of its children is running"))?;
        }
        Ok(())
    }

    /// Makes a fault an error that names `node`.
    fn check<T>(&self, node: Number, result: Result<T, Fault>) -> Result<T, Q::Error> {
        result.map_err(|fault| {
            let (tree, id, written) = (self.source.name, node - 1, &self.source[node]);
            Error::custom(format_args!("the save of `{tree}` is damaged at node {id}, `{written}`: {fault}"))
        })
    }
}

//! Reading a tree's state into a new tree, and refusing one that no run could have led to.
//!
//! A record says that its node is running, is not, or that the tree did not know. It did not know
//! where it made no difference, so such a node starts afresh.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error, IgnoredAny, SeqAccess, Visitor};

use super::record::{Mark, Nothing, Record};
use crate::describe::{Facts, Source};
use crate::engine::{AnyState, Blueprint, Named, Number};

/// A part of a tree whose state is `S`. It has the reader fill in what each of its nodes keeps, in written order.
pub trait Load<S> {
    fn load<'de, Q: SeqAccess<'de>>(&mut self, state: &mut S, reader: &mut Reader<Q>) -> Result<(), Q::Error>;
}

/// A named tree that can be loaded.
pub trait Loadable: Blueprint<Nodes: Load<Self::State>, Given: DeserializeOwned> {}

impl<B: Blueprint<Nodes: Load<B::State>, Given: DeserializeOwned>> Loadable for B {}

/// A tree, read from its state.
pub struct Restored<B: Blueprint>(pub Named<B>);

impl<'de, B: Loadable> Deserialize<'de> for Restored<B> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(StateVisitor::<B>(PhantomData)).map(Self)
    }
}

struct StateVisitor<B>(PhantomData<B>);

impl<'de, B: Loadable> Visitor<'de> for StateVisitor<B> {
    type Value = Named<B>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the parameters of `{}` and its {} nodes", B::SOURCE.name, B::SOURCE.nodes.len())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Named<B>, A::Error> {
        let mut tree = B::build(seq.next_element()?.ok_or_else(|| Error::invalid_length(0, &self))?);
        let (source, len) = (B::SOURCE, B::SOURCE.nodes.len());
        let mut reader = Reader { seq, source, nodes: Vec::with_capacity(len), is_leaving: false };
        tree.nodes.load(&mut tree.state, &mut reader)?;
        reader.skip_to(len as Number + 1)?;
        let mut bits = 0..;
        for (node, standing) in (1..).zip(&reader.nodes) {
            let (facts, mark) = (source.facts(node), standing.mark);
            reader.check(node, standing.check(facts, reader.is_leaving))?;
            // Parents come first, so each lane is left with the end of its path.
            if let Some(lane) = facts.lane.filter(|_| mark.has_place()) {
                let is_taken = mark.paused && (facts.has(Facts::HELPER) || source.has(tree.state.at(lane.into())));
                reader.check(node, require(!is_taken, "it is paused, but its path is not"))?;
                tree.state.set_at(lane.into(), if mark.paused { node + len as Number } else { node });
            }
            if facts.has(Facts::POLLS)
                && let Some(bit) = bits.next()
            {
                tree.state.polled_mut()[bit / 8] |= u8::from(mark.polled) << (bit % 8);
            }
        }
        match reader.seq.next_element::<IgnoredAny>()? {
            None => Ok(tree),
            Some(_) => Err(Error::invalid_length(len + 2, &self)),
        }
    }
}

/// Why a record cannot be right.
pub(super) type Fault = &'static str;

pub(super) fn require(holds: bool, fault: Fault) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(fault) }
}

/// What a save says is running in and below a node.
#[derive(Default)]
pub(super) struct Standing {
    pub mark: Mark,
    /// What the node's own state says of its children.
    pub claim: Option<Claim>,
    children: usize,
    running_children: usize,
    last_running: usize,
    has_unknown_child: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Claim {
    /// Its one child is running, or is not.
    ChildRuns(bool),
    /// The child at this position is next, if not running.
    Place(u32),
    /// The child at this position is running.
    Turn(u32),
    Successes(u32),
    /// Its exit is running, or is not.
    Exiting(bool),
}

impl Standing {
    fn check(&self, facts: Facts, is_leaving: bool) -> Result<(), Fault> {
        let Self { children, running_children, .. } = *self;
        require(running_children < 2 || facts.has(Facts::CONCURRENT), "several of its children are running")?;
        let needs_child = self.mark.running == Some(true) && !facts.has(Facts::RUNS_ALONE);
        let may_be_unknown = self.has_unknown_child && !facts.has(Facts::RESUMES);
        let lacks_child = (needs_child || self.claim == Some(Claim::ChildRuns(true))) && running_children == 0;
        require(!lacks_child || may_be_unknown, "it is running, but none of its children is")?;
        let agrees = |child: u32| running_children == 0 || self.last_running == child as usize;
        match self.claim {
            Some(Claim::Turn(_) | Claim::Successes(_)) if is_leaving => Ok(()),
            Some(Claim::Exiting(exits)) => {
                let agrees =
                    running_children == 0 && !exits || running_children == 1 && (self.last_running == 0) == exits;
                require(agrees, "the wrong one of its children is running")
            }
            Some(Claim::Place(place)) if place as usize >= children => Err("its place is past its last child"),
            Some(Claim::Place(place)) => require(agrees(place), "its place is not at its running child"),
            Some(Claim::Turn(child)) => require(agrees(child), "it is not its running child's turn"),
            Some(Claim::Successes(successes)) if successes as usize > children - running_children => {
                Err("it counts more successes than it has finished children")
            }
            _ => Ok(()),
        }
    }
}

/// Reads the records of a tree's nodes.
pub struct Reader<Q> {
    seq: Q,
    source: &'static Source,
    /// Those read so far.
    nodes: Vec<Standing>,
    /// Whether a branch has been abandoned and waits for an exit. Its successor may have written over its slots.
    pub(super) is_leaving: bool,
}

impl<'de, Q: SeqAccess<'de>> Reader<Q> {
    pub(super) fn standing(&mut self, node: Number) -> &mut Standing {
        &mut self.nodes[usize::from(node - 1)]
    }

    /// Reads the nodes before `node`, which keep nothing.
    fn skip_to(&mut self, node: Number) -> Result<(), Q::Error> {
        (self.nodes.len() as Number + 1..node).try_for_each(|node| self.next::<Nothing>(node).map(drop))
    }

    /// Reads how `node` stands, and its own state.
    pub(super) fn record<T: DeserializeOwned>(&mut self, node: Number) -> Result<(Mark, Option<T>), Q::Error> {
        self.skip_to(node)?;
        self.next(node)
    }

    fn next<T: DeserializeOwned>(&mut self, node: Number) -> Result<(Mark, Option<T>), Q::Error> {
        let record = self.seq.next_element()?;
        let Record(saved, state) = self.check(node, record.ok_or("the save ends before it"))?;
        Ok((self.add(node, saved)?, state))
    }

    fn add(&mut self, node: Number, mark: Mark) -> Result<Mark, Q::Error> {
        let mut saved = mark.running;
        let facts = self.source.facts(node);
        let mut may_run = true;
        if facts.parent != 0 {
            let parent = self.standing(facts.parent);
            if parent.claim == Some(Claim::ChildRuns(true)) {
                saved.get_or_insert(true);
            }
            may_run = parent.mark.running == Some(true) && parent.claim != Some(Claim::ChildRuns(false));
            if saved == Some(true) {
                (parent.running_children, parent.last_running) = (parent.running_children + 1, parent.children);
            }
            parent.has_unknown_child |= saved.is_none();
            parent.children += 1;
        }
        self.nodes.push(Standing { mark: Mark { running: saved, ..mark }, ..Standing::default() });
        if saved == Some(true) {
            self.check(node, require(may_run, "it is running, but its parent is not"))?;
            self.check(node, require(facts.has(Facts::RUNS), "it is running, which it never does"))?;
            self.check(facts.parent, require(!facts.has(Facts::HELPER), "the wrong one of its children is running"))?;
        }
        Ok(self.standing(node).mark)
    }

    /// Makes a fault an error that names `node`.
    pub(super) fn check<T>(&self, node: Number, result: Result<T, Fault>) -> Result<T, Q::Error> {
        result.map_err(|fault| {
            let (tree, id, written) = (self.source.name, node - 1, &self.source[node]);
            Error::custom(format_args!("the save of `{tree}` is damaged at node {id}, `{written}`: {fault}"))
        })
    }
}

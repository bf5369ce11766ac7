//! Writing a tree's state: its parameters, and then one record for each node, in the order they are written.

use serde::ser::{Serialize, SerializeSeq, Serializer};

use super::record::{Mark, Nothing, Record};
use crate::describe::{Facts, Source};
use crate::engine::{AnyState, Blueprint, Named, Number};

/// A part of a tree whose state is `S`. It gives the writer what each of its nodes keeps, in written order.
pub trait Save<S> {
    fn save<Q: SerializeSeq>(&self, state: &S, writer: &mut Writer<'_, Q>) -> Result<(), Q::Error>;
}

/// A named tree that can be saved.
pub trait Savable: Blueprint<Nodes: Save<Self::State>> {
    /// Writes its [`Blueprint::Given`].
    fn save_given<Q: SerializeSeq>(nodes: &Self::Nodes, state: &Self::State, seq: &mut Q) -> Result<(), Q::Error>;
}

/// The state of a tree.
pub struct State<'a, B: Blueprint>(pub &'a Named<B>);

impl<B: Savable> Serialize for State<'_, B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (tree, source) = (self.0, B::SOURCE);
        let mut seq = serializer.serialize_seq(Some(1 + source.nodes.len()))?;
        B::save_given(&tree.nodes, &tree.state, &mut seq)?;
        let mut writer =
            Writer { seq, source, at: &|lane| tree.state.at(lane), polled: tree.state.polled(), bit: 0, written: 0 };
        tree.nodes.save(&tree.state, &mut writer)?;
        writer.skip_to(source.nodes.len() as Number + 1)?;
        writer.seq.end()
    }
}

/// Writes the records of a tree's nodes.
pub struct Writer<'a, Q> {
    seq: Q,
    source: &'static Source,
    at: &'a dyn Fn(usize) -> Number,
    polled: &'a [u8],
    /// The next of those.
    bit: usize,
    written: Number,
}

impl<Q: SerializeSeq> Writer<'_, Q> {
    /// How `node` stands, but for its polled bit.
    pub(super) fn mark(&self, node: Number) -> Mark {
        Mark {
            running: self.source.is_running(node, self.at),
            paused: self.source.is_paused(node, &self.at),
            polled: false,
        }
    }

    /// Writes the nodes before `node`, which keep nothing.
    fn skip_to(&mut self, node: Number) -> Result<(), Q::Error> {
        while self.written + 1 < node {
            self.record(self.written + 1, self.mark(self.written + 1), None::<Nothing>)?;
        }
        Ok(())
    }

    pub(super) fn record(
        &mut self,
        node: Number,
        mut mark: Mark,
        state: Option<impl Serialize>,
    ) -> Result<(), Q::Error> {
        self.skip_to(node)?;
        if self.source.facts(node).has(Facts::POLLS) {
            mark.polled = self.polled[self.bit / 8] & 1 << (self.bit % 8) != 0;
            self.bit += 1;
        }
        self.written = node;
        self.seq.serialize_element(&Record(mark, state))
    }

    /// Writes state that outlives a run.
    pub(super) fn lasting(&mut self, node: Number, state: Option<impl Serialize>) -> Result<(), Q::Error> {
        self.record(node, self.mark(node), state)
    }

    /// Writes the state of a run. Unless the node is running, its slots are another's.
    pub(super) fn of_run(&mut self, node: Number, state: Option<impl Serialize>) -> Result<(), Q::Error> {
        self.lasting(node, state.filter(|_| self.mark(node).running == Some(true)))
    }

    /// Writes state of a run that a `resumable` keeps.
    pub(super) fn of_place(&mut self, node: Number, state: impl Serialize) -> Result<(), Q::Error> {
        self.lasting(node, self.mark(node).has_place().then_some(state))
    }
}

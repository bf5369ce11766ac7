//! Writing a tree's state: its parameters, and then one record for each node, in the order they are written.

use serde::ser::{Serialize, SerializeSeq, Serializer};

use super::record::{Nothing, Record};
use crate::describe::Source;
use crate::engine::{AnyState, Blueprint, Named, Number};

/// A part of a tree whose state is `S`. It gives the writer what each of its nodes keeps, in written order.
pub trait Save<S> {
    fn save<Q: SerializeSeq>(&self, state: &S, writer: &mut Writer<'_, Q>) -> Result<(), Q::Error>;
}

/// The state of a tree.
pub struct State<'a, B: Blueprint>(pub &'a Named<B>);

impl<B: Blueprint<Nodes: Save<B::State>, State: AnyState<Parameters: Serialize>>> Serialize for State<'_, B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (tree, source) = (self.0, B::SOURCE);
        let mut seq = serializer.serialize_seq(Some(1 + source.nodes.len()))?;
        seq.serialize_element(tree.state.parameters())?;
        let mut writer = Writer { seq, source, at: &|lane| tree.state.at(lane), written: 0 };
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
    written: Number,
}

impl<Q: SerializeSeq> Writer<'_, Q> {
    pub(super) fn running(&self, node: Number) -> Option<bool> {
        self.source.is_running(node, self.at)
    }

    /// Writes the nodes before `node`, which keep nothing.
    fn skip_to(&mut self, node: Number) -> Result<(), Q::Error> {
        let skipped = core::mem::replace(&mut self.written, node) + 1..node;
        skipped
            .into_iter()
            .try_for_each(|node| self.seq.serialize_element(&Record(self.running(node), None::<Nothing>)))
    }

    pub(super) fn record(
        &mut self,
        node: Number,
        running: Option<bool>,
        state: Option<impl Serialize>,
    ) -> Result<(), Q::Error> {
        self.skip_to(node)?;
        self.seq.serialize_element(&Record(running, state))
    }

    /// Writes state that outlives a run.
    pub(super) fn lasting(&mut self, node: Number, state: Option<impl Serialize>) -> Result<(), Q::Error> {
        self.record(node, self.running(node), state)
    }

    /// Writes the state of a run. Unless the node is running, its slots are another's.
    pub(super) fn of_run<T: Serialize>(
        &mut self,
        node: Number,
        state: impl FnOnce() -> Option<T>,
    ) -> Result<(), Q::Error> {
        let running = self.running(node);
        self.record(node, running, if running == Some(true) { state() } else { None })
    }
}

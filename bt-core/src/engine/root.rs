//! A whole tree.

use core::fmt;
use core::marker::PhantomData;

use super::preempt::OuterTree;
use super::reporter::Trail;
use super::{AnyState, Flow, Halt, Hold, Inspect, NoRivals, Number, Preempt, Tick, Unwatched, Watch};
use crate::describe::{Describe, NodeInfo, Position, Source, Visit, mix, write_outline};
use crate::{AnyTree, NodeId, Status, Tree};

/// A tree of up to this many nodes is always inlined, so that it is as fast from every place that ticks it.
const MOST_INLINED: NodeId = 128;

/// Ties a [`Source`] to a type, so that a tree carries it in no bytes.
pub trait HasSource {
    const SOURCE: &'static Source;
}

/// How to build a named tree, which is what lets one be loaded from a save.
pub trait Blueprint: HasSource + Sized {
    /// A hash of its shape and leaves, but not of labels, tuning values or the insides of subtrees.
    const FINGERPRINT: u64;
    type Nodes;
    type State: AnyState;

    /// The idle tree.
    fn build(parameters: <Self::State as AnyState>::Parameters) -> Named<Self>;
}

/// The tree inside a named tree.
pub type Named<B> = Root<B, <B as Blueprint>::Nodes, <B as Blueprint>::State>;

/// The nested nodes `N` of the source `Src`, and the state `S` that they share.
pub struct Root<Src, N, S> {
    pub(crate) nodes: N,
    pub(crate) state: S,
    source: PhantomData<fn() -> Src>,
}

impl<Src, N, S> Root<Src, N, S> {
    #[inline(always)]
    pub const fn new(nodes: N, state: S) -> Self {
        Self { nodes, state, source: PhantomData }
    }
}

impl<Src, N: Clone, S: Clone> Clone for Root<Src, N, S> {
    #[inline]
    fn clone(&self) -> Self {
        Self::new(self.nodes.clone(), self.state.clone())
    }
}

impl<Src, N: Copy, S: Copy> Copy for Root<Src, N, S> {}

impl<Src: HasSource, N: Inspect<S>, S> Root<Src, N, S> {
    #[inline(always)]
    fn descend(watch: &mut impl Watch, leaf: Number) -> Option<Trail> {
        watch.reporter().map(|reporter| reporter.descend(leaf, Src::SOURCE, N::ids_before))
    }

    /// A tick that the optimizer is free not to inline.
    #[inline]
    fn tick_apart<C: ?Sized, W: Watch>(
        &mut self,
        ctx: &mut C,
        watch: &mut W,
        tick: &mut Tick<'_>,
        outer: &mut impl Preempt<C, S, W>,
    ) -> Status
    where
        N: Flow<C, S>,
    {
        self.nodes.tick(&mut self.state, ctx, watch, tick, outer, 0).0
    }
}

/// Ticks the nodes of a [`Root`]. A macro, since a debug build pays for each layer of functions, inlined or not.
macro_rules! tick_nodes {
    ($root:ident, $ctx:expr, $watch:expr, $tick:expr, $outer:expr) => {
        if const { Self::SIZE <= MOST_INLINED } {
            $root.nodes.tick(&mut $root.state, $ctx, $watch, $tick, $outer, 0).0
        } else {
            $root.tick_apart($ctx, $watch, $tick, $outer)
        }
    };
}

impl<C: ?Sized, Src: HasSource, N: Flow<C, S>, S: AnyState> Tree<C> for Root<Src, N, S> {
    #[inline(always)]
    fn tick(&mut self, ctx: &mut C) -> Status {
        let polled = self.state.take_polled(true);
        let tick = &mut Tick { polled: S::bytes(&polled), released: false, polls: true, paused: 0 };
        tick_nodes!(self, ctx, &mut Unwatched, tick, &mut NoRivals)
    }

    #[inline(always)]
    fn tick_at<Outer, W: Watch, P: Preempt<C, Outer, W>>(
        &mut self,
        state: &mut Outer,
        ctx: &mut C,
        watch: &mut W,
        outer_tick: &mut Tick<'_>,
        rivals: &mut P,
        leaf: Number,
    ) -> Status {
        let outer = &mut OuterTree { state, rivals, trail: const { None } };
        if W::ON {
            outer.trail = Self::descend(watch, leaf);
        }
        let polled = self.state.take_polled(outer_tick.polls);
        let tick = &mut Tick { polled: S::bytes(&polled), ..*outer_tick };
        let status = tick_nodes!(self, ctx, watch, tick, outer);
        (outer_tick.released, outer_tick.polls) = (tick.released, self.state.has_polled());
        if W::ON
            && let Some(reporter) = watch.reporter()
        {
            reporter.close_all();
            reporter.swap(outer.trail);
        }
        status
    }

    #[inline]
    fn halt_at<W: Watch>(
        &mut self,
        ctx: &mut C,
        watch: &mut W,
        outer_tick: &mut Tick<'_>,
        halt: Halt,
        leaf: Number,
    ) -> bool {
        let trail = if W::ON { Self::descend(watch, leaf) } else { None };
        // For the exits that are running, a halt that is carried on is a tick.
        let polled = (N::HOLDS && halt.continues).then(|| self.state.take_polled(outer_tick.polls));
        let tick = &mut Tick { polled: polled.as_ref().map_or(&[], S::bytes), ..*outer_tick };
        let is_done = self.nodes.halt::<0, W>(&mut self.state, ctx, watch, tick, halt.inside());
        outer_tick.released = tick.released;
        if W::ON {
            watch.swap(trail);
        }
        is_done || !N::HOLDS
    }

    #[inline]
    fn stop_at<W: Watch>(&mut self, ctx: &mut C, watch: &mut W, tick: &mut Tick<'_>, leaf: Number, forget: bool) {
        let is_paused = Src::SOURCE.is_paused(1, &|lane| self.state.at(lane));
        if forget || !is_paused {
            self.halt_at(ctx, watch, tick, Halt::now(0), leaf);
        }
        let trail = Self::descend(watch, leaf);
        self.nodes.sweep(&mut self.state, ctx, watch, tick, forget);
        watch.swap(trail);
    }
}

impl<Src: HasSource, N: Inspect<S>, S: AnyState> AnyTree for Root<Src, N, S> {
    const SIZE: NodeId = Src::SOURCE.nodes.len() as NodeId + N::IDS;
    const HOLDS: bool = N::HOLDS;
}

impl<Src: HasSource, N: Inspect<S>, S: AnyState> Describe for Root<Src, N, S> {
    #[inline]
    fn identity(&self) -> u64 {
        let mut identity = Src::SOURCE.hash;
        // The same subtree has other ids after it when it is in a box or an enum.
        self.nodes.each(&mut |_, tree, ids| identity = mix(mix(identity, tree.identity()), ids.into()));
        identity
    }

    #[inline]
    fn hold(&self) -> Hold {
        self.nodes.hold::<0>(&self.state)
    }

    fn describe_at(&self, root: Position, visit: Visit<'_>) {
        let source = Src::SOURCE;
        let id = |node: Number| root.id + NodeId::from(node - 1) + N::ids_before(node);
        let info = |node: Number| {
            let (facts, running) = (source.facts(node), source.is_running(node, &|lane| self.state.at(lane)));
            let parent = if node == 1 { root.parent } else { Some(id(facts.parent)) };
            let depth = root.depth + source.depth(node);
            NodeInfo { id: id(node), parent, depth, written: &source[node], file: source.file, running, facts }
        };
        let mut told = 0;
        self.nodes.each(&mut |leaf, tree, _| {
            (core::mem::replace(&mut told, leaf) + 1..=leaf).for_each(|node| visit(info(node)));
            let NodeInfo { id, depth, .. } = info(leaf);
            tree.describe_at(Position { id: id + 1, parent: Some(id), depth: depth + 1 }, visit);
        });
        (told + 1..=source.nodes.len() as Number).for_each(|node| visit(info(node)));
    }
}

impl<Src: HasSource, N: Inspect<S>, S: AnyState> fmt::Debug for Root<Src, N, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_outline(self, f)
    }
}

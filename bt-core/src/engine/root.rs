//! A whole tree.

use core::fmt;
use core::marker::PhantomData;

use super::preempt::OuterTree;
use super::reporter::Trail;
use super::{
    AnyState, Extent, Flow, Halt, HasFault, Hold, Inspect, NoRivals, Number, Preempt, Site, Tick, Unwatched, Watch,
};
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
    /// A tuple of what `new` takes.
    type Arguments;
    /// A tuple of what a tree cannot be built without: its parameters, and then the nodes that others have moved into.
    type Given;

    fn new(arguments: Self::Arguments) -> Named<Self>;
    fn build(given: Self::Given) -> Named<Self>;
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

impl<Src, N, S: AnyState> Root<Src, N, S> {
    #[inline(always)]
    pub fn parameters(&self) -> &S::Parameters {
        self.state.parameters()
    }

    #[inline(always)]
    pub fn parameters_mut(&mut self) -> &mut S::Parameters {
        self.state.parameters_mut()
    }
}

impl<B: Blueprint<Nodes = N, State = S, Arguments: Default>, N, S> Default for Root<B, N, S> {
    #[inline]
    fn default() -> Self {
        B::new(Default::default())
    }
}

impl<Src, N: Clone, S: Clone> Clone for Root<Src, N, S> {
    #[inline]
    fn clone(&self) -> Self {
        Self::new(self.nodes.clone(), self.state.clone())
    }
}

impl<Src, N: Copy, S: Copy> Copy for Root<Src, N, S> {}

impl<Src: HasSource, N: Inspect<S>, S: AnyState> Root<Src, N, S> {
    #[inline(always)]
    fn descend(watch: &mut impl Watch, site: Site) -> Option<Trail> {
        let site = site.caught(site.is_caught && S::CAN_ERR);
        watch.reporter().map(|reporter| reporter.descend(site, Src::SOURCE, [N::ids_before, Self::all_ids_before]))
    }

    /// [`Inspect::ids_before`], where each variant of an enum has its own.
    fn all_ids_before(node: Number) -> NodeId {
        let mut before = 0;
        N::each_idle(&mut |leaf, _, ids| before += if leaf < node { ids } else { 0 });
        before
    }

    /// Describes `this`, or an idle tree.
    fn describe(this: Option<&Self>, root: Position, visit: Visit<'_>) {
        let (source, ids_before) = (Src::SOURCE, if root.shows_all { Self::all_ids_before } else { N::ids_before });
        let id = |node: Number| root.id + NodeId::from(node - 1) + ids_before(node);
        let info = |node: Number| {
            let facts = source.facts(node);
            let running = source.is_running(node, &|lane| this.map_or(0, |this| this.state.at(lane)));
            let parent = if node == 1 { root.parent } else { Some(id(facts.parent)) };
            let depth = root.depth + source.depth(node);
            let (written, literals) = (&source[node], source.literals_of(node));
            NodeInfo { id: id(node), parent, depth, written, file: source.file, running, facts, literals }
        };
        let mut told = 0;
        let mut subtree = |leaf, tree: &dyn Describe, _| {
            (core::mem::replace(&mut told, leaf) + 1..=leaf).for_each(|node| visit(info(node)));
            let NodeInfo { id, depth, .. } = info(leaf);
            tree.describe_at(Position { id: id + 1, parent: Some(id), depth: depth + 1, ..root }, visit);
        };
        match this {
            Some(this) => this.nodes.each(&mut subtree),
            None => N::each_idle(&mut subtree),
        }
        (told + 1..=source.nodes.len() as Number).for_each(|node| visit(info(node)));
    }

    /// Halts what an error has left running, and if it `pauses` keeps the place. Errors in the exits are only observed.
    #[cold]
    fn abort<C: ?Sized, W: Watch>(&mut self, ctx: &mut C, watch: &mut W, site: Site, pauses: bool)
    where
        N: Flow<C, S>,
    {
        let trail = if W::ON { Self::descend(watch, site) } else { None };
        self.nodes.halt::<0, W>(&mut self.state, ctx, watch, &mut { Tick::FIRST }, Halt { pauses, ..Halt::now(0) });
        self.nodes.sweep(&mut self.state, ctx, watch, false);
        if W::ON {
            watch.swap(trail);
        }
    }

    #[cold]
    #[inline(never)]
    fn after_load<C: ?Sized>(&mut self, ctx: &mut C)
    where
        N: Flow<C, S>,
    {
        self.nodes.after_load(&mut self.state, ctx);
    }

    /// A tick that the optimizer is free not to inline.
    #[inline]
    fn tick_apart<C: ?Sized, W: Watch>(
        &mut self,
        ctx: &mut C,
        watch: &mut W,
        tick: &mut Tick<'_, S::Fault>,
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
        if const { Self::EXTENT.ids <= MOST_INLINED } {
            $root.nodes.tick(&mut $root.state, $ctx, $watch, $tick, $outer, 0).0
        } else {
            $root.tick_apart($ctx, $watch, $tick, $outer)
        }
    };
}

/// Begins each tick and halt of a [`Root`].
macro_rules! finish_load {
    ($root:ident, $ctx:expr) => {
        if const { N::MAY_BE_LOADED } && N::is_just_loaded(&$root.state) {
            $root.after_load($ctx);
        }
    };
}

impl<C: ?Sized, Src: HasSource, N: Flow<C, S>, S: AnyState> Tree<C> for Root<Src, N, S> {
    #[inline(always)]
    fn tick(&mut self, ctx: &mut C) -> Status {
        finish_load!(self, ctx);
        let polled = self.state.take_polled(true);
        let polled = S::bytes(&polled);
        // Written out, since a debug build would copy all of `Tick::FIRST` first.
        let tick = &mut Tick { polled, released: false, polls: true, paused: 0, fault: None, is_aborted: false };
        let status = tick_nodes!(self, ctx, &mut Unwatched, tick, &mut NoRivals);
        if S::CAN_ERR && tick.fault.is_some() {
            self.abort(ctx, &mut Unwatched, Site::TOP, false);
            return Status::Failure;
        }
        status
    }

    #[inline(always)]
    fn tick_at<Outer: HasFault, W: Watch, P: Preempt<C, Outer, W>>(
        &mut self,
        state: &mut Outer,
        ctx: &mut C,
        watch: &mut W,
        outer_tick: &mut Tick<'_, Outer::Fault>,
        rivals: &mut P,
        site: Site,
    ) -> Result<Status, S::Fault> {
        finish_load!(self, ctx);
        let polled = self.state.take_polled(outer_tick.polls);
        let tick = &mut outer_tick.inside(S::bytes(&polled));
        let outer = &mut OuterTree { state, tick: outer_tick, rivals, trail: const { None } };
        if W::ON {
            // The error of a tree that stands in no other is caught by the game.
            outer.trail = Self::descend(watch, site.caught(site.is_caught || site.leaf == 0));
        }
        let status = tick_nodes!(self, ctx, watch, tick, outer);
        (outer.tick.released, outer.tick.polls) = (tick.released, self.state.has_polled());
        if W::ON
            && let Some(reporter) = watch.reporter()
        {
            reporter.close_all();
            reporter.swap(outer.trail);
        }
        if S::CAN_ERR && tick.fault.is_some() {
            if !site.is_caught {
                self.abort(ctx, watch, site, false);
            }
            return tick.fault.take().map_or(Ok(status), Err);
        }
        Ok(if const { Outer::CAN_ERR || P::ABORTS } && tick.is_aborted { Status::Running } else { status })
    }

    #[inline]
    fn halt_at<F, W: Watch>(
        &mut self,
        ctx: &mut C,
        watch: &mut W,
        outer_tick: &mut Tick<'_, F>,
        halt: Halt,
        site: Site,
    ) -> Result<bool, S::Fault> {
        finish_load!(self, ctx);
        let trail = if W::ON { Self::descend(watch, site) } else { None };
        // For the exits that are running, a halt that is carried on is a tick.
        let polled = (N::HOLDS && halt.continues).then(|| self.state.take_polled(outer_tick.polls));
        let tick = &mut outer_tick.inside(polled.as_ref().map_or(&[], S::bytes));
        let is_done = self.nodes.halt::<0, W>(&mut self.state, ctx, watch, tick, halt.inside());
        outer_tick.released = tick.released;
        if W::ON {
            watch.swap(trail);
        }
        let Some(fault) = tick.fault.take() else { return Ok(is_done || !N::HOLDS) };
        self.abort(ctx, watch, site, halt.pauses);
        Err(fault)
    }

    #[inline]
    fn stop_at<W: Watch>(&mut self, ctx: &mut C, watch: &mut W, site: Site, forget: bool) {
        finish_load!(self, ctx);
        let is_paused = Src::SOURCE.is_paused(1, &|lane| self.state.at(lane));
        if forget || !is_paused {
            _ = self.halt_at(ctx, watch, &mut { <Tick<'_>>::FIRST }, Halt::now(0), site);
        }
        let trail = Self::descend(watch, site);
        self.nodes.sweep(&mut self.state, ctx, watch, forget);
        watch.swap(trail);
    }
}

impl<Src: HasSource, N: Inspect<S>, S: AnyState> Root<Src, N, S> {
    /// What it takes up without its subtrees.
    const OWN: Extent = {
        let ids = Src::SOURCE.nodes.len() as NodeId;
        Extent { ids, all_ids: ids, bits: Src::SOURCE.polled_bits }
    };
}

impl<Src: HasSource, N: Inspect<S>, S: AnyState> AnyTree for Root<Src, N, S> {
    type Fault = S::Fault;
    const EXTENT: Extent = Self::OWN.and(N::EXTENT);
    const HOLDS: bool = N::HOLDS;

    fn idle_identity() -> u64 {
        let mut identity = Src::SOURCE.hash;
        N::each_idle(&mut |_, tree, _| identity = mix(identity, tree.identity()));
        identity
    }

    fn describe_idle(root: Position, visit: Visit<'_>) {
        Self::describe(None, root, visit);
    }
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

    #[cfg(feature = "bevy")]
    fn visit_kept(&mut self, visitor: &mut dyn crate::kept::Visitor) {
        self.visit_untyped(visitor);
    }

    #[inline]
    fn swap_polled(&mut self, bits: u64) -> u64 {
        let (new, mut old) = (Self::OWN.own(bits).to_le_bytes(), [0; 8]);
        // Past 64, tasks share their bits. One that lost its bit would restart its rival for ever.
        for (at, byte) in self.state.polled_mut().iter_mut().enumerate() {
            old[at % 8] |= core::mem::replace(byte, new[at % 8]);
        }
        u64::from_le_bytes(old) | self.nodes.swap_polled(Self::OWN, bits)
    }

    fn describe_at(&self, root: Position, visit: Visit<'_>) {
        Self::describe(Some(self), root, visit);
    }
}

impl<Src: HasSource, N: Inspect<S>, S: AnyState> fmt::Debug for Root<Src, N, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_outline(self, f)
    }
}

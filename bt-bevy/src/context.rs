//! From a function that builds a context to a way of running a tree on it.

use core::time::Duration;

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{IterQueryData, ReleaseStateQueryData};
use bevy_ecs::system::{SystemParam, SystemParamItem};
use bt_core::{AnyTree, Clock, Tree};

use crate::events::Fault;
use crate::{AgentActions, HasActions};

/// One entity's share of a context. `D` is what a `Query` would take, such as `(&mut Position, &Health)`.
#[non_exhaustive]
pub struct Agent<'a, D: AgentData = ()> {
    /// The entity that has the tree.
    pub entity: Entity,
    /// Its components. A `&mut T` arrives as `Mut<T>`, and is marked as changed only when written.
    pub data: D::Item<'a, 'static>,
    /// Applied after all trees of this type have ticked. One for an entity that has gone by then is skipped.
    pub commands: Commands<'a, 'a>,
    /// Game time, for the context's [`Clock`]. See [`TreeClock`](crate::TreeClock).
    pub now: Duration,
    /// For the context's [`HasActions`], if the tree has an [`ActionTask`](crate::ActionTask).
    pub actions: AgentActions<'a>,
}

impl<D: AgentData> Clock for Agent<'_, D> {
    #[inline(always)]
    fn now(&self) -> Duration {
        self.now
    }
}

impl<D: AgentData> HasActions for Agent<'_, D> {
    fn actions(&self) -> AgentActions<'_> {
        self.actions
    }
}

/// Query data that an [`Agent`] can hold: components, tuples of them and derived `QueryData`.
pub trait AgentData: IterQueryData + ReleaseStateQueryData {}

impl<D: IterQueryData + ReleaseStateQueryData> AgentData for D {}

/// A named tree that derives `Component`. Its error type, if it has one, is `Display + Send + Sync`.
pub trait TreeComponent: Component<Mutability = Mutable> + AnyTree<Fault: Fault> {}

impl<T: Component<Mutability = Mutable> + AnyTree<Fault: Fault>> TreeComponent for T {}

/// A function that builds the context of the tree `T`, in one of three forms, where `P` is a system
/// parameter or a tuple of them:
///
/// - `fn(Agent<'a, D>) -> Context<'a>`
/// - `fn(Agent<'a, D>, &'a P) -> Context<'a>`
/// - `fn(Agent<'a, D>, &'a mut P) -> Context<'a>`
///
/// It is called for each tick and each halt, so it should only gather. `Form` is inferred.
pub trait ContextFn<T, Form>: Clone + Send + Sync + 'static {
    /// What it takes from the agent's entity.
    type Data: AgentData + 'static;
    /// What it takes from the rest of the world.
    type Shared: SystemParam + 'static;

    /// Whether one agent's leaves can change what the next one's see.
    #[doc(hidden)]
    const SHARES_MUTABLY: bool = false;

    /// Builds the context and does `step` with it.
    #[doc(hidden)]
    fn run<'a, S: Step<T>>(
        &self,
        agent: Agent<'a, Self::Data>,
        shared: &'a mut SystemParamItem<Self::Shared>,
        step: S,
    ) -> S::Output;
}

/// A [`ContextFn`] that several threads can call at once, because it takes `&P` or no `P`.
#[diagnostic::on_unimplemented(
    message = "trees cannot tick in parallel with a context function that takes `&mut` parameters",
    note = "take them as `&P`, and change the rest of the world through `Agent::commands`"
)]
pub trait ParallelContextFn<T, Form>: ContextFn<T, Form> {
    /// [`ContextFn::run`] without exclusive access.
    #[doc(hidden)]
    fn run_shared<'a, S: Step<T>>(
        &self,
        agent: Agent<'a, Self::Data>,
        shared: &'a SystemParamItem<Self::Shared>,
        step: S,
    ) -> S::Output;
}

/// What to do with a tree once it has a context. A closure could not be generic over that.
pub trait Step<T> {
    type Output;

    fn apply<C>(self, ctx: &mut C) -> Self::Output
    where
        T: Tree<C>;
}

/// `Fn(Arguments..) -> impl Context for T`. A `for<'a>` bound cannot say that by itself, since it would
/// have to name a result that differs with `'a`.
pub trait Builds<T, Arguments> {
    fn build_and<S: Step<T>>(&self, arguments: Arguments, step: S) -> S::Output;
}

impl<T: Tree<C>, F: Fn(A) -> C, A, C> Builds<T, (A,)> for F {
    #[inline(always)]
    fn build_and<S: Step<T>>(&self, (agent,): (A,), step: S) -> S::Output {
        step.apply(&mut self(agent))
    }
}

impl<T: Tree<C>, F: Fn(A, P) -> C, A, P, C> Builds<T, (A, P)> for F {
    #[inline(always)]
    fn build_and<S: Step<T>>(&self, (agent, shared): (A, P), step: S) -> S::Output {
        step.apply(&mut self(agent, shared))
    }
}

impl<T, F, D: AgentData + 'static> ContextFn<T, fn(D)> for F
where
    F: for<'a> Builds<T, (Agent<'a, D>,)> + Clone + Send + Sync + 'static,
{
    type Data = D;
    type Shared = ();

    #[inline(always)]
    fn run<'a, S: Step<T>>(&self, agent: Agent<'a, D>, (): &'a mut (), step: S) -> S::Output {
        self.build_and((agent,), step)
    }
}

impl<T, F, D: AgentData + 'static, P: SystemParam + 'static> ContextFn<T, fn(D, &'static P)> for F
where
    F: for<'a, 'w, 's> Builds<T, (Agent<'a, D>, &'a P::Item<'w, 's>)> + Clone + Send + Sync + 'static,
{
    type Data = D;
    type Shared = P;

    #[inline(always)]
    fn run<'a, S: Step<T>>(&self, agent: Agent<'a, D>, shared: &'a mut P::Item<'_, '_>, step: S) -> S::Output {
        self.build_and((agent, &*shared), step)
    }
}

impl<T, F, D: AgentData + 'static, P: SystemParam + 'static> ContextFn<T, fn(D, &'static mut P)> for F
where
    F: for<'a, 'w, 's> Builds<T, (Agent<'a, D>, &'a mut P::Item<'w, 's>)> + Clone + Send + Sync + 'static,
{
    type Data = D;
    type Shared = P;

    const SHARES_MUTABLY: bool = true;

    #[inline(always)]
    fn run<'a, S: Step<T>>(&self, agent: Agent<'a, D>, shared: &'a mut P::Item<'_, '_>, step: S) -> S::Output {
        self.build_and((agent, shared), step)
    }
}

impl<T, F, D: AgentData + 'static> ParallelContextFn<T, fn(D)> for F
where
    F: for<'a> Builds<T, (Agent<'a, D>,)> + Clone + Send + Sync + 'static,
{
    #[inline(always)]
    fn run_shared<'a, S: Step<T>>(&self, agent: Agent<'a, D>, (): &'a (), step: S) -> S::Output {
        self.build_and((agent,), step)
    }
}

impl<T, F, D: AgentData + 'static, P: SystemParam + 'static> ParallelContextFn<T, fn(D, &'static P)> for F
where
    F: for<'a, 'w, 's> Builds<T, (Agent<'a, D>, &'a P::Item<'w, 's>)> + Clone + Send + Sync + 'static,
{
    #[inline(always)]
    fn run_shared<'a, S: Step<T>>(&self, agent: Agent<'a, D>, shared: &'a P::Item<'_, '_>, step: S) -> S::Output {
        self.build_and((agent, shared), step)
    }
}

//! Building one agent's context, and ticking its tree on that.

use core::time::Duration;

use bevy_ecs::system::SystemParamItem;
use bt_core::rows::{self, Row};
use bt_core::{AnyTree, Observer, Status, Tree};

use super::{DataOf, Kind, SharedOf};
use crate::context::Step;
use crate::pause::OwnClock;
use crate::{Agent, ContextFn, ParallelContextFn};

pub type Outcome<T> = Result<Status, <T as AnyTree>::Fault>;

/// A context function with its parameters.
pub trait Context<K: Kind> {
    fn run<'a, S: Step<K::Tree>>(&'a mut self, agent: Agent<'a, DataOf<K>>, step: S) -> S::Output;

    #[inline(always)]
    fn tick<'a, S: Step<K::Tree>>(&'a mut self, agent: Agent<'a, DataOf<K>>, clocks: Clocks<'_>, step: S) -> S::Output {
        let now = agent.now;
        self.run(agent, CheckClock { now, clocks, step })
    }
}

pub struct Exclusive<'a, 'w, 's, K: Kind>(pub &'a K::Context, pub &'a mut SystemParamItem<'w, 's, SharedOf<K>>);

impl<K: Kind> Context<K> for Exclusive<'_, '_, '_, K> {
    #[inline(always)]
    fn run<'a, S: Step<K::Tree>>(&'a mut self, agent: Agent<'a, DataOf<K>>, step: S) -> S::Output {
        self.0.run(agent, self.1, step)
    }
}

pub struct Lent<'a, 'w, 's, K: Kind>(pub &'a K::Context, pub &'a SystemParamItem<'w, 's, SharedOf<K>>);

impl<K: Kind<Context: ParallelContextFn<K::Tree, K::Form>>> Context<K> for Lent<'_, '_, '_, K> {
    #[inline(always)]
    fn run<'a, S: Step<K::Tree>>(&'a mut self, agent: Agent<'a, DataOf<K>>, step: S) -> S::Output {
        self.0.run_shared(agent, self.1, step)
    }
}

pub struct Tick<'a, T>(pub &'a mut T, pub Row<'a>);

impl<T: AnyTree> Step<T> for Tick<'_, T> {
    type Output = Outcome<T>;

    #[inline(always)]
    fn apply<C>(self, ctx: &mut C) -> Outcome<T>
    where
        T: Tree<C>,
    {
        self.1.tick(self.0, ctx)
    }
}

pub struct TickWith<'a, T>(pub &'a mut T, pub &'a mut dyn Observer);

impl<T: AnyTree> Step<T> for TickWith<'_, T> {
    type Output = Outcome<T>;

    fn apply<C>(self, ctx: &mut C) -> Outcome<T>
    where
        T: Tree<C>,
    {
        rows::tick_with(self.0, ctx, self.1)
    }
}

/// What it takes to find out that a context's clock is its own.
#[derive(Clone, Copy)]
pub struct Clocks<'a> {
    /// That of `Time`, which a context may read in place of the agent's `now`.
    pub elapsed: Duration,
    /// `None` once it is known.
    pub own: Option<&'a OwnClock>,
}

/// Where the clock is the agent's `now`, the optimizer leaves nothing of this.
struct CheckClock<'a, S> {
    now: Duration,
    clocks: Clocks<'a>,
    step: S,
}

impl<T, S: Step<T>> Step<T> for CheckClock<'_, S> {
    type Output = S::Output;

    #[inline(always)]
    fn apply<C>(self, ctx: &mut C) -> S::Output
    where
        T: Tree<C>,
    {
        if let Some(own) = self.clocks.own
            && T::clock_in(ctx).is_some_and(|clock| clock != self.now && clock != self.clocks.elapsed)
        {
            own.note();
        }
        self.step.apply(ctx)
    }
}

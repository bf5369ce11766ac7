//! Running trees: all agents in a system's tick, or one in an observer's halt.
//!
//! Both borrow from the world by hand, for three things that a `Query` cannot do: visit a table's rows in a crowd's
//! order, share one state of the context's parameters, and tell by archetype whether an agent overlaps with those.
#![expect(unsafe_code)]

mod batch;
mod columns;
mod commands;
pub mod halt;
mod observers;
mod outbox;
mod parameters;
mod steps;
pub mod tick;

use core::marker::PhantomData;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryFilter;
use bevy_ecs::world::CommandQueue;

use self::parameters::Parameters;
use crate::pause::OwnClock;
use crate::{ContextFn, TreeComponent};

/// The types of one plugin.
pub trait Kind: Send + Sync + 'static {
    type Tree: TreeComponent;
    type Form: 'static;
    type Context: ContextFn<Self::Tree, Self::Form>;
    type Filter: QueryFilter + 'static;
}

pub struct KindOf<T, B, Form, F>(PhantomData<fn(T, B, Form, F)>);

impl<T: TreeComponent, B: ContextFn<T, Form>, Form: 'static, F> Kind for KindOf<T, B, Form, F>
where
    F: QueryFilter + 'static,
{
    type Tree = T;
    type Form = Form;
    type Context = B;
    type Filter = F;
}

type DataOf<K> = <<K as Kind>::Context as ContextFn<<K as Kind>::Tree, <K as Kind>::Form>>::Data;
pub type SharedOf<K> = <<K as Kind>::Context as ContextFn<<K as Kind>::Tree, <K as Kind>::Form>>::Shared;

/// What one plugin's system and observers share.
pub struct Runner<K: Kind> {
    context: K::Context,
    own_clock: OwnClock,
    parameters: Mutex<Parameters<K>>,
    /// There while a tick's commands wait to be applied. Those of halts then wait here, so that a task's `halt`
    /// does not come before its `start`.
    after_tick: Mutex<Option<CommandQueue>>,
}

/// By which the system finds it.
#[derive(Resource)]
struct SharedRunner<K: Kind>(Arc<Runner<K>>);

impl<K: Kind> Runner<K> {
    pub fn add(world: &mut World, context: K::Context, own_clock: OwnClock) {
        let parameters = Mutex::new(Parameters::new(world));
        let runner = Arc::new(Self { context, own_clock, parameters, after_tick: Mutex::default() });
        runner.observe(world);
        world.insert_resource(SharedRunner(runner));
    }

    /// Nobody waits for them: an observer has the whole world, so no tick runs beside it.
    fn parameters(&self) -> MutexGuard<'_, Parameters<K>> {
        lock(&self.parameters)
    }
}

/// Bevy catches a leaf's panic, and a game's error handler may go on.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

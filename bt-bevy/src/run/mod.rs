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

/// What one plugin's system and observers share. It is a resource so that the system can find it.
#[derive(Resource)]
pub struct Runner<K: Kind> {
    context: K::Context,
    own_clock: OwnClock,
    /// Nobody waits for this: an observer has the whole world, so no tick runs beside it.
    parameters: Arc<Mutex<Parameters<K>>>,
}

impl<K: Kind> Clone for Runner<K> {
    fn clone(&self) -> Self {
        Self {
            context: self.context.clone(),
            own_clock: self.own_clock.clone(),
            parameters: Arc::clone(&self.parameters),
        }
    }
}

impl<K: Kind> Runner<K> {
    pub fn add(world: &mut World, context: K::Context, own_clock: OwnClock) {
        let runner = Self { context, own_clock, parameters: Arc::new(Mutex::new(Parameters::new(world))) };
        runner.observe(world);
        world.insert_resource(runner);
    }

    fn parameters(&self) -> MutexGuard<'_, Parameters<K>> {
        // Bevy catches a leaf's panic, and a game's error handler may go on.
        self.parameters.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

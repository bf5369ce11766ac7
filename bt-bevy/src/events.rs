//! The events at the end of a tree's run.

use core::any::type_name;
use core::convert::Infallible;
use core::fmt::Display;
use core::marker::PhantomData;

use bevy_ecs::observer::CachedObservers;
use bevy_ecs::prelude::*;
use bevy_ecs::world::CommandQueue;
use bt_core::engine::{Never, Raised};
use bt_core::{AnyTree, Status};

use crate::{RunOnce, TreeComponent};

/// Triggered for each tick in which the tree `T` succeeds or fails, after that tick's commands.
///
/// It costs nothing while no observer waits for it.
#[derive(EntityEvent, Debug)]
pub struct TreeFinished<T: TreeComponent> {
    /// The agent.
    pub entity: Entity,
    /// `Success` or `Failure`.
    pub status: Status,
    tree: PhantomData<T>,
}

/// Triggered when a tree that declares an error type gives an error. [`TreeFinished`] follows, with `Failure`.
///
/// If no observer waits for it, Bevy's error handler gets it as a warning.
#[derive(EntityEvent)]
pub struct TreeError<T: TreeComponent> {
    /// The agent.
    pub entity: Entity,
    /// The first `Err` of the tick.
    pub error: ErrorOf<T>,
}

/// The `E` of a tree that is declared `-> Result<Status, E>`, and `Infallible` for any other.
pub type ErrorOf<T> = <<T as AnyTree>::Fault as Fault>::Error;

pub trait Fault {
    type Error: Display + Send + Sync + 'static;

    fn into_error(self) -> Self::Error;
}

impl Fault for Never {
    type Error = Infallible;

    fn into_error(self) -> Infallible {
        match self {}
    }
}

impl<E: Display + Send + Sync + 'static> Fault for Raised<E> {
    type Error = E;

    fn into_error(self) -> E {
        let Self::Here(error) = self;
        error
    }
}

/// The observers of one type of event.
#[derive(Clone, Copy)]
pub struct Listeners<'w>(Option<&'w CachedObservers>);

impl<'w> Listeners<'w> {
    pub fn of<E: Event>(world: &'w World) -> Self {
        let observers = world.event_key::<E>().and_then(|key| world.observers().try_get_observers(key));
        Self(observers.filter(|it| !it.global_observers().is_empty() || !it.entity_observers().is_empty()))
    }

    pub fn exist(self) -> bool {
        self.0.is_some()
    }

    pub fn hear(self, entity: Entity) -> bool {
        self.0.is_some_and(|it| !it.global_observers().is_empty() || it.entity_observers().contains_key(&entity))
    }
}

/// Queues what follows a tick that ended the tree's run.
pub fn queue_end<T: TreeComponent>(
    queue: &mut CommandQueue,
    entity: Entity,
    outcome: Result<Status, T::Fault>,
    is_last_run: bool,
) {
    let (status, error) = match outcome {
        Ok(status) => (status, None),
        Err(fault) => (Status::Failure, Some(fault.into_error())),
    };
    queue.push(move |world: &mut World| {
        // First, so that an observer can give the agent its next tree.
        if is_last_run && let Ok(mut agent) = world.get_entity_mut(entity) {
            agent.remove::<(T, RunOnce<T>)>();
        }
        match error {
            Some(error) if Listeners::of::<TreeError<T>>(world).hear(entity) => {
                world.trigger(TreeError::<T> { entity, error });
            }
            Some(error) => warn(&mut world.commands(), format!("`{}` on {entity} failed: {error}", type_name::<T>())),
            None => {}
        }
        world.trigger(TreeFinished::<T> { entity, status, tree: PhantomData });
    });
}

/// Hands `text` to Bevy's error handler, which logs it by default.
pub fn warn(commands: &mut Commands, text: String) {
    commands.queue(move |_: &mut World| -> Result { Err(BevyError::warning(text)) });
}

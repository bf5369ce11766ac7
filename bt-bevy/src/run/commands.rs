//! Applying the commands of agents that may be gone by then.
//!
//! A leaf cannot know that another has despawned its agent, nor a task why it is halted, and Bevy would panic at an
//! ordinary `commands.entity(me).insert(Idle)`.

use core::cell::Cell;

use bevy_ecs::error::{ErrorContext, ErrorHandler, FallbackErrorHandler, Severity, match_severity};
use bevy_ecs::prelude::*;
use bevy_ecs::world::error::EntityMutableFetchError;
use bevy_ecs::world::{CommandQueue, DeferredWorld};

/// Whose going is no fault of the commands that are being applied.
#[derive(Clone, Copy, PartialEq)]
pub enum Excused {
    Agent(Entity),
    /// A despawn may take any number of others with it.
    Anyone,
}

thread_local! {
    // An error handler is a bare function, with nowhere else to keep these.
    static GAME_HANDLER: Cell<Option<ErrorHandler>> = const { Cell::new(None) };
    static EXCUSED: Cell<Option<Excused>> = const { Cell::new(None) };
}

/// Goes before the commands of `agent`.
pub fn of_agent(agent: Entity) -> impl Command<Out = ()> {
    move |_: &mut World| {
        if EXCUSED.get() != Some(Excused::Anyone) {
            EXCUSED.set(Some(Excused::Agent(agent)));
        }
    }
}

/// Applies `queue`. A command for an entity that is gone is skipped, with a warning unless that is excused.
pub fn apply(queue: &mut CommandQueue, world: &mut World, excused: Option<Excused>) {
    if queue.is_empty() {
        return;
    }
    world.flush();
    let handler = swap_handler(world, HANDLE);
    let outer = (GAME_HANDLER.get(), EXCUSED.replace(excused));
    GAME_HANDLER.set(outer.0.filter(|_| core::ptr::fn_addr_eq(handler, HANDLE)).or(Some(handler)));
    let scope = Scope { world, handler, outer };
    queue.apply(scope.world);
}

/// One address, by which a nested `apply` tells it from the game's.
static HANDLE: ErrorHandler = handle;

/// Puts things back, also when the game's handler panics.
struct Scope<'w> {
    world: &'w mut World,
    handler: ErrorHandler,
    outer: (Option<ErrorHandler>, Option<Excused>),
}

impl Drop for Scope<'_> {
    fn drop(&mut self) {
        swap_handler(self.world, self.handler);
        GAME_HANDLER.set(self.outer.0);
        EXCUSED.set(self.outer.1);
    }
}

fn swap_handler(world: &mut World, handler: ErrorHandler) -> ErrorHandler {
    core::mem::replace(&mut world.get_resource_or_init::<FallbackErrorHandler>().bypass_change_detection().0, handler)
}

fn handle(mut error: BevyError, context: ErrorContext) {
    if let Some(EntityMutableFetchError::NotSpawned(gone)) = error.downcast_ref() {
        if EXCUSED.get().is_some_and(|excused| [Excused::Anyone, Excused::Agent(gone.entity())].contains(&excused)) {
            return;
        }
        error = error.with_severity(Severity::Warning);
    }
    // There is none on the other threads of a schedule that a command runs.
    GAME_HANDLER.get().unwrap_or(match_severity)(error, context);
}

/// Despawns what these commands make a child of an entity that is gone, as that despawn would have.
pub fn despawn_orphan(event: On<Insert<ChildOf>>, mut world: DeferredWorld) {
    let child = event.entity;
    let has_no_parent = || world.get::<ChildOf>(child).is_some_and(|it| !world.entities().contains(it.parent()));
    if GAME_HANDLER.get().is_some() && has_no_parent() {
        world.commands().entity(child).try_despawn();
    }
}

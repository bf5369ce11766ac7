//! Actions that are a component and a system.

use core::any::TypeId;
use core::mem::take;
use std::sync::{Arc, Mutex, PoisonError};

use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use bevy_ecs::world::CommandQueue;
use bevy_ecs::world::unsafe_world_cell::UnsafeWorldCell;
use bt_core::{Status, Task};
use serde::{Deserialize, Serialize};

use crate::TreePaused;

/// A task that inserts the component `C` on its agent, and runs until a system has finished it.
///
/// | When | The component is | The task |
/// |---|---|---|
/// | it starts | inserted | runs |
/// | a system removes the component, or calls [`succeed_action`](crate::TreeCommands::succeed_action) | removed | succeeds |
/// | a system calls [`fail_action`](crate::TreeCommands::fail_action) | removed | fails |
/// | it is halted | removed | |
/// | the agent is paused | put aside until the agent's next tick | runs |
/// | the tree is loaded without the component | inserted anew | runs |
///
/// The context must implement [`HasActions`]. An agent runs one action of each type at a time.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ActionTask<C> {
    component: C,
    /// True only between a `start` and the `tick` that follows it at once, before any command has been applied.
    #[serde(skip)]
    is_starting: bool,
}

impl<C> ActionTask<C> {
    /// Each run starts with a clone of `component`.
    pub const fn new(component: C) -> Self {
        Self { component, is_starting: false }
    }
}

impl<C: Component + Clone> ActionTask<C> {
    fn insert(&self, actions: AgentActions<'_>) {
        let (component, tree) = (self.component.clone(), actions.tree);
        actions.queue(move |agent| begin(agent, tree, Some(component)));
    }
}

impl<C: Component + Clone, Context: HasActions + ?Sized> Task<Context> for ActionTask<C> {
    fn start(&mut self, ctx: &mut Context) {
        self.is_starting = true;
        self.insert(ctx.actions());
    }

    fn tick(&mut self, ctx: &mut Context) -> Status {
        if take(&mut self.is_starting) {
            return Status::Running;
        }
        let actions @ AgentActions { tree, running, .. } = ctx.actions();
        let stage = running.and_then(|running| running.stage(TypeId::of::<C>()));
        match (stage, actions.has::<C>()) {
            (Some(Stage::Begun), true) => {}
            // It was loaded or rolled back, and the record was not.
            (_, true) => actions.queue(move |agent| begin::<C>(agent, tree, None)),
            (None, false) => self.insert(actions),
            (Some(Stage::Aside(_)), false) => actions.queue(take_up::<C>),
            (Some(stage), false) => {
                actions.queue(forget::<C>);
                return if matches!(stage, Stage::Failed) { Status::Failure } else { Status::Success };
            }
        }
        Status::Running
    }

    fn halt(&mut self, ctx: &mut Context) {
        ctx.actions().queue(|agent| {
            forget::<C>(agent);
            agent.remove::<C>();
        });
    }
}

impl<C: Component> MapEntities for ActionTask<C> {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        C::map_entities(&mut self.component, mapper);
    }
}

/// A context in which an [`ActionTask`] can run.
#[diagnostic::on_unimplemented(
    message = "an `ActionTask` needs the agent's actions, and the context `{Self}` has none",
    note = "keep `agent.actions` in it, and add `impl HasActions for {Self}` with `fn actions(&self) -> AgentActions<'_>`"
)]
pub trait HasActions {
    /// The context's [`Agent::actions`](crate::Agent::actions).
    fn actions(&self) -> AgentActions<'_>;
}

/// What an [`ActionTask`] needs of its agent.
#[derive(Clone, Copy)]
pub struct AgentActions<'a> {
    pub(crate) entity: Entity,
    pub(crate) tree: TypeId,
    /// Only for its metadata.
    pub(crate) world: UnsafeWorldCell<'a>,
    pub(crate) running: Option<&'a RunningActions>,
    /// A queue of their own, since the context has taken the agent's `Commands`.
    pub(crate) queue: &'a Mutex<CommandQueue>,
}

impl AgentActions<'_> {
    fn has<C: Component>(self) -> bool {
        self.world.get_entity(self.entity).is_ok_and(|agent| agent.contains::<C>())
    }

    fn queue(self, change: impl FnOnce(&mut EntityWorldMut) + Send + 'static) {
        let entity = self.entity;
        let command = move |world: &mut World| _ = world.get_entity_mut(entity).map(|mut agent| change(&mut agent));
        self.queue.lock().unwrap_or_else(PoisonError::into_inner).push(command);
    }
}

/// The record of an agent's [`ActionTask`]s, which they insert.
///
/// A save can leave it out. For rollback to be exact, restore it with the tree and the actions' components.
#[derive(Component, Clone, Default)]
pub struct RunningActions(Vec<Record>);

#[derive(Clone)]
struct Record {
    component: TypeId,
    tree: TypeId,
    stage: Stage,
    put_aside: fn(&mut EntityWorldMut),
}

#[derive(Clone)]
enum Stage {
    /// It has succeeded once its component is gone.
    Begun,
    Failed,
    /// With what inserts the component again.
    Aside(Arc<dyn Fn(&mut EntityWorldMut) + Send + Sync>),
}

impl RunningActions {
    fn stage(&self, component: TypeId) -> Option<&Stage> {
        self.0.iter().find(|record| record.component == component).map(|record| &record.stage)
    }

    /// Commands that put aside the components that are at work for `tree`, or for any tree.
    pub(crate) fn put_aside(&self, tree: Option<TypeId>) -> impl Iterator<Item = impl EntityCommand + use<>> {
        let at_work = move |it: &&Record| matches!(it.stage, Stage::Begun) && tree.is_none_or(|tree| tree == it.tree);
        self.0
            .iter()
            .filter(at_work)
            .map(|&Record { put_aside, .. }| move |mut agent: EntityWorldMut| put_aside(&mut agent))
    }
}

/// Records an action as begun, and inserts its `component` if the agent does not have that yet.
fn begin<C: Component + Clone>(agent: &mut EntityWorldMut, tree: TypeId, component: Option<C>) {
    forget::<C>(agent);
    let record = Record { component: TypeId::of::<C>(), tree, stage: Stage::Begun, put_aside: put_aside::<C> };
    agent.entry::<RunningActions>().or_default().get_mut().0.push(record);
    if let Some(component) = component {
        agent.insert(component);
    }
    // The pause may have come between the tick and its commands.
    if !agent.is_despawned() && agent.contains::<TreePaused>() {
        put_aside::<C>(agent);
    }
}

fn set_stage<C: Component>(agent: &mut EntityWorldMut, stage: Stage) -> Option<Stage> {
    let running = agent.get_mut::<RunningActions>()?.into_inner();
    let record = running.0.iter_mut().find(|record| record.component == TypeId::of::<C>())?;
    Some(core::mem::replace(&mut record.stage, stage))
}

fn put_aside<C: Component + Clone>(agent: &mut EntityWorldMut) {
    let Some(component) = agent.get::<C>().cloned() else { return };
    if set_stage::<C>(agent, Stage::Aside(Arc::new(move |agent| _ = agent.insert(component.clone())))).is_some() {
        agent.remove::<C>();
    }
}

fn take_up<C: Component>(agent: &mut EntityWorldMut) {
    let stage = agent.get::<RunningActions>().and_then(|running| running.stage(TypeId::of::<C>())).cloned();
    if let Some(Stage::Aside(insert)) = stage.filter(|_| !agent.contains::<TreePaused>()) {
        set_stage::<C>(agent, Stage::Begun);
        insert(agent);
    }
}

fn forget<C: Component>(agent: &mut EntityWorldMut) {
    if let Some(mut running) = agent.get_mut::<RunningActions>() {
        running.0.retain(|record| record.component != TypeId::of::<C>());
    }
}

pub fn finish<C: Component>(agent: &mut EntityWorldMut, succeeded: bool) {
    set_stage::<C>(agent, if succeeded { Stage::Begun } else { Stage::Failed });
    agent.remove::<C>();
}

//! Steering one agent from any system or observer.

use core::marker::PhantomData;

use bevy_ecs::prelude::*;

use crate::{TreeComponent, TreePaused, action};

/// Commands for one agent, on `EntityCommands` and `EntityWorldMut`. Each does nothing if the entity is gone.
pub trait TreeCommands: Sized {
    /// Halts what is running in the tree `T`, so that its next tick starts afresh.
    fn halt_tree<T: TreeComponent>(&mut self) -> &mut Self {
        self.with_agent(|agent| _ = agent.trigger(|entity| Stop::<T> { entity, forget: false, tree: PhantomData }))
    }

    /// Halts the tree `T`, which also forgets its cooldowns and all else that `Tree::reset` clears.
    fn reset_tree<T: TreeComponent>(&mut self) -> &mut Self {
        self.with_agent(|agent| _ = agent.trigger(|entity| Stop::<T> { entity, forget: true, tree: PhantomData }))
    }

    /// Inserts [`TreePaused`].
    fn pause_trees(&mut self) -> &mut Self {
        self.with_agent(|agent| _ = agent.insert(TreePaused))
    }

    /// Removes [`TreePaused`].
    fn resume_trees(&mut self) -> &mut Self {
        self.with_agent(|agent| _ = agent.remove::<TreePaused>())
    }

    /// Removes the component of the [`ActionTask<C>`](crate::ActionTask), which succeeds in the tree's next tick.
    fn succeed_action<C: Component>(&mut self) -> &mut Self {
        self.with_agent(|agent| action::finish::<C>(agent, true))
    }

    /// Removes the component of the [`ActionTask<C>`](crate::ActionTask), which fails in the tree's next tick.
    fn fail_action<C: Component>(&mut self) -> &mut Self {
        self.with_agent(|agent| action::finish::<C>(agent, false))
    }

    #[doc(hidden)]
    fn with_agent(&mut self, change: fn(&mut EntityWorldMut)) -> &mut Self;
}

impl TreeCommands for EntityCommands<'_> {
    fn with_agent(&mut self, change: fn(&mut EntityWorldMut)) -> &mut Self {
        self.queue_silenced(move |mut agent: EntityWorldMut| change(&mut agent))
    }
}

impl TreeCommands for EntityWorldMut<'_> {
    fn with_agent(&mut self, change: fn(&mut EntityWorldMut)) -> &mut Self {
        if !self.is_despawned() {
            change(self);
        }
        self
    }
}

/// Asks the plugins of `T`, which alone can build its context, for a halt or a reset.
#[derive(EntityEvent)]
pub struct Stop<T: TreeComponent> {
    pub entity: Entity,
    pub forget: bool,
    tree: PhantomData<T>,
}

/// Has the tree `T` removed from this entity, with this marker, when it first succeeds or fails.
///
/// Without it, a tree that has finished starts afresh. [`TreeFinished`](crate::TreeFinished) follows the removal.
#[derive(Component, Debug)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Component))]
pub struct RunOnce<T: TreeComponent>(#[cfg_attr(feature = "reflect", reflect(ignore, clone))] PhantomData<T>);

impl<T: TreeComponent> Default for RunOnce<T> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<T: TreeComponent> Clone for RunOnce<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// While this resource exists, despawning, removing or replacing a tree halts nothing.
///
/// A snapshot already holds the effects of its tasks, so a halt during its restoration would undo what
/// was just restored. Use [`scope`](Self::scope), or insert and remove the resource around the
/// systems or commands that restore.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct RestoringSnapshot;

impl RestoringSnapshot {
    /// Calls `restore` with this resource in place.
    pub fn scope<R>(world: &mut World, restore: impl FnOnce(&mut World) -> R) -> R {
        // What was queued before is no part of the snapshot, and what `restore` queues is.
        world.flush();
        let nested = world.contains_resource::<Self>();
        world.insert_resource(Self);
        let result = restore(world);
        world.flush();
        if !nested {
            world.remove_resource::<Self>();
        }
        result
    }
}

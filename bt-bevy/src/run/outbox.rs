//! Collecting the commands of agents in the order of their rows, in whichever order they were ticked.

use std::sync::{Mutex, PoisonError};

use bevy_ecs::prelude::*;
use bevy_ecs::world::CommandQueue;
use bt_core::rows::Rows;

use super::commands;

/// The commands of the agent whose turn it is.
#[derive(Default)]
pub struct Draft {
    pub actions: Mutex<CommandQueue>,
    pub commands: CommandQueue,
}

impl Draft {
    #[inline(always)]
    fn actions(&mut self) -> &mut CommandQueue {
        self.actions.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline(always)]
    pub fn is_empty(&mut self) -> bool {
        self.commands.is_empty() & self.actions().is_empty()
    }

    /// Moves them to the end of `queue`, as those of `agent`.
    pub fn send(&mut self, agent: Entity, queue: &mut CommandQueue) {
        queue.push(commands::of_agent(agent));
        queue.append(self.actions());
        queue.append(&mut self.commands);
    }
}

/// The commands of all that one thread ticks.
#[derive(Default)]
pub struct Outbox {
    pub draft: Draft,
    /// For each row of a run that is ticked out of order, until that ends.
    by_row: Vec<CommandQueue>,
    has_any_by_row: bool,
    pub queue: CommandQueue,
}

impl Outbox {
    /// Sends the draft of `agent`, with its row if that had its turn out of order.
    pub fn send(&mut self, agent: Entity, row: Option<usize>) {
        let Some(row) = row else { return self.draft.send(agent, &mut self.queue) };
        self.by_row.resize_with(Rows::RUN, CommandQueue::default);
        self.has_any_by_row = true;
        self.draft.send(agent, &mut self.by_row[row % Rows::RUN]);
    }

    pub fn end_run(&mut self) {
        if core::mem::take(&mut self.has_any_by_row) {
            self.by_row.iter_mut().filter(|it| !it.is_empty()).for_each(|queue| self.queue.append(queue));
        }
    }
}

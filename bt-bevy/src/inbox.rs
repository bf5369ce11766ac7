//! Messages that every agent hears.

use core::any::type_name;

use bevy_ecs::change_detection::Tick;
use bevy_ecs::error::{ErrorContext, warn};
use bevy_ecs::message::{MessageCursor, Messages};
use bevy_ecs::prelude::*;
use bevy_ecs::system::{ReadOnlySystemParam, SystemAccess, SystemMeta, SystemParam, SystemParamValidationError};
use bevy_ecs::world::unsafe_world_cell::UnsafeWorldCell;

/// A system parameter with the messages that were written since the trees last ticked.
///
/// A `MessageReader` gives each message once, and so only to the first agent that reads. Reading an inbox uses
/// nothing up, and needs no `&mut`, so it also serves parallel ticks. A halt sees what the next tick will.
pub struct MessageInbox<'w, M: Message> {
    messages: &'w Messages<M>,
    unread: MessageCursor<M>,
}

impl<M: Message> MessageInbox<'_, M> {
    /// The messages, oldest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &M> {
        let end = self.messages.oldest_message_count() + self.messages.len();
        (end - self.len()..end).map(|id| self.messages.get_message(id).expect("the id is among those kept").0)
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.unread.len(self.messages)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

/// Logs a warning if the parameters `P` of the context function `B` name a `MessageReader`.
///
/// Bevy has no way to reach one inside a generic parameter, and so to rewind it for each agent.
pub fn warn_of_readers<B, P>() {
    if type_name::<P>().contains("MessageReader<") {
        let function = type_name::<B>();
        let text = format!(
            "only one agent hears each message of the `MessageReader` in `{function}`; all hear a `MessageInbox`"
        );
        warn(BevyError::warning(text), ErrorContext::System { name: function.into(), last_run: Tick::default() });
    }
}

pub struct InboxState<M: Message> {
    resource: <Res<'static, Messages<M>> as SystemParam>::State,
    /// The messages from here on came after `last_run`.
    unread: MessageCursor<M>,
    last_run: Option<Tick>,
    /// The end of what was last given out.
    given: MessageCursor<M>,
}

#[expect(unsafe_code)]
// SAFETY: it takes from the world only what the `Res` does, whose access it registers.
unsafe impl<M: Message> SystemParam for MessageInbox<'_, M> {
    type State = InboxState<M>;
    type Item<'w, 's> = MessageInbox<'w, M>;

    fn init_state(world: &mut World) -> Self::State {
        let resource = Res::<Messages<M>>::init_state(world);
        InboxState { resource, unread: MessageCursor::default(), last_run: None, given: MessageCursor::default() }
    }

    fn init_access(state: &Self::State, meta: &mut SystemMeta, access: &mut SystemAccess, world: &mut World) {
        Res::<Messages<M>>::init_access(&state.resource, meta, access, world);
    }

    unsafe fn get_param<'w>(
        state: &mut Self::State,
        meta: &SystemMeta,
        world: UnsafeWorldCell<'w>,
        this_run: Tick,
    ) -> Result<MessageInbox<'w, M>, SystemParamValidationError> {
        // SAFETY: the caller has the access that `init_access` registered.
        let messages = unsafe { Res::<Messages<M>>::get_param(&mut state.resource, meta, world, this_run) }
            .map_err(|_| SystemParamValidationError::invalid::<Self>("Message not initialized"))?
            .into_inner();
        // Only a tick moves `last_run` on, so a halt takes nothing away from the next one.
        if state.last_run.replace(meta.get_last_run()) != Some(meta.get_last_run()) {
            state.unread = state.given.clone();
        }
        state.given = messages.get_cursor_current();
        Ok(MessageInbox { messages, unread: state.unread.clone() })
    }
}

#[expect(unsafe_code)]
// SAFETY: a `Res` only reads.
unsafe impl<M: Message> ReadOnlySystemParam for MessageInbox<'_, M> {}

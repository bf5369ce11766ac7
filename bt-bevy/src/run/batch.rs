//! The loop over neighbouring agents.

use core::ops::Range;

use bevy_ecs::archetype::{Archetype, ArchetypeEntity, ArchetypeId};
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{Access, QueryFilter, WorldQuery};
use bevy_ecs::storage::TableRow;
use bt_core::Status;
use bt_core::rows::{Run, prefetch_bytes};

use super::Kind;
use super::columns::{Borrowed, Columns, Moment, Parts, state_of};
use super::observers::Observers;
use super::outbox::{Draft, Outbox};
use super::steps::{Clocks, Context, Outcome, Tick, TickWith};
use crate::events::{Listeners, queue_end};

/// Of a larger component, a tick is likely to touch only a part.
const LARGEST_PREFETCHED: usize = 64;

/// What one tick of all agents shares.
pub struct Frame<'a, K: Kind> {
    pub moment: Moment<'a>,
    pub clocks: Clocks<'a>,
    pub parts: &'a <Parts<K> as WorldQuery>::State,
    pub filter: &'a <K::Filter as WorldQuery>::State,
    pub access: &'a Access,
    pub observers: Observers,
    /// Those of `TreeFinished`.
    pub listeners: Listeners<'a>,
    pub watched: ComponentId,
    pub run_once: ComponentId,
}

/// The agents of one archetype in one frame.
pub struct Batch<'a, K: Kind> {
    frame: &'a Frame<'a, K>,
    archetype: ArchetypeId,
}

impl<K: Kind> Clone for Batch<'_, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K: Kind> Copy for Batch<'_, K> {}

impl<'a, K: Kind> Batch<'a, K> {
    pub fn new(frame: &'a Frame<'a, K>, archetype: ArchetypeId) -> Self {
        Self { frame, archetype }
    }

    fn archetype(self) -> &'a Archetype {
        &self.frame.moment.world.archetypes()[self.archetype]
    }

    pub fn len(self) -> usize {
        self.archetype().len() as usize
    }

    fn is_watched(self) -> bool {
        self.archetype().contains(self.frame.watched) || self.frame.observers.watch_all()
    }

    /// Whether nobody watches its agents, and they fill their table, which sparse components may divide.
    pub fn is_plain(self) -> bool {
        !self.is_watched() && self.frame.moment.table(self.archetype()).entity_count() == self.archetype().len()
    }

    /// # Safety
    /// The archetype matches the plugin's query and overlaps with no parameter. `run` is a part of its `len` that
    /// nothing else ticks meanwhile, and is grouped only if it [`is_plain`](Self::is_plain).
    pub unsafe fn tick(self, run: Run<'_>, context: impl Context<K>, outbox: &mut Outbox) {
        // SAFETY: the caller's promise.
        unsafe {
            match (self.is_plain(), run.is_grouped::<K::Tree>()) {
                (true, true) => {
                    self.prefetch(&run.rows);
                    self.tick_as::<true, true>(run, context, outbox);
                }
                (true, false) => self.tick_as::<true, false>(run, context, outbox),
                (false, _) => self.tick_as::<false, false>(run, context, outbox),
            }
        }
        outbox.end_run();
    }

    /// Asks for the agents' small components in order, since the processor cannot foresee the jumps of a grouped run.
    fn prefetch(self, rows: &Range<usize>) {
        let (Moment { world, .. }, access) = (self.frame.moment, self.frame.access);
        let table = self.frame.moment.table(self.archetype());
        for id in self.archetype().table_components().filter(|&id| access.has_read(id)) {
            let size = world.components().get_info(id).map_or(0, |info| info.layout().size());
            // SAFETY: the table has agents, so it has a first row, and nothing is read through the pointer.
            let column = unsafe { table.get_component(id, TableRow::new(Default::default())) };
            if let Some(column) = column.filter(|_| size <= LARGEST_PREFETCHED) {
                prefetch_bytes(column.as_ptr().wrapping_add(rows.start * size), rows.len() * size);
            }
            if let Some(ticks) = table.get_changed_ticks_slice_for(id).filter(|_| access.has_write(id)) {
                prefetch_bytes(ticks[rows.clone()].as_ptr().cast(), size_of_val(&ticks[rows.clone()]));
            }
        }
    }

    /// Each case has a loop of its own, since all that stands between two agents adds to each mispredicted branch.
    #[inline(never)]
    unsafe fn tick_as<const PLAIN: bool, const GROUPED: bool>(
        self,
        run: Run<'_>,
        mut context: impl Context<K>,
        outbox: &mut Outbox,
    ) {
        let (frame, archetype, is_watched) = (self.frame, self.archetype(), !PLAIN && self.is_watched());
        let (minds_ends, clocks) = (archetype.contains(frame.run_once) || frame.listeners.exist(), frame.clocks);
        let places = Places { table: frame.moment.table(archetype).entities(), archetype: archetype.entities() };
        // SAFETY: as for `tick`.
        let mut columns = unsafe { Columns::<K>::new(frame.moment, frame.parts, archetype) };
        // SAFETY: the same.
        let mut filter = unsafe { frame.moment.open::<K::Filter>(frame.filter, archetype) };
        run.visit::<GROUPED>(
            #[inline(always)]
            |turn| {
                let (index, draft) = (turn.index, &mut outbox.draft);
                // SAFETY: the run is within the archetype, and gives each of its rows once.
                let outcome = unsafe {
                    let (entity, row) = places.get::<PLAIN>(index);
                    if !K::Filter::filter_fetch(frame.filter, &mut filter, entity, row) {
                        return;
                    }
                    if is_watched && let Some(outcome) = self.tick_watched(entity, row, &mut context, draft) {
                        outcome
                    } else if let Some(Borrowed { mut tree, agent, .. }) = columns.borrow(entity, row, draft) {
                        context.tick(agent, clocks, Tick(state_of(&mut tree), turn))
                    } else {
                        return;
                    }
                };
                if minds_ends | outcome.is_err() | !draft.is_empty() {
                    // SAFETY: as above.
                    let (entity, _) = unsafe { places.get::<PLAIN>(index) };
                    self.report(entity, outcome, GROUPED.then_some(index), outbox);
                }
            },
        );
    }

    /// `None` if nobody watches this agent just now, which leaves it to the plain tick.
    ///
    /// # Safety
    /// As for [`tick`](Self::tick), and `entity` is in that `row` of the run.
    #[cold]
    #[inline(never)]
    unsafe fn tick_watched(
        self,
        entity: Entity,
        row: TableRow,
        context: &mut impl Context<K>,
        draft: &mut Draft,
    ) -> Option<Outcome<K::Tree>> {
        // SAFETY: the caller's promise.
        let mut columns = unsafe { Columns::<K>::new(self.frame.moment, self.frame.parts, self.archetype()) };
        // SAFETY: the same.
        let Borrowed { mut tree, agent, watched } = unsafe { columns.borrow(entity, row, draft) }?;
        self.frame.observers.lend(entity, watched, |observer| {
            observer
                .is_watching()
                .then(|| context.tick(agent, self.frame.clocks, TickWith(state_of(&mut tree), observer)))
        })
    }

    /// Sends an agent's commands, and what follows if its tree has ended.
    #[inline(never)]
    fn report(self, entity: Entity, outcome: Outcome<K::Tree>, row: Option<usize>, outbox: &mut Outbox) {
        let is_last_run = || self.archetype().contains(self.frame.run_once);
        let is_news = |status: &Status| !status.is_running() && (self.frame.listeners.hear(entity) || is_last_run());
        if outcome.as_ref().map_or(true, is_news) {
            queue_end::<K::Tree>(&mut outbox.draft.commands, entity, outcome, is_last_run());
        }
        if !outbox.draft.is_empty() {
            outbox.send(entity, row);
        }
    }
}

/// The entities of an archetype, and those of its table, which has more if sparse components divide it.
#[derive(Clone, Copy)]
struct Places<'a> {
    table: &'a [Entity],
    archetype: &'a [ArchetypeEntity],
}

impl Places<'_> {
    /// # Safety
    /// `index` is less than the archetype's length, which is that of the table if `PLAIN`.
    #[inline(always)]
    unsafe fn get<const PLAIN: bool>(self, index: usize) -> (Entity, TableRow) {
        // SAFETY: the caller's promise. No table has `u32::MAX` rows, and an archetype's rows are in its table.
        unsafe {
            let row = match PLAIN || self.table.len() == self.archetype.len() {
                true => TableRow::new((index as u32).try_into().unwrap_unchecked()),
                false => self.archetype.get_unchecked(index).table_row(),
            };
            (*self.table.get_unchecked(row.index()), row)
        }
    }
}

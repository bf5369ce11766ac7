//! Where the game leaves its ticks and finds its orders. Whoever holds it does little, and waits for nothing.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;
use core::sync::atomic::Ordering::Relaxed;
use std::collections::{HashMap, HashSet};

use super::Game;
use super::agent::Trace;
use super::breakpoint::Event;
use super::orders::{Effect, Orders};
use super::roster::{Answer, Name};
use crate::NodeId;
use crate::debug::flicker;
use crate::debug::frame::{Frame, Marks};
use crate::debug::history::{Entry, History};
use crate::debug::layout::Layout;
use crate::debug::stats::Tally;

/// The ticks that are kept of the picked agent, and of another that has orders.
const PICKED_TICKS: usize = 3_600;
const OTHER_TICKS: usize = 8;
const MOST_HITS: usize = 20;

#[derive(Default)]
pub struct Desk {
    /// Those that the roster has yet to take.
    pub answers: Vec<Answer>,
    pub orders: Orders,
    pub pick: Option<Pick>,
    /// The breakpoints that have been hit since the game last went on.
    pub hits: Vec<Hit>,
    /// Whether the game is to pause after the picked agent's next tick.
    pub is_stepping: bool,
    /// The agents that were there when the latest order or pick was made, and so had ticks that nobody saw.
    pub veterans: HashSet<u64>,
    dossiers: HashMap<u64, Dossier>,
    #[expect(clippy::vec_box, reason = "a trace is lent in its box")]
    spares: Vec<Box<Trace>>,
    serials: u64,
}

/// The agent that the page shows.
pub struct Pick {
    pub id: u64,
    pub serial: u64,
    /// By tree and id.
    pub tallies: Vec<Vec<Tally>>,
}

/// What is kept of an agent that is picked or has orders.
pub struct Dossier {
    serial: u64,
    /// Whether its first tick here was its first of all.
    is_new: bool,
    /// `None` during a tick.
    trace: Option<Box<Trace>>,
    pub layouts: Vec<Layout>,
    pub history: History,
}

#[derive(Clone)]
pub struct Hit {
    pub serial: u64,
    pub agent: u64,
    pub name: Name,
    pub event: Event,
    pub tick: u64,
    pub node: NodeId,
    pub text: String,
}

/// A copy of some of the picked agent's history.
#[derive(Default)]
pub struct Excerpt {
    pub layouts: Vec<Layout>,
    pub names: Vec<&'static str>,
    pub entries: VecDeque<Entry>,
    /// How many entries come before those that were asked for, to explain their changes and flickers.
    pub lead_in: usize,
    /// The number of the entry after its last, and whether there is one.
    pub end: u64,
    pub has_more: bool,
}

/// What the game's threads do.
impl Desk {
    /// That of the agent, if it is followed.
    pub fn dossier(&mut self, id: u64) -> Option<&mut Dossier> {
        self.follows(id).then(|| {
            let (serial, capacity) = (self.serial(), self.capacity(id));
            self.dossiers.entry(id).or_insert_with(|| Dossier {
                serial,
                is_new: !self.veterans.contains(&id),
                trace: Some(Trace::new(Some(serial))),
                layouts: Vec::new(),
                history: History::new(capacity),
            })
        })
    }

    pub fn lend(&mut self, id: u64) -> Box<Trace> {
        let own = self.dossier(id).and_then(|dossier| dossier.trace.take());
        let mut trace = own.or_else(|| self.spares.pop()).unwrap_or_else(|| Trace::new(None));
        trace.orders = self.orders.clone();
        trace.stopwatch.period = self.is_picked(id).into();
        trace
    }

    pub fn take_back(&mut self, id: u64, mut trace: Box<Trace>) {
        if trace.dossier.is_none() {
            trace.tracker.forget();
            self.spares.push(trace);
        } else if let Some(dossier) = self.dossiers.get_mut(&id).filter(|it| Some(it.serial) == trace.dossier) {
            dossier.trace = Some(trace);
        }
    }

    /// Keeps the tick in `trace`, and pauses the game if it ends a step or hits a breakpoint.
    pub fn record(&mut self, game: &Game, id: u64, name: Name, trace: &Trace) {
        let (layouts, frame) = (&trace.tracker.layouts, &trace.tracker.now);
        let dossier = self.dossiers.get_mut(&id).filter(|it| Some(it.serial) == trace.dossier);
        let Some(dossier) = dossier.filter(|_| frame.is_worth_keeping()) else { return };
        dossier.layouts.extend_from_slice(&layouts[dossier.layouts.len()..]);
        dossier.history.push(frame, layouts);

        let now = dossier.history.moments().next_back();
        let hit = self.orders.of(id).find_map(|effect| match effect {
            Effect::Break(breakpoint) => Some((breakpoint.event, breakpoint.hit(layouts, now?, dossier.is_new)?)),
            _ => None,
        });
        if let Some(pick) = self.pick.as_mut().filter(|pick| pick.id == id) {
            pick.count(layouts, frame, &trace.times);
        }
        let hit = hit.filter(|_| self.hits.len() < MOST_HITS);
        if hit.is_some() || self.is_stepping && self.is_picked(id) && !frame.is_halt() {
            self.pause(game);
        }
        if let Some((event, (node, tick))) = hit {
            let (serial, text) = (self.serial(), event.account(&layouts[frame.tree][node]));
            self.hits.push(Hit { serial, agent: id, name, event, tick, node, text });
            // The page shows the first of those that hit in one frame, and lists the others.
            if self.hits.len() == 1 {
                self.set_pick(game, Some(id));
            }
        }
    }
}

/// What the page does.
impl Desk {
    pub fn pause(&mut self, game: &Game) {
        self.is_stepping = false;
        game.is_paused.store(true, Relaxed);
    }

    pub fn go_on(&mut self, game: &Game, is_stepping: bool) {
        self.is_stepping = is_stepping;
        self.hits.clear();
        game.is_paused.store(false, Relaxed);
    }

    pub fn set_pick(&mut self, game: &Game, id: Option<u64>) {
        let old = self.pick.as_ref().map(|pick| pick.id);
        if id == old {
            return;
        }
        self.pick = id.map(|id| Pick { id, serial: self.serial(), tallies: Vec::new() });
        if let Some(old) = old.filter(|&old| !self.follows(old)) {
            self.dossiers.remove(&old);
        }
        if let Some(dossier) = old.and_then(|old| self.dossiers.get_mut(&old)) {
            dossier.history.set_capacity(OTHER_TICKS);
        }
        if let Some((pick, dossier)) = self.pick.as_mut().zip(id.and_then(|id| self.dossiers.get_mut(&id))) {
            dossier.history.set_capacity(PICKED_TICKS);
            dossier.history.entries.iter().for_each(|entry| pick.count(&dossier.layouts, &entry.frame, &[]));
        }
        self.announce(game);
    }

    /// Gives the dossiers that are no longer needed, to be dropped once the desk is free.
    #[must_use]
    pub fn set_orders(&mut self, game: &Game, orders: Orders) -> HashMap<u64, Dossier> {
        self.orders = orders;
        self.announce(game);
        if self.followed().any(|id| id.is_none()) {
            return HashMap::new();
        }
        let mut old = mem::take(&mut self.dossiers);
        self.dossiers = self.followed().flatten().filter_map(|id| old.remove_entry(&id)).collect();
        old
    }

    /// Gives up the dossier of an agent that has stopped reporting, unless it was asked for by its id.
    pub fn dismiss(&mut self, id: u64) -> Option<Dossier> {
        let is_wanted = self.followed().any(|followed| followed == Some(id));
        if is_wanted { None } else { self.dossiers.remove(&id) }
    }

    pub fn picked_dossier(&self) -> Option<&Dossier> {
        self.dossiers.get(&self.pick.as_ref()?.id)
    }

    /// At `most` that many of the picked agent's entries, from the one with the number `start` or the oldest that is kept.
    pub fn excerpt(&self, start: u64, most: usize) -> Excerpt {
        let Some(Dossier { layouts, history, .. }) = self.picked_dossier() else { return Excerpt::default() };
        let dropped = history.pushed - history.entries.len() as u64;
        let first = (start.saturating_sub(dropped) as usize).min(history.entries.len());
        let (lead_in, end) = (first.min(flicker::TICKS + 1), history.entries.len().min(first + most));
        Excerpt {
            layouts: layouts.clone(),
            names: history.names.clone(),
            entries: history.entries.range(first - lead_in..end).cloned().collect(),
            lead_in,
            end: dropped + end as u64,
            has_more: end < history.entries.len(),
        }
    }

    pub fn serial(&mut self) -> u64 {
        self.serials += 1;
        self.serials
    }

    fn is_picked(&self, id: u64) -> bool {
        self.pick.as_ref().is_some_and(|pick| pick.id == id)
    }

    fn capacity(&self, id: u64) -> usize {
        if self.is_picked(id) { PICKED_TICKS } else { OTHER_TICKS }
    }

    /// `None` stands for all agents.
    fn followed(&self) -> impl Iterator<Item = Option<u64>> {
        self.orders.all().map(|order| order.agent).chain(self.pick.as_ref().map(|pick| Some(pick.id)))
    }

    fn follows(&self, id: u64) -> bool {
        self.followed().any(|followed| followed.is_none_or(|followed| followed == id))
    }

    fn announce(&self, game: &Game) {
        game.roll_call.follow(self.followed());
    }
}

impl Pick {
    fn count(&mut self, layouts: &[Layout], frame: &Frame, times: &[(NodeId, u64)]) {
        let new = &layouts[self.tallies.len()..];
        self.tallies.extend(new.iter().map(|layout| vec![Tally::default(); layout.ids()]));
        let tallies = &mut self.tallies[frame.tree];
        for (tally, marks) in tallies.iter_mut().zip(&frame.marks) {
            tally.halts += u64::from(marks.has(Marks::HALTED));
            if let Some(result) = marks.result() {
                tally.results[result as usize] += 1;
            }
        }
        times.iter().for_each(|&(node, nanos)| tallies[node as usize].add_time(nanos, frame.tick));
    }
}

//! One open page. It is sent nothing but an answer to each command, so nothing piles up for a slow one.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::mem;
use core::sync::atomic::Ordering::Relaxed;
use core::time::Duration;
use std::collections::HashSet;
use std::net::TcpStream;
use std::sync::Mutex;
use std::time::Instant;

use miniserde::json;
use tungstenite::{Message, WebSocket};

use super::breakpoint::{Breakpoint, Event};
use super::desk::Excerpt;
use super::orders::{Effect, Order, Spot};
use super::protocol::{self, Agent, Command, Hit, List, NodeAddress, Update, Verb};
use super::roster::{self, Roster};
use super::tuning::Tuning;
use super::{Game, lock};
use crate::NodeId;
use crate::debug::history::{Entry, Moment};
use crate::debug::layout::{Layout, Node};
use crate::debug::page::Recording;
use crate::debug::path::Path;
use crate::describe::Class;

const MOST_STEPS: usize = 300;
const MOST_LISTED: usize = 100;
const MOST_ORDERS: usize = 256;
const LIST_PERIOD: Duration = Duration::from_millis(250);
const COUNTS_PERIOD: Duration = Duration::from_millis(500);

pub struct Session<'a> {
    game: &'a Game,
    roster: &'a Mutex<Roster>,
    search: String,
    listed_at: Option<Instant>,
    sent: Sent,
}

/// How much the page has of one pick.
#[derive(Default)]
struct Sent {
    pick: u64,
    entries: u64,
    trees: usize,
    /// When it was last sent the counts, and how many entries it had then.
    counts: Option<(Instant, u64)>,
}

impl<'a> Session<'a> {
    pub fn new(game: &'a Game, roster: &'a Mutex<Roster>) -> Self {
        Self { game, roster, search: String::new(), listed_at: None, sent: Sent::default() }
    }

    pub fn run(mut self, mut socket: WebSocket<&TcpStream>) {
        while let Ok(message) = socket.read() {
            let (Message::Text(_) | Message::Binary(_)) = message else {
                // Waits for the answer to a ping to go out, as for any other.
                _ = socket.flush();
                continue;
            };
            let command = message.to_text().ok().and_then(|text| json::from_str(text).ok());
            let refusal = command.ok_or("this is no command".into()).and_then(|command| self.obey(command)).err();
            if socket.send(self.update(refusal).into()).is_err() {
                return;
            }
        }
    }

    fn obey(&mut self, command: Command) -> Result<(), String> {
        let (game, agent) = (self.game, command.agent.as_deref().map(str::parse::<u64>).transpose());
        let agent = agent.map_err(|_| "an agent's id is a whole number")?;
        match command.verb {
            Verb::Poll => {}
            Verb::Search => (self.search, self.listed_at) = (command.text.unwrap_or_default(), None),
            Verb::Pick => {
                self.note_veterans(agent);
                lock(&game.desk).set_pick(game, agent);
            }
            Verb::Pause => lock(&game.desk).pause(game),
            Verb::Continue => lock(&game.desk).go_on(game, false),
            Verb::Step => {
                let mut desk = lock(&game.desk);
                desk.pick.as_ref().ok_or("pick the agent to step")?;
                desk.go_on(game, true);
            }
            Verb::Break | Verb::Force | Verb::Tune => {
                let effect = self.effect(&command)?;
                if agent.is_none() && !matches!(effect, Effect::Break(_)) {
                    return Err("only a breakpoint can be for any agent".into());
                }
                self.note_veterans(agent);
                let mut desk = lock(&game.desk);
                let order = Order { serial: desk.serial(), agent, effect };
                let orders = desk.orders.with(&order);
                if orders.all().count() > MOST_ORDERS {
                    return Err("too many breakpoints, forced leaves and tunings; remove some".into());
                }
                _ = desk.set_orders(game, orders);
            }
            Verb::Cancel => {
                let _unwanted = {
                    let mut desk = lock(&game.desk);
                    let orders = desk.orders.without(command.serial.ok_or("this needs a serial number")?);
                    desk.set_orders(game, orders)
                };
            }
        }
        Ok(())
    }

    fn effect(&self, command: &Command) -> Result<Effect, String> {
        let node = command.node.map(|address| self.node(address)).transpose()?;
        match (command, node) {
            (&Command { verb: Verb::Break, event: Some(event), .. }, node)
                if node.is_some() || matches!(event, Event::Error | Event::Flicker) =>
            {
                Ok(Effect::Break(Breakpoint { event, spot: node.as_ref().map(Spot::of) }))
            }
            (&Command { verb: Verb::Force, result: Some(result), .. }, Some(node)) => match result.status() {
                _ if !node.can_be_forced() => Err("only a cond, an act or a task can be forced".into()),
                result if result.is_running() && node.class() == Class::Condition => Err("a cond never runs".into()),
                result => Ok(Effect::Force(Spot::of(&node), result)),
            },
            (Command { verb: Verb::Tune, position: Some(position), text: Some(text), .. }, Some(node)) => {
                Tuning::new(node.info, *position, text).map(Effect::Tune)
            }
            _ => Err("this command is not complete".into()),
        }
    }

    fn node(&self, NodeAddress { pick, tree, id }: NodeAddress) -> Result<Node, String> {
        let desk = lock(&self.game.desk);
        desk.pick.as_ref().filter(|it| it.serial == pick).ok_or("another agent has been picked meanwhile")?;
        let node = desk.picked_dossier().and_then(|dossier| dossier.layouts.get(tree)?.get(id));
        node.cloned().ok_or_else(|| "the agent has no such node".into())
    }

    /// Tells the desk which agents are not new, before it comes to follow the `agent` or any.
    fn note_veterans(&self, agent: Option<u64>) {
        let mut veterans: HashSet<_> = lock(self.roster).rows.keys().copied().chain(agent).collect();
        mem::swap(&mut lock(&self.game.desk).veterans, &mut veterans);
    }

    fn update(&mut self, refusal: Option<String>) -> String {
        let desk = lock(&self.game.desk);
        let (pick, picked) = desk.pick.as_ref().map_or((0, None), |pick| (pick.serial, Some(pick.id)));
        if pick != self.sent.pick {
            self.sent = Sent { pick, ..Sent::default() };
        }
        let (paused, hits, orders) = (self.game.is_paused.load(Relaxed), desk.hits.clone(), desk.orders.clone());
        let excerpt = desk.excerpt(self.sent.entries, MOST_STEPS);
        let is_at_rest = paused && !excerpt.has_more;
        let are_stale =
            |(at, entries): (Instant, u64)| entries < excerpt.end && (is_at_rest || at.elapsed() > COUNTS_PERIOD);
        let counts_are_due = excerpt.layouts.len() > self.sent.trees || self.sent.counts.is_some_and(are_stale);
        let tallies = desk.pick.as_ref().filter(|_| counts_are_due).map_or(Vec::new(), |pick| pick.tallies.clone());
        drop(desk);

        (self.sent.entries, self.sent.trees) = (excerpt.end, excerpt.layouts.len());
        if counts_are_due {
            self.sent.counts = Some((Instant::now(), excerpt.end));
        }
        let moments = Moment::each_of(&excerpt.entries).skip(excerpt.lead_in);
        json::to_string(&Update {
            refusal,
            paused,
            hits: hits.into_iter().map(Hit::of).collect(),
            orders: orders.all().map(|order| protocol::Order::of(order, nodes_of(order, &excerpt.layouts))).collect(),
            list: self.list(),
            pick,
            picked: picked.map(|id| self.picked(id, &excerpt)),
            recording: Recording::of(&excerpt.layouts, tallies.iter().map(Vec::as_slice), &excerpt.names, moments),
            more: excerpt.has_more,
        })
    }

    /// Its recording says what it is doing, more lately than the roll call can.
    fn picked(&self, id: u64, Excerpt { layouts, entries, .. }: &Excerpt) -> Agent {
        let mut picked = agent(&lock(self.roster), id);
        if let Some(Entry { frame, .. }) = entries.back() {
            let layout = &layouts[frame.tree];
            picked.doing = roster::doing(layout, Path::of(layout, frame).tips(layout));
        }
        picked
    }

    fn list(&mut self) -> Option<List> {
        if self.listed_at.is_some_and(|at| at.elapsed() < LIST_PERIOD) {
            return None;
        }
        self.listed_at = Some(Instant::now());
        let roster = lock(self.roster);
        let found = roster.find(&self.search);
        let shown = &found[..found.len().min(MOST_LISTED)];
        // Those on show are kept fresh, however long a round of the whole crowd takes.
        shown.iter().for_each(|&id| self.game.roll_call.call(id));
        let agents = shown.iter().map(|&id| agent(&roster, id)).collect();
        Some(List { total: roster.rows.len(), found: found.len(), agents })
    }
}

fn agent(roster: &Roster, id: u64) -> Agent {
    let Some(row) = roster.rows.get(&id) else { return Agent { id: id.to_string(), silent: true, ..Agent::default() } };
    Agent { id: id.to_string(), name: row.name.clone(), doing: row.doing.clone(), silent: roster.is_silent(row) }
}

/// The nodes of these trees that `order` is about.
fn nodes_of(order: &Order, layouts: &[Layout]) -> Vec<(usize, NodeId)> {
    let is_meant = |node: &Node| match &order.effect {
        Effect::Break(breakpoint) => breakpoint.spot.as_ref().is_some_and(|spot| spot.is(node)),
        Effect::Force(spot, _) => spot.is(node),
        Effect::Tune(tuning) => tuning.is_at(&node.info, tuning.literal.position),
    };
    let all = layouts.iter().enumerate().flat_map(|(tree, layout)| layout.nodes().map(move |node| (tree, node)));
    all.filter(|(_, node)| is_meant(node)).map(|(tree, node)| (tree, node.info.id)).collect()
}

//! The types of the viewer's `protocol.ts`. The page sends a command, and the game answers with an update.
//!
//! Agents' ids are text, since JavaScript's numbers do not hold 64 bits.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use miniserde::{Deserialize, Serialize};

use super::breakpoint::Event;
use super::desk;
use super::orders::{self, Effect};
use crate::debug::page::Recording;
use crate::{NodeId, Status};

#[derive(Clone, Copy, Deserialize)]
pub enum Verb {
    Poll,
    /// Lists the agents that have the words of `text`.
    Search,
    /// Picks the `agent`, or none.
    Pick,
    Pause,
    Step,
    Continue,
    /// Breaks on the `event` at the `node` or at any, for the `agent` or for any.
    Break,
    /// Makes the `node` of the `agent` give the `result`.
    Force,
    /// Puts `text` in place of the literal at `position` of the `node` of the `agent`.
    Tune,
    /// Cancels the order with the `serial`.
    Cancel,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Outcome {
    Success,
    Failure,
    Running,
}

#[derive(Deserialize)]
pub struct Command {
    pub verb: Verb,
    pub agent: Option<String>,
    pub node: Option<NodeAddress>,
    pub event: Option<Event>,
    pub result: Option<Outcome>,
    pub position: Option<u8>,
    pub text: Option<String>,
    pub serial: Option<u64>,
}

/// A node of the recording that came with the `pick` of that serial number.
#[derive(Clone, Copy, Deserialize)]
pub struct NodeAddress {
    pub pick: u64,
    pub tree: usize,
    pub id: NodeId,
}

#[derive(Serialize)]
pub struct Update<'a> {
    /// Why the command was not carried out.
    pub refusal: Option<String>,
    pub paused: bool,
    pub hits: Vec<Hit>,
    pub orders: Vec<Order>,
    /// `None` if the last is still good enough.
    pub list: Option<List>,
    /// The serial number of the pick. With a new one, the recording starts over.
    pub pick: u64,
    pub picked: Option<Agent>,
    /// The steps since the last update, and the trees if their counts are due.
    pub recording: Recording<'a>,
    /// Whether more steps are waiting.
    pub more: bool,
}

#[derive(Serialize)]
pub struct List {
    pub total: usize,
    pub found: usize,
    pub agents: Vec<Agent>,
}

#[derive(Default, Serialize)]
pub struct Agent {
    pub id: String,
    pub name: String,
    pub doing: String,
    pub silent: bool,
}

#[derive(Serialize)]
pub struct Hit {
    serial: u64,
    agent: String,
    name: String,
    event: Event,
    tick: u64,
    node: NodeId,
    text: String,
}

impl Hit {
    pub fn of(desk::Hit { serial, agent, name, event, tick, node, text }: desk::Hit) -> Self {
        Self { serial, agent: agent.to_string(), name: name.as_str().into(), event, tick, node, text }
    }
}

/// It has an `event`, a `result` or an `edit`.
#[derive(Default, Serialize)]
pub struct Order {
    serial: u64,
    agent: Option<String>,
    title: Option<String>,
    /// Where it holds in the picked agent's trees, as a tree and an id.
    nodes: Vec<(usize, NodeId)>,
    event: Option<Event>,
    result: Option<Outcome>,
    edit: Option<Edit>,
}

#[derive(Serialize)]
struct Edit {
    position: u8,
    text: String,
    file: &'static str,
    line: u32,
    before: String,
    after: String,
}

impl Order {
    pub fn of(order: &orders::Order, nodes: Vec<(usize, NodeId)>) -> Self {
        let all = Self { serial: order.serial, agent: order.agent.map(|id| id.to_string()), nodes, ..Self::default() };
        match &order.effect {
            Effect::Break(it) => Self { event: Some(it.event), title: it.spot.clone().map(|spot| spot.title), ..all },
            Effect::Force(spot, result) => {
                Self { result: Some(Outcome::of(*result)), title: Some(spot.title.clone()), ..all }
            }
            Effect::Tune(tuning) => {
                let edit = Edit {
                    position: tuning.literal.position,
                    text: tuning.text.clone(),
                    file: tuning.node.file,
                    line: tuning.literal.line,
                    before: tuning.source_with(tuning.literal.text),
                    after: tuning.source_with(&tuning.text),
                };
                Self { edit: Some(edit), ..all }
            }
        }
    }
}

impl Outcome {
    pub fn status(self) -> Status {
        match self {
            Self::Success => Status::Success,
            Self::Failure => Status::Failure,
            Self::Running => Status::Running,
        }
    }

    fn of(status: Status) -> Self {
        match status {
            Status::Success => Self::Success,
            Status::Failure => Self::Failure,
            Status::Running => Self::Running,
        }
    }
}

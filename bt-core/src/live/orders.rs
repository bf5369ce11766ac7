//! What the page has asked for: breakpoints, forced leaves and tuned literals.

use alloc::string::String;
use alloc::sync::Arc;

use super::breakpoint::Breakpoint;
use super::tuning::Tuning;
use crate::debug::layout::Node;
use crate::{NodeId, NodeSource, Status};

/// One node, in any tree that has it at the same id. So it is still found when a subtree elsewhere is swapped.
#[derive(Clone, PartialEq)]
pub struct Spot {
    pub id: NodeId,
    pub title: String,
    file: &'static str,
    written: &'static NodeSource,
}

impl Spot {
    pub fn of(node: &Node) -> Self {
        Self { id: node.info.id, title: node.title(), file: node.info.file, written: node.info.written }
    }

    pub fn is(&self, node: &Node) -> bool {
        self.id == node.info.id && self.file == node.info.file && self.written == node.info.written
    }
}

#[derive(Clone)]
pub enum Effect {
    Break(Breakpoint),
    Force(Spot, Status),
    Tune(Tuning),
}

#[derive(Clone)]
pub struct Order {
    /// What the page cancels it by.
    pub serial: u64,
    /// `None` for any agent.
    pub agent: Option<u64>,
    pub effect: Effect,
}

impl Order {
    fn replaces(&self, other: &Self) -> bool {
        self.agent == other.agent
            && match (&self.effect, &other.effect) {
                (Effect::Break(new), Effect::Break(old)) => new == old,
                (Effect::Force(new, _), Effect::Force(old, _)) => new == old,
                (Effect::Tune(new), Effect::Tune(old)) => new.is_at(&old.node, old.literal.position),
                _ => false,
            }
    }
}

/// A clone shares them, so each tick has those that held when it began.
#[derive(Clone, Default)]
pub struct Orders(Arc<[Order]>);

impl Orders {
    pub fn all(&self) -> impl Iterator<Item = &Order> {
        self.0.iter()
    }

    pub fn of(&self, agent: u64) -> impl Iterator<Item = &Effect> {
        self.all().filter(move |order| order.agent.is_none_or(|id| id == agent)).map(|order| &order.effect)
    }

    pub fn with(&self, order: &Order) -> Self {
        Self(self.all().filter(|old| !order.replaces(old)).chain([order]).cloned().collect())
    }

    pub fn without(&self, serial: u64) -> Self {
        Self(self.all().filter(|order| order.serial != serial).cloned().collect())
    }

    pub fn forced(&self, agent: u64, node: &Node) -> Option<Status> {
        self.of(agent).find_map(|effect| match effect {
            Effect::Force(spot, result) if spot.is(node) => Some(*result),
            _ => None,
        })
    }

    pub fn tuned(&self, agent: u64, node: &Node, position: u8) -> Option<u128> {
        self.of(agent).find_map(|effect| match effect {
            Effect::Tune(tuning) if tuning.is_at(&node.info, position) => Some(tuning.bits),
            _ => None,
        })
    }
}

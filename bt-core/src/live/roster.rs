//! The agents that have answered the roll call, and what each was doing.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;

use arrayvec::ArrayVec;

use crate::NodeId;
use crate::debug::layout::Layout;
use crate::debug::path::Path;
use crate::debug::text::{Text, keeping};

/// An agent that misses this many rounds is marked, and after the second number it is dropped.
const SILENT_ROUNDS: u64 = 3;
const GONE_ROUNDS: u64 = 8;

pub type Name = Text<{ keeping(60) }>;

/// What an agent did in one tick. It is put into words later, and not on the game's time.
pub struct Answer {
    id: u64,
    name: Name,
    layout: Layout,
    tips: ArrayVec<NodeId, 4>,
}

impl Answer {
    pub fn new(id: u64, name: Name, layout: &Layout, path: &Path) -> Self {
        let mut tips = ArrayVec::new();
        tips.extend(path.tips(layout).take(tips.capacity()));
        Self { id, name, layout: layout.clone(), tips }
    }
}

/// The `tips` of a path, each after the labelled nodes above it: `"fight" › aim | strafe`.
pub fn doing(layout: &Layout, tips: impl Iterator<Item = NodeId>) -> String {
    let mut said = Vec::new();
    let branch = |tip| {
        let labelled = layout.ancestors(tip).filter(|&above| !layout[above].info.written.label.is_empty());
        let nodes: Vec<_> = [tip].into_iter().chain(labelled).filter(|node| !said.contains(node)).collect();
        said.extend(&nodes);
        nodes.iter().rev().map(|&node| layout[node].title()).collect::<Vec<_>>().join(" › ")
    };
    tips.map(branch).collect::<Vec<_>>().join(" | ")
}

pub struct Row {
    pub name: String,
    pub doing: String,
    /// Its name, id and doings in lower case.
    words: String,
    round: u64,
}

#[derive(Default)]
pub struct Roster {
    pub rows: BTreeMap<u64, Row>,
    round: u64,
    answers_in_round: u32,
}

impl Roster {
    pub fn add(&mut self, answer: &Answer) {
        let (name, doing) = (answer.name.as_str(), doing(&answer.layout, answer.tips.iter().copied()));
        let words = format!("{name} #{} {doing}", answer.id).to_lowercase();
        self.rows.insert(answer.id, Row { name: name.into(), doing, words, round: self.round });
        self.answers_in_round = self.answers_in_round.saturating_add(1);
    }

    /// How long a round takes. At 60 frames a second, one tick in 480 of a large crowd answers.
    pub fn round_time(&self) -> Duration {
        (Duration::from_micros(800) * self.rows.len() as u32).clamp(Duration::from_secs(1), Duration::from_secs(8))
    }

    /// The agents that have answered in this round.
    pub fn present(&self) -> impl Iterator<Item = u64> {
        self.rows.iter().filter(|(_, row)| row.round == self.round).map(|(&id, _)| id)
    }

    /// Ends a round, and gives the agents that it drops. One in which the game stood still does not count.
    pub fn end_round(&mut self) -> Vec<u64> {
        self.round += u64::from(core::mem::take(&mut self.answers_in_round) > 0);
        self.rows.extract_if(.., |_, row| self.round - row.round > GONE_ROUNDS).map(|(id, _)| id).collect()
    }

    pub fn is_silent(&self, row: &Row) -> bool {
        self.round - row.round > SILENT_ROUNDS
    }

    /// The agents that have each word of `search`, by id. If it is an agent's id, that one comes first.
    pub fn find(&self, search: &str) -> Vec<u64> {
        let search = search.to_lowercase();
        let words: Vec<_> = search.split_whitespace().collect();
        let found = self.rows.iter().filter(|(_, row)| words.iter().all(|word| row.words.contains(word)));
        let mut found: Vec<_> = found.map(|(&id, _)| id).collect();
        let exact = words.iter().find_map(|word| word.trim_start_matches('#').parse::<u64>().ok());
        found.sort_by_key(|&id| Some(id) != exact);
        found
    }
}

//! Deciding whether grouping pays. It counts and never times, so that a replay decides alike.

use alloc::vec::Vec;
use core::ops::Range;

use super::block::{BLOCK, Block, covers};
use super::path::{GroupKey, KEYS, without_hint};

/// The calls between two surveys. The wait grows while their verdict stays the same.
const WAITS: (u32, u32) = (8, 128);

/// Now and then one block, the scout, is ticked grouped twice, and its paths decide for all.
#[derive(Clone, Debug, Default)]
pub(crate) struct GroupingPolicy {
    pub grouping: bool,
    /// The calls until the next survey, which is on at 0.
    pub countdown: u32,
    pub wait: u32,
    pub scout: usize,
    /// The scout's paths after its first tick; empty before.
    pub earlier: Vec<GroupKey>,
}

impl GroupingPolicy {
    /// Whether to tick the block at this position grouped.
    #[inline]
    pub fn groups(&self, block: usize) -> bool {
        self.grouping || self.countdown == 0 && block == self.scout
    }

    /// Moves on after a call that ticked a `share` of `total` agents.
    pub fn advance(&mut self, blocks: &[Block], share: &Range<usize>, total: usize) {
        if self.countdown > 0 {
            self.countdown -= 1;
            return;
        }
        let Some(scout) = blocks.get(self.scout) else {
            self.scout = 0;
            return self.earlier.clear();
        };
        if !covers(share, self.scout, total) {
            // A budget may cut the same block in two on every rotation.
            if share.contains(&(self.scout * BLOCK)) {
                self.scout += 1;
                self.earlier.clear();
            }
            return;
        }
        let paths = scout.paths();
        if self.earlier.is_empty() {
            return self.earlier.extend(paths);
        }
        let pays = grouping_pays(&self.earlier, &paths[..scout.len()]);
        self.wait = if pays == self.grouping { self.wait.saturating_mul(4) } else { 0 }.clamp(WAITS.0, WAITS.1);
        (self.grouping, self.countdown) = (pays, self.wait);
        // A prime stride spreads the surveys over the crowd. A short last block would be no fair sample.
        self.scout = (self.scout + 7919) % (blocks.len() - 1).max(1);
        self.earlier.clear();
    }
}

/// An agent whose path differs from that of the agent before it costs a mispredicted branch or more.
/// Grouping costs about a quarter of one for each agent, and a few dozen for the block.
fn grouping_pays(earlier: &[GroupKey], paths: &[GroupKey]) -> bool {
    let (mut last, mut last_in_group) = (None, [None; KEYS]);
    let (mut plain, mut grouped) = (0, 0);
    for (&group, &path) in earlier.iter().zip(paths) {
        let path = Some(without_hint(path));
        plain += usize::from(core::mem::replace(&mut last, path) != path);
        grouped += usize::from(core::mem::replace(&mut last_in_group[usize::from(group)], path) != path);
    }
    plain > grouped + paths.len() / 4 + 32
}

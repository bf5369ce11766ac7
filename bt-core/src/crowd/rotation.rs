//! Whose turn it is under a budget.

use core::ops::Range;

/// The drift at which a detour is due. JSON readers keep numbers of this size exact.
const DUE: u64 = 1 << 48;

/// The drift of one rotation: `DUE` / 16.618…, the golden ratio's fraction, so that detours keep
/// step with no short period.
const DRIFT: u64 = 16_937_922_795_272;

/// Takes the shares in order, but for a rare detour to an arbitrary one.
///
/// A crowd sees only positions, so a strict rotation would never meet an agent that moves in step with it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rotation {
    /// Where the next share starts.
    pub next: usize,
    /// Where this rotation stops following a crowd that grows.
    pub end: usize,
    /// The most agents so far, which is as far as a detour goes in an iterator of unknown length.
    pub longest: usize,
    pub drift: u64,
}

impl Rotation {
    /// The positions whose turn it is among at most this many `agents`, which may go past the last one.
    pub fn share(&self, budget: usize, agents: usize) -> Range<usize> {
        let start = if agents <= budget {
            0
        } else if self.drift >= DUE {
            scramble(self.drift) % agents.min(self.longest).div_ceil(budget).max(1) * budget
        } else if self.next < agents {
            self.next
        } else {
            0
        };
        start..start.saturating_add(budget)
    }

    /// Moves on after a call that ticked a `share` of `total` agents. The call before had `known` agents.
    pub fn advance(&mut self, budget: usize, share: &Range<usize>, known: usize, total: usize) {
        // Nobody waited, and the rotation may belong to a longer slice that the crowd also ticks.
        if share.start == 0 && total <= budget {
            return;
        }
        if self.drift < DUE {
            if share.start == 0 {
                // Not `total`: agents that are inserted ahead would push the last one out of every rotation.
                self.end = total.saturating_mul(2);
            }
            let is_outrun = total > known && share.end >= self.end;
            self.next = if share.end < total && !is_outrun { share.end } else { 0 };
        }
        self.longest = self.longest.max(total);
        self.drift = self.drift % DUE + DRIFT / total.div_ceil(budget).max(1) as u64;
    }
}

/// Hides how a detour's share follows from its time. It has 32 bits, to be the same on every platform.
fn scramble(drift: u64) -> usize {
    let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mix(mix(drift)) >> 32) as usize
}

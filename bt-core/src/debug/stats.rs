//! Counts and time for each node.

use alloc::format;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;
use core::time::Duration;

use super::frame::Marks;
use super::layout::Layout;
use super::tracker::Correction;
use crate::{NodeInfo, Status};

/// What a recorder adds up for one node.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    /// By `Status as usize`.
    pub results: [u64; 3],
    pub halts: u64,
    pub timed: u64,
    /// In nanoseconds, as is the next.
    pub time: u64,
    pub longest: u64,
    pub longest_tick: u64,
}

impl Tally {
    #[inline]
    pub fn add_time(&mut self, nanos: u64, tick: u64) {
        self.timed += 1;
        self.time += nanos;
        if nanos > self.longest {
            (self.longest, self.longest_tick) = (nanos, tick);
        }
    }

    #[inline]
    pub fn correct(&mut self, correction: Correction) {
        match correction {
            Correction::Abandoned => self.halts += 1,
            Correction::Failed(reported) => {
                if let Some(result) = reported.result() {
                    self.results[result as usize] -= 1;
                }
                self.results[Status::Failure as usize] += 1;
                self.halts -= u64::from(reported.has(Marks::HALTED));
            }
        }
    }
}

/// What one node has done since the recorder was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NodeStats {
    /// The node.
    pub node: NodeInfo,
    /// The ticks in which it succeeded.
    pub successes: u64,
    /// The ticks in which it failed.
    pub failures: u64,
    /// The ticks in which it returned `Running`.
    pub running: u64,
    /// How often it was halted or abandoned.
    pub halts: u64,
    /// The mean time of one of its ticks, without its children's; `None` if none of them was timed.
    ///
    /// Only your code is timed, so it is zero for a node that has none. The cost of reading the clock is taken off,
    /// which leaves an error of some tens of nanoseconds.
    pub mean_time: Option<Duration>,
    /// The time of the slowest of its ticks that were timed.
    pub longest_time: Option<Duration>,
}

impl NodeStats {
    /// How often it was ticked; 0 for a branch that never ran.
    #[must_use]
    pub fn ticks(&self) -> u64 {
        self.successes + self.failures + self.running
    }

    /// The time of all its ticks, without its children's. It is an estimate if only some were timed.
    #[must_use]
    pub fn total_time(&self) -> Option<Duration> {
        self.mean_time.map(|mean| mean.mul_f64(self.ticks() as f64))
    }
}

/// A slice of [`NodeStats`] in order of id, which displays as a table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats(Vec<NodeStats>);

impl Stats {
    pub(super) fn of(layout: &Layout, tallies: &[Tally]) -> Self {
        let stats = layout.nodes().map(|node| {
            let Tally { results, halts, timed, time, longest, .. } = tallies[node.info.id as usize];
            NodeStats {
                node: node.info,
                successes: results[Status::Success as usize],
                failures: results[Status::Failure as usize],
                running: results[Status::Running as usize],
                halts,
                mean_time: time.checked_div(timed).map(Duration::from_nanos),
                longest_time: (timed > 0).then(|| Duration::from_nanos(longest)),
            }
        });
        Self(stats.collect())
    }
}

impl Deref for Stats {
    type Target = [NodeStats];

    fn deref(&self) -> &[NodeStats] {
        &self.0
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "   ticks  success  failure  running    halts      mean     total  node")?;
        for stats in self.iter() {
            writeln!(f)?;
            for count in [stats.ticks(), stats.successes, stats.failures, stats.running, stats.halts] {
                write!(f, "{count:8} ")?;
            }
            for time in [stats.mean_time, stats.total_time()] {
                write!(f, "{:>9} ", time.map_or("-".into(), |time| format!("{time:.1?}")))?;
            }
            let never = if stats.ticks() == 0 { "  <- never ran" } else { "" };
            write!(f, " {:indent$}{}{never}", "", stats.node.written, indent = 2 * stats.node.depth as usize)?;
        }
        Ok(())
    }
}

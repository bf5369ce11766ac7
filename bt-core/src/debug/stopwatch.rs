//! Timing the nodes that call the user's code. The others take less time than reading the clock does.

use alloc::vec::Vec;
use std::time::Instant;

use super::layout::Layout;

/// `Instant::now` panics in a browser.
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

#[derive(Clone, Debug)]
pub struct Stopwatch {
    /// Whether this tick is timed.
    pub is_on: bool,
    /// One tick in this many is timed; none for 0.
    pub period: u32,
    /// Where the sequence that picks the ticks stands.
    phase: u32,
    /// The least nanoseconds that a lap has been seen to take, which are left out of each.
    reading: u64,
    lap_began: Option<Instant>,
    /// For each node being ticked: the nanoseconds that it has taken itself, if it has code.
    open: Vec<Option<u64>>,
}

impl Stopwatch {
    pub fn new(period: u32) -> Self {
        Self { is_on: false, period, phase: 0, reading: 0, lap_began: None, open: Vec::new() }
    }

    pub fn reserve(&mut self, layout: &Layout) {
        self.open.reserve(layout.nodes().map(|node| node.info.depth as usize + 1).max().unwrap_or(0));
    }

    /// Decides whether to time the tick that begins.
    #[inline]
    pub fn begin(&mut self) {
        // Steps of the golden ratio spread evenly and, unlike every Nth tick, fall in step with no loop of the tree's.
        self.phase = self.phase.wrapping_add(0x9e37_79b9);
        self.is_on = HAS_CLOCK && self.period != 0 && u64::from(self.phase) * u64::from(self.period) < 1 << 32;
        self.open.clear();
        if self.is_on && self.lap_began.is_none() {
            self.calibrate();
        }
    }

    #[cold]
    fn calibrate(&mut self) {
        self.lap();
        self.reading = (0..16).map(|_| self.lap()).min().unwrap_or(0);
    }

    #[inline]
    pub fn enter(&mut self, has_code: bool) {
        if has_code || self.is_in_code() {
            let lap = self.lap();
            if let Some(Some(parent)) = self.open.last_mut() {
                *parent += lap;
            }
        }
        self.open.push(has_code.then_some(0));
    }

    /// The nanoseconds of the node entered last, without those of its children.
    #[inline]
    pub fn leave(&mut self) -> u64 {
        let own = self.open.pop().flatten();
        let lap = if own.is_some() || self.is_in_code() { self.lap() } else { 0 };
        own.map_or(0, |own| own + lap)
    }

    #[inline]
    fn is_in_code(&self) -> bool {
        matches!(self.open.last(), Some(Some(_)))
    }

    /// The nanoseconds since the last call.
    fn lap(&mut self) -> u64 {
        let now = Instant::now();
        let lap = self.lap_began.replace(now).map_or(0, |began| (now - began).as_nanos() as u64);
        lap.saturating_sub(self.reading)
    }
}

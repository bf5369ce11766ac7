use core::time::Duration;

use crate::Random;

/// A span of time, wide enough for any `Duration`.
pub type Nanos = u128;

/// Times before this one, which is after 292 years, are kept exactly.
const LATE: u64 = 1 << 63;

/// Later ones are kept modulo this, which is 146 years, so that a clock may have any origin.
const CYCLE: u64 = 1 << 62;

/// A point in game time to count from. Keeping a point, not a sum, makes skipped ticks harmless.
#[derive(Clone, Copy, Debug)]
// Unaligned, so that no tree or subtree is padded for it.
#[repr(C, packed)]
pub struct Timer(u64);

impl Timer {
    /// Stands for no time at all.
    pub const IDLE: Self = Self(u64::MAX);

    #[inline(always)]
    #[must_use]
    pub fn at(now: Duration) -> Self {
        let nanos = now.as_nanos();
        if nanos < LATE as Nanos { Self(nanos as u64) } else { Self::late(nanos) }
    }

    #[cold]
    fn late(nanos: Nanos) -> Self {
        Self(LATE + nanos as u64 % CYCLE)
    }

    #[inline(always)]
    #[must_use]
    pub fn is_set(self) -> bool {
        self.0 != Self::IDLE.0
    }

    /// A time that [`at`](Self::at) turns into this timer again.
    #[must_use]
    pub fn time(self) -> Duration {
        Duration::from_nanos(self.0)
    }

    /// Whether `span` has passed. A clock that was set back restarts the timer.
    #[inline(always)]
    pub fn is_due(&mut self, now: Duration, span: Nanos) -> bool {
        let now = now.as_nanos();
        // Most ticks find a timer under way, which this tells with one comparison.
        let elapsed = (now as u64).wrapping_sub(self.0);
        if (elapsed as Nanos) < span && elapsed < CYCLE {
            return false;
        }
        now < LATE as Nanos && now as u64 >= self.0 && elapsed as Nanos >= span || self.elapsed(now) >= span
    }

    /// Whether `span` will have passed after one more frame, at 60 a second. It only serves as a guess.
    #[inline(always)]
    #[must_use]
    pub fn is_nearly_due(self, now: Duration, span: Nanos) -> bool {
        (now.as_nanos() as u64).wrapping_sub(self.0) >= (span as u64).saturating_sub(17_000_000)
    }

    #[cold]
    fn elapsed(&mut self, now: Nanos) -> Nanos {
        let (is_exact, in_cycle) = (self.0 < LATE || now < LATE.into(), (now as u64).wrapping_sub(self.0) % CYCLE);
        if is_exact && now >= self.0.into() {
            return now - Nanos::from(self.0);
        }
        if !is_exact && in_cycle < CYCLE / 2 {
            return in_cycle.into();
        }
        *self = Self::at(Duration::from_nanos_u128(now));
        0
    }

    /// Whether a `period` has ended. If so, the timer moves on to the start of the current one, without drift.
    #[inline(always)]
    pub fn has_lapped(&mut self, now: Duration, period: Nanos) -> bool {
        if !self.is_due(now, period) {
            return false;
        }
        // The usual case spares a division.
        let next = self.0 as Nanos + period;
        if next < LATE as Nanos && now.as_nanos() < next + period {
            self.0 = next as u64;
        } else {
            self.skip_periods(now, period);
        }
        true
    }

    #[cold]
    fn skip_periods(&mut self, now: Duration, period: Nanos) {
        let overdue = self.elapsed(now.as_nanos()).checked_rem(period).unwrap_or(0);
        *self = Self::at(now.saturating_sub(Duration::from_nanos_u128(overdue)));
    }

    /// An even draw between two spans, which may come in either order.
    #[inline(always)]
    pub fn draw_span(one: Nanos, other: Nanos, random: &mut (impl Random + ?Sized)) -> Nanos {
        let (low, high) = if one < other { (one, other) } else { (other, one) };
        low + (((high - low) * random.next_u32() as Nanos) >> 32)
    }

    /// Keeps a span in place of a point: exactly, or to two seconds if it is longer than 292 years.
    #[inline(always)]
    #[must_use]
    pub fn of_span(span: Nanos) -> Self {
        Self(if span < LATE as Nanos { span as u64 } else { LATE | (span >> 31) as u64 })
    }

    /// What [`of_span`](Self::of_span) kept.
    #[inline(always)]
    #[must_use]
    pub fn span(self) -> Nanos {
        if self.0 < LATE { self.0 as Nanos } else { ((self.0 - LATE) as Nanos) << 31 }
    }
}

//! The decorators that map results, count rounds or keep a timer.

use std::time::Duration;

use super::Interpreter;
use crate::plan::Outcome::{self, F, R, S};
use crate::plan::{CoolsFrom, Count, Id, Time};

impl Interpreter {
    pub(super) fn mapped(&mut self, child: Id, success: Outcome, failure: Outcome) -> Outcome {
        match self.tick(child) {
            S => success,
            F => failure,
            R => R,
        }
    }

    pub(super) fn rounds(&mut self, id: Id, rounds: Option<Count>, counted: Outcome) -> Outcome {
        let rounds = rounds.map_or(usize::MAX, |rounds| self.count(id, rounds));
        if rounds == 0 {
            return counted;
        }
        let outcome = self.tick(id + 1);
        self.runs[id].count += usize::from(outcome == counted);
        if outcome == counted && self.runs[id].count < rounds { R } else { outcome }
    }

    pub(super) fn cooldown(&mut self, id: Id, time: Time, from: CoolsFrom) -> Outcome {
        let entering = !self.is_running(id + 1);
        if entering && self.is_cooling(id, time) {
            return F;
        }
        let outcome = self.tick(id + 1);
        let cools = match from {
            CoolsFrom::Success => outcome == S,
            CoolsFrom::Finish => outcome != R,
            CoolsFrom::Start => entering,
        };
        if cools {
            self.kept[id].since = Some(self.world.now);
        }
        outcome
    }

    fn go_on_polling(&mut self, id: Id) {
        self.polled_next.extend(self.polled.get(&id));
        self.nodes[id].children.clone().into_iter().for_each(|child| self.go_on_polling(child));
    }

    pub(super) fn throttle(&mut self, id: Id, time: Time) -> Outcome {
        if self.is_cooling(id, time) {
            self.go_on_polling(id);
            return self.kept[id].result.expect("the timer is set with a result");
        }
        let outcome = self.tick(id + 1);
        if outcome != R {
            self.kept[id].since = Some(self.world.now);
            self.kept[id].result = Some(outcome);
        }
        outcome
    }

    fn is_cooling(&mut self, id: Id, time: Time) -> bool {
        let now = self.world.now;
        let since = self.kept[id].since.map(|since| since.min(now));
        self.kept[id].since = since.filter(|&since| now - since < self.time(id, 0, time));
        self.kept[id].since.is_some()
    }

    /// Whether a period has ended. If so, the timer moves to the start of the current one.
    pub(super) fn next_period(&mut self, id: Id, period: Time) -> bool {
        let (elapsed, period) = (self.elapsed(id), self.time(id, 0, period));
        if elapsed >= period {
            let late = elapsed.as_nanos().checked_rem(period.as_nanos()).unwrap_or(0);
            self.runs[id].since = self.world.now - Duration::from_nanos_u128(late);
        }
        elapsed >= period
    }

    pub(super) fn elapsed(&mut self, id: Id) -> Duration {
        self.runs[id].since = self.runs[id].since.min(self.world.now);
        self.world.now - self.runs[id].since
    }

    pub(super) fn is_due(&mut self, id: Id, time: Time) -> bool {
        self.elapsed(id) >= self.time(id, 0, time)
    }
}

//! The arguments of nodes, in each way that they can be written.

use std::time::Duration;

use super::Generator;
use crate::plan::{CoolsFrom, Count, Number, Parameter, Time, Uses, VARIABLE_COUNT, VARIABLE_TIME};

impl Generator {
    pub(super) fn uses(&mut self) -> Uses {
        (self.values > 0 && self.rng.u32(..4) > 0).then(|| self.rng.usize(..self.values))
    }

    pub(super) fn weights(&mut self, width: usize) -> Vec<Option<Number>> {
        let weighted = self.rng.bool();
        (0..width).map(|_| (weighted && self.rng.u32(..4) > 0).then(|| self.number())).collect()
    }

    pub(super) fn count(&mut self, most: u32) -> Count {
        let count = self.rng.u32(..=most).max(self.rng.u32(..2));
        self.parameter(count, Some(VARIABLE_COUNT))
    }

    pub(super) fn time(&mut self) -> Time {
        let time = Duration::from_millis(self.pick(&[0, 100, 100, 150, 200, 250, 400]));
        self.parameter(time, Some(VARIABLE_TIME))
    }

    pub(super) fn cools_from(&mut self) -> Option<CoolsFrom> {
        use CoolsFrom::*;
        self.pick(&[None, Some(Success), Some(Finish), Some(Finish), Some(Start), Some(Start)])
    }

    pub(super) fn number(&mut self) -> Number {
        let number = self.pick(&[0.0, 0.25, 0.5, 0.5, 0.75, 1.0]);
        self.parameter(number, None)
    }

    fn parameter<T>(&mut self, value: T, variable: Option<T>) -> Parameter<T> {
        match (self.rng.u32(..8), variable) {
            (0, Some(variable)) => Parameter::Variable(variable),
            (1, _) => Parameter::Expression(value),
            (2..4, _) => Parameter::Live,
            _ => Parameter::Literal(value),
        }
    }
}

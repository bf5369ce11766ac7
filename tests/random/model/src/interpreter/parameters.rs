//! The values of parameters, which are fixed or come from the world.

use std::time::Duration;

use super::Interpreter;
use crate::plan::{Count, Id, Number, Parameter, Time};

impl Interpreter {
    pub(super) fn time(&self, id: Id, nth: usize, time: Time) -> Duration {
        fixed(time).unwrap_or_else(|| self.world.time(id, nth))
    }

    pub(super) fn count(&self, id: Id, count: Count) -> usize {
        fixed(count).map_or_else(|| self.world.count(id).clamp(0, u32::MAX.into()) as usize, |count| count as usize)
    }

    pub(super) fn worth(&self, child: Id, worth: Number) -> f32 {
        fixed(worth).unwrap_or_else(|| self.world.worth(child))
    }
}

pub(super) fn fixed<T>(parameter: Parameter<T>) -> Option<T> {
    match parameter {
        Parameter::Literal(value) | Parameter::Expression(value) | Parameter::Variable(value) => Some(value),
        Parameter::Live => None,
    }
}

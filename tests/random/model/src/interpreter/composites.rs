//! The composites that keep their place or run their children together.

use super::{Interpreter, Run, until};
use crate::plan::Outcome::{self, F, R, S};
use crate::plan::{Id, Number};

impl Interpreter {
    /// Ticks `children`, from the one under way, for as long as they give `goes_on`.
    pub(super) fn in_order(&mut self, children: &[Id], goes_on: Outcome) -> Outcome {
        let skipped = children.iter().position(|&child| self.is_under_way(child)).unwrap_or(0);
        children[skipped..].iter().map(|&child| self.tick(child)).find(|&outcome| outcome != goes_on).unwrap_or(goes_on)
    }

    pub(super) fn in_random_order(&mut self, id: Id, weights: &[Option<Number>], goes_on: Outcome) -> Outcome {
        let children = self.nodes[id].children.clone();
        while self.runs[id].finished.len() < children.len() {
            let current = children.iter().copied().find(|&child| self.is_under_way(child));
            let Some(child) = current.or_else(|| self.draw_child(id, weights)) else { break };
            let outcome = self.tick(child);
            if outcome != goes_on {
                return outcome;
            }
            self.runs[id].finished.push((child, outcome));
        }
        goes_on
    }

    fn draw_child(&self, id: Id, weights: &[Option<Number>]) -> Option<Id> {
        let children = &self.nodes[id].children;
        // Any order would do as a line to draw from. To make the same draws as `bt!`, use that of a Fisher-Yates shuffle.
        let mut line = Vec::from_iter(children.iter().copied().zip(weights));
        for (drawn, _) in &self.runs[id].finished {
            let position = line.iter().position(|(child, _)| child == drawn).unwrap();
            line.swap(0, position);
            line.remove(0);
        }
        let mut untried = Vec::new();
        for (child, weight) in line {
            let weight = weight.map_or(1.0, |weight| self.worth(child, weight));
            untried.push((child, if weight > 0.0 { f64::from(weight.min(f32::MAX)) } else { 0.0 }));
        }
        if untried.iter().all(|&(_, weight)| weight == 0.0) {
            return None;
        }
        let mut rest = self.world.draw() * untried.iter().map(|(_, weight)| weight).sum::<f64>();
        for (child, weight) in untried {
            if rest < weight {
                return Some(child);
            }
            rest -= weight;
        }
        unreachable!("a draw is less than 1")
    }

    fn has_finished(&self, id: Id, child: Id) -> bool {
        self.runs[id].finished.iter().any(|&(finished, _)| finished == child)
    }

    /// Ticks each unfinished child until `verdict`, given the successes and the failures so far, is not R.
    pub(super) fn together(&mut self, id: Id, verdict: impl Fn(usize, usize) -> Outcome) -> Outcome {
        let verdict = |run: &Run| {
            let successes = run.finished.iter().filter(|&&(_, outcome)| outcome == S).count();
            verdict(successes, run.finished.len() - successes)
        };
        for child in self.nodes[id].children.clone() {
            if verdict(&self.runs[id]) == R && !self.has_finished(id, child) {
                let outcome = self.tick(child);
                self.runs[id].finished.extend((outcome != R).then_some((child, outcome)));
            }
        }
        verdict(&self.runs[id])
    }

    pub(super) fn at_least(&mut self, id: Id, needed: usize) -> Outcome {
        let children = self.nodes[id].children.len();
        self.together(
            id,
            |successes, failures| if children - failures < needed { F } else { until(successes >= needed) },
        )
    }
}

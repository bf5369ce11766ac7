//! What a tick does, for each kind of node.

use super::parameters::fixed;
use super::{Interpreter, Manner, until};
use crate::plan::Outcome::{self, F, R, S};
use crate::plan::{CoolsFrom, Id, Kind, Node};

impl Interpreter {
    pub(super) fn decide(&mut self, id: Id) -> Outcome {
        if let Some(leaving) = self.runs[id].leaving {
            return self.carry_on(id, leaving);
        }
        let Node { kind, children, .. } = self.nodes[id].clone();
        let (first, last) = (id + 1, children.last().copied().unwrap_or(id));
        let entering = !self.is_running(id);
        match kind {
            Kind::Cond { negated, uses } => {
                let holds = self.world.cond(id, self.value(id, uses).unwrap_or(0)) != negated;
                if !self.errs(id) && holds { S } else { F }
            }
            Kind::Act(uses) => self.act(id, uses),
            Kind::Task => self.task(id),
            Kind::FreshTask { uses, result } => self.fresh_task(id, uses, result),
            Kind::Future { uses, .. } => self.future(id, uses),
            Kind::Tree(_, built) => self.subtree(id, last, built),
            Kind::Success => S,
            Kind::Failure => F,
            Kind::Running => R,
            Kind::Wait(time) => until(self.is_due(id, time)),
            Kind::RandomWait(one, other) => {
                if entering {
                    let (one, other) = (self.time(id, 0, one), self.time(id, 1, other));
                    self.runs[id].length = one.min(other) + one.abs_diff(other).mul_f64(self.world.draw());
                }
                until(self.elapsed(id) >= self.runs[id].length)
            }
            Kind::WaitTicks(ticks) => {
                self.runs[id].count += 1;
                until(self.runs[id].count > self.count(id, ticks))
            }

            Kind::Sequence | Kind::Guard => self.by_priority(id, &children, S),
            Kind::Selector => self.by_priority(id, &children, F),
            Kind::MemSequence => self.in_order(&children, S),
            Kind::MemSelector => self.in_order(&children, F),
            Kind::ResumeSequence => {
                while let Some(&child) = children.get(self.kept[id].count) {
                    match self.tick(child) {
                        S => self.kept[id].count += 1,
                        other => return other,
                    }
                }
                self.kept[id].count = 0;
                S
            }
            Kind::RandomSequence(weights) => self.in_random_order(id, &weights, S),
            Kind::RandomSelector(weights) => self.in_random_order(id, &weights, F),
            Kind::EagerSequence => {
                let mut outcome = S;
                for child in children {
                    match self.tick(child) {
                        S => {}
                        F => return F,
                        R => outcome = R,
                    }
                }
                outcome
            }
            Kind::Parallel => self.together(id, |successes, failures| match failures {
                _ if successes + failures < children.len() => R,
                0 => S,
                _ => F,
            }),
            Kind::All => self.at_least(id, children.len()),
            Kind::Any => self.at_least(id, 1),
            Kind::AtLeast(needed) => self.at_least(id, self.count(id, needed)),
            Kind::Race => self.together(id, |successes, failures| match (successes, failures) {
                (0, 0) => R,
                (_, 0) => S,
                _ => F,
            }),
            Kind::Background => {
                let outcome = self.tick(first);
                if outcome == R {
                    self.tick(last);
                }
                outcome
            }
            Kind::Utility { margin, scores } => self.utility(id, margin, &scores),
            Kind::IfElse => {
                let held = self.held_child(id);
                let arm = held.unwrap_or_else(|| if self.tick(first) == S { children[1] } else { last });
                if !self.is_aborted(id) && self.abandon_others(id, Some(arm)) { self.tick(arm) } else { R }
            }
            Kind::MemIfElse => {
                let current = children.iter().copied().find(|&arm| self.is_under_way(arm));
                let arm = current.unwrap_or_else(|| if self.tick(first) == S { children[1] } else { last });
                self.tick(arm)
            }
            Kind::Switch(_) => self.switch(id, &children),
            Kind::Custom => {
                self.kept[id].count += if entering { 100 } else { 1 };
                let (outcome, orders) = self.world.rule(id, self.kept[id].count as u32, children.len());
                for (child, tick) in orders {
                    if tick {
                        self.tick(children[child]);
                    } else if !self.is_aborted(id) {
                        self.halt(children[child], Manner::Now);
                        self.unpause(children[child]);
                    }
                }
                outcome
            }

            Kind::Invert => self.mapped(last, F, S),
            Kind::ForceSuccess => self.mapped(last, S, S),
            Kind::ForceFailure => self.mapped(last, F, F),
            Kind::ForceRunning => self.mapped(last, R, R),
            Kind::UntilFailure => self.mapped(last, R, S),
            Kind::Repeat(rounds) => self.rounds(id, rounds, S),
            Kind::Retry(rounds) => self.rounds(id, rounds, F),
            Kind::RepeatWhile if !self.is_under_way(last) && self.tick(first) == F => S,
            Kind::RepeatWhile => self.mapped(last, R, F),
            Kind::ForEach => {
                let list = self.world.list(id);
                if !self.is_running(last) {
                    let Some(&item) = list.get(self.runs[id].count) else { return S };
                    self.runs[id].value = item;
                }
                let outcome = self.tick(last);
                if outcome != S {
                    return outcome;
                }
                self.runs[id].count += 1;
                until(self.runs[id].count >= list.len())
            }
            Kind::With(source) => self.with(id, source, last),
            Kind::OnEvent(source) => self.on_event(id, source, last),
            Kind::Timeout(time) => match self.tick(last) {
                R if !self.is_aborted(id) && self.is_due(id, time) => F,
                outcome => outcome,
            },
            Kind::Limiter(_) if self.runs[id].expired => R,
            Kind::Limiter(time) => {
                let outcome = self.tick(last);
                if outcome == R && !self.is_aborted(id) && self.is_due(id, time) {
                    self.halt(last, Manner::Now);
                    self.runs[id].expired = true;
                }
                outcome
            }
            Kind::Delay(time) => {
                self.runs[id].expired |= self.is_due(id, time);
                if self.runs[id].expired { self.tick(last) } else { R }
            }
            Kind::Cooldown(time, from) => self.cooldown(id, time, from.unwrap_or(CoolsFrom::Success)),
            Kind::Throttle(time) => self.throttle(id, time),
            Kind::Once => {
                let outcome = self.kept[id].result.unwrap_or_else(|| self.tick(last));
                self.kept[id].result = (outcome != R).then_some(outcome);
                outcome
            }
            Kind::Limit(allowed) if self.kept[id].count >= self.count(id, allowed) => F,
            Kind::Limit(_) => {
                let outcome = self.tick(last);
                self.kept[id].count += usize::from(outcome == S);
                outcome
            }
            Kind::Chance(probability) => {
                let probability = fixed(probability).unwrap_or_else(|| self.world.number(id));
                if !entering || self.world.draw() < f64::from(probability) { self.tick(last) } else { F }
            }
            Kind::Service(period) => {
                if entering || self.next_period(id, period) {
                    // The result is ignored, so not even R leaves the `act` running.
                    self.tick(first);
                    self.runs[first].running = false;
                }
                self.tick(last)
            }
            Kind::Every(period) if entering || self.is_running(last) || self.next_period(id, period) => {
                self.mapped(last, R, F)
            }
            Kind::Every(_) => R,
            Kind::Finally => self.finally(id, first, last),
            Kind::Uninterruptible => self.uninterruptible(id, last),
            Kind::Resumable => self.resumable(last),
            Kind::Afresh => {
                if entering {
                    self.forget_below(id);
                }
                self.tick(last)
            }
        }
    }
}

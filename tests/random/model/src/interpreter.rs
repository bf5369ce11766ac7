//! The node reference, written as plainly as possible: every node has every kind of state.

use std::time::Duration;

use crate::plan::Outcome::{self, F, R, S};
use crate::plan::{Count, Id, Kind, Node, Number, Parameter, Plan, Time, binder};
use crate::world::{Call, Step, World};

/// What an observer is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    Entered(Id),
    Started(Id),
    Returned(Id, Outcome),
    Halted(Id),
}

/// What a node knows from its entry until it finishes or is halted.
#[derive(Clone, Default)]
struct Run {
    running: bool,
    since: Duration,
    length: Duration,
    /// Ticks, rounds or a position.
    count: usize,
    /// A `delay` has opened, or a `limiter` has cut its child off.
    expired: bool,
    finished: Vec<(Id, Outcome)>,
    value: u32,
}

/// What a node knows until a reset.
#[derive(Clone, Default)]
struct Kept {
    succeeded_at: Option<Duration>,
    result: Option<Outcome>,
    count: usize,
}

pub struct Interpreter {
    pub world: World,
    pub visits: Vec<Visit>,
    nodes: Vec<Node>,
    runs: Vec<Run>,
    kept: Vec<Kept>,
    /// The field of each task, which not even a reset clears.
    ages: Vec<u32>,
}

impl Interpreter {
    pub fn new(plan: &Plan, world: World) -> Self {
        let nodes = plan.nodes();
        let len = nodes.len();
        let (runs, kept) = (vec![Run::default(); len], vec![Kept::default(); len]);
        Self { world, visits: Vec::new(), nodes, runs, kept, ages: vec![0; len] }
    }

    pub fn step(&mut self, step: Step) -> Option<Outcome> {
        if step == Step::Tick {
            return Some(self.tick(0));
        }
        self.halt(0);
        if step == Step::Reset {
            self.kept.fill(Kept::default());
        }
        None
    }

    pub fn is_running(&self, id: Id) -> bool {
        self.runs[id].running
    }

    fn tick(&mut self, id: Id) -> Outcome {
        self.visits.push(Visit::Entered(id));
        if !self.is_running(id) {
            self.runs[id] = Run { since: self.world.now, ..Run::default() };
        }
        let outcome = self.decide(id);
        if outcome != R {
            self.halt_children(id, None);
        }
        self.runs[id].running = outcome == R;
        self.visits.push(Visit::Returned(id, outcome));
        outcome
    }

    fn halt(&mut self, id: Id) {
        if !self.is_running(id) {
            return;
        }
        self.halt_children(id, None);
        match self.nodes[id].kind {
            Kind::Task | Kind::FreshTask(_) => self.world.record(id, Call::Halt, self.ages[id]),
            Kind::Custom => self.world.record(id, Call::RuleHalt, self.kept[id].count as u32),
            Kind::Finally => self.call(self.nodes[id].children[0]),
            _ => {}
        }
        self.runs[id].running = false;
        self.visits.push(Visit::Halted(id));
    }

    fn halt_children(&mut self, id: Id, except: Option<Id>) {
        for child in self.nodes[id].children.clone() {
            if Some(child) != except {
                self.halt(child);
            }
        }
    }

    /// Calls an `act` whose result is ignored.
    fn call(&mut self, act: Id) {
        self.tick(act);
        self.runs[act].running = false;
    }

    /// Rule 2: halts what `task` takes over from, from left to right.
    fn make_way(&mut self, task: Id) {
        let (mut rivals, mut branch) = (Vec::new(), task);
        while let Some(parent) = self.nodes[branch].parent {
            let siblings = self.nodes[parent].children.iter().copied();
            match self.nodes[parent].kind {
                Kind::Sequence | Kind::Selector => rivals.extend(siblings.filter(|&sibling| sibling > branch)),
                Kind::Utility { .. } => rivals.extend(siblings.filter(|&sibling| sibling != branch)),
                _ => {}
            }
            branch = parent;
        }
        rivals.sort_unstable();
        for rival in rivals {
            self.halt(rival);
        }
    }

    fn decide(&mut self, id: Id) -> Outcome {
        let Node { kind, children, .. } = self.nodes[id].clone();
        let (first, last) = (id + 1, children.last().copied().unwrap_or(id));
        let entering = !self.is_running(id);
        match kind {
            Kind::Cond { negated, uses } => {
                let saw = binder(&self.nodes, id, uses).map_or(0, |binder| self.runs[binder].value);
                if self.world.cond(id, saw) == negated { F } else { S }
            }
            Kind::Act(uses) => match binder(&self.nodes, id, uses) {
                Some(binder) => self.world.act(id, &mut self.runs[binder].value),
                None => self.world.act(id, &mut 0),
            },
            Kind::Task => self.task(id),
            Kind::FreshTask(uses) => {
                if entering {
                    self.ages[id] =
                        binder(&self.nodes, id, uses).map_or(self.world.stamp(), |binder| self.runs[binder].value);
                }
                self.task(id)
            }
            Kind::Tree(_) => self.tick(last),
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

            Kind::Sequence | Kind::Guard => self.in_order(id, &children, S),
            Kind::Selector => self.in_order(id, &children, F),
            Kind::MemSequence => self.in_order(id, self.resume(&children), S),
            Kind::MemSelector => self.in_order(id, self.resume(&children), F),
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
            Kind::Utility { margin, scores } => {
                let margin = margin.map_or(0.0, |margin| fixed(margin).unwrap_or_else(|| self.world.number(id)));
                let mut ranked = Vec::new();
                for (child, score) in children.into_iter().zip(scores) {
                    let plain = self.worth(child, score);
                    let favoured = self.is_running(child) && !(plain + margin).is_nan();
                    if !plain.is_nan() {
                        ranked.push((child, if favoured { plain + margin } else { plain }));
                    }
                }
                ranked.sort_by(|a, b| b.1.partial_cmp(&a.1).unwrap());
                self.in_order(id, &Vec::from_iter(ranked.into_iter().map(|(child, _)| child)), F)
            }
            Kind::IfElse => {
                let arm = if self.tick(first) == S { children[1] } else { last };
                self.halt_children(id, Some(arm));
                self.tick(arm)
            }
            Kind::Switch => {
                let arm = children[self.world.arm(id, children.len())];
                self.halt_children(id, Some(arm));
                self.tick(arm)
            }
            Kind::Custom => {
                self.kept[id].count += if entering { 100 } else { 1 };
                let (outcome, orders) = self.world.rule(id, self.kept[id].count as u32, children.len());
                for (child, tick) in orders {
                    if tick {
                        self.tick(children[child]);
                    } else {
                        self.halt(children[child]);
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
            Kind::RepeatWhile if !self.is_running(last) && self.tick(first) == F => S,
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
            Kind::With => {
                if entering {
                    let Some(value) = self.world.value(id) else { return F };
                    self.runs[id].value = value;
                }
                self.tick(last)
            }
            Kind::Timeout(time) => match self.tick(last) {
                R if self.is_due(id, time) => F,
                outcome => outcome,
            },
            Kind::Limiter(_) if self.runs[id].expired => R,
            Kind::Limiter(time) => {
                let outcome = self.tick(last);
                if outcome == R && self.is_due(id, time) {
                    self.halt(last);
                    self.runs[id].expired = true;
                }
                outcome
            }
            Kind::Delay(time) => {
                self.runs[id].expired |= self.is_due(id, time);
                if self.runs[id].expired { self.tick(last) } else { R }
            }
            Kind::Cooldown(time) => {
                let now = self.world.now;
                let since = self.kept[id].succeeded_at.map(|since| since.min(now));
                self.kept[id].succeeded_at = since.filter(|&since| now - since < self.time(id, 0, time));
                if self.kept[id].succeeded_at.is_some() {
                    return F;
                }
                let outcome = self.tick(last);
                self.kept[id].succeeded_at = (outcome == S).then_some(now);
                outcome
            }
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
                let (elapsed, period) = (self.elapsed(id), self.time(id, 0, period));
                if entering || elapsed >= period {
                    let late = elapsed.as_nanos().checked_rem(period.as_nanos()).unwrap_or(0);
                    self.runs[id].since = self.world.now - Duration::from_nanos_u128(late);
                    self.call(first);
                }
                self.tick(last)
            }
            Kind::Finally => {
                let outcome = self.tick(last);
                if outcome != R {
                    self.call(first);
                }
                outcome
            }
        }
    }

    fn task(&mut self, id: Id) -> Outcome {
        if !self.is_running(id) {
            if !self.world.can_start(id, self.ages[id]) {
                return F;
            }
            self.make_way(id);
            self.visits.push(Visit::Started(id));
            self.world.record(id, Call::Start, self.ages[id]);
        }
        self.world.tick_task(id, &mut self.ages[id])
    }

    /// Ticks `children` for as long as they give `goes_on`.
    fn in_order(&mut self, id: Id, children: &[Id], goes_on: Outcome) -> Outcome {
        for &child in children {
            let outcome = self.tick(child);
            if outcome != goes_on {
                self.halt_children(id, Some(child));
                return outcome;
            }
        }
        goes_on
    }

    fn resume<'a>(&self, children: &'a [Id]) -> &'a [Id] {
        &children[children.iter().position(|&child| self.is_running(child)).unwrap_or(0)..]
    }

    fn in_random_order(&mut self, id: Id, weights: &[Option<Number>], goes_on: Outcome) -> Outcome {
        let children = self.nodes[id].children.clone();
        while self.runs[id].finished.len() < children.len() {
            let running = children.iter().copied().find(|&child| self.is_running(child));
            let child = running.unwrap_or_else(|| self.draw_child(id, weights));
            let outcome = self.tick(child);
            if outcome != goes_on {
                return outcome;
            }
            self.runs[id].finished.push((child, outcome));
        }
        goes_on
    }

    fn draw_child(&self, id: Id, weights: &[Option<Number>]) -> Id {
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
            untried.iter_mut().for_each(|(_, weight)| *weight = 1.0);
        }
        let mut rest = self.world.draw() * untried.iter().map(|(_, weight)| weight).sum::<f64>();
        for (child, weight) in untried {
            if rest < weight {
                return child;
            }
            rest -= weight;
        }
        unreachable!("a draw is less than 1")
    }

    fn has_finished(&self, id: Id, child: Id) -> bool {
        self.runs[id].finished.iter().any(|&(finished, _)| finished == child)
    }

    /// Ticks each unfinished child until `verdict`, given the successes and the failures so far, is not R.
    fn together(&mut self, id: Id, verdict: impl Fn(usize, usize) -> Outcome) -> Outcome {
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

    fn at_least(&mut self, id: Id, needed: usize) -> Outcome {
        let children = self.nodes[id].children.len();
        self.together(
            id,
            |successes, failures| if children - failures < needed { F } else { until(successes >= needed) },
        )
    }

    fn mapped(&mut self, child: Id, success: Outcome, failure: Outcome) -> Outcome {
        match self.tick(child) {
            S => success,
            F => failure,
            R => R,
        }
    }

    fn rounds(&mut self, id: Id, rounds: Option<Count>, counted: Outcome) -> Outcome {
        let rounds = rounds.map_or(usize::MAX, |rounds| self.count(id, rounds));
        if rounds == 0 {
            return counted;
        }
        let outcome = self.tick(id + 1);
        self.runs[id].count += usize::from(outcome == counted);
        if outcome == counted && self.runs[id].count < rounds { R } else { outcome }
    }

    fn elapsed(&mut self, id: Id) -> Duration {
        self.runs[id].since = self.runs[id].since.min(self.world.now);
        self.world.now - self.runs[id].since
    }

    fn is_due(&mut self, id: Id, time: Time) -> bool {
        self.elapsed(id) >= self.time(id, 0, time)
    }

    fn time(&self, id: Id, nth: usize, time: Time) -> Duration {
        fixed(time).unwrap_or_else(|| self.world.time(id, nth))
    }

    fn count(&self, id: Id, count: Count) -> usize {
        fixed(count).map_or_else(|| self.world.count(id).clamp(0, u32::MAX.into()) as usize, |count| count as usize)
    }

    fn worth(&self, child: Id, worth: Number) -> f32 {
        fixed(worth).unwrap_or_else(|| self.world.worth(child))
    }
}

fn until(done: bool) -> Outcome {
    if done { S } else { R }
}

fn fixed<T>(parameter: Parameter<T>) -> Option<T> {
    match parameter {
        Parameter::Literal(value) | Parameter::Expression(value) | Parameter::Variable(value) => Some(value),
        Parameter::Live => None,
    }
}

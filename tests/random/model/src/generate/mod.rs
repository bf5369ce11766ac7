//! Random trees that `bt!` must accept.

mod calls;
mod large;
mod parameters;
mod takeovers;

use fastrand::Rng;

use crate::interpreter::Interpreter;
use crate::plan::Outcome::{self, F, R, S};
use crate::plan::{Form, Kind, Parameter, Pattern, Plan, Source};
use crate::world::{Step, World};

pub use large::is_large;

/// Which nodes a branch favours. `bt!` picks a node's memory from what its children need,
/// so an even mix, in which nearly every branch needs everything, would miss most of its choices.
#[derive(Clone, Copy)]
enum Mix {
    Even,
    /// Nodes that need no state.
    Stateless,
    /// Nodes that never return R.
    Instant,
    /// Tasks that take over from each other, through subtrees and scopes.
    Rivals,
    /// Exits and holds, below scopes, subtrees, lanes and the nodes that abandon them.
    Exits,
    /// Nodes that keep their place through a pause, and those that lose it.
    Pauses,
    /// Rivals, below composites and scopes that share a large size among them.
    Heavy,
    /// A chain of as many levels as its size, with tasks beside it.
    Deep,
}

/// The kinds of composite that take any number of children.
const LISTS: u32 = 16;
/// The kinds of node with a fixed number of children.
const WRAPPERS: u32 = 30;

const TREE: u32 = 0;
const WITH: u32 = 1;
const FINALLY: u32 = 3;
const UNINTERRUPTIBLE: u32 = 23;
const RESUMABLE: u32 = 24;
const ON_EVENT: u32 = 28;

/// The tree of that `seed`. Consecutive seeds go through every kind of root, and every wide composite.
pub fn generate(seed: u64) -> Plan {
    let mut generator = Generator { rng: Rng::with_seed(seed).fork(), values: 0 };
    let turn = (seed / 5) as u32;
    let plan = match seed % 5 {
        _ if is_large(seed) => generator.large(seed),
        0 if turn % 4 == 3 => {
            let width = generator.pick(&[9, 17, 33, 41, 41, 66]);
            generator.list(turn / 4 % LISTS, width, width + 2, Mix::Even)
        }
        0 => generator.list(turn % LISTS, 4 + turn as usize % 6, 12, Mix::Even),
        1 => generator.wrapper(turn % WRAPPERS, 5, Mix::Even),
        2 => generator.list(generator.rng.clone().u32(..3), 2, 10, Mix::Rivals),
        3 if !turn.is_multiple_of(4) => {
            let victim = generator.pick(&[FINALLY, FINALLY, WITH, TREE, ON_EVENT]);
            generator.contested(victim, Mix::Exits)
        }
        4 if !turn.is_multiple_of(3) => generator.contested(RESUMABLE, Mix::Pauses),
        _ => {
            let size = generator.rng.usize(3..12);
            generator.node(size, Mix::Even)
        }
    };
    // A period that shares no factor with those of the turns and the forms.
    if (seed % 7).is_multiple_of(2) { plan } else { calls::enrich(plan, generator.rng, is_large(seed)) }
}

struct Generator {
    rng: Rng,
    /// How many branch values are in scope.
    values: usize,
}

impl Generator {
    /// A branch of about `size` nodes.
    fn node(&mut self, size: usize, mix: Mix) -> Plan {
        let mix = match mix {
            Mix::Heavy => return self.heavy_branch(size),
            Mix::Deep => return self.deep_branch(size),
            Mix::Exits | Mix::Pauses if (3..6).contains(&size) && self.rng.u32(..8) == 0 => {
                return self.holds_in_turn();
            }
            Mix::Even if size < 6 => self.pick(&[Mix::Even, Mix::Even, Mix::Even, Mix::Stateless, Mix::Instant]),
            _ => mix,
        };
        if size <= 1 {
            return self.leaf(mix);
        }
        if size > 2 && self.rng.bool() {
            let which = match mix {
                Mix::Rivals if self.rng.u32(..4) > 0 => self.rng.u32(..3),
                Mix::Stateless => self.pick(&[0, 1, 2, 3, 4]),
                Mix::Exits => self.pick(&[0, 0, 1, 2, 3, 4, 5, 5, 10, 10, 14, 15, 15]),
                Mix::Pauses => self.pick(&[0, 1, 5, 5, 5, 6, 6, 8, 9, 10, 11, 15]),
                _ => self.rng.u32(..LISTS),
            };
            let width = self.rng.usize(1..size.min(5)).max(self.rng.usize(1..3));
            return self.list(which, width, size, mix);
        }
        let which = match mix {
            Mix::Rivals if self.rng.u32(..4) > 0 => self.rng.u32(..4),
            Mix::Stateless => self.rng.u32(4..12),
            Mix::Exits if self.rng.bool() => FINALLY,
            Mix::Exits => {
                self.pick(&[TREE, TREE, WITH, UNINTERRUPTIBLE, UNINTERRUPTIBLE, RESUMABLE, ON_EVENT, 9, 10, 15])
            }
            Mix::Pauses if self.rng.bool() => self.pick(&[2, 12, 13, 14, 17, 29]),
            Mix::Pauses => self.pick(&[TREE, TREE, WITH, FINALLY, UNINTERRUPTIBLE, RESUMABLE, ON_EVENT, 15, 25, 26]),
            _ => self.rng.u32(..WRAPPERS),
        };
        self.wrapper(which, size, mix)
    }

    fn leaf(&mut self, mix: Mix) -> Plan {
        let which = match mix {
            Mix::Even => self.rng.u32(..20),
            Mix::Instant => self.rng.u32(..5),
            Mix::Stateless => self.rng.u32(2..9),
            Mix::Rivals | Mix::Exits | Mix::Pauses | Mix::Heavy | Mix::Deep => self.rng.u32(7..16),
        };
        leaf(match which {
            0 => Kind::Success,
            1 => Kind::Failure,
            2..5 => self.cond().kind,
            5 => Kind::Running,
            6..9 => Kind::Act(self.uses()),
            9..14 => Kind::Task,
            14..16 => Kind::FreshTask { uses: self.uses(), result: None },
            16 => Kind::Wait(self.time()),
            17 => Kind::WaitTicks(self.count(4)),
            18 => Kind::Custom,
            _ => match (self.time(), self.time()) {
                (Parameter::Literal(a), Parameter::Literal(b)) => {
                    Kind::RandomWait(Parameter::Literal(a.min(b)), Parameter::Literal(a.max(b)))
                }
                (a, b) => Kind::RandomWait(a, b),
            },
        })
    }

    fn list(&mut self, which: u32, width: usize, size: usize, mix: Mix) -> Plan {
        let kind = self.list_kind(which, width);
        let mut sizes = vec![1; width];
        for _ in width + 1..size {
            sizes[self.rng.usize(..width)] += 1;
        }
        self.parent(kind, Vec::new(), &sizes, mix)
    }

    fn list_kind(&mut self, which: u32, width: usize) -> Kind {
        match which {
            0 => Kind::Selector,
            1 => Kind::Sequence,
            2 => Kind::Utility {
                margin: self.rng.bool().then(|| self.number()),
                scores: (0..width).map(|_| if self.rng.bool() { Parameter::Live } else { self.number() }).collect(),
            },
            3 => Kind::EagerSequence,
            4 => Kind::Switch(Pattern::Number),
            5 => Kind::MemSequence,
            6 => Kind::MemSelector,
            7 => Kind::ResumeSequence,
            8 => Kind::RandomSequence(self.weights(width)),
            9 => Kind::RandomSelector(self.weights(width)),
            10 => Kind::Parallel,
            11 => Kind::All,
            12 => Kind::Any,
            13 => Kind::AtLeast(self.count(width as u32)),
            14 => Kind::Race,
            _ => Kind::Custom,
        }
    }

    fn wrapper(&mut self, which: u32, size: usize, mix: Mix) -> Plan {
        let kind = match which {
            TREE => Kind::Tree(self.pick(&[Form::Inline, Form::Named, Form::Variant]), None),
            WITH => Kind::With(Source::Plain),
            2 => Kind::ForEach,
            FINALLY => Kind::Finally,
            4 => Kind::Invert,
            5 => Kind::ForceSuccess,
            6 => Kind::ForceFailure,
            7 => Kind::ForceRunning,
            8 => Kind::UntilFailure,
            9 => Kind::Guard,
            10 => Kind::IfElse,
            11 => Kind::Background,
            12 => Kind::Repeat((self.rng.u32(..4) > 0).then(|| self.count(3))),
            13 => Kind::Retry((self.rng.u32(..4) > 0).then(|| self.count(3))),
            14 => Kind::RepeatWhile,
            15 => Kind::Timeout(self.time()),
            16 => Kind::Limiter(self.time()),
            17 => Kind::Delay(self.time()),
            18 => Kind::Cooldown(self.time(), self.cools_from()),
            19 => Kind::Once,
            20 => Kind::Limit(self.count(3)),
            21 => Kind::Chance(self.number()),
            22 => Kind::Service(self.time()),
            UNINTERRUPTIBLE => Kind::Uninterruptible,
            RESUMABLE => Kind::Resumable,
            25 => Kind::Afresh,
            26 => Kind::Every(self.time()),
            27 => Kind::Throttle(self.time()),
            ON_EVENT => Kind::OnEvent(Source::Plain),
            _ => Kind::MemIfElse,
        };
        let head = match kind {
            Kind::Guard | Kind::IfElse | Kind::MemIfElse | Kind::RepeatWhile => vec![self.cond()],
            Kind::Service(_) => vec![leaf(Kind::Act(self.uses()))],
            Kind::Finally => vec![self.exit(mix)],
            _ => Vec::new(),
        };
        let sizes = if matches!(kind, Kind::IfElse | Kind::MemIfElse | Kind::Background) {
            vec![size / 2; 2]
        } else {
            vec![size - 1]
        };
        let outside = self.values;
        self.values = if matches!(kind, Kind::Tree(..)) { 0 } else { outside + usize::from(kind.binds_a_value()) };
        let plan = match (&kind, mix) {
            // The pair that makes a `with` start.
            (Kind::With(_), Mix::Exits) => Plan::new(kind, [self.wrapper(FINALLY, size.max(3) - 1, mix)]),
            // Something for it to forget.
            (Kind::Afresh, _) if size > 2 => {
                let which = self.pick(&[18, 19, 20, 27, RESUMABLE]);
                Plan::new(kind, [self.wrapper(which, size - 1, mix)])
            }
            _ => self.parent(kind, head, &sizes, mix),
        };
        self.values = outside;
        plan
    }

    /// Adds a child of each size. `bt!` refuses a child that it can prove unreachable or starved, so
    /// each is drawn again until the interpreter has seen it do what disproves that.
    fn parent(&mut self, kind: Kind, mut children: Vec<Plan>, sizes: &[usize], mix: Mix) -> Plan {
        let goes_on: &[Outcome] = match kind {
            Kind::Sequence | Kind::MemSequence | Kind::ResumeSequence => &[S],
            Kind::Selector | Kind::MemSelector => &[F],
            Kind::EagerSequence | Kind::All => &[S, R],
            Kind::Any => &[F, R],
            Kind::Race | Kind::Background => &[R],
            _ => &[S, F, R],
        };
        let passes = |seen: &[Outcome]| seen.iter().any(|outcome| goes_on.contains(outcome));
        let mut restarts = false;
        for (position, &size) in sizes.iter().enumerate() {
            let mut mix = mix;
            children.push(loop {
                let child = self.node(size, mix);
                let (at_first, ever) = outcomes(&child);
                let blocks = position + 1 < sizes.len() && !passes(&ever);
                let may_outlast =
                    child.contains(|kind| matches!(kind, Kind::Uninterruptible | Kind::Finally | Kind::Resumable));
                let starves = restarts && !may_outlast && at_first.iter().all(|&outcome| outcome == R);
                if !blocks && !starves {
                    restarts |= matches!(kind, Kind::Sequence | Kind::Selector) && !passes(&at_first);
                    break child;
                }
                if matches!(mix, Mix::Instant) && goes_on == [R] {
                    mix = Mix::Stateless;
                }
            });
        }
        Plan::new(kind, children)
    }

    fn cond(&mut self) -> Plan {
        leaf(Kind::Cond { negated: self.rng.u32(..6) == 0, uses: self.uses() })
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *self.rng.choice(choices).unwrap()
    }
}

fn leaf(kind: Kind) -> Plan {
    Plan::new(kind, [])
}

/// What `plan` was seen to return in its first tick, and in any.
fn outcomes(plan: &Plan) -> (Vec<Outcome>, Vec<Outcome>) {
    let (mut at_first, mut ever) = (Vec::new(), Vec::new());
    for seed in 0..8 {
        let mut interpreter = Interpreter::new(plan, World::new(seed));
        at_first.extend(interpreter.step(Step::Tick));
        for _ in 0..6 {
            interpreter.world.advance();
            ever.extend(interpreter.step(Step::Tick));
        }
    }
    ever.extend(&at_first);
    (at_first, ever)
}

//! A tree as plain data.

use std::time::Duration;

/// A node's position in written order.
pub type Id = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    S,
    F,
    R,
}

/// How a parameter is written, and its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parameter<T> {
    Literal(T),
    Expression(T),
    /// A local variable, or a parameter of a named tree. See [`VARIABLE_COUNT`] and [`VARIABLE_TIME`].
    Variable(T),
    /// Read from the world, where it changes during a run and takes odd values.
    Live,
}

pub type Count = Parameter<u32>;
pub type Time = Parameter<Duration>;
pub type Number = Parameter<f32>;

pub const VARIABLE_COUNT: u32 = 2;
pub const VARIABLE_TIME: Duration = Duration::from_millis(200);

/// Which of the branch values around it a leaf uses, counted from the innermost.
pub type Uses = Option<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Inline,
    Named,
    /// A named tree inside an enum of trees.
    Variant,
    /// The same, where the enum declares no error type even if the tree does.
    HidingVariant,
}

/// A subtree that is built on entry. Unless it is inline, it has a `mut` parameter, which is a branch value in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Built {
    pub argument: Uses,
    /// Where that parameter goes afterwards.
    pub result: Uses,
}

/// What a `from` gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Plain,
    Poll,
    Future { boxed: bool },
}

/// What the cases of a `switch` match. The last two bind a branch value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Number,
    Tuple,
    Enum,
}

/// What sets the timer of a `cooldown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CoolsFrom {
    Success,
    Finish,
    Start,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Cond {
        negated: bool,
        uses: Uses,
    },
    Act(Uses),
    Task,
    FreshTask {
        uses: Uses,
        result: Uses,
    },
    Future {
        uses: Uses,
        boxed: bool,
    },
    /// Its last child is the tree. One before that is the enum's other variant.
    Tree(Form, Option<Built>),
    Success,
    Failure,
    Running,
    Wait(Time),
    RandomWait(Time, Time),
    WaitTicks(Count),

    Sequence,
    Selector,
    MemSequence,
    MemSelector,
    ResumeSequence,
    RandomSequence(Vec<Option<Number>>),
    RandomSelector(Vec<Option<Number>>),
    EagerSequence,
    Parallel,
    All,
    Any,
    AtLeast(Count),
    Race,
    Background,
    Utility {
        margin: Option<Number>,
        scores: Vec<Number>,
    },
    Guard,
    IfElse,
    MemIfElse,
    Switch(Pattern),
    /// A user's composite, which ticks or halts each child as the world says.
    Custom,

    Invert,
    ForceSuccess,
    ForceFailure,
    ForceRunning,
    /// `None` is `forever`.
    Repeat(Option<Count>),
    Retry(Option<Count>),
    RepeatWhile,
    UntilFailure,
    ForEach,
    With(Source),
    OnEvent(Source),
    Timeout(Time),
    Limiter(Time),
    Delay(Time),
    /// `None` leaves `from` unwritten.
    Cooldown(Time, Option<CoolsFrom>),
    Throttle(Time),
    Once,
    Limit(Count),
    Chance(Number),
    Service(Time),
    Every(Time),
    Finally,
    Uninterruptible,
    Resumable,
    Afresh,
}

impl Kind {
    pub fn binds_a_value(&self) -> bool {
        match self {
            Self::Tree(form, built) => built.is_some() && *form != Form::Inline,
            Self::Switch(pattern) => *pattern != Pattern::Number,
            _ => matches!(self, Self::With(_) | Self::ForEach | Self::OnEvent(_)),
        }
    }

    pub fn is_task(&self) -> bool {
        matches!(self, Self::Task | Self::FreshTask { .. })
    }

    pub fn has_future(&self) -> bool {
        matches!(self, Self::Future { .. } | Self::With(Source::Future { .. }))
    }

    /// Futures aside, which always are.
    pub fn may_be_fallible(&self) -> bool {
        self.is_task() || matches!(self, Self::Cond { .. } | Self::Act(_) | Self::With(_) | Self::OnEvent(_))
    }

    /// Whether that is a `cond` or an `act` which belongs to the node, and is never on its path.
    pub fn calls_its_first_child(&self) -> bool {
        matches!(self, Self::IfElse | Self::MemIfElse | Self::RepeatWhile | Self::Service(_))
    }

    /// Whether several children can run at once.
    pub fn has_lanes(&self) -> bool {
        use Kind::*;
        matches!(self, EagerSequence | Parallel | All | Any | AtLeast(_) | Race | Background | Custom)
    }
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub kind: Kind,
    pub children: Vec<Plan>,
    /// Whether its code gives a `Result`.
    pub fallible: bool,
    /// For the root of a tree or a subtree, whether that declares an error type.
    pub declares: bool,
}

/// A node of a flattened [`Plan`].
#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    pub parent: Option<Id>,
    pub children: Vec<Id>,
    pub fallible: bool,
    pub declares: bool,
}

impl Node {
    pub fn keyword(&self) -> String {
        if self.kind.is_task() {
            return if self.fallible { "try_task" } else { "task" }.to_owned();
        }
        let mut keyword = String::new();
        for letter in format!("{:?}", self.kind).chars().take_while(char::is_ascii_alphabetic) {
            if letter.is_ascii_uppercase() && !keyword.is_empty() {
                keyword.push('_');
            }
            keyword.push(letter.to_ascii_lowercase());
        }
        keyword
    }
}

/// From `id` up to the root.
pub fn above(nodes: &[Node], id: Id) -> impl Iterator<Item = Id> {
    std::iter::successors(Some(id), |&id| nodes[id].parent)
}

/// The node whose value the `leaf` uses.
pub fn binder(nodes: &[Node], leaf: Id, uses: Uses) -> Option<Id> {
    above(nodes, leaf).skip(1).filter(|&id| nodes[id].kind.binds_a_value()).nth(uses?)
}

/// Whether the code of `user` reads the value of the node `value`.
pub fn is_used(nodes: &[Node], value: Id, user: Id) -> bool {
    use Kind::*;
    match nodes[user].kind {
        Cond { uses, .. } | Act(uses) | FreshTask { uses, .. } | Future { uses, .. } => {
            binder(nodes, user, uses) == Some(value)
        }
        Tree(_, Some(Built { argument, .. })) => binder(nodes, user, argument) == Some(value),
        _ => false,
    }
}

/// Whether `id` is the first child of a `finally`.
pub fn is_exit(nodes: &[Node], id: Id) -> bool {
    id > 0 && nodes[id - 1].kind == Kind::Finally
}

impl Plan {
    pub fn new(kind: Kind, children: impl Into<Vec<Plan>>) -> Self {
        Self { kind, children: children.into(), fallible: false, declares: false }
    }

    pub fn contains(&self, wanted: fn(&Kind) -> bool) -> bool {
        wanted(&self.kind) || self.children.iter().any(|child| child.contains(wanted))
    }

    /// The nodes, indexed by [`Id`].
    pub fn nodes(&self) -> Vec<Node> {
        let mut nodes = Vec::new();
        self.flatten(None, &mut nodes);
        nodes
    }

    fn flatten(&self, parent: Option<Id>, nodes: &mut Vec<Node>) -> Id {
        let id = nodes.len();
        let Self { fallible, declares, .. } = *self;
        nodes.push(Node { kind: self.kind.clone(), parent, children: Vec::new(), fallible, declares });
        nodes[id].children = self.children.iter().map(|child| child.flatten(Some(id), nodes)).collect();
        id
    }
}

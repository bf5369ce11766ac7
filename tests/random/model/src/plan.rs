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

/// Which value of an enclosing `with`, `for_each` or `on_event` a leaf uses, counted from the innermost.
pub type Uses = Option<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Inline,
    Named,
    /// A named tree inside an enum of trees.
    Variant,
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
    FreshTask(Uses),
    Tree(Form),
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
    Switch,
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
    With,
    OnEvent,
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
    pub fn keyword(&self) -> String {
        if matches!(self, Self::FreshTask(_)) {
            return "task".to_owned();
        }
        let mut keyword = String::new();
        for letter in format!("{self:?}").chars().take_while(char::is_ascii_alphabetic) {
            if letter.is_ascii_uppercase() && !keyword.is_empty() {
                keyword.push('_');
            }
            keyword.push(letter.to_ascii_lowercase());
        }
        keyword
    }

    pub fn binds_a_value(&self) -> bool {
        matches!(self, Self::With | Self::ForEach | Self::OnEvent)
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
}

/// A node of a flattened [`Plan`].
#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    pub parent: Option<Id>,
    pub children: Vec<Id>,
}

/// The node whose value the `leaf` uses.
pub fn binder(nodes: &[Node], leaf: Id, uses: Uses) -> Option<Id> {
    let above = std::iter::successors(Some(leaf), |&id| nodes[id].parent);
    above.filter(|&id| nodes[id].kind.binds_a_value()).nth(uses?)
}

/// Whether `id` is the first child of a `finally`.
pub fn is_exit(nodes: &[Node], id: Id) -> bool {
    id > 0 && nodes[id - 1].kind == Kind::Finally
}

impl Plan {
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
        nodes.push(Node { kind: self.kind.clone(), parent, children: Vec::new() });
        nodes[id].children = self.children.iter().map(|child| child.flatten(Some(id), nodes)).collect();
        id
    }
}

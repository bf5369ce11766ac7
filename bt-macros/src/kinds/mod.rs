//! The vocabulary of `bt!`.

mod foreign;
mod results;
mod table;

use proc_macro2::TokenStream;

pub use self::foreign::advice;
pub use self::results::{ANY, F, Given, R, Results, S};
pub use self::table::Kind;
use crate::generate::flow::{Exits, Flow};
use crate::lower::Branch;

/// What a parameter measures.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Measure {
    Count,
    /// A count, or `forever`.
    Rounds,
    Duration,
    Probability,
    Weight,
    Margin,
    Score,
}

/// One thing that a keyword takes between its angle brackets.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Argument {
    Parameter(Measure),
    /// `name: Type`.
    Binding,
    /// Code in parentheses after this word, such as `from(f)`.
    Code(&'static str),
    /// A child that must be this kind of leaf.
    Leaf(Kind),
    Child,
    /// All that remains, of which there must be at least this many.
    Children(usize),
}

/// How a node runs its children.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Children {
    /// One at a time, and it need not know which is running. Also for leaves.
    InTurn,
    /// From the first on every tick, so one is tried while a later one runs.
    Reactive,
    /// By score on every tick, so one is tried while any other runs.
    Ranked,
    /// The one that it picks on every tick, after halting any other.
    Chosen,
    /// From the running one.
    Resumed,
    /// From the running one, in an order of its own.
    Drawn,
    /// It runs with its child or without, and must know which.
    Gated,
    /// All at once, on every tick.
    Together,
    /// All at once, each until it has finished.
    UntilFinished,
    /// As the user's rule says.
    Ruled,
    /// Its child, and then its exit, which may run while the child is paused.
    Exiting,
    /// Its child, whose path it keeps through a halt.
    Paused,
}

impl Children {
    /// Whether each has a running path of its own.
    pub fn have_lanes(self) -> bool {
        matches!(self, Self::Together | Self::UntilFinished | Self::Ruled | Self::Exiting | Self::Paused)
    }
}

/// What a node keeps. `lower` gives it room, and `bt_core::save` has its record.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Memory {
    Nothing,

    // For one run.
    /// That it has won its draw.
    Draw,
    /// That it has been entered.
    Entry,
    /// That its child may not be interrupted.
    Hold,
    /// What follows its exit.
    Exit,
    Timer,
    /// A timer and its length.
    DrawnTimer,
    Ticks,
    Rounds,
    Flag,
    Successes,
    Order,
    Value,
    /// A value, and the next if that has to wait.
    Event,
    /// What the running `case` has bound, if any binds something that is used.
    Cases,
    Future,
    /// A position in a list, and the item there.
    Item,

    // Until a reset.
    Cooling,
    /// A timer and a result.
    Throttle,
    Outcome,
    Total,
    Place,

    // The user's own.
    Task,
    Tree,
    Rule,
}

/// All that is known of a kind of node.
pub struct Row {
    keyword: &'static str,
    /// An example for error messages.
    usage: &'static str,
    arguments: &'static [Argument],
    /// Other libraries' words that mean just this, in lower case and without underscores.
    synonyms: &'static [&'static str],
    pub children: Children,
    pub memory: Memory,
    /// The results of a child after which the node goes on to the one that is written next.
    pub goes_on: Results,
    /// Its variant of `bt_core::describe::Class`.
    pub class: fn() -> TokenStream,
    /// Writes its control flow.
    pub flow: for<'a> fn(&mut Flow<'a>, &'a Branch<'a>, Exits) -> TokenStream,
    /// What it can return.
    pub results: fn(&Given<'_>) -> Results,
}

/// What follows a keyword.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Brackets {
    None,
    Round,
    Angle,
}

/// Words that stand only directly inside certain nodes: each with its usage and its place.
const PARTS: &[(&str, &str, &str)] = &[
    ("weight", "weight<3, child>", "`random_selector` or `random_sequence`"),
    ("score", "score<function, child>", "`utility`"),
    ("case", "case<pattern, child>", "`switch`"),
    ("on", "on(function)", "`switch`, before its cases"),
    ("from", "from(function)", "`with`, `for_each` or `on_event`, after the name"),
    ("out", "out(name = field)", "`task` or `tree`, after the value"),
    ("rule", "rule(value)", "`custom`, before its children"),
];

pub fn place_of_part(word: &str) -> Option<&'static str> {
    PARTS.iter().find(|(part, ..)| *part == word).map(|(.., place)| *place)
}

/// Whether `word` means something to `bt!` where a child may stand.
pub fn is_keyword(word: &str) -> bool {
    !usage(word).is_empty()
}

/// An example of the keyword for error messages; empty for any other word.
pub fn usage(word: &str) -> &'static str {
    let of_part = || PARTS.iter().find(|(part, ..)| *part == word).map(|(_, usage, _)| *usage);
    Kind::named(word).map(|kind| kind.row().usage).or_else(of_part).unwrap_or_default()
}

/// What follows `word`, if it is a keyword.
pub fn brackets(word: &str) -> Option<Brackets> {
    Some(match usage(word).chars().last()? {
        ')' => Brackets::Round,
        '>' => Brackets::Angle,
        _ => Brackets::None,
    })
}

/// Whether `word` is the `part`, or a slip of it.
pub fn is_like(word: &str, part: &str) -> bool {
    word == part || !is_keyword(word) && strsim::damerau_levenshtein(&folded(word), part) <= part.len() / 3
}

impl Kind {
    pub fn keyword(self) -> &'static str {
        self.row().keyword
    }

    pub fn arguments(self) -> &'static [Argument] {
        self.row().arguments
    }

    /// Whether it takes Rust code in parentheses.
    pub fn wraps_code(self) -> bool {
        brackets(self.keyword()) == Some(Brackets::Round)
    }

    /// Whether it takes nothing.
    pub fn is_bare(self) -> bool {
        brackets(self.keyword()) == Some(Brackets::None)
    }

    /// The kind that `word` most likely stands for.
    pub fn guess(word: &str) -> Option<Self> {
        let likeliest = || Self::also_called(word).or_else(|| Self::nearest(word));
        Self::named(word).or_else(|| advice(word).map_or_else(likeliest, |(_, kind)| kind))
    }

    /// The kind that goes by `word` in another library or another letter case.
    pub fn also_called(word: &str) -> Option<Self> {
        let word = folded(word);
        let is_it = |kind: &Self| folded(kind.keyword()) == word || kind.row().synonyms.contains(&word.as_str());
        Self::ALL.iter().copied().find(is_it)
    }

    /// The kind of which `word` is likely a misspelling.
    fn nearest(word: &str) -> Option<Self> {
        let word = folded(word);
        let distance = |name: &str| strsim::damerau_levenshtein(&word, name);
        let candidates = Self::ALL.iter().map(|&kind| {
            // A near miss of one of our own words beats one of a synonym.
            let synonyms = kind.row().synonyms.iter().filter(|name| name.len() > 4).map(|name| (distance(name), 1));
            (synonyms.fold((distance(&folded(kind.keyword())), 0), Ord::min), kind)
        });
        let foreign =
            foreign::words().filter(|(name, _)| name.len() > 4).map(|(name, kind)| ((distance(name), 1), kind));
        let ((distance, _), kind) = candidates.chain(foreign).min_by_key(|(rank, _)| *rank)?;
        (distance <= (word.len() / 3).clamp(1, 3)).then_some(kind)
    }
}

fn folded(word: &str) -> String {
    word.trim_start_matches("r#").replace('_', "").to_lowercase()
}

//! Sets of results. Each errs on the large side, so a result that is absent is impossible.

use std::ops::{BitAnd, BitOr, Sub};

use crate::validate::{Node, Value};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Results(u8);

const NONE: Results = Results(0);
pub const S: Results = Results(1);
pub const F: Results = Results(2);
pub const R: Results = Results(4);
pub const ANY: Results = Results(7);

impl BitOr for Results {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Results {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Results {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Results {
    /// Whether it has any of `results`.
    pub fn may(self, results: Self) -> bool {
        self & results != NONE
    }

    pub fn only_if(self, condition: bool) -> Self {
        if condition { self } else { NONE }
    }

    /// With S turned into `success` and F into `failure`.
    pub fn map(self, success: Self, failure: Self) -> Self {
        success.only_if(self.may(S)) | failure.only_if(self.may(F)) | (self & R)
    }
}

/// What a node's results follow from.
pub struct Given<'a> {
    pub children: &'a [Results],
    pub last: Results,
    pub union: Results,
    pub parameters: Vec<&'a Value>,
    /// Whether this is about the tick that enters it, or about any.
    pub at_first: bool,
    /// Whether the first parameter can be zero, and whether it can be more.
    pub zero: bool,
    pub more: bool,
    /// Whether a timer or a count of that parameter can be due.
    pub due: bool,
    /// Whether a child has a weight, which may turn it off.
    pub is_weighted: bool,
}

impl<'a> Given<'a> {
    pub fn new(node: &'a Node, children: &'a [Results], at_first: bool) -> Self {
        let (zero, more) = match node.value() {
            Some(Value::Count(0) | Value::Nanos(0)) => (true, false),
            Some(Value::Count(_) | Value::Nanos(_) | Value::Forever) => (false, true),
            _ => (true, true),
        };
        let parameters = node.parameters.iter().map(|parameter| &parameter.value).collect();
        let is_weighted = node.children.iter().any(|child| child.arm.is_some());
        Self { parameters, is_weighted, at_first, zero, more, due: zero || !at_first, ..Self::untuned(children) }
    }

    /// For any tick and any parameters.
    pub fn untuned(children: &'a [Results]) -> Self {
        let (last, union) =
            (children.last().copied().unwrap_or(ANY), children.iter().fold(NONE, |all, one| all | *one));
        Self {
            children,
            last,
            union,
            parameters: Vec::new(),
            at_first: false,
            zero: true,
            more: true,
            due: true,
            is_weighted: true,
        }
    }

    pub fn all_may(&self, results: Results) -> bool {
        self.children.iter().all(|child| child.may(results))
    }

    /// For children that are tried from the left, as long as they give `goes_on`.
    pub fn in_order(&self, goes_on: Results) -> Results {
        let reached = self.children.iter().position(|child| !child.may(goes_on)).map_or(usize::MAX, |at| at + 1);
        self.children
            .iter()
            .take(reached)
            .fold(goes_on.only_if(self.all_may(goes_on)), |all, one| all | (*one - goes_on))
    }

    /// For a node that gives `result` only if all its children do.
    pub fn unanimous(&self, result: Results) -> Results {
        (self.union - result) | result.only_if(self.all_may(result))
    }

    /// For a loop that counts the result `counted`.
    pub fn rounds(&self, counted: Results) -> Results {
        let round = match self.parameters.first() {
            Some(Value::Forever) => R,
            Some(Value::Count(1)) => counted,
            Some(Value::Count(_)) if self.at_first => R,
            _ => counted | R,
        };
        counted.only_if(self.zero) | ((self.last - counted) | round.only_if(self.last.may(counted))).only_if(self.more)
    }
}

//! The literal parameters of a tree, which the live debugger can tune.

use crate::engine::Number;

/// One literal as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Literal {
    pub node: Number,
    /// Among the node's parameters, which its weight or score follows.
    pub position: u8,
    pub line: u32,
    pub text: &'static str,
    pub measure: Measure,
}

/// What a literal stands for, and the values that the tree can take in its place without being built again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Count { least: u32, most: u32 },
    Duration { may_be_zero: bool },
    Probability,
    Weight,
    Margin,
    Score,
}

impl Measure {
    #[must_use]
    pub fn noun(self) -> &'static str {
        match self {
            Self::Count { .. } => "count",
            Self::Duration { .. } => "duration",
            Self::Probability => "probability",
            Self::Weight => "weight",
            Self::Margin => "margin",
            Self::Score => "score",
        }
    }
}

/// The type of a literal in the flow. Its values pass through an observer as bits.
pub trait Tunable {
    fn from_bits(bits: u128) -> Self;
}

impl Tunable for u128 {
    #[inline]
    fn from_bits(bits: u128) -> Self {
        bits
    }
}

impl Tunable for u32 {
    #[inline]
    fn from_bits(bits: u128) -> Self {
        bits as u32
    }
}

impl Tunable for f32 {
    #[inline]
    fn from_bits(bits: u128) -> Self {
        f32::from_bits(bits as u32)
    }
}

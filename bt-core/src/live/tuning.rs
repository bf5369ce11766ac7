//! Another value for a literal, and the edit that would make it the tree's own.

use alloc::format;
use alloc::string::{String, ToString};
use core::time::Duration;

use crate::NodeInfo;
use crate::describe::{Literal, Measure};

const UNITS: [(&str, f64); 6] = [("ns", 1.0), ("us", 1e3), ("ms", 1e6), ("s", 1e9), ("min", 60e9), ("h", 3600e9)];

#[derive(Clone)]
pub struct Tuning {
    pub node: NodeInfo,
    pub literal: &'static Literal,
    /// The value as `bt!` would take it.
    pub text: String,
    pub bits: u128,
}

impl Tuning {
    /// Reads what the user `typed`, or says why the tree cannot take it.
    pub fn new(node: NodeInfo, position: u8, typed: &str) -> Result<Self, String> {
        let literal = node.literals.iter().find(|it| it.position == position).ok_or("the node has no such literal")?;
        let typed = typed.trim().replace('_', "");
        let (text, bits) = match literal.measure {
            Measure::Count { least, most } => count(&typed, least, most)?,
            Measure::Duration { may_be_zero } => duration(&typed, may_be_zero)?,
            measure => number(&typed, measure)?,
        };
        Ok(Self { node, literal, text, bits })
    }

    /// As the edit would, it holds in each place where the agent's tree uses that source.
    pub fn is_at(&self, node: &NodeInfo, position: u8) -> bool {
        position == self.literal.position
            && (node.literals, node.written, node.file) == (self.node.literals, self.node.written, self.node.file)
    }

    /// The source around the literal, with `text` in its place: `cooldown<2s, …>`.
    pub fn source_with(&self, text: &str) -> String {
        let (written, old) = (self.node.written, self.literal.text);
        if let Measure::Weight | Measure::Score = self.literal.measure {
            return format!("{}<{text}, …>", self.literal.measure.noun());
        }
        let parameters = written.parameters;
        let split = if self.literal.position == 0 { parameters.split_once(old) } else { parameters.rsplit_once(old) };
        let (before, after) = split.unwrap_or_default();
        let label = if written.label.is_empty() { String::new() } else { format!("\"{}\", ", written.label) };
        let children = if self.node.facts.last == self.literal.node { "" } else { ", …" };
        format!("{}<{label}{before}{text}{after}{children}>", written.kind)
    }
}

fn count(typed: &str, least: u32, most: u32) -> Result<(String, u128), String> {
    let count: u128 = typed.parse().map_err(|_| "a count is a whole number, such as 3")?;
    if !(least.into()..=most.into()).contains(&count) {
        let range = if least == most { format!("only {least}") } else { format!("{least} to {most}") };
        return Err(format!("as it was built, this node takes {range}; for {count}, edit the source and build again"));
    }
    Ok((count.to_string(), count))
}

fn duration(typed: &str, may_be_zero: bool) -> Result<(String, u128), String> {
    let typed = typed.to_lowercase().replace(['µ', 'μ'], "u");
    let digits = typed.trim_end_matches(char::is_alphabetic);
    let (unit, scale) = UNITS
        .into_iter()
        .find(|&(unit, _)| unit == &typed[digits.len()..])
        .ok_or("a duration has a unit, as in 500ms or 1.5s: ns, us, ms, s, min or h")?;
    let amount = decimal(digits.trim()).filter(|amount| amount.is_sign_positive());
    let amount = amount.ok_or("a duration is 0 or more, such as 500ms or 1.5s")?;
    match (amount * scale).round() as u128 {
        0 if !may_be_zero => Err("as it was built, this timer cannot be 0; edit the source and build again".into()),
        nanos if nanos > Duration::MAX.as_nanos() => Err("this is too long for a Duration".into()),
        nanos => Ok((format!("{amount}{unit}"), nanos)),
    }
}

fn number(typed: &str, measure: Measure) -> Result<(String, u128), String> {
    let noun = measure.noun();
    let number = decimal(typed).map(|number| number as f32).filter(|number| number.is_finite());
    match number.ok_or_else(|| format!("a {noun} is a number, such as 0.25"))? {
        number if measure == Measure::Probability && number > 1.0 => Err("a probability is at most 1".into()),
        number if measure != Measure::Score && number.is_sign_negative() => Err(format!("a {noun} cannot be negative")),
        number => Ok((number.to_string(), number.to_bits().into())),
    }
}

fn decimal(typed: &str) -> Option<f64> {
    typed.parse().ok().filter(|number: &f64| number.is_finite())
}

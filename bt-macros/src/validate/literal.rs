//! Literal parameters.

use std::time::Duration;

use proc_macro2::Literal;
use syn::Lit;

use super::Value;
use crate::kinds::Measure;

const UNITS: &[(&str, u128)] = &[
    ("ns", 1),
    ("us", 1_000),
    ("ms", 1_000_000),
    ("s", 1_000_000_000),
    ("min", 60_000_000_000),
    ("h", 3_600_000_000_000),
];

const INTEGER_TYPES: &[&str] =
    &["", "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize"];

impl Measure {
    /// What it is called, with an example.
    pub fn description(self) -> &'static str {
        match self {
            Self::Count => "a count, such as `3`",
            Self::Rounds => "a count, such as `3` or `forever`",
            Self::Duration => "a duration, such as `500ms` or `2s`",
            Self::Probability => "a probability from 0 to 1, such as `0.25`",
            Self::Weight => "a weight, such as `3`",
            Self::Margin => "a margin, such as `0.1`",
            Self::Score => "a function that gives a score",
        }
    }

    pub fn noun(self) -> &'static str {
        self.description().split(',').next().unwrap_or_default()
    }

    /// Stands in for a value that had an error.
    pub fn stand_in(self) -> Value {
        match self {
            Self::Count | Self::Rounds => Value::Count(1),
            Self::Duration => Value::Nanos(0),
            _ => Value::Number(0.0),
        }
    }
}

/// The value of `literal`, or what is wrong with it.
pub fn value(measure: Measure, negative: bool, literal: &Literal) -> Result<Value, String> {
    let wrong_kind = || format!("expected {}, found `{literal}`", measure.description());
    let lit = Lit::new(literal.clone());
    let (digits, suffix) = match &lit {
        Lit::Int(int) => (int.base10_digits(), int.suffix()),
        Lit::Float(float) => (float.base10_digits(), float.suffix()),
        _ => return Err(wrong_kind()),
    };
    let negative = negative != digits.starts_with('-');
    let digits = digits.trim_start_matches('-');
    if negative && measure != Measure::Score {
        return Err(format!("this cannot be negative; expected {}", measure.description()));
    }
    match measure {
        Measure::Duration => nanos(digits, suffix).map(Value::Nanos),
        Measure::Count | Measure::Rounds => {
            if !matches!(lit, Lit::Int(_)) || !INTEGER_TYPES.contains(&suffix) {
                return Err(wrong_kind());
            }
            digits.parse().map(Value::Count).map_err(|_| format!("this count is too large; the most is {}", u32::MAX))
        }
        _ if !INTEGER_TYPES.contains(&suffix) && suffix != "f32" && suffix != "f64" => Err(wrong_kind()),
        _ => match digits.parse::<f32>() {
            Ok(number) if measure == Measure::Probability && number > 1.0 => {
                let hint = if (2.0..=100.0).contains(&number) {
                    format!("; for {number}% write `{}`", number / 100.0)
                } else {
                    "; write a fraction, such as `0.25`".to_owned()
                };
                Err(format!("a probability is at most 1{hint}"))
            }
            Ok(number) if number.is_finite() => Ok(Value::Number(if negative { -number } else { number })),
            _ => Err("this number is too large for an `f32`".to_owned()),
        },
    }
}

fn nanos(digits: &str, unit: &str) -> Result<u128, String> {
    if unit.is_empty() {
        return Err(format!("a duration needs a unit; write `{digits}ms` or `{digits}s`"));
    }
    let Some((_, scale)) = UNITS.iter().find(|(name, _)| *name == unit) else {
        return Err(format!("unknown unit `{unit}`; a duration is in `ns`, `us`, `ms`, `s`, `min` or `h`"));
    };
    let nanos = match digits.parse::<u128>() {
        Ok(whole) => whole.checked_mul(*scale),
        Err(_) => digits.parse::<f64>().ok().map(|number| (number * *scale as f64).round() as u128),
    };
    nanos
        .filter(|nanos| *nanos <= Duration::MAX.as_nanos())
        .ok_or_else(|| "this is too long for a `Duration`; for no limit write `Duration::MAX`".to_owned())
}

//! Parameters: literals, paths, expressions and functions of the context.

use proc_macro2::{Delimiter, Group, TokenTree};

use super::{Checker, Parameter, Value, literal};
use crate::kinds::Measure;
use crate::parse::{self, Arg, Word};
use crate::scope::has_calls;
use crate::tokens::{Closure, Tokens, inside, is_constant, stream, text, unwrapped};

impl Checker<'_> {
    pub fn parameter(&mut self, measure: Measure, arg: Arg) -> Parameter {
        let span = arg.span();
        let loose = if let Arg::Loose(code) = &arg { Some(stream(code)) } else { None };
        let (value, text) = value(measure, arg).unwrap_or_else(|problem| {
            match loose {
                Some(code) => self.errors.on(code, problem),
                None => self.errors.at(span, problem),
            }
            (measure.stand_in(), String::new())
        });
        let value = match value {
            Value::Expression(block) if self.is_kept(&[block.clone().into()]) => Value::Kept(block),
            value => value,
        };
        Parameter { measure, value, text, span }
    }

    /// Whether an `{ expression }` is evaluated once. A named tree saves the room where that would make no difference.
    fn is_kept(&self, expression: &[TokenTree]) -> bool {
        self.value_in(expression).is_none() && (!self.is_named || has_calls(expression))
    }
}

/// The value of `arg` and its source text, or what is wrong with it.
fn value(measure: Measure, arg: Arg) -> Result<(Value, String), String> {
    let expected = measure.description();
    match arg {
        Arg::Literal { negative, literal } => {
            Ok((literal::value(measure, negative, &literal)?, format!("{}{literal}", if negative { "-" } else { "" })))
        }
        Arg::Word(Word { name, .. }) if name == "forever" => match measure {
            Measure::Rounds => Ok((Value::Forever, name.to_string())),
            _ => Err(format!("only `repeat` and `retry` take `forever`; expected {expected}")),
        },
        Arg::Word(Word { name, args: None, code: None, .. }) => {
            match syn::parse2::<syn::Ident>(TokenTree::from(name.clone()).into()) {
                Ok(_) => Ok(written(Value::Path, vec![name.into()])),
                Err(_) => Err(format!("expected {expected}, found `{name}`")),
            }
        }
        Arg::Word(Word { name, .. }) => Err(format!("an expression goes in braces: `{{ {name}(...) }}`")),
        Arg::Loose(code) => Err(format!("an expression goes in braces: `{{ {} }}`", text(&code))),
        Arg::Path(path) => Ok(written(Value::Path, path)),
        Arg::Block(block) => block_value(&block),
        Arg::Raw(code) => score(code),
        Arg::Invalid(_) => Ok((measure.stand_in(), String::new())),
        Arg::Binding(_) | Arg::Setting(..) => Err(format!("this parameter has no name; write only {expected}")),
    }
}

fn written(value: fn(Tokens) -> Value, tokens: Tokens) -> (Value, String) {
    let text = text(&tokens);
    (value(tokens), text)
}

/// A score is a function, unless it is written as only a number or a constant would be.
fn score(code: Tokens) -> Result<(Value, String), String> {
    let tokens = unwrapped(&code);
    match (tokens.as_slice(), parse::literal(&tokens)) {
        (_, Some((literal, len))) if len == tokens.len() => value(Measure::Score, literal),
        ([TokenTree::Group(block)], _) if block.delimiter() == Delimiter::Brace => block_value(block),
        _ if is_constant(&tokens) => Ok(written(Value::Path, code)),
        _ => Ok(written(Value::Function, code)),
    }
}

fn block_value(block: &Group) -> Result<(Value, String), String> {
    let (tokens, text) = (inside(block), text(&[block.clone().into()]));
    match Closure::of(&tokens) {
        Some(_) => Ok((Value::Function(tokens), text)),
        None if tokens.is_empty() => Err("these braces need an expression".to_owned()),
        None => Ok((Value::Expression(block.clone()), text)),
    }
}

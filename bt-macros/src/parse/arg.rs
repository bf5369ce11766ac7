//! One argument: a node, a label, a parameter, a binding or a setting.

use proc_macro2::{Delimiter, Ident, Literal, TokenTree};

use super::cursor::{Cursor, starts_node};
use super::tree::Parser;
use super::{Arg, Binding, conditions};
use crate::kinds::is_keyword;
use crate::tokens::{
    as_group, inside, is_any_punct, is_punct, is_word, path_len, starts_closure, starts_with_pair, stream, type_len,
    unwrapped,
};

impl Parser<'_> {
    /// Parses one argument, or all that a spare `<...>` holds.
    pub fn arg(&mut self, rest: &mut Cursor<'_>) -> Vec<Arg> {
        let (is_left_out, errors_before) = (self.attributes(rest), self.errors.count());
        let args = self.bare_arg(rest);
        if is_left_out {
            self.errors.forget_since(errors_before);
            return Vec::new();
        }
        args
    }

    fn bare_arg(&mut self, rest: &mut Cursor<'_>) -> Vec<Arg> {
        let second = rest.get(1);
        match rest.0 {
            _ if rest.is_at_end_of_arg() => Vec::new(),
            _ if rest.is_at("<") && path_len(rest) == 0 => self.angled(rest, None),
            [TokenTree::Ident(name), ..] if is_punct(second, ':') && path_len(rest) == 1 => {
                rest.take(2);
                let len = type_len(rest);
                let len = (1..len).find(|&at| is_word(rest.get(at), "from")).unwrap_or(len);
                vec![Arg::Binding(Binding { name: name.clone(), ty: rest.take(len).to_vec() })]
            }
            [TokenTree::Ident(name), after @ ..] if is_punct(second, '=') && !starts_with_pair(after, '=', '>') => {
                rest.take(2);
                vec![self.setting(name, rest)]
            }
            _ => vec![self.value(rest)],
        }
    }

    /// Takes doc comments and `cfg`s, reports other attributes, and gives whether what follows is left out.
    fn attributes(&mut self, rest: &mut Cursor<'_>) -> bool {
        let mut is_left_out = false;
        while let Some(attribute) = as_group(rest.get(1), Delimiter::Bracket).filter(|_| rest.is_at("#")) {
            let is_allowed = is_word(inside(attribute).first(), "doc") || conditions::is_condition(attribute);
            let tokens = rest.take(2);
            is_left_out |= conditions::leave_out(tokens);
            if !is_allowed {
                self.errors.on(stream(tokens), "the only attribute that a node takes is `#[cfg(...)]`");
            }
        }
        is_left_out
    }

    fn setting(&mut self, name: &Ident, rest: &mut Cursor<'_>) -> Arg {
        if rest.is_at_end_of_arg() {
            self.errors.on(name, format!("`{name} =` needs a value"));
            return Arg::Invalid(name.span());
        }
        Arg::Setting(name.clone(), Box::new(self.value(rest)))
    }

    /// A node, a label or a parameter.
    pub fn value(&mut self, rest: &mut Cursor<'_>) -> Arg {
        if let Some((literal, len)) = literal(rest) {
            return self.literal(literal, len, rest);
        }
        let path = path_len(rest);
        let goes_on = is_operator(&rest[path..]);
        match rest.0 {
            _ if starts_closure(rest) => self.bare_expression(rest),
            [TokenTree::Ident(name), bang, TokenTree::Group(_), ..] if is_punct(Some(bang), '!') => {
                let problem =
                    format!("a macro cannot stand for a node; if it gives a tree, write `tree({name}!(...))`");
                self.invalid(rest.take(3), &problem)
            }
            [TokenTree::Ident(name), ..] if path == 1 && !goes_on => self.word(name, rest),
            // `sequence::<a, b>`, as an expression would have it.
            [TokenTree::Ident(name), _, _, open, ..]
                if path > 1 && is_punct(Some(open), '<') && is_keyword(&name.to_string()) =>
            {
                rest.take(2);
                self.word(name, rest)
            }
            _ if path > 0 && (goes_on || matches!(rest.get(path), Some(TokenTree::Group(_)))) => {
                self.bare_expression(rest)
            }
            _ if path > 0 => Arg::Path(rest.take(path).to_vec()),
            [TokenTree::Group(group), ..] => match group.delimiter() {
                Delimiter::Brace | Delimiter::None => {
                    rest.take(1);
                    Arg::Block(group.clone())
                }
                _ => self.invalid(rest.take(1), "these brackets do not belong here; an expression goes in braces"),
            },
            _ => self.junk(rest),
        }
    }

    /// A literal of `len` tokens, unless it goes on as in `500 ms` or `2 * BASE`.
    fn literal(&mut self, literal: Arg, len: usize, rest: &mut Cursor<'_>) -> Arg {
        let after = &rest[len..];
        let one_more = !after.is_empty() && Cursor(&after[1..]).is_at_end_of_arg();
        match after.first() {
            Some(TokenTree::Ident(_)) if one_more && !starts_node(after) && literal.label().is_none() => {
                self.invalid(rest.take(len + 1), "a unit follows its number without a space, as in `500ms` or `2s`")
            }
            percent if one_more && is_punct(percent, '%') => {
                self.invalid(rest.take(len + 1), "a probability is written as a fraction, such as `0.25`")
            }
            _ if is_operator(after) => self.bare_expression(rest),
            _ => {
                rest.take(len);
                literal
            }
        }
    }

    fn bare_expression(&mut self, rest: &mut Cursor<'_>) -> Arg {
        let code = rest.code();
        if !starts_closure(code) && (0..code.len()).any(|at| starts_with_pair(&code[at..], '.', '.')) {
            return self.invalid(code, "a range is written as two parameters, as in `random_wait<1s, 3s>`");
        }
        Arg::Loose(code.to_vec())
    }

    fn junk(&mut self, rest: &mut Cursor<'_>) -> Arg {
        let junk = rest[0].clone();
        let hint = match junk.to_string().as_str() {
            "!" => "; write `cond(!f)` or `invert<child>`",
            "." => "; a number starts with a digit, as in `0.5`",
            _ => "; remove it",
        };
        self.errors.on(&junk, format!("expected a node or a parameter, found `{junk}`{hint}"));
        rest.skip_junk();
        if rest.is_at_end_of_arg() { Arg::Invalid(junk.span()) } else { self.value(rest) }
    }

    fn invalid(&mut self, tokens: &[TokenTree], problem: &str) -> Arg {
        self.errors.on(stream(tokens), problem);
        Arg::Invalid(tokens[0].span())
    }
}

/// The literal that `tokens` start with, and how many they spend on it.
pub fn literal(tokens: &[TokenTree]) -> Option<(Arg, usize)> {
    let arg = |negative, literal: &Literal| Arg::Literal { negative, literal: literal.clone() };
    match tokens {
        [TokenTree::Literal(literal), ..] => Some((arg(false, literal), 1)),
        [minus, TokenTree::Literal(literal), ..] if is_punct(Some(minus), '-') => Some((arg(true, literal), 2)),
        [fragment, ..] if as_group(Some(fragment), Delimiter::None).is_some() => {
            let fragment = unwrapped(&tokens[..1]);
            literal(&fragment).filter(|(_, len)| *len == fragment.len()).map(|(literal, _)| (literal, 1))
        }
        _ => None,
    }
}

/// Whether `tokens` would carry on a Rust expression.
fn is_operator(tokens: &[TokenTree]) -> bool {
    is_any_punct(tokens.first(), "+-*/%.") && !starts_with_pair(tokens, '-', '>') || is_word(tokens.first(), "as")
}

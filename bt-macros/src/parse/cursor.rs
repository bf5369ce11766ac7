//! The tokens that are still to be parsed.

use std::ops::Deref;

use proc_macro2::{Delimiter, Group, TokenTree};

use crate::kinds::{Kind, is_keyword};
use crate::tokens::{
    Tokens, as_group, code_pieces, follows_dot, inside, is_any_punct, is_punct, is_whole_path, starts_with_pair,
};

#[derive(Clone, Copy)]
pub struct Cursor<'t>(pub &'t [TokenTree]);

impl Deref for Cursor<'_> {
    type Target = [TokenTree];

    fn deref(&self) -> &[TokenTree] {
        self.0
    }
}

impl<'t> Cursor<'t> {
    pub fn take(&mut self, len: usize) -> &'t [TokenTree] {
        let (taken, rest) = self.0.split_at(len);
        self.0 = rest;
        taken
    }

    pub fn is_at(&self, puncts: &str) -> bool {
        is_any_punct(self.first(), puncts)
    }

    pub fn eat(&mut self, punct: char) -> bool {
        let found = is_punct(self.first(), punct);
        self.take(found.into());
        found
    }

    /// Takes a group that is written with brackets.
    pub fn group(&mut self) -> Option<&'t Group> {
        match self.0.first() {
            Some(TokenTree::Group(group)) if group.delimiter() != Delimiter::None => {
                self.take(1);
                Some(group)
            }
            _ => None,
        }
    }

    pub fn is_at_end_of_list(&self) -> bool {
        self.is_empty() || self.is_at(">")
    }

    pub fn is_at_end_of_arg(&self) -> bool {
        self.is_empty() || self.is_at(">,")
    }

    /// Takes Rust code that stands between angle brackets: up to its `,`, or to where that is missing.
    pub fn code(&mut self) -> &'t [TokenTree] {
        let (mut at, mut len) = (0, 0);
        for piece in code_pieces(self.0) {
            if starts_with_pair(&self[at..], '=', '>') || ends_operand(&self[..at]) && starts_node(&self[at..]) {
                break;
            }
            at += piece.len();
            if !is_punct(piece.first(), '>') {
                len = at;
            }
        }
        self.take(len)
    }

    /// Takes what makes no sense, up to the next argument.
    pub fn skip_junk(&mut self) {
        let (tokens, mut at) = (self.0, 0);
        while at < tokens.len() && !is_any_punct(tokens.get(at), ">,") {
            if starts_node(&tokens[at..]) && !follows_dot(tokens, at) {
                break;
            }
            let is_arrow = starts_with_pair(&tokens[at..], '=', '>') || starts_with_pair(&tokens[at..], '-', '>');
            at += 1 + usize::from(is_arrow);
        }
        self.take(at);
    }
}

/// Whether `tokens` start with a keyword as a node has it, rather than with a variable of that name.
pub fn starts_node(tokens: &[TokenTree]) -> bool {
    let [TokenTree::Ident(word), rest @ ..] = tokens else { return false };
    let word = word.to_string();
    let has_brackets = is_punct(rest.first(), '<') || as_group(rest.first(), Delimiter::Parenthesis).is_some();
    is_keyword(&word) && has_brackets || Kind::named(&word).is_some_and(Kind::is_bare)
}

/// Whether only an operator could follow `tokens` in Rust.
fn ends_operand(tokens: &[TokenTree]) -> bool {
    match tokens.last() {
        None | Some(TokenTree::Punct(_)) => false,
        Some(TokenTree::Ident(word)) => {
            !["if", "in", "match", "while", "return", "mut", "ref"].iter().any(|keyword| word == keyword)
        }
        Some(_) => true,
    }
}

/// `tokens` without the invisible groups that a user's macro puts around pieces of tree.
pub fn flattened(tokens: &[TokenTree]) -> Tokens {
    let pieces = tokens.iter().flat_map(|token| {
        let fragment = as_group(Some(token), Delimiter::None).map(|group| flattened(&inside(group)));
        fragment.filter(|fragment| is_tree_syntax(fragment)).unwrap_or_else(|| vec![token.clone()])
    });
    pieces.collect()
}

/// Whether a fragment is a node or a plain parameter, rather than an expression that must stay in one piece.
fn is_tree_syntax(fragment: &[TokenTree]) -> bool {
    match fragment {
        [TokenTree::Group(group)] => group.delimiter() == Delimiter::Brace,
        [_] => true,
        [TokenTree::Ident(_), open, .., close] if is_punct(Some(open), '<') => is_punct(Some(close), '>'),
        [_, _] if starts_node(fragment) => true,
        _ => is_whole_path(fragment),
    }
}

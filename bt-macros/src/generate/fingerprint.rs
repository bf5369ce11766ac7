//! The hash by which a save of format 1 recognises its tree. Saves depend on it, so it must never change.
//!
//! It covers what decides where a saved state belongs: the kinds of node, their nesting, their code, and
//! the order of the tree's parameters. It leaves out labels, types, node parameters, weights and scores.
//! Those are read anew as the tree runs, and any of them may turn from a literal into a function.

use proc_macro2::{Delimiter, TokenTree};

use super::source::fnv1a;
use crate::parse::TreeParameter;
use crate::tokens::{as_group, follows_dot, inside, is_punct};
use crate::validate::{Arm, Node};

pub fn of(parameters: &[TreeParameter], tree: &Node) -> u64 {
    let mut words: Vec<_> = parameters.iter().map(|parameter| parameter.binding.name.to_string()).collect();
    tree.walk(0, &mut |node, _| {
        words.extend([";".to_owned(), node.kind.keyword().to_owned(), node.children.len().to_string()]);
        if let Some(Arm::Case(pattern)) = &node.arm {
            essence(pattern, &mut words);
            words.push(",".to_owned());
        }
        if let Some(code) = &node.code {
            words.extend(code.negated.then(|| "!".to_owned()));
            essence(&code.tokens, &mut words);
        }
    });
    fnv1a(&words.join(" "))
}

/// The words of `tokens` that say what the code is: without what rustfmt may change, comments and numbers.
fn essence(tokens: &[TokenTree], words: &mut Vec<String>) {
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let next = tokens.get(at + 1);
        match token {
            // A doc comment arrives as an attribute.
            _ if is_punct(Some(token), '#') && as_group(next, Delimiter::Bracket).is_some() => at += 1,
            TokenTree::Group(group) => essence(&inside(group), words),
            _ if is_punct(Some(token), ',') || is_punct(Some(token), ';') => {}
            _ if is_punct(Some(token), '-') && next.is_some_and(is_number) => {}
            _ if is_number(token) && !follows_dot(tokens, at) => {}
            _ => words.push(token.to_string()),
        }
        at += 1;
    }
}

pub fn is_number(token: &TokenTree) -> bool {
    let starts_number = |first: char| first.is_ascii_digit() || first == '-';
    matches!(token, TokenTree::Literal(literal) if literal.to_string().starts_with(starts_number))
}

//! `#[cfg]` on a node or a variant.
//!
//! A macro cannot evaluate a condition. So it expands to two calls of itself, of which the compiler keeps one:
//! with `cfg(true)` wherever that condition stood, and with `cfg(false)`.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

use super::item;
use crate::tokens::{as_group, inside, is_punct, is_word};

/// The condition of an attribute's brackets, if it is a `cfg`.
fn condition(attribute: &TokenTree) -> Option<TokenStream> {
    match inside(as_group(Some(attribute), Delimiter::Bracket)?).as_slice() {
        [word, TokenTree::Group(condition)] if is_word(Some(word), "cfg") => Some(condition.stream()),
        _ => None,
    }
}

/// The conditions of the attributes in `tokens`, but not of those in groups.
fn conditions(tokens: &[TokenTree]) -> impl Iterator<Item = (usize, TokenStream)> {
    let pairs = tokens.windows(2).enumerate().filter(|(_, pair)| is_punct(pair.first(), '#'));
    pairs.filter_map(|(at, pair)| Some((at, condition(&pair[1])?)))
}

pub fn is_condition(attribute: &Group) -> bool {
    condition(&attribute.clone().into()).is_some()
}

/// Whether one of these `attributes` leaves out what follows them.
pub fn leave_out(attributes: &[TokenTree]) -> bool {
    conditions(attributes).any(|(_, condition)| condition.to_string() == "false")
}

/// The first condition that is still open. Those on a whole item are left to the compiler.
fn open(tokens: &[TokenTree]) -> Option<TokenStream> {
    let is_open = |(at, condition): &(usize, TokenStream)| {
        !["true", "false"].contains(&condition.to_string().as_str()) && !item::is_at_head(tokens, *at)
    };
    let within = |token: &TokenTree| if let TokenTree::Group(group) = token { open(&inside(group)) } else { None };
    conditions(tokens).find(is_open).map(|(_, condition)| condition).or_else(|| tokens.iter().find_map(within))
}

fn settled(tokens: &[TokenTree], wanted: &str, holds: bool) -> TokenStream {
    let settle = |(at, token): (usize, &TokenTree)| {
        let TokenTree::Group(group) = token else { return token.clone() };
        let is_wanted =
            is_punct(tokens[..at].last(), '#') && condition(token).is_some_and(|it| it.to_string() == wanted);
        let contents = if is_wanted { quote!(cfg(#holds)) } else { settled(&inside(group), wanted, holds) };
        let mut settled = Group::new(group.delimiter(), contents);
        settled.set_span(group.span());
        settled.into()
    };
    tokens.iter().enumerate().map(settle).collect()
}

/// The two calls, if the input `tokens` have an open condition.
pub fn split(core: &TokenTree, tokens: &[TokenTree]) -> Option<TokenStream> {
    let condition = open(tokens)?;
    let [with, without] = [true, false].map(|holds| {
        let tokens = settled(tokens, &condition.to_string(), holds);
        quote!(#core::__private::expand_bt! { #core #tokens })
    });
    Some(if item::starts(tokens) {
        quote!(#[cfg(#condition)] #with #[cfg(not(#condition))] #without)
    } else {
        quote_spanned!(Span::mixed_site()=> {
            #[cfg(#condition)]
            let __bt_tree = #with;
            #[cfg(not(#condition))]
            let __bt_tree = #without;
            __bt_tree
        })
    })
}

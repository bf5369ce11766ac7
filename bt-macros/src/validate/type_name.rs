//! The types of the values in a named tree, which its struct must be able to name.

use proc_macro2::{Delimiter, TokenTree};

use crate::tokens::{
    Closure, Tokens, angles_len, as_group, inside, is_punct, is_type, is_word, path_len, starts_with_pair, unwrapped,
};

/// The `Type` of `Type`, `Type(..)`, `Type { .. }`, `Type::function(..)` or `.. as Type`, also as a closure's result.
pub fn of(tokens: &[TokenTree]) -> Option<Tokens> {
    let tokens = unwrapped(tokens);
    if let Some(closure) = Closure::of(&tokens) {
        return closure.output.or_else(|| of(&closure.body));
    }
    if let Some(block) = as_group(tokens.first(), Delimiter::Brace).filter(|_| tokens.len() == 1) {
        return inside(block).rsplit(|token| is_punct(Some(token), ';')).next().and_then(of);
    }
    let path = path_len(&tokens);
    let ty = if let Some(cast) = tokens[path..].iter().rposition(|token| is_word(Some(token), "as")) {
        &tokens[path + cast + 1..]
    } else if let Some(len) = angles_len(&tokens) {
        tokens[1..len - 1].split(|token| is_word(Some(token), "as")).next()?
    } else if let Some(fragment) = as_group(tokens.first(), Delimiter::None) {
        // A type from a user's macro, before its `::new()` or its fields.
        &inside(fragment)
    } else {
        leading_type(&tokens, path)?
    };
    is_type(ty).then(|| ty.to_vec())
}

/// The part of the leading path, of length `path`, that is written like a type.
fn leading_type(tokens: &[TokenTree], path: usize) -> Option<&[TokenTree]> {
    let name = (0..path).find(|&at| is_type_name(&tokens[at], tokens.get(at + 1)))?;
    let mut end = name + 1;
    if starts_with_pair(&tokens[end..], ':', ':') {
        end += angles_len(&tokens[end + 2..]).map_or(0, |len| len + 2);
    }
    let is_argument = tokens[..name].iter().any(|token| is_punct(Some(token), '<'));
    (!is_argument && !is_word(tokens.get(name), "Default")).then(|| &tokens[..end])
}

/// Whether `token` is written like a type, rather than a module, a function or a `CONSTANT`.
fn is_type_name(token: &TokenTree, next: Option<&TokenTree>) -> bool {
    let TokenTree::Ident(ident) = token else { return false };
    let name = ident.to_string();
    let capitals = name.chars().filter(|letter| letter.is_uppercase()).count();
    let may_be_constant = capitals > 2 && !name.contains(char::is_lowercase) && (next.is_none() || is_punct(next, '.'));
    name.starts_with(char::is_uppercase) && !may_be_constant
}

/// Why a named tree with these `generics` cannot hold a value of the type `ty`.
pub fn obstacle(ty: &[TokenTree], generics: &syn::Generics) -> Option<&'static str> {
    let ty = unwrapped(ty);
    let has_word = |word| ty.iter().any(|token| is_word(Some(token), word));
    let borrows = |pair: &[TokenTree]| {
        let names_lifetime = is_punct(unwrapped(&pair[1..]).first(), '\'');
        is_punct(pair.first(), '&') && !names_lifetime
            || is_punct(pair.first(), '\'')
                && !is_word(pair.get(1), "static")
                && !has_word("for")
                && !generics.lifetimes().any(|declared| declared.lifetime.ident == pair[1].to_string())
    };
    if has_word("impl") {
        Some(
            "`impl` stands only for the whole type of a parameter; name this one, or declare a generic: `struct Name<T: Trait>`",
        )
    } else {
        ty.windows(2).any(borrows).then_some(
            "this borrow needs a lifetime; use an owned type or `&'static`, or declare one: `struct Name<'a>`",
        )
    }
}

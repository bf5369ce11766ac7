//! What stands around an item's parameters: its generics, its context and its error type.

use proc_macro2::{Delimiter, Ident, TokenTree};
use syn::{Generics, WhereClause};

use super::cursor::Cursor;
use super::{Signature, checked_type};
use crate::errors::Errors;
use crate::tokens::{angles_len, as_group, is_punct, is_word, starts_with_pair, stream, text, type_len};

/// Takes `for Context -> Output`, if that is what follows.
pub fn parse(rest: &mut Cursor<'_>, errors: &mut Errors) -> Option<Signature> {
    if !is_word(rest.first(), "for") || is_punct(rest.get(1), '<') {
        return None;
    }
    let word = &rest.take(1)[0];
    let len = type_len(rest);
    let both = rest.take((0..len).find(|&at| is_word(rest.get(at), "where")).unwrap_or(len));
    let (context, output) = both.split_at(arrow(both).unwrap_or(both.len()));
    let context = checked_type(context, word.span(), "`for` needs the type of the context, and then `= tree`", errors);
    let output = output.split_at_checked(2).filter(|(_, output)| text(output) != "Status").map(|(arrow, output)| {
        const USAGE: &str = "a tree with an error type is written `-> Result<Status, Error>`";
        // The compiler would report any other type once for each of its uses.
        let first_argument = output.iter().position(|token| is_punct(Some(token), '<')).map(|at| &output[at + 1..]);
        let may_be_result = output.iter().any(|token| token.to_string().ends_with("Result"))
            && first_argument.is_none_or(|argument| as_group(argument.first(), Delimiter::Parenthesis).is_none());
        if may_be_result || as_group(output.first(), Delimiter::None).is_some() {
            return checked_type(output, arrow[0].span(), USAGE, errors);
        }
        errors.on(stream(if output.is_empty() { arrow } else { output }), USAGE);
        errors.poisoned_type()
    });
    Some(Signature { context, output })
}

/// Where the `->` is that belongs neither to a `fn(..)` nor to an `Fn(..)`.
fn arrow(tokens: &[TokenTree]) -> Option<usize> {
    let mut at = 0;
    while at < tokens.len() {
        if starts_with_pair(&tokens[at..], '-', '>') {
            let function = at.checked_sub(2).map(|before| tokens[before].to_string()).unwrap_or_default();
            if !["fn", "Fn", "FnMut", "FnOnce"].contains(&function.as_str()) {
                return Some(at);
            }
        }
        at += angles_len(&tokens[at..]).unwrap_or(1);
    }
    None
}

/// The generics and the signature of the item `name`, whose `header` is what stands between its parameters and its body.
pub fn of_item(
    name: &Ident,
    generics: &[TokenTree],
    mut header: Cursor<'_>,
    usage: &str,
    errors: &mut Errors,
) -> (Generics, Signature) {
    let signature = parse(&mut header, errors).filter(|_| header.is_empty() || is_word(header.first(), "where"));
    let Some(signature) = signature else {
        errors.on(name, format!("`{name}` needs one context; write `{usage}`"));
        return (syn::parse2(stream(generics)).unwrap_or_default(), Signature::poisoned(errors));
    };
    let parsed = syn::parse2::<Option<WhereClause>>(stream(&header))
        .and_then(|where_clause| Ok(Generics { where_clause, ..syn::parse2(stream(generics))? }));
    match parsed {
        Ok(generics) => (generics, signature),
        Err(error) => {
            errors.add(error);
            (Generics::default(), Signature::poisoned(errors))
        }
    }
}

//! The names that a `case` binds, and how its `switch` keeps them.

use proc_macro2::{Delimiter, Ident, TokenTree};
use quote::quote;
use syn::parse::Parser;
use syn::visit::{self, Visit};

use super::{Checker, Node, type_name};
use crate::parse::Binding;
use crate::tokens::{Tokens, inside, is_any_punct, is_word, path_len, starts_with_pair, stream, text, unwrapped};

/// The value that a `switch` keeps for the sake of the names that an arm uses.
pub struct Bound {
    pub used: Vec<Ident>,
    pub ty: Tokens,
    /// Takes the value apart.
    pub pattern: Tokens,
    /// The names to clone so that the pattern, as an expression, gives the value. If none, it is a clone of the subject.
    pub parts: Vec<Ident>,
}

/// The pattern without its guard.
pub fn unguarded(pattern: &[TokenTree]) -> &[TokenTree] {
    pattern.split(|token| is_word(Some(token), "if")).next().unwrap_or_default()
}

/// The variables that the pattern binds.
pub fn names(pattern: &[TokenTree]) -> Vec<Ident> {
    struct Names(Vec<Ident>);

    impl Visit<'_> for Names {
        fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
            // `None` and `LIMIT` look the same to the parser.
            if !pattern.ident.to_string().starts_with(char::is_uppercase) && !self.0.contains(&pattern.ident) {
                self.0.push(pattern.ident.clone());
            }
            visit::visit_pat_ident(self, pattern);
        }
    }

    let mut names = Names(Vec::new());
    syn::Pat::parse_multi_with_leading_vert
        .parse2(stream(unguarded(pattern)))
        .iter()
        .for_each(|it| names.visit_pat(it));
    names.0
}

impl Checker<'_> {
    /// What to keep for the `child` of a `case` with this `pattern` and these `types` after it.
    ///
    /// A named tree must name the type. Unless those of the names are written, it is the one that the pattern starts with.
    pub fn bound(&mut self, pattern: &[TokenTree], types: Vec<Binding>, child: &Node) -> Option<Bound> {
        let (names, pattern) = (names(pattern), unwrapped(unguarded(pattern)));
        if let Some(Binding { name, .. }) = types.iter().find(|it| !names.contains(&it.name)) {
            self.errors.on(name, format!("the pattern of this `case` binds no `{name}`"));
        }
        let used: Vec<_> = names.iter().filter(|name| child.uses(name)).cloned().collect();
        let type_of = |name: &Ident| types.iter().find(|it| it.name == *name).map(|it| stream(&it.ty));
        let untyped = used.iter().find(|name| type_of(name).is_none());
        used.first()?;

        // A single word may be a variant that was imported, as `Some` is.
        let ty = type_name::of(&pattern).filter(|ty| ty.len() < path_len(&pattern));
        let changes_mode = |rest: &[TokenTree]| {
            is_any_punct(rest.first(), "&") || is_word(rest.first(), "ref") || is_word(rest.first(), "mut")
        };
        if let Some(ty) = ty.filter(|_| untyped.is_some() && !has(&pattern, &changes_mode)) {
            let has_gaps = |rest: &[TokenTree]| {
                is_any_punct(rest.first(), "|@") || is_word(rest.first(), "_") || starts_with_pair(rest, '.', '.')
            };
            let parts = if has(&pattern, &has_gaps) { Vec::new() } else { names };
            return Some(Bound { used, ty, pattern, parts });
        }
        let mut unknown = quote!(_);
        if let Some(name) = untyped.filter(|_| self.is_named) {
            let pattern = text(&pattern);
            self.errors.on(
                name,
                format!("a named tree needs the type of `{name}`; write `case<{pattern}, {name}: Type, child>`"),
            );
            unknown = stream(&self.errors.poisoned_type());
        }
        let types = used.iter().map(|name| type_of(name).unwrap_or_else(|| unknown.clone()));
        let [ty, pattern] = [quote!((#(#types,)*)), quote!((#(#used,)*))].map(Tokens::from_iter);
        Some(Bound { parts: used.clone(), used, ty, pattern })
    }
}

/// Whether `starts` holds anywhere in `tokens`.
fn has(tokens: &[TokenTree], starts: &impl Fn(&[TokenTree]) -> bool) -> bool {
    (0..tokens.len()).any(|at| match &tokens[at] {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Bracket || has(&inside(group), starts),
        _ => starts(&tokens[at..]),
    })
}

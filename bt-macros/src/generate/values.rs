//! The parameters and branch values that the user's code can name.

use proc_macro2::{Delimiter, Ident, Literal, TokenStream, TokenTree};
use quote::quote;

use super::assemble::Assembly;
use super::purpose::{Purpose, Spelling, Type};
use super::{code, hidden};
use crate::lower::Number;
use crate::tokens::{inside, is_punct, mentions};
use crate::validate::Arm;

/// A value that code can use.
#[derive(Clone)]
pub struct InScope {
    pub names: Vec<Ident>,
    /// What binds them, unless there is one that is the whole value.
    pub pattern: Option<TokenStream>,
    pub ty: Type,
    pub source: ValueSource,
    pub is_mutable: bool,
}

#[derive(Clone)]
pub enum ValueSource {
    Place(TokenStream),
    /// The slot of the node with this number.
    Slot(usize, Number),
}

impl InScope {
    pub fn new(name: &Ident, ty: Type, source: ValueSource, is_mutable: bool) -> Self {
        Self { names: vec![name.clone()], pattern: None, ty, source, is_mutable }
    }

    /// A variable of the flow's own.
    fn local(name: &str, ty: Type) -> Self {
        let name = hidden(name);
        Self::new(&name, ty, ValueSource::Place(quote!(#name)), false)
    }
}

/// The values in scope that some code uses, which it takes as a tuple of references.
pub struct Values {
    pub count: usize,
    /// A `let` for each.
    pub bindings: TokenStream,
    pub arguments: TokenStream,
    pub ty: Type,
}

impl Assembly<'_> {
    /// The innermost value that has this name.
    pub fn in_scope(&self, name: &Ident) -> Option<&InScope> {
        self.scope.iter().rfind(|value| value.names.contains(name))
    }

    /// The value, by `reference`.
    pub fn borrow(&self, value: &InScope, reference: &TokenStream) -> TokenStream {
        match &value.source {
            ValueSource::Place(place) => quote!(#reference #place),
            ValueSource::Slot(slot, node) => self.value(*slot, *node, reference),
        }
    }

    /// The values that the code uses. A list's last is the position wanted, and a subject's what its cases have bound.
    pub fn values(&self, purpose: &Purpose<'_>, spelling: &Spelling) -> Values {
        let (core, names) = (self.core, self.core.names());
        let in_patterns = |name| {
            let Purpose::Subject(switch, _) = purpose else { return false };
            switch
                .children
                .iter()
                .any(|child| matches!(&child.arm, Some(Arm::Case(pattern)) if mentions(pattern, name)))
        };
        let own = match purpose {
            Purpose::List(_) => {
                Some(InScope::local("index", Type { written: quote!(#names::usize), in_impls: quote!(#names::usize) }))
            }
            Purpose::Subject(_, Some(Type { written, in_impls })) => {
                let ty = Type {
                    written: quote!(#names::Option<&#written>),
                    in_impls: quote!(#names::Option<&'__bt #in_impls>),
                };
                Some(InScope::local("bound", ty))
            }
            _ => None,
        };
        let used: Vec<_> = self
            .scope
            .iter()
            .filter(|it| it.names.iter().any(|name| spelling.uses(name) || in_patterns(name)))
            .chain(&own)
            .collect();
        // That one use is why the task or subtree is built on entry, so the compiler confirms it.
        let is_in_doubt = used.len() == 1
            && matches!((purpose, spelling), (Purpose::Builder(..), Spelling::Value(tokens)) if has_macro(tokens));
        let (mut bindings, mut arguments, mut written, mut in_impls) =
            (TokenStream::new(), Vec::new(), Vec::new(), Vec::new());
        for (at, value) in used.iter().enumerate() {
            let mutable = (purpose.writes() && value.is_mutable).then(|| quote!(mut));
            let (at, name) = (Literal::usize_unsuffixed(at), &value.names[0]);
            // Outer ones come first, so that inner ones shadow them.
            bindings.extend(match &value.pattern {
                Some(pattern) => code! {
                    #[allow(unused_variables, irrefutable_let_patterns)]
                    let #pattern = __bt_values.#at else { #core::engine::vacant() };
                },
                None if is_in_doubt => code! {
                    #[deny(unused_variables, reason = "a macro in a task or a subtree has a variable of the same name; rename one")]
                    let #name = &*__bt_values.#at;
                },
                None => code!(#[allow(unused_variables)] let #name = &#mutable *__bt_values.#at;),
            });
            arguments.push(self.borrow(value, &quote!(&#mutable)));
            let Type { written: as_written, in_impls: as_in_impls } = &value.ty;
            written.push(quote!(&#mutable #as_written));
            in_impls.push(quote!(&'__bt #mutable #as_in_impls));
        }
        let [arguments, written, in_impls] = [arguments, written, in_impls].map(|each| quote!((#(#each,)*)));
        Values { count: used.len(), bindings, arguments, ty: Type { written, in_impls } }
    }
}

fn has_macro(tokens: &[TokenTree]) -> bool {
    tokens.iter().enumerate().any(|(at, token)| {
        matches!(token, TokenTree::Group(group)
            if group.delimiter() != Delimiter::None && is_punct(tokens[..at].last(), '!') || has_macro(&inside(group)))
    })
}

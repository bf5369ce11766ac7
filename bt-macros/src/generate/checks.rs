//! The type checks around the user's code, which make each mistake one error, on that code.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};

use super::context::{self, Context};
use super::{Core, generated, hidden, hidden_at};
use crate::kinds::Kind;
use crate::tokens::{Closure, as_group, is_punct, stream, text};
use crate::validate::{Arm, Code, Node, Value};

pub struct Checks<'a> {
    pub core: Core<'a>,
    /// The context type, if it is written.
    pub context: Option<Context>,
    /// Whether the context type is written or can be inferred. If not, type errors wait for `tick`.
    knows_context: bool,
    /// Checks that the whole tree depends on, and what each was for, so that none is made twice.
    checks: Vec<TokenStream>,
    checked: BTreeSet<String>,
}

impl<'a> Checks<'a> {
    pub fn new(core: Core<'a>, context: Option<Context>, tree: &Node) -> Self {
        let mut knows_context = context.is_some();
        tree.walk(0, &mut |node, _| knows_context |= has_function(node));
        Self { core, context, knows_context, checks: Vec::new(), checked: BTreeSet::new() }
    }

    /// The value that carries the context type into a check.
    pub fn witness(&self, span: Span) -> Option<TokenStream> {
        let core = self.core.at(span);
        match &self.context {
            Some(Context { ty, .. }) => Some(quote_spanned!(span=> #core::check::Context::<#ty>::NEW)),
            None => self.knows_context.then(|| hidden_at("context", span).into_token_stream()),
        }
    }

    /// The `let` for an inferred witness, or the mark of a tree that has none.
    pub fn witness_binding(&self, tree: &Node) -> TokenStream {
        let (core, context) = (self.core, hidden("context"));
        match (&self.context, context::telltale(tree)) {
            (Some(_), _) => quote!(),
            _ if !self.knows_context => quote!(impl #core::check::Unchecked for __BtSource {}),
            (_, None) => quote!(let #context = #core::check::Context::NEW;),
            (_, Some(function)) => quote_spanned! {Span::mixed_site()=>
                let #context = { use #core::check::infer::*; (&&&Function(&#function)).context() };
            },
        }
    }

    /// `value`, made to depend on the checks so that a failed one causes no more errors.
    pub fn gate(&self, value: TokenStream) -> TokenStream {
        if self.checks.is_empty() {
            return value;
        }
        // The value comes first, because an inline tree's context is inferred from it.
        let (core, checks, top) = (self.core, self.all(&self.checks), hidden("top"));
        quote!({ let #top = #value; #core::check::after(|| #checks, #top) })
    }

    /// One or more checks as one, in balanced pairs.
    fn all(&self, checks: &[TokenStream]) -> TokenStream {
        if let [check] = checks {
            return check.clone();
        }
        let (left, right) = checks.split_at(checks.len() / 2);
        let (core, left, right) = (self.core, self.all(left), self.all(right));
        quote!(#core::check::both(#left, #right))
    }

    fn check(&self, check: &str, value: TokenStream, span: Span) -> TokenStream {
        let span = generated(span);
        match self.witness(span) {
            Some(witness) => self.core.check(check, &quote!(), &witness, &value, span),
            None => value,
        }
    }

    /// Adds a check of the whole tree, on the context alone or on a value of the type `ty`.
    pub fn require(&mut self, check: &str, ty: Option<&[TokenTree]>, span: Span) {
        if self.knows_context && self.checked.insert(format!("{check} {}", ty.map(text).unwrap_or_default())) {
            let value = self.core.any(&ty.map_or(quote!(()), stream), generated(span));
            self.checks.push(self.check(check, value, span));
        }
    }

    /// A task, subtree or composite, which is built with the tree: its type if that is known, and its value.
    pub fn stored_value(&mut self, check: &str, code: &Code) -> (TokenStream, TokenStream) {
        let (value, span) = (stream(&code.tokens), code.tokens[0].span());
        match &code.ty {
            Some(ty) => {
                let value = through_alias(&code.tokens, ty).unwrap_or(value);
                let ty = if check == "IsTree" { self.core.tree_type(&stream(ty), generated(span)) } else { stream(ty) };
                self.require(check, Some(&ty.clone().into_iter().collect::<Vec<_>>()), span);
                (ty, value)
            }
            None => (quote!(_), self.check(check, value, span)),
        }
    }
}

/// A `value` that starts with its type `ty`, which is then named only as a type: a typo in it is one error, not two.
fn through_alias(value: &[TokenTree], ty: &[TokenTree]) -> Option<TokenStream> {
    let (start, rest) = value.split_at_checked(ty.len())?;
    // A tuple struct cannot be built through an alias.
    let is_possible =
        rest.is_empty() || is_punct(rest.first(), ':') || as_group(rest.first(), Delimiter::Brace).is_some();
    let span = generated(value[0].span());
    let rest = if rest.is_empty() { quote_spanned!(span=> {}) } else { stream(rest) };
    (is_possible && text(start) == text(ty))
        .then(|| quote_spanned!(span=> { type __BtValue = #(#ty)*; __BtValue #rest }))
}

/// Whether the node has code whose signature gives away the context type.
fn has_function(node: &Node) -> bool {
    let arm = match &node.arm {
        Some(Arm::Score(parameter) | Arm::Weight(parameter)) => Some(parameter),
        _ => None,
    };
    let is_closure = |tokens| Closure::of(tokens).is_some();
    let in_parameter = node
        .parameters
        .iter()
        .chain(arm)
        .any(|parameter| matches!(&parameter.value, Value::Function(tokens) if tokens.len() > 1));
    let in_code = node
        .code
        .as_ref()
        .is_some_and(|code| matches!(node.kind, Kind::Cond | Kind::Act | Kind::With) || is_closure(&code.tokens));
    in_parameter || in_code
}

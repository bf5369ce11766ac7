//! The type checks around the user's code, which make each mistake one error, on that code.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::Index;

use super::context::{self, Context, OwnGenerics};
use super::{Core, generated, hidden, hidden_at};
use crate::kinds::Kind;
use crate::tokens::{Closure, Tokens, arguments, as_group, has_word, inside, is_punct, stream, text};
use crate::validate::{Code, Node, Value};

pub struct Checks<'a> {
    pub core: Core<'a>,
    /// The context type, if it is written.
    pub context: Option<Context>,
    /// The fault of a tree that declares an error type.
    pub fault: Option<TokenStream>,
    pub own: OwnGenerics,
    /// What a generic tree assumes of the types that it holds, to be described and to run.
    pub described: Vec<TokenStream>,
    pub assumed: Vec<TokenStream>,
    /// Whether the context type is written or can be inferred. If not, type errors wait for `tick`.
    knows_context: bool,
    /// Checks that the whole tree depends on, and what each was for, so that none is made twice.
    checks: Vec<TokenStream>,
    checked: BTreeSet<String>,
}

impl<'a> Checks<'a> {
    pub fn new(core: Core<'a>, context: Option<Context>, fault: Option<TokenStream>, own: OwnGenerics) -> Self {
        let knows_context = context.is_some();
        Self {
            core,
            context,
            fault,
            own,
            described: Vec::new(),
            assumed: Vec::new(),
            knows_context,
            checks: Vec::new(),
            checked: BTreeSet::new(),
        }
    }

    /// For an inline `tree`, whose functions may give its context away.
    pub fn inferring_from(mut self, tree: &Node) -> Self {
        tree.walk(0, &mut |node, _| self.knows_context |= has_function(node));
        self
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
    pub fn witness_binding(&mut self, tree: &Node) -> TokenStream {
        let (core, context, agreed) = (self.core, hidden("context"), hidden("agreed"));
        let votes: Vec<_> =
            context::telltales(tree).take(3).map(|function| context::read_off(core, &function)).collect();
        match votes.as_slice() {
            _ if self.context.is_some() => quote!(),
            _ if !self.knows_context => quote!(impl #core::check::Unchecked for __BtSource {}),
            [] => quote!(let #context = #core::check::Context::NEW;),
            [first] => quote!(let #context = #first;),
            [first, second, more @ ..] => {
                let third = more.first().unwrap_or(first);
                self.checks.push(quote!(#agreed));
                quote!(let (#context, #agreed) = #core::check::infer::Votes::of(#first, #second, #third).count();)
            }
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

    /// Adds a check of the context.
    pub fn require(&mut self, check: &str, span: Span) {
        if self.knows_context && self.checked.insert(check.to_owned()) {
            self.checks.push(self.check(check, self.core.any(&quote!(()), generated(span)), span));
        }
    }

    /// `value`, checked for the trait `name`, and for an error that the tree can take.
    pub fn fitting(&self, name: &Ident, value: TokenStream, span: Span) -> TokenStream {
        let (span, checked) = (generated(span), self.check(&format!("Is{name}"), value, span));
        match (&self.fault, self.witness(span)) {
            (Some(fault), Some(witness)) if name == "Tree" || name == "TryTask" => {
                let (core, value) = (self.core, hidden_at("value", span));
                let visible = quote_spanned!(core.at(span).span()=> match #checked { #value => #core::engine::Visibility::of(&#value).admit(#value) });
                let checked = if name == "Tree" { visible } else { checked };
                core.check(&format!("{name}Converts"), &quote!(#fault,), &witness, &checked, span)
            }
            _ => checked,
        }
    }

    /// The trait `name` for this `context`. A tree that declares an error type also needs errors that become its `fault`.
    pub fn held_bound(&self, name: &Ident, context: &TokenStream, fault: &TokenStream) -> TokenStream {
        let (core, names) = (self.core, self.core.names());
        match self.fault {
            Some(_) if name == "Tree" => quote!(#core::#name<#context, Fault: #names::CaughtBy<#fault>>),
            Some(_) if name == "TryTask" => quote!(#names::TryTaskIn<#context, #fault>),
            _ => quote!(#core::#name<#context>),
        }
    }

    /// A type for a named tree to hold, which must have the trait `name`.
    pub fn held_type(&mut self, name: &Ident, written: &[TokenTree], span: Span) -> TokenStream {
        let (core, mut ty) = (self.core, stream(written));
        if let Some(Context { ty: context, .. }) = self.context.as_ref().filter(|_| self.own.are_in(written)) {
            let bound = self.held_bound(name, context, self.fault.as_ref().unwrap_or(&quote!()));
            self.assumed.push(quote!(#ty: #bound));
            self.described.extend((name == "Tree").then(|| quote!(#ty: #core::AnyTree)));
            return ty;
        }
        // That check is a constant, which would depend on itself in a tree that has itself in a box.
        if name == "Tree" && !has_word(written, "Box") {
            ty = core.tree_type(&ty, generated(span));
        }
        if self.checked.insert(format!("{name} {}", text(written))) {
            self.checks.push(self.fitting(name, core.any(&ty, generated(span)), span));
        }
        ty
    }

    /// A task, subtree or composite, which is built with the tree: its type if that is known, and its value.
    pub fn stored_value(&mut self, name: &Ident, code: &Code) -> (TokenStream, TokenStream) {
        let (value, span) = (stream(&code.tokens), code.tokens[0].span());
        let Some(ty) = &code.ty else { return (quote!(_), self.fitting(name, value, span)) };
        (self.held_type(name, ty, span), self.naming_type_once(value, ty))
    }

    /// A `value` of the type `ty`, in which a typo in that type is no second error.
    pub fn naming_type_once(&self, value: TokenStream, ty: &[TokenTree]) -> TokenStream {
        // An alias is an item of its own, and cannot use the tree's generics.
        through_alias(&Tokens::from_iter(value.clone()), ty).filter(|_| !self.own.are_in(ty)).unwrap_or(value)
    }
}

/// A `value` that starts with its type `ty`, with that named only as a type.
fn through_alias(value: &[TokenTree], ty: &[TokenTree]) -> Option<TokenStream> {
    let (start, rest) = value.split_at_checked(ty.len())?;
    let span = generated(value[0].span());
    let rest = match rest {
        [] => quote_spanned!(span=> {}),
        // An alias is no function, but takes numbered fields.
        [TokenTree::Group(fields)] if fields.delimiter() == Delimiter::Parenthesis => {
            let fields = inside(fields);
            let fields = arguments(&fields)
                .zip(0..)
                .map(|(value, index)| (Index { index, span: value[0].span() }, stream(value)));
            let (numbers, values): (Vec<_>, Vec<_>) = fields.unzip();
            quote_spanned!(span=> { #(#numbers: #values),* })
        }
        [first, ..] if is_punct(Some(first), ':') || as_group(Some(first), Delimiter::Brace).is_some() => stream(rest),
        _ => return None,
    };
    (text(start) == text(ty)).then(|| quote_spanned!(span=> { type __BtValue = #(#ty)*; __BtValue #rest }))
}

/// Whether the node has code whose signature gives away the context type.
fn has_function(node: &Node) -> bool {
    let is_closure = |tokens| Closure::of(tokens).is_some();
    let in_parameter =
        node.all_parameters().any(|parameter| matches!(&parameter.value, Value::Function(tokens) if tokens.len() > 1));
    let in_code = node.code.as_ref().is_some_and(|code| {
        matches!(node.kind, Kind::Cond | Kind::Act | Kind::FutureLeaf | Kind::With | Kind::OnEvent)
            || node.binds_cases()
            || is_closure(&code.tokens)
    });
    in_parameter || in_code
}

//! What a piece of the user's code is for, and how it is written.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

use super::{Core, code, with_generated_braces};
use crate::kinds::Measure;
use crate::scope::uses;
use crate::tokens::{Closure, Tokens, mentions, stream};
use crate::validate::Node;

/// A type as it is written, or `_`, and as the impls name it.
#[derive(Clone)]
pub struct Type {
    pub written: TokenStream,
    pub in_impls: TokenStream,
}

pub enum Purpose<'a> {
    Condition {
        negated: bool,
    },
    Action,
    Parameter(Measure),
    /// The subject of this `switch`, and the type of what its cases bind, if they do.
    Subject(&'a Node, Option<Type>),
    /// The source of a branch value.
    Value(Type),
    /// The list of a `for_each`, and the type of its items.
    List(Type),
    /// What builds a task or a subtree, and the check for it.
    Builder(Type, &'static str),
    /// What makes a future for the other purpose. A named tree may know its type.
    Future(&'a Purpose<'a>, Option<&'a Tokens>),
}

impl Purpose<'_> {
    /// Whether it gets the context and the branch values by `&mut`.
    pub fn writes(&self) -> bool {
        matches!(self, Self::Action | Self::Value(_) | Self::Future(..))
    }

    pub fn reference(&self) -> TokenStream {
        if self.writes() { quote!(&mut) } else { quote!(&) }
    }

    /// Whether its result may be an `Err`.
    pub fn may_fail(&self) -> bool {
        self.writes() || matches!(self, Self::Condition { .. })
    }

    /// Whether the result goes through code of ours before it suits the role.
    pub fn is_refined(&self) -> bool {
        matches!(self, Self::Subject(..) | Self::List(_) | Self::Future(..))
    }

    /// What it gives, where that is not decided by its role alone.
    fn given(&self, core: &TokenTree, name: impl Fn(&Type) -> &TokenStream) -> Option<TokenStream> {
        let names = quote!(#core::__private::names);
        match self {
            Self::Condition { .. } | Self::Action | Self::Parameter(_) => None,
            Self::Subject(_, None) => Some(quote!(#names::usize)),
            Self::Subject(_, Some(ty)) => Some(name(ty)).map(|ty| quote!((#names::usize, #names::Option<#ty>))),
            Self::Value(ty) | Self::List(ty) | Self::Builder(ty, _) => Some(name(ty).clone()),
            Self::Future(..) => Some(quote!(_)),
        }
    }

    /// Its role in `bt_core::code`, with this `name` for any type in it.
    pub fn role(&self, core: Core<'_>, name: fn(&Type) -> &TokenStream, span: Span) -> TokenStream {
        let path = core.at(span);
        let given = self.given(&path, name);
        let role = match self {
            Self::Condition { negated } => quote_spanned!(span=> Test<#negated>),
            Self::Action => quote_spanned!(span=> Outcome),
            Self::Parameter(Measure::Count | Measure::Rounds) => quote_spanned!(span=> Times),
            Self::Parameter(Measure::Duration) => quote_spanned!(span=> Time),
            Self::Parameter(_) => quote_spanned!(span=> Ratio),
            Self::Value(_) => quote_spanned!(span=> Maybe<#given>),
            Self::List(_) => quote_spanned!(span=> Made<#path::code::Item<#given>>),
            Self::Subject(..) | Self::Builder(..) => quote_spanned!(span=> Made<#given>),
            Self::Future(purpose, _) => return purpose.role(core, name, span),
        };
        quote_spanned!(span=> #path::code::#role)
    }

    /// Its trait in `bt_core::check`, and the last type argument of that.
    pub fn check(&self, core: &TokenTree) -> (&'static str, Option<TokenStream>) {
        let name = match self {
            Self::Condition { .. } => "Condition",
            Self::Action => "Action",
            Self::Parameter(Measure::Count | Measure::Rounds) => "CountParameter",
            Self::Parameter(Measure::Duration) => "DurationParameter",
            Self::Parameter(Measure::Score) => "Score",
            Self::Parameter(_) => "NumberParameter",
            Self::Subject(..) => "Subject",
            Self::Value(_) => "ValueSource",
            Self::List(_) => "ListSource",
            Self::Builder(_, check) => check,
            Self::Future(..) => "FutureSource",
        };
        (name, self.given(core, |ty| &ty.written))
    }
}

/// How code is written.
pub enum Spelling {
    /// It gives a function of the context.
    Function(Tokens),
    /// A closure over the context.
    Closure(Closure),
    /// It gives the value itself.
    Value(Tokens),
}

impl Spelling {
    pub fn function(tokens: &[TokenTree]) -> Self {
        Closure::of(tokens).map_or_else(|| Self::Function(tokens.to_vec()), Self::Closure)
    }

    pub fn span(&self) -> Span {
        let (Self::Function(tokens) | Self::Value(tokens) | Self::Closure(Closure { open: tokens, .. })) = self;
        tokens.first().map_or_else(Span::call_site, TokenTree::span)
    }

    /// Its tokens, but for the head of a closure.
    pub fn body(&self) -> &[TokenTree] {
        let (Self::Function(tokens) | Self::Value(tokens) | Self::Closure(Closure { body: tokens, .. })) = self;
        tokens
    }

    /// With `change` made to what it gives.
    pub fn map(self, change: impl FnOnce(TokenStream) -> TokenStream) -> Self {
        let changed = |tokens: &[TokenTree]| change(stream(tokens)).into_iter().collect();
        match self {
            // Its body has to stay a block.
            Self::Closure(closure) if closure.output.is_some() => {
                let Some(TokenTree::Group(block)) = closure.body.first() else { return Self::Closure(closure) };
                let body: Tokens = changed(&[with_generated_braces(block)]);
                Self::Closure(Closure { body: code!({ #(#body)* }).into_iter().collect(), ..closure })
            }
            Self::Closure(closure) => Self::Closure(Closure { body: changed(&closure.body), ..closure }),
            Self::Function(tokens) | Self::Value(tokens) => Self::Value(changed(&tokens)),
        }
    }

    pub fn uses(&self, name: &Ident) -> bool {
        uses(self.body(), name) && !matches!(self, Self::Closure(closure) if mentions(&closure.parameter, name))
    }
}

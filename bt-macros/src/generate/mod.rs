//! Stage four: a state machine to nested node structs, and the flow between them.

mod after_load;
mod assemble;
mod attributes;
mod bevy;
mod cases;
mod checks;
mod code;
mod constant;
mod contents;
mod context;
pub mod editor;
mod enumeration;
mod fingerprint;
pub mod flow;
mod impls;
mod item;
mod kept;
mod keys;
mod literals;
mod notes;
mod parameters;
mod purpose;
mod saved_item;
mod saves;
mod source;
mod state;
mod tree_impls;
mod values;

use proc_macro2::{Delimiter, Group, Ident, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};

use self::assemble::Assembly;
use self::checks::Checks;
use self::context::{Context, OwnGenerics};
use crate::errors::Errors;
use crate::lower::{self, Number};
use crate::parse::{Body, Input, Signature};
use crate::validate::Node;

/// `quote!` for code with variables of its own, which the user's code cannot see.
macro_rules! quote_hidden {
    ($($code:tt)*) => { quote::quote_spanned!(proc_macro2::Span::mixed_site()=> $($code)*) };
}
use quote_hidden as code;

/// A node's number, in whichever integer it is compared with.
fn number(node: Number) -> Literal {
    Literal::u16_unsuffixed(node)
}

/// The path of `bt-core`, under whatever name the user has it.
#[derive(Clone, Copy)]
pub struct Core<'a>(&'a TokenTree);

impl Core<'_> {
    /// The path, pointing at `span` in errors. It must still resolve where it came from.
    fn at(self, span: Span) -> TokenTree {
        let mut path = self.0.clone();
        path.set_span(path.span().located_at(span));
        path
    }

    /// The module that has all that generated code names.
    fn names(self) -> TokenStream {
        quote!(#self::__private::names)
    }

    /// Rust's `core`, which the user may have shadowed.
    fn std(self) -> TokenStream {
        quote!(#self::__private::core)
    }

    /// The fault of a tree that declares an error type.
    fn fault(self, signature: &Signature) -> Option<TokenStream> {
        signature.output.as_ref().map(|output| quote!(<#(#output)* as #self::engine::Declared>::Fault))
    }

    /// The witness for a check that does not depend on the context.
    fn no_context(self, span: Span) -> TokenStream {
        let core = self.at(span);
        quote_spanned!(span=> #core::check::Context::<()>::NEW)
    }

    /// A call of `function`, a path in `bt-core`, that errors underline from `span` to the end of its `arguments`.
    ///
    /// The compiler joins only spans of one hygiene, and moves an error on an argument of any other
    /// generated kind to the whole of `bt!`. Half-typed code fails at the closing parenthesis.
    fn call(self, function: &TokenStream, arguments: &TokenStream, span: Span) -> TokenStream {
        let (core, end) = (self.at(span), arguments.clone().into_iter().last().map_or(span, |last| last.span()));
        quote_spanned!(self.at(end).span()=> #core::#function(#arguments))
    }

    /// `value`, put through the check `name`, which takes these `types` after the context.
    fn check(
        self,
        name: &str,
        types: &TokenStream,
        witness: &TokenStream,
        value: &TokenStream,
        span: Span,
    ) -> TokenStream {
        let name = Ident::new(name, span);
        self.call(&quote_spanned!(span=> check::#name::<_, #types _>::check), &quote!(#witness, #value), span)
    }

    /// Like [`check`](Self::check), for a check that does not depend on the context.
    fn check_alone(self, name: &str, types: &TokenStream, value: &TokenStream, span: Span) -> TokenStream {
        self.check(name, types, &self.no_context(span), value, span)
    }

    /// A value of the type `ty`, for a check that is never run.
    fn any(self, ty: &TokenStream, span: Span) -> TokenStream {
        self.call(&quote_spanned!(span=> check::any::<#ty>), &quote!(), span)
    }

    /// `ty`, which is one error if it is no tree, however many impls rely on it.
    fn tree_type(self, ty: &TokenStream, span: Span) -> TokenStream {
        let check = self.check_alone("IsAnyTree", &quote!(), &self.any(ty, span), span);
        quote!(#self::check::After<{ #self::check::passed(|| #check) }, #ty>)
    }
}

impl ToTokens for Core<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.0.to_tokens(tokens);
    }
}

/// A span that points at the user's `span` in errors, but that lints know to be generated.
fn generated(span: Span) -> Span {
    Span::mixed_site().located_at(span)
}

/// The block with braces that count as generated, since the grammar needs them where Rust would warn.
fn with_generated_braces(block: &Group) -> TokenTree {
    let mut braced = Group::new(Delimiter::Brace, block.stream());
    braced.set_span(generated(block.span()));
    braced.into()
}

/// A variable that the user's code cannot see. Hygiene does not cover items, hence the prefix.
fn hidden(name: &str) -> Ident {
    hidden_at(name, Span::mixed_site())
}

/// The same variable, pointing at a [`generated`] span in errors.
fn hidden_at(name: &str, span: Span) -> Ident {
    Ident::new(&format!("__bt_{name}"), span)
}

pub fn input(core: &TokenTree, input: &Input<Node>, errors: Errors) -> TokenStream {
    let (core, errors) = (Core(core), errors.into_tokens());
    match input {
        Input::Inline { signature, tree } => {
            let tree = inline(core, signature.as_ref(), tree);
            quote!({ #errors #tree })
        }
        Input::Items(items) => {
            let constant = constant::trees(items);
            let bevy = bevy::items(core, items);
            let items = items.iter().map(|item| match &item.body {
                Body::Tree { parameters, tree } => {
                    item::named_tree(core, item, parameters, tree, constant.contains(&&item.name))
                }
                Body::Enum(variants) => enumeration::tree_enum(core, item, variants),
            });
            quote!(#errors #(#items)* #bevy)
        }
    }
}

/// An inline tree's impls cannot name what is around them, so they are for any context and any leaves that fit.
fn inline(core: Core<'_>, signature: Option<&Signature>, tree: &Node) -> TokenStream {
    let (context, fault) =
        (signature.map(|it| Context::as_written(&it.context)), signature.and_then(|it| core.fault(it)));
    let (machine, checks) = (
        lower::tree(tree, fault.is_some()),
        Checks::new(core, context, fault, OwnGenerics::default()).inferring_from(tree),
    );
    let mut assembly = Assembly::new(&machine, checks, Context::any(&quote!(?#core::__private::names::Sized)), None);
    let (_, nodes) = assembly.nodes();
    let (module, impls, source) = (assembly.module(&quote!()), assembly.impls(), source::constant(core, "", &machine));
    let (witness, nodes, state) =
        (assembly.checks.witness_binding(tree), assembly.checks.gate(nodes), assembly.inline_state());
    code! {
        #module
        #impls
        enum __BtSource {}
        impl #core::engine::HasSource for __BtSource { #source }
        #witness
        #core::engine::Root::<__BtSource, _, _>::new(#nodes, #state)
    }
}

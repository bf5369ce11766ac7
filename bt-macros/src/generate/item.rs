//! A named tree.

use proc_macro2::{Literal, TokenStream};
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token};

use super::assemble::Assembly;
use super::checks::Checks;
use super::context::Context;
use super::{Core, code, fingerprint, source};
use crate::lower;
use crate::parse::{Binding, Item};
use crate::tokens::{Tokens, mentions, stream};
use crate::validate::Node;

/// Derives that surely have no use for the impls that save a tree, which would only add to its build time.
const PLAIN_DERIVES: &[&str] = &["Clone", "Copy", "Debug", "Default", "Component"];

pub fn named_tree(
    core: Core<'_>,
    item: &Item<Node>,
    parameters: &[Binding],
    tree: &Node,
    is_const: bool,
) -> TokenStream {
    let Item { visibility, name, .. } = item;
    let (machine, context) = (lower::tree(tree), || Context::for_impls(core, &item.context));
    let mut assembly = Assembly::new(&machine, Checks::new(core, Some(context()), tree), context(), Some(name));
    let (nodes_ty, nodes) = assembly.nodes(parameters);
    let Assembly { module, context: Context { ty: context_ty, generics, .. }, .. } = &assembly;
    let (module_item, impls) = (
        assembly.module(&code!(
            pub(super) enum Blueprint {}
        )),
        assembly.impls(),
    );
    let may_save = self::attributes(&item.attributes, PLAIN_DERIVES).0.to_string().contains("derive");
    let (saves, checked) = (may_save.then(|| assembly.save_impls()), assembly.checks.gate(code!(&mut self.0)));

    let names: Vec<_> = parameters.iter().map(|parameter| &parameter.name).collect();
    let types: Vec<_> = parameters.iter().map(|parameter| stream(&parameter.ty)).collect();
    let (state_ty, constness) = (assembly.state_type(&code!((#(#types,)*))), is_const.then(|| code!(const)));
    // A constant may borrow only some types.
    let stored_code = Tokens::from_iter(nodes.clone());
    let borrows = names.iter().enumerate().filter(|(_, name)| mentions(&stored_code, name)).map(|(at, name)| {
        let at = Literal::usize_unsuffixed(at);
        code!(#[allow(unused_variables)] let #name = &__bt_parameters.#at;)
    });
    let provided: &[_] = if parameters.is_empty() { &["Debug", "Default"] } else { &["Debug"] };
    let (attributes, conditions) = attributes(&item.attributes, provided);
    let default = parameters.is_empty().then(|| {
        code! {
            impl #core::__private::core::default::Default for #name {
                #[inline]
                fn default() -> Self {
                    Self::new()
                }
            }
        }
    });
    let (source, fingerprint) =
        (source::constant(core, &name.to_string(), &machine), fingerprint::of(parameters, tree));
    let outline = format!("\n{}", source::outline(tree));
    let named = code!(#core::engine::Named<#module::Blueprint>);
    let forwarding = Forwarding {
        size: code!(<#named as #core::AnyTree>::SIZE),
        holds: code!(<#named as #core::AnyTree>::HOLDS),
        describe: &|method, arguments| code!(#core::Describe::#method(&self.0, #arguments)),
        run: &|method, more| code!(#core::Tree::<#context_ty>::#method(__BtChecked::<#context_ty>::__bt_checked(self), #more)),
    };
    let tree_impls = tree_impls(core, item, &forwarding);
    code! {
        #attributes
        #[doc = #outline]
        #visibility struct #name(#named);

        #conditions
        #module_item

        #conditions
        const _: () = {
            impl #name {
                /// The tree, with nothing running.
                #[inline]
                #[must_use]
                #[allow(dead_code, clippy::too_many_arguments)]
                #visibility #constness fn new(#(#names: #types),*) -> Self {
                    Self(__bt_build((#(#names,)*)))
                }
            }

            #default

            impl #core::engine::HasSource for #module::Blueprint { #source }

            impl #core::engine::Blueprint for #module::Blueprint {
                const FINGERPRINT: #core::__private::names::u64 = #fingerprint;
                type Nodes = #nodes_ty;
                type State = __BtState;

                fn build(__bt_parameters: (#(#types,)*)) -> #named {
                    __bt_build(__bt_parameters)
                }
            }

            type __BtState = #state_ty;

            #[inline]
            #constness fn __bt_build(__bt_parameters: (#(#types,)*)) -> #named {
                #(#borrows)*
                #core::engine::Root::new(#nodes, #module::idle(__bt_parameters))
            }

            #impls
            #saves
        };

        #conditions
        const _: () = {
            // The one place that proves the tree fit for its context, so that a failure is one error.
            // Unlike a function, an impl for the context may assume that its lifetimes outlive each other as it needs.
            trait __BtChecked<C: ?#core::__private::core::marker::Sized> {
                fn __bt_checked(&mut self) -> &mut (impl #core::Tree<C> + 'static);
            }

            impl<#generics> __BtChecked<#context_ty> for #name {
                #[inline(always)]
                fn __bt_checked(&mut self) -> &mut (impl #core::Tree<#context_ty> + 'static) {
                    #checked
                }
            }

            #tree_impls
        };
    }
}

/// How an item passes each call to the tree inside it.
pub struct Forwarding<'a> {
    pub size: TokenStream,
    pub holds: TokenStream,
    /// A call of a `Describe` method with these further arguments.
    pub describe: &'a dyn Fn(TokenStream, TokenStream) -> TokenStream,
    /// A call of a `Tree` method with these further arguments.
    pub run: &'a dyn Fn(TokenStream, TokenStream) -> TokenStream,
}

/// The impls that make an item a tree.
pub fn tree_impls(core: Core<'_>, item: &Item<Node>, forwarding: &Forwarding<'_>) -> TokenStream {
    let Context { ty: context, generics, in_bounds, .. } = Context::for_impls(core, &item.context);
    let Forwarding { size, holds, describe, run } = forwarding;
    let (name, std, names) = (&item.name, code!(#core::__private::core), code!(#core::__private::names));
    let current_identity = describe(code!(identity), code!());
    let hold = describe(code!(hold), code!());
    let describe_at = describe(code!(describe_at), code!(__bt_root, __bt_visit));
    let tick = run(code!(tick), code!(__bt_ctx));
    let tick_at = run(code!(tick_at), code!(__bt_state, __bt_ctx, __bt_watch, __bt_tick, __bt_rivals, __bt_leaf));
    let halt_at = run(code!(halt_at), code!(__bt_ctx, __bt_watch, __bt_tick, __bt_halt, __bt_leaf));
    let stop_at = run(code!(stop_at), code!(__bt_ctx, __bt_watch, __bt_tick, __bt_leaf, __bt_forget));
    let watched = code!(__bt_ctx: &mut #context, __bt_watch: &mut __W, __bt_tick: &mut #names::Tick<'_>);
    code! {
        impl #core::AnyTree for #name {
            const SIZE: #core::NodeId = #size;
            const HOLDS: #names::bool = #holds;
        }

        impl #core::Describe for #name {
            #[inline]
            fn identity(&self) -> #names::u64 {
                #current_identity
            }

            #[inline]
            fn hold(&self) -> #names::Hold {
                #hold
            }

            #[inline]
            fn describe_at(&self, __bt_root: #core::describe::Position, __bt_visit: #core::describe::Visit<'_>) {
                #describe_at;
            }
        }

        impl #std::fmt::Debug for #name {
            #[inline]
            fn fmt(&self, __bt_f: &mut #std::fmt::Formatter<'_>) -> #std::fmt::Result {
                #core::describe::write_outline(self, __bt_f)
            }
        }

        impl<#generics> #core::Tree<#context> for #name {
            #[inline(always)]
            fn tick(&mut self, __bt_ctx: &mut #context) -> #names::Status {
                #tick
            }

            #[inline(always)]
            fn tick_at<__S, __W: #names::Watch, __P: #names::Preempt<#in_bounds, __S, __W>>(
                &mut self,
                __bt_state: &mut __S,
                #watched,
                __bt_rivals: &mut __P,
                __bt_leaf: #names::Number,
            ) -> #names::Status {
                #tick_at
            }

            #[inline]
            fn halt_at<__W: #names::Watch>(&mut self, #watched, __bt_halt: #names::Halt, __bt_leaf: #names::Number) -> #names::bool {
                #halt_at
            }

            #[inline]
            fn stop_at<__W: #names::Watch>(&mut self, #watched, __bt_leaf: #names::Number, __bt_forget: #names::bool) {
                #stop_at;
            }
        }
    }
}

/// The item's attributes without derives of the `provided` traits, and its `cfg`s alone.
pub fn attributes(attributes: &[Attribute], provided: &[&str]) -> (TokenStream, TokenStream) {
    let all = attributes.iter().map(|attribute| {
        let meta = without_derives(&attribute.meta, provided);
        code!(#[#meta])
    });
    let conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    (all.collect(), code!(#(#conditions)*))
}

fn without_derives(meta: &Meta, provided: &[&str]) -> TokenStream {
    let entries =
        meta.require_list().and_then(|list| list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated));
    let (path, Ok(entries)) = (meta.path(), entries) else { return meta.to_token_stream() };
    if path.is_ident("derive") {
        let is_provided = |entry: &&Meta| {
            entry.path().segments.last().is_some_and(|last| provided.iter().any(|name| last.ident == name))
        };
        let kept: Vec<_> = entries.iter().filter(|entry| !is_provided(entry)).collect();
        if kept.is_empty() { code!(cfg_attr(any(),)) } else { code!(#path(#(#kept),*)) }
    } else if path.is_ident("cfg_attr") {
        let entries = entries.iter().map(|entry| without_derives(entry, provided));
        code!(#path(#(#entries),*))
    } else {
        meta.to_token_stream()
    }
}

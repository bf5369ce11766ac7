//! A named tree or an enum as far as the code around it can tell.

use proc_macro2::TokenStream;

use super::words::declaration;
use crate::generate::attributes::attributes;
use crate::generate::context::{Context, OwnGenerics};
use crate::generate::enumeration::declaration as enum_declaration;
use crate::generate::tree_impls::{Forwarding, tree_impls};
use crate::generate::{Core, code};
use crate::parse::{Body, Item, TreeParameter, Usage};
use crate::tokens::stream;
use crate::validate::Node;

/// The `statements` of a tree, in an impl, which has generics and yet adds no name to the scope.
pub fn body(
    core: Core<'_>,
    item: &Item<Node>,
    parameters: &[TreeParameter],
    Context { ty, generics, .. }: &Context,
    statements: &TokenStream,
) -> TokenStream {
    let (name, OwnGenerics { arguments, predicates, .. }) = (&item.name, OwnGenerics::new(&item.generics));
    let variables = parameters.iter().map(|TreeParameter { binding, usage }| match usage {
        Usage::Moved => {
            let (name, ty) = (&binding.name, &binding.ty);
            code!(let #name: #(#ty)* = #core::check::any();)
        }
        _ => declaration(core, binding, *usage == Usage::Written),
    });
    let (conditions, witness) = (attributes(item, &[], &[]).1, code!(#core::check::Context<#ty>));
    code! {
        #conditions
        #[allow(unused, unreachable_code)]
        impl<#generics> #core::__private::core::convert::From<#witness> for #name<#arguments> where #predicates {
            fn from(_: #witness) -> Self {
                #(#variables)*
                #statements
                loop {}
            }
        }
    }
}

pub fn stand_in(core: Core<'_>, item: &Item<Node>) -> TokenStream {
    let (Item { visibility, name, generics, .. }, own) = (item, OwnGenerics::new(&item.generics));
    let (OwnGenerics { declared, arguments, predicates, .. }, never) = (&own, code!(loop {}));
    let forwarding = Forwarding {
        extent: never.clone(),
        holds: never.clone(),
        idle_identity: never.clone(),
        describe_idle: never.clone(),
        describe_at: never.clone(),
        swap_polled: never.clone(),
        visit_kept: never.clone(),
        ask: &|_| never.clone(),
        run: &|_, _, _| never.clone(),
        described: &[],
        assumed: &[],
    };
    let ((attributes, conditions), impls) =
        (attributes(item, &["Debug", "Default"], &[]), tree_impls(core, item, &forwarding));
    let (declaration, impls) = match &item.body {
        Body::Enum(variants) => {
            let (declaration, conversions) = enum_declaration(core, item, variants, |_| None);
            (declaration, code!(#impls #conversions))
        }
        Body::Tree { parameters, .. } => {
            let those = |wanted: fn(Usage) -> bool| -> (Vec<_>, Vec<_>) {
                let those = parameters.iter().filter(|it| wanted(it.usage));
                those.map(|it| (&it.binding.name, stream(&it.binding.ty))).unzip()
            };
            let ((names, types), (fields, field_types)) = (those(|_| true), those(|usage| usage != Usage::Moved));
            let (this, std) = (code!(#name<#arguments> where #predicates), core.std());
            let declaration = code!(#attributes #visibility struct #name #generics where #predicates { #(#visibility #fields: #field_types,)* });
            let impls = code! {
                #impls

                impl<#declared> #this {
                    /// The tree, with nothing running.
                    #visibility const fn new(#(#names: #types),*) -> Self { #never }
                }

                impl<#declared> #std::default::Default for #this {
                    fn default() -> Self { #never }
                }
            };
            (declaration, impls)
        }
    };
    code!(#declaration #conditions #[allow(unused)] const _: () = { #impls };)
}

//! An enum of trees.

use proc_macro2::TokenStream;

use super::context::Context;
use super::item::{Forwarding, attributes, tree_impls};
use super::{Core, code, generated, hidden};
use crate::parse::{Item, Variant};
use crate::tokens::stream;
use crate::validate::Node;

pub fn tree_enum(core: Core<'_>, item: &Item<Node>, variants: &[Variant]) -> TokenStream {
    let Item { visibility, name, .. } = item;
    let (attributes, conditions) = attributes(&item.attributes, &["Debug"]);
    let context = Context::for_impls(core, &item.context).ty;
    let (tree, names) = (hidden("tree"), variants.iter().map(|variant| &variant.name).collect::<Vec<_>>());
    let types: Vec<_> = variants.iter().map(|variant| stream(&variant.tree)).collect();
    let spans = || names.iter().map(|name| generated(name.span()));
    let trees: Vec<_> = types.iter().zip(spans()).map(|(ty, span)| core.tree_type(ty, span)).collect();
    let witness = code!(#core::check::Context::<#context>::NEW);
    let checks =
        trees.iter().zip(spans()).map(|(ty, span)| core.check("IsTree", &code!(), &witness, &core.any(ty, span), span));
    let checked: Vec<_> = checks.map(|check| code!(#core::check::after(|| #check, #tree))).collect();
    let forwarding = Forwarding {
        size: code!(#core::describe::largest(&[#(<#trees as #core::AnyTree>::SIZE),*])),
        holds: code!(#(<#trees as #core::AnyTree>::HOLDS)||*),
        describe: &|method, arguments| code!(match self { #(Self::#names(#tree) => <#trees as #core::Describe>::#method(#tree, #arguments),)* }),
        run: &|method, arguments| code!(match self { #(Self::#names(#tree) => #core::Tree::<#context>::#method(#checked, #arguments),)* }),
    };
    let tree_impls = tree_impls(core, item, &forwarding);
    let is_unique = |ty: &TokenStream| types.iter().filter(|other| other.to_string() == ty.to_string()).count() == 1;
    // The compiler must assume that `<T as Trait>::Type` is the enum itself, which has its `From` already.
    let is_projection = |ty: &TokenStream| ty.to_string().starts_with('<');
    let conversions =
        names.iter().zip(&types).filter(|(_, ty)| is_unique(ty) && !is_projection(ty)).map(|(variant, ty)| {
            code! {
                impl #core::__private::core::convert::From<#ty> for #name {
                    #[inline]
                    fn from(#tree: #ty) -> Self {
                        Self::#variant(#tree)
                    }
                }
            }
        });
    let variant_attributes = variants.iter().map(|Variant { attributes, .. }| code!(#(#attributes)*));
    code! {
        #attributes
        #visibility enum #name { #(#variant_attributes #names(#types),)* }

        #conditions
        const _: () = {
            #tree_impls
            #(#conversions)*
        };
    }
}

//! An enum of trees.

use proc_macro2::{Ident, Span, TokenStream};

use super::attributes::{attributes, may_save};
use super::checks::Checks;
use super::context::{Context, OwnGenerics};
use super::tree_impls::{Forwarding, tree_impls};
use super::{Core, code, hidden, saved_item};
use crate::parse::{Item, Variant};
use crate::tokens::stream;
use crate::validate::Node;

pub fn tree_enum(core: Core<'_>, item: &Item<Node>, variants: &[Variant]) -> TokenStream {
    let (signature, own) = (&item.signature, OwnGenerics::new(&item.generics));
    let context = Context::for_impls(core, &signature.context, &own);
    let (tree, names) = (hidden("tree"), variants.iter().map(|variant| &variant.name).collect::<Vec<_>>());
    let context_ty = context.ty.clone();
    let mut checks = Checks::new(core, Some(context), core.fault(signature), own.clone());
    let held = Ident::new("Tree", Span::mixed_site());
    let trees: Vec<_> =
        variants.iter().map(|variant| checks.held_type(&held, &variant.tree, variant.name.span())).collect();
    let checked = checks.gate(code!(#tree));

    let engine = code!(#core::engine);
    let extents: Vec<_> = trees.iter().map(|ty| code!(<#ty as #core::AnyTree>::EXTENT)).collect();
    let before: Vec<_> = (0..=extents.len())
        .map(|len| &extents[..len])
        .map(|it| code!(const { #engine::Extent::NONE #(.or(#it))* }))
        .collect();
    let (extent, before) = before.split_last().expect("the range is inclusive");
    let (some, none) = (code!(#core::__private::names::Some), code!(#core::__private::names::None));
    let forwarding = Forwarding {
        extent: extent.clone(),
        holds: code!(#(<#trees as #core::AnyTree>::HOLDS)||*),
        idle_identity: trees
            .iter()
            .fold(code!(0), |hash, ty| code!(#core::describe::mix(#hash, <#ty as #core::AnyTree>::idle_identity()))),
        describe_idle: code!(#(__bt_root.variant::<#trees>(#before, #none, __bt_visit);)*),
        describe_at: code!(#(__bt_root.variant::<#trees>(#before, match self { Self::#names(#tree) => #some(#tree), _ => #none }, __bt_visit);)*),
        swap_polled: code!(match self { #(Self::#names(#tree) => #before.swap_polled::<#trees>(#tree, __bt_bits),)* }),
        visit_kept: code!(match self { #(Self::#names(#tree) => <#trees as #core::Describe>::visit_kept(#tree, __bt_visitor),)* }),
        ask: &|method| code!(match self { #(Self::#names(#tree) => <#trees as #core::Describe>::#method(#tree),)* }),
        run: &|method, arguments, failed| {
            let call = code!(#core::Tree::<#context_ty>::#method(#checked, #arguments));
            let call = failed.map_or(call.clone(), |failed| code!(#engine::CaughtBy::pass_on(#call, #failed)));
            let hides = signature.output.is_none().then(|| code!(.caught(false)));
            let site = |before| code!(let __bt_site = __bt_site.after(#before)#hides;);
            let sites = before.iter().map(|before| (method.to_string() != "tick").then(|| site(before)));
            code!(match self { #(Self::#names(#tree) => { #sites #call })* })
        },
        described: &checks.described,
        assumed: &checks.assumed,
    };
    let tree_impls = tree_impls(core, item, &forwarding);
    let (saves, adapter) = may_save(item).then(|| saved_item::enumeration(core, item, variants)).unzip();
    let (declaration, conversions) = declaration(core, item, variants, |variant| saved_item::adapted(item, variant));
    let ((_, conditions), adapter) = (attributes(item, &[], &[]), adapter.into_iter());
    code! {
        #declaration

        #(#conditions #adapter)*

        #conditions
        #[allow(unreachable_patterns, private_bounds)]
        const _: () = {
            #tree_impls
            #saves
            #conversions
        };
    }
}

/// The enum itself, with `on_field` as the attribute of each variant's tree, and its impls of `From`.
pub fn declaration(
    core: Core<'_>,
    item: &Item<Node>,
    variants: &[Variant],
    on_field: impl Fn(&Variant) -> Option<TokenStream>,
) -> (TokenStream, TokenStream) {
    let (Item { visibility, name, generics, .. }, own, tree) = (item, OwnGenerics::new(&item.generics), hidden("tree"));
    let (names, types): (Vec<_>, Vec<_>) =
        variants.iter().map(|variant| (&variant.name, stream(&variant.tree))).unzip();
    let is_unique = |ty: &TokenStream| types.iter().filter(|other| other.to_string() == ty.to_string()).count() == 1;
    // The compiler must assume that `<T as Trait>::Type` is the enum itself, which has its `From` already.
    let is_projection = |ty: &TokenStream| ty.to_string().starts_with('<');
    // With generics, any two of the types may be the same.
    let conversions =
        names.iter().zip(&types).filter(|(_, ty)| own.is_empty() && is_unique(ty) && !is_projection(ty)).map(
            |(variant, ty)| {
                code! {
                    impl #core::__private::core::convert::From<#ty> for #name {
                        #[inline]
                        fn from(#tree: #ty) -> Self {
                            Self::#variant(#tree)
                        }
                    }
                }
            },
        );
    let ((attributes, _), predicates) = (attributes(item, &["Debug"], &types), &own.predicates);
    let variant_attributes = variants.iter().map(|Variant { attributes, .. }| code!(#(#attributes)*));
    let on_fields = variants.iter().map(on_field);
    let declaration = code!(#attributes #visibility enum #name #generics where #predicates { #(#variant_attributes #names(#on_fields #types),)* });
    (declaration, conversions.collect())
}

//! Bevy's derives on a tree: `Component` and `MapEntities` map its entities, and `Reflect` shows its parameters.
//!
//! Bevy's own would see only one opaque field. All that names an item of Bevy is in `bt-bevy`.

#[cfg(feature = "bevy")]
mod manifest;

#[cfg(not(feature = "bevy"))]
mod manifest {
    pub fn library() -> Option<proc_macro2::TokenStream> {
        None
    }

    pub fn always_has_library() -> bool {
        false
    }
}

mod reflection;

use proc_macro2::TokenStream;
use syn::punctuated::Punctuated;
use syn::{Meta, Path, Token, parse_quote};

use super::attributes::attributes;
use super::context::OwnGenerics;
use super::{Core, code, editor};
use crate::parse::{Body, Item};
use crate::validate::Node;

/// An attribute, without the `cfg_attr`s around it.
struct Attribute {
    conditions: Vec<Meta>,
    meta: Meta,
}

/// The attributes of an item that derives one of Bevy's traits, in a crate that has `bt-bevy`.
pub struct Bevy<'a> {
    item: &'a Item<Node>,
    attributes: Vec<Attribute>,
    /// The path of `bt-bevy`.
    library: TokenStream,
}

/// The items that stand beside these trees.
pub fn items(core: Core<'_>, items: &[Item<Node>]) -> TokenStream {
    // A subtree that derives nothing may hold entities too.
    let import = manifest::always_has_library().then(|| import(&code!(::bt_bevy)));
    import.into_iter().chain(items.iter().filter_map(|item| Some(Bevy::of(item)?.items(core)))).collect()
}

/// Has the trees of the whole module find the values that Bevy can map.
fn import(library: &TokenStream) -> TokenStream {
    code!(#[allow(unused_imports)] use #library::__private::HasEntities as _;)
}

impl<'a> Bevy<'a> {
    pub fn of(item: &'a Item<Node>) -> Option<Self> {
        // An editor's stand-in has the parameters as its fields, which Bevy's own derives can take.
        if !cfg!(feature = "bevy") || editor::is_asking() {
            return None;
        }
        let attributes = item.attributes.iter().flat_map(|it| flattened(&[], it.meta.clone())).collect();
        let bevy = Self { item, attributes, library: code!() };
        ["Component", "MapEntities", "Reflect"].iter().find_map(|name| bevy.derive(name))?;
        Some(Self { library: manifest::library()?, ..bevy })
    }

    /// The condition and the path of the derive with this `name`.
    fn derive(&self, name: &str) -> Option<(TokenStream, Path)> {
        self.entries("derive").find(|(_, path)| is_named(path, name))
    }

    fn entries(&self, list: &str) -> impl Iterator<Item = (TokenStream, Path)> {
        self.attributes.iter().filter(move |it| it.meta.path().is_ident(list)).flat_map(|it| {
            let conditions = &it.conditions;
            entries(&it.meta).into_iter().map(move |entry| (code!(all(#(#conditions),*)), entry.path().clone()))
        })
    }

    /// `Reflect`, unless the item is an enum, which Bevy's derive does serve.
    fn reflect(&self) -> Option<(TokenStream, Path)> {
        self.derive("Reflect").filter(|_| matches!(self.item.body, Body::Tree { .. }))
    }

    /// Whether the user says how the component's entities are mapped.
    fn has_own_mapping(&self) -> bool {
        self.entries("component").any(|(_, path)| path.is_ident("map_entities"))
    }

    /// The attributes that go on the item.
    pub fn attributes(&self) -> Vec<Meta> {
        let (library, reflect) = (&self.library, self.reflect());
        let mut all = Vec::new();
        for Attribute { conditions, meta } in &self.attributes {
            let meta: Meta = if meta.path().is_ident("derive") {
                let derives = entries(meta).into_iter().filter(|it| !is_named(it.path(), "MapEntities"));
                let derives = derives.map(|it| match reflect.is_some() && is_named(it.path(), "Reflect") {
                    true => code!(#library::__private::TypePath),
                    false => code!(#it),
                });
                parse_quote!(derive(#(#derives),*))
            } else if reflect.is_some() && meta.path().is_ident("reflect") {
                continue;
            } else {
                meta.clone()
            };
            all.push(if conditions.is_empty() { meta } else { parse_quote!(cfg_attr(all(#(#conditions),*), #meta)) });
        }
        if let Some((condition, _)) = self.derive("Component").filter(|_| !self.has_own_mapping()) {
            all.push(parse_quote!(cfg_attr(#condition, component(map_entities))));
        }
        all
    }

    fn items(&self, core: Core<'_>) -> TokenStream {
        let (_, cfgs) = attributes(self.item, &[], &[]);
        let (Self { library, item: Item { name, generics, .. }, .. }, map_entities) =
            (self, self.derive("MapEntities"));
        let OwnGenerics { declared, arguments, predicates, .. } = OwnGenerics::new(generics);
        let this = code!([#declared] [#name<#arguments>] [#predicates]);
        let (component, reflect) = (self.derive("Component"), self.reflect());
        let any = [&component, &map_entities, &reflect].into_iter().flatten().map(|(condition, _)| condition);
        let mapped = component.iter().filter(|_| !self.has_own_mapping()).chain(&map_entities).map(|it| &it.0);
        let imported = map_entities.iter().map(|(condition, path)| {
            code!(#cfgs #[cfg(#condition)] const _: () = { #[allow(unused_imports)] use #path as _; };)
        });
        let import = import(library);
        let reflection = reflect.as_ref().map(|(condition, derive)| {
            let impls = self.reflection(core, derive);
            code!(#cfgs #[cfg(#condition)] const _: () = { #impls };)
        });
        code! {
            #cfgs #[cfg(any(#(#any),*))] #import
            #cfgs #[cfg(any(#(#mapped),*))] #library::__map_entities! { #this }
            #(#imported)*
            #reflection
        }
    }
}

fn is_named(path: &Path, name: &str) -> bool {
    path.segments.last().is_some_and(|last| last.ident == name)
}

fn derives(meta: &Meta, name: &str) -> bool {
    meta.path().is_ident("derive") && entries(meta).iter().any(|entry| is_named(entry.path(), name))
}

fn entries(meta: &Meta) -> Vec<Meta> {
    let list = meta.require_list().and_then(|list| list.parse_args_with(Punctuated::<_, Token![,]>::parse_terminated));
    list.map(Vec::from_iter).unwrap_or_default()
}

fn flattened(conditions: &[Meta], meta: Meta) -> Vec<Attribute> {
    let mut inner = if meta.path().is_ident("cfg_attr") { entries(&meta) } else { Vec::new() }.into_iter();
    let Some(condition) = inner.next() else { return vec![Attribute { conditions: conditions.to_vec(), meta }] };
    let conditions = [conditions, &[condition]].concat();
    inner.flat_map(|meta| flattened(&conditions, meta)).collect()
}

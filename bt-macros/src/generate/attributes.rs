//! The attributes of a named tree or an enum.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident};
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token};

use super::bevy::Bevy;
use super::code;
use crate::parse::Item;
use crate::validate::{COMPARISONS, Node};

/// Derives that surely have no use for the impls that save a tree, which would only add to its size and build time.
const PLAIN_DERIVES: &[&str] = &["Clone", "Copy", "Debug", "Default", "Component", "Resource"];

pub fn may_save(item: &Item<Node>) -> bool {
    attributes(item, PLAIN_DERIVES, &[]).0.to_string().contains("derive")
}

/// The `cfg` predicate under which the item derives one of serde's traits.
pub fn derives_serde(item: &Item<Node>) -> TokenStream {
    fn condition(meta: &Meta) -> TokenStream {
        let entries: Vec<_> = entries(meta).into_iter().flatten().collect();
        match entries.as_slice() {
            [first, rest @ ..] if meta.path().is_ident("cfg_attr") => {
                let rest = rest.iter().map(condition);
                code!(all(#first, any(#(#rest),*)))
            }
            _ if meta.path().is_ident("derive")
                && entries.iter().any(|it| is_one_of(it, &["Serialize", "Deserialize"])) =>
            {
                code!(all())
            }
            _ => code!(any()),
        }
    }
    let conditions = item.attributes.iter().map(|attribute| condition(&attribute.meta));
    code!(any(#(#conditions),*))
}

fn entries(meta: &Meta) -> Option<Punctuated<Meta, Token![,]>> {
    meta.require_list().and_then(|list| list.parse_args_with(Punctuated::parse_terminated)).ok()
}

fn is_one_of(entry: &Meta, names: &[&str]) -> bool {
    entry.path().segments.last().is_some_and(|last| names.iter().any(|name| last.ident == name))
}

/// The item's attributes without derives of the `provided` traits, and its `cfg`s alone. Its `fields` have these types.
pub fn attributes(item: &Item<Node>, provided: &[&str], fields: &[TokenStream]) -> (TokenStream, TokenStream) {
    let generic_fields = if item.generics.params.is_empty() { &[] } else { fields };
    let written = || item.attributes.iter().map(|attribute| attribute.meta.clone()).collect();
    let all = Bevy::of(item).map_or_else(written, |bevy| bevy.attributes());
    let all = all.iter().map(|meta| adapted(meta, provided, generic_fields));
    let conditions = item.attributes.iter().filter(|attribute: &&Attribute| attribute.path().is_ident("cfg"));
    (code!(#(#[#all])*), code!(#(#conditions)*))
}

fn adapted(meta: &Meta, provided: &[&str], generic_fields: &[TokenStream]) -> TokenStream {
    let (path, Some(entries)) = (meta.path(), entries(meta)) else { return meta.to_token_stream() };
    if path.is_ident("derive") {
        let kept: Vec<_> = entries
            .iter()
            .filter(|entry| !is_one_of(entry, provided) && !COMPARISONS.iter().any(|it| entry.path().is_ident(it)))
            .collect();
        // Serde would ask for its traits of each generic, which is not enough to save a tree.
        let bounds = [("Serialize", "serialize", ""), ("Deserialize", "deserialize", "<'de>")].into_iter();
        let bounds: Vec<_> = bounds
            .filter(|(name, ..)| !generic_fields.is_empty() && kept.iter().any(|entry| is_one_of(entry, &[name])))
            .map(|(name, key, arguments)| {
                let bounds: String =
                    generic_fields.iter().map(|ty| format!("{ty}: _serde::{name}{arguments},")).collect();
                let key = format_ident!("{key}");
                code!(#key = #bounds)
            })
            .collect();
        match () {
            () if kept.is_empty() => code!(cfg_attr(any(),)),
            () if bounds.is_empty() => code!(#path(#(#kept),*)),
            () => code!(cfg_attr(all(), #path(#(#kept),*), serde(bound(#(#bounds),*)))),
        }
    } else if path.is_ident("cfg_attr") {
        let entries = entries.iter().map(|entry| adapted(entry, provided, generic_fields));
        code!(#path(#(#entries),*))
    } else {
        meta.to_token_stream()
    }
}

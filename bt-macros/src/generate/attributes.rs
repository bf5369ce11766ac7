//! The attributes of a named tree or an enum.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token};

use super::code;
use crate::parse::Item;
use crate::validate::Node;

/// Derives that surely have no use for the impls that save a tree, which would only add to its build time.
const PLAIN_DERIVES: &[&str] = &["Clone", "Copy", "Debug", "Default", "Component"];

pub fn may_save(item: &Item<Node>) -> bool {
    attributes(item, PLAIN_DERIVES).0.to_string().contains("derive")
}

/// The item's attributes without derives of the `provided` traits, and its `cfg`s alone.
pub fn attributes(item: &Item<Node>, provided: &[&str]) -> (TokenStream, TokenStream) {
    // Serde would ask only for `Deserialize<'de>`, but a tree is read from bytes of its own.
    let owned: String =
        item.generics.type_params().map(|it| format!("{}: _serde::de::DeserializeOwned,", it.ident)).collect();
    let all = item.attributes.iter().map(|attribute| adapted(&attribute.meta, provided, &owned));
    let conditions = item.attributes.iter().filter(|attribute: &&Attribute| attribute.path().is_ident("cfg"));
    (code!(#(#[#all])*), code!(#(#conditions)*))
}

fn adapted(meta: &Meta, provided: &[&str], owned: &str) -> TokenStream {
    let entries =
        meta.require_list().and_then(|list| list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated));
    let (path, Ok(entries)) = (meta.path(), entries) else { return meta.to_token_stream() };
    let is_one_of = |entry: &Meta, names: &[&str]| {
        entry.path().segments.last().is_some_and(|last| names.iter().any(|name| last.ident == name))
    };
    if path.is_ident("derive") {
        let kept: Vec<_> = entries.iter().filter(|entry| !is_one_of(entry, provided)).collect();
        match kept.iter().any(|entry| is_one_of(entry, &["Deserialize"])) {
            true if !owned.is_empty() => code!(cfg_attr(all(), #path(#(#kept),*), serde(bound(deserialize = #owned)))),
            _ if kept.is_empty() => code!(cfg_attr(any(),)),
            _ => code!(#path(#(#kept),*)),
        }
    } else if path.is_ident("cfg_attr") {
        let entries = entries.iter().map(|entry| adapted(entry, provided, owned));
        code!(#path(#(#entries),*))
    } else {
        meta.to_token_stream()
    }
}

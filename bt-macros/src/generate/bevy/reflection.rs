//! What takes the place of `#[derive(Reflect)]`.

use proc_macro2::{Span, TokenStream};
use quote::format_ident;
use syn::Path;

use super::{Bevy, derives};
use crate::generate::context::OwnGenerics;
use crate::generate::{Core, code, parameters};
use crate::parse::{Body, Item, TreeParameter, Usage};
use crate::tokens::stream;

impl Bevy<'_> {
    /// The type and the value of the room for a reflected tree's running path.
    pub fn room_for_path(&self, core: Core<'_>) -> Option<(TokenStream, TokenStream)> {
        self.reflect()?;
        let std = core.std();
        Some(match self.derive("Copy") {
            Some(_) => (code!(&'static #std::primitive::str), code!("")),
            None => (code!(#core::kept::Text), code!(#core::kept::Text::new())),
        })
    }

    /// The impls, for the `derive` as the user wrote it.
    pub(super) fn reflection(&self, core: Core<'_>, derive: &Path) -> TokenStream {
        let (Self { library, item: Item { name, generics, body, .. }, .. }, path) = (self, self.room_for_path(core));
        let (Body::Tree { parameters: all, .. }, Some((path, _))) = (body, path) else { return code!() };
        let parameters = all.iter().map(|parameter @ TreeParameter { binding, .. }| {
            // It follows `.parameters`.
            let way = parameters::way(parameter).map(|way| TokenStream::from_iter(way.into_iter().skip(2)));
            let (name, ty, way) = (&binding.name, stream(&binding.ty), way.map(|way| code!(= [#way])));
            code!(#name: #ty #way)
        });
        // What a generic has is known only from bounds, so it gets those that derives would give it.
        let own @ OwnGenerics { declared, arguments, predicates, .. } = &OwnGenerics::new(generics);
        let exports = code!(#library::__private::reflect);
        let generic = all.iter().filter(|it| it.usage != Usage::Moved && own.are_in(&it.binding.ty));
        let generic = generic.map(|it| stream(&it.binding.ty));
        let shown = code!(#(#generic: #exports::bevy_reflect::Reflectable + #exports::bevy_reflect::FromReflect,)*);
        let std = core.std();
        let derived = [
            ("Clone", code!(#std::clone::Clone)),
            ("Serialize", code!(#exports::serde::Serialize)),
            ("Deserialize", code!(#exports::serde::de::DeserializeOwned)),
        ];
        let is_derived = |name| self.attributes.iter().any(|it| it.conditions.is_empty() && derives(&it.meta, name));
        let derived = derived.into_iter().filter(|(name, _)| !own.is_empty() && is_derived(name)).map(|it| it.1);
        let this = code!([#declared] [#name<#arguments>] [#predicates #shown #(#name<#arguments>: #derived,)*]);
        let fixed = all.iter().any(|it| it.usage == Usage::Fixed).then(|| code!(.__bt_rest));
        let data = self.entries("reflect").filter_map(|(condition, mut path)| {
            let last = &mut path.segments.last_mut()?.ident;
            // The others are Bevy's options, and traits that have no type data.
            let is_data = last.to_string().starts_with(char::is_uppercase)
                && !["Clone", "Debug", "Hash", "PartialEq", "PartialOrd"].iter().any(|name| last == name);
            *last = format_ident!("Reflect{last}");
            is_data.then(|| code!(#[cfg(#condition)] #path))
        });
        // Bevy finds the types that derive `Reflect` by itself, and registers their fields with them.
        let finder = format_ident!("RegistrationOf{name}", span = Span::mixed_site());
        let finder = generics.params.is_empty().then(|| code!(#[derive(#derive)] struct #finder(#name);));
        code! {
            #[allow(unused_imports)]
            use #derive as _;
            #finder
            #library::__reflect! { #this (#(#parameters),*) #path = [.__bt_rest #fixed.1] (#(#data),*) }
        }
    }
}

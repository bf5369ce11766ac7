//! The struct of a named tree's parameters, which the tree dereferences to.
//!
//! Those that something in the tree was built from are in a second struct behind it, where they can only be read.

use proc_macro2::{Ident, TokenStream};
use quote::format_ident;

use super::assemble::Assembly;
use super::bevy::Bevy;
use super::purpose::Type;
use super::values::{InScope, ValueSource};
use super::{code, hidden};
use crate::parse::{Binding, Item, TreeParameter, Usage};
use crate::tokens::stream;
use crate::validate::Node;

/// The way to a parameter from the state, unless it has moved.
pub fn way(TreeParameter { binding: Binding { name, .. }, usage }: &TreeParameter) -> Option<TokenStream> {
    match usage {
        Usage::Read | Usage::Written => Some(code!(.parameters.#name)),
        Usage::Fixed => Some(code!(.parameters.__bt_rest.#name)),
        Usage::Moved => None,
    }
}

pub fn in_scope(parameter: &TreeParameter) -> Option<InScope> {
    let (state, way, ty) = (hidden("state"), way(parameter)?, stream(&parameter.binding.ty));
    let (ty, source) = (Type { written: ty.clone(), in_impls: ty }, ValueSource::Place(code!(#state #way)));
    Some(InScope::new(&parameter.binding.name, ty, source, parameter.usage == Usage::Written))
}

pub struct Parameters {
    pub items: TokenStream,
    pub ty: TokenStream,
    /// Built from variables with their names.
    pub value: TokenStream,
}

impl Assembly<'_> {
    pub fn parameters(&self, item: &Item<Node>, all: &[TreeParameter]) -> Parameters {
        let path = Bevy::of(item).and_then(|bevy| bevy.room_for_path(self.core));
        if all.is_empty() && self.own.is_empty() && path.is_none() {
            return Parameters { items: code!(), ty: code!(()), value: code!(()) };
        }
        let (std, names, name, marker) = (self.core.std(), self.core.names(), &item.name, self.own.marker());
        let (declared, arguments, predicates) = (&self.own.declared, &self.own.arguments, &self.own.predicates);
        let layer = |rest: Parameters, name: Ident, has: fn(Usage) -> bool| {
            let (visibility, Parameters { items, ty: rest_ty, value: rest }) = (&item.visibility, rest);
            let own = || all.iter().filter(|it| has(it.usage)).map(|it| &it.binding);
            let (fields, types): (Vec<_>, Vec<_>) = own().map(|it| (&it.name, stream(&it.ty))).unzip();
            let where_each = |bound: TokenStream| code!(where #predicates #(for<'__bt> #types: #bound,)* for<'__bt> #rest_ty: #bound);
            let (clones, copies) = (where_each(code!(#std::clone::Clone)), where_each(code!(#std::marker::Copy)));
            let items = code! {
                #items

                #[doc(hidden)]
                #[allow(dead_code, private_interfaces, private_bounds)]
                #visibility struct #name<#declared> where #predicates { #(#visibility #fields: #types,)* __bt_rest: #rest_ty }

                #[automatically_derived]
                impl<#declared> #std::clone::Clone for #name<#arguments> #clones {
                    #[inline]
                    fn clone(&self) -> Self {
                        Self { #(#fields: #std::clone::Clone::clone(&self.#fields),)* __bt_rest: #std::clone::Clone::clone(&self.__bt_rest) }
                    }
                }

                impl<#declared> #std::marker::Copy for #name<#arguments> #copies {}
            };
            Parameters { items, ty: code!(#name<#arguments>), value: code!(#name { #(#fields,)* __bt_rest: #rest }) }
        };
        let deref = |from: &TokenStream, to: &TokenStream, value: TokenStream| {
            code! {
                impl<#declared> #std::ops::Deref for #from where #predicates {
                    type Target = #to;

                    #[inline(always)]
                    fn deref(&self) -> &Self::Target {
                        #value
                    }
                }
            }
        };
        let mut rest =
            Parameters { items: code!(), ty: code!(#names::PhantomData<#marker>), value: code!(#names::PhantomData) };
        if let (Some((path_ty, path)), Parameters { ty, value, .. }) = (path, &mut rest) {
            (*ty, *value) = (code!((#ty, #path_ty)), code!((#value, #path)));
        }
        let has_fixed = all.iter().any(|it| it.usage == Usage::Fixed);
        if has_fixed {
            rest = layer(rest, format_ident!("FixedParametersOf{name}"), |usage| usage == Usage::Fixed);
        }
        let (fixed, tree) = (rest.ty.clone(), code!(#name<#arguments>));
        let mut parameters =
            layer(rest, format_ident!("MutParametersOf{name}"), |usage| matches!(usage, Usage::Read | Usage::Written));
        parameters.items.extend(has_fixed.then(|| deref(&parameters.ty, &fixed, code!(&self.__bt_rest))));
        parameters.items.extend(deref(&tree, &parameters.ty, code!(self.0.parameters())));
        parameters.items.extend(code! {
            impl<#declared> #std::ops::DerefMut for #tree where #predicates {
                #[inline(always)]
                fn deref_mut(&mut self) -> &mut Self::Target {
                    self.0.parameters_mut()
                }
            }
        });
        parameters
    }
}

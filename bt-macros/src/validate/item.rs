//! A named tree's generics and parameters.

use proc_macro2::{Delimiter, Ident, TokenTree};
use quote::{format_ident, quote};
use syn::punctuated::Punctuated;
use syn::{Attribute, GenericParam, Generics, Token, TypeParamBound, WherePredicate};

use super::{Checker, Node, Value, cycle, type_name};
use crate::errors::Errors;
use crate::parse::{Body, Item, Syntax, TreeParameter, Usage};
use crate::scope::uses;
use crate::tokens::{
    Closure, Tokens, arguments, as_group, has_word, inside, is_any_punct, is_punct, stream, text, unwrapped,
};

/// The traits of what a node can hold.
const HELD: &[&str] = &["Tree", "TryTree", "Task", "TryTask", "Composite"];

/// The derives that a tree cannot have, since the slots of its idle branches hold leftovers.
pub const COMPARISONS: &[&str] = &["PartialEq", "Eq", "PartialOrd", "Ord", "Hash"];

/// A generic tree, and for each of its generics the parameter that has just that type.
pub struct Template {
    pub name: Ident,
    pub parameters: Vec<usize>,
}

pub fn items(mut items: Vec<Item<Syntax>>, errors: &mut Errors) -> Vec<Item<Node>> {
    items.iter_mut().for_each(name_impl_types);
    items.iter_mut().for_each(state_implied_bounds);
    let templates: Vec<_> = items.iter().filter_map(template).collect();
    let mut items: Vec<_> = items.into_iter().map(|syntax| item(syntax, &templates, errors)).collect();
    cycle::check(&mut items, errors);
    items
}

fn item(item: Item<Syntax>, templates: &[Template], errors: &mut Errors) -> Item<Node> {
    let Item { attributes, visibility, is_const, name, generics, signature, body } = item;
    attributes.iter().for_each(|attribute| refuse_comparisons(attribute, errors));
    let body = match body {
        Body::Tree { mut parameters, tree } => {
            let mut checker = Checker { templates, generics: generics.clone(), ..Checker::new(true, errors) };
            for TreeParameter { binding, usage } in &mut parameters {
                binding.ty = checker.storable(std::mem::take(&mut binding.ty));
                if *usage == Usage::Written {
                    checker.enter(&binding.name, true);
                }
            }
            checker.parameters.clone_from(&parameters);
            let mut tree = checker.tree(tree);
            for parameter in parameters.iter_mut().filter(|parameter| parameter.usage == Usage::Read) {
                parameter.usage = usage(parameter, &generics, &tree);
            }
            tree.walk_mut(&mut |node| {
                let Some(code) = node.stored_code() else { return };
                let is_given =
                    parameters.iter().any(|it| it.usage == Usage::Moved && uses(&code.tokens, &it.binding.name));
                node.code.iter_mut().for_each(|code| code.is_given = is_given);
            });
            Body::Tree { parameters, tree }
        }
        Body::Enum(variants) => Body::Enum(variants),
    };
    Item { attributes, visibility, is_const, name, generics, signature, body }
}

fn refuse_comparisons(attribute: &Attribute, errors: &mut Errors) {
    let derives = attribute.parse_args_with(Punctuated::<syn::Path, Token![,]>::parse_terminated);
    let mut derives = derives.into_iter().flatten().filter(|_| attribute.path().is_ident("derive"));
    if let Some(derive) = derives.find(|derive| COMPARISONS.iter().any(|name| derive.is_ident(name))) {
        errors.on(derive, "trees cannot be compared or hashed; compare their parameters, or their saves");
    }
}

/// Makes each `name: impl Bounds` a generic. A bare `Tree` or `Task` is for the tree's own context, which its impls ask for.
fn name_impl_types(item: &mut Item<Syntax>) {
    let Body::Tree { parameters, .. } = &mut item.body else { return };
    for TreeParameter { binding, .. } in parameters {
        let Ok(syn::TypeImplTrait { bounds, .. }) = syn::parse2(stream(&unwrapped(&binding.ty))) else { continue };
        let name = format_ident!("Impl{}", item.generics.params.len() + 1);
        let others = bounds.iter().filter(|bound| !is_held(bound));
        item.generics.params.push(syn::parse_quote!(#name: #(#others)+*));
        binding.ty = vec![name.into()];
    }
}

/// Rust infers `T: 'a` from a field of the type `&'a T`, but the parameters are no fields of the tree's own struct.
fn state_implied_bounds(item: &mut Item<Syntax>) {
    let (Body::Tree { parameters, .. }, generics) = (&item.body, item.generics.clone()) else { return };
    for TreeParameter { binding, .. } in parameters {
        let is_named = |name: &Ident| has_word(&binding.ty, &name.to_string());
        for lifetime in generics.lifetimes().map(|it| &it.lifetime).filter(|it| is_named(&it.ident)) {
            let types = generics.type_params().map(|it| &it.ident).filter(|ty| is_named(ty));
            let bounds = types.map(|ty| -> WherePredicate { syn::parse_quote!(#ty: #lifetime) });
            item.generics.make_where_clause().predicates.extend(bounds);
        }
    }
}

fn is_held(bound: &TypeParamBound) -> bool {
    let TypeParamBound::Trait(bound) = bound else { return false };
    bound.path.segments.last().is_some_and(|last| HELD.iter().any(|name| last.ident == name))
}

fn template(item: &Item<Syntax>) -> Option<Template> {
    let Body::Tree { parameters, .. } = &item.body else { return None };
    let position = |generic: &GenericParam| match generic {
        GenericParam::Type(ty) => parameters.iter().position(|it| ty.ident == text(&it.binding.ty)),
        _ => None,
    };
    let parameters: Vec<_> = item.generics.params.iter().map(position).collect::<Option<_>>()?;
    (!parameters.is_empty()).then(|| Template { name: item.name.clone(), parameters })
}

/// What becomes of a parameter that is not `mut`.
fn usage(TreeParameter { binding, .. }: &TreeParameter, generics: &Generics, tree: &Node) -> Usage {
    let name = &binding.name;
    let is_generic = generics.type_params().any(|ty| ty.ident == text(&binding.ty));
    let (mut is_moved, mut is_fixed) = (false, false);
    tree.walk(0, &mut |node, _| {
        if let Some(code) = node.stored_code().filter(|code| uses(&code.tokens, name)) {
            is_moved |= *name == text(&code.tokens) || is_generic && is_argument(&code.tokens, name);
            is_fixed = true;
        }
        is_fixed |= node
            .all_parameters()
            .any(|it| matches!(&it.value, Value::Kept(block) if uses(&[block.clone().into()], name)));
    });
    match (is_moved, is_fixed) {
        (true, _) => Usage::Moved,
        (_, true) => Usage::Fixed,
        _ => Usage::Read,
    }
}

/// Whether `name` is by itself an argument or a field somewhere in `tokens`.
fn is_argument(tokens: &[TokenTree], name: &Ident) -> bool {
    tokens.iter().enumerate().any(|(at, token)| match token {
        TokenTree::Group(group) => is_argument(&inside(group), name),
        TokenTree::Ident(word) if word == name => {
            (at == 0 || is_any_punct(tokens.get(at - 1), ",:"))
                && tokens.get(at + 1).is_none_or(|next| is_punct(Some(next), ','))
        }
        _ => false,
    })
}

impl Checker<'_> {
    /// The type of a value that is a parameter, a clone of one, or a generic tree of the same `bt!`, or else as it reads.
    pub fn type_of(&self, value: &[TokenTree]) -> Option<Tokens> {
        let value = unwrapped(value);
        let written = text(&value).replace(' ', "");
        let name = written.strip_suffix(".clone()").unwrap_or(&written).trim_start_matches('*');
        if let Some(parameter) = self.parameters.iter().find(|it| it.binding.name == name) {
            return Some(parameter.binding.ty.clone());
        }
        let ty = type_name::of(&value)?;
        let call = Closure::of(&value).map_or(value, |closure| closure.body);
        let with_arguments = || {
            let template = self.templates.iter().find(|template| template.name == text(&ty))?;
            let list = inside(as_group(call.last(), Delimiter::Parenthesis)?);
            let arguments: Vec<_> = arguments(&list).collect();
            let types = template.parameters.iter().map(|&at| self.type_of(arguments.get(at)?).map(|ty| stream(&ty)));
            let types: Vec<_> = types.collect::<Option<_>>()?;
            Some(quote!(#(#ty)* <#(#types),*>).into_iter().collect())
        };
        with_arguments().or(Some(ty))
    }
}

//! The context type, in a form that impls can use.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{GenericParam, Generics, Lifetime, TypeParamBound, TypeTraitObject};

use super::Core;
use crate::kinds::Kind;
use crate::tokens::{Closure, Tokens, has_word, inside, is_punct, is_whole_path, is_word, stream, unwrapped};
use crate::validate::Node;

pub struct Context {
    pub ty: TokenStream,
    /// The same for a bound, where a lifetime that it lacks would otherwise be reported a second time.
    pub in_bounds: TokenStream,
    /// What an impl must declare to use `ty`.
    /// That includes the tree's own generics.
    pub generics: TokenStream,
    /// The names of those that a call of a function with them must give.
    pub explicit: TokenStream,
    /// Whether it is a `dyn Trait`.
    pub is_object: bool,
}

/// The generics of a named tree.
#[derive(Clone, Default)]
pub struct OwnGenerics {
    generics: Generics,
    /// Each with its bounds and a comma, for an impl.
    pub declared: TokenStream,
    /// Each name, with a comma.
    pub arguments: TokenStream,
    /// Its `where` clause without the word, and with a last comma.
    pub predicates: TokenStream,
}

impl OwnGenerics {
    pub fn new(generics: &Generics) -> Self {
        let mut bare = generics.clone();
        bare.type_params_mut().for_each(|ty| ty.default = None);
        bare.const_params_mut().for_each(|constant| constant.default = None);
        let (declared, arguments) = (bare.params.iter(), bare.params.iter().map(name));
        let predicates = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
        Self {
            declared: quote!(#(#declared,)*),
            arguments: quote!(#(#arguments,)*),
            predicates: quote!(#(#predicates,)*),
            generics: generics.clone(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.generics.params.is_empty()
    }

    /// Whether `ty` names any.
    pub fn are_in(&self, ty: &[TokenTree]) -> bool {
        self.generics
            .params
            .iter()
            .any(|generic| has_word(ty, name(generic).to_string().trim_start_matches('\'').trim()))
    }

    /// A type that uses them all, and has no say in the auto traits.
    pub fn marker(&self) -> TokenStream {
        let (lifetimes, types) =
            (self.generics.lifetimes().map(|it| &it.lifetime), self.generics.type_params().map(|it| &it.ident));
        quote!(fn(#(&#lifetimes (),)* #(*const #types,)*))
    }
}

fn name(generic: &GenericParam) -> TokenStream {
    match generic {
        GenericParam::Lifetime(it) => it.lifetime.to_token_stream(),
        GenericParam::Type(it) => it.ident.to_token_stream(),
        GenericParam::Const(it) => it.ident.to_token_stream(),
    }
}

impl Context {
    fn new(ty: TokenStream, generics: TokenStream, is_object: bool) -> Self {
        Self { in_bounds: ty.clone(), ty, generics, explicit: quote!(), is_object }
    }

    /// For use inside a function body, where lifetimes can stay elided.
    pub fn as_written(tokens: &[TokenTree]) -> Self {
        let object = object(tokens);
        Self::new(stream(object.as_deref().unwrap_or(tokens)), quote!(), object.is_some())
    }

    /// Any type with these `bounds`.
    pub fn any(bounds: &TokenStream) -> Self {
        Self::new(quote!(ImplContext), quote!(ImplContext: #bounds,), false)
    }

    /// With every lifetime named.
    pub fn for_impls(core: Core<'_>, tokens: &[TokenTree], own: &OwnGenerics) -> Self {
        let (tokens, declared) = (unwrapped(tokens), &own.declared);
        let explicit = own.generics.params.iter().filter(|it| !matches!(it, GenericParam::Lifetime(_))).map(name);
        if is_word(tokens.first(), "impl") {
            let Self { ty, generics, .. } = Self::any(&stream(&tokens[1..]));
            return Self { explicit: quote!(#(#explicit,)* #ty), ..Self::new(ty, quote!(#declared #generics), false) };
        }
        let (object, mut lifetimes) = (object(&tokens), Vec::new());
        let ty = name_lifetimes(object.as_deref().unwrap_or(&tokens), &mut lifetimes);
        let in_bounds = quote!(<fn(&'static ()) -> #core::check::Context<#ty> as #core::check::Elided>::Context);
        lifetimes.retain(|lifetime| own.generics.lifetimes().all(|own| own.lifetime != *lifetime));
        Self {
            in_bounds,
            explicit: quote!(#(#explicit,)*),
            ..Self::new(ty, quote!(#(#lifetimes,)* #declared), object.is_some())
        }
    }
}

/// The functions whose signatures give away the context of an inline tree, and that are safe to write twice.
pub fn telltales(node: &Node) -> Box<dyn Iterator<Item = TokenStream> + '_> {
    let takes_function =
        matches!(node.kind, Kind::Cond | Kind::Act | Kind::FutureLeaf | Kind::With | Kind::OnEvent | Kind::Switch);
    let own = node.code.as_ref().and_then(|code| match Closure::of(&code.tokens) {
        Some(closure) => closure.parameter_type().map(|ty| quote!(|_: #(#ty)*| ())),
        None => Some(stream(&code.tokens)).filter(|_| takes_function && is_whole_path(&code.tokens)),
    });
    // Below a `with`, a name may be that of its value.
    Box::new(
        own.into_iter()
            .chain(node.children.iter().filter(|_| node.binding.is_none() && !node.binds_cases()).flat_map(telltales)),
    )
}

/// The witness for the context that `function` takes.
pub fn read_off(core: Core<'_>, function: &TokenStream) -> TokenStream {
    super::code!({ use #core::check::infer::*; (&&&Function(&#function)).context() })
}

/// A `dyn Trait` that means the same wherever it stands: in parentheses, and with a lifetime.
fn object(tokens: &[TokenTree]) -> Option<Tokens> {
    let object: TypeTraitObject =
        syn::parse2(stream(tokens)).ok().filter(|it: &TypeTraitObject| it.dyn_token.is_some())?;
    let has_lifetime = object.bounds.iter().any(|bound| matches!(bound, TypeParamBound::Lifetime(_)));
    let lifetime = (!has_lifetime).then(|| quote!(+ '_));
    Some(quote!((#object #lifetime)).into_iter().collect())
}

fn name_lifetimes(tokens: &[TokenTree], lifetimes: &mut Vec<Lifetime>) -> TokenStream {
    let fresh = |lifetimes: &mut Vec<Lifetime>| {
        let lifetime = Lifetime::new(&format!("'_{}", lifetimes.len()), Span::call_site());
        lifetimes.push(lifetime.clone());
        lifetime
    };
    let mut named = TokenStream::new();
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        match (token, tokens.get(at + 1)) {
            (_, Some(TokenTree::Ident(name))) if is_punct(Some(token), '\'') => {
                let lifetime = if name == "_" { fresh(lifetimes) } else { written(name, lifetimes) };
                lifetime.to_tokens(&mut named);
                at += 1;
            }
            (_, next) if is_punct(Some(token), '&') && !is_punct(next, '\'') => {
                let lifetime = fresh(lifetimes);
                named.extend(quote!(&#lifetime));
            }
            // In `fn(&T)` and `Fn(&T)`, an elided lifetime is the function's own.
            (TokenTree::Group(group), _) if !is_signature(tokens, at, group) => {
                let mut renamed = Group::new(group.delimiter(), name_lifetimes(&inside(group), lifetimes));
                renamed.set_span(group.span());
                renamed.to_tokens(&mut named);
            }
            _ => token.to_tokens(&mut named),
        }
        at += 1;
    }
    named
}

fn written(name: &Ident, lifetimes: &mut Vec<Lifetime>) -> Lifetime {
    let lifetime = Lifetime { apostrophe: name.span(), ident: name.clone() };
    if name != "static" && !lifetimes.contains(&lifetime) {
        lifetimes.push(lifetime.clone());
    }
    lifetime
}

fn is_signature(tokens: &[TokenTree], at: usize, group: &Group) -> bool {
    let before = at.checked_sub(1).and_then(|before| tokens.get(before));
    group.delimiter() == Delimiter::Parenthesis
        && ["fn", "Fn", "FnMut", "FnOnce"].iter().any(|word| is_word(before, word))
}

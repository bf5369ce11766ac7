//! Named trees that contain themselves, for which the compiler has only a long error about a cycle.

use proc_macro2::{Ident, TokenTree};

use super::Node;
use crate::errors::Errors;
use crate::parse::{Body, Item};
use crate::tokens::{is_punct, stream};

/// Reports each cycle among `items`, and breaks it.
pub fn check(items: &mut [Item<Node>], errors: &mut Errors) {
    for at in 0..items.len() {
        let name = items[at].name.clone();
        let leads_back = |ty: &&[TokenTree]| contains(items, ty, &name, &mut Vec::new());
        let Some(culprit) = held_types(&items[at]).into_iter().find(leads_back) else { continue };
        let advice = "to run a branch again, use `repeat` or `retry`, and to recurse, put it in a `Box`";
        errors.on(stream(culprit), format!("`{name}` cannot contain itself; {advice}"));
        match &mut items[at].body {
            Body::Enum(variants) => variants.iter_mut().for_each(|variant| variant.tree = errors.poisoned_type()),
            Body::Tree { tree, .. } => tree.walk_mut(&mut |node| {
                let types = node.code.iter_mut().filter_map(|code| code.ty.as_mut());
                types.for_each(|ty| *ty = errors.poisoned_type());
            }),
        }
    }
}

fn held_types(item: &Item<Node>) -> Vec<&[TokenTree]> {
    let mut types = Vec::new();
    match &item.body {
        Body::Enum(variants) => types.extend(variants.iter().map(|variant| variant.tree.as_slice())),
        Body::Tree { tree, .. } => {
            tree.walk(0, &mut |node, _| types.extend(node.code.iter().filter_map(|it| it.ty.as_deref())))
        }
    }
    types
}

/// Whether `ty` is the item `wanted`, or one of `items` that holds it.
fn contains<'a>(items: &'a [Item<Node>], ty: &[TokenTree], wanted: &Ident, seen: &mut Vec<&'a Ident>) -> bool {
    let is_it = |item: &&Item<Node>| matches!(ty, [TokenTree::Ident(first), ..] if *first == item.name);
    let Some(item) = items.iter().find(is_it).filter(|item| !is_punct(ty.get(1), ':') && !seen.contains(&&item.name))
    else {
        return false;
    };
    seen.push(&item.name);
    item.name == *wanted || held_types(item).into_iter().any(|ty| contains(items, ty, wanted, seen))
}

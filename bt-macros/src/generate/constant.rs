//! Which named trees can be built in a constant. Only the compiler knows whether a function is `const`,
//! so this goes by how each task, subtree and rule is written.

use proc_macro2::{Ident, TokenTree};

use crate::parse::{Binding, Body, Item, TreeParameter, literal};
use crate::tokens::{inside, is_any_punct, is_punct, is_whole_path, is_word, starts_with_pair, stream, unwrapped};
use crate::validate::{Node, Value};

/// The names of those `items` whose `new` is a `const fn`.
pub fn trees(items: &[Item<Node>]) -> Vec<&Ident> {
    let mut trees: Vec<_> = items.iter().map(|item| &item.name).collect();
    while let Some(item) = items.iter().find(|item| trees.contains(&&item.name) && !is_constant(item, &trees)) {
        trees.retain(|name| **name != item.name);
    }
    trees
}

fn is_constant(item: &Item<Node>, trees: &[&Ident]) -> bool {
    let Body::Tree { parameters, tree } = &item.body else { return false };
    let (known, mut is_constant) = (Known { parameters, trees }, true);
    tree.walk(0, &mut |node, _| {
        is_constant &= node.stored_code().is_none_or(|code| known.covers(&code.tokens))
            && !node.all_parameters().any(|parameter| matches!(parameter.value, Value::Kept(_)));
    });
    item.is_const || is_constant
}

struct Known<'a> {
    parameters: &'a [TreeParameter],
    trees: &'a [&'a Ident],
}

impl Known<'_> {
    /// Whether `tokens` are made of literals, constants, parameters, and structs and known trees of those.
    fn covers(&self, tokens: &[TokenTree]) -> bool {
        let tokens = unwrapped(tokens);
        let mut casts = tokens.split(|token| is_word(Some(token), "as"));
        let value = casts.next().unwrap_or_default();
        match value {
            _ if !casts.all(|ty| syn::parse2::<syn::TypePath>(stream(ty)).is_ok()) => false,
            [] => true,
            _ if is_whole_path(value) || literal(value).is_some_and(|(_, len)| len == value.len()) => true,
            [star, TokenTree::Ident(name)] => {
                // A reference may be coerced, by a call of `deref`.
                let is_value = |it: &Binding| it.name == *name && !is_punct(it.ty.first(), '&');
                is_punct(Some(star), '*') && self.parameters.iter().any(|it| is_value(&it.binding))
            }
            [path @ .., TokenTree::Group(fields)] if self.constructs(path) => {
                inside(fields).split(|token| is_any_punct(Some(token), ",;")).all(|field| match field {
                    [_, colon, value @ ..]
                        if is_punct(Some(colon), ':') && !starts_with_pair(&field[1..], ':', ':') =>
                    {
                        self.covers(value)
                    }
                    value => self.covers(value),
                })
            }
            _ => false,
        }
    }

    fn constructs(&self, path: &[TokenTree]) -> bool {
        match path {
            [] => true,
            [TokenTree::Ident(tree), _, _, new] if is_word(Some(new), "new") => self.trees.contains(&tree),
            _ => is_whole_path(path) && path[path.len() - 1].to_string().starts_with(char::is_uppercase),
        }
    }
}

//! The item forms: `struct Name(parameters) for Context = tree;` and `enum Name for Context { trees }`.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Generics, Visibility};

use super::cursor::{Cursor, starts_node};
use super::{
    Binding, Body, Item, Signature, Syntax, TreeParameter, Usage, Variant, checked_type, conditions, signature, tree,
};
use crate::errors::Errors;
use crate::tokens::{
    Tokens, angles_len, as_group, inside, is_punct, is_whole_path, is_word, stream, type_len, unwrapped,
};

fn is_item_word(token: &TokenTree) -> bool {
    is_word(Some(token), "struct") || is_word(Some(token), "enum")
}

/// Whether `tokens` are items. A `for` after a name gives away one that lacks its `struct`.
pub fn starts(tokens: &[TokenTree]) -> bool {
    let outside_tree = tokens.iter().take_while(|token| !is_punct(Some(token), '<') && !is_punct(Some(token), ','));
    tokens.iter().any(is_item_word) || outside_tree.skip(1).any(|token| is_word(Some(token), "for"))
}

pub fn items(tokens: &[TokenTree], errors: &mut Errors) -> Vec<Item<Syntax>> {
    let keywords = (1..tokens.len()).filter(|&at| is_item_word(&tokens[at]));
    let mut starts: Vec<_> = keywords.map(|keyword| head_start(&tokens[..keyword])).collect();
    starts.insert(0, 0);
    starts.push(tokens.len());
    starts.dedup();
    starts.windows(2).filter_map(|bounds| item(Cursor(&tokens[bounds[0]..bounds[1]]), errors)).collect()
}

/// Whether the token at `at` is among the attributes of an item.
pub fn is_at_head(tokens: &[TokenTree], at: usize) -> bool {
    (at..tokens.len())
        .find(|&keyword| is_item_word(&tokens[keyword]))
        .is_some_and(|keyword| head_start(&tokens[..keyword]) <= at)
}

/// Where the attributes and the visibility at the end of `tokens` start.
fn head_start(tokens: &[TokenTree]) -> usize {
    let tokens = &tokens[..tokens.len() - usize::from(is_word(tokens.last(), "const"))];
    let is_visibility =
        |tokens: &[TokenTree]| unwrapped(tokens).is_empty() || syn::parse2::<Visibility>(stream(tokens)).is_ok();
    let mut visibility = [2, 1].into_iter().filter_map(|len| tokens.len().checked_sub(len));
    let mut start = visibility.find(|&at| is_visibility(&tokens[at..])).unwrap_or(tokens.len());
    while matches!(&tokens[..start], [.., hash, TokenTree::Group(_)] if is_punct(Some(hash), '#')) {
        start -= 2;
    }
    start
}

fn item(mut rest: Cursor<'_>, errors: &mut Errors) -> Option<Item<Syntax>> {
    let head = rest.take(rest.iter().position(is_item_word).or_else(|| name_position(&rest)).unwrap_or(0));
    let is_const = is_word(head.last(), "const");
    let head = &head[..head.len() - usize::from(is_const)];
    let has_keyword = rest.first().is_some_and(is_item_word);
    let keyword = rest.take(has_keyword.into()).first();
    let Some(Ok(name)) = rest.first().map(|name| syn::parse2::<Ident>(name.clone().into())) else {
        errors.on(keyword.or(rest.first()), "expected a named tree; write `struct Name for Context = tree;`");
        return None;
    };
    let parse_head = |input: ParseStream<'_>| Ok((input.call(Attribute::parse_outer)?, input.parse()?));
    let parsed = parse_head.parse2(stream(head));
    if !has_keyword || parsed.is_err() {
        errors.on(&name, format!("a named tree is written `struct {name} for Context = tree;`"));
        // Without a `for`, this is not even a try at one.
        name_position(&rest)?;
    }
    let (attributes, visibility) = parsed.unwrap_or((Vec::new(), Visibility::Inherited));
    rest.take(1);
    let generics = rest.take(angles_len(&rest).unwrap_or(0));
    let ((generics, signature), body) = if is_word(keyword, "enum") {
        enum_body(&name, generics, rest, errors)
    } else {
        struct_body(&name, generics, rest, errors)
    };
    Some(Item { attributes, visibility, is_const, name, generics, signature, body })
}

/// Where the name is that stands before the first `for`.
fn name_position(tokens: &[TokenTree]) -> Option<usize> {
    let word = tokens.iter().position(|token| is_word(Some(token), "for"))?;
    tokens[..word].iter().rposition(|token| matches!(token, TokenTree::Ident(_)))
}

fn poisoned(errors: &Errors) -> (Generics, Signature) {
    (Generics::default(), Signature::poisoned(errors))
}

fn struct_body(
    name: &Ident,
    generics: &[TokenTree],
    mut rest: Cursor<'_>,
    errors: &mut Errors,
) -> ((Generics, Signature), Body<Syntax>) {
    let usage = format!("struct {name} for Context = tree;");
    let list = as_group(rest.first(), Delimiter::Parenthesis).cloned();
    rest.take(list.is_some().into());
    let parameters = list.iter().flat_map(split).map(|tokens| parameter(&tokens, errors)).collect();
    let mut header = 0;
    while header < rest.len() && !is_punct(rest.get(header), '=') {
        header += type_len(&rest[header..]).max(1);
    }
    let header = Cursor(rest.take(header));
    if !rest.eat('=') {
        errors.on(name, format!("`{name}` needs a tree after `=`; write `{usage}`"));
        return (poisoned(errors), Body::Tree { parameters, tree: Syntax::default() });
    }
    let head = signature::of_item(name, generics, header, &usage, errors);
    let tree = tree(rest.take(tree_len(&rest)), name.span(), 0, errors);
    expect_end(rest, errors);
    (head, Body::Tree { parameters, tree })
}

/// The length of a tree up to its `;`. One that was typed for a comma stays inside.
fn tree_len(tokens: &[TokenTree]) -> usize {
    let mut open = 0;
    let is_end = |(at, token): (usize, &TokenTree)| {
        open += i64::from(is_punct(Some(token), '<')) - i64::from(is_punct(Some(token), '>'));
        is_punct(Some(token), ';') && (open <= 0 || at + 1 == tokens.len())
    };
    tokens.iter().enumerate().position(is_end).unwrap_or(tokens.len())
}

fn expect_end(mut rest: Cursor<'_>, errors: &mut Errors) {
    rest.eat(';');
    if let Some(stray) = rest.first() {
        errors.on(stray, "expected `struct` or `enum`; anything else goes outside `bt!`");
    }
}

/// The entries of a list of parameters or variants.
fn split(group: &Group) -> Vec<Tokens> {
    let (tokens, mut entries) = (inside(group), Vec::new());
    let mut rest = Cursor(&tokens);
    while !rest.is_empty() {
        let mut len = type_len(&rest).max(1);
        while len < rest.len() && !is_punct(rest.get(len), ',') {
            len += type_len(&rest[len..]).max(1);
        }
        entries.push(rest.take(len).to_vec());
        rest.eat(',');
    }
    entries
}

fn parameter(tokens: &[TokenTree], errors: &mut Errors) -> TreeParameter {
    match tokens {
        // Bevy's users write this by habit. A parameter's entities are mapped without it.
        [hash, TokenTree::Group(attribute), rest @ ..]
            if is_punct(Some(hash), '#') && attribute.stream().to_string() == "entities" && !rest.is_empty() =>
        {
            parameter(rest, errors)
        }
        [word, rest @ ..] if is_word(Some(word), "mut") && !rest.is_empty() => {
            TreeParameter { binding: binding(rest, errors), usage: Usage::Written }
        }
        _ => TreeParameter { binding: binding(tokens, errors), usage: Usage::Read },
    }
}

fn binding(tokens: &[TokenTree], errors: &mut Errors) -> Binding {
    const USAGE: &str = "a parameter is written `name: Type`";
    let as_name = |token: &TokenTree| syn::parse2::<Ident>(token.clone().into()).ok();
    match (as_name(&tokens[0]), is_punct(tokens.get(1), ':')) {
        (Some(name), true) => Binding { ty: checked_type(&tokens[2..], name.span(), USAGE, errors), name },
        _ => {
            errors.on(stream(tokens), USAGE);
            let name = tokens.iter().find_map(as_name).unwrap_or_else(|| Ident::new("unnamed", Span::mixed_site()));
            Binding { name, ty: errors.poisoned_type() }
        }
    }
}

fn enum_body(
    name: &Ident,
    generics: &[TokenTree],
    mut rest: Cursor<'_>,
    errors: &mut Errors,
) -> ((Generics, Signature), Body<Syntax>) {
    let usage = format!("enum {name} for Context {{ Variant(NamedTree), ... }}");
    let is_list = |token| as_group(Some(token), Delimiter::Brace).is_some();
    let header = Cursor(rest.take(rest.0.iter().position(is_list).unwrap_or(rest.len())));
    let mut entries = rest.group().map(split).unwrap_or_default();
    entries.retain(|tokens| !conditions::leave_out(tokens));
    let variants: Vec<_> = entries.iter().filter_map(|tokens| variant(tokens, errors)).collect();
    if entries.is_empty() {
        errors.on(name, format!("`{name}` needs its trees; write `{usage}`"));
    }
    expect_end(rest, errors);
    if variants.is_empty() {
        return (poisoned(errors), Body::Tree { parameters: Vec::new(), tree: Syntax::default() });
    }
    (signature::of_item(name, generics, header, &usage, errors), Body::Enum(variants))
}

/// `Name(Type)`, or `path::Name` for `Name(path::Name)`.
fn variant(tokens: &[TokenTree], errors: &mut Errors) -> Option<Variant> {
    const USAGE: &str = "a variant holds one named tree; write `Variant(NamedTree)`, or `NamedTree` for both";
    let parse = |input: ParseStream<'_>| Ok((input.call(Attribute::parse_outer)?, input.parse()?, input.parse()?));
    let Ok((attributes, name, rest)): syn::Result<(_, Ident, TokenStream)> = parse.parse2(stream(tokens)) else {
        errors.on(stream(tokens), USAGE);
        return None;
    };
    let rest = Tokens::from_iter(rest);
    let path = [&[name.clone().into()], rest.as_slice()].concat();
    if let Some(TokenTree::Ident(last)) = path.last().filter(|_| is_whole_path(&path)) {
        return Some(Variant { attributes, name: last.clone(), tree: path });
    }
    let tree = match (rest.len(), as_group(rest.first(), Delimiter::Parenthesis).map(split).as_deref()) {
        (1, Some([ty])) if !starts_node(ty) => checked_type(ty, name.span(), USAGE, errors),
        _ => {
            errors.on(stream(tokens), USAGE);
            errors.poisoned_type()
        }
    };
    Some(Variant { attributes, name, tree })
}

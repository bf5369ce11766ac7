//! Valid trees, damaged token by token: the macro never panics, and gives Rust or an error on the input.

use std::panic::catch_unwind;

use fastrand::Rng;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;
use syn::parse::Parser;

use super::{errors_in, expand, expand_for};
use crate::errors::Errors;
use crate::parse::{self, Body, Input};
use crate::tokens::{Tokens, inside, stream};
use crate::validate::{self, Arm, Node, Value};

const TREES: &[&str] = &[
    r#"selector<"top", sequence<cond(!near), act("hit", |c| c.hp -= 1)>, task(Chase::new(3)), tree(Sub::new())>"#,
    "<mem_sequence<wait<1.5s>, random_wait<1s, PAUSE>, wait_ticks<{ N + 1 }>, timeout<{ |c: &C| c.limit }, running>,>>",
    "utility<margin = 0.1, score<|c| c.hp < 3, invert<act(f::<A, B>)>>, score<-1, once<act(<T as U>::g)>>>",
    "switch<on(mood), case<Mood::Angry(n) if n > 5, repeat<forever, act(f)>>, case<1.., success>, case<_, failure>>",
    "with<path: Vec<u8>, from(plan), for_each<post: u8, from(|c| path.iter()), task(Walk { to: *post })>>",
    "random_selector<weight<3, chance<0.5, act(f)>>, at_least<1, guard<cond(c), act(f)>, custom<rule(R), act(g)>>>",
    "if_else<cond(c), service<1s, act(f), task(|c| -> T { t })>, finally<act(g), tree(bt!(retry<2, act(h)>))>>",
];

/// `@` stands for a tree.
const FORMS: &[&str] = &[
    "@",
    "for Ctx<'_> = @",
    "#[derive(Clone)] pub struct Ai(speed: f32, name: &'static str) for Ctx<'_> = @;",
    "struct Ai for impl Clock = @; pub(crate) enum Any for Game { Ai, Other(a::B) }",
];

const SPARE_TOKENS: &str = r#"< > , ; : = ! | - . # & _ 0 1s 1e99 "label" 'c' 'a () {} [] x r#x self for struct enum
    pub impl dyn as move forever margin sequence act task tree wait success weight score case on from with"#;

const ROUNDS: u64 = 1500;

fn tokens_of(source: &str) -> Tokens {
    source.parse::<TokenStream>().unwrap().into_iter().collect()
}

fn mutate(tokens: &mut Tokens, spare: &[TokenTree], rng: &mut Rng) {
    let spare_token = spare[rng.usize(..spare.len())].clone();
    if tokens.is_empty() {
        return tokens.push(spare_token);
    }
    let (at, other) = (rng.usize(..tokens.len()), rng.usize(..tokens.len()));
    match (rng.u8(..10), tokens[at].clone()) {
        (0..4, TokenTree::Group(group)) => {
            let mut inner = inside(&group);
            mutate(&mut inner, spare, rng);
            tokens[at] = Group::new(group.delimiter(), stream(&inner)).into();
        }
        (4, TokenTree::Group(group)) => drop(tokens.splice(at..=at, group.stream())),
        (0 | 5, _) => drop(tokens.remove(at)),
        (1 | 6, _) => tokens.insert(at, spare_token),
        (2 | 7, _) => tokens[at] = spare_token,
        (3, token) => tokens.insert(other, token),
        (4, token) => {
            let delimiter = [Delimiter::Parenthesis, Delimiter::Brace, Delimiter::Bracket][rng.usize(..3)];
            tokens[at] = Group::new(delimiter, token.into()).into();
        }
        (8, _) => tokens.swap(at, other),
        _ => tokens.truncate(at.max(other)),
    }
}

/// Whether the Rust code in a tree is well formed. The macro passes it on unread, for the compiler to judge.
fn is_rust(tree: &Node) -> bool {
    let is_expression = |tokens: &[TokenTree]| syn::parse2::<syn::Expr>(stream(tokens)).is_ok();
    let is_value = |value: &Value| match value {
        Value::Path(tokens) | Value::Function(tokens) => is_expression(tokens),
        Value::Expression(block) => is_expression(&[block.clone().into()]),
        _ => true,
    };
    let is_arm = |arm: &Arm| match arm {
        Arm::Weight(parameter) | Arm::Score(parameter) => is_value(&parameter.value),
        Arm::Case(pattern) => syn::parse2::<syn::Arm>(quote!(#(#pattern)* => 0,)).is_ok(),
    };
    tree.code.iter().all(|code| is_expression(&code.tokens))
        && tree.parameters.iter().all(|parameter| is_value(&parameter.value))
        && tree.arm.iter().all(is_arm)
        && tree.children.iter().all(is_rust)
}

fn has_only_rust(source: &str) -> bool {
    let errors = &mut Errors::default();
    match validate::input(parse::input(&tokens_of(source), errors), errors) {
        Input::Inline { tree, .. } => is_rust(&tree),
        Input::Items(items) => {
            items.iter().all(|item| !matches!(&item.body, Body::Tree { tree, .. } if !is_rust(tree)))
        }
    }
}

/// Whether `source` was accepted, or how the macro failed on it.
fn outcome(source: &str) -> Result<bool, String> {
    let expansion = catch_unwind(|| expand(source)).map_err(|_| "the macro panicked")?;
    catch_unwind(|| expand_for(source, true)).map_err(|_| "the macro panicked for an editor")?;
    let errors = errors_in(expansion.clone());
    // The source starts on line 2. A tree that is absent has no token to point at.
    if let Some(lost) = errors.iter().find(|error| error.span().start().line < 2 && !error.value().contains("is empty"))
    {
        return Err(format!("`{}` points at no token", lost.value()));
    }
    match syn::Block::parse_within.parse2(expansion) {
        Err(error) if has_only_rust(source) => Err(format!("the expansion is not Rust: {error}")),
        _ => Ok(errors.is_empty()),
    }
}

#[test]
fn a_damaged_tree_gives_an_expansion_or_a_spanned_error() {
    let sources: Vec<_> = FORMS.iter().flat_map(|form| TREES.iter().map(|tree| form.replace('@', tree))).collect();
    for source in &sources {
        assert!(has_only_rust(source) && outcome(source) == Ok(true), "{source}");
    }
    let (spare, mut accepted) = (tokens_of(SPARE_TOKENS), 0);
    for seed in 0..ROUNDS {
        let rng = &mut Rng::with_seed(seed);
        let mut tokens = tokens_of(&sources[rng.usize(..sources.len())]);
        for _ in 0..rng.u8(1..4) {
            mutate(&mut tokens, &spare, rng);
        }
        let source = stream(&tokens).to_string();
        // A lifetime's quote without its name never gets past the compiler's lexer.
        if source.parse::<TokenStream>().is_ok() {
            accepted += u64::from(outcome(&source).unwrap_or_else(|fault| panic!("seed {seed}: {fault}\n{source}")));
        }
    }
    assert!((1..ROUNDS / 2).contains(&accepted), "{accepted} damaged trees were accepted");
}

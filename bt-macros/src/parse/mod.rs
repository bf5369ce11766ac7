//! Stage one: tokens to syntax. It knows brackets and commas, but not what each node takes.

mod arg;
pub mod conditions;
mod cursor;
mod item;
mod signature;
mod tree;
mod unclosed;
mod word;

use proc_macro2::{Group, Ident, Literal, Span, TokenTree};

pub use self::arg::literal;
use self::cursor::Cursor;
use self::tree::tree;
use crate::errors::Errors;
use crate::kinds::Kind;
use crate::tokens::{Tokens, is_type, stream};

/// The input of `bt!`, whose trees are of the type `T`: first [`Syntax`], then checked nodes.
pub enum Input<T> {
    Inline { signature: Option<Signature>, tree: T },
    Items(Vec<Item<T>>),
}

/// A `struct` or an `enum`.
pub struct Item<T> {
    pub attributes: Vec<syn::Attribute>,
    pub visibility: syn::Visibility,
    /// Whether it is a `const struct`.
    pub is_const: bool,
    pub name: Ident,
    pub generics: syn::Generics,
    pub signature: Signature,
    pub body: Body<T>,
}

/// `for Context -> Output`.
pub struct Signature {
    pub context: Tokens,
    /// The `Result` of a tree that declares an error type.
    pub output: Option<Tokens>,
}

impl Signature {
    fn poisoned(errors: &Errors) -> Self {
        Self { context: errors.poisoned_type(), output: None }
    }
}

/// A parameter of a named tree.
#[derive(Clone)]
pub struct TreeParameter {
    pub binding: Binding,
    pub usage: Usage,
}

/// What becomes of one. The parser knows only the first two.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Usage {
    /// The tree reads it whenever it needs it.
    Read,
    /// It is `mut`, and so like a branch value.
    Written,
    /// Something that is built once, with the tree, is made from it, so a change would not reach that.
    Fixed,
    /// It is a tree, a task or a rule, and moves into its node.
    Moved,
}

pub enum Body<T> {
    Tree { parameters: Vec<TreeParameter>, tree: T },
    Enum(Vec<Variant>),
}

pub struct Variant {
    pub attributes: Vec<syn::Attribute>,
    pub name: Ident,
    pub tree: Tokens,
}

/// `name: Type`.
#[derive(Clone)]
pub struct Binding {
    pub name: Ident,
    pub ty: Tokens,
}

/// A tree as it was written.
#[derive(Clone, Default)]
pub struct Syntax {
    /// One, unless there was an error.
    pub roots: Vec<Arg>,
    /// False if the brackets do not pair up, which makes counts of children meaningless.
    pub balanced: bool,
}

/// One thing between angle brackets.
#[derive(Clone)]
pub enum Arg {
    /// A word, with or without brackets. A bare one may also be the name of a constant.
    Word(Word),
    Literal {
        negative: bool,
        literal: Literal,
    },
    /// A path of several segments.
    Path(Tokens),
    /// `{ ... }`, or an expression from a user's macro.
    Block(Group),
    /// The code of a `score`, or the pattern of a `case`.
    Raw(Tokens),
    /// An expression that lacks its braces, or its leaf.
    Loose(Tokens),
    Binding(Binding),
    /// `name = value`.
    Setting(Ident, Box<Arg>),
    /// Its error has been reported.
    Invalid(Span),
}

#[derive(Clone)]
pub struct Word {
    pub name: Ident,
    /// What is in `<...>`.
    pub args: Option<Vec<Arg>>,
    /// The `(...)`.
    pub code: Option<Group>,
    /// Whether it had the wrong kind of brackets.
    pub broken: bool,
}

impl Arg {
    pub fn span(&self) -> Span {
        match self {
            Self::Word(Word { name, .. }) | Self::Binding(Binding { name, .. }) | Self::Setting(name, _) => name.span(),
            Self::Literal { literal, .. } => literal.span(),
            Self::Path(tokens) | Self::Raw(tokens) | Self::Loose(tokens) => {
                tokens.last().map_or_else(Span::call_site, TokenTree::span)
            }
            Self::Block(group) => group.span(),
            Self::Invalid(span) => *span,
        }
    }

    /// The text of a string literal.
    pub fn label(&self) -> Option<String> {
        let Self::Literal { negative: false, literal } = self else { return None };
        let syn::Lit::Str(label) = syn::Lit::new(literal.clone()) else { return None };
        Some(label.value())
    }

    pub fn is_called(&self, name: &str) -> bool {
        matches!(self, Self::Word(word) if word.name == name)
    }

    /// Whether it is not written as a node. A variable may well be called `delay` or `limit`.
    pub fn is_value(&self) -> bool {
        let Self::Word(word) = self else { return true };
        word.args.is_none() && word.code.is_none() && !Kind::named(&word.name.to_string()).is_some_and(Kind::is_bare)
    }
}

pub fn input(tokens: &[TokenTree], errors: &mut Errors) -> Input<Syntax> {
    if tokens.is_empty() {
        // Without a block around it, the error fits both where an item and where an expression belongs.
        errors.at(Span::call_site(), tree::EMPTY);
        return Input::Items(Vec::new());
    }
    if item::starts(tokens) {
        return Input::Items(item::items(tokens, errors));
    }
    let (signature, tree) = inline(tokens, Span::call_site(), 0, errors);
    Input::Inline { signature, tree }
}

/// An inline tree, which starts `depth` levels down, and its signature if that is written.
pub fn inline(tokens: &[TokenTree], place: Span, depth: usize, errors: &mut Errors) -> (Option<Signature>, Syntax) {
    let (mut rest, errors_before) = (Cursor(tokens), errors.count());
    let signature = signature::parse(&mut rest, errors);
    if signature.is_some() && !rest.eat('=') {
        if errors.count() == errors_before {
            errors.on(&tokens[0], "the tree follows its context after `=`; write `for Context = tree`");
        }
        return (Some(Signature::poisoned(errors)), Syntax::default());
    }
    (signature, tree(&rest, place, depth, errors))
}

/// `tokens` if they are a type. If not, the `problem` is reported, at `place` if there are none.
pub fn checked_type(tokens: &[TokenTree], place: Span, problem: &str, errors: &mut Errors) -> Tokens {
    match tokens {
        _ if is_type(tokens) => return tokens.to_vec(),
        [] => errors.at(place, problem),
        _ => errors.on(stream(tokens), problem),
    }
    errors.poisoned_type()
}

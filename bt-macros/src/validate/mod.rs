//! Stage two: syntax to a valid tree. What is wrong is reported and replaced by a stand-in.

mod args;
mod arm;
mod case;
mod code;
mod cycle;
mod item;
mod literal;
mod logic;
mod node;
mod parameter;
mod type_name;
mod unknown;

use proc_macro2::{Group, Ident, Span, TokenTree};

pub use self::case::{Bound, unguarded};
pub use self::item::COMPARISONS;
use self::item::Template;
use crate::errors::Errors;
use crate::kinds::{Kind, Measure, Memory};
use crate::parse::{Binding, Input, Syntax, TreeParameter};
use crate::scope::uses;
use crate::tokens::{Tokens, mentions, stream};

/// The compiler gives up at 128 levels of types, and needs some for the code around a tree.
const MAX_DEPTH: usize = 96;

/// A node that has all that its kind takes.
pub struct Node {
    pub kind: Kind,
    pub span: Span,
    pub label: String,
    /// In the order of the kind's arguments; for `utility`, the margin if there is one.
    pub parameters: Vec<Parameter>,
    /// What stands in the parentheses of a leaf, or of an `on`, `from` or `rule`.
    pub code: Option<Code>,
    pub binding: Option<Binding>,
    pub arm: Option<Arm>,
    /// What its `case` binds for it.
    pub bound: Option<Bound>,
    /// What a `cooldown` counts from.
    pub from: Moment,
    pub children: Vec<Node>,
    /// Whether it stands in for something that had an error, so that nothing can be proved of it.
    pub stand_in: bool,
}

pub struct Code {
    pub tokens: Tokens,
    /// Whether it is the `f` of `cond(!f)`.
    pub negated: bool,
    /// The type of a task, subtree, composite or future in a named tree.
    pub ty: Option<Tokens>,
    /// Whether it gives a task or a subtree that is built on each entry.
    pub on_entry: bool,
    /// Whether it is a list that cannot change during a run.
    pub is_fixed: bool,
    /// Whether it makes a future.
    pub is_future: bool,
    /// Whether a parameter of the tree moves into it.
    pub is_given: bool,
    /// The branch values that get a field of the task or the subtree when that finishes.
    pub results: Vec<(Ident, TokenTree)>,
}

impl Code {
    fn function(tokens: Tokens) -> Self {
        Self {
            tokens,
            negated: false,
            ty: None,
            on_entry: false,
            is_fixed: false,
            is_future: false,
            is_given: false,
            results: Vec::new(),
        }
    }
}

/// A moment in a child's run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    Success,
    Finish,
    Start,
}

impl Moment {
    /// How it is written, unless it is the default.
    pub fn setting(self) -> Option<&'static str> {
        match self {
            Self::Success => None,
            Self::Finish => Some("from = finish"),
            Self::Start => Some("from = start"),
        }
    }
}

/// What a node is wrapped in for its parent's sake.
pub enum Arm {
    Weight(Parameter),
    Score(Parameter),
    Case(Tokens),
}

pub struct Parameter {
    pub measure: Measure,
    pub value: Value,
    /// As it was written; empty after an error.
    pub text: String,
    pub span: Span,
}

impl Parameter {
    fn is_stand_in(&self) -> bool {
        self.text.is_empty()
    }
}

pub enum Value {
    Count(u32),
    Forever,
    Nanos(u128),
    Number(f32),
    /// A path to a constant or a variable.
    Path(Tokens),
    /// `{ expression }`, with its braces.
    Expression(Group),
    /// One that is evaluated once, when the tree is built.
    Kept(Group),
    /// A function of the context.
    Function(Tokens),
}

impl Node {
    fn new(kind: Kind, span: Span) -> Self {
        Self {
            kind,
            span,
            label: String::new(),
            parameters: Vec::new(),
            code: None,
            binding: None,
            arm: None,
            bound: None,
            from: Moment::Success,
            children: Vec::new(),
            stand_in: false,
        }
    }

    /// Stands in for a broken node, and keeps its children so that they are still checked.
    fn stand_in(span: Span, children: Vec<Self>) -> Self {
        let kind = if children.is_empty() { Kind::Success } else { Kind::Sequence };
        Self { children, stand_in: true, ..Self::new(kind, span) }
    }

    /// Takes in siblings that had no place, under a stand-in.
    fn adopt(&mut self, mut siblings: Vec<Self>) {
        if !siblings.is_empty() {
            let (arm, bound) = (self.arm.take(), self.bound.take());
            siblings.insert(0, std::mem::replace(self, Self::new(Kind::Success, self.span)));
            *self = Self { arm, bound, ..Self::stand_in(self.span, siblings) };
        }
    }

    /// The value of the first parameter.
    pub fn value(&self) -> Option<&Value> {
        self.parameters.first().map(|parameter| &parameter.value)
    }

    /// Its own, and its weight or score.
    pub fn all_parameters(&self) -> impl Iterator<Item = &Parameter> {
        let arm = match &self.arm {
            Some(Arm::Score(parameter) | Arm::Weight(parameter)) => Some(parameter),
            _ => None,
        };
        self.parameters.iter().chain(arm)
    }

    /// The code of a task, subtree or rule that is built with the tree.
    pub fn stored_code(&self) -> Option<&Code> {
        let holds = matches!(self.kind.row().memory, Memory::Task | Memory::Tree | Memory::Rule);
        self.code.as_ref().filter(|code| holds && !code.on_entry)
    }

    pub fn binds_cases(&self) -> bool {
        self.children.iter().any(|child| child.bound.is_some())
    }

    /// Whether code in or below the node uses the variable `name` from above it.
    fn uses(&self, name: &Ident) -> bool {
        let in_parameter = |parameter: &Parameter| match &parameter.value {
            Value::Path(tokens) | Value::Function(tokens) => uses(tokens, name),
            Value::Expression(block) => uses(&[block.clone().into()], name),
            _ => false,
        };
        let in_child = |child: &Self| match &child.arm {
            Some(Arm::Case(pattern)) => {
                !case::names(pattern).contains(name) && (mentions(pattern, name) || child.uses(name))
            }
            _ => child.uses(name),
        };
        self.code.as_ref().is_some_and(|code| uses(&code.tokens, name))
            || self.all_parameters().any(in_parameter)
            || self.binding.as_ref().is_none_or(|binding| binding.name != *name) && self.children.iter().any(in_child)
    }

    fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        self.children.iter_mut().for_each(|child| child.walk_mut(visit));
    }

    /// This node and all below it, in the order they are written.
    pub fn walk<'a>(&'a self, depth: usize, visit: &mut impl FnMut(&'a Self, usize)) {
        visit(self, depth);
        for child in &self.children {
            child.walk(depth + 1, visit);
        }
    }
}

pub fn input(input: Input<Syntax>, errors: &mut Errors) -> Input<Node> {
    match input {
        Input::Inline { signature, tree } => Input::Inline { signature, tree: Checker::new(false, errors).tree(tree) },
        Input::Items(items) => Input::Items(item::items(items, errors)),
    }
}

/// Checks one tree. Its methods are spread over the files of this module.
struct Checker<'a> {
    errors: &'a mut Errors,
    /// A named tree must also be able to name the types of its values.
    is_named: bool,
    /// See [`Syntax::balanced`].
    balanced: bool,
    depth: usize,
    /// The values that can change as the tree runs, outermost first, and whether its code may change them.
    in_scope: Vec<(Ident, bool)>,
    parameters: Vec<TreeParameter>,
    generics: syn::Generics,
    /// The generic trees of the same `bt!`.
    templates: &'a [Template],
}

impl<'a> Checker<'a> {
    fn new(is_named: bool, errors: &'a mut Errors) -> Self {
        Self {
            errors,
            is_named,
            balanced: true,
            depth: 0,
            in_scope: Vec::new(),
            parameters: Vec::new(),
            generics: syn::Generics::default(),
            templates: &[],
        }
    }

    fn enter(&mut self, name: &Ident, is_mutable: bool) {
        self.in_scope.push((name.clone(), is_mutable));
    }

    /// The first of those values that `tokens` use.
    fn value_in(&self, tokens: &[TokenTree]) -> Option<&Ident> {
        self.in_scope.iter().map(|(name, _)| name).find(|name| uses(tokens, name))
    }

    fn tree(mut self, syntax: Syntax) -> Node {
        let root = self.root(syntax);
        let mut too_deep = None;
        root.walk(1, &mut |node, depth| too_deep = too_deep.or((depth > MAX_DEPTH).then_some(node.span)));
        if let Some(span) = too_deep {
            let problem = "the tree is nested too deeply here; move a branch to a tree of its own and use `tree(...)`";
            self.errors.at(span, problem);
            return Node::stand_in(span, Vec::new());
        }
        if self.balanced {
            logic::check(&root, self.errors);
        }
        root
    }

    /// `ty`, if the tree can hold a value of it.
    fn storable(&mut self, ty: Tokens) -> Tokens {
        let Some(problem) = type_name::obstacle(&ty, &self.generics).filter(|_| self.is_named) else {
            return ty;
        };
        self.errors.on(stream(&ty), problem);
        self.errors.poisoned_type()
    }

    fn root(&mut self, syntax: Syntax) -> Node {
        self.balanced &= syntax.balanced;
        match <[_; 1]>::try_from(syntax.roots) {
            Ok([root]) => self.node(root),
            Err(roots) => Node::stand_in(Span::call_site(), self.salvage(roots.into_iter())),
        }
    }
}

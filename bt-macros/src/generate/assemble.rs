//! The tree's value: nested node structs, and how its flow reaches what they hold.

use std::collections::HashMap;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote_spanned};

use super::checks::Checks;
use super::code::{Purpose, Spelling};
use super::context::Context;
use super::state::{self, sort_idle, sort_type};
use super::{Core, code, generated, hidden};
use crate::kinds::{Argument, Kind, Measure, Memory};
use crate::lower::{self, Branch, Machine, Number, Sort};
use crate::parse::Binding;
use crate::tokens::{Tokens, stream};
use crate::validate::{Arm, Code};

/// Something of the user's that a part holds, or a part below it. Its type is a parameter of the part's impls.
#[derive(Clone)]
pub struct Held {
    pub ty: Ident,
    pub place: TokenStream,
    /// What the flow needs of that type.
    pub bound: TokenStream,
}

/// How the flow reaches what one node holds.
#[derive(Default)]
pub struct Contents {
    /// An expression for each parameter, for the node's code, and for each child's weight or score.
    pub parameters: Vec<TokenStream>,
    pub code: TokenStream,
    pub arms: Vec<TokenStream>,
    /// Its task, subtree or rule.
    pub stored: Option<Held>,
    /// What compares the items of its list.
    pub comparer: TokenStream,
    /// The places of what it keeps until a reset.
    pub lasting: Vec<TokenStream>,
}

/// The type of a part, which is an alias in the tree's module.
#[derive(Default)]
pub struct PartType {
    pub parameters: Vec<Ident>,
    /// What a named tree has for each.
    arguments: Vec<TokenStream>,
    /// What the flow needs of them and of the context.
    pub bounds: Vec<TokenStream>,
    /// The parts below it, as the variables that hold them while it is built.
    below: Vec<(Ident, Ident)>,
    /// The part as its parent holds it.
    pub held: Option<Held>,
}

/// A name that code can use.
#[derive(Clone)]
pub struct InScope {
    pub binding: Binding,
    /// Its type within the impls.
    pub ty: TokenStream,
    pub source: ValueSource,
}

#[derive(Clone)]
pub enum ValueSource {
    /// A place that is only read.
    Place(TokenStream),
    /// The slot of the node with this number.
    Slot(usize, Number),
}

/// The fields of one node's struct.
pub struct Fields {
    /// The place of the node.
    node: TokenStream,
    /// A leaf has its one field without a tuple around it.
    is_bare: bool,
    types: Vec<TokenStream>,
    values: Vec<TokenStream>,
}

impl Fields {
    fn next_place(&self) -> TokenStream {
        let (node, index) = (&self.node, Literal::usize_unsuffixed(self.types.len()));
        if self.is_bare { code!(#node.0) } else { code!(#node.0.#index) }
    }

    /// Gives the place of the new field.
    fn push(&mut self, ty: TokenStream, value: TokenStream) -> TokenStream {
        let place = self.next_place();
        self.types.push(ty);
        self.values.push(value);
        place
    }

    fn joined(&self, fields: &[TokenStream]) -> TokenStream {
        match fields {
            [one] if self.is_bare => one.clone(),
            _ => code!((#(#fields,)*)),
        }
    }
}

pub struct Assembly<'a> {
    pub core: Core<'a>,
    pub machine: &'a Machine<'a>,
    pub checks: Checks<'a>,
    /// The context as impls name it.
    pub context: Context,
    pub is_named: bool,
    /// Holds the types that need no name of the user's.
    pub module: Ident,
    pub module_items: TokenStream,
    /// The functions that hold a named tree's code.
    pub functions: TokenStream,
    pub contents: HashMap<Number, Contents>,
    pub parts: HashMap<usize, PartType>,
    /// The part that is being assembled.
    part: PartType,
    /// Outermost first.
    pub scope: Vec<InScope>,
    pub names: usize,
}

impl<'a> Assembly<'a> {
    pub fn new(machine: &'a Machine<'a>, checks: Checks<'a>, context: Context, name: Option<&Ident>) -> Self {
        Self {
            core: checks.core,
            machine,
            checks,
            context,
            is_named: name.is_some(),
            module: name.map_or(hidden("tree"), |name| format_ident!("__bt_{}", name, span = Span::call_site())),
            module_items: TokenStream::new(),
            functions: TokenStream::new(),
            contents: HashMap::new(),
            parts: HashMap::new(),
            part: PartType::default(),
            scope: Vec::new(),
            names: 0,
        }
    }

    /// The type of a named tree's nodes, and the nodes.
    pub fn nodes(&mut self, parameters: &[Binding]) -> (TokenStream, TokenStream) {
        self.scope.extend(parameters.iter().enumerate().map(|(at, binding)| {
            let (state, at) = (hidden("state"), Literal::usize_unsuffixed(at));
            let source = ValueSource::Place(code!(#state.parameters.#at));
            InScope { binding: binding.clone(), ty: stream(&binding.ty), source }
        }));
        self.part(&self.machine.root, 0)
    }

    /// A part has the parts below it beside its nodes, which keeps a deep tree's type within the compiler's limit.
    fn part(&mut self, branch: &'a Branch<'a>, index: usize) -> (TokenStream, TokenStream) {
        let outer = std::mem::take(&mut self.part);
        let (ty, value) = self.node(branch, code!(self.0));
        let part = std::mem::replace(&mut self.part, outer);
        let (core, module, alias, name) = (self.core, &self.module, part_alias(index), format_ident!("Part{index}"));
        let PartType { parameters, arguments, below, .. } = &part;
        let (variables, types): (Vec<_>, Vec<_>) = below.iter().cloned().unzip();
        let derives = state::derives(core);
        self.module_items.extend(code! {
            #derives
            pub(super) struct #name<Nodes, #(#types),*>(pub(super) Nodes, #(pub(super) #types),*);
            pub(super) type #alias<#(#parameters),*> = #name<#ty, #(#types),*>;
        });
        let assembled = (
            code!(#module::#alias<#(#arguments),*>),
            code!({ #(let #variables;)* #module::#name(#value, #(#variables),*) }),
        );
        self.parts.insert(index, part);
        assembled
    }

    fn child(&mut self, child: &'a Branch<'a>, fields: &mut Fields) {
        let Some(index) = child.part else {
            let (ty, value) = self.node(child, fields.next_place());
            fields.push(ty, value);
            return;
        };
        let (ty, value) = self.part(child, index);
        let (variable, field) = (hidden(&format!("part{index}")), Literal::usize_unsuffixed(self.part.below.len() + 1));
        let (core, context, state) = (self.core, &self.context.in_bounds, self.state_in_impls());
        let bound = code!(#core::engine::Flow<#context, #state>);
        let held = self.parameter_for(ty, code!(self.#field), bound);
        self.part.below.push((variable.clone(), held.ty.clone()));
        self.parts.entry(index).or_default().held = Some(held);
        // It is built where it is written, since the user's expressions may depend on their order.
        fields.push(code!(()), code!({ #variable = #value; }));
    }

    fn parameter_for(&mut self, argument: TokenStream, place: TokenStream, bound: TokenStream) -> Held {
        let ty = format_ident!("__Bt{}", self.fresh_name());
        self.part.parameters.push(ty.clone());
        self.part.arguments.push(argument);
        self.part.bounds.push(code!(#ty: #bound));
        Held { ty, place, bound }
    }

    pub fn fresh_name(&mut self) -> usize {
        self.names += 1;
        self.names
    }

    /// Puts a `value` of the user's into a node. A named tree knows its type `ty`.
    pub fn hold(&mut self, fields: &mut Fields, ty: TokenStream, value: TokenStream, bound: TokenStream) -> Held {
        let held = self.parameter_for(ty, fields.next_place(), bound);
        fields.push(held.ty.to_token_stream(), value);
        held
    }

    fn node(&mut self, branch: &'a Branch<'a>, place: TokenStream) -> (TokenStream, TokenStream) {
        let node = branch.node;
        let mut fields = Fields { node: place, is_bare: node.kind.wraps_code(), types: Vec::new(), values: Vec::new() };
        let outer_scope = self.scope.len();
        if !branch.is_group() {
            // In the order they are written, since the first function decides the context.
            let contents = self.own_contents(branch, &mut fields);
            self.contents.insert(branch.number, contents);
            if let (Some(binding), Some(slot)) = (&node.binding, state::value_slot(branch)) {
                let (ty, source) = (self.value_type(branch), ValueSource::Slot(slot, branch.number));
                self.scope.push(InScope { binding: binding.clone(), ty, source });
            }
        }
        for child in &branch.children {
            self.child(child, &mut fields);
        }
        self.scope.truncate(outer_scope);

        let (ty, value) = (fields.joined(&fields.types), fields.joined(&fields.values));
        let (core, name) = (self.core, format!("{:?}", node.kind));
        // The keyword's own span leads an editor from it to the type's documentation.
        let (at_keyword, keyword) = (core.at(node.span), Ident::new(&name, node.span));
        let name = Ident::new(&name, Span::mixed_site());
        (code!(nodes::#name<#ty>), quote_spanned!(generated(node.span)=> #at_keyword::nodes::#keyword(#value)))
    }

    fn own_contents(&mut self, branch: &'a Branch<'a>, fields: &mut Fields) -> Contents {
        let (node, memory) = (branch.node, branch.node.kind.row().memory);
        if node.kind.arguments().contains(&Argument::Parameter(Measure::Duration)) {
            self.require_of_context("Clock", node.span);
        }
        if matches!(memory, Memory::DrawnTimer | Memory::Order | Memory::Draw) {
            self.require_of_context("Random", node.span);
        }
        let parameters = node.parameters.iter().map(|parameter| self.parameter(parameter, fields)).collect();
        let mut contents = Contents { parameters, ..Contents::default() };
        match (&node.code, memory) {
            (Some(code), Memory::Task) if code.on_entry => contents.code = self.task_on_entry(branch, code, fields),
            (Some(code), Memory::Task) => contents.stored = Some(self.stored("Task", code, fields)),
            (Some(code), Memory::Tree) => contents.stored = Some(self.stored("Tree", code, fields)),
            (Some(code), Memory::Rule) => contents.stored = Some(self.stored("Composite", code, fields)),
            (Some(code), _) => contents.code = self.function(branch, &code.tokens, fields),
            (None, _) => {}
        }
        for child in &node.children {
            contents.arms.push(match &child.arm {
                Some(Arm::Score(parameter) | Arm::Weight(parameter)) => self.parameter(parameter, fields),
                _ => code!(1.0),
            });
        }
        if branch.cells.iter().any(|cell| cell.sort == Sort::Bookmark) {
            contents.comparer = self.comparer(branch, fields);
        }
        for sort in lower::lasting(node) {
            let core = self.core;
            let idle = sort_idle(sort);
            contents.lasting.push(fields.push(sort_type(sort), code!({ use #core::__private::names::*; #idle })));
        }
        contents
    }

    /// The call of what stands in the parentheses of a `cond`, an `act`, an `on` or a `from`.
    fn function(&mut self, branch: &'a Branch<'a>, tokens: &Tokens, fields: &mut Fields) -> TokenStream {
        let node = branch.node;
        let (purpose, spelling) = match (node.kind, &node.binding) {
            (Kind::ForEach, Some(list)) => (Purpose::List(&list.ty), self.function_or_list(tokens)),
            (_, Some(value)) => (Purpose::Value(&value.ty), Spelling::function(tokens)),
            (Kind::Switch, _) => {
                let patterns = node.children.iter().filter_map(|child| match &child.arm {
                    Some(Arm::Case(pattern)) => Some(pattern),
                    _ => None,
                });
                (Purpose::Subject(patterns.collect()), self.function_or_variable(tokens))
            }
            (Kind::Cond, _) => (Purpose::Condition, Spelling::function(tokens)),
            _ => (Purpose::Action, Spelling::function(tokens)),
        };
        self.call(&purpose, spelling, &self.value_type(branch), fields)
    }

    /// Only where the items' type is written can the compiler tell whether they have `PartialEq`.
    fn comparer(&mut self, branch: &Branch<'_>, fields: &mut Fields) -> TokenStream {
        let (core, written, item) = (self.core, Self::written_type(branch), self.value_type(branch));
        let comparer = code!({
            use #core::decide::{Comparable as _, Incomparable as _};
            (&&#core::decide::Items::<#written>::NEW).comparer()
        });
        if self.is_named {
            comparer
        } else {
            self.hold(fields, code!(_), comparer, code!(#core::decide::Comparer<#item>)).place
        }
    }

    fn task_on_entry(&mut self, branch: &'a Branch<'a>, code: &'a Code, fields: &mut Fields) -> TokenStream {
        let spelling = match Spelling::function(&code.tokens) {
            Spelling::Function(value) => Spelling::Value(value),
            closure => closure,
        };
        let call = self.call(&Purpose::Task(code.ty.as_ref()), spelling, &self.value_type(branch), fields);
        if let Some(ty) = &code.ty {
            self.checks.require("IsTask", Some(ty), code.tokens[0].span());
        }
        self.part.bounds.push(self.task_bound(branch));
        call
    }

    /// The bound on a task that is built on entry.
    pub fn task_bound(&self, branch: &Branch<'_>) -> TokenStream {
        let (core, ty, context) = (self.core, self.value_type(branch), &self.context.in_bounds);
        code!(for<'__bt> #ty: #core::Task<#context>)
    }

    /// A task, subtree or composite, which is built with the tree and has the trait `name`.
    fn stored(&mut self, name: &str, code: &Code, fields: &mut Fields) -> Held {
        let (ty, value) = self.checks.stored_value(&format!("Is{name}"), code);
        let (core, name, context) = (self.core, format_ident!("{name}"), &self.context.in_bounds);
        self.hold(fields, ty, value, code!(#core::#name<#context>))
    }

    fn require_of_context(&mut self, name: &str, span: Span) {
        self.checks.require(&format!("Needs{name}"), None, span);
        let (core, name, context) = (self.core, format_ident!("{name}"), &self.context.in_bounds);
        // With the `for`, a bound that a named context does not meet is left to the check to report.
        self.part.bounds.push(code!(for<'__bt> #context: #core::#name));
    }
}

pub fn part_alias(index: usize) -> Ident {
    format_ident!("Nodes{index}")
}

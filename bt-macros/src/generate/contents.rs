//! What each node holds in its struct, and how the flow reaches that.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};

use super::assemble::{Assembly, Fields, Given, Held};
use super::code::Call;
use super::literals::tunable;
use super::purpose::{Purpose, Spelling, Type};
use super::state::{sort_idle, sort_type};
use super::{code, generated, hidden};
use crate::kinds::{Argument, Kind, Measure, Memory};
use crate::lower::{self, Branch, Sort};
use crate::validate::{Arm, Code};

#[derive(Default)]
pub struct Contents {
    /// An expression for each parameter, for the node's code, and for each child's weight or score.
    pub parameters: Vec<TokenStream>,
    pub code: TokenStream,
    pub arms: Vec<TokenStream>,
    /// Its task, subtree or rule.
    pub stored: Option<Held>,
    /// What holds its future.
    pub future: Option<Held>,
    /// The statements that take the results out of `__bt_done`, a task or a subtree by `&mut`.
    pub results: TokenStream,
    /// What compares the items of its list.
    pub comparer: TokenStream,
    /// The places of what it keeps until a reset.
    pub lasting: Vec<TokenStream>,
}

/// The trait of what the node holds.
pub fn held_trait(branch: &Branch<'_>) -> Ident {
    let name = match branch.node.kind {
        Kind::TryTaskLeaf => "TryTask",
        Kind::Subtree => "Tree",
        Kind::Custom => "Composite",
        _ => "Task",
    };
    Ident::new(name, Span::mixed_site())
}

impl<'a> Assembly<'a> {
    pub fn own_contents(&mut self, branch: &'a Branch<'a>, fields: &mut Fields) -> Contents {
        let (node, memory) = (branch.node, branch.node.kind.row().memory);
        if node.kind.arguments().contains(&Argument::Parameter(Measure::Duration)) {
            self.require_of_context("Clock", node.span);
        }
        if matches!(memory, Memory::DrawnTimer | Memory::Order | Memory::Draw) {
            self.require_of_context("Random", node.span);
        }
        let parameters = node.parameters.iter().enumerate();
        let parameters =
            parameters.map(|(position, it)| tunable(branch, position, self.parameter(it, fields))).collect();
        let mut contents = Contents { parameters, ..Contents::default() };
        match (&node.code, memory) {
            (Some(code), Memory::Task | Memory::Tree) if code.on_entry => {
                self.on_entry(branch, code, fields, &mut contents)
            }
            (Some(code), Memory::Task | Memory::Tree | Memory::Rule) => {
                contents.stored = Some(self.stored(branch, code, fields))
            }
            (Some(code), _) => {
                Call { expression: contents.code, future: contents.future } = self.function(branch, code, fields)
            }
            (None, _) => {}
        }
        for child in branch.written_children() {
            contents.arms.push(match &child.node.arm {
                Some(Arm::Score(parameter) | Arm::Weight(parameter)) => {
                    tunable(child, child.node.parameters.len(), self.parameter(parameter, fields))
                }
                _ => code!(1.0),
            });
        }
        if branch.cells.iter().any(|cell| cell.sort == Sort::Bookmark) {
            contents.comparer = self.comparer(branch, fields);
        }
        for sort in lower::lasting(node) {
            let (names, idle) = (self.core.names(), sort_idle(sort));
            contents.lasting.push(fields.push(sort_type(sort), code!({ use #names::*; #idle })));
        }
        contents
    }

    /// The call of what stands in the parentheses of a `cond`, an `act`, a `future`, an `on` or a `from`.
    fn function(&mut self, branch: &'a Branch<'a>, code: &Code, fields: &mut Fields) -> Call {
        let (node, tokens, ty) = (branch.node, &code.tokens, self.value_type(branch));
        let (purpose, spelling) = match node.kind {
            Kind::ForEach => (Purpose::List(ty), self.function_or_list(tokens)),
            Kind::Switch => {
                (Purpose::Subject(node, node.binds_cases().then_some(ty)), self.function_or_variable(tokens))
            }
            Kind::Cond => (Purpose::Condition { negated: code.negated }, Spelling::function(tokens)),
            _ if node.binding.is_some() => (Purpose::Value(ty), Spelling::function(tokens)),
            _ => (Purpose::Action, Spelling::function(tokens)),
        };
        if code.is_future {
            return self.call(&Purpose::Future(&purpose, code.ty.as_ref()), spelling, fields);
        }
        self.call(&purpose, spelling, fields)
    }

    /// Only where the items' type is written can the compiler tell whether they have `PartialEq`.
    fn comparer(&mut self, branch: &Branch<'_>, fields: &mut Fields) -> TokenStream {
        let (core, Type { written, in_impls: item }) = (self.core, self.value_type(branch));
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

    /// A task or a subtree that is built on each entry. The one has a slot, and the other a `Call` in its node.
    fn on_entry(&mut self, branch: &'a Branch<'a>, code: &'a Code, fields: &mut Fields, contents: &mut Contents) {
        let (names, name, span) = (self.core.names(), held_trait(branch), code.tokens[0].span());
        let mut ty = self.value_type(branch);
        if let Some(written) = &code.ty {
            ty.written = self.checks.held_type(&name, written, span);
        }
        if branch.node.kind == Kind::Subtree {
            let (written, bound) = (&ty.written, self.held_bound(branch));
            let (idle, bound) = match &fields.built {
                Some(built) => (code!(#built.idle_call()), code!(#bound + #names::AnyCall)),
                None => (code!(#names::Call::IDLE), code!(#bound + #names::AnyCall<Tree = #written>)),
            };
            let held = &contents.stored.insert(self.hold(fields, code!(#names::Call<#written>), idle, bound)).ty;
            ty.in_impls = code!(<#held as #names::AnyCall>::Tree);
        } else {
            self.part.bounds.push(self.task_bound(branch));
        }
        let check = match branch.node.kind {
            Kind::TaskLeaf if self.is_named => "TaskSource",
            Kind::TaskLeaf => "TaskBuilder",
            Kind::Subtree if self.checks.context.is_none() => "TreeBuilder",
            _ => "Builder",
        };
        let spelling = match Spelling::function(&code.tokens) {
            Spelling::Function(value) => Spelling::Value(value),
            closure => closure,
        };
        let spelling = match &code.ty {
            Some(ty) => spelling.map(|value| self.checks.naming_type_once(value, ty)),
            // An inline tree has no other place to check what is built. The witness of an inferred context would be captured.
            None if check == "Builder" && self.checks.context.is_some() => {
                spelling.map(|value| self.checks.fitting(&name, value, span))
            }
            None => spelling,
        };
        contents.code = self.call(&Purpose::Builder(ty.clone(), check), spelling, fields).expression;
        contents.results = code.results.iter().map(|(value, field)| self.result(value, field, &ty, fields)).collect();
    }

    /// The statement that gives the branch value `name` the `field` of `__bt_done`, whose type is `owner`.
    fn result(&mut self, name: &Ident, field: &TokenTree, owner: &Type, fields: &mut Fields) -> TokenStream {
        let value = self.in_scope(name).expect("validation keeps only results that are in scope").clone();
        let (names, Type { written, in_impls }, owner) = (self.core.names(), &value.ty, &owner.in_impls);
        let span = generated(field.span());
        let done = super::hidden_at("done", span);
        let mut picked = quote_spanned!(field.span()=> &mut #done.#field);
        if let Some(built) = &fields.built {
            let picker = code!(#built.field::<#written, _>(|#done| #picked));
            let place = self.hold(fields, code!(_), picker, code!(#names::FnMut(&mut #owner) -> &mut #in_impls)).place;
            picked = code!((#place)(__bt_done));
        }
        let value = self.borrow(&value, &quote!(&mut));
        code!(swap(#value, #picked);)
    }

    /// What the flow needs of the task, subtree or rule.
    fn held_bound(&self, branch: &Branch<'_>) -> TokenStream {
        self.checks.held_bound(&held_trait(branch), &self.context.in_bounds, &self.fault_in_impls())
    }

    /// The bound on a task that is built on entry.
    pub fn task_bound(&self, branch: &Branch<'_>) -> TokenStream {
        let (ty, bound) = (self.value_type(branch).in_impls, self.held_bound(branch));
        code!(for<'__bt> #ty: #bound)
    }

    /// A task, subtree or composite, which is built with the tree.
    fn stored(&mut self, branch: &Branch<'_>, code: &Code, fields: &mut Fields) -> Held {
        let (ty, value) = self.checks.stored_value(&held_trait(branch), code);
        let variable = hidden(&format!("given{}", self.given.len()));
        let put = if code.is_given { quote!(#variable) } else { value.clone() };
        let held = self.hold(fields, ty.clone(), put, self.held_bound(branch));
        if code.is_given {
            let way = self.way_to_part.clone().into_iter().chain(held.place.clone().into_iter().skip(1)).collect();
            self.given.push(Given { variable, ty, value, way });
        }
        held
    }

    fn require_of_context(&mut self, name: &str, span: Span) {
        self.checks.require(&format!("Needs{name}"), span);
        let (core, name, context) = (self.core, format_ident!("{name}"), &self.context.in_bounds);
        // With the `for`, a bound that a named context does not meet is left to the check to report.
        self.part.bounds.push(code!(for<'__bt> #context: #core::#name));
    }
}

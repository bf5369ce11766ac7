//! The tree's value: nested node structs, and how its flow reaches what they hold.

use std::collections::HashMap;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote_spanned};

use super::checks::Checks;
use super::contents::Contents;
use super::context::{Context, OwnGenerics};
use super::notes::Notes;
use super::values::{InScope, ValueSource};
use super::{Core, cases, code, generated, hidden, state};
use crate::kinds::Kind;
use crate::lower::{Branch, Machine, Number};
use crate::tokens::stream;

/// Something of the user's that a part holds, or a part below it. Its type is a parameter of the part's impls.
#[derive(Clone)]
pub struct Held {
    pub ty: Ident,
    pub place: TokenStream,
    /// What the flow needs of that type.
    pub bound: TokenStream,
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

/// A task, subtree or rule that the tree cannot be built without.
pub struct Given {
    /// What holds it while the tree is built.
    pub variable: Ident,
    pub ty: TokenStream,
    pub value: TokenStream,
    /// The way to it from the root's part.
    pub way: TokenStream,
}

/// The fields of one node's struct.
pub struct Fields {
    /// The place of the node.
    node: TokenStream,
    /// A leaf with one field has it without a tuple around it.
    is_bare: bool,
    types: Vec<TokenStream>,
    values: Vec<TokenStream>,
    /// In an inline tree, the variable that stands for the type of the task or subtree that is built on entry.
    pub built: Option<Ident>,
}

impl Fields {
    fn next_place(&self) -> TokenStream {
        let (node, index) = (&self.node, Literal::usize_unsuffixed(self.types.len()));
        if self.is_bare { code!(#node.0) } else { code!(#node.0.#index) }
    }

    /// Gives the place of the new field.
    pub fn push(&mut self, ty: TokenStream, value: TokenStream) -> TokenStream {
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
    pub own: OwnGenerics,
    pub is_named: bool,
    /// Holds the types that need no name of the user's.
    pub module: Ident,
    pub module_items: TokenStream,
    /// The functions that hold a named tree's code.
    pub functions: TokenStream,
    pub contents: HashMap<Number, Contents>,
    pub parts: HashMap<usize, PartType>,
    /// The part that is being assembled.
    pub part: PartType,
    /// The way to it from the root's.
    pub way_to_part: TokenStream,
    /// What the parameters of a named tree have moved into.
    pub given: Vec<Given>,
    /// Outermost first.
    pub scope: Vec<InScope>,
    pub names: usize,
    pub notes: Notes,
}

impl<'a> Assembly<'a> {
    pub fn new(machine: &'a Machine<'a>, checks: Checks<'a>, context: Context, name: Option<&Ident>) -> Self {
        let own = checks.own.clone();
        Self {
            core: checks.core,
            machine,
            checks,
            context,
            own,
            is_named: name.is_some(),
            module: name.map_or(hidden("tree"), |name| format_ident!("__bt_{}", name, span = Span::call_site())),
            module_items: TokenStream::new(),
            functions: TokenStream::new(),
            contents: HashMap::new(),
            parts: HashMap::new(),
            part: PartType::default(),
            way_to_part: TokenStream::new(),
            given: Vec::new(),
            scope: Vec::new(),
            names: 0,
            notes: Notes::default(),
        }
    }

    /// The type of a named tree's nodes, and the nodes.
    pub fn nodes(&mut self) -> (TokenStream, TokenStream) {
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
        let (variable, field) = (hidden(&format!("part{index}")), Literal::usize_unsuffixed(self.part.below.len() + 1));
        let way = self.way_to_part.clone();
        self.way_to_part.extend(code!(.#field));
        let (ty, value) = self.part(child, index);
        self.way_to_part = way;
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
        let has_more =
            node.code.as_ref().is_some_and(|it| it.on_entry && node.kind == Kind::Subtree || !it.results.is_empty());
        let is_bare = node.kind.wraps_code() && !has_more;
        let built = (has_more && !self.is_named).then(|| hidden("built"));
        let mut fields = Fields { node: place, is_bare, types: Vec::new(), values: Vec::new(), built };
        let outer_scope = self.scope.len();
        if !branch.is_group() {
            // In the order they are written, since the first function decides the context.
            let contents = self.own_contents(branch, &mut fields);
            self.contents.insert(branch.number, contents);
        }
        let value =
            state::value_slot(branch).map(|slot| (self.value_type(branch), ValueSource::Slot(slot, branch.number)));
        if let (Some(binding), Some((ty, source))) = (&node.binding, value.clone()) {
            self.scope.push(InScope::new(&binding.name, ty, source, true));
        }
        for (position, child) in branch.children.iter().enumerate() {
            let own_scope = self.scope.len();
            if let (Some(bound), Some((ty, source))) = (&child.node.bound, value.clone().filter(|_| node.binds_cases()))
            {
                let pattern = Some(cases::wrapped(self.core, node, position, &stream(&bound.pattern)));
                self.scope.push(InScope { names: bound.used.clone(), pattern, ty, source, is_mutable: false });
            }
            self.child(child, &mut fields);
            self.scope.truncate(own_scope);
        }
        self.scope.truncate(outer_scope);

        let (ty, value) = (fields.joined(&fields.types), fields.joined(&fields.values));
        let (core, name) = (self.core, Ident::new(&format!("{:?}", node.kind), generated(node.span)));
        let at_keyword = core.at(node.span);
        let mut value = quote_spanned!(name.span()=> #at_keyword::nodes::#name(#value));
        if let Some(built) = fields.built {
            value = code!({ let #built = #core::check::infer::Type::NEW; #value });
        }
        (code!(nodes::#name<#ty>), value)
    }
}

pub fn part_alias(index: usize) -> Ident {
    format_ident!("Nodes{index}")
}

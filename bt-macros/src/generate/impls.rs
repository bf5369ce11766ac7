//! The items behind a tree: its module, and each part's impls.

use proc_macro2::{Ident, TokenStream};

use super::assemble::{Assembly, Held, part_alias};
use super::flow::Flow;
use super::{code, number};
use crate::kinds::Memory;
use crate::lower::Branch;

impl<'a> Assembly<'a> {
    /// The module, with `more` items in it.
    pub fn module(&self, more: &TokenStream) -> TokenStream {
        let (core, module, items, state) = (self.core, &self.module, &self.module_items, self.state_items());
        code! {
            #[doc(hidden)]
            #[allow(non_snake_case)]
            mod #module {
                use #core::{__private::names::*, nodes};
                #items
                #state
                #more
            }
        }
    }

    /// The branches at which parts start.
    pub fn part_roots(&self) -> impl Iterator<Item = &'a Branch<'a>> + use<'a> {
        self.machine.root.all().into_iter().filter(|branch| branch.part.is_some())
    }

    /// The parameters of the part that starts at `root`, and its type.
    pub fn part_type(&self, root: &Branch<'_>) -> (&[Ident], TokenStream) {
        let index = root.part.unwrap_or_default();
        let (module, alias, parameters) = (&self.module, part_alias(index), &self.parts[&index].parameters);
        (parameters, code!(#module::#alias<#(#parameters),*>))
    }

    /// The part that starts at `branch`, as its parent holds it.
    pub fn held_part(&self, branch: &Branch<'_>) -> &Held {
        branch.part.and_then(|part| self.parts[&part].held.as_ref()).expect("only the root's part has no parent")
    }

    /// The task, subtree or rule of a node that has one.
    pub fn held_value(&self, branch: &Branch<'_>) -> &Held {
        self.contents[&branch.number].stored.as_ref().expect("validation gives each such node its code")
    }

    /// What each impl for the context declares.
    pub fn generics(&self) -> TokenStream {
        let (context, values) = (&self.context.generics, (!self.is_named).then(|| self.state_generics()));
        code!(#context #values)
    }

    pub fn impls(&self) -> TokenStream {
        let impls = self.part_roots().map(|root| self.part_impls(root));
        impls.chain([self.functions.clone()]).collect()
    }

    fn part_impls(&self, root: &'a Branch<'a>) -> TokenStream {
        let (core, generics, context, state) = (self.core, self.generics(), &self.context.ty, self.state_in_impls());
        let ((parameters, ty), bounds) = (self.part_type(root), &self.parts[&root.part.unwrap_or_default()].bounds);
        let mut flow = Flow::new(self, root);
        let (tick, halt_child) = (flow.tick(), flow.halt_child());
        let (halt, sweep, inspect) = (flow.halt(), flow.sweep(), self.inspect_impl(root, &flow.hold()));
        let (inline_halt, rivals, after_load) = (flow.inline_halts(), flow.items, self.after_load(root));
        let (names, in_bounds) = (code!(#core::__private::names), &self.context.in_bounds);
        let (fault, predicates) = (self.fault_in_impls(), &self.own.predicates);
        let watched = code!(&mut self, __bt_state: &mut #state, __bt_ctx: &mut #context, __bt_watch: &mut __W);
        let shared = code!(#watched, __bt_tick: &mut #names::Tick<'_, #fault>);
        let inline = match root.part {
            Some(0) => code!(#[inline(always)]),
            _ if root.members().len() < 32 => code!(#[inline]),
            // The optimizer would join the parts again.
            _ => code!(#[inline(never)]),
        };
        let halt_child = halt_child.map(|body| {
            code! {
                #[inline]
                fn halt_child<__W: #names::Watch>(#shared, __bt_halt: #names::Halt, __bt_child: #names::usize) -> #names::bool {
                    use #names::*;
                    #body
                }
            }
        });
        code! {
            impl<#generics #(#parameters),*> #names::Flow<#context, #state> for #ty where #predicates #(#bounds,)* {
                #inline
                #[allow(unreachable_code)]
                fn tick<__W: #names::Watch, __P: #names::Preempt<#in_bounds, #state, __W>>(
                    #shared,
                    __bt_outer: &mut __P,
                    __bt_child: #names::usize,
                ) -> (#names::Status, #names::Number) {
                    use #names::*;
                    #tick
                }

                #inline_halt
                fn halt<const __FIRST: #names::Number, __W: #names::Watch>(#shared, __bt_halt: #names::Halt) -> #names::bool {
                    use #names::*;
                    #halt
                }

                #halt_child
                #after_load

                #[inline]
                fn sweep<__W: #names::Watch>(#watched, __bt_forget: #names::bool) {
                    use #names::*;
                    #sweep
                }
            }

            #inspect
            #rivals
        }
    }

    fn inspect_impl(&self, root: &Branch<'_>, hold: &TokenStream) -> TokenStream {
        let (core, (parameters, ty)) = (self.core, self.part_type(root));
        let (names, values, state) = (core.names(), self.state_generics(), self.state_in_impls());
        let predicates = &self.own.predicates;
        let [mut bounds, mut before, mut each, mut each_idle, mut swaps] = [const { Vec::new() }; 5];
        let mut types = Vec::new();
        for branch in root.members() {
            let (first, last) = (number(branch.first), number(branch.last));
            if branch.part.is_some() && branch.part != root.part {
                let Held { ty, place, .. } = self.held_part(branch);
                bounds.push(code!(#ty: #names::Inspect<#state>));
                types.push(ty);
                before.push(code! {
                    if __bt_node > #last { #ty::EXTENT.ids } else if __bt_node > #first { #ty::ids_before(__bt_node) } else { 0 }
                });
                each.push(code!(#ty::each(&#place, __bt_visit)));
                each_idle.push(code!(#ty::each_idle(__bt_visit)));
                swaps.push(code!(#ty::swap_polled(&mut #place, __bt_before, __bt_bits)));
            } else if branch.node.kind.row().memory == Memory::Tree {
                let Held { ty, place, .. } = self.held_value(branch);
                bounds.push(code!(#ty: #names::AnyTree));
                types.push(ty);
                before.push(code!(if __bt_node > #last { #ty::EXTENT.ids } else { 0 }));
                each.push(code!(__bt_visit(#first, &#place, #ty::EXTENT.ids)));
                each_idle.push(code!(__bt_visit(#first, &#names::Idle::<#ty>::NEW, #ty::EXTENT.all_ids)));
                swaps.push(code!(__bt_before.swap_polled(&mut #place, __bt_bits)));
            }
        }
        let is_holder = |branch: &&Branch<'_>| {
            matches!(branch.node.kind.row().memory, Memory::Hold | Memory::Exit) && !branch.is_group()
        };
        let holds_itself = root.members().iter().any(is_holder);
        let hold = root.holds.then(|| {
            code! {
                const HOLDS: #names::bool = #holds_itself #(|| #types::HOLDS)*;

                #[inline]
                fn hold<const __FIRST: #names::Number>(&self, __bt_state: &#state) -> #names::Hold {
                    use #names::*;
                    #hold
                }
            }
        });
        let visit = code!(__bt_visit: &mut impl #names::FnMut(#names::Number, &dyn #names::Describe, #names::NodeId));
        let items = (!bounds.is_empty()).then(|| {
            code! {
                const EXTENT: #names::Extent = #names::Extent::NONE #(.and(#types::EXTENT))*;

                #[inline]
                fn ids_before(__bt_node: #names::Number) -> #names::NodeId {
                    0 #(+ #before)*
                }

                #[inline]
                fn each(&self, #visit) {
                    #(#each;)*
                }

                #[inline]
                fn each_idle(#visit) {
                    #(#each_idle;)*
                }

                #[inline]
                fn swap_polled(&mut self, mut __bt_before: #names::Extent, __bt_bits: #names::u64) -> #names::u64 {
                    0 #(| (#swaps, __bt_before = __bt_before.and(#types::EXTENT)).0)*
                }
            }
        });
        let kept = self.visit_untyped(root);
        code!(impl<#values #(#parameters),*> #names::Inspect<#state> for #ty where #predicates #(#bounds,)* { #hold #items #kept })
    }
}

//! The items behind a tree: its module, and each part's impls.

use proc_macro2::{Ident, TokenStream};

use super::assemble::{Assembly, Held, part_alias};
use super::flow::Flow;
use super::state::sort_idle;
use super::{code, number};
use crate::kinds::Memory;
use crate::lower::{self, Branch};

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
        let (context, values) = (&self.context.generics, self.value_parameters());
        code!(#context #(#values,)*)
    }

    pub fn impls(&self) -> TokenStream {
        let impls = self.part_roots().flat_map(|root| [self.flow_impl(root), self.subtrees_impl(root)]);
        impls.chain([self.functions.clone()]).collect()
    }

    fn flow_impl(&self, root: &'a Branch<'a>) -> TokenStream {
        let (core, generics, context, state) = (self.core, self.generics(), &self.context.ty, self.state_in_impls());
        let ((parameters, ty), bounds) = (self.part_type(root), &self.parts[&root.part.unwrap_or_default()].bounds);
        let mut flow = Flow::new(self, root);
        let (tick, halt_child) = (flow.tick(), flow.halt_child());
        let (halt, sweep, rivals) = (flow.halt(), self.sweep(root), flow.items);
        let (names, in_bounds) = (code!(#core::__private::names), &self.context.in_bounds);
        let shared = code!(&mut self, __bt_state: &mut #state, __bt_ctx: &mut #context, __bt_watch: &mut __W);
        let inline = match root.part {
            Some(0) => code!(#[inline(always)]),
            _ if root.members().len() < 32 => code!(#[inline]),
            // The optimizer would join the parts again.
            _ => code!(#[inline(never)]),
        };
        // Each place that halts gets a copy, and the optimizer drops the arms that cannot be taken there.
        let is_small = root.members().iter().filter(|branch| branch.cleans_up).count() <= 12;
        let inline_halt = if is_small { code!(#[inline(always)]) } else { code!(#[inline]) };
        let halt_child = halt_child.map(|body| {
            code! {
                #[inline]
                fn halt_child<__W: #names::Watch>(#shared, __bt_child: #names::usize) { use #names::*; #body }
            }
        });
        code! {
            impl<#generics #(#parameters),*> #names::Flow<#context, #state> for #ty where #(#bounds,)* {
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
                fn halt<const __FIRST: #names::Number, __W: #names::Watch>(#shared, __bt_keep: #names::Number) {
                    use #names::*;
                    #halt
                }

                #halt_child

                #[inline]
                fn sweep<__W: #names::Watch>(#shared, __bt_forget: #names::bool) {
                    use #names::*;
                    #sweep
                }
            }

            #rivals
        }
    }

    fn sweep(&self, root: &Branch<'_>) -> TokenStream {
        let (mut always, mut forgets) = (TokenStream::new(), TokenStream::new());
        for branch in root.members() {
            if branch.part.is_some() && branch.part != root.part {
                let part = &self.held_part(branch).place;
                always.extend(code!(Flow::sweep(&mut #part, __bt_state, __bt_ctx, __bt_watch, __bt_forget);));
            } else if branch.is_group() {
            } else if let Some(sort) = lower::lasting(branch.node) {
                let (place, idle) = (&self.contents[&branch.number].lasting, sort_idle(sort));
                forgets.extend(code!(#place = #idle;));
            } else if branch.node.kind.row().memory == Memory::Tree {
                let (tree, leaf) = (&self.held_value(branch).place, number(branch.number));
                always.extend(code!(Tree::stop_at(&mut #tree, __bt_ctx, __bt_watch, #leaf, __bt_forget);));
            } else if branch.node.kind.row().memory == Memory::Rule {
                let (rule, context) = (&self.held_value(branch).place, &self.context.ty);
                forgets.extend(code!(Composite::<#context>::reset(&mut #rule);));
            }
        }
        let values = self.machine.slots.iter().enumerate().filter(|(_, sort)| root.parent == 0 && sort.is_users());
        always.extend(values.map(|(slot, _)| self.vacate(slot)));
        code!(#always if __bt_forget { #forgets })
    }

    fn subtrees_impl(&self, root: &Branch<'_>) -> TokenStream {
        let (core, (parameters, ty)) = (self.core, self.part_type(root));
        let names = code!(#core::__private::names);
        let (mut bounds, mut ids, mut before, mut each) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for branch in root.members() {
            let (first, last) = (number(branch.first), number(branch.last));
            if branch.part.is_some() && branch.part != root.part {
                let Held { ty, place, .. } = self.held_part(branch);
                bounds.push(code!(#ty: #names::Subtrees));
                ids.push(code!(#ty::IDS));
                before.push(code! {
                    if __bt_node > #last { #ty::IDS } else if __bt_node > #first { #ty::ids_before(__bt_node) } else { 0 }
                });
                each.push(code!(#ty::each(&#place, __bt_visit)));
            } else if branch.node.kind.row().memory == Memory::Tree {
                let Held { ty, place, .. } = self.held_value(branch);
                bounds.push(code!(#ty: #names::AnyTree));
                ids.push(code!(#ty::SIZE));
                before.push(code!(if __bt_node > #last { #ty::SIZE } else { 0 }));
                each.push(code!(__bt_visit(#first, &#place, #ty::SIZE)));
            }
        }
        let items = (!bounds.is_empty()).then(|| {
            code! {
                const IDS: #names::NodeId = 0 #(+ #ids)*;

                #[inline]
                fn ids_before(__bt_node: #names::Number) -> #names::NodeId {
                    0 #(+ #before)*
                }

                #[inline]
                fn each(
                    &self,
                    __bt_visit: &mut impl #core::__private::core::ops::FnMut(#names::Number, &dyn #names::Describe, #names::NodeId),
                ) {
                    #(#each;)*
                }
            }
        });
        code!(impl<#(#parameters),*> #names::Subtrees for #ty where #(#bounds,)* { #items })
    }
}

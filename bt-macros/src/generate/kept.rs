//! The code that hands a tree's timers and entities to a `bt_core::kept::Visitor`.

use proc_macro2::{Literal, TokenStream};
use syn::Type;

use super::assemble::Assembly;
use super::state::slot_place;
use super::{Core, cases, code, number, parameters};
use crate::kinds::Memory;
use crate::lower::{self, Branch, Sort};
use crate::parse::TreeParameter;
use crate::tokens::stream;

/// Only Bevy has a use for it, so no other project builds it.
const IS_WANTED: bool = cfg!(feature = "bevy");

/// The method of `Describe` with this `body`.
pub fn method(core: Core<'_>, body: &TokenStream) -> Option<TokenStream> {
    IS_WANTED.then(|| {
        code! {
            #[inline]
            fn visit_kept(&mut self, __bt_visitor: &mut dyn #core::kept::Visitor) {
                #body
            }
        }
    })
}

/// The method of `Tree` by which the engine tells whether the timers count its own time.
pub fn clock_in(core: Core<'_>, context: &TokenStream) -> Option<TokenStream> {
    let names = core.names();
    IS_WANTED.then(|| {
        code! {
            #[inline(always)]
            fn clock_in(__bt_ctx: &#context) -> #names::Option<#names::Duration> {
                #[allow(unused_imports)]
                use #core::kept::HasNoClock as _;
                #core::kept::Context(__bt_ctx).clock()
            }
        }
    })
}

impl Assembly<'_> {
    /// The method of `Inspect` for the part that starts at `root`, if it has timers, subtrees or parts.
    pub fn visit_untyped(&self, root: &Branch<'_>) -> Option<TokenStream> {
        if !IS_WANTED {
            return None;
        }
        let (core, names, state) = (self.core, self.core.names(), self.state_in_impls());
        let mut body = if root.part == Some(0) { self.timer_slots() } else { code!() };
        for branch in root.members() {
            if branch.part.is_some() && branch.part != root.part {
                let place = &self.held_part(branch).place;
                body.extend(code!(#names::Inspect::visit_kept(&mut #place, __bt_state, __bt_runs, __bt_visitor);));
            } else if !branch.is_group() {
                let lasting = lower::lasting(branch.node).into_iter().zip(&self.contents[&branch.number].lasting);
                let timers = lasting.filter(|(sort, _)| *sort == Sort::Timer).map(|(_, place)| place);
                body.extend(code!(#(__bt_visitor.timer(&mut #timers);)*));
                if branch.node.kind.row().memory == Memory::Tree {
                    let place = &self.held_value(branch).place;
                    body.extend(code!(#names::Describe::visit_kept(&mut #place, __bt_visitor);));
                }
            }
        }
        (!body.is_empty()).then(|| {
            code! {
                #[inline]
                fn visit_kept(
                    &mut self,
                    __bt_state: &mut #state,
                    __bt_runs: fn(&#state, #names::Number) -> #names::bool,
                    __bt_visitor: &mut dyn #core::kept::Visitor,
                ) {
                    #body
                }
            }
        })
    }

    /// Visits each slot for a timer, unless a running node has a drawn span in it.
    fn timer_slots(&self) -> TokenStream {
        let mut drawing = self.machine.root.all();
        drawing.retain(|branch| branch.node.kind.row().memory == Memory::DrawnTimer);
        let slots = self.machine.slots.iter().enumerate().filter(|(_, sort)| **sort == Sort::Timer);
        let visit = |(slot, _)| {
            let has_span = |branch: &&&Branch<'_>| branch.cells.get(1).is_some_and(|cell| cell.slot == Some(slot));
            let (nodes, place) = (drawing.iter().filter(has_span).map(|it| number(it.number)), slot_place(slot));
            code!(#(if __bt_runs(__bt_state, #nodes) {} else)* { __bt_visitor.timer(&mut #place); })
        };
        slots.map(visit).collect()
    }

    /// The body of a named tree's method, where the types of its values are known.
    pub fn visit_named(&self, all: &[TreeParameter]) -> TokenStream {
        if !IS_WANTED {
            return code!();
        }
        let parameters = all.iter().filter_map(|it| {
            let way = parameters::way(it)?;
            Some(self.visit_value(&code!(__bt_state #way), &stream(&it.binding.ty)))
        });
        let (core, part) = (self.core, self.visit_part(&self.machine.root));
        code! {
            #[allow(unused_imports)]
            use #core::kept::HasNoEntities as _;
            let (__bt_part, __bt_state) = self.0.visit_untyped(__bt_visitor);
            #(#parameters)*
            #part
        }
    }

    /// Visits the values of the part that starts at `root`, which is `__bt_part`, and of those below it.
    fn visit_part(&self, root: &Branch<'_>) -> TokenStream {
        let in_part = |place: &TokenStream| {
            let way = place.clone().into_iter().skip(1);
            code!(__bt_part #(#way)*)
        };
        let mut body = code!();
        for branch in root.members() {
            if branch.part.is_some() && branch.part != root.part {
                let (place, below) = (in_part(&self.held_part(branch).place), self.visit_part(branch));
                body.extend(code!({ let __bt_part = &mut #place; #below }));
            } else if !branch.is_group() {
                let stored = self.contents[&branch.number].stored.as_ref();
                let stored = stored.filter(|_| branch.node.kind.row().memory != Memory::Tree);
                body.extend(stored.map(|held| self.visit_value(&in_part(&held.place), &code!(_))));
                body.extend(self.visit_slots(branch));
            }
        }
        body
    }

    fn visit_slots(&self, branch: &Branch<'_>) -> TokenStream {
        let mut body = code!();
        for cell in branch.cells.iter().filter(|cell| cell.sort.is_users()) {
            let Some(slot) = cell.slot else { continue };
            let mut visit = self.visit_held(branch);
            if cell.sort == Sort::Bookmark {
                visit = code!(for __bt_value in __bt_value.items_mut() { #visit });
            }
            let (place, variant) = (slot_place(slot), self.variant(slot, branch.number));
            body.extend(code!(if let #variant(__bt_value) = &mut #place { #visit }));
        }
        body
    }

    /// Visits `__bt_value`, which is the node's branch value, its task, or what one of its cases binds.
    fn visit_held(&self, branch: &Branch<'_>) -> TokenStream {
        let (node, place) = (branch.node, code!((*__bt_value)));
        if !node.binds_cases() {
            return self.visit_value(&place, &self.value_type(branch).written);
        }
        let cases = node.children.iter().enumerate().filter_map(|(position, child)| {
            let visit = self.visit_value(&place, &stream(&child.bound.as_ref()?.ty));
            let pattern = cases::wrapped(self.core, node, position, &code!(__bt_value));
            Some(code!(if let #pattern = __bt_value { #visit }))
        });
        cases.collect()
    }

    /// Takes a tuple apart, since Bevy maps none, and the bindings of a case are in one.
    fn visit_value(&self, place: &TokenStream, ty: &TokenStream) -> TokenStream {
        let core = self.core;
        let Ok(Type::Tuple(tuple)) = syn::parse2(ty.clone()) else {
            return code!(#core::kept::Value(&mut #place).visit_entities(__bt_visitor););
        };
        let fields = (0..).map(Literal::usize_unsuffixed).zip(&tuple.elems);
        fields.map(|(field, ty)| self.visit_value(&code!(#place.#field), &code!(#ty))).collect()
    }
}

//! The tree's state: its type, its idle value, and the way to each slot.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident};

use super::assemble::Assembly;
use super::purpose::Type;
use super::{Core, cases, code, hidden};
use crate::lower::{Branch, Number, Sort, Width};
use crate::tokens::stream;

pub fn derives(core: Core<'_>) -> TokenStream {
    code!(#[derive(#core::__private::core::clone::Clone, #core::__private::core::marker::Copy)])
}

pub fn width_type(width: Width) -> TokenStream {
    match width {
        Width::Unit => code!(()),
        Width::U8 => code!(u8),
        Width::U16 => code!(u16),
        Width::U32 => code!(u32),
    }
}

/// The type of a cell that holds nothing of the user's.
pub fn sort_type(sort: Sort) -> TokenStream {
    match sort {
        Sort::Timer => code!(Timer),
        Sort::Count(width) => {
            let width = width_type(width);
            code!(Count<#width>)
        }
        Sort::Order(width, children) => {
            let width = width_type(width);
            code!(Order<#width, #children>)
        }
        Sort::Status => code!(Status),
        Sort::Sequel => code!(Sequel),
        Sort::Task | Sort::Value | Sort::Event | Sort::Bookmark | Sort::Lane => {
            unreachable!("the type of {sort:?} depends on the tree")
        }
    }
}

pub fn sort_idle(sort: Sort) -> TokenStream {
    let ty = sort_type(sort);
    if sort == Sort::Status { code!(Running) } else { code!(<#ty>::IDLE) }
}

pub fn slot_place(slot: usize) -> TokenStream {
    let (state, slot) = (hidden("state"), Literal::usize_unsuffixed(slot));
    code!(#state.slots.#slot)
}

/// The slot of the node's branch value, or of its task if that is built on entry.
pub fn value_slot(branch: &Branch<'_>) -> Option<usize> {
    user_slots(branch).next()
}

/// That slot, and any other that holds something of the same type.
pub fn user_slots(branch: &Branch<'_>) -> impl Iterator<Item = usize> {
    branch.cells.iter().filter(|cell| cell.sort.is_users()).filter_map(|cell| cell.slot)
}

fn slot_enum(slot: usize) -> Ident {
    format_ident!("Slot{slot}")
}

/// The variant for a node's value, and the parameter for its type.
fn value_name(node: Number) -> Ident {
    format_ident!("__BtValue{node}")
}

impl Assembly<'_> {
    /// The nodes that keep a value of the user's in a slot.
    fn with_values(&self) -> impl Iterator<Item = &Branch<'_>> {
        self.machine.root.all().into_iter().filter(|branch| value_slot(branch).is_some())
    }

    /// The type of the node's branch value, of its task, or of what its cases bind.
    pub fn value_type(&self, branch: &Branch<'_>) -> Type {
        let node = branch.node;
        let written = match node.binding.as_ref().map(|binding| &binding.ty).or_else(|| node.code.as_ref()?.ty.as_ref())
        {
            Some(ty) => stream(ty),
            None if node.binds_cases() => cases::value_type(self.core, node),
            None => code!(_),
        };
        Type {
            in_impls: if self.is_named { written.clone() } else { value_name(branch.number).into_token_stream() },
            written,
        }
    }

    /// The fault as it is written.
    pub fn fault(&self) -> TokenStream {
        let core = self.core;
        self.checks.fault.clone().unwrap_or(code!(#core::engine::Never))
    }

    pub fn fault_in_impls(&self) -> TokenStream {
        if self.is_named || self.checks.fault.is_none() { self.fault() } else { code!(__BtFault) }
    }

    /// What any impl declares to name the state: a named tree's generics, or an inline tree's types of values and fault.
    pub fn state_generics(&self) -> TokenStream {
        if self.is_named {
            return self.own.declared.clone();
        }
        let (values, fault) = (self.with_values().map(|branch| value_name(branch.number)), self.checks.fault.iter());
        let fault = fault.map(|_| self.fault_in_impls());
        code!(#(#values,)* #(#fault,)*)
    }

    pub fn state_in_impls(&self) -> TokenStream {
        if self.is_named {
            let arguments = &self.own.arguments;
            return code!(__BtState<#arguments>);
        }
        let (module, values, fault) =
            (&self.module, self.with_values().map(|it| value_name(it.number)), self.fault_in_impls());
        code!(#module::TreeState<#(#values,)* (), #fault>)
    }

    /// The arguments of the state's type, as they were written.
    pub fn state_arguments(&self, parameters: &TokenStream) -> TokenStream {
        let (values, fault) = (self.with_values().map(|branch| self.value_type(branch).written), self.fault());
        code!(#(#values,)* #parameters, #fault)
    }

    /// The integer that holds a node's number, paused or not.
    pub fn number_type(&self) -> TokenStream {
        width_type(Width::of(2 * u32::from(self.machine.root.last)))
    }

    /// The module's items for the state, among them `idle(parameters)`.
    pub fn state_items(&self) -> TokenStream {
        let (mut enums, mut types, mut idle) = (TokenStream::new(), Vec::new(), Vec::new());
        let with_values: Vec<_> = self.with_values().collect();
        for (slot, &sort) in self.machine.slots.iter().enumerate() {
            if !sort.is_users() {
                types.push(sort_type(sort));
                idle.push(sort_idle(sort));
                continue;
            }
            let sharers = with_values.iter().filter(|branch| user_slots(branch).any(|own| own == slot));
            let values: Vec<_> = sharers.map(|branch| value_name(branch.number)).collect();
            let (derives, name) = (derives(self.core), slot_enum(slot));
            let held =
                values.iter().map(|value| if sort == Sort::Bookmark { code!(Bookmark<#value>) } else { code!(#value) });
            enums.extend(code!(#derives pub(super) enum #name<#(#values),*> { Vacant, #(#values(#held)),* }));
            types.push(code!(#name<#(#values),*>));
            idle.push(code!(#name::Vacant));
        }
        if let notes @ 1.. = self.notes.bytes() {
            types.push(code!([u8; #notes]));
            idle.push(code!([0; #notes]));
        }
        let values: Vec<_> = with_values.iter().map(|branch| value_name(branch.number)).collect();
        let (lanes, polled) = (self.machine.lanes, self.machine.polled_bits.div_ceil(8));
        let number = if lanes == 0 { code!(u8) } else { self.number_type() };
        code! {
            #enums
            pub(super) type TreeState<#(#values,)* P, F> = State<#number, #lanes, #polled, (#(#types,)*), P, F>;

            #[inline(always)]
            pub(super) const fn idle<#(#values,)* P, F>(parameters: P) -> TreeState<#(#values,)* P, F> {
                State { at: [0; #lanes], polled: [0; #polled], slots: (#(#idle,)*), parameters, fault: PhantomData }
            }
        }
    }

    /// The idle state of an inline tree.
    pub fn inline_state(&self) -> TokenStream {
        let (module, arguments) = (&self.module, self.state_arguments(&code!(())));
        code!(#module::idle::<#arguments>(()))
    }

    /// The variant of its slot that holds the value of `node`.
    pub fn variant(&self, slot: usize, node: Number) -> TokenStream {
        let (module, name, variant) = (&self.module, slot_enum(slot), value_name(node));
        code!(#module::#name::#variant)
    }

    /// That value, by `reference`.
    pub fn value(&self, slot: usize, node: Number, reference: &TokenStream) -> TokenStream {
        let (place, variant, value) = (slot_place(slot), self.variant(slot, node), hidden("value"));
        code!(match #reference #place { #variant(#value) => #value, _ => vacant() })
    }

    pub fn vacant(&self, slot: usize) -> TokenStream {
        let (module, name) = (&self.module, slot_enum(slot));
        code!(#module::#name::Vacant)
    }

    pub fn is_vacant(&self, slot: usize) -> TokenStream {
        let (place, vacant) = (slot_place(slot), self.vacant(slot));
        code!((if let #vacant = #place { true } else { false }))
    }

    /// Drops what is in the slot.
    pub fn vacate(&self, slot: usize) -> TokenStream {
        let (place, vacant) = (slot_place(slot), self.vacant(slot));
        code!(#place = #vacant;)
    }

    /// Drops all the user's values that the node has.
    pub fn vacate_all(&self, branch: &Branch<'_>) -> TokenStream {
        user_slots(branch).map(|slot| self.vacate(slot)).collect()
    }
}

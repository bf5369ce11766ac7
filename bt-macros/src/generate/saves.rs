//! The impls that hand what each part of a named tree keeps to `bt_core::save`.

use proc_macro2::TokenStream;
use quote::format_ident;

use super::assemble::{Assembly, Held};
use super::context::OwnGenerics;
use super::state::{slot_place, sort_idle, user_slots};
use super::{cases, code, number};
use crate::kinds::Memory;
use crate::lower::Branch;
use crate::tokens::stream;

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Save,
    Load,
}

/// The method of the writer and of the reader for what the node keeps, if it keeps more than whether it runs.
fn method(branch: &Branch<'_>) -> Option<&'static str> {
    let is_stored = branch.node.stored_code().is_some();
    Some(match branch.node.kind.row().memory {
        Memory::Nothing | Memory::Draw | Memory::Entry | Memory::Hold | Memory::Future => return None,
        Memory::Exit => "sequel",
        Memory::Timer => "timer",
        Memory::DrawnTimer => "drawn_timer",
        Memory::Ticks | Memory::Rounds => "count",
        Memory::Flag => "flag",
        Memory::Successes => "successes",
        Memory::Order => "order",
        Memory::Task | Memory::Rule if is_stored => "stored",
        Memory::Task | Memory::Rule | Memory::Value => "value",
        Memory::Cases => "case",
        Memory::Event => "event",
        Memory::Item => "item",
        Memory::Throttle => "throttle",
        Memory::Cooling => "cooling",
        Memory::Outcome => "outcome",
        Memory::Total => "total",
        Memory::Place => "place",
        Memory::Tree if is_stored => "subtree",
        Memory::Tree => "call",
    })
}

/// The impl of `Save` or `Load` for one part.
struct Part<'a> {
    tree: &'a Assembly<'a>,
    direction: Direction,
    /// The path of what the impls name.
    saves: TokenStream,
    /// The borrow that this direction needs.
    reference: TokenStream,
    bounds: Vec<TokenStream>,
}

impl Assembly<'_> {
    pub fn part_saves(&self) -> TokenStream {
        let part = |direction, reference| Part {
            tree: self,
            direction,
            saves: self.core.saves(),
            reference,
            bounds: Vec::new(),
        };
        let both = |root| [part(Direction::Save, code!(&)).of(root), part(Direction::Load, code!(&mut)).of(root)];
        self.part_roots().flat_map(both).collect()
    }
}

impl Part<'_> {
    fn of(mut self, root: &Branch<'_>) -> TokenStream {
        let (saves, reference, state) = (self.saves.clone(), self.reference.clone(), self.tree.state_in_impls());
        let (name, method, generics, records, error) = match self.direction {
            Direction::Save => (code!(Save), code!(save), code!(), code!(#saves::Writer), code!(#saves::Error)),
            Direction::Load => (code!(Load), code!(load), code!(__R: #saves::Reader), code!(__R), code!(__R::Error)),
        };
        let mut body = TokenStream::new();
        for branch in root.members() {
            if branch.part.is_some() && branch.part != root.part {
                let Held { ty, place, .. } = self.tree.held_part(branch);
                self.bounds.push(code!(#ty: #saves::#name<#state>));
                body.extend(code!(#saves::#name::#method(#reference #place, __bt_state, __bt_records)?;));
            } else if !branch.is_group() {
                body.extend(self.node(branch));
            }
        }
        let ((parameters, ty), names, bounds) = (self.tree.part_type(root), self.tree.core.names(), &self.bounds);
        let OwnGenerics { declared, predicates, .. } = &self.tree.own;
        code! {
            impl<#declared #(#parameters),*> #saves::#name<#state> for #ty where #predicates #(#bounds,)* {
                fn #method<#generics>(
                    #reference self,
                    __bt_state: #reference #state,
                    __bt_records: &mut #records,
                ) -> #names::Result<(), #error> {
                    #body
                    #names::Ok(())
                }
            }
        }
    }

    /// Asks that the user's type `ty` can be saved, or loaded.
    fn require(&mut self, ty: &TokenStream) {
        let (saves, is_save) = (&self.saves, self.direction == Direction::Save);
        self.bounds.push(if is_save {
            code!(for<'__bt> #ty: #saves::Serialize)
        } else {
            code!(for<'__bt> #ty: #saves::DeserializeOwned)
        });
    }

    fn node(&mut self, branch: &Branch<'_>) -> Option<TokenStream> {
        let (method, node) = (format_ident!("{}", method(branch)?), number(branch.number));
        if branch.node.kind.row().memory == Memory::Cases {
            return Some(self.cases(branch));
        }
        let (tree, reference, names) = (self.tree, self.reference.clone(), self.tree.core.names());
        let contents = &tree.contents[&branch.number];
        let cells = branch.cells.iter().filter(|cell| !cell.sort.is_users()).map(|cell| {
            let idle = sort_idle(cell.sort);
            cell.slot.map_or(code!({ use #names::*; #idle }), slot_place)
        });
        let mut arguments: Vec<_> =
            cells.chain(contents.lasting.clone()).map(|place| code!(#reference #place)).collect();
        arguments.extend(contents.stored.as_ref().map(|held| self.held(branch, held)));
        let slots: Vec<_> =
            user_slots(branch).map(|slot| (slot_place(slot), tree.variant(slot, branch.number))).collect();
        if slots.is_empty() {
            return Some(code!(__bt_records.#method(#node, #(#arguments),*)?;));
        }
        self.require(&tree.value_type(branch).in_impls);
        let (places, variants): (Vec<_>, Vec<_>) = slots.into_iter().unzip();
        // These can have a second value, but have no slot for it where it would never be used.
        let lacks_slot = places.len() == 1 && matches!(branch.node.kind.row().memory, Memory::Event | Memory::Item);
        let (none, nth) = (lacks_slot.then(|| code!(#names::None)), (0..).map(number));
        Some(match self.direction {
            Direction::Save => code! {
                __bt_records.#method(
                    #node,
                    #(#arguments,)*
                    #(if let #variants(__bt_value) = &#places { #names::Some(__bt_value) } else { #names::None },)*
                    #none
                )?;
            },
            Direction::Load => code! {
                let __bt_values = __bt_records.#method(#node, #(#arguments),*)?;
                #(if let #names::Some(__bt_value) = __bt_values.#nth { #places = #variants(__bt_value); })*
            },
        })
    }

    /// The arguments for a task, rule or subtree in its node.
    fn held(&mut self, branch: &Branch<'_>, Held { ty, place, .. }: &Held) -> TokenStream {
        let (saves, names, is_save) = (self.saves.clone(), self.tree.core.names(), self.direction == Direction::Save);
        // Only where a type is written can the compiler tell whether it has `Keep`.
        let mut written = self.tree.value_type(branch).in_impls;
        match (branch.node.kind.row().memory, branch.node.stored_code()) {
            (Memory::Tree, stored) => {
                let name = if is_save { code!(SaveTree) } else { code!(LoadTree) };
                self.bounds.push(code!(for<'__bt> #written: #saves::#name));
                if stored.is_none() {
                    written = code!(#names::Call<#written>);
                } else if !is_save {
                    self.require(&written);
                }
            }
            _ => self.require(&written),
        }
        self.bounds.push(code!(#ty: #names::BorrowMut<#written>));
        let std = self.tree.core.std();
        let keeping =
            (branch.node.kind.row().memory != Memory::Tree).then(|| code!(#saves::Keeper::<#written>::NEW.keeping()));
        match self.direction {
            Direction::Save => code!(<#ty as #std::borrow::Borrow<#written>>::borrow(&#place)),
            Direction::Load => code!(<#ty as #std::borrow::BorrowMut<#written>>::borrow_mut(&mut #place), #keeping),
        }
    }

    /// A `switch` saves what its running case binds, and not which case that is, since the cases may be reordered.
    fn cases(&mut self, switch: &Branch<'_>) -> TokenStream {
        let Some(slot) = user_slots(switch).next() else { return code!() };
        let (tree, node, names) = (self.tree, number(switch.number), self.tree.core.names());
        let (place, variant) = (slot_place(slot), tree.variant(slot, switch.number));
        let arms = switch.children.iter().enumerate().filter_map(|(position, child)| {
            let (bound, arm) = (child.node.bound.as_ref()?, number(child.number));
            let (ty, pattern) = (stream(&bound.ty), stream(&bound.pattern));
            let value = cases::wrapped(tree.core, switch.node, position, &code!(__bt_value));
            self.require(&ty);
            Some(match self.direction {
                Direction::Save => code!(if let #variant(#value) = &#place { __bt_records.value(#node, #names::Some(__bt_value))?; }),
                Direction::Load => code! {
                    #[allow(unused_variables, irrefutable_let_patterns)]
                    let __bt_fits = |__bt_value: &#ty| if let #pattern = __bt_value { true } else { false };
                    if let #names::Some(__bt_value) = __bt_records.case(#node, #arm, __bt_fits)? { #place = #variant(#value); }
                },
            })
        });
        arms.collect()
    }
}

//! The impls that hand what a named tree keeps to `bt_core::save`.

use proc_macro2::TokenStream;
use quote::format_ident;

use super::assemble::{Assembly, Given, Held};
use super::context::OwnGenerics;
use super::state::{slot_place, sort_idle, user_slots};
use super::{code, hidden, number, parameters};
use crate::kinds::Memory;
use crate::lower::Branch;
use crate::parse::TreeParameter;
use crate::tokens::stream;
use crate::validate::Moment;

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Save,
    Load,
}

/// The method of the writer and of the reader for the node's record, if it has more than whether it runs.
fn record(branch: &Branch<'_>) -> Option<&'static str> {
    let is_given = branch.node.code.as_ref().is_some_and(|code| code.is_given);
    Some(match branch.node.kind.row().memory {
        Memory::Nothing | Memory::Draw | Memory::Entry | Memory::Hold | Memory::Future => return None,
        Memory::Cases if branch.cells.is_empty() => return None,
        Memory::Cases => "cases",
        Memory::Tree if is_given => "given_subtree",
        Memory::Task | Memory::Rule if is_given => return None,
        Memory::Exit => "sequel",
        Memory::Timer => "timer",
        Memory::DrawnTimer => "drawn_timer",
        Memory::Ticks | Memory::Rounds => "count",
        Memory::Flag => "flag",
        Memory::Successes => "successes",
        Memory::Order => "order",
        Memory::Task if branch.cells.is_empty() => "stored",
        Memory::Task => "value",
        Memory::Value => "source",
        Memory::Event if user_slots(branch).count() > 1 => "waiting_event",
        Memory::Event => "event",
        Memory::Item if user_slots(branch).count() > 1 => "marked_item",
        Memory::Item => "item",
        Memory::Cooling if branch.node.from == Moment::Start => "cooling_from_start",
        Memory::Throttle => "throttle",
        Memory::Cooling => "cooling",
        Memory::Outcome => "outcome",
        Memory::Total => "total",
        Memory::Place => "place",
        Memory::Tree => "subtree",
        Memory::Rule => "stored",
    })
}

impl Assembly<'_> {
    pub fn save_impls(&self, blueprint: &TokenStream, parameters: &[TreeParameter]) -> TokenStream {
        let impls =
            self.part_roots().flat_map(|root| [Direction::Save, Direction::Load].map(|to| self.save_impl(root, to)));
        let (core, impls): (_, TokenStream) = (self.core, impls.collect());
        let (names, OwnGenerics { declared, predicates, .. }) = (core.names(), &self.own);
        let kept = parameters.iter().filter_map(|it| Some((stream(&it.binding.ty), parameters::way(it)?)));
        let kept = kept.map(|(ty, way)| (ty, code!(__bt_state #way)));
        let nodes = self.given.iter().map(|Given { ty, way, .. }| (ty.clone(), code!(__bt_nodes #way)));
        let (types, places): (Vec<_>, Vec<_>) = kept.chain(nodes).unzip();
        code! {
            #core::__if_serde! {
                #impls

                impl<#declared> #names::Savable for #blueprint
                where
                    #predicates
                    #(for<'__bt> #types: #names::Serialize,)*
                    for<'__bt> Self::Nodes: #names::Save<Self::State>,
                {
                    fn save_given<__Q: #names::SerializeSeq>(
                        __bt_nodes: &Self::Nodes,
                        __bt_state: &Self::State,
                        __bt_seq: &mut __Q,
                    ) -> #names::Result<(), __Q::Error> {
                        __bt_seq.serialize_element(&(#(&#places,)*))
                    }
                }
            }
        }
    }

    fn save_impl(&self, root: &Branch<'_>, direction: Direction) -> TokenStream {
        let (core, (parameters, ty)) = (self.core, self.part_type(root));
        let (names, state, OwnGenerics { declared, predicates, .. }) = (core.names(), self.state_in_impls(), &self.own);
        let (of_part, method, of_value, reference) = match direction {
            Direction::Save => (code!(Save), code!(save), code!(Serialize), code!(&)),
            Direction::Load => (code!(Load), code!(load), code!(DeserializeOwned), code!(&mut)),
        };
        let (mut bounds, mut body) = (Vec::new(), TokenStream::new());
        for branch in root.members() {
            if branch.part.is_some() && branch.part != root.part {
                let Held { ty, place, .. } = self.held_part(branch);
                bounds.push(code!(#ty: #names::#of_part<#state>));
                body.extend(code!(#of_part::#method(#reference #place, __bt_state, __bt_records)?;));
                continue;
            }
            let Some(record) = record(branch).filter(|_| !branch.is_group()) else { continue };
            let (contents, record, node) =
                (&self.contents[&branch.number], format_ident!("{record}"), number(branch.number));
            let cells = branch.cells.iter().filter(|cell| !cell.sort.is_users());
            let mut places: Vec<_> =
                cells.map(|cell| cell.slot.map_or_else(|| sort_idle(cell.sort), slot_place)).collect();
            places.extend_from_slice(&contents.lasting);
            if let Some(Held { ty, place, .. }) = &contents.stored {
                let described = (branch.node.kind.row().memory == Memory::Tree).then(|| code!(+ #names::Describe));
                bounds.push(code!(#ty: #names::#of_value #described));
                places.push(place.clone());
            }
            let values: Vec<_> = user_slots(branch).map(|slot| hidden(&format!("value{slot}"))).collect();
            let (slots, variants): (Vec<_>, Vec<_>) =
                user_slots(branch).map(|slot| (slot_place(slot), self.variant(slot, branch.number))).unzip();
            let ty = self.value_type(branch).in_impls;
            bounds.extend(values.first().map(|_| code!(for<'__bt> #ty: #names::#of_value)));
            let call = code!(__bt_records.#record(#node, #(#reference #places,)* #(#reference #values),*)?;);
            body.extend(match direction {
                Direction::Save => code!({
                    #(let #values = if let #variants(__bt_value) = &#slots { Some(__bt_value) } else { None };)*
                    #call
                }),
                Direction::Load => code!({
                    #(let mut #values = None;)*
                    #call
                    #(if let Some(__bt_value) = #values { #slots = #variants(__bt_value); })*
                }),
            });
        }
        let (generics, records) = match direction {
            Direction::Save => (code!(__Q: #names::SerializeSeq), code!(Writer<'_, __Q>)),
            Direction::Load => (code!('__de, __Q: #names::SeqAccess<'__de>), code!(Reader<__Q>)),
        };
        code! {
            impl<#declared #(#parameters),*> #names::#of_part<#state> for #ty where #predicates #(#bounds,)* {
                fn #method<#generics>(
                    #reference self,
                    __bt_state: #reference #state,
                    __bt_records: &mut #names::#records,
                ) -> #names::Result<(), __Q::Error> {
                    use #names::*;
                    #body
                    Ok(())
                }
            }
        }
    }
}

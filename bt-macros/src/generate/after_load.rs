//! The work that a load leaves for the next tick, since it needs the context.
//!
//! Strays are halted. Observers have never seen them run, and are not told. A task that is built on entry gets to
//! keep fields of one that is built anew.

use proc_macro2::TokenStream;

use super::assemble::Assembly;
use super::contents::held_trait;
use super::notes::Notes;
use super::state::{slot_place, value_slot};
use super::{code, number};
use crate::kinds::Memory;
use crate::lower::Branch;
use crate::tokens::mentions;
use crate::validate::{Arm, Node};

impl Assembly<'_> {
    /// The items of `Flow` that do it for the part at `root`.
    pub fn after_load(&self, root: &Branch<'_>) -> Option<TokenStream> {
        self.notes.place()?;
        let (names, state, context) = (self.core.names(), self.state_in_impls(), &self.context.ty);
        let ((byte, mask), fault, mut body) = (self.notes.bit(Notes::UNSETTLED), self.fault(), TokenStream::new());
        self.settle(root, root, &mut body);
        let of_root = (root.parent == 0).then(|| {
            body.extend(code!(#byte &= !#mask;));
            code! {
                const MAY_BE_LOADED: #names::bool = true;

                #[inline(always)]
                fn is_just_loaded(__bt_state: &#state) -> #names::bool {
                    #byte & #mask != 0
                }
            }
        });
        Some(code! {
            #of_root

            fn after_load(&mut self, __bt_state: &mut #state, __bt_ctx: &mut #context) {
                let (__bt_watch, __bt_tick) = (&mut #names::Unwatched, &mut { <#names::Tick<'_, #fault>>::FIRST });
                #body
            }
        })
    }

    /// The inner nodes come first, as in any halt.
    fn settle(&self, branch: &Branch<'_>, root: &Branch<'_>, body: &mut TokenStream) {
        let names = self.core.names();
        if branch.part.is_some() && branch.part != root.part {
            let part = &self.held_part(branch).place;
            return body.extend(code!(#names::Flow::after_load(&mut #part, __bt_state, __bt_ctx);));
        }
        branch.children.iter().for_each(|child| self.settle(child, root, body));
        let Some((byte, mask)) = self.notes.stray(branch).map(|note| self.notes.bit(note)) else { return };
        let (halt, drop, keep) = (self.halt_stray(branch), self.vacate_all(branch), self.keep_fields(branch));
        body.extend(code!(if #byte & #mask != 0 { use #names::*; #byte &= !#mask; #halt #drop } #keep));
    }

    fn halt_stray(&self, branch: &Branch<'_>) -> TokenStream {
        let held = || {
            value_slot(branch).map(|slot| self.value(slot, branch.number, &code!(&mut))).unwrap_or_else(|| {
                let place = &self.held_value(branch).place;
                code!(&mut #place)
            })
        };
        match branch.node.kind.row().memory {
            Memory::Task | Memory::Rule => {
                let (name, held) = (held_trait(branch), held());
                code!(#name::halt(#held, __bt_ctx);)
            }
            Memory::Tree => {
                let (node, held) = (number(branch.number), held());
                code!(Tree::stop_at(#held, __bt_ctx, __bt_watch, Site::at(#node), false);)
            }
            Memory::Exit => self.run_exit(branch),
            _ => code!(),
        }
    }

    /// Gives the exit of a `finally` one tick, unless it uses a branch value that is new.
    fn run_exit(&self, finally: &Branch<'_>) -> TokenStream {
        let (exit, node) = (&self.held_part(&finally.children[0]).place, &finally.node.children[0]);
        let (mut above, mut needs) = (&self.machine.root, Vec::new());
        while let Some(child) = above.children.iter().find(|it| (it.first..=it.last).contains(&finally.number)) {
            let names =
                above.node.binding.iter().map(|it| &it.name).chain(child.node.bound.iter().flat_map(|it| &it.used));
            if let Some(slot) = value_slot(above).filter(|_| names.into_iter().any(|name| may_use(node, name))) {
                needs.push(self.holds_value(slot, above));
            }
            above = child;
        }
        code! {
            if true #(&& #needs)* {
                Flow::tick(&mut #exit, __bt_state, __bt_ctx, __bt_watch, __bt_tick, &mut NoRivals, 0);
                __bt_tick.fault = None;
                Flow::halt_child(&mut #exit, __bt_state, __bt_ctx, __bt_watch, __bt_tick, Halt::now(0), 0);
            }
        }
    }

    fn holds_value(&self, slot: usize, branch: &Branch<'_>) -> TokenStream {
        let (place, variant) = (slot_place(slot), self.variant(slot, branch.number));
        code!((if let #variant(_) = #place { true } else { false }))
    }

    fn keep_fields(&self, branch: &Branch<'_>) -> Option<TokenStream> {
        let slot = value_slot(branch).filter(|_| branch.node.kind.row().memory == Memory::Task)?;
        let (core, ty, build) = (self.core, self.value_type(branch).in_impls, &self.contents[&branch.number].code);
        let (names, runs, task) =
            (core.names(), self.holds_value(slot, branch), self.value(slot, branch.number, &code!(&mut)));
        Some(code! {
            #core::__if_serde! {
                if let #names::Some(__bt_keep) = #core::save::__private::Keeper::<#ty>::NEW.keeping() && #runs {
                    use #names::*;
                    let __bt_built = #build;
                    __bt_keep(#task, __bt_built);
                }
            }
        })
    }
}

/// Whether any code in or below `node` mentions `name`.
fn may_use(node: &Node, name: &syn::Ident) -> bool {
    let in_code =
        node.code.iter().any(|code| mentions(&code.tokens, name) || code.results.iter().any(|it| it.0 == *name));
    in_code
        || node.all_parameters().any(|parameter| parameter.text.contains(&name.to_string()))
        || matches!(&node.arm, Some(Arm::Case(pattern)) if mentions(pattern, name))
        || node.children.iter().any(|child| may_use(child, name))
}

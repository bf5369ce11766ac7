//! Clearing what outlives a halt.

use proc_macro2::TokenStream;

use super::{Flow, at};
use crate::generate::assemble::Held;
use crate::generate::state::sort_idle;
use crate::generate::{code, number};
use crate::kinds::{Children, Memory};
use crate::lower::{self, Branch, Sort};

impl Flow<'_> {
    /// The body of `Flow::sweep`.
    pub fn sweep(&self) -> TokenStream {
        let (root, slots) = (self.path[0], self.tree.machine.slots.iter().enumerate());
        let values = slots.filter(|(_, sort)| root.parent == 0 && sort.is_users());
        let drops = values.map(|(slot, &sort)| {
            let drop = self.tree.vacate(slot);
            // A paused path needs its bookmarks.
            if sort == Sort::Bookmark { code!(if __bt_forget { #drop }) } else { drop }
        });
        drops.chain([self.sweeping(root)]).collect()
    }

    /// Halts the subtrees in `branch`, and if `__bt_forget`, resets all of it.
    pub(super) fn sweeping(&self, branch: &Branch<'_>) -> TokenStream {
        let (mut always, mut forgets) = (TokenStream::new(), TokenStream::new());
        for branch in branch.members() {
            if self.is_other_part(branch) {
                let part = &self.tree.held_part(branch).place;
                always.extend(code!(Flow::sweep(&mut #part, __bt_state, __bt_ctx, __bt_watch, __bt_forget);));
                continue;
            }
            if branch.is_group() {
                continue;
            }
            let (places, idle) =
                (&self.contents(branch).lasting, lower::lasting(branch.node).into_iter().map(sort_idle));
            forgets.extend(code!(#(#places = #idle;)*));
            always.extend(
                self.contents(branch).future.iter().map(|Held { place, .. }| code!(Cancel::cancel(&mut #place);)),
            );
            let row = branch.node.kind.row();
            if row.memory == Memory::Tree {
                let (tree, leaf) = (&self.tree.held_value(branch).place, number(branch.number));
                always.extend(
                    code!(Tree::stop_at(&mut #tree, __bt_ctx, __bt_watch, const { Site::at(#leaf) }, __bt_forget);),
                );
            } else if row.memory == Memory::Rule {
                let (rule, context) = (&self.tree.held_value(branch).place, &self.tree.context.ty);
                forgets.extend(code!(Composite::<#context>::reset(&mut #rule);));
            } else if row.memory == Memory::Event {
                forgets.extend(self.tree.vacate_all(branch));
            } else if row.children == Children::Paused {
                let at = branch.children[0].lane.map(at);
                forgets.extend(code!(#at = 0;));
            }
        }
        code!(#always if __bt_forget { #forgets })
    }
}

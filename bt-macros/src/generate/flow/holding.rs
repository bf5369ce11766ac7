//! Paths that may not be interrupted: below an `uninterruptible`, and in the exit of a `finally`.

use proc_macro2::TokenStream;

use super::halting::{exit_at, sequel};
use super::{Exits, Flow, at, is_called_group, is_running, note, pattern, returned, visit};
use crate::generate::{code, hidden, number};
use crate::kinds::{Children, Memory};
use crate::lower::Branch;

impl<'a> Flow<'a> {
    /// The body of `Inspect::hold`, for the lanes that the flow has asked about.
    pub fn hold(&mut self) -> TokenStream {
        let root = self.path[0];
        let own = if is_called_group(root) { self.holding_any(&root.children) } else { self.holding(root) };
        let lanes = self.held_lanes.iter().filter(|(first, _)| **first != 0);
        let (firsts, holds): (Vec<_>, Vec<_>) = lanes.map(|(&first, top)| (number(first), self.holding(top))).unzip();
        code!(match __FIRST { #(#firsts => #holds,)* _ => #own })
    }

    fn holding_any(&self, tops: &[Branch<'_>]) -> TokenStream {
        let holds = tops.iter().filter(|top| top.holds).map(|top| self.holding(top));
        code!(Hold::Free #(.or(#holds))*)
    }

    /// The `Hold` of the lane from `top`.
    fn holding(&self, top: &Branch<'_>) -> TokenStream {
        let Some(at) = top.lane.map(at) else { return code!(Hold::Free) };
        let arms = self.hold_arms(top, &code!(Hold::Free));
        code!(match #at { #arms _ => Hold::Free })
    }

    /// An arm for each node of `branch` that holds, the inner ones first. Those above hold it as `outer`.
    fn hold_arms(&self, branch: &Branch<'_>, outer: &TokenStream) -> TokenStream {
        let of_part = |part: &Branch<'_>| {
            let part = &self.tree.held_part(part).place;
            code!(Inspect::hold::<0>(&#part, __bt_state))
        };
        let hold = match (branch.arrangement(), branch.node.kind.row().memory) {
            _ if !branch.holds => return code!(),
            _ if self.is_other_part(branch) => of_part(branch),
            (Children::Ruled, _) => of_part(&branch.children[0]),
            (Children::Exiting, _) => {
                let (exit_at, sequel, child) = (exit_at(branch), sequel(branch), self.holding(&branch.children[1]));
                code!(if #exit_at != 0 { Sequel::hold(#sequel) } else { #child })
            }
            (children, _) if children.have_lanes() => self.holding_any(&branch.children),
            (_, Memory::Tree) => {
                let tree = &self.tree.held_value(branch).place;
                code!(Describe::hold(&#tree).outside())
            }
            (_, Memory::Hold) => {
                let (inner, pattern) =
                    (self.hold_arms(&branch.children[0], &code!(Hold::Held)), pattern(&branch.children[0]));
                return code!(#inner #pattern => Hold::Held,);
            }
            _ => return branch.children.iter().map(|child| self.hold_arms(child, outer)).collect(),
        };
        let pattern = pattern(branch);
        code!(#pattern => #outer.or(#hold),)
    }

    /// Cheap tests, one of which is true whenever something in `branch` holds. Unlike a `match` on `at`, they are predictable.
    fn signs_of_holding(&self, branch: &Branch<'_>) -> Vec<TokenStream> {
        let in_children =
            |children: &[Branch<'_>]| Vec::from_iter(children.iter().flat_map(|it| self.signs_of_holding(it)));
        match branch.node.kind.row().memory {
            _ if !branch.holds => Vec::new(),
            _ if self.is_other_part(branch) => vec![code!(true)],
            Memory::Hold => vec![code!(true)],
            Memory::Tree => {
                let tree = &self.tree.held_value(branch).ty;
                vec![code!(<#tree as AnyTree>::HOLDS)]
            }
            Memory::Exit => {
                let exit_at = exit_at(branch);
                [vec![code!((#exit_at != 0))], in_children(&branch.children[1..])].concat()
            }
            _ => in_children(&branch.children),
        }
    }

    /// The `Hold` of the present lane.
    fn call_hold(&mut self) -> TokenStream {
        let top = Self::top_of(&self.path);
        let first = self.lane_name(top);
        self.held_lanes.insert(first, top);
        let function = hidden(&format!("hold{first}"));
        code!(#function(self, __bt_state))
    }

    /// The reactive node `branch` goes on running with the path that it has abandoned.
    pub(super) fn wait_for_exit(&mut self, branch: &Branch<'_>, exits: Exits) -> TokenStream {
        let (at, returned, running) =
            (branch.lane.map(at), returned(branch, &code!(Running)), self.jump(exits.running));
        code!(#returned __bt_next = #at; #running)
    }

    /// Keeps a reactive node from ticking a `child` that it has abandoned earlier in this tick.
    pub(super) fn unless_leaving(
        &mut self,
        branch: &Branch<'_>,
        child: &Branch<'_>,
        exits: Exits,
    ) -> Option<TokenStream> {
        child.waits.then(|| {
            let (is_running, [first, last]) = (is_running(child), [child.first, child.last].map(number));
            let (hold, waits) = (self.call_hold(), self.wait_for_exit(branch, exits));
            code!(if __bt_may_hold && #is_running && #hold.leaves(#first, #last) { #waits })
        })
    }

    /// The position of the child that a reactive node must go straight to, or else the number of its children.
    ///
    /// If the node has abandoned that child, this carries the halt on and does not return. `None` if no child can hold.
    pub(super) fn held_child(&mut self, branch: &'a Branch<'a>, exits: Exits) -> Option<TokenStream> {
        let is_tried_first = |child: &Branch<'_>| {
            branch.arrangement() == Children::Reactive && child.first == branch.children[0].first && !child.is_group()
        };
        let holders = branch.children.iter().enumerate().filter(|(_, child)| child.holds && !is_tried_first(child));
        let arms: TokenStream = holders
            .map(|(position, child)| {
                let (pattern, [first, last]) = (pattern(child), [child.first, child.last].map(number));
                code!(#pattern => Some((#position, #first, #last)),)
            })
            .collect();
        let at = at(branch.lane.filter(|_| !arms.is_empty())?);
        let (node, fallback, len) = (number(branch.number), number(branch.fallback), branch.children.len());
        let (hold, held, visit) = (self.call_hold(), note(branch, &code!(Held)), visit(branch));
        let halt = self.call_halt(Self::top_of(&self.path), &code!(Halt::continued(#node)));
        let waits = self.wait_for_exit(branch, exits);
        // Once the halt is over the node runs alone, to choose anew in the next tick.
        let chooses_anew = (!branch.cleans_up).then(|| code!(if #at == #node { #at = #fallback; }));
        let signs = self.signs_of_holding(branch);
        Some(code! {
            if __bt_may_hold && { #chooses_anew false #(| #signs)* } {
                match match #at { #arms _ => None } {
                    Some((__bt_position, __bt_first, __bt_last)) => match #hold {
                        Hold::Free => #len,
                        __bt_hold if __bt_hold.leaves(__bt_first, __bt_last) => { #visit if #halt { #at = #node; } #waits }
                        _ => { #held __bt_position }
                    },
                    None => #len,
                }
            } else {
                #len
            }
        })
    }
}

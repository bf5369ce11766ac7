//! The code that halts a lane's running path: one `match` on where it ends.

use proc_macro2::TokenStream;

use super::{Flow, at, hook, is_called_group, is_within, note};
use crate::generate::contents::held_trait;
use crate::generate::state::{slot_place, user_slots};
use crate::generate::{code, number};
use crate::kinds::{Children, Memory};
use crate::lower::{Branch, Sort};

/// Whether a node may be on the path that is halted.
pub type Covers<'a> = &'a dyn Fn(&Branch<'_>) -> bool;

impl<'a> Flow<'a> {
    /// The body of `Flow::halt`, for the lanes that the flow has halted so far.
    pub fn halt(&mut self) -> TokenStream {
        let lanes = std::mem::take(&mut self.halted_lanes).into_iter().map(|(first, top)| {
            // The rest of a lane that begins in the part above is paused there.
            let halt =
                if first == 0 && top.parent != 0 { self.halting(top, &|_| true) } else { self.halting_lane(top) };
            let first = number(first);
            code!(#first => #halt,)
        });
        code!(match __FIRST { #(#lanes)* _ => true })
    }

    /// The body of `Flow::halt_child`, if this part is called from outside the flow.
    pub fn halt_child(&mut self) -> Option<TokenStream> {
        let group = Some(self.path[0]).filter(|root| is_called_group(root))?;
        let (positions, halts) =
            (0..group.children.len(), group.children.iter().map(|top| self.call_halt(top, &code!(__bt_halt))));
        let halts = code!(match __bt_child { #(#positions => #halts,)* _ => true });
        Some([self.name_functions(), halts].into_iter().collect())
    }

    /// Like [`halting`](Self::halting), for a whole lane, which the halt may pause.
    fn halting_lane(&mut self, top: &Branch<'_>) -> TokenStream {
        let Some(at) = top.lane.map(at) else { return code!(true) };
        let (halting, last) = (self.halting(top, &|_| true), number(self.tree.machine.root.last));
        code!({
            let __bt_end = #at;
            let __bt_done = #halting;
            if __bt_halt.pauses && __bt_done && __bt_end != 0 {
                #at = if __bt_end > #last { __bt_end } else { __bt_end + #last };
            }
            __bt_done
        })
    }

    /// An expression that halts the lane from `top` in the manner of `__bt_halt`, and is false if that has to wait.
    ///
    /// `at` moves up before each clean-up, so that a panic repeats none.
    pub(super) fn halting(&mut self, top: &Branch<'_>, covers: Covers<'_>) -> TokenStream {
        let Some(at) = top.lane.map(at) else { return code!(true) };
        let (mut arms, floor, fallback) = (TokenStream::new(), number(top.parent), number(top.fallback));
        self.arms(top, top, covers, &mut arms);
        code!({
            let mut __bt_untold = #at as u16;
            let __bt_done = loop { match #at { #arms _ => { #at = #fallback; break true } } };
            if __W::ON && __bt_done { __bt_watch.halted(__bt_untold, #floor); }
            __bt_done
        })
    }

    /// An arm for each node of `branch` that cleans up, the inner ones first.
    fn arms(&mut self, branch: &Branch<'_>, top: &Branch<'_>, covers: Covers<'_>, arms: &mut TokenStream) {
        let Some(at) = branch.lane.filter(|_| branch.cleanup.is_some()).map(at) else { return };
        let is_part = self.is_other_part(branch);
        if !is_part && !branch.arrangement().have_lanes() {
            branch.children.iter().for_each(|child| self.arms(child, top, covers, arms));
        }
        if !is_part && !branch.cleans_up || !covers(branch) {
            return;
        }
        let [node, first, last, parent] = [branch.number, branch.first, branch.last, branch.parent].map(number);
        let is_kept = is_within(&code!(__bt_halt.keep), branch.first, branch.last);
        let done = (branch.fallback < top.first).then(|| code!(break true));
        let body = if is_part {
            let part = self.reach(self.tree.held_part(branch));
            code! {
                if !Flow::halt::<0, __W>(&mut #part, __bt_state, __bt_ctx, __bt_watch, __bt_tick, __bt_halt) { break false }
                __bt_untold = #parent;
                if #is_kept { break true }
            }
        } else if branch.first == branch.last {
            self.clean_up(branch, &at)
        } else {
            let clean_up = self.clean_up(branch, &at);
            code! {
                #at = #node;
                if #is_kept { break true }
                if __W::ON { __bt_untold = __bt_watch.halted(__bt_untold, #node); }
                #clean_up
            }
        };
        let pattern = if branch.first == branch.last { code!(#first) } else { code!(#first..=#last) };
        arms.extend(code!(#pattern => { #body #done }));
    }

    /// What a node does when it is halted, after those below it in its lane.
    fn clean_up(&mut self, branch: &Branch<'_>, at: &TokenStream) -> TokenStream {
        let below = match branch.arrangement() {
            Children::Ruled => Some(self.halt_ruled_children(branch)),
            Children::Exiting => Some(self.halt_finally(branch)),
            Children::Together | Children::UntilFinished => {
                let lanes = branch.children.iter().map(|top| self.halting_lane(top));
                Some(code!((true #(& #lanes)*)))
            }
            Children::Paused => {
                let lane = self.halting_lane(&branch.children[0]);
                Some(code!({ let __bt_halt = Halt { pauses: true, ..__bt_halt }; #lane }))
            }
            _ => (branch.node.kind.row().memory == Memory::Tree).then(|| self.halt_subtree(branch)),
        };
        let own = match branch.node.kind.row().memory {
            Memory::Task => {
                let (name, task) = (held_trait(branch), self.task(branch));
                code!(#name::halt(#task, __bt_ctx);)
            }
            Memory::Rule => {
                let rule = self.reach(self.tree.held_value(branch));
                code!(Composite::halt(&mut #rule, __bt_ctx);)
            }
            // The halt of a rival, which has only borrows, never puts it off.
            Memory::Cooling if self.borrows.is_none() => {
                let timer = &self.contents(branch).lasting[0];
                code!(if __bt_halt.is_put_off { #timer = Timer::IDLE; })
            }
            _ => self.cancel(branch),
        };
        let drops = user_slots(branch).map(|slot| {
            let drop = self.tree.vacate(slot);
            match self.tree.machine.slots[slot] {
                Sort::Event => code!(if !__bt_halt.is_put_off { #drop }),
                Sort::Bookmark => code!(if !__bt_halt.pauses { #drop }),
                _ => drop,
            }
        });
        let (below, fallback) = (below.into_iter(), number(branch.fallback));
        code!(#(let __bt_done = #below; if !__bt_done { break false })* #at = #fallback; #own #(#drops)*)
    }

    /// Drops the node's future, if it has one.
    pub(super) fn cancel(&mut self, branch: &Branch<'_>) -> TokenStream {
        let future = self.contents(branch).future.iter().map(|held| self.reach(held));
        code!(#(Cancel::cancel(&mut #future);)*)
    }

    fn halt_subtree(&mut self, leaf: &Branch<'_>) -> TokenStream {
        let (site, tree) = (self.site(leaf), self.reach(self.tree.held_value(leaf)));
        let (was_polled, note_polled) = (super::was_polled(leaf), super::note_polled(leaf, &code!(true)));
        let halt = code!(Tree::halt_at(&mut #tree, __bt_ctx, __bt_watch, __bt_tick, __bt_halt, #site));
        let halt = Self::caught(&halt, &code!(true));
        code!({
            __bt_tick.polls = __bt_halt.continues && #was_polled;
            #halt || { #note_polled false }
        })
    }

    pub(super) fn halt_ruled_children(&mut self, custom: &Branch<'_>) -> TokenStream {
        let group = &custom.children[0];
        let (part, len) = (self.reach(self.tree.held_part(group)), group.children.len());
        code!({
            let mut __bt_done = true;
            let __bt_len = #len;
            for __bt_child in 0..__bt_len {
                __bt_done &= Flow::halt_child(&mut #part, __bt_state, __bt_ctx, __bt_watch, __bt_tick, __bt_halt, __bt_child);
            }
            __bt_done
        })
    }

    fn halt_finally(&mut self, finally: &Branch<'_>) -> TokenStream {
        let (node, exit_at, sequel) = (number(finally.number), exit_at(finally), sequel(finally));
        let (child, exit) =
            (self.halting_lane(&finally.children[1]), self.reach(self.tree.held_part(&finally.children[0])));
        let tick = self.despite_errors(call_exit(&exit));
        let (leaving, returning) = (note(finally, &code!(Leaving)), hook(&code!(return_to(#node))));
        code!({
            let __bt_was_exiting = #exit_at != 0;
            (__bt_was_exiting || #child) && {
                let __bt_trail = if __W::ON { __bt_watch.leap_to(#node) } else { None };
                if !__bt_was_exiting || __bt_halt.continues { #tick; #returning }
                if #exit_at != 0 {
                    if let Some(__bt_successor) = __bt_halt.waits_for {
                        if !__bt_was_exiting || __bt_halt.continues { #sequel = Sequel::making_way(__bt_successor); }
                        #leaving
                    } else {
                        Flow::halt_child(&mut #exit, __bt_state, __bt_ctx, __bt_watch, __bt_tick, Halt::now(0), 0);
                    }
                }
                if __W::ON { __bt_watch.swap(__bt_trail); }
                #exit_at == 0
            }
        })
    }
}

/// The `at` of the lane of a `finally`'s exit.
pub(super) fn exit_at(finally: &Branch<'_>) -> Option<TokenStream> {
    finally.children[0].children[0].lane.map(at)
}

pub(super) fn sequel(finally: &Branch<'_>) -> Option<TokenStream> {
    finally.cells[0].slot.map(slot_place)
}

/// Ticks the exit at this place, and gives its result. It has no rivals outside itself.
pub(super) fn call_exit(exit: &TokenStream) -> TokenStream {
    code!(Flow::tick(&mut #exit, __bt_state, __bt_ctx, __bt_watch, __bt_tick, &mut NoRivals, 0).0)
}

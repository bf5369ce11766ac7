//! Errors, in a tree that declares an error type.
//!
//! The node that has the error fails, and those above it return `Running`, which calls nothing more and leaves a path
//! like any other. The outermost tree that the error reaches then halts that.
//!
//! Any subtree can meet the error of a tree around it, since its tasks run the exits of their rivals out there.

use proc_macro2::TokenStream;

use super::{Exits, Flow, at, hook};
use crate::generate::state::slot_place;
use crate::generate::{code, hidden, number};
use crate::kinds::{Children, F, Kind, Results};
use crate::lower::Branch;

impl<'a> Flow<'a> {
    pub(super) fn declares_errors(&self) -> bool {
        self.tree.checks.fault.is_some()
    }

    /// Whether an error in this tree has ended the tick, if one can.
    pub(super) fn has_own_error(&self) -> Option<TokenStream> {
        self.declares_errors().then(|| code!(Option::is_some(&__bt_tick.fault)))
    }

    /// Whether any error has ended the tick within `branch`, if one can.
    pub(super) fn has_erred(&self, branch: &Branch<'_>) -> Option<TokenStream> {
        let outside = branch.cleanup.map(|_| code!(__P::ABORTS && __bt_tick.is_aborted));
        self.has_own_error().into_iter().chain(outside).reduce(|own, outside| code!((#own || #outside)))
    }

    /// Whether the halt of something in `branch` has run an exit that gave an error, if it can.
    pub(super) fn exit_has_erred(&self, branch: &Branch<'_>) -> Option<TokenStream> {
        self.has_own_error().filter(|_| branch.waits)
    }

    /// Stops `branch`, which counts as running, if it `has_erred`.
    pub(super) fn abort_at(
        &mut self,
        branch: &Branch<'_>,
        has_erred: Option<TokenStream>,
        exits: Exits,
    ) -> TokenStream {
        let Some(has_erred) = has_erred else { return code!() };
        let (node, told, running) = (number(branch.number), hook(&code!(aborted())), self.jump(exits.running));
        code!(if #has_erred { #told __bt_next = #node; #running })
    }

    /// Follows a halt below `branch`.
    pub(super) fn abort_after_exit(&mut self, branch: &Branch<'_>, exits: Exits) -> TokenStream {
        self.abort_at(branch, self.exit_has_erred(branch), exits)
    }

    /// After an error, ends the path above `branch`, which has finished. For a `resumable` it is paused at it.
    fn abort_above(&mut self, branch: &Branch<'_>, exits: Exits) -> TokenStream {
        let (has_erred, told, resumes) = (self.has_erred(branch), hook(&code!(aborted())), self.resumes());
        let paused = if branch.is_helper { branch.above } else { branch.number + self.tree.machine.root.last };
        let ([paused, above], running) =
            ([paused, branch.above].map(number), self.jump(exits.aborted.unwrap_or(exits.running)));
        code!(if #has_erred { #told __bt_next = if #resumes { #paused } else { #above }; #running })
    }

    /// The code of `inner`, with a check after each result of `branch` that may stand for an error.
    pub(super) fn checking_errors(
        &mut self,
        branch: &Branch<'_>,
        exits: Exits,
        inner: impl FnOnce(&mut Self, Exits) -> TokenStream,
    ) -> TokenStream {
        let check = |flow: &mut Self, result: Results| {
            [flow.abort_above(branch, exits), flow.jump(exits.on(result))].into_iter().collect()
        };
        let is_exit =
            matches!(self.path[..], [group, _] if group.is_group() && group.arrangement() == Children::Exiting);
        match branch.node.kind {
            // The tree and the `finally` check for themselves.
            _ if branch.parent == 0 || is_exit || branch.is_group() => inner(self, exits),
            // A rule is free to finish although its children go on running.
            Kind::Custom => self.on_finish(exits, inner, check),
            _ if !self.declares_errors() => inner(self, exits),
            Kind::Finally => self.on_finish(exits, inner, check),
            Kind::Cond | Kind::Act | Kind::FutureLeaf | Kind::TryTaskLeaf | Kind::With | Kind::OnEvent => {
                self.catch(|flow, failed| inner(flow, exits.with(F, failed)), |flow| check(flow, F))
            }
            _ => inner(self, exits),
        }
    }

    /// For the lane from `top`: what comes before its tick, and the first half of an `if` that commits it after an error.
    ///
    /// The branch with the error has not won. If the old path is still running, that is left for the tree's halt, which
    /// goes from left to right. A lane has room for one path, so the new one is halted here.
    pub(super) fn commit_after_error(&mut self, top: &'a Branch<'a>) -> Option<(TokenStream, TokenStream)> {
        let (has_erred, at, last) = (self.has_own_error()?, at(top.lane?), number(self.tree.machine.root.last));
        let lane: Vec<_> = top.all().into_iter().filter(|it| it.lane == top.lane && !it.is_group()).collect();
        let parents = lane.iter().filter(|it| !it.children.is_empty());
        let (firsts, lasts): (Vec<_>, Vec<_>) = parents.map(|it| (number(it.first), number(it.last))).unzip();
        let mut contested: Vec<_> = lane.iter().flat_map(|it| it.restores.iter().copied()).collect();
        contested.sort_unstable();
        contested.dedup();
        let (slots, saved): (Vec<_>, Vec<_>) =
            contested.into_iter().map(|slot| (slot_place(slot), hidden(&format!("contested{slot}")))).unzip();
        let (returning, halt) =
            (hook(&code!(return_to(__bt_old as u16))), self.call_halt(top, &code!(Halt::now(__bt_old as u16))));
        let commit = code! {
            if #has_erred && let Running = __bt_status {
                let (__bt_old, __bt_end) = (#at, if __bt_next > #last { __bt_next - #last } else { __bt_next });
                let __bt_last = match __bt_old { #(#firsts => #lasts,)* __bt_leaf => __bt_leaf };
                if __bt_old != 0 && (__bt_end < __bt_old || __bt_end > __bt_last) {
                    #returning
                    #at = __bt_next;
                    #halt;
                    #(#slots = #saved;)*
                    __bt_next = __bt_old;
                }
            } else
        };
        Some((code!(#(let #saved = #slots;)*), commit))
    }

    /// Whether `at` must leave a node that has ended although there is nothing to clean up.
    pub(super) fn is_at_exact(&self) -> TokenStream {
        if self.declares_errors() { code!(true) } else { code!(__W::REPORTS) }
    }

    /// The `Site` of a subtree.
    pub(super) fn site(&self, leaf: &Branch<'_>) -> TokenStream {
        let (node, is_caught) = (number(leaf.number), self.declares_errors());
        code!(const { Site::at(#node).caught(#is_caught) })
    }

    /// The value of a subtree's `result`, or else `failed`.
    pub(super) fn caught(result: &TokenStream, failed: &TokenStream) -> TokenStream {
        code!(CaughtBy::catch(#result, #failed, &mut __bt_tick.fault))
    }

    /// Ticks an `exit`, which has its turn even after an error.
    pub(super) fn despite_errors(&self, exit: TokenStream) -> TokenStream {
        if !self.declares_errors() {
            return exit;
        }
        code!({
            let __bt_earlier = Option::take(&mut __bt_tick.fault);
            #exit;
            if Option::is_some(&__bt_earlier) { __bt_tick.fault = __bt_earlier; }
        })
    }
}

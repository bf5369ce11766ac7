//! Errors, in a tree that declares an error type.
//!
//! The node that has the error fails, and those above it return `Running`, which calls nothing more and leaves a path
//! like any other. The tree then halts that.

use proc_macro2::TokenStream;

use super::{Exits, Flow, hook};
use crate::generate::code;
use crate::kinds::{Children, F, Memory, Results};
use crate::lower::Branch;

impl<'a> Flow<'a> {
    /// Whether an error has ended the tick, if one can.
    pub(super) fn has_erred(&self) -> Option<TokenStream> {
        self.tree.checks.fault.as_ref().map(|_| code!(Option::is_some(&__bt_tick.fault)))
    }

    /// After an error, ends the path above `branch`.
    fn abort(&mut self, branch: &Branch<'_>, exits: Exits) -> Option<TokenStream> {
        let (has_erred, told) = (self.has_erred()?, hook(&code!(aborted())));
        let stop = self.stop_above(branch, exits.aborted.unwrap_or(exits.running));
        Some(code!(if #has_erred { #told #stop }))
    }

    /// Keeps `child` from being ticked after an error in its parent's `from`, or in an exit.
    pub(super) fn unless_erred(&mut self, child: &Branch<'_>, exits: Exits) -> Option<TokenStream> {
        let follows_source = self.path[self.path.len() - 2].node.kind.row().memory == Memory::Event;
        if follows_source || self.tree.machine.root.waits { self.abort(child, exits) } else { None }
    }

    /// The code of `inner`, with a check after each result of `branch` that may stand for an error.
    pub(super) fn checking_errors(
        &mut self,
        branch: &Branch<'_>,
        exits: Exits,
        inner: impl FnOnce(&mut Self, Exits) -> TokenStream,
    ) -> TokenStream {
        let check = |flow: &mut Self, result: Results| {
            [flow.abort(branch, exits).unwrap_or_default(), flow.jump(exits.on(result))].into_iter().collect()
        };
        match branch.arrangement() {
            // Whatever is above a lane checks for itself.
            _ if self.has_erred().is_none() || branch.above == 0 || branch.is_group() => inner(self, exits),
            Children::Exiting | Children::Paused | Children::Ruled => self.on_finish(exits, inner, check),
            _ if branch.node.code.is_some() => {
                self.catch(|flow, failed| inner(flow, exits.with(F, failed)), |flow| check(flow, F))
            }
            _ => inner(self, exits),
        }
    }

    /// The value of a subtree's `result`, or else `failed`.
    pub(super) fn caught(result: &TokenStream, failed: &TokenStream) -> TokenStream {
        code!(CaughtBy::catch(#result, #failed, &mut __bt_tick.fault))
    }

    /// Ticks an `exit`, which has its turn even after an error.
    pub(super) fn despite_errors(&self, exit: TokenStream) -> TokenStream {
        if self.has_erred().is_none() {
            return exit;
        }
        code!({
            let __bt_earlier = Option::take(&mut __bt_tick.fault);
            let __bt_status = #exit;
            if Option::is_some(&__bt_earlier) { __bt_tick.fault = __bt_earlier; }
            __bt_status
        })
    }
}

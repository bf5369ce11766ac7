//! Where the flow halts what it has left behind.

use proc_macro2::TokenStream;

use super::{Exits, Flow, Target, at, hook, is_running, is_within, visit};
use crate::generate::{code, hidden, number};
use crate::kinds::{Children, R, Results};
use crate::lower::Branch;

/// A halt that does not wait, of what is below `branch`.
pub(super) fn now_below(branch: &Branch<'_>) -> TokenStream {
    let node = number(branch.number);
    code!(Halt::now(#node))
}

impl<'a> Flow<'a> {
    /// The first node of the lane of the last of `path`, within this part.
    pub(super) fn top_of(path: &[&'a Branch<'a>]) -> &'a Branch<'a> {
        path.windows(2).rev().find(|pair| pair[0].arrangement().have_lanes()).map_or(path[0], |pair| pair[1])
    }

    /// How the part's functions know the lane from `top`.
    pub(super) fn lane_name(&self, top: &Branch<'_>) -> u16 {
        if std::ptr::eq(top, self.path[0]) { 0 } else { top.first }
    }

    /// A call that halts the lane from `top`.
    pub(super) fn call_halt(&mut self, top: &'a Branch<'a>, halt: &TokenStream) -> TokenStream {
        let first = self.lane_name(top);
        self.halted_lanes.insert(first, top);
        let function = hidden(&format!("halt{first}"));
        code!(#function(self, __bt_state, __bt_ctx, __bt_watch, __bt_tick, #halt))
    }

    /// Names each lane's functions once, since every mention has the compiler prove the part's bounds again.
    pub(super) fn name_functions(&self) -> TokenStream {
        let (context, state) = (&self.tree.context.in_bounds, self.tree.state_in_impls());
        let halts = self.halted_lanes.keys().map(|&first| {
            let (name, first) = (hidden(&format!("halt{first}")), number(first));
            code!(let #name = <Self as Flow<#context, #state>>::halt::<#first, __W>;)
        });
        let holds = self.held_lanes.keys().map(|&first| {
            let (name, first) = (hidden(&format!("hold{first}")), number(first));
            code!(let #name = <Self as Inspect<#state>>::hold::<#first>;)
        });
        let may_hold = self.path[0].holds.then(|| code!(let __bt_may_hold = <Self as Inspect<#state>>::HOLDS;));
        code!(#(#halts)* #(#holds)* #may_hold)
    }

    /// Halts the old path of the present lane, once the tick has come back up to where the two part.
    pub(super) fn abandon(&mut self, halt: &TokenStream) -> TokenStream {
        let top = Self::top_of(&self.path);
        let at = top.lane.map(at);
        let (returning, halt) = (hook(&code!(return_to(#at as u16))), self.call_halt(top, halt));
        code!({ #returning #halt })
    }

    /// Halts a child of a concurrent node, if it is running.
    pub(super) fn abandon_lane(&mut self, child: &'a Branch<'a>) -> TokenStream {
        let Some(at) = child.lane.map(at) else { return code!() };
        let halt = self.below(child, |flow| flow.abandon(&code!(Halt::now(0))));
        let is_needed = Self::halt_matters(child);
        code!(if #is_needed { if #at != 0 { #halt; } } else { #at = 0; })
    }

    /// Whether a halt of the lane from `top` does more than clear its `at`.
    pub(super) fn halt_matters(top: &Branch<'_>) -> TokenStream {
        if top.cleanup.is_some() { code!(true) } else { code!(__W::REPORTS) }
    }

    /// Whether something below `branch` has to be halted.
    fn needs_halt(&self, branch: &Branch<'_>) -> Option<TokenStream> {
        let (at, is_running) = (at(branch.lane.filter(|_| branch.runs)?), is_running(branch));
        // With nothing to clean up and nobody to tell, it is enough that the top of the lane overwrites `at`.
        let cleans_up = branch.cleanup.map(|(first, last)| is_within(&at, first, last)).into_iter();
        let is_exact = self.is_at_exact();
        Some(code!((#is_exact && #is_running #(|| #cleans_up)*)))
    }

    /// Halts what is running below the reactive node `branch`, unless that is in the child `spared`.
    /// If an exit goes on running, so does the node, after the code `put_off`.
    pub(super) fn halt_below(
        &mut self,
        branch: &'a Branch<'a>,
        spared: Option<&Branch<'_>>,
        put_off: &TokenStream,
        exits: Exits,
    ) -> TokenStream {
        let Some(needs_halt) = self.needs_halt(branch) else { return code!() };
        let (node, spared) = (number(branch.number), spared.map(is_running).into_iter());
        let halt = self.abandon(&code!(Halt::patient(#node)));
        let waits = branch.waits.then(|| self.wait_for_exit(branch, exits));
        let abort = self.abort_after_exit(branch, exits);
        let halt = waits.map_or(code!(#halt;), |waits| code!(if !#halt && __bt_may_hold { #put_off #waits } #abort));
        code!(if #needs_halt #(&& !#spared)* { #halt })
    }

    /// Halts what is running below a node that answers without ticking its children.
    pub(super) fn cut_off(&mut self, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
        let Some(needs_halt) = self.needs_halt(branch) else { return code!() };
        let (visit, halt) = (visit(branch), self.abandon(&now_below(branch)));
        let abort = self.abort_after_exit(branch, exits);
        code!(#visit if #needs_halt { #halt; #abort })
    }

    /// Halts the path to `next` below `branch`, which has only just begun, and leaves `at` as `kept`.
    fn drop_next(&mut self, branch: &Branch<'_>, halt: &TokenStream, kept: &TokenStream) -> TokenStream {
        let (at, halt) = (branch.lane.map(at), self.call_halt(Self::top_of(&self.path), halt));
        code!(let __bt_kept = #kept; #at = __bt_next; #halt; #at = __bt_kept;)
    }

    /// Halts the child of `branch`, which has just returned `Running`, after the hook `reason`.
    pub(super) fn cut_short(&mut self, branch: &'a Branch<'a>, reason: &TokenStream) -> TokenStream {
        let Some(at) = branch.lane.map(at) else { return reason.clone() };
        let (was_running, fallback) = (is_running(branch), number(branch.fallback));
        let replaced = self.abandon(&code!(Halt::now(__bt_next as u16)));
        // If the node was entered in this tick, `at` may be that of a rival, which goes on.
        let drop = self.drop_next(branch, &now_below(branch), &code!(__bt_rival));
        code! {
            let __bt_rival = if #was_running { if #at != __bt_next { #replaced; } #fallback } else { #at };
            #reason
            #drop
        }
    }

    /// The code of `inner`, with the halts for the child that `branch` abandons when another gives `result` or R.
    pub(super) fn settling(
        &mut self,
        branch: &'a Branch<'a>,
        exits: Exits,
        result: Results,
        inner: impl FnOnce(&mut Self, Exits) -> TokenStream,
    ) -> TokenStream {
        let rivals = &branch.children[usize::from(branch.arrangement() == Children::Reactive)..];
        let waits = rivals.iter().any(|child| child.waits);
        if exits.on(result).settles && !waits || branch.lane.is_none() || !rivals.iter().any(|child| child.runs) {
            return inner(self, exits);
        }
        self.catch(
            |flow, target| {
                let settled = exits.with(result, Target { settles: true, ..target });
                if !waits {
                    return inner(flow, settled);
                }
                flow.catch(
                    |flow, running| inner(flow, Exits { steady: settled.steady, ..settled.with(R, running) }),
                    |flow| flow.take_over(branch, exits),
                )
            },
            |flow| [flow.halt_below(branch, None, &code!(), exits), flow.jump(exits.on(result))].into_iter().collect(),
        )
    }

    /// A child goes on running. If the one that it replaces has an exit that takes time, it is dropped again.
    fn take_over(&mut self, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
        let (at, node, was_running) = (branch.lane.map(at), number(branch.number), is_running(branch));
        let is_below = is_within(&code!(__bt_next), branch.first.max(branch.number + 1), branch.last);
        let halt = self.abandon(&code!(Halt::patient(if #is_below { __bt_next as u16 } else { #node })));
        let (drop, waits) =
            (self.drop_next(branch, &code!(Halt::put_off(#node)), &code!(#at)), self.wait_for_exit(branch, exits));
        let running = self.jump(exits.running);
        let goes_on = self.has_own_error().map(|has_erred| code!(&& !#has_erred));
        code! {
            if __bt_may_hold #goes_on && #at != __bt_next && #was_running && !#halt #goes_on { if #is_below { #drop } #waits }
            #running
        }
    }
}

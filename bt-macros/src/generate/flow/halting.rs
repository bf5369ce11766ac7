//! Halting a lane's running path: one `match` on where it ends.

use proc_macro2::{Literal, TokenStream};
use quote::ToTokens;

use super::{Exits, Flow, Target, at, hook, is_ruled_group, is_running, is_within, visit};
use crate::generate::state::value_slot;
use crate::generate::{code, hidden, number};
use crate::kinds::{Children, Memory, Results};
use crate::lower::{Branch, Number};

/// What one halt is about.
pub struct Halt<'a> {
    /// The first node of the lane, or of as much of it as lies in this part.
    pub top: &'a Branch<'a>,
    /// The node whose path goes on, if the halt does not take the whole lane.
    pub keep: Option<TokenStream>,
    /// The nodes that may be on the halted path.
    pub covers: &'a dyn Fn(&Branch<'_>) -> bool,
}

impl<'a> Flow<'a> {
    /// The body of `Flow::halt`, for the lanes that the flow has halted so far.
    pub fn halt(&mut self) -> TokenStream {
        let lanes = std::mem::take(&mut self.halted_lanes).into_iter().map(|(first, top)| {
            let (first, halt) =
                (number(first), self.halting(&Halt { top, keep: Some(code!(__bt_keep)), covers: &|_| true }));
            code!(#first => { #halt })
        });
        code!(match __FIRST { #(#lanes)* _ => {} })
    }

    /// The body of `Flow::halt_child`, if this part is the children of a `custom`.
    pub fn halt_child(&mut self) -> Option<TokenStream> {
        let group = Some(self.path[0]).filter(|root| is_ruled_group(root))?;
        let (positions, halts) = (0..group.children.len(), group.children.iter().map(|child| self.abandon_lane(child)));
        let halts = code!(match __bt_child { #(#positions => { #halts })* _ => {} });
        Some([self.name_halts(), halts].into_iter().collect())
    }

    /// The first node of the lane of the last of `path`, within this part.
    pub(super) fn top_of(path: &[&'a Branch<'a>]) -> &'a Branch<'a> {
        path.windows(2).rev().find(|pair| pair[0].arrangement().are_concurrent()).map_or(path[0], |pair| pair[1])
    }

    /// A call that halts the lane from `top`, but for the path of `keep`.
    pub(super) fn call_halt(&mut self, top: &'a Branch<'a>, keep: &TokenStream) -> TokenStream {
        let first = if std::ptr::eq(top, self.path[0]) { 0 } else { top.first };
        self.halted_lanes.insert(first, top);
        let halt = hidden(&format!("halt{first}"));
        code!(#halt(self, __bt_state, __bt_ctx, __bt_watch, #keep);)
    }

    /// Names each lane's halt once, since every mention has the compiler prove the part's bounds again.
    pub(super) fn name_halts(&self) -> TokenStream {
        let names = self.halted_lanes.keys().map(|first| hidden(&format!("halt{first}")));
        let (firsts, context) = (self.halted_lanes.keys().copied().map(number), &self.tree.context.in_bounds);
        let halts = firsts.map(|first| code!(<Self as Flow<#context, _>>::halt::<#first, __W>));
        code!(#(let #names = #halts;)*)
    }

    /// Halts the old path of the present lane, once the tick has come back up to where the two part.
    pub(super) fn abandon(&mut self, keep: &TokenStream) -> TokenStream {
        let top = Self::top_of(&self.path);
        let at = top.lane.map(at);
        let (returning, halt) = (hook(&code!(return_to(#at as u16))), self.call_halt(top, keep));
        code!(#returning #halt)
    }

    /// Halts a child of a concurrent node, if it is running.
    pub(super) fn abandon_lane(&mut self, child: &'a Branch<'a>) -> TokenStream {
        let Some(at) = child.lane.map(at) else { return code!() };
        let halt = self.below(child, |flow| flow.abandon(&number(child.parent).into_token_stream()));
        code!(if #at != 0 { #halt })
    }

    /// Halts what is running below `branch`, unless that is in the child `spared`.
    pub(super) fn halt_below(&mut self, branch: &'a Branch<'a>, spared: Option<&Branch<'_>>) -> TokenStream {
        let Some(at) = branch.lane.filter(|_| branch.runs).map(at) else { return code!() };
        let (is_running, halt) = (is_running(branch), self.abandon(&number(branch.number).into_token_stream()));
        let spared = spared.map(super::is_running).into_iter();
        // With nothing to clean up and nobody to tell, it is enough that the top of the lane overwrites `at`.
        let cleans_up = branch.cleanup.map(|(first, last)| is_within(&at, first, last)).into_iter();
        code!(if (__W::REPORTS && #is_running #(|| #cleans_up)*) #(&& !#spared)* { #halt })
    }

    /// Halts what is running below a node that answers without ticking its children.
    pub(super) fn cut_off(&mut self, branch: &'a Branch<'a>) -> TokenStream {
        [visit(branch), self.halt_below(branch, None)].into_iter().collect()
    }

    /// Halts the child of `branch`, which has just returned `Running`, after the hook `reason`.
    pub(super) fn cut_short(&mut self, branch: &'a Branch<'a>, reason: &TokenStream) -> TokenStream {
        let Some(at) = branch.lane.map(at) else { return reason.clone() };
        let (was_running, fallback) = (is_running(branch), number(branch.fallback));
        let replaced = self.abandon(&code!(__bt_next as u16));
        let halt = self.call_halt(Self::top_of(&self.path), &number(branch.number).into_token_stream());
        // If the node was entered in this tick, `at` may be that of a rival, which goes on.
        code! {
            let __bt_rival = if #was_running { if #at != __bt_next { #replaced } #fallback } else { #at };
            #reason
            #at = __bt_next;
            #halt
            #at = __bt_rival;
        }
    }

    /// The code of `inner`, which halts the children that `branch` abandons when it jumps to the target of `result`.
    pub(super) fn settling(
        &mut self,
        branch: &'a Branch<'a>,
        exits: Exits,
        result: Results,
        inner: impl FnOnce(&mut Self, Exits) -> TokenStream,
    ) -> TokenStream {
        if exits.on(result).settles
            || branch.lane.is_none()
            || !branch.children[1..].iter().any(|child| child.runs) && branch.arrangement() == Children::Reactive
        {
            return inner(self, exits);
        }
        self.catch(
            |flow, target| inner(flow, exits.with(result, Target { settles: true, ..target })),
            |flow| [flow.halt_below(branch, None), flow.jump(exits.on(result))].into_iter().collect(),
        )
    }

    /// The code that halts a lane. `at` moves up before each clean-up, so that a panic repeats none.
    pub(super) fn halting(&mut self, halt: &Halt<'_>) -> TokenStream {
        let Some(at) = halt.top.lane.map(at) else { return code!() };
        let (mut arms, floor, fallback) = (TokenStream::new(), number(halt.top.parent), number(halt.top.fallback));
        self.arms(halt.top, halt, &at, &mut arms);
        let report = hook(&code!(halted(__bt_untold, #floor)));
        code! {
            let mut __bt_untold = #at as u16;
            loop { match #at { #arms _ => { #at = #fallback; break } } }
            #report
        }
    }

    /// An arm for each node of `branch` that cleans up, the inner ones first.
    fn arms(&mut self, branch: &Branch<'_>, halt: &Halt<'_>, at: &TokenStream, arms: &mut TokenStream) {
        if branch.cleanup.is_none() {
            return;
        }
        let is_part = branch.part.is_some() && branch.part != self.path[0].part;
        if !is_part && !branch.arrangement().are_concurrent() {
            branch.children.iter().for_each(|child| self.arms(child, halt, at, arms));
        }
        if !is_part && !branch.cleans_up || !(halt.covers)(branch) {
            return;
        }
        let [node, first, last, parent] = [branch.number, branch.first, branch.last, branch.parent].map(number);
        let is_kept = halt.keep.as_ref().map_or(code!(false), |keep| is_within(keep, branch.first, branch.last));
        let done = (branch.fallback < halt.top.first).then(|| code!(break));
        let body = if is_part {
            let (part, keep) = (self.reach(self.tree.held_part(branch)), halt.keep.clone().unwrap_or(code!(0)));
            code! {
                Flow::halt::<0, __W>(&mut #part, __bt_state, __bt_ctx, __bt_watch, #keep);
                __bt_untold = #parent;
                if #is_kept { break }
            }
        } else if branch.first == branch.last {
            self.clean_up(branch, at)
        } else {
            let clean_up = self.clean_up(branch, at);
            code! {
                #at = #node;
                if #is_kept { break }
                if __W::ON { __bt_untold = __bt_watch.halted(__bt_untold, #node); }
                #clean_up
            }
        };
        let pattern = if branch.first == branch.last { code!(#first) } else { code!(#first..=#last) };
        arms.extend(code!(#pattern => { #body #done }));
    }

    /// What a node does when it is halted, after those below it in its lane.
    fn clean_up(&mut self, branch: &Branch<'_>, at: &TokenStream) -> TokenStream {
        let (node, fallback) = (number(branch.number), number(branch.fallback));
        let lanes = match branch.arrangement() {
            Children::Ruled => self.halt_ruled_children(branch),
            Children::Together | Children::UntilFinished => {
                let lanes =
                    branch.children.iter().map(|top| self.halting(&Halt { top, keep: None, covers: &|_| true }));
                code!(#({ #lanes })*)
            }
            _ => code!(),
        };
        let own = match branch.node.kind.row().memory {
            Memory::Task => {
                let task = self.task(branch);
                code!(Task::halt(#task, __bt_ctx);)
            }
            Memory::Tree => {
                let tree = self.reach(self.tree.held_value(branch));
                code!(Tree::halt_at(&mut #tree, __bt_ctx, __bt_watch, #node);)
            }
            Memory::Rule => {
                let rule = self.reach(self.tree.held_value(branch));
                code!(Composite::halt(&mut #rule, __bt_ctx);)
            }
            Memory::Exit => {
                let exit = self.call_exit(branch);
                code! {
                    let __bt_trail = if __W::ON { __bt_watch.leap_to(#node) } else { None };
                    #exit
                    if __W::ON { __bt_watch.swap(__bt_trail); }
                }
            }
            _ => code!(),
        };
        let drop = value_slot(branch).map(|slot| self.tree.vacate(slot));
        code!(#lanes #at = #fallback; #own #drop)
    }

    pub(super) fn halt_ruled_children(&mut self, custom: &Branch<'_>) -> TokenStream {
        let group = &custom.children[0];
        let (part, len) = (self.reach(self.tree.held_part(group)), Literal::usize_unsuffixed(group.children.len()));
        code!(for __bt_child in 0..#len { Flow::halt_child(&mut #part, __bt_state, __bt_ctx, __bt_watch, __bt_child); })
    }

    /// Calls the exit of a `finally`.
    pub(super) fn call_exit(&mut self, finally: &Branch<'_>) -> TokenStream {
        let exit = self.reach(self.tree.held_part(&finally.children[0]));
        code!(Flow::tick(&mut #exit, __bt_state, __bt_ctx, __bt_watch, &mut NoRivals, 0);)
    }
}

/// Whether `branch` has any of these numbers.
pub(super) fn overlaps(branch: &Branch<'_>, first: Number, last: Number) -> bool {
    branch.first <= last && first <= branch.last
}

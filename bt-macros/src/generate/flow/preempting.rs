//! Out before in: before a task starts, the rival of each node above it is halted.

use proc_macro2::{Literal, TokenStream};
use quote::format_ident;

use super::{Exits, Flow, at, hook, is_within, pattern};
use crate::generate::assemble::Held;
use crate::generate::state::value_slot;
use crate::generate::{code, number};
use crate::lower::{Branch, Number};

/// What a struct that is handed down needs of the part.
#[derive(Default)]
pub struct Borrows {
    fields: Vec<Held>,
    bounds: Vec<TokenStream>,
}

/// The piece of the path to a task that lies in one lane.
struct Stage<'a> {
    top: &'a Branch<'a>,
    /// Where the lane's path ends once the task has started.
    end: &'a Branch<'a>,
    /// The numbers among which a rival may be.
    rivals: Option<(Number, Number)>,
}

impl<'a> Flow<'a> {
    /// The place of something that the part holds.
    pub(super) fn reach(&mut self, held: &Held) -> TokenStream {
        let Some(Borrows { fields, .. }) = &mut self.borrows else { return held.place.clone() };
        fields.push(held.clone());
        let field = Literal::usize_unsuffixed(fields.len());
        code!(*self.#field)
    }

    /// The node's task, by `&mut`.
    pub(super) fn task(&mut self, branch: &Branch<'_>) -> TokenStream {
        let Some(slot) = value_slot(branch) else {
            let task = self.reach(self.tree.held_value(branch));
            return code!(&mut #task);
        };
        if let Some(borrows) = &mut self.borrows {
            borrows.bounds.push(self.tree.task_bound(branch));
        }
        self.tree.value(slot, branch.number, &code!(&mut))
    }

    /// From the lane of the node that is being written outwards.
    fn stages(&self) -> Vec<Stage<'a>> {
        let (mut stages, mut path) = (Vec::new(), self.path.as_slice());
        while let [.., end] = path {
            let top = Self::top_of(path);
            let (outer, lane) = path.split_at(path.iter().position(|it| std::ptr::eq(*it, top)).unwrap_or(0));
            let rivals = lane.windows(2).flat_map(|pair| pair[0].rivals_of(pair[1]));
            let rivals = rivals.filter(|rival| rival.is_stateful || rival.runs && self.declares_errors());
            let rivals = rivals.map(|it| (it.first, it.last)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
            stages.push(Stage { top, end, rivals });
            // The node of a `custom` is in the part above.
            path = if outer.last().is_some_and(|parent| parent.is_group()) { &[] } else { outer };
        }
        stages
    }

    /// An expression that halts the rivals with `halt`, and those of `outer`, and is false if that has to wait.
    /// The innermost lane gets its new end if `sets_end`.
    fn preemption(
        &mut self,
        sets_end: bool,
        outer: &TokenStream,
        halt: impl Fn(&mut Self, &Stage<'a>, (Number, Number)) -> TokenStream,
    ) -> TokenStream {
        let (mut halts, mut ends) = (TokenStream::new(), TokenStream::new());
        for (nth, stage) in self.stages().iter().enumerate() {
            let (Some(at), end) = (stage.top.lane.map(at), stage.end) else { continue };
            if let Some((first, last)) = stage.rivals {
                let own = (first < end.first).then(|| pattern(end)).into_iter();
                let (halt, [first, last]) = (halt(self, stage, (first, last)), [first, last].map(number));
                halts.extend(code!(match #at { #(#own => true,)* #first..=#last => #halt, _ => true } &&));
            }
            let end = number(end.number);
            ends.extend((nth > 0 || sets_end).then(|| code!(#at = #end;)));
        }
        let has_erred = self.has_own_error().into_iter();
        code!((#halts #(!#has_erred &&)* Preempt::preempt(#outer, __bt_state, __bt_ctx, __bt_watch, __bt_tick) && { #ends true }))
    }

    /// Makes way for the node that is being written, and if `sets_end`, notes that it is running.
    pub(super) fn preempt(&mut self, sets_end: bool) -> TokenStream {
        self.preemption(sets_end, &code!(__bt_outer), |flow, stage, _| {
            let successor = number(stage.end.first);
            flow.call_halt(stage.top, &code!(Halt::patient(#successor)))
        })
    }

    /// Whether the path of the present lane ends in a rival of the node that is being written.
    pub(super) fn has_rival(&self) -> Option<TokenStream> {
        let Stage { top, rivals, .. } = self.stages().into_iter().next()?;
        rivals.zip(top.lane).map(|((first, last), lane)| is_within(&at(lane), first, last))
    }

    /// Returns `Running` for a node that may not start yet. The path ends above it, until a reactive node drops that.
    /// For a `resumable` it is paused at the node.
    pub(super) fn put_off(&mut self, branch: &Branch<'_>, exits: Exits) -> TokenStream {
        let paused = if branch.fallback == 0 { branch.number + self.tree.machine.root.last } else { branch.fallback };
        let (resumes, [paused, above]) = (self.resumes(), [paused, branch.above].map(number));
        let (node, running) = (number(branch.number), self.jump(exits.running));
        let told = hook(&code!(put_off(#node)));
        code!(#told __bt_next = if #resumes { #paused } else { #above }; #running)
    }

    /// Each place that halts gets a copy of a short halt, and the optimizer drops the arms that cannot be taken there.
    pub fn inline_halts(&self) -> TokenStream {
        let members = self.path[0].members();
        let is_large_part =
            |it: &&Branch<'_>| self.is_other_part(it) && it.cleanup.is_some() && it.last - it.first >= 32;
        if members.iter().any(is_large_part) {
            // A copy of each part's halt for each task would make the build time quadratic.
            code!(#[inline(never)])
        } else if members.iter().filter(|branch| branch.cleans_up).count() <= 12 {
            code!(#[inline(always)])
        } else {
            code!(#[inline])
        }
    }

    /// What the node that is being written hands to the part or the subtree that it calls.
    ///
    /// That is borrowed meanwhile, so this is a struct of borrows of just the nodes that it could replace.
    pub(super) fn rivals(&mut self, sets_end: bool) -> TokenStream {
        if !self.path[self.path.len() - 1].is_stateful {
            return code!(&mut NoRivals);
        }
        self.borrows = Some(Borrows::default());
        let body = self.preemption(sets_end, &code!(self.0), |flow, Stage { top, end, .. }, (first, last)| {
            let covers = &|it: &Branch<'_>| overlaps(it, first, last) && !overlaps(it, end.first, end.last);
            let (halting, successor) = (flow.halting(top, covers), number(end.first));
            code!({ let __bt_halt = Halt::patient(#successor); #halting })
        });
        let Borrows { fields, bounds } = self.borrows.take().unwrap_or_default();
        let name = format_ident!("__BtRivals{}_{}", self.path[0].part.unwrap_or_default(), self.items_named);
        self.items_named += 1;
        let (core, generics, state) = (self.tree.core, self.tree.generics(), self.tree.state_in_impls());
        let (names, context, in_bounds) =
            (code!(#core::__private::names), &self.tree.context.ty, &self.tree.context.in_bounds);
        let types: Vec<_> = fields.iter().map(|field| &field.ty).collect();
        let (traits, places) = (fields.iter().map(|field| &field.bound), fields.iter().map(|field| &field.place));
        let (fault, predicates) = (self.tree.fault_in_impls(), &self.tree.own.predicates);
        let (resumes, inline) = (self.resumes(), self.inline_halts());
        self.items.extend(code! {
            struct #name<'__bt, __P, #(#types),*>(&'__bt mut __P, #(&'__bt mut #types),*);

            impl<#generics __W: #names::Watch, __P: #names::Preempt<#in_bounds, #state, __W>, #(#types: #traits),*>
                #names::Preempt<#context, #state, __W> for #name<'_, __P, #(#types),*>
            where
                #predicates
                #(#bounds,)*
            {
                const RESUMES: #names::bool = #resumes;
                const ABORTS: #names::bool = __P::ABORTS;

                #inline
                fn preempt(
                    &mut self,
                    __bt_state: &mut #state,
                    __bt_ctx: &mut #context,
                    __bt_watch: &mut __W,
                    __bt_tick: &mut #names::Tick<'_, #fault>,
                ) -> #names::bool {
                    use #names::*;
                    #body
                }
            }
        });
        code!(&mut #name(__bt_outer, #(&mut #places),*))
    }
}

/// Whether `branch` has any of these numbers.
fn overlaps(branch: &Branch<'_>, first: Number, last: Number) -> bool {
    branch.first <= last && first <= branch.last
}

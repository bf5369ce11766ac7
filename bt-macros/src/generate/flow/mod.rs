//! The control flow of one part of a tree.
//!
//! Each node is written once, as code that ends in a jump to one of its [`Exits`], so no status is passed
//! between nodes. One number for each lane, `at`, says where the running path ends: a node is running when
//! that lies in its range. A node that goes on running puts its number in `next`, which becomes `at` at the
//! top of the lane, once the path that it replaces has been halted.
//!
//! `at` is true whenever the user's code is called, so after a panic a halt still finds each task.

mod abandoning;
pub mod choosing;
pub mod concurrent;
pub mod decorators;
mod errors;
mod forgetting;
mod halting;
mod holding;
pub mod interrupts;
pub mod leaves;
pub mod loops;
pub mod ordered;
mod preempting;
pub mod timed;

use std::collections::BTreeMap;

use proc_macro2::{Literal, Span, TokenStream};
use quote::ToTokens;
use syn::Lifetime;

use self::preempting::Borrows;
use super::assemble::Assembly;
use super::contents::Contents;
use super::state::{slot_place, sort_idle};
use super::{code, hidden, number};
use crate::kinds::{ANY, Children, F, R, Results, S};
use crate::lower::{Branch, Number};
use crate::validate::Value;

/// A place to jump to.
#[derive(Clone, Copy)]
pub struct Target {
    index: usize,
    /// Whether the code there halts what has been abandoned, so that a node need not do that first.
    settles: bool,
}

/// Where a node jumps with each result.
#[derive(Clone, Copy)]
pub struct Exits {
    success: Target,
    failure: Target,
    /// With `next` set.
    running: Target,
    /// A shortcut for a node that goes on running and is at `at` already.
    steady: Option<Target>,
    /// A place that takes the result in `__bt_status`, and the results for which that comes to the same.
    /// It spares a branch on a status that is only handed on.
    any: Option<(Target, Results)>,
    /// Where to go after an error, if `running` does not lead out of the parent.
    aborted: Option<Target>,
}

impl Exits {
    fn new(success: Target, failure: Target, running: Target) -> Self {
        Self { success, failure, running, steady: None, any: None, aborted: None }
    }

    fn on(self, result: Results) -> Target {
        match result {
            S => self.success,
            F => self.failure,
            _ => self.running,
        }
    }

    fn with(self, result: Results, target: Target) -> Self {
        let any = self.any.map(|(any, results)| (any, results - result));
        match result {
            S => Self { success: target, any, ..self },
            F => Self { failure: target, any, ..self },
            _ => Self { running: target, steady: None, any, ..self },
        }
    }
}

fn status(result: Results) -> TokenStream {
    match result {
        S => code!(Success),
        F => code!(Failure),
        _ => code!(Running),
    }
}

/// A call of the watcher, which a plain tick leaves out.
fn hook(call: &TokenStream) -> TokenStream {
    code!(if __W::ON { __bt_watch.#call; })
}

fn note(branch: &Branch<'_>, reason: &TokenStream) -> TokenStream {
    let node = number(branch.number);
    hook(&code!(noted(#node, Reason::#reason)))
}

fn returned(branch: &Branch<'_>, status: &TokenStream) -> TokenStream {
    let node = number(branch.number);
    hook(&code!(returned(#node, #status)))
}

/// The `at` of a lane.
fn at(lane: usize) -> TokenStream {
    let lane = Literal::usize_unsuffixed(lane);
    code!(__bt_state.at[#lane])
}

fn is_within(value: &TokenStream, first: Number, last: Number) -> TokenStream {
    // With `>=`, clippy would tell the user to call `contains`.
    let (before, last, is_one) = (number(first - 1), number(last), first == last);
    if is_one { code!((#value == #last)) } else { code!((#value > #before && #value <= #last)) }
}

/// Whether `branch` was running before this tick. It is asked before its children are ticked.
fn is_running(branch: &Branch<'_>) -> TokenStream {
    branch.lane.filter(|_| branch.runs).map_or(code!(false), |lane| is_within(&at(lane), branch.first, branch.last))
}

/// The numbers of `branch`, as a pattern. Single ones make a jump table.
fn pattern(branch: &Branch<'_>) -> TokenStream {
    let (first, last, all) = (number(branch.first), number(branch.last), (branch.first..=branch.last).map(number));
    if branch.last - branch.first < 4 { code!(#(#all)|*) } else { code!(#first..=#last) }
}

/// The position of the child in which the path `at` ends, or `otherwise`.
fn child_at(branch: &Branch<'_>, at: Option<TokenStream>, otherwise: &TokenStream) -> TokenStream {
    let Some(at) = at else { return otherwise.clone() };
    let runners = branch.children.iter().enumerate().filter(|(_, child)| child.runs);
    let (positions, patterns): (Vec<_>, Vec<_>) = runners.map(|(position, child)| (position, pattern(child))).unzip();
    code!(match #at { #(#patterns => #positions,)* _ => #otherwise })
}

/// The place of what the node keeps for a run.
fn cell(branch: &Branch<'_>, nth: usize) -> TokenStream {
    branch.cells[nth]
        .slot
        .map_or_else(|| hidden(&format!("cell{}_{nth}", branch.number)).into_token_stream(), slot_place)
}

/// Sets `next` to the node, which goes on running.
fn ends_here(branch: &Branch<'_>) -> Option<TokenStream> {
    let node = number(branch.number);
    branch.lane.map(|_| code!(__bt_next = #node;))
}

/// Notes that the node, at which or below which the path may have ended, has finished.
fn leave(branch: &Branch<'_>) -> Option<TokenStream> {
    let (at, fallback) = (at(branch.lane?), number(branch.fallback));
    let was_running = is_within(&at, branch.first, if branch.cleans_up { branch.last } else { branch.first });
    Some(code!(if #was_running { #at = #fallback; }))
}

pub struct Flow<'a> {
    tree: &'a Assembly<'a>,
    /// From the root of the part down to the node that is being written.
    path: Vec<&'a Branch<'a>>,
    /// The statement that jumps to each target, and whether it has been used.
    jumps: Vec<(TokenStream, bool)>,
    /// The lanes that the flow halts, by the number of their first node.
    halted_lanes: BTreeMap<Number, &'a Branch<'a>>,
    /// Those that it asks whether they may be interrupted.
    held_lanes: BTreeMap<Number, &'a Branch<'a>>,
    /// Set while writing code that has only borrows of the part's fields.
    borrows: Option<Borrows>,
    /// The structs that the flow hands down.
    pub items: TokenStream,
    items_named: usize,
}

impl<'a> Flow<'a> {
    pub fn new(tree: &'a Assembly<'a>, root: &'a Branch<'a>) -> Self {
        let halted_lanes = BTreeMap::from_iter(root.lane.filter(|_| !is_called_group(root)).map(|_| (0, root)));
        Self {
            tree,
            path: vec![root],
            jumps: Vec::new(),
            halted_lanes,
            held_lanes: BTreeMap::new(),
            borrows: None,
            items: TokenStream::new(),
            items_named: 0,
        }
    }

    /// The body of `Flow::tick`.
    pub fn tick(&mut self) -> TokenStream {
        let (root, number) = (self.path[0], self.tree.number_type());
        let end = if root.parent == 0 { code!(0) } else { code!(__bt_next as u16) };
        let exits = self.exits_by(|status| code!(return (#status, #end);));
        let body = if is_called_group(root) {
            let (positions, children) =
                (0..root.children.len(), root.children.iter().map(|child| self.lane(child, exits)));
            code!(match __bt_child { #(#positions => { #children })* _ => (Failure, 0) })
        } else if root.parent == 0 {
            self.committed(root, exits, |flow, exits| flow.own(root, exits))
        } else {
            let (paused, body) = (self.resumes(), self.own(root, exits));
            let paused = root
                .lane
                .map(|_| code!(let mut __bt_paused: #number = if #paused { __bt_tick.paused as _ } else { 0 };));
            code!(#paused #body)
        };
        let functions = self.name_functions();
        code!(#functions let mut __bt_next: #number = 0; #body)
    }

    fn contents(&self, branch: &Branch<'_>) -> &'a Contents {
        &self.tree.contents[&branch.number]
    }

    fn target(&mut self, jump: TokenStream) -> Target {
        self.jumps.push((jump, false));
        Target { index: self.jumps.len() - 1, settles: false }
    }

    /// Exits that all `jump` with their status.
    fn exits_by(&mut self, jump: impl Fn(TokenStream) -> TokenStream) -> Exits {
        let [success, failure, running] = [S, F, R].map(|result| self.target(jump(status(result))));
        Exits { any: Some((self.target(jump(code!(__bt_status))), ANY)), ..Exits::new(success, failure, running) }
    }

    fn jump(&mut self, target: Target) -> TokenStream {
        self.jumps[target.index].1 = true;
        self.jumps[target.index].0.clone()
    }

    fn label(&self) -> Lifetime {
        Lifetime::new(&format!("'__bt_{}", self.jumps.len()), Span::mixed_site())
    }

    /// The code of `inner`, and that of `then` for when it jumps to the target that it is given.
    fn catch(
        &mut self,
        inner: impl FnOnce(&mut Self, Target) -> TokenStream,
        then: impl FnOnce(&mut Self) -> TokenStream,
    ) -> TokenStream {
        let label = self.label();
        let target = self.target(code!(break #label;));
        let inner = inner(self, target);
        if !self.jumps[target.index].1 {
            return inner;
        }
        let then = then(self);
        code!(#label: { #inner } #then)
    }

    /// Ticks `child`, and goes on with `then` if it gives `result`.
    fn child_then(
        &mut self,
        child: &'a Branch<'a>,
        exits: Exits,
        result: Results,
        then: impl FnOnce(&mut Self) -> TokenStream,
    ) -> TokenStream {
        self.catch(|flow, target| flow.child(child, exits.with(result, target)), then)
    }

    /// The code of `inner`, with `then` for each way that it finishes.
    fn on_finish(
        &mut self,
        exits: Exits,
        inner: impl FnOnce(&mut Self, Exits) -> TokenStream,
        then: impl Fn(&mut Self, Results) -> TokenStream,
    ) -> TokenStream {
        self.catch(
            |flow, failure| {
                flow.catch(|flow, success| inner(flow, exits.with(S, success).with(F, failure)), |flow| then(flow, S))
            },
            |flow| then(flow, F),
        )
    }

    /// Gives a `result` that is the node's own. One that it only hands on from a child is a plain jump.
    fn give(&mut self, branch: &Branch<'_>, result: Results, exits: Exits) -> TokenStream {
        let (returned, end) = (returned(branch, &status(result)), ends_here(branch).filter(|_| result == R));
        let jump = self.jump(exits.on(result));
        code!(#returned #end #jump)
    }

    /// The code of `inner`, with `then` once it has finished with the result in `__bt_status`.
    fn after_finish(
        &mut self,
        exits: Exits,
        inner: impl FnOnce(&mut Self, Exits) -> TokenStream,
        then: &TokenStream,
    ) -> TokenStream {
        let Some((any, _)) = exits.any.filter(|(_, results)| *results & (S | F) == S | F) else {
            return self.on_finish(exits, inner, |flow, result| {
                let (status, jump) = (status(result), flow.jump(exits.on(result)));
                code!(let __bt_status = #status; #then #jump)
            });
        };
        let (label, merged) = self.labelled();
        let inner = inner(self, Exits { steady: exits.steady, ..merged.with(R, exits.running) });
        let jump = self.jump(any);
        code!(let __bt_status: Status = #label: { #inner }; #then #jump)
    }

    /// A new label, and exits that break from its block with their status.
    fn labelled(&mut self) -> (Lifetime, Exits) {
        let label = self.label();
        (label.clone(), self.exits_by(|status| code!(break #label #status;)))
    }

    /// Jumps with `__bt_status`, which is one of `results`.
    fn hand_on(&mut self, results: Results, exits: Exits) -> TokenStream {
        let (any, together) = exits.any.map_or((None, results - ANY), |(any, its)| (Some(any), its & results));
        let mut apart: Vec<_> = [R, S, F].into_iter().filter(|&it| (results - together).may(it)).collect();
        let last = any.filter(|_| together.may(ANY)).or_else(|| apart.pop().map(|last| exits.on(last)));
        let (statuses, jumps): (Vec<_>, Vec<_>) = apart.iter().map(|&it| (status(it), self.jump(exits.on(it)))).unzip();
        let last = last.map(|last| self.jump(last));
        code!(#(if let #statuses = __bt_status { #jumps })* #last)
    }

    /// Gives the result in `__bt_status`, after the code `finished` unless that is `Running`.
    fn give_status(&mut self, branch: &Branch<'_>, finished: &TokenStream, exits: Exits) -> TokenStream {
        let (returned, end) = (returned(branch, &code!(__bt_status)), ends_here(branch));
        if exits.steady.is_none() && exits.any.is_some_and(|(_, results)| results.may(R)) {
            let finished = (!finished.is_empty()).then(|| code!(if let Success | Failure = __bt_status { #finished }));
            let hand_on = self.hand_on(ANY, exits);
            return code!(#returned #finished #end #hand_on);
        }
        let (end, running) = (end.filter(|_| exits.steady.is_none()), self.jump(exits.steady.unwrap_or(exits.running)));
        let hand_on = self.hand_on(S | F, exits);
        code!(#returned if let Running = __bt_status { #end #running } #finished #hand_on)
    }

    /// Ticks a child of the node that is being written.
    fn child(&mut self, child: &'a Branch<'a>, exits: Exits) -> TokenStream {
        self.below(child, |flow| flow.own_or_part(child, exits))
    }

    fn below(&mut self, child: &'a Branch<'a>, write: impl FnOnce(&mut Self) -> TokenStream) -> TokenStream {
        self.path.push(child);
        let code = write(self);
        self.path.pop();
        code
    }

    fn own_or_part(&mut self, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
        if branch.part.is_none() {
            return self.own(branch, exits);
        }
        let (part, rivals) = (&self.tree.held_part(branch).place, self.rivals(false));
        let (resumes, paused) = (self.resumes(), branch.lane.map(|_| code!(__bt_tick.paused = __bt_paused as u16;)));
        let hand_on = self.hand_on(ANY, exits);
        code! {
            if #resumes { #paused }
            let (__bt_status, __bt_end) = Flow::tick(&mut #part, __bt_state, __bt_ctx, __bt_watch, __bt_tick, #rivals, 0);
            __bt_next = __bt_end as _;
            #hand_on
        }
    }

    fn own(&mut self, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
        self.checking_errors(branch, exits, |flow, exits| flow.of_kind(branch, exits))
    }

    /// The flow of the node's kind, with what every kind needs around it.
    fn of_kind(&mut self, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
        let (node, flow) = (branch.node, branch.node.kind.row().flow);
        let locals = branch.cells.iter().enumerate().filter(|(_, cell)| cell.slot.is_none());
        let (locals, idle): (Vec<_>, Vec<_>) = locals.map(|(nth, it)| (cell(branch, nth), sort_idle(it.sort))).unzip();
        // The time that the user's code takes belongs to this node.
        let computes = node.parameters.iter().any(|parameter| matches!(parameter.value, Value::Function(_)));
        let has_code = node.code.is_some() && !node.kind.wraps_code() || branch.arrangement() == Children::Ranked;
        let visit = (computes || has_code).then(|| visit(branch));
        let prologue = code!(#(let mut #locals = #idle;)* #visit);
        if branch.children.is_empty() {
            let body = flow(self, branch, exits);
            return code!(#prologue #body);
        }
        let slots: Vec<_> = branch.restores.iter().map(|&slot| slot_place(slot)).collect();
        let saved: Vec<_> = branch.restores.iter().map(|slot| hidden(&format!("saved{slot}"))).collect();
        let may_be_end = branch.runs_alone || branch.cleans_up || branch.arrangement().have_lanes();
        let (leave, drop) = (leave(branch).filter(|_| may_be_end), self.tree.vacate_all(branch));
        let epilogue = code!(#(#slots = #saved;)* #leave #drop);
        let body = if epilogue.is_empty() {
            flow(self, branch, exits)
        } else {
            self.after_finish(exits, |this, exits| flow(this, branch, exits), &epilogue)
        };
        code!(#prologue #(let #saved = #slots;)* #body)
    }

    /// Ticks a child that has a lane of its own, or needs none.
    fn lane(&mut self, child: &'a Branch<'a>, exits: Exits) -> TokenStream {
        self.below(child, |flow| flow.committed(child, exits, |flow, exits| flow.own_or_part(child, exits)))
    }

    /// The top of a lane, where what `inner` has abandoned is halted and `next` becomes `at`.
    fn committed(
        &mut self,
        top: &'a Branch<'a>,
        exits: Exits,
        inner: impl FnOnce(&mut Self, Exits) -> TokenStream,
    ) -> TokenStream {
        let Some(at) = top.lane.map(at) else { return inner(self, Exits { steady: None, ..exits }) };
        let (last, resumes, steady) = (number(self.tree.machine.root.last), self.resumes(), Some(exits.running));
        // A subtree's paused path counts only if the tree around it resumes there.
        let is_wanted = if top.parent == 0 { code!(__bt_tick.paused != 0) } else { code!(true) };
        let unpause = code! {
            let mut __bt_paused = 0;
            if #resumes && #at > #last {
                if #is_wanted { __bt_paused = #at - #last; }
                #at = 0;
            }
        };
        let (label, mut to_top) = self.labelled();
        (to_top.success.settles, to_top.failure.settles, to_top.steady) = (true, true, steady);
        let (inner, hand_on) = (inner(self, to_top), self.hand_on(ANY, exits));
        let halt = self.abandon(&code!(Halt::now(__bt_next as u16)));
        let (is_needed, (before, after_error)) =
            (Self::halt_matters(top), self.commit_after_error(top).unwrap_or_default());
        code! {
            #unpause
            #before
            let __bt_status: Status = #label: { #inner };
            if let Success | Failure = __bt_status { __bt_next = 0; }
            #after_error if #is_needed && #at != __bt_next { #halt; }
            #at = __bt_next;
            #hand_on
        }
    }

    /// An expression that ticks such a child and gives its result.
    fn lane_status(&mut self, child: &'a Branch<'a>) -> TokenStream {
        let (label, exits) = self.labelled();
        let tick = self.lane(child, exits);
        code!((#label: { #tick }))
    }

    /// Clears the lanes of a node's `children` as it is entered, unless it was paused. A panic may have left them set.
    fn clear_lanes(&self, branch: &Branch<'_>, children: &[Branch<'_>]) -> TokenStream {
        let (is_paused, lanes) = (self.has_place(branch), children.iter().filter_map(|child| child.lane).map(at));
        code!(if !#is_paused { #(#lanes = 0;)* })
    }

    /// Whether the node that is being written may be below a `resumable`.
    fn resumes(&self) -> TokenStream {
        let is_known = self.path.iter().rev().skip(1).any(|above| above.arrangement() == Children::Paused);
        if is_known { code!(true) } else { code!(__P::RESUMES) }
    }

    /// Where the path of `branch`'s lane ends, or ended when it was paused.
    fn place(&self, branch: &Branch<'_>) -> Option<TokenStream> {
        let (at, resumes) = (at(branch.lane?), self.resumes());
        Some(code!((if #resumes && __bt_paused != 0 { __bt_paused } else { #at })))
    }

    /// Whether `branch` is running or paused.
    fn has_place(&self, branch: &Branch<'_>) -> TokenStream {
        let (is_running, resumes) = (is_running(branch), self.resumes());
        let is_paused = is_within(&code!(__bt_paused), branch.first, branch.last);
        if branch.lane.is_some() { code!((#is_running || #resumes && #is_paused)) } else { is_running }
    }

    fn is_other_part(&self, branch: &Branch<'_>) -> bool {
        branch.part.is_some() && branch.part != self.path[0].part
    }

    /// Calls a `cond` or an `act` that is part of its parent, and goes on at `success` or, with any other result, at `other`.
    fn helper(&mut self, helper: &'a Branch<'a>, success: Target, other: Target, exits: Exits) -> TokenStream {
        self.child(helper, Exits { aborted: Some(exits.running), ..Exits::new(success, other, other) })
    }
}

fn visit(branch: &Branch<'_>) -> TokenStream {
    let node = number(branch.number);
    hook(&code!(visit(#node)))
}

/// The byte and the mask of the node's bit.
fn polled_bit(branch: &Branch<'_>) -> (usize, u8) {
    let bit = branch.polled_bit.unwrap_or_default();
    (bit / 8, 1 << (bit % 8))
}

fn was_polled(branch: &Branch<'_>) -> TokenStream {
    let (byte, mask) = polled_bit(branch);
    code!(__bt_tick.was_polled(#byte, #mask))
}

/// Sets the node's bit for the next tick, if it `is_polled`.
fn note_polled(branch: &Branch<'_>, is_polled: &TokenStream) -> TokenStream {
    let (byte, mask) = polled_bit(branch);
    code!(__bt_state.polled[#byte] |= if #is_polled { #mask } else { 0 };)
}

/// Whether `branch` stands for the children of a `custom`, or for the exit of a `finally`.
fn is_called_group(branch: &Branch<'_>) -> bool {
    branch.is_group() && branch.arrangement().have_lanes()
}

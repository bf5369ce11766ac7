//! The control flow of one part of a tree.
//!
//! Each node is written once, as code that ends in a jump to one of its [`Exits`], so no status is passed
//! between nodes. One number for each lane, `at`, says where the running path ends: a node is running when
//! that lies in its range. A node that goes on running puts its number in `next`, which becomes `at` at the
//! top of the lane, once the path that it replaces has been halted.
//!
//! `at` is true whenever the user's code is called, so after a panic a halt still finds each task.

pub mod choosing;
pub mod concurrent;
pub mod decorators;
mod halting;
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
use super::assemble::{Assembly, Contents};
use super::state::{slot_place, sort_idle, value_slot};
use super::{code, hidden, number};
use crate::kinds::{Children, F, R, Results, S};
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
}

impl Exits {
    fn on(self, result: Results) -> Target {
        match result {
            S => self.success,
            F => self.failure,
            _ => self.running,
        }
    }

    fn with(self, result: Results, target: Target) -> Self {
        match result {
            S => Self { success: target, ..self },
            F => Self { failure: target, ..self },
            _ => Self { running: target, steady: None, ..self },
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
    let (first, last, is_one) = (number(first), number(last), first == last);
    if is_one { code!((#value == #first)) } else { code!((#value >= #first && #value <= #last)) }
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

/// The position of the running child, or `otherwise`.
fn running_child(branch: &Branch<'_>, otherwise: &TokenStream) -> TokenStream {
    let Some(at) = branch.lane.map(at) else { return otherwise.clone() };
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
    /// Set while writing code that has only borrows of the part's fields.
    borrows: Option<Borrows>,
    /// The structs that the flow hands down.
    pub items: TokenStream,
    items_named: usize,
}

impl<'a> Flow<'a> {
    pub fn new(tree: &'a Assembly<'a>, root: &'a Branch<'a>) -> Self {
        let halted_lanes = BTreeMap::from_iter(root.lane.filter(|_| !is_ruled_group(root)).map(|_| (0, root)));
        Self {
            tree,
            path: vec![root],
            jumps: Vec::new(),
            halted_lanes,
            borrows: None,
            items: TokenStream::new(),
            items_named: 0,
        }
    }

    /// The body of `Flow::tick`.
    pub fn tick(&mut self) -> TokenStream {
        let root = self.path[0];
        let [success, failure, running] = [S, F, R].map(|result| {
            let (status, end) =
                (status(result), if result == R && root.parent != 0 { code!(__bt_next as u16) } else { code!(0) });
            self.target(code!(return (#status, #end);))
        });
        let exits = Exits { success, failure, running, steady: None };
        let body = if is_ruled_group(root) {
            let (positions, children) =
                (0..root.children.len(), root.children.iter().map(|child| self.lane(child, exits)));
            code!(match __bt_child { #(#positions => { #children })* _ => (Failure, 0) })
        } else if root.parent == 0 {
            self.committed(root, exits, |flow, exits| flow.own(root, exits))
        } else {
            self.own(root, exits)
        };
        let (number, halts) = (self.tree.number_type(), self.name_halts());
        code!(#halts let mut __bt_next: #number = 0; #body)
    }

    fn contents(&self, branch: &Branch<'_>) -> &'a Contents {
        &self.tree.contents[&branch.number]
    }

    fn target(&mut self, jump: TokenStream) -> Target {
        self.jumps.push((jump, false));
        Target { index: self.jumps.len() - 1, settles: false }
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
                flow.catch(|flow, success| inner(flow, Exits { success, failure, ..exits }), |flow| then(flow, S))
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

    /// Gives the result in `__bt_status`, after the code `finished` unless that is `Running`.
    fn give_status(&mut self, branch: &Branch<'_>, finished: &TokenStream, exits: Exits) -> TokenStream {
        let end = if exits.steady.is_none() { ends_here(branch) } else { None };
        let (returned, running) =
            (returned(branch, &code!(__bt_status)), self.jump(exits.steady.unwrap_or(exits.running)));
        let (success, failure) = (self.jump(exits.success), self.jump(exits.failure));
        code! {
            #returned
            if let Running = __bt_status { #end #running }
            #finished
            if let Success = __bt_status { #success }
            #failure
        }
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
        let [success, failure, running] = [S, F, R].map(|result| self.jump(exits.on(result)));
        code! {
            match Flow::tick(&mut #part, __bt_state, __bt_ctx, __bt_watch, #rivals, 0) {
                (Success, _) => { #success }
                (Failure, _) => { #failure }
                (Running, __bt_end) => { __bt_next = __bt_end as _; #running }
            }
        }
    }

    /// The flow of the node's kind, with what every kind needs around it.
    fn own(&mut self, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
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
        let may_be_end = branch.runs_alone || branch.cleans_up || branch.arrangement().are_concurrent();
        let (leave, drop) =
            (leave(branch).filter(|_| may_be_end), value_slot(branch).map(|slot| self.tree.vacate(slot)));
        let epilogue = code!(#(#slots = #saved;)* #leave #drop);
        let body = if epilogue.is_empty() {
            flow(self, branch, exits)
        } else {
            let then = |flow: &mut Self, result| [epilogue.clone(), flow.jump(exits.on(result))].into_iter().collect();
            self.on_finish(exits, |this, exits| flow(this, branch, exits), then)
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
        let (parent, steady) = (number(top.parent).into_token_stream(), Some(exits.running));
        let inner = |flow: &mut Self, Exits { success, failure, .. }| {
            let [success, failure] = [success, failure].map(|target| Target { settles: true, ..target });
            flow.catch(
                |flow, running| inner(flow, Exits { success, failure, running, steady }),
                |flow| {
                    let (halt, jump) = (flow.abandon(&code!(__bt_next as u16)), flow.jump(exits.running));
                    code!(if #at != __bt_next { #halt #at = __bt_next; } #jump)
                },
            )
        };
        self.on_finish(exits, inner, |flow, result| {
            let (halt, jump) = (flow.abandon(&parent), flow.jump(exits.on(result)));
            code!(if #at != 0 { #halt } #jump)
        })
    }

    /// Calls a `cond` or an `act` that is part of its parent, and goes on at `success` or, with any other result, at `other`.
    fn helper(&mut self, helper: &'a Branch<'a>, success: Target, other: Target) -> TokenStream {
        self.child(helper, Exits { success, failure: other, running: other, steady: None })
    }
}

fn visit(branch: &Branch<'_>) -> TokenStream {
    let node = number(branch.number);
    hook(&code!(visit(#node)))
}

/// Whether `branch` stands for the children of a `custom`.
fn is_ruled_group(branch: &Branch<'_>) -> bool {
    branch.is_group() && branch.arrangement() == Children::Ruled
}

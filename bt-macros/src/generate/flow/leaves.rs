//! The flow of nodes without children.

use proc_macro2::TokenStream;

use super::timed::hint_timer;
use super::{
    Exits, Flow, at, cell, ends_here, hook, is_running, leave, note, note_polled, returned, visit, was_polled,
};
use crate::generate::contents::{Contents, held_trait};
use crate::generate::state::{slot_place, sort_idle, value_slot};
use crate::generate::{code, number};
use crate::kinds::{Given, Kind, R, S};
use crate::lower::Branch;

pub fn constant<'a>(flow: &mut Flow<'a>, leaf: &'a Branch<'a>, exits: Exits) -> TokenStream {
    flow.give(leaf, (leaf.node.kind.row().results)(&Given::untuned(&[])), exits)
}

pub fn cond<'a>(flow: &mut Flow<'a>, leaf: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (node, test) = (number(leaf.number), &flow.contents(leaf).code);
    let forced = flow.give_status(leaf, &code!(), Exits { steady: None, ..exits });
    let (tested, success, failure) =
        (hook(&code!(tested(#node, __bt_holds))), flow.jump(exits.success), flow.jump(exits.failure));
    code! {
        if __W::ON && let Some(__bt_status) = __bt_watch.forced(#node) { #forced }
        let __bt_holds = #test;
        #tested
        if __bt_holds { #success }
        #failure
    }
}

/// Also for a `future`, whose call polls it.
pub fn act<'a>(flow: &mut Flow<'a>, leaf: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (node, call) = (number(leaf.number), &flow.contents(leaf).code);
    let (is_running, cancel, leave) = (is_running(leaf), flow.cancel(leaf), leave(leaf));
    let (entry, finished) = if leaf.cleans_up {
        // A panic or an observer may have left the future behind.
        (code!(if !#is_running { #cancel }), code!(#leave if __W::ON { #cancel }))
    } else {
        let is_exact = flow.is_at_exact();
        (code!(), leave.map(|leave| code!(if #is_exact { #leave })).unwrap_or_default())
    };
    let give = flow.give_status(leaf, &finished, Exits { steady: None, ..exits });
    code! {
        #entry
        let __bt_status = if __W::ON && let Some(__bt_forced) = __bt_watch.forced(#node) { __bt_forced } else { #call };
        #give
    }
}

pub fn task<'a>(flow: &mut Flow<'a>, leaf: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (node, fallback, at) = (number(leaf.number), number(leaf.fallback), leaf.lane.map(at));
    let (task, drop, polled) = (flow.task(leaf), flow.tree.vacate_all(leaf), was_polled(leaf));
    let name = held_trait(leaf);
    let (blocked, failure) = (hook(&code!(refused(#node))), flow.jump(exits.failure));
    let ask = |task: &TokenStream| code!(if !(__W::ON && Option::is_some(&__bt_forced) || #name::can_start(#task, __bt_ctx)) { #blocked #failure });
    let (preempt, put_off, started) = (flow.preempt(true), flow.put_off(leaf, exits), hook(&code!(started(#node))));
    let run = |task: &TokenStream, is_polled| run_task(leaf, task, &is_polled);
    let results = |task: &TokenStream| results(flow.contents(leaf), task);
    let (of_slot, of_local) = (results(&task), results(&code!(&mut __bt_task)));
    let finished =
        [code!(if #at == #node { #at = #fallback; #of_slot #drop }), note_polled(leaf, &code!(__bt_entering))];
    let status = match value_slot(leaf) {
        None => {
            let (ask, run) = (ask(&task), run(&task, code!(__bt_is_polled)));
            let note_run = flow.tree.notes.note_run(leaf);
            // Polled, it is not at `at` yet, so it cannot take the shortcut.
            let runs_on = exits.steady.map(|_| {
                let running = flow.give(leaf, R, exits);
                code!(if __bt_is_polled && let Running = __bt_status { #running })
            });
            code! {
                let mut __bt_is_polled = false;
                if __bt_entering {
                    #ask
                    if #polled { __bt_is_polled = true; } else if !#preempt { #put_off }
                    #note_run
                    #started
                }
                let __bt_status = #run;
                #runs_on
            }
        }
        // Its rival may have the slot, so it is polled in a local variable.
        Some(slot) => {
            let (build, new) = (&flow.contents(leaf).code, code!(&mut __bt_task));
            let (place, variant) = (slot_place(slot), flow.tree.variant(slot, leaf.number));
            let (ask, poll, run) = (ask(&new), run(&new, code!(true)), run(&task, code!(false)));
            let (runs_on, make_room) = (returned(leaf, &code!(Running)), make_room(flow, leaf, slot, exits));
            let (label, running) = (flow.label(), flow.jump(exits.running));
            code! {
                let __bt_status = #label: {
                    if __bt_entering {
                        let mut __bt_task = #build;
                        #ask
                        if #polled {
                            #started
                            match #poll {
                                Running => { #runs_on #make_room #place = #variant(__bt_task); __bt_next = #node; #running }
                                __bt_status => { #of_local break #label __bt_status }
                            }
                        }
                        if !#preempt { #put_off }
                        #place = #variant(__bt_task);
                        #started
                    }
                    #run
                };
            }
        }
    };
    let give = flow.give_status(leaf, &finished.into_iter().collect(), exits);
    code! {
        let __bt_forced = if __W::ON { __bt_watch.forced(#node) } else { None };
        let __bt_entering = #at != #node;
        #status
        #give
    }
}

/// Ticks the `task` of `leaf`, after its start if it is `__bt_entering`.
fn run_task(leaf: &Branch<'_>, task: &TokenStream, is_polled: &TokenStream) -> TokenStream {
    let arguments = code!(#task, __bt_ctx, __bt_entering, #is_polled, __bt_forced);
    if leaf.node.kind == Kind::TryTaskLeaf {
        code!(TryTaskIn::run(#arguments, __bt_watch, &mut __bt_tick.fault))
    } else {
        code!(run_task(#arguments))
    }
}

/// Gives the branch values their results from a task or a subtree that is `done`.
fn results(contents: &Contents, done: &TokenStream) -> Option<TokenStream> {
    let results = Some(&contents.results).filter(|results| !results.is_empty())?;
    Some(code!(let __bt_done = #done; #results))
}

/// Halts a rival that has the `slot` of a polled task. Nothing between the two could keep the task's branch from winning.
fn make_room<'a>(flow: &mut Flow<'a>, leaf: &Branch<'_>, slot: usize, exits: Exits) -> Option<TokenStream> {
    let (has_rival, node, above) = (flow.has_rival()?, number(leaf.number), number(leaf.above));
    let (name, is_vacant, halt) =
        (held_trait(leaf), flow.tree.is_vacant(slot), flow.abandon(&code!(Halt::patient(#node))));
    let (halted, running) = (hook(&code!(halted(#node, #above))), flow.jump(exits.running));
    Some(code! {
        if #has_rival && !#is_vacant && !#halt {
            #name::halt(&mut __bt_task, __bt_ctx);
            #halted
            __bt_next = #above;
            #running
        }
    })
}

pub fn subtree<'a>(flow: &mut Flow<'a>, leaf: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (node, tree, rivals) = (number(leaf.number), &flow.tree.held_value(leaf).place, flow.rivals(true));
    let (visit, leave, resumes) = (visit(leaf), leave(leaf), flow.resumes());
    let (was_polled, note_polled) = (was_polled(leaf), note_polled(leaf, &code!(__bt_tick.polls)));
    let contents = flow.contents(leaf);
    let (build, results) = (&contents.code, results(contents, &code!(&mut __bt_tree)));
    let (enter, take) = leaf
        .node
        .stored_code()
        .is_none()
        .then(|| {
            let enter =
                code!(if AnyCall::is_idle(&#tree) { let __bt_tree = #build; AnyCall::enter(&mut #tree, __bt_tree); });
            (enter, code!(let mut __bt_tree = AnyCall::leave(&mut #tree, __bt_tick.polls); #results))
        })
        .unzip();
    let give = flow.give_status(leaf, &code!(#leave #take), Exits { steady: None, ..exits });
    let steady = exits.steady.zip(leaf.lane.map(at)).map(|(steady, at)| {
        let (returned, steady) = (returned(leaf, &code!(Running)), flow.jump(steady));
        code!(if let Running = __bt_status && #at == #node { #returned #steady })
    });
    let site = flow.site(leaf);
    let tick = code!(Tree::tick_at(&mut #tree, __bt_state, __bt_ctx, __bt_watch, __bt_tick, #rivals, #site));
    let tick = Flow::caught(&tick, &if flow.declares_errors() { code!(Running) } else { code!(Failure) });
    let note_run = flow.tree.notes.note_run(leaf);
    code! {
        #visit
        #enter
        #note_run
        __bt_tick.polls = #was_polled;
        if #resumes { __bt_tick.paused = (__bt_paused == #node) as u16; }
        let __bt_status = #tick;
        #note_polled
        #steady
        #give
    }
}

/// A leaf that is R while the test `goes_on` holds, and on entry if `begins` does. Both may set its cells, if they hold.
fn waiting<'a>(
    flow: &mut Flow<'a>,
    leaf: &Branch<'_>,
    exits: Exits,
    goes_on: &TokenStream,
    begins: &TokenStream,
) -> TokenStream {
    let (is_running, running, fallback) = (is_running(leaf), returned(leaf, &code!(Running)), number(leaf.fallback));
    let (end, steady) =
        (ends_here(leaf).filter(|_| exits.steady.is_none()), flow.jump(exits.steady.unwrap_or(exits.running)));
    let (leave, begun) = (leaf.lane.map(at).map(|at| code!(#at = #fallback;)), flow.give(leaf, R, exits));
    let (due, success) = (note(leaf, &code!(Due)), flow.give(leaf, S, exits));
    code! {
        if #is_running { if #goes_on { #running #end #steady } #leave } else if #begins { #begun }
        #due
        #success
    }
}

pub fn wait<'a>(flow: &mut Flow<'a>, leaf: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (timer, span) = (cell(leaf, 0), &flow.contents(leaf).parameters[0]);
    let hint = hint_timer(&timer);
    let goes_on = code!(!Timer::is_due(&mut #timer, __bt_now, __bt_span) && { #hint true });
    let waiting = waiting(flow, leaf, exits, &goes_on, &code!(__bt_span > 0 && { #timer = Timer::at(__bt_now); true }));
    code!(let __bt_now = Clock::now(__bt_ctx); let __bt_span = #span; #waiting)
}

pub fn random_wait<'a>(flow: &mut Flow<'a>, leaf: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (timer, length, bounds) = (cell(leaf, 0), cell(leaf, 1), &flow.contents(leaf).parameters);
    let hint = hint_timer(&timer);
    let goes_on = code!({
        let (__bt_now, __bt_span) = (Clock::now(__bt_ctx), Timer::span(#length));
        !Timer::is_due(&mut #timer, __bt_now, __bt_span) && { #hint true }
    });
    let begins = code!({
        let __bt_span = Timer::draw_span(#(#bounds,)* __bt_ctx);
        __bt_span > 0 && { #timer = Timer::at(Clock::now(__bt_ctx)); #length = Timer::of_span(__bt_span); true }
    });
    waiting(flow, leaf, exits, &goes_on, &begins)
}

pub fn wait_ticks<'a>(flow: &mut Flow<'a>, leaf: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (count, idle, ticks) = (cell(leaf, 0), sort_idle(leaf.cells[0].sort), &flow.contents(leaf).parameters[0]);
    let hint = hook(&code!(ends_next(#count.get() == __bt_ticks)));
    let goes_on = code!(#count.advance(__bt_ticks) && { #hint true });
    let waiting = waiting(flow, leaf, exits, &goes_on, &code!(__bt_ticks > 0 && { #count = #idle; #goes_on }));
    code!(let __bt_ticks = #ticks; #waiting)
}

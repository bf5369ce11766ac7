//! The flow of composites that run several children at once, each in a lane of its own.

use proc_macro2::{Span, TokenStream};
use syn::Lifetime;

use super::abandoning::now_below;
use super::{Exits, Flow, at, cell, is_running, status};
use crate::generate::{code, number};
use crate::kinds::{Children, F, R, S};
use crate::lower::Branch;

/// Gives the `status`, which may ask `__bt_entering`. If the node finishes, `halts` ends what still runs.
fn conclude<'a>(
    flow: &mut Flow<'a>,
    branch: &'a Branch<'a>,
    lanes: &[Branch<'a>],
    (status, halts): (TokenStream, TokenStream),
    exits: Exits,
) -> TokenStream {
    let (is_running, clear) = (is_running(branch), flow.clear_lanes(branch, lanes));
    let give = flow.give_status(branch, &code!(), Exits { steady: None, ..exits });
    code! {
        let __bt_entering = !#is_running;
        if __bt_entering { #clear }
        let __bt_status = #status;
        if let Success | Failure = __bt_status { #halts }
        #give
    }
}

/// The label of the block in which `branch` ticks its children.
fn decided(branch: &Branch<'_>) -> Lifetime {
    Lifetime::new(&format!("'__bt_decided{}", branch.number), Span::mixed_site())
}

/// Runs `before`, then ticks the children from the left, with `after` for each one's position and `__bt_status`.
/// Both may break from [`decided`] with the result, which otherwise is `undecided`.
fn together<'a>(
    flow: &mut Flow<'a>,
    branch: &'a Branch<'a>,
    exits: Exits,
    before: &TokenStream,
    after: impl Fn(usize) -> TokenStream,
    undecided: &TokenStream,
) -> TokenStream {
    let mut children = TokenStream::new();
    for (position, child) in branch.children.iter().enumerate() {
        let (tick, after) = (flow.lane_status(child), after(position));
        let is_wanted = match child.lane.map(at).filter(|_| branch.arrangement() == Children::UntilFinished) {
            Some(at) => code!(__bt_entering | (#at != 0)),
            None => code!(true),
        };
        let (has_erred, decided) = (flow.has_erred(child).into_iter(), decided(branch));
        children.extend(
            code!(if #is_wanted { let __bt_status = #tick; #(if #has_erred { break #decided Running })* #after }),
        );
    }
    let halts: TokenStream = branch.children.iter().map(|child| flow.abandon_lane(child)).collect();
    let decided = decided(branch);
    let (status, abort) = (code!(#decided: { #before #children #undecided }), flow.abort_after_exit(branch, exits));
    conclude(flow, branch, &branch.children, (status, code!(#halts #abort)), exits)
}

pub fn until_decided<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (goes_on, decided) = (branch.node.kind.row().goes_on, decided(branch));
    let deciding = [S, F].into_iter().filter(|&result| !goes_on.may(result)).map(status);
    let after = code!(if let #(#deciding)|* = __bt_status { break #decided __bt_status } __bt_runs |= __bt_status.is_running(););
    let unanimous = status(goes_on - R);
    let result = code!(if __bt_runs { Running } else { #unanimous });
    together(flow, branch, exits, &code!(let mut __bt_runs = false;), |_| after.clone(), &result)
}

pub fn parallel<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let failed = cell(branch, 0);
    let before = code!(let mut __bt_runs = false; if __bt_entering { #failed.0 = 0; });
    let after = code! {
        __bt_runs |= __bt_status.is_running();
        #failed.0 |= (__bt_status as u8 == Failure as u8) as u8;
    };
    let result = code!(if __bt_runs { Running } else if #failed.0 == 0 { Success } else { Failure });
    together(flow, branch, exits, &before, |_| after.clone(), &result)
}

pub fn at_least<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (successes, needed, len) =
        (cell(branch, 0), &flow.contents(branch).parameters[0], branch.children.len() as u32);
    let (lanes, decided) = (branch.children.iter().filter_map(|child| child.lane).map(at), decided(branch));
    let decide = code!(if __bt_quorum.is_decided() { break #decided __bt_quorum.status() });
    let before = code! {
        let __bt_needed = #needed;
        let mut __bt_quorum = if __bt_entering {
            Quorum::new(__bt_needed, 0, #len)
        } else {
            Quorum::new(__bt_needed, #successes.get(), 0 #(+ (#lanes != 0) as u32)*)
        };
        #decide
    };
    let result = code!(#successes.0 = Width::of(__bt_quorum.successes); Running);
    together(flow, branch, exits, &before, |_| code!(__bt_quorum.add(__bt_status); #decide), &result)
}

pub fn background<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let decided = decided(branch);
    let after_main = code!(if let Success | Failure = __bt_status { break #decided __bt_status });
    let after = |position| if position == 0 { after_main.clone() } else { code!() };
    together(flow, branch, exits, &code!(), after, &code!(Running))
}

pub fn custom<'a>(flow: &mut Flow<'a>, branch: &'a Branch<'a>, exits: Exits) -> TokenStream {
    let (group, node, last) = (&branch.children[0], number(branch.number), number(branch.last));
    let (rule, part) = (&flow.tree.held_value(branch).place, &flow.tree.held_part(group).place);
    let (len, first_lane) = (group.children.len(), group.children.first().and_then(|child| child.lane).unwrap_or(0));
    let rivals = flow.rivals(true);
    let note_run = flow.tree.notes.note_run(branch);
    let status = code! {
        Composite::tick(&mut #rule, &mut CustomChildren::<#len, _, _, _, _, _> {
            part: &mut #part,
            state: __bt_state,
            ctx: __bt_ctx,
            watch: __bt_watch,
            tick: __bt_tick,
            outer: #rivals,
            node: #node,
            last: #last,
            first_lane: #first_lane,
            entering: __bt_entering,
        })
    };
    let (halt, halts) = (now_below(branch), flow.halt_ruled_children(branch));
    let halts = code!(let __bt_halt = #halt; #halts;);
    conclude(flow, branch, &group.children, (code!({ #note_run #status }), halts), exits)
}

//! Literal parameters, which the live debugger can tune: the hook at each, and the table of their limits.

use proc_macro2::TokenStream;
use quote::quote;

use super::source::line;
use super::{code, number};
use crate::kinds::{Measure, Memory};
use crate::lower::{Branch, Sort, Width, lasting};
use crate::validate::{Node, Parameter, Value};

/// Without the feature none is, which saves a tree that is full of literals a twentieth of its build time.
fn is_tunable(parameter: &Parameter) -> bool {
    cfg!(feature = "live") && matches!(parameter.value, Value::Count(_) | Value::Nanos(_) | Value::Number(_))
}

/// The `value` of the parameter at `position` among all those of `branch`, or what a watcher puts in its place.
pub fn tunable(branch: &Branch<'_>, position: usize, value: TokenStream) -> TokenStream {
    if !branch.node.all_parameters().nth(position).is_some_and(is_tunable) {
        return value;
    }
    let (node, position) = (number(branch.number), position as u8);
    code!(if __W::REPORTS { __bt_watch.tuned(#node, #position, #value) } else { #value })
}

/// A `bt_core::describe::Literal` for each that the node has.
pub fn described(branch: &Branch<'_>) -> impl Iterator<Item = TokenStream> {
    let literals = branch.node.all_parameters().zip(0_u8..).filter(|(parameter, _)| is_tunable(parameter));
    literals.map(|(parameter, position)| {
        let (node, line, measure) = (branch.number, line(parameter.span) as u32, measure(branch, parameter));
        // A margin's text starts with its name.
        let text = parameter.text.rsplit(' ').next();
        quote!(Literal { node: #node, position: #position, line: #line, text: #text, measure: Measure::#measure })
    })
}

/// What the parameter measures, with the values for which the code and the state that were built for it still serve.
fn measure(branch: &Branch<'_>, parameter: &Parameter) -> TokenStream {
    match (parameter.measure, &parameter.value) {
        (Measure::Count | Measure::Rounds, &Value::Count(count)) => {
            let (least, most) = match branch.node.kind.row().memory {
                // The flow has no test for 0 rounds, and the last round is not counted.
                Memory::Rounds => (count.min(1), highest_count(branch).saturating_add(1)),
                Memory::Successes => (0, branch.node.children.len() as u32),
                _ => (0, highest_count(branch)),
            };
            quote!(Count { least: #least, most: #most })
        }
        (_, &Value::Nanos(nanos)) => {
            // Below a timer that cannot be due on entry, a task may share its slot with a rival.
            let may_be_zero = nanos == 0 || branch.node.kind.row().memory != Memory::Timer || !builds(branch.node);
            quote!(Duration { may_be_zero: #may_be_zero })
        }
        (Measure::Probability, _) => quote!(Probability),
        (Measure::Weight, _) => quote!(Weight),
        (Measure::Margin, _) => quote!(Margin),
        _ => quote!(Score),
    }
}

/// The most that the node's counter holds.
fn highest_count(branch: &Branch<'_>) -> u32 {
    match branch.cells.iter().map(|cell| cell.sort).chain(lasting(branch.node)).next() {
        Some(Sort::Count(Width::U8)) => u8::MAX.into(),
        Some(Sort::Count(Width::U16)) => u16::MAX.into(),
        Some(Sort::Count(Width::U32)) => u32::MAX,
        _ => 0,
    }
}

/// Whether a task in the branch is built on entry.
fn builds(node: &Node) -> bool {
    node.kind.row().memory == Memory::Task && node.code.as_ref().is_some_and(|code| code.on_entry)
        || node.children.iter().any(builds)
}

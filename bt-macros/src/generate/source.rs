//! What a tree records of its own source: the table behind `Describe`, and the outline in its docs.

use std::fmt::Write;

use proc_macro2::{Literal, Span, TokenStream};
use quote::quote;

use super::{Core, literals};
use crate::kinds::Children;
use crate::lower::{Branch, Machine};
use crate::parse::Binding;
use crate::tokens::text;
use crate::validate::{Arm, Node};

/// The text fields of `bt_core::NodeSource`, in order.
fn written(node: &Node) -> [String; 5] {
    let code = node.code.as_ref().map(|code| format!("{}{}", if code.negated { "!" } else { "" }, text(&code.tokens)));
    let mut parameters: Vec<_> = node.parameters.iter().map(|parameter| parameter.text.clone()).collect();
    parameters.extend(node.from.setting().map(str::to_owned));
    parameters.extend(node.binding.iter().map(|Binding { name, ty }| format!("{name}: {}", text(ty))));
    let arm = match &node.arm {
        Some(Arm::Weight(weight)) => format!("weight {}", weight.text),
        Some(Arm::Score(score)) => format!("score {}", score.text),
        Some(Arm::Case(pattern)) => format!("case {}", text(pattern)),
        None => String::new(),
    };
    [node.kind.keyword().to_owned(), node.label.clone(), parameters.join(", "), code.unwrap_or_default(), arm]
}

/// The body of an impl of `HasSource`.
pub fn constant(core: Core<'_>, name: &str, machine: &Machine<'_>) -> TokenStream {
    let (tree, mut nodes, mut all_facts, mut kinds) = (machine.root.node, Vec::new(), Vec::new(), Vec::new());
    let file = tree.span.file();
    let mut all_text = format!("{name} {file}");
    let branches: Vec<_> = machine.root.all().into_iter().filter(|branch| !branch.is_group()).collect();
    for branch in &branches {
        let (fields, line) = (written(branch.node), line(branch.node.span));
        _ = write!(all_text, "{}{fields:?}{line}", branch.parent);
        let ([kind, label, parameters, name, arm], line) = (fields, Literal::usize_unsuffixed(line));
        // A helper is known not to run wherever its parent is known.
        let lane = if branch.is_helper { branches[usize::from(branch.parent) - 1].lane } else { branch.lane };
        let class = kinds.iter().position(|kind| *kind == branch.node.kind).unwrap_or_else(|| {
            kinds.push(branch.node.kind);
            kinds.len() - 1
        });
        all_facts.extend(facts(branch, lane, class));
        nodes.push(quote!(NodeSource { kind: #kind, label: #label, parameters: #parameters, name: #name, arm: #arm, line: #line }));
    }
    let literals = branches.iter().flat_map(|branch| literals::described(branch));
    let polled_bits = machine.polled_bits as u32;
    let hash = fnv1a(&all_text);
    let (facts, classes) = (Literal::byte_string(&all_facts), kinds.iter().map(|kind| (kind.row().class)()));
    quote! {
        const SOURCE: &'static #core::describe::Source = {
            use #core::{__private::names::{None, Some}, describe::*};
            &Source { name: #name, file: #file, hash: #hash, nodes: &[#(#nodes),*], facts: #facts, classes: &[#(Class::#classes),*], polled_bits: #polled_bits, literals: &[#(#literals),*] }
        };
    }
}

/// The bytes that `Source::facts` reads.
fn facts(branch: &Branch<'_>, lane: Option<usize>, class: usize) -> Vec<u8> {
    let children = branch.arrangement();
    // A reactive node runs alone once it has waited for an exit.
    let runs_alone = branch.runs_alone
        || branch.waits && matches!(children, Children::Reactive | Children::Ranked | Children::Chosen);
    let resumes = branch.resumes && !matches!(children, Children::Exiting | Children::Paused);
    let flags =
        [branch.runs, runs_alone, children.have_lanes(), resumes, branch.is_helper, branch.polled_bit.is_some()];
    let flags = flags.into_iter().rev().fold(0, |flags, flag| flags << 1 | u8::from(flag));
    let numbers = [branch.parent, branch.last, lane.map_or(0, |lane| lane as u16 + 1)];
    numbers.into_iter().flat_map(u16::to_le_bytes).chain([flags, class as u8]).collect()
}

/// `Span::start` also counts the column, which takes quadratic time over a generated tree on one line.
pub fn line(span: Span) -> usize {
    if proc_macro::is_available() { span.unwrap().line() } else { span.start().line }
}

/// The tree as a block of Markdown. No line of it can close the block, since each starts with a keyword or `[`.
pub fn outline(tree: &Node) -> String {
    let mut outline = "```text\n".to_owned();
    tree.walk(0, &mut |node, depth| {
        let [kind, label, parameters, name, arm] = written(node);
        let wrap = |open, text: String, close| if text.is_empty() { text } else { format!("{open}{text}{close}") };
        let shown = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
        let label = wrap(" \"", label.chars().map(shown).collect(), "\"");
        let (arm, parameters, name) = (wrap("[", arm, "] "), wrap("<", parameters, ">"), wrap("(", name, ")"));
        _ = writeln!(outline, "{:indent$}{arm}{kind}{parameters}{name}{label}", "", indent = 2 * depth);
    });
    outline + "```"
}

/// The standard library's hashers may change between releases; 64-bit FNV-1a is fixed.
pub fn fnv1a(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

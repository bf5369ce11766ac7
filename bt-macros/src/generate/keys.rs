//! What saves need to know of each node beyond its source: its role, and hashes by which they find it again.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use syn::Ident;

use super::assemble::Assembly;
use super::code;
use super::fingerprint::is_number;
use super::source::fnv1a;
use super::state::value_slot;
use crate::kinds::{Children, Memory};
use crate::lower::Branch;
use crate::tokens::{Closure, as_group, follows_dot, inside, is_any_punct, is_punct, is_word, starts_with_pair};
use crate::validate::{Code, Moment};

/// Its variant of `bt_core::save`'s `Role`.
fn role(branch: &Branch<'_>) -> &'static str {
    let is_leaf = branch.children.is_empty();
    match branch.node.kind.row().memory {
        Memory::Nothing if branch.arrangement() == Children::Paused => "Pause",
        Memory::Cases if branch.node.binds_cases() => "Cases",
        Memory::Nothing | Memory::Future if is_leaf => "Leaf",
        Memory::Nothing | Memory::Future | Memory::Cases | Memory::Draw | Memory::Entry | Memory::Hold => "Branch",
        Memory::Exit => "Exit",
        Memory::Timer if is_leaf => "Wait",
        Memory::Timer => "Timer",
        Memory::DrawnTimer => "DrawnTimer",
        Memory::Ticks => "Ticks",
        Memory::Rounds => "Rounds",
        Memory::Flag => "Flag",
        Memory::Successes => "Successes",
        Memory::Order => "Order",
        Memory::Value => "Value",
        Memory::Event => "Event",
        Memory::Item => "Item",
        Memory::Cooling => "Cooling",
        Memory::Throttle => "Throttle",
        Memory::Outcome => "Outcome",
        Memory::Total => "Total",
        Memory::Place => "Place",
        Memory::Task => "Task",
        Memory::Tree => "Subtree",
        Memory::Rule => "Rule",
    }
}

impl Assembly<'_> {
    /// The `Key` of each node.
    pub fn keys(&self) -> Vec<TokenStream> {
        let branches: Vec<_> = self.machine.root.all().into_iter().filter(|branch| !branch.is_group()).collect();
        let key = |branch: &&Branch<'_>| {
            let (node, role) = (branch.node, Ident::new(role(branch), Span::mixed_site()));
            let shuts = matches!(node.kind.row().memory, Memory::Cooling | Memory::Throttle | Memory::Outcome)
                && node.from != Moment::Start;
            let parent = usize::from(branch.parent).checked_sub(1).map(|parent| branches[parent].node);
            let is_bound = node.bound.is_some() || parent.is_some_and(|parent| parent.binding.is_some());
            let slot = value_slot(branch).map(|slot| slot as u16).map_or(code!(None), |slot| code!(Some(#slot)));
            let [stray, ran] = [self.notes.stray(branch), self.notes.ran(branch)].map(Option::unwrap_or_default);
            let [code, exact] = [false, true].map(|numbers| node.code.as_ref().map_or(0, |code| hash(code, numbers)));
            code! {
                Key { role: Role::#role, shuts: #shuts, is_bound: #is_bound, slot: #slot, stray: #stray, ran: #ran, code: #code, exact: #exact }
            }
        };
        branches.iter().map(key).collect()
    }
}

/// Saves depend on it, so it must never change.
fn hash(code: &Code, with_numbers: bool) -> u16 {
    let closure = Closure::of(&code.tokens);
    let parameter = closure.iter().flat_map(|it| &it.parameter).find(|token| !is_word(Some(token), "mut"));
    let words = Vec::from_iter(code.negated.then(|| "!".to_owned()));
    let mut words = Words { words, with_numbers, parameter: parameter.map(TokenTree::to_string) };
    words.add(closure.as_ref().map_or(&code.tokens, |closure| &closure.body));
    // By itself, FNV-1a spreads the last letters over too few bits.
    (fnv1a(&words.words.join(" ")).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u16
}

/// What code says, without its formatting, its comments, the modules in its paths and its closure's parameter's name.
struct Words {
    words: Vec<String>,
    with_numbers: bool,
    parameter: Option<String>,
}

impl Words {
    fn add(&mut self, tokens: &[TokenTree]) {
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let (rest, text) = (&tokens[at + 1..], || token.to_string());
            let is_module = || starts_with_pair(rest, ':', ':') && matches!(rest.get(2), Some(TokenTree::Ident(_)));
            let is_tuning = is_number(token) && !follows_dot(tokens, at)
                || is_punct(Some(token), '-') && rest.first().is_some_and(is_number);
            match token {
                // A doc comment arrives as an attribute.
                _ if is_punct(Some(token), '#') && as_group(rest.first(), Delimiter::Bracket).is_some() => at += 1,
                TokenTree::Group(group) => self.add(&inside(group)),
                TokenTree::Ident(_) if is_module() && !text().starts_with(char::is_uppercase) => at += 2,
                TokenTree::Ident(_) if self.parameter == Some(text()) && !follows_dot(tokens, at) => {
                    self.words.push("_".to_owned());
                }
                _ if is_any_punct(Some(token), ",;") || is_tuning && !self.with_numbers => {}
                _ => self.words.push(text()),
            }
            at += 1;
        }
    }
}

//! The children of a composite, each in the `weight`, `score` or `case` that it allows or needs.

use proc_macro2::{Ident, Punct, Spacing, TokenTree};

use super::args::Args;
use super::{Arm, Checker, Node, Parameter, case};
use crate::kinds::{Kind, Measure, is_like, usage};
use crate::parse::{Arg, Word};
use crate::tokens::Tokens;

impl Checker<'_> {
    /// The next child of `parent`.
    pub fn arm(&mut self, parent: &Node, args: &mut Args) -> Node {
        let part = match parent.kind {
            Kind::RandomSelector | Kind::RandomSequence => "weight",
            Kind::Utility => "score",
            Kind::Switch => "case",
            _ => return self.child("at least one child", args),
        };
        let is_arm = |arg: &Arg| matches!(arg, Arg::Word(word) if is_like(&word.name.to_string(), part));
        let child = if let Some(Arg::Word(word)) = args.take_if(is_arm) {
            self.wrapped(part, word)
        } else {
            let child = self.child("at least one child", args);
            if part != "weight" && !child.stand_in && self.balanced && !args.is_misspelled() {
                let problem = format!("each child of `{}` is written `{}`", parent.kind.keyword(), usage(part));
                self.errors.at(child.span, problem);
            }
            child
        };
        if part == "case" && child.arm.is_none() {
            args.broken = true;
            let anything = Ident::new("_", child.span);
            return Node { arm: Some(Arm::Case(vec![anything.into()])), ..child };
        }
        child
    }

    /// The child in `word`, which is this `part` or a misspelling of it.
    fn wrapped(&mut self, part: &'static str, word: Word) -> Node {
        let span = word.name.span();
        if word.name != part {
            self.errors.at(span, format!("unknown node `{}`; did you mean `{part}`?", word.name));
            return Node::stand_in(span, self.salvage(word.args.into_iter().flatten()));
        }
        let mut args = Args::new(word, part, self.balanced);
        let label = args.label(true, self.errors);
        let arm = match part {
            "weight" => Some(Arm::Weight(self.arm_parameter(Measure::Weight, &mut args))),
            "score" => Some(Arm::Score(self.arm_parameter(Measure::Score, &mut args))),
            _ => self.pattern(&mut args).map(Arm::Case),
        };
        let pattern = if let Some(Arm::Case(pattern)) = &arm { pattern.as_slice() } else { &[] };
        let (outer_scope, mut types) = (self.in_scope.len(), Vec::new());
        while part == "case" && matches!(args.rest.front(), Some(Arg::Binding(_))) {
            types.push(self.binding(&mut args));
        }
        case::names(pattern).iter().for_each(|name| self.enter(name, false));
        let mut child = self.child("a child", &mut args);
        child.adopt(self.surplus(true, &mut args));
        self.in_scope.truncate(outer_scope);
        child.bound = self.bound(pattern, types, &child);
        if child.label.is_empty() {
            child.label = label;
        }
        Node { arm: arm.filter(|_| !args.broken), ..child }
    }

    fn arm_parameter(&mut self, measure: Measure, args: &mut Args) -> Parameter {
        let arg = args.parameter(measure, 1, self.errors);
        self.parameter(measure, arg)
    }

    fn pattern(&mut self, args: &mut Args) -> Option<Tokens> {
        if let Some(Arg::Raw(mut pattern)) = args.take_if(Arg::is_value) {
            // The end of `1..` was joined to its comma, and must not join the `=>` that will follow.
            if let Some(TokenTree::Punct(last)) = pattern.last_mut() {
                let span = last.span();
                *last = Punct::new(last.as_char(), Spacing::Alone);
                last.set_span(span);
            }
            return Some(pattern);
        }
        args.missing("a pattern", self.errors);
        None
    }
}

//! The arguments of one keyword, while they are matched against what it takes.

use std::collections::VecDeque;

use proc_macro2::{Ident, Span};

use crate::errors::Errors;
use crate::kinds::{Kind, Measure, usage};
use crate::parse::{Arg, Word};

pub struct Args {
    pub name: Ident,
    /// What `name` is, or was taken to mean.
    keyword: &'static str,
    pub rest: VecDeque<Arg>,
    /// Set by the first mistake in the node's structure, after which the others would only echo it.
    pub broken: bool,
}

impl Args {
    pub fn new(word: Word, keyword: &'static str, balanced: bool) -> Self {
        let rest = VecDeque::from(word.args.unwrap_or_default());
        let has_invalid = rest.iter().any(|arg| matches!(arg, Arg::Invalid(_)));
        let broken = word.broken || has_invalid || !balanced || word.name != keyword;
        Self { name: word.name, keyword, rest, broken }
    }

    pub fn is_misspelled(&self) -> bool {
        self.name != self.keyword
    }

    pub fn take_if(&mut self, wanted: impl FnOnce(&Arg) -> bool) -> Option<Arg> {
        self.rest.pop_front_if(|arg| wanted(arg))
    }

    /// Takes the label. Where a parameter should follow and none does, a string is meant as that.
    pub fn label(&mut self, before_parameter: bool, errors: &mut Errors) -> String {
        let is_parameter = before_parameter && !self.rest.get(1).is_some_and(Arg::is_value);
        let label = self.rest.front().and_then(Arg::label).filter(|_| !is_parameter);
        self.take_if(|_| label.is_some());
        let first_child = usize::from(before_parameter);
        while let Some(at) = self.rest.iter().skip(first_child).position(|arg| arg.label().is_some()) {
            let span = self.rest.remove(first_child + at).map_or_else(Span::call_site, |label| label.span());
            self.mistake(
                span,
                &format!("a node has one label, which comes first: `{}<\"label\", ...>`", self.keyword),
                errors,
            );
        }
        label.unwrap_or_default()
    }

    /// Takes a parameter, also one that is out of place.
    pub fn parameter(&mut self, measure: Measure, arguments_after: usize, errors: &mut Errors) -> Arg {
        // `secs(3)` is a parameter without its braces only if no child is missing.
        let is_spare = self.rest.len() > arguments_after;
        let is_call = |word: &Word| word.code.is_some() && Kind::guess(&word.name.to_string()).is_none();
        if let Some(arg) =
            self.take_if(|arg| arg.is_value() || matches!(arg, Arg::Word(word) if is_spare && is_call(word)))
        {
            return arg;
        }
        let later = self.rest.iter().position(Arg::is_value).and_then(|at| self.rest.remove(at));
        match &later {
            Some(later) => self.report(later.span(), &format!("takes {} before its child", measure.noun()), errors),
            None => self.missing(measure.noun(), errors),
        }
        later.unwrap_or(Arg::Invalid(self.name.span()))
    }

    pub fn mistake(&mut self, span: Span, message: &str, errors: &mut Errors) {
        if !std::mem::replace(&mut self.broken, true) {
            errors.at(span, message);
        }
    }

    /// Reports what the keyword takes, with an example.
    pub fn report(&mut self, span: Span, problem: &str, errors: &mut Errors) {
        self.mistake(span, &format!("`{}` {problem}; write `{}`", self.keyword, usage(self.keyword)), errors);
    }

    pub fn missing(&mut self, what: &str, errors: &mut Errors) {
        self.report(self.name.span(), &format!("needs {what}"), errors);
    }
}

//! Turns the plain code of a finished tree into code that errs, waits, takes arguments and gives results.
//!
//! Each change only adds to what a node may return, so `bt!` still accepts the tree.

use fastrand::Rng;

use super::leaf;
use crate::plan::{Built, Form, Kind, Pattern, Plan, Source, Uses};

pub(super) fn enrich(plan: Plan, rng: Rng, is_large: bool) -> Plan {
    let mut enricher = Enricher { rng, is_large, writable: Vec::new(), is_built: false };
    let declares = enricher.rng.u32(..5) > 0;
    Plan { declares, ..enricher.node(plan, false) }
}

struct Enricher {
    rng: Rng,
    is_large: bool,
    /// For each branch value in scope, from the outermost, whether it can be changed.
    writable: Vec<bool>,
    /// Whether the node is in a subtree that is built on entry.
    is_built: bool,
}

impl Enricher {
    fn node(&mut self, mut plan: Plan, is_helper: bool) -> Plan {
        // A large tree would have nothing left to cut.
        if !plan.children.is_empty() && !self.is_large && self.one_in(8) {
            let scopes = [Kind::With(Source::Plain), Kind::Switch(Pattern::Number), Kind::Tree(self.form(), None)];
            plan = Plan::new(self.rng.choice(scopes).unwrap(), [plan]);
        }
        let kind = self.kind(plan.kind, is_helper);
        let fallible = kind.may_be_fallible() && self.one_in(if self.is_large { 5 } else { 2 });
        let outside = (self.writable.clone(), self.is_built);
        if let Kind::Tree(_, built) = kind {
            self.writable.clear();
            self.is_built |= built.is_some();
        }
        self.writable.extend(kind.binds_a_value().then_some(!matches!(kind, Kind::Switch(_))));
        let children = plan.children.into_iter().enumerate();
        let mut children =
            Vec::from_iter(children.map(|(at, child)| self.node(child, at == 0 && kind.calls_its_first_child())));
        if let Kind::Tree(form, _) = kind {
            children[0].declares = !self.one_in(3);
            // Nobody knows the variant before it is built, so each has nodes of its own.
            if self.is_built && matches!(form, Form::Variant | Form::HidingVariant) {
                children.insert(0, leaf(Kind::Success));
            }
        }
        (self.writable, self.is_built) = outside;
        Plan { fallible, ..Plan::new(kind, children) }
    }

    fn kind(&mut self, kind: Kind, is_helper: bool) -> Kind {
        match kind {
            Kind::Cond { negated, .. } => Kind::Cond { negated, uses: self.uses() },
            Kind::Act(_) if !is_helper && self.one_in(3) => Kind::Future { uses: self.uses(), boxed: self.one_in(3) },
            Kind::Act(_) => Kind::Act(self.uses()),
            Kind::Task if self.writable.is_empty() || !self.one_in(3) => Kind::Task,
            Kind::Task | Kind::FreshTask { .. } => Kind::FreshTask { uses: self.uses(), result: self.result() },
            Kind::Tree(form, _) => {
                let form = if form == Form::Variant && self.one_in(3) { Form::HidingVariant } else { form };
                let argument = self.uses().filter(|_| form != Form::Inline);
                let result = self.result().filter(|_| form == Form::Named);
                Kind::Tree(form, self.rng.bool().then_some(Built { argument, result }))
            }
            Kind::With(_) => Kind::With(match self.rng.u32(..4) {
                0 => Source::Poll,
                1 => Source::Future { boxed: self.one_in(3) },
                _ => Source::Plain,
            }),
            Kind::OnEvent(_) if self.one_in(3) => Kind::OnEvent(Source::Poll),
            Kind::Switch(_) => Kind::Switch(if self.rng.bool() { Pattern::Tuple } else { Pattern::Enum }),
            _ => kind,
        }
    }

    fn form(&mut self) -> Form {
        *self.rng.choice(&[Form::Inline, Form::Named, Form::Named, Form::Variant]).unwrap()
    }

    fn uses(&mut self) -> Uses {
        (!self.writable.is_empty() && !self.one_in(4)).then(|| self.rng.usize(..self.writable.len()))
    }

    fn result(&mut self) -> Uses {
        self.uses().filter(|&outwards| self.writable[self.writable.len() - 1 - outwards])
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.rng.u32(..odds) == 0
    }
}

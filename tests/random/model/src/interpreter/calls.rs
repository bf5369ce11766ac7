//! Branch values: where they come from, and the subtrees, tasks and cases that take and give them.

use std::task::Poll;

use super::Interpreter;
use crate::plan::Outcome::{self, F, R, S};
use crate::plan::{Built, Id, Kind, Source, Uses, binder, is_used};

impl Interpreter {
    pub(super) fn value(&self, id: Id, uses: Uses) -> Option<u32> {
        binder(&self.nodes, id, uses).map(|binder| self.runs[binder].value)
    }

    pub(super) fn act(&mut self, id: Id, uses: Uses) -> Outcome {
        let mut value = self.value(id, uses).unwrap_or(0);
        let outcome = self.world.act(id, &mut value);
        if let Some(binder) =
            binder(&self.nodes, id, uses).filter(|&it| !matches!(self.nodes[it].kind, Kind::Switch(_)))
        {
            self.runs[binder].value = value;
        }
        if self.errs(id) { F } else { outcome }
    }

    pub(super) fn future(&mut self, id: Id, uses: Uses) -> Outcome {
        match self.poll(id, self.value(id, uses).unwrap_or(0)) {
            Poll::Pending => R,
            Poll::Ready(Some(_)) => S,
            Poll::Ready(None) => F,
        }
    }

    /// Polls the future of `id`, which is made from what it `saw` if there is none.
    fn poll(&mut self, id: Id, saw: u32) -> Poll<Option<u32>> {
        let promise = self.promises[id].get_or_insert_with(|| self.world.promise(id, saw, self.world.stamp()));
        let answer = std::task::ready!(promise.advance());
        self.promises[id] = None;
        Poll::Ready(answer.inspect_err(|_| self.raise(id)).unwrap_or(None))
    }

    /// Asks the `from` of `id`, whose plain answer is that of `plain`.
    pub(super) fn ask(
        &mut self,
        id: Id,
        source: Source,
        plain: fn(&crate::World, Id) -> Option<u32>,
    ) -> Poll<Option<u32>> {
        if let Source::Future { .. } = source {
            return self.poll(id, 0);
        }
        let value = plain(&self.world, id);
        let value = if source == Source::Poll { self.world.slowly(id, value) } else { Poll::Ready(value) };
        value.map(|value| if self.errs(id) { None } else { value })
    }

    pub(super) fn fresh_task(&mut self, id: Id, uses: Uses, result: Uses) -> Outcome {
        if !self.is_running(id) {
            self.ages[id] = self.value(id, uses).unwrap_or(self.world.stamp());
        }
        let outcome = self.task(id);
        if let Some(binder) = binder(&self.nodes, id, result).filter(|_| outcome != R && self.runs[id].started) {
            self.runs[binder].value = self.ages[id];
        }
        outcome
    }

    pub(super) fn subtree(&mut self, id: Id, root: Id, built: Option<Built>) -> Outcome {
        if let Some(Built { argument, .. }) = built.filter(|_| !self.is_running(id)) {
            self.forget_below(id);
            self.branch_of(id).for_each(|id| self.ages[id] = 0);
            self.runs[id].value = self.value(id, argument).unwrap_or(self.world.stamp());
        }
        let (outcome, _) = self.tick_tree(root);
        if let Some(binder) = built.and_then(|built| binder(&self.nodes, id, built.result)).filter(|_| outcome != R) {
            self.runs[binder].value = self.runs[id].value;
        }
        outcome
    }

    pub(super) fn switch(&mut self, id: Id, arms: &[Id]) -> Outcome {
        if let Some(held) = self.held_child(id) {
            return self.tick(held);
        }
        let (position, value) = self.world.order(id, arms.len());
        let arm = arms[position];
        let goes_on = !self.branch_of(arm).any(|user| is_used(&self.nodes, id, user)) || self.runs[id].value == value;
        if !self.abandon_others(id, goes_on.then_some(arm)) {
            return R;
        }
        self.runs[id].value = value;
        self.tick(arm)
    }
}

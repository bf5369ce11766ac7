//! The children of a `custom` node, as its rule sees them.

use super::{AnyState, Flow, Halt, Number, Preempt, Tick, Watch};
use crate::{Children, Reason, Status};

/// The `LEN` children of `node`, whose lanes follow each other from `first_lane`.
pub struct CustomChildren<'a, 't, const LEN: usize, F, S: AnyState, C: ?Sized, W, P> {
    pub part: &'a mut F,
    pub state: &'a mut S,
    pub ctx: &'a mut C,
    pub watch: &'a mut W,
    pub tick: &'a mut Tick<'t, S::Fault>,
    pub outer: &'a mut P,
    pub node: Number,
    /// The last node below it.
    pub last: Number,
    pub first_lane: usize,
    pub entering: bool,
}

impl<const LEN: usize, F, S, C: ?Sized, W, P> Children<C> for CustomChildren<'_, '_, LEN, F, S, C, W, P>
where
    F: Flow<C, S>,
    S: AnyState,
    W: Watch,
    P: Preempt<C, S, W>,
{
    const LEN: usize = LEN;

    #[inline(always)]
    fn ctx(&mut self) -> &mut C {
        self.ctx
    }

    #[inline(always)]
    fn entering(&self) -> bool {
        self.entering
    }

    #[inline(always)]
    fn is_running(&self, child: usize) -> bool {
        child < LEN && (self.node..=self.last).contains(&self.state.at(self.first_lane + child))
    }

    #[inline(always)]
    fn tick(&mut self, child: usize) -> Status {
        // An error has ended the tick. `Running` has the rule do the least.
        if self.tick.has_erred(P::ABORTS) {
            return Status::Running;
        }
        let (status, _) = self.part.tick(self.state, self.ctx, self.watch, self.tick, self.outer, child);
        if W::ON {
            self.watch.return_to(self.node);
        }
        if self.tick.has_erred(P::ABORTS) { Status::Running } else { status }
    }

    #[inline(always)]
    fn halt(&mut self, child: usize) {
        // After an error it is halted in its turn.
        if !self.tick.has_erred(P::ABORTS) {
            self.part.halt_child(self.state, self.ctx, self.watch, self.tick, Halt::now(self.node), child);
        }
    }

    #[inline(always)]
    fn note(&mut self, reason: Reason) {
        if W::ON {
            self.watch.noted(self.node, reason);
        }
    }
}

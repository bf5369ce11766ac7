//! Out before in: halting the branch that a starting task replaces.

use super::reporter::Trail;
use super::{HasFault, Tick, Watch};

/// What lies outside a part or a subtree, and may have to be halted before a task starts inside.
///
/// Each call of one hands down a struct that borrows just the nodes that it could replace.
pub trait Preempt<C: ?Sized, S: HasFault, W> {
    /// Whether a `resumable` may lie outside. If not, no code looks for a paused path.
    const RESUMES: bool;
    /// Whether an error in a rival's exit can end the tick. If not, no code looks at [`Tick::is_aborted`].
    const ABORTS: bool;

    /// Halts the rival, if there is one, and notes that the caller is running. False if the start is put off.
    fn preempt(&mut self, state: &mut S, ctx: &mut C, watch: &mut W, tick: &mut Tick<'_, S::Fault>) -> bool;
}

/// Nothing lies outside.
pub struct NoRivals;

impl<C: ?Sized, S: HasFault, W> Preempt<C, S, W> for NoRivals {
    const RESUMES: bool = false;
    const ABORTS: bool = false;

    #[inline(always)]
    fn preempt(&mut self, _: &mut S, _: &mut C, _: &mut W, _: &mut Tick<'_, S::Fault>) -> bool {
        true
    }
}

/// The tree around a subtree, which has a state and node numbers of its own.
pub(super) struct OuterTree<'a, 't, S: HasFault, P> {
    pub state: &'a mut S,
    pub tick: &'a mut Tick<'t, S::Fault>,
    pub rivals: &'a mut P,
    pub trail: Option<Trail>,
}

impl<C: ?Sized, Inner: HasFault, S: HasFault, W: Watch, P: Preempt<C, S, W>> Preempt<C, Inner, W>
    for OuterTree<'_, '_, S, P>
{
    const RESUMES: bool = P::RESUMES;
    const ABORTS: bool = S::CAN_ERR || P::ABORTS;

    #[inline(always)]
    fn preempt(&mut self, _: &mut Inner, ctx: &mut C, watch: &mut W, tick: &mut Tick<'_, Inner::Fault>) -> bool {
        let inner = if W::ON { watch.swap(self.trail) } else { None };
        self.tick.released = tick.released;
        let may_start = self.rivals.preempt(self.state, ctx, watch, self.tick);
        tick.released = self.tick.released;
        if const { S::CAN_ERR || P::ABORTS } {
            tick.is_aborted = self.tick.has_erred(P::ABORTS);
        }
        if W::ON {
            watch.swap(inner);
        }
        may_start
    }
}

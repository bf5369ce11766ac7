//! Futures, which are made on entry and polled once a tick.

use core::pin::Pin;
use core::task::{Context, Poll, Waker};

use super::{Answers, Ask, Made, Role, Told, fallback};
use crate::check::Known;

/// The future of a node, while that runs.
pub struct Awaiting<F>(Option<F>);

impl<F> Awaiting<F> {
    pub const IDLE: Self = Self(None);
}

/// A copy of a tree begins its futures again, as a loaded one does.
impl<F> Clone for Awaiting<F> {
    fn clone(&self) -> Self {
        Self::IDLE
    }
}

impl<F: Future + Unpin> Awaiting<F> {
    /// Polls the future, which it has `begin` make if there is none.
    #[inline]
    pub fn poll(&mut self, begin: impl FnOnce() -> F) -> Poll<F::Output> {
        // Taken out, so that one that panics is not polled again.
        let mut future = self.0.take().unwrap_or_else(begin);
        // The tree polls on every tick, so nothing needs waking.
        let poll = Pin::new(&mut future).poll(&mut Context::from_waker(Waker::noop()));
        self.0 = poll.is_pending().then_some(future);
        poll
    }
}

/// What holds the future of a node.
pub trait Cancel {
    /// Drops it.
    fn cancel(&mut self);
}

impl<F> Cancel for Awaiting<F> {
    #[inline]
    fn cancel(&mut self) {
        self.0 = None;
    }
}

/// The code that makes a future, and that future, as an inline tree keeps them.
pub struct Awaited<M, F>(pub M, pub Awaiting<F>);

impl<M: Clone, F> Clone for Awaited<M, F> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), Awaiting::IDLE)
    }
}

impl<C: ?Sized, V, R: Role, M, F> Ask<C, V, R> for Awaited<M, F>
where
    M: Ask<C, V, Made<F>, Answer = F>,
    F: Future + Unpin,
    Poll<F::Output>: Answers<R>,
{
    type Answer = Poll<F::Output>;

    #[inline]
    fn ask(&mut self, ctx: &mut C, values: V) -> Self::Answer {
        self.1.poll(|| self.0.ask(ctx, values))
    }
}

impl<M, F, H> Cancel for Told<H, Awaited<M, F>> {
    #[inline]
    fn cancel(&mut self) {
        self.1.1.cancel();
    }
}

fallback! {
    /// Boxes a future only if it is not `Unpin`.
    Pinning<F> else NotUnpin
}

impl<F> Pinning<F> {
    /// Unknown for a future that has failed a check, so that no error follows from it.
    #[inline(always)]
    pub fn of(_: &F) -> <F as Known>::Then<Self> {
        F::then(Self::NEW)
    }
}

impl<F: Unpin> Pinning<F> {
    #[inline(always)]
    pub fn pin(&self, future: F) -> F {
        future
    }
}

/// For a future whose type is not written. [`check::MayBeBoxed`](crate::check::MayBeBoxed) tells the two apart.
impl<F: Unpin> Pinning<F> {
    pub fn verdict(&self) -> IsUnpin {
        IsUnpin
    }
}

impl<F> NotUnpin<F> {
    #[inline(always)]
    pub fn verdict(&self) {}
}

pub struct IsUnpin;

//! Futures that are not `Unpin`, and those whose type a named tree cannot name.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use core::fmt;
use core::pin::Pin;
use core::task::{Context, Poll};

use sync_wrapper::SyncWrapper;

use super::future::NotUnpin;
use super::{Answers, Maybe, Outcome, Role, Teller};
use crate::Status;
use crate::engine::{CaughtBy, Raise, Raised};

/// A future that is not `Unpin`. It is only ever used by `&mut`, so it leaves its tree `Sync`.
pub struct Boxed<F: ?Sized>(SyncWrapper<Pin<Box<F>>>);

impl<F> NotUnpin<F> {
    #[inline]
    pub fn pin(&self, future: F) -> Boxed<F> {
        Boxed(SyncWrapper::new(Box::pin(future)))
    }
}

impl<F: Future + ?Sized> Future for Boxed<F> {
    type Output = F::Output;

    #[inline]
    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        self.0.get_mut().as_mut().poll(context)
    }
}

/// A future whose type a named tree cannot name, for the role `R` in a tree with the fault `K`.
pub type Unnamed<R, K> = Boxed<dyn Future<Output = Erased<<R as Role>::Value, K>> + Send>;

/// The result of such a future.
pub struct Erased<T, K>(Result<T, ErasedFault<K>>);

/// The text of its error, and that error as the tree has it.
pub struct ErasedFault<K>(String, Option<K>);

impl<T, K> Erased<T, K> {
    pub fn new<F>(teller: impl Teller<F>, answer: Result<T, F>) -> Self
    where
        F: CaughtBy<K>,
    {
        Self(answer.map_err(|fault| ErasedFault(fmt::from_fn(|f| teller.show(&fault, f)).to_string(), fault.convert())))
    }

    pub fn boxed(future: impl Future<Output = Self> + Send + 'static) -> Boxed<dyn Future<Output = Self> + Send> {
        Boxed(SyncWrapper::new(Box::pin(future)))
    }
}

impl<K> fmt::Display for ErasedFault<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl<E> Raise<E> for ErasedFault<Raised<E>> {
    fn raise(self) -> E {
        let Some(Raised::Here(error)) = self.1 else { unreachable!("a tree with an error type keeps each error") };
        error
    }
}

impl<K> Answers<Outcome> for Erased<Status, K> {
    type Fault = ErasedFault<K>;

    fn answer(self) -> Result<Status, ErasedFault<K>> {
        self.0
    }
}

impl<T, K> Answers<Maybe<T>> for Poll<Erased<Poll<Option<T>>, K>> {
    type Fault = ErasedFault<K>;

    fn answer(self) -> Result<Poll<Option<T>>, ErasedFault<K>> {
        if let Poll::Ready(Erased(answer)) = self { answer } else { Ok(Poll::Pending) }
    }
}

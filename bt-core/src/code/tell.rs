//! Telling an observer the text of an error, whatever its type has to offer.

use core::any::type_name;
use core::fmt::{self, Debug, Display};

use super::{Answers, Fallible, Role, fallback};
use crate::engine::{CaughtBy, Raised, Watch};

/// A way to show the fault `F`.
pub trait Teller<F>: Copy {
    fn show(self, fault: &F, f: &mut fmt::Formatter<'_>) -> fmt::Result;

    /// The same as [`settle`](Self::settle), for the `result` of some code as it is.
    #[inline(always)]
    fn take<R: Fallible, K>(
        self,
        result: impl Answers<R, Fault = F>,
        watch: &mut impl Watch,
        caught: &mut Option<K>,
    ) -> R::Value
    where
        F: CaughtBy<K>,
    {
        result.settle(self, watch, caught)
    }

    /// The value in an `answer`. A fault is told to the observer, and is `caught` if the tree declares an error type.
    #[inline(always)]
    fn settle<R: Fallible, K>(
        self,
        answer: Result<R::Value, F>,
        watch: &mut impl Watch,
        caught: &mut Option<K>,
    ) -> R::Value
    where
        F: CaughtBy<K>,
    {
        match answer {
            Ok(value) => value,
            Err(fault) => {
                watch.erred(&fmt::from_fn(|f| self.show(&fault, f)));
                F::catch(Err(fault), R::FAILED, caught)
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct ByDisplay;

#[derive(Clone, Copy)]
pub struct ByDebug;

#[derive(Clone, Copy)]
pub struct ByName;

impl<F: Display> Teller<F> for ByDisplay {
    fn show(self, fault: &F, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fault.fmt(f)
    }
}

impl<F: Debug> Teller<F> for ByDebug {
    fn show(self, fault: &F, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fault.fmt(f)
    }
}

impl<E, Inner> Teller<Raised<E, Inner>> for ByName {
    fn show(self, fault: &Raised<E, Inner>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if let Raised::Here(_) = fault { type_name::<E>() } else { "an error" })
    }
}

fallback! {
    /// Picks the best teller for the fault `F`.
    Faults<F> else NotDisplay else NotDebug
}

impl<F> Faults<F> {
    #[inline(always)]
    pub fn of<T>(_: &Result<T, F>) -> Self {
        Self::NEW
    }

    /// Those of a `result`, and that again. A borrow of it would be slow in a debug build.
    #[inline(always)]
    pub fn beside<R: Role, A: Answers<R, Fault = F>>(result: A) -> (Self, A) {
        (Self::NEW, result)
    }
}

impl<F: Display> Faults<F> {
    #[inline(always)]
    pub fn teller(self) -> ByDisplay {
        ByDisplay
    }
}

impl<F: Debug> NotDisplay<F> {
    #[inline(always)]
    pub fn teller(&self) -> ByDebug {
        ByDebug
    }
}

impl<F> NotDebug<F> {
    #[inline(always)]
    pub fn teller(&self) -> ByName {
        ByName
    }
}

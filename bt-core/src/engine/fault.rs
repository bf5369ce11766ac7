//! How an `Err` gets from the user's code to `try_tick`.
//!
//! All code that may fail has a *fault* type, and so has each tree: [`Never`], or [`Raised`] around an error.

use core::fmt::{self, Debug, Display};

use crate::Status;

/// The fault of code that gives no `Result`, and of a tree that declares no error type.
#[derive(Debug)]
pub enum Never {}

/// The error of a `Result`, or the fault of what is in its `Ok`.
pub enum Raised<E, Inner = Never> {
    Here(E),
    Inner(Inner),
}

impl Display for Never {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}

macro_rules! formats {
    ($($format:ident)*) => {$(
        impl<E: $format, Inner: $format> $format for Raised<E, Inner> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    Self::Here(error) => error.fmt(f),
                    Self::Inner(fault) => fault.fmt(f),
                }
            }
        }
    )*};
}

formats!(Display Debug);

/// A fault that converts to the error `E` as `?` would have it.
pub trait Raise<E> {
    fn raise(self) -> E;
}

impl<E> Raise<E> for Never {
    fn raise(self) -> E {
        match self {}
    }
}

impl<E: From<Own>, Own, Inner: Raise<E>> Raise<E> for Raised<Own, Inner> {
    fn raise(self) -> E {
        match self {
            Self::Here(error) => error.into(),
            Self::Inner(fault) => fault.raise(),
        }
    }
}

/// The fault of code that a tree with the fault `K` can have in it.
pub trait CaughtBy<K>: Sized {
    /// What ends the tick, if anything does.
    fn convert(self) -> Option<K>;

    /// The value in `result`, or else `failed`. Only the first fault of a tick is `caught`.
    #[inline(always)]
    fn catch<T>(result: Result<T, Self>, failed: T, caught: &mut Option<K>) -> T {
        match result {
            Ok(value) => value,
            Err(fault) => {
                if caught.is_none() {
                    *caught = fault.convert();
                }
                failed
            }
        }
    }

    /// The `result` of a tree as that of the enum around it.
    #[inline(always)]
    fn pass_on<T>(result: Result<T, Self>, failed: T) -> Result<T, K> {
        match result {
            Ok(value) => Ok(value),
            Err(fault) => fault.convert().map_or(Ok(failed), Err),
        }
    }
}

impl<F> CaughtBy<Never> for F {
    #[inline(always)]
    fn convert(self) -> Option<Never> {
        None
    }
}

impl<E, F: Raise<E>> CaughtBy<Raised<E>> for F {
    #[inline]
    fn convert(self) -> Option<Raised<E>> {
        Some(Raised::Here(self.raise()))
    }
}

/// The state of a tree, or `()` for the outside of all trees.
pub trait HasFault {
    type Fault;
    /// Whether there is any value of that type.
    const CAN_ERR: bool = size_of::<Option<Self::Fault>>() > 0;
}

impl HasFault for () {
    type Fault = Never;
}

/// What may follow the `->` of a tree.
#[diagnostic::on_unimplemented(message = "a tree returns `Result<Status, Error>`, not `{Self}`")]
pub trait Declared {
    type Fault;
}

impl<E> Declared for Result<Status, E> {
    type Fault = Raised<E>;
}

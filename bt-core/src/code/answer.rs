//! The results that suit a condition, an action and a `from`, any of which may be an error.

use core::marker::PhantomData;
use core::task::Poll;

use super::Role;
use crate::Status;
use crate::engine::{Never, Raised};

/// A role whose code may give an `Err`.
pub trait Fallible: Role {
    /// What the node gets then.
    const FAILED: Self::Value;
}

/// A result that suits the role `R`.
pub trait Answers<R: Role> {
    type Fault;
    fn answer(self) -> Result<R::Value, Self::Fault>;
}

/// A condition, which `cond(!f)` has `NEGATED`: `bool`.
pub struct Test<const NEGATED: bool>;

/// An action: `Status`, `bool`, `()`, or a `Result`, `Option` or `Poll` of those.
pub struct Outcome;

/// A branch value: `T` or `Option<T>`, which may be in a `Result`, a `Poll` or both.
pub struct Maybe<T>(PhantomData<T>);

impl<const NEGATED: bool> Role for Test<NEGATED> {
    type Value = bool;
}

impl<const NEGATED: bool> Fallible for Test<NEGATED> {
    const FAILED: bool = false;
}

impl Role for Outcome {
    type Value = Status;
}

impl Fallible for Outcome {
    const FAILED: Status = Status::Failure;
}

impl<T> Role for Maybe<T> {
    type Value = Poll<Option<T>>;
}

impl<T> Fallible for Maybe<T> {
    const FAILED: Poll<Option<T>> = Poll::Ready(None);
}

/// Stable Rust can name `!` only as a return type. It lets a leaf be `|_| todo!()`.
pub trait Returns {
    type Output;
}

impl<T> Returns for fn() -> T {
    type Output = T;
}

type Diverges = <fn() -> ! as Returns>::Output;

macro_rules! answers {
    ($([$($generics:tt)*] $role:ty: $from:ty, $fault:ty, |$value:pat_param| $answer:expr;)*) => {$(
        impl<$($generics)*> Answers<$role> for $from {
            type Fault = $fault;

            #[inline(always)]
            #[allow(unreachable_code)]
            fn answer(self) -> Result<<$role as Role>::Value, $fault> {
                let $value = self;
                $answer
            }
        }
    )*};
}

answers! {
    [const NOT: bool] Test<NOT>: bool, Never, |holds| Ok(holds != NOT);
    [const NOT: bool] Test<NOT>: &bool, Never, |holds| Ok(*holds != NOT);
    [const NOT: bool] Test<NOT>: Diverges, Never, |_never| _never;
    [const NOT: bool, E] Test<NOT>: Result<bool, E>, Raised<E>, |holds| Ok(holds.map_err(Raised::Here)? != NOT);

    [] Outcome: Status, Never, |status| Ok(status);
    [] Outcome: &Status, Never, |status| Ok(*status);
    [] Outcome: bool, Never, |success| Ok(Status::of(success));
    [] Outcome: &bool, Never, |success| Ok(Status::of(*success));
    [] Outcome: (), Never, |()| Ok(Status::Success);
    [] Outcome: &(), Never, |()| Ok(Status::Success);
    [] Outcome: Diverges, Never, |_never| _never;
    [T: Answers<Outcome>] Outcome: Option<T>, T::Fault, |maybe| maybe.map_or(Ok(Status::Failure), T::answer);
    [T: Answers<Outcome>] Outcome: Poll<T>, T::Fault,
        |poll| if let Poll::Ready(ready) = poll { ready.answer() } else { Ok(Status::Running) };
    [T: Answers<Outcome>, E] Outcome: Result<T, E>, Raised<E, T::Fault>,
        |result| result.map_err(Raised::Here)?.answer().map_err(Raised::Inner);

    // One impl for each, since a recursive one would overlap with the first.
    [T] Maybe<T>: T, Never, |value| Ok(Poll::Ready(Some(value)));
    [T] Maybe<T>: Option<T>, Never, |maybe| Ok(Poll::Ready(maybe));
    [T] Maybe<T>: Poll<T>, Never, |poll| Ok(poll.map(Some));
    [T] Maybe<T>: Poll<Option<T>>, Never, |poll| Ok(poll);
    [T, E] Maybe<T>: Result<T, E>, Raised<E>, |result| Ok(Poll::Ready(Some(result.map_err(Raised::Here)?)));
    [T, E] Maybe<T>: Result<Option<T>, E>, Raised<E>, |result| result.map(Poll::Ready).map_err(Raised::Here);
    [T, E] Maybe<T>: Result<Poll<T>, E>, Raised<E>, |result| Ok(result.map_err(Raised::Here)?.map(Some));
    [T, E] Maybe<T>: Poll<Result<T, E>>, Raised<E>, |poll| Ok(poll.map_err(Raised::Here)?.map(Some));
    [T, E] Maybe<T>: Poll<Result<Option<T>, E>>, Raised<E>, |poll| Ok(poll.map_err(Raised::Here)?);
}

//! The results that suit a condition, an action and a `from`, any of which may be an error.

use core::marker::PhantomData;
use core::task::Poll;

use super::{Role, Teller};
use crate::Status;
use crate::engine::{CaughtBy, Never, Raised, Watch};

/// A role whose code may give an `Err`.
pub trait Fallible: Role {
    /// What the node gets then.
    const FAILED: Self::Value;
}

/// A result that suits the role `R`.
pub trait Answers<R: Role>: Sized {
    type Fault;
    fn answer(self) -> Result<R::Value, Self::Fault>;

    /// [`Teller::settle`] for its answer. One that cannot fail skips the `Result`, which is slow in a debug build.
    #[inline(always)]
    fn settle<K>(self, teller: impl Teller<Self::Fault>, watch: &mut impl Watch, caught: &mut Option<K>) -> R::Value
    where
        R: Fallible,
        Self::Fault: CaughtBy<K>,
    {
        teller.settle::<R, K>(self.answer(), watch, caught)
    }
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

macro_rules! sure_answers {
    ($([$($generics:tt)*] $role:ty: $from:ty, |$value:pat_param| $answer:expr;)*) => {$(
        #[allow(unreachable_code)]
        impl<$($generics)*> Answers<$role> for $from {
            type Fault = Never;

            #[inline(always)]
            fn answer(self) -> Result<<$role as Role>::Value, Never> {
                let $value = self;
                Ok($answer)
            }

            #[inline(always)]
            fn settle<K>(self, _: impl Teller<Never>, _: &mut impl Watch, _: &mut Option<K>) -> <$role as Role>::Value {
                let $value = self;
                $answer
            }
        }
    )*};
}

sure_answers! {
    [const NOT: bool] Test<NOT>: bool, |holds| holds != NOT;
    [const NOT: bool] Test<NOT>: &bool, |holds| *holds != NOT;
    [const NOT: bool] Test<NOT>: Diverges, |_never| _never;

    [] Outcome: Status, |status| status;
    [] Outcome: &Status, |status| *status;
    [] Outcome: bool, |success| Status::of(success);
    [] Outcome: &bool, |success| Status::of(*success);
    [] Outcome: (), |()| Status::Success;
    [] Outcome: &(), |()| Status::Success;
    [] Outcome: Diverges, |_never| _never;

    // One impl for each, since a recursive one would overlap with the first.
    [T] Maybe<T>: T, |value| Poll::Ready(Some(value));
    [T] Maybe<T>: Option<T>, |maybe| Poll::Ready(maybe);
    [T] Maybe<T>: Poll<T>, |poll| poll.map(Some);
    [T] Maybe<T>: Poll<Option<T>>, |poll| poll;
}

macro_rules! answers {
    ($([$($generics:tt)*] $role:ty: $from:ty, $fault:ty, |$value:pat_param| $answer:expr;)*) => {$(
        impl<$($generics)*> Answers<$role> for $from {
            type Fault = $fault;

            #[inline(always)]
            fn answer(self) -> Result<<$role as Role>::Value, $fault> {
                let $value = self;
                $answer
            }
        }
    )*};
}

answers! {
    [const NOT: bool, E] Test<NOT>: Result<bool, E>, Raised<E>, |holds| Ok(holds.map_err(Raised::Here)? != NOT);

    [T: Answers<Outcome>] Outcome: Option<T>, T::Fault, |maybe| maybe.map_or(Ok(Status::Failure), T::answer);
    [T: Answers<Outcome>] Outcome: Poll<T>, T::Fault,
        |poll| if let Poll::Ready(ready) = poll { ready.answer() } else { Ok(Status::Running) };
    [T: Answers<Outcome>, E] Outcome: Result<T, E>, Raised<E, T::Fault>,
        |result| result.map_err(Raised::Here)?.answer().map_err(Raised::Inner);

    [T, E] Maybe<T>: Result<T, E>, Raised<E>, |result| Ok(Poll::Ready(Some(result.map_err(Raised::Here)?)));
    [T, E] Maybe<T>: Result<Option<T>, E>, Raised<E>, |result| result.map(Poll::Ready).map_err(Raised::Here);
    [T, E] Maybe<T>: Result<Poll<T>, E>, Raised<E>, |result| Ok(result.map_err(Raised::Here)?.map(Some));
    [T, E] Maybe<T>: Poll<Result<T, E>>, Raised<E>, |poll| Ok(poll.map_err(Raised::Here)?.map(Some));
    [T, E] Maybe<T>: Poll<Result<Option<T>, E>>, Raised<E>, |poll| Ok(poll.map_err(Raised::Here)?);
}

//! The Rust code and the parameters inside a tree, in the forms that `bt!` gives them.
//!
//! An inline tree holds each as a value that it can [`Read`] or [`Run`], for a [`Role`] that says
//! what the result must convert to.

mod answer;
mod case;
#[cfg(feature = "alloc")]
mod erased;
mod forms;
mod future;
mod role;
mod tell;

pub use answer::{Answers, Fallible, Maybe, Outcome, Test};
pub use case::Same;
#[cfg(feature = "alloc")]
pub use erased::{Erased, Unnamed};
pub use forms::{FromValues, Item, Lazy, Nth, Then, Value, WithValues, nth};
pub use future::{Awaited, Awaiting, Cancel, Pinning};
pub use role::{Gives, Made, Ratio, Role, Time, Times};
pub use tell::{ByDisplay, Faults, Teller};

use crate::engine::{CaughtBy, Watch};

/// Code that looks at the context `C`, and at `V`, a tuple of references to the branch values that it uses.
pub trait Read<C: ?Sized, V, R: Role> {
    fn read(&mut self, ctx: &C, values: V) -> R::Value;
}

impl<C: ?Sized, V, R: Role, T: Gives<R>, F: FnMut(&C) -> T> Read<C, V, R> for F {
    #[inline(always)]
    fn read(&mut self, ctx: &C, _: V) -> R::Value {
        (*self)(ctx).give()
    }
}

/// Code that may change them if its role allows, and whose answer may be an error.
pub trait Ask<C: ?Sized, V, R> {
    type Answer;
    fn ask(&mut self, ctx: &mut C, values: V) -> Self::Answer;
}

macro_rules! asks {
    ($([$($generics:tt)*] $role:ty, $context:ty;)*) => {$(
        impl<C: ?Sized, V, F: FnMut($context) -> A, $($generics)*> Ask<C, V, $role> for F {
            type Answer = A;

            #[inline(always)]
            fn ask(&mut self, ctx: &mut C, _: V) -> A {
                (*self)(ctx)
            }
        }

        impl<C: ?Sized, V, F: FnMut($context, V) -> A, $($generics)*> Ask<C, V, $role> for WithValues<F> {
            type Answer = A;

            #[inline(always)]
            fn ask(&mut self, ctx: &mut C, values: V) -> A {
                self.0(ctx, values)
            }
        }
    )*};
}

asks! {
    [A: Answers<Test<NEGATED>>, const NEGATED: bool] Test<NEGATED>, &C;
    [A: Answers<Outcome>] Outcome, &mut C;
    [A: Answers<Maybe<T>>, T] Maybe<T>, &mut C;
    [A] Made<A>, &mut C;
}

/// Such code, and the [`Teller`] of its errors.
#[derive(Clone, Copy)]
pub struct Told<H, F>(pub H, pub F);

/// The same, for the flow of a tree with the fault `K`.
pub trait Run<C: ?Sized, V, R: Role, K> {
    fn run(&mut self, ctx: &mut C, values: V, watch: &mut impl Watch, caught: &mut Option<K>) -> R::Value;
}

impl<C: ?Sized, V, R: Fallible, K, F, X, H> Run<C, V, R, K> for Told<H, F>
where
    F: Ask<C, V, R, Answer: Answers<R, Fault = X>>,
    H: Teller<X>,
    X: CaughtBy<K>,
{
    #[inline(always)]
    fn run(&mut self, ctx: &mut C, values: V, watch: &mut impl Watch, caught: &mut Option<K>) -> R::Value {
        self.1.ask(ctx, values).settle(self.0, watch, caught)
    }
}

/// Declares markers of a type, each of which dereferences to the next.
///
/// A method call takes the first whose impl fits, so generated code can ask what a type of the user's has to offer.
macro_rules! fallback {
    ($(#[$doc:meta])* $first:ident<$type:ident> $(else $next:ident $(else $more:ident)*)?) => {
        $(#[$doc])*
        pub struct $first<$type>(core::marker::PhantomData<fn() -> $type>);

        impl<$type> $first<$type> {
            pub const NEW: Self = Self(core::marker::PhantomData);
        }

        $crate::code::fallback!(from $first<$type> $($next $($more)*)?);
    };
    (from $first:ident<$type:ident>) => {};
    (from $first:ident<$type:ident> $next:ident $($more:ident)*) => {
        impl<$type> core::ops::Deref for $first<$type> {
            type Target = $next<$type>;

            #[inline(always)]
            fn deref(&self) -> &$next<$type> {
                &$next::NEW
            }
        }

        $crate::code::fallback!($next<$type> $(else $more)*);
    };
}
pub(crate) use fallback;

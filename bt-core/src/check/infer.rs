//! Helping the compiler to types that the user did not write.

use core::marker::PhantomData;

use super::{Context, any};
use crate::code::{Answers, Ask, Awaited, Awaiting, Faults, Made, Read, Role, fallback};
use crate::engine::Call;

/// Reads the context off a function: `(&&&Function(&function)).context()`.
///
/// Method lookup takes the first impl that fits, so anything else leaves the context open without an error.
pub struct Function<'a, F>(pub &'a F);

macro_rules! readers {
    ($($name:ident for $function:ty where <$($output:ident)?> ($($bound:tt)*) => $verdict:ident;)*) => {$(
        pub trait $name<C: ?Sized> {
            #[inline(always)]
            fn context(&self) -> Context<C> {
                Context::NEW
            }

            #[inline(always)]
            fn verdict(&self) -> $verdict {
                $verdict
            }
        }

        impl<C: ?Sized, F, $($output)?> $name<C> for $function where $($bound)* {}
    )*};
}

readers! {
    FromReader for &&Function<'_, F> where <T> (F: FnMut(&C) -> T) => Owns;
    FromWriter for &Function<'_, F> where <T> (F: FnMut(&mut C) -> T) => Owns;
    FromOther for Function<'_, F> where <> () => MayLend;
}

/// The function's result does not borrow from its argument.
#[derive(Default)]
pub struct Owns;
pub struct MayLend;

fallback! {
    /// The contexts of a tree's first three functions. If they differ, the odd one gets the error.
    Votes<Contexts> else Outvoted else Undecided
}

impl<A, B, C> Votes<(A, B, C)> {
    #[inline(always)]
    pub fn of(_: A, _: B, _: C) -> Self {
        Self::NEW
    }
}

impl<C: ?Sized> Votes<(Context<C>, Context<C>, Context<C>)> {
    #[inline(always)]
    pub fn count(&self) -> (Context<C>, ()) {
        (Context::NEW, ())
    }
}

/// The second value is of an unknown type, which silences the errors that would follow at `tick`.
impl<A, C: ?Sized> Outvoted<(A, Context<C>, Context<C>)> {
    pub fn count<Unknown>(&self) -> (Context<C>, Unknown) {
        any()
    }
}

impl<C: ?Sized, A, B> Undecided<(Context<C>, A, B)> {
    pub fn count<Unknown>(&self) -> (Context<C>, Unknown) {
        any()
    }
}

/// Stands for the type of a value of an inline tree, which one piece of code gives and another uses.
pub struct Type<T>(PhantomData<T>);

impl<T> Clone for Type<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Type<T> {}

impl<T> Type<T> {
    pub const NEW: Self = Self(PhantomData);

    /// It is what `builder` gives.
    #[inline(always)]
    pub fn made_by<C: ?Sized, V, F: Read<C, V, Made<T>>>(self, _: Context<C>, builder: F) -> F {
        builder
    }

    #[inline(always)]
    pub fn idle_call(self) -> Call<T> {
        Call::IDLE
    }

    /// A closure that picks a field of it.
    #[inline(always)]
    pub fn field<X, F: FnMut(&mut T) -> &mut X>(self, closure: F) -> F {
        closure
    }
}

impl<C: ?Sized> Context<C> {
    #[inline(always)]
    pub fn faults<V, R: Role, F: Ask<C, V, R, Answer: Answers<R>>>(
        self,
        _: &F,
    ) -> Faults<<F::Answer as Answers<R>>::Fault> {
        Faults::NEW
    }

    #[inline(always)]
    pub fn awaited<V, F, M: Ask<C, V, Made<F>, Answer = F>>(self, maker: M) -> Awaited<M, F> {
        Awaited(maker, Awaiting::IDLE)
    }
}

fallback! {
    /// Makes the two types of a pair the same, if they can be.
    Assumption<Pair> else Differing
}

impl<F> Faults<F> {
    /// In `|ctx| { ctx.aim()?; Ok(()) }`, nothing else says that the error is that of the tree with the fault `K`.
    #[inline(always)]
    pub fn assuming<K>(&self) -> Assumption<(F, K)> {
        Assumption::NEW
    }
}

impl<F> Assumption<(F, F)> {
    #[inline(always)]
    pub fn faults(&self) -> Faults<F> {
        Faults::NEW
    }
}

impl<F, K> Differing<(F, K)> {
    #[inline(always)]
    pub fn faults(&self) -> Faults<F> {
        Faults::NEW
    }
}

/// For an editor: the code of an inline tree, which is never run, and its context.
pub fn sketch<C: ?Sized>(_code: impl FnOnce(Context<C>), context: Context<C>) -> Context<C> {
    context
}

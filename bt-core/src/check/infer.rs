//! Reads the context off a function: `(&&&Function(&function)).context()`.
//!
//! Method lookup takes the first impl that fits, so anything else leaves the context open without an error.

use super::Context;

pub struct Function<'a, F>(pub &'a F);

macro_rules! readers {
    ($($name:ident for $function:ty where <$($output:ident)?> ($($bound:tt)*);)*) => {$(
        pub trait $name<C: ?Sized> {
            #[inline(always)]
            fn context(&self) -> Context<C> {
                Context::NEW
            }
        }

        impl<C: ?Sized, F, $($output)?> $name<C> for $function where $($bound)* {}
    )*};
}

readers! {
    FromReader for &&Function<'_, F> where <T> (F: FnMut(&C) -> T);
    FromWriter for &Function<'_, F> where <T> (F: FnMut(&mut C) -> T);
    FromOther for Function<'_, F> where <> ();
}

//! The Rust code and the parameters inside a tree, in the forms that `bt!` gives them.
//!
//! An inline tree holds each as a value that it can [`Read`] or [`Write`] with, for a [`Role`] that says
//! what the result must convert to.

mod forms;
mod role;

pub use forms::{FromValues, Lazy, Nth, Then, Value, WithValues, nth};
pub use role::{Arm, Gives, Made, Maybe, Outcome, Ratio, Role, Test, Time, Times};

/// Code that looks at the context `C`, and at `V`, a tuple of references to the branch values that it uses.
pub trait Read<C: ?Sized, V, R: Role> {
    fn read(&mut self, ctx: &C, values: V) -> R::Value;
}

/// Code that may change them.
pub trait Write<C: ?Sized, V, R: Role> {
    fn write(&mut self, ctx: &mut C, values: V) -> R::Value;
}

impl<C: ?Sized, V, R: Role, T: Gives<R>, F: FnMut(&C) -> T> Read<C, V, R> for F {
    #[inline(always)]
    fn read(&mut self, ctx: &C, _: V) -> R::Value {
        (*self)(ctx).give()
    }
}

impl<C: ?Sized, V, R: Role, T: Gives<R>, F: FnMut(&mut C) -> T> Write<C, V, R> for F {
    #[inline(always)]
    fn write(&mut self, ctx: &mut C, _: V) -> R::Value {
        (*self)(ctx).give()
    }
}

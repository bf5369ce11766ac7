//! The forms of code other than a plain function of the context.

use core::borrow::Borrow;

use super::{Gives, Made, Read, Role};

/// The value of an `{ expression }`, computed when an inline tree is built.
#[derive(Clone, Copy, Debug)]
pub struct Value<T>(pub T);

impl<C: ?Sized, V, R: Role, T: Gives<R> + Copy> Read<C, V, R> for Value<T> {
    #[inline(always)]
    fn read(&mut self, _: &C, _: V) -> R::Value {
        self.0.give()
    }
}

/// A path in a closure, so that a constant takes no bytes and a local variable is captured.
#[derive(Clone, Copy, Debug)]
pub struct Lazy<F>(pub F);

impl<C: ?Sized, V, R: Role, T: Gives<R>, F: FnMut() -> T> Read<C, V, R> for Lazy<F> {
    #[inline(always)]
    fn read(&mut self, _: &C, _: V) -> R::Value {
        self.0().give()
    }
}

/// A closure over the branch values alone.
#[derive(Clone, Copy, Debug)]
pub struct FromValues<F>(pub F);

impl<C: ?Sized, V, R: Role, T: Gives<R>, F: FnMut(V) -> T> Read<C, V, R> for FromValues<F> {
    #[inline(always)]
    fn read(&mut self, _: &C, values: V) -> R::Value {
        self.0(values).give()
    }
}

/// A closure over the context and the branch values.
#[derive(Clone, Copy, Debug)]
pub struct WithValues<F>(pub F);

impl<C: ?Sized, V, R: Role, T: Gives<R>, F: FnMut(&C, V) -> T> Read<C, V, R> for WithValues<F> {
    #[inline(always)]
    fn read(&mut self, ctx: &C, values: V) -> R::Value {
        self.0(ctx, values).give()
    }
}

/// A function of the context, and the `match` that a `switch` puts its result through.
#[derive(Clone, Copy, Debug)]
pub struct Then<F, G>(F, G);

impl<F, G> Then<F, G> {
    /// The bounds tell the compiler the type of the matched value before it checks the patterns.
    #[inline(always)]
    pub fn new<C: ?Sized, T>(value: F, arm: G) -> Self
    where
        F: FnMut(&C) -> T,
        G: FnMut(T) -> usize,
    {
        Self(value, arm)
    }
}

impl<C: ?Sized, V, T, F: FnMut(&C) -> T, G: FnMut(T) -> usize> Read<C, V, Made<usize>> for Then<F, G> {
    #[inline(always)]
    fn read(&mut self, ctx: &C, _: V) -> usize {
        self.1(self.0(ctx))
    }
}

/// An item of a list and the list's length, if it has that item.
pub type Item<T> = Option<(T, usize)>;

/// A function that lends `for_each` its list. The value that it takes is the position wanted.
#[derive(Clone, Copy, Debug)]
pub struct Nth<F>(pub F);

impl<C: ?Sized, T: Clone, L, F> Read<C, (&usize,), Made<Item<T>>> for Nth<F>
where
    L: AsRef<[T]> + ?Sized,
    F: FnMut(&C) -> &L,
{
    #[inline(always)]
    fn read(&mut self, ctx: &C, (index,): (&usize,)) -> Item<T> {
        nth(self.0(ctx).as_ref(), *index)
    }
}

/// A copy of the item at `index`, and the list's length, which for a list that may be endless is the largest.
#[inline(always)]
pub fn nth<T: Clone>(list: impl IntoIterator<Item: Borrow<T>>, index: usize) -> Item<T> {
    let mut list = list.into_iter();
    let item = list.nth(index)?.borrow().clone();
    let len = match list.size_hint() {
        (least, Some(most)) => (index + 1).saturating_add(if least == most { least } else { list.count() }),
        (_, None) => usize::MAX,
    };
    Some((item, len))
}

//! Type checks that `bt!` wraps around the user's code, so that a mistake gets one error, on that code.
//!
//! Each check has two impls, one of which never applies. The compiler must therefore test the real
//! one's bounds before it can choose a verdict. If they fail, it reports this module's message and
//! the verdict stays unknown. So does the checked value's type, which silences the errors that
//! would follow at `tick`.

pub mod infer;
mod unchecked;

use core::borrow::Borrow;
use core::marker::PhantomData;
use core::task::Poll;

pub use self::unchecked::Unchecked;
use crate::code::{Answers, Ask, Faults, Gives, Item, Made, Maybe, Outcome, Ratio, Read, Role, Test, Time, Times};
use crate::engine::{CaughtBy, TryTaskIn};
use crate::{AnyTree, Clock, Composite, Random, Task, Tree, TryTask};

/// A type that the compiler has settled on. While it has not, `Then<T>` is unknown too.
pub trait Known {
    type Then<T>;
    fn then<T>(value: T) -> Self::Then<T>;
}

impl<K> Known for K {
    type Then<T> = T;

    #[inline(always)]
    fn then<T>(value: T) -> T {
        value
    }
}

pub enum Passed {}
pub enum Decoy {}
pub trait Impossible<T> {}

/// Stands for the context while a tree is built. An inline tree infers it from its first function.
pub struct Context<C: ?Sized>(PhantomData<fn(&mut C)>);

macro_rules! checks {
    ($($(#[$message:meta])* $check:ident $(<$($extra:ident),*>)? where ($($bound:tt)*);)*) => {$(
        $(#[$message])*
        pub trait $check<C: ?Sized, $($($extra,)*)? Verdict: Known>: Sized {
            /// The context comes first, so that `code` is checked against it rather than deciding it.
            fn check(context: Context<C>, code: Self) -> Verdict::Then<Self>;
        }

        #[diagnostic::do_not_recommend]
        impl<C: ?Sized, $($($extra,)*)? F> $check<C, $($($extra,)*)? Passed> for F where $($bound)* {
            #[inline(always)]
            fn check(_: Context<C>, code: F) -> F {
                code
            }
        }

        #[diagnostic::do_not_recommend]
        impl<C: ?Sized, $($($extra,)*)? F> $check<C, $($($extra,)*)? Decoy> for F where Decoy: Impossible<F> {
            fn check(_: Context<C>, code: F) -> F {
                code
            }
        }
    )*};
}

checks! {
    #[diagnostic::on_unimplemented(
        message = "this is not a condition for the context `{C}`",
        label = "expected `fn(&{C}) -> bool`",
        note = "a condition is a function or closure that takes only the context, by `&`, and returns `bool` or a `Result` of one"
    )]
    Condition<S> where (F: Ask<C, S, Test<false>>);

    #[diagnostic::on_unimplemented(
        message = "this is not an action for the context `{C}`",
        label = "expected `fn(&mut {C}) -> Status`",
        note = "an action is a function or closure that takes only the context, by `&mut`",
        note = "it returns `Status`, `bool`, `()`, or a `Result` or `Option` of those; a future goes in `future(...)`"
    )]
    Action<S> where (F: Ask<C, S, Outcome>);

    #[diagnostic::on_unimplemented(
        message = "the tree calls this function, so it is written without `()`",
        label = "remove the `()` after this",
        note = "to pass it more than the context, call it from a closure"
    )]
    Factory<T> where (F: FnOnce() -> T);

    #[diagnostic::on_unimplemented(
        message = "this parameter is not a count",
        label = "expected an integer",
        note = "write a literal such as `3`, an integer constant, `{{ expression }}` or `{{ |ctx| expression }}`"
    )]
    CountParameter<S> where (F: Read<C, S, Times>);

    #[diagnostic::on_unimplemented(
        message = "this parameter is not a duration",
        label = "expected a `core::time::Duration`",
        note = "write a literal such as `500ms`, a `Duration` constant, `{{ expression }}` or `{{ |ctx| expression }}`"
    )]
    DurationParameter<S> where (F: Read<C, S, Time>);

    #[diagnostic::on_unimplemented(
        message = "this parameter is not a number",
        label = "expected an `f32`",
        note = "write a literal such as `0.25`, a numeric constant, `{{ expression }}` or `{{ |ctx| expression }}`"
    )]
    NumberParameter<S> where (F: Read<C, S, Ratio>);

    #[diagnostic::on_unimplemented(
        message = "this is not a score for the context `{C}`",
        label = "expected `fn(&{C}) -> f32`",
        note = "a score is a function or closure that takes only the context, by `&`, and returns a number",
        note = "a number in a variable goes in braces: `score<{{ variable }}, child>`"
    )]
    Score<S> where (F: Read<C, S, Ratio>);

    #[diagnostic::on_unimplemented(
        message = "`switch` cannot match on this in the context `{C}`",
        label = "expected `fn(&{C}) -> T`",
        note = "to match on a reference into the context, write a closure: `on(|ctx: &{C}| &ctx.field)`"
    )]
    SubjectFunction<T> where (F: FnMut(&C) -> T);

    #[diagnostic::on_unimplemented(
        message = "`switch` cannot match on this in the context `{C}`",
        label = "expected a closure that takes `&{C}`"
    )]
    Subject<S, T> where (F: Read<C, S, Made<T>>);

    #[diagnostic::on_unimplemented(
        message = "this does not give a `{T}` from the context `{C}`",
        label = "expected `fn(&mut {C}) -> {T}`",
        note = "it may also return `Option<{T}>`, where `None` fails the branch, or a `Result` or `Poll` of either",
        note = "a future goes in `from(future(...))`"
    )]
    ValueSource<S, T> where (F: Ask<C, S, Maybe<T>>);

    #[diagnostic::on_unimplemented(
        message = "this does not give a list of `{T}` from the context `{C}`",
        label = "expected `fn(&{C}) -> &[{T}]`",
        note = "each item is cloned, so `{T}` must be `Clone`"
    )]
    ListSource<S, T> where (F: Read<C, S, Made<Item<T>>>);

    #[diagnostic::on_unimplemented(
        message = "`for_each` needs a list of `{T}`, and this gives `{Self}`",
        label = "expected a slice or an iterator of `{T}`",
        note = "each item is cloned, so `{T}` must be `Clone`"
    )]
    IsList<T> where (F: IntoIterator<Item: Borrow<T>>, T: Clone);

    #[diagnostic::on_unimplemented(
        message = "this does not build a `{T}` from the context `{C}`",
        label = "expected a closure that takes `&{C}` and returns `{T}`"
    )]
    TaskSource<S, T> where (F: Read<C, S, Made<T>>);

    #[diagnostic::on_unimplemented(
        message = "this does not build a task for the context `{C}`",
        label = "expected a closure that takes `&{C}` and returns a `Task<{C}>`"
    )]
    TaskBuilder<S, T> where (F: Read<C, S, Made<T>> + Read<C, S, AnyTask<C>>);

    #[diagnostic::on_unimplemented(
        message = "this does not build a behavior tree for the context `{C}`",
        label = "expected a closure that takes `&{C}` and returns a `Tree<{C}>`"
    )]
    TreeBuilder<S, T> where (F: Read<C, S, Made<T>> + Read<C, S, AnySubtree<C>>);

    #[diagnostic::on_unimplemented(
        message = "this is not a task for the context `{C}`",
        label = "expected a value that implements `Task<{C}>`",
        note = "a function goes in `act(...)`, a tree in `tree(...)` and a `TryTask` in `try_task(...)`"
    )]
    IsTask where (F: Task<C>);

    #[diagnostic::on_unimplemented(
        message = "this is not a task that can give an error in the context `{C}`",
        label = "expected a value that implements `TryTask<{C}>`",
        note = "a `Task` goes in `task(...)`"
    )]
    IsTryTask where (F: TryTask<C>);

    #[diagnostic::on_unimplemented(
        message = "this does not build a value from the context `{C}`",
        label = "expected a closure that takes `&{C}`"
    )]
    Builder<S, T> where (F: Read<C, S, Made<T>>);

    #[diagnostic::on_unimplemented(
        message = "this does not give a future",
        label = "expected a function that takes the context and returns a `Future`",
        note = "the future outlives the tick, so it cannot borrow the context: copy what it needs, and use `async move`"
    )]
    IsFuture where (F: Future);

    #[diagnostic::on_unimplemented(
        message = "this does not make a future from the context `{C}`",
        label = "expected `fn(&mut {C}) -> impl Future`",
        note = "the future outlives the tick, so it cannot borrow the context: copy what it needs, and use `async move`"
    )]
    FutureSource<S, T> where (F: Ask<C, S, Made<T>>);

    #[diagnostic::on_unimplemented(
        message = "this does not make a future that can outlive the tick",
        label = "must take only the context, and must not lend it to its future as an `async fn` does",
        note = "copy what the future needs in a closure: `|ctx| find_path(ctx.goal)`"
    )]
    LendsNothing where (F: Default);

    #[diagnostic::on_unimplemented(
        message = "the output of this future does not suit its node",
        label = "gives the wrong type",
        note = "a leaf's future gives what an `act` may, and that of a `with` what its `from` may"
    )]
    FutureOutput<R> where (R: Role, F: Future, Poll<F::Output>: Answers<R>);

    #[diagnostic::on_unimplemented(
        message = "a named tree keeps a future that is `Unpin` without a box, and so needs its type",
        label = "needs its type",
        note = "write `|ctx| -> Type {{ ... }}`"
    )]
    MayBeBoxed where (F: Default);

    #[diagnostic::on_unimplemented(
        message = "this function is made anew for each call, so it cannot keep state",
        label = "gives an `FnMut`, and must give an `Fn`",
        note = "state that must last belongs in a `task(...)`; if there is none, return `impl Fn`"
    )]
    Stateless<A, T> where (F: Fn(A) -> T);

    #[diagnostic::on_unimplemented(
        message = "the error of this code does not convert to the tree's",
        label = "`?` could not convert this error",
        note = "implement `From` for the tree's error type, or use `map_err`"
    )]
    Converts<K> where (F: Converting<K>);

    #[diagnostic::on_unimplemented(
        message = "the error of `{Self}` does not convert to the tree's",
        label = "`?` could not convert this error",
        note = "implement `From` for the tree's error type"
    )]
    TryTaskConverts<K> where (F: TryTaskIn<C, K>);

    #[diagnostic::on_unimplemented(
        message = "the error of this subtree does not convert to the tree's",
        label = "`?` could not convert this error",
        note = "implement `From` for the tree's error type"
    )]
    TreeConverts<K> where (F: AnyTree<Fault: CaughtBy<K>>);

    #[diagnostic::on_unimplemented(
        message = "this is not a behavior tree for the context `{C}`",
        label = "not a tree for `{C}`",
        note = "a subtree comes from `bt!` and runs on the same context as the tree around it"
    )]
    IsTree where (F: Tree<C>);

    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a behavior tree",
        label = "expected a tree that `bt!` has named",
        note = "a `Task` goes in `task(...)`, and a function in `act(...)`"
    )]
    IsAnyTree where (F: AnyTree);

    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a composite for the context `{C}`",
        label = "not a composite",
        note = "add `impl Composite<{C}> for {Self}`"
    )]
    IsComposite where (F: Composite<C>);

    #[diagnostic::on_unimplemented(
        message = "this node needs a clock, and the context `{C}` has none",
        label = "needs game time",
        note = "add `impl Clock for {C}` with `fn now(&self) -> Duration`"
    )]
    NeedsClock where (C: Clock);

    #[diagnostic::on_unimplemented(
        message = "this node needs random numbers, and the context `{C}` has none",
        label = "needs random numbers",
        note = "add `impl Random for {C}` with `fn next_u32(&mut self) -> u32`"
    )]
    NeedsRandom where (C: Random);
}

/// The [`Faults`] of code that a tree with the fault `K` can have in it.
pub trait Converting<K> {}

impl<F: CaughtBy<K>, K> Converting<K> for Faults<F> {}

macro_rules! builder_roles {
    ($($role:ident: $built:ident),*) => {$(
        /// The role of code that gives any type with this trait. Unlike a bound on `T`, it can fail before `T` is inferred.
        pub struct $role<C: ?Sized>(PhantomData<C>);

        impl<C: ?Sized> Role for $role<C> {
            type Value = ();
        }

        impl<C: ?Sized, T: $built<C>> Gives<$role<C>> for T {
            fn give(self) {}
        }
    )*};
}

builder_roles!(AnyTask: Task, AnySubtree: Tree);

impl<C: ?Sized> Context<C> {
    pub const NEW: Self = Self(PhantomData);

    /// Gives a closure without annotations the type of its parameter.
    #[inline(always)]
    pub fn reading<T, F: FnMut(&C) -> T>(self, closure: F) -> F {
        closure
    }

    /// Gives a closure without annotations the type of its parameter.
    #[inline(always)]
    pub fn writing<T, F: FnMut(&mut C) -> T>(self, closure: F) -> F {
        closure
    }
}

impl<C: ?Sized> Clone for Context<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C: ?Sized> Copy for Context<C> {}

/// Names a context in a bound, where a lifetime that it lacks would otherwise be reported a second time.
pub trait Elided {
    type Context: ?Sized;
}

impl<C: ?Sized> Elided for fn(&'static ()) -> Context<C> {
    type Context = C;
}

/// A value of any type, to check a type in code that never runs.
#[must_use]
pub fn any<T>() -> T {
    unreachable!()
}

/// `T`, unless the constant has an error. The compiler then keeps quiet about every use of the type.
pub type After<const CHECKED: usize, T> = <[(); CHECKED] as Known>::Then<T>;

/// The constant for [`After`]. The `checks` are not run.
pub const fn passed<K>(_checks: fn() -> K) -> usize {
    0
}

/// Known if both checks passed.
#[inline(always)]
pub fn both<A: Known, B>(_: A, second: B) -> A::Then<B> {
    A::then(second)
}

/// `value`, whose type is known only if the `checks` passed. They are not run.
#[inline(always)]
pub fn after<K: Known, T>(_checks: impl FnOnce() -> K, value: T) -> K::Then<T> {
    K::then(value)
}

//! Checking a context function one part at a time, so that an error names the part that is wrong.
//!
//! Each check infers the type that the next is asked of. After a failure that type stays unknown, and the compiler
//! says no more. A check with one blanket impl would infer it regardless, so those have a second impl that never applies.

use bevy_ecs::system::SystemParam;
use bt_core::Tree;

use crate::{Agent, AgentData, ContextFn};

pub struct Passed;

pub trait Impossible {}

#[diagnostic::on_unimplemented(
    message = "a context function takes one or two arguments",
    label = "not a function of one or two arguments",
    note = "write `fn context<'a>(agent: Agent<'a, D>, shared: &'a P) -> Ctx<'a>`",
    note = "several system parameters go in one tuple: `(players, tuning): &'a (Players, Res<Tuning>)`"
)]
pub trait Function<Arguments, Context> {}

#[diagnostic::do_not_recommend]
impl<F: Fn(A) -> C, A, C> Function<(A,), C> for F {}

#[diagnostic::do_not_recommend]
impl<F: Fn(A, P) -> C, A, P, C> Function<(A, P), C> for F {}

#[diagnostic::on_unimplemented(
    message = "this context function returns `{Self}`, which is not the context of `{T}`",
    label = "the result is wrong",
    note = "return the type that follows `for` in the tree"
)]
pub trait ContextOf<T, Verdict> {}

#[diagnostic::do_not_recommend]
impl<T: Tree<C>, C> ContextOf<T, Passed> for C {}

#[diagnostic::do_not_recommend]
impl<T: Impossible, C> ContextOf<T, ()> for C {}

pub trait Takes<Arguments> {
    /// That of the [`ContextFn`].
    type Form;
}

impl<A: FirstArgument> Takes<(A,)> for Passed {
    type Form = A::Alone;
}

impl<A: FirstArgument, P: SecondArgument> Takes<(A, P)> for Passed {
    type Form = A::With<P>;
}

#[diagnostic::on_unimplemented(
    message = "the first argument of a context function is an `Agent`, not `{Self}`",
    label = "the first argument is wrong",
    note = "write `agent: Agent<'a, D>`, where `D` is what a `Query` would take"
)]
pub trait FirstArgument {
    type Alone;
    type With<P: SecondArgument>;
}

impl<D: AgentData> FirstArgument for Agent<'_, D> {
    type Alone = fn(D);
    type With<P: SecondArgument> = P::After<D>;
}

#[diagnostic::on_unimplemented(
    message = "the second argument of a context function is a reference to system parameters, not `{Self}`",
    label = "the second argument is wrong",
    note = "all agents share it, so write `&'a Res<R>`, `&'a mut ResMut<R>` or `&'a (Query<..>, Res<R>)`"
)]
pub trait SecondArgument {
    type After<D>;
}

#[diagnostic::do_not_recommend]
impl<P: SystemParam + 'static> SecondArgument for &P {
    type After<D> = fn(D, &'static P);
}

#[diagnostic::do_not_recommend]
impl<P: SystemParam + 'static> SecondArgument for &mut P {
    type After<D> = fn(D, &'static mut P);
}

#[diagnostic::on_unimplemented(
    message = "the lifetimes of this context function are tied too tightly",
    label = "must work for any lifetimes",
    note = "give `'a` to the agent and the reference alone: `(agent: Agent<'a, D>, shared: &'a mut Query<&'static mut A>)`",
    note = "keep a `&mut Query` as `query.reborrow()`, and name the lifetime inside any other `&mut` parameter `'w`"
)]
pub trait Lifetimes<T, B, Verdict> {}

#[diagnostic::do_not_recommend]
impl<T, B: ContextFn<T, Form>, Form> Lifetimes<T, B, Passed> for Form {}

#[diagnostic::do_not_recommend]
impl<T: Impossible, B, Form> Lifetimes<T, B, ()> for Form {}

/// Gives the function back, as a type that is unknown after an error.
pub trait Accepts<B> {
    type Function;

    fn accept(function: B) -> Self::Function;
}

impl<B> Accepts<B> for Passed {
    type Function = B;

    fn accept(function: B) -> B {
        function
    }
}

//! The impls that make a named tree or an enum a tree.

use proc_macro2::TokenStream;

use super::context::{Context, OwnGenerics};
use super::{Core, code, kept};
use crate::parse::Item;
use crate::validate::Node;

/// How an item passes each call to the tree inside it.
pub struct Forwarding<'a> {
    pub extent: TokenStream,
    pub holds: TokenStream,
    /// The bodies of the methods of `AnyTree` and `Describe` that have these names.
    pub idle_identity: TokenStream,
    pub describe_idle: TokenStream,
    pub describe_at: TokenStream,
    pub swap_polled: TokenStream,
    pub visit_kept: TokenStream,
    /// A call of a `Describe` method that takes only `&self`.
    pub ask: &'a dyn Fn(TokenStream) -> TokenStream,
    /// A call of a `Tree` method with these further arguments. If it can give an error, also what stands in for that.
    pub run: &'a dyn Fn(TokenStream, TokenStream, Option<TokenStream>) -> TokenStream,
    /// The predicates of the impls that have no context, and the further ones of `Tree`.
    pub described: &'a [TokenStream],
    pub assumed: &'a [TokenStream],
}

pub fn tree_impls(core: Core<'_>, item: &Item<Node>, forwarding: &Forwarding<'_>) -> TokenStream {
    let own = OwnGenerics::new(&item.generics);
    let Context { ty: context, generics, in_bounds, .. } = Context::for_impls(core, &item.signature.context, &own);
    let Forwarding {
        extent,
        holds,
        idle_identity,
        describe_idle,
        describe_at,
        swap_polled,
        visit_kept,
        ask,
        run,
        described,
        assumed,
    } = forwarding;
    let (OwnGenerics { declared, arguments, predicates, .. }, name) = (&own, &item.name);
    let (std, names) = (core.std(), core.names());
    let (this, fault) = (code!(#name<#arguments> where #predicates #(#described,)*), core.fault(&item.signature));
    let (fault, identity, hold) = (fault.unwrap_or(code!(#names::Never)), ask(code!(identity)), ask(code!(hold)));
    let (visit_kept, clock_in) = (kept::method(core, visit_kept), kept::clock_in(core, &context));
    let tick = run(code!(tick), code!(__bt_ctx), None);
    let tick_at = run(
        code!(tick_at),
        code!(__bt_state, __bt_ctx, __bt_watch, __bt_tick, __bt_rivals, __bt_site),
        Some(code!(#names::Failure)),
    );
    let halt_at = run(code!(halt_at), code!(__bt_ctx, __bt_watch, __bt_tick, __bt_halt, __bt_site), Some(code!(true)));
    let stop_at = run(code!(stop_at), code!(__bt_ctx, __bt_watch, __bt_site, __bt_forget), None);
    let (watched, visited) = (
        code!(__bt_ctx: &mut #context, __bt_watch: &mut __W),
        code!(__bt_root: #core::describe::Position, __bt_visit: #core::describe::Visit<'_>),
    );
    code! {
        impl<#declared> #core::AnyTree for #this {
            type Fault = #fault;
            const EXTENT: #names::Extent = #extent;
            const HOLDS: #names::bool = #holds;

            #[inline]
            fn idle_identity() -> #names::u64 {
                #idle_identity
            }

            #[inline]
            fn describe_idle(#visited) {
                #describe_idle
            }
        }

        impl<#declared> #core::Describe for #this {
            #[inline]
            fn identity(&self) -> #names::u64 {
                #identity
            }

            #[inline]
            fn hold(&self) -> #names::Hold {
                #hold
            }

            #[inline]
            fn swap_polled(&mut self, __bt_bits: #names::u64) -> #names::u64 {
                #swap_polled
            }

            #visit_kept

            #[inline]
            fn describe_at(&self, #visited) {
                #describe_at
            }
        }

        impl<#declared> #std::fmt::Debug for #this {
            #[inline]
            fn fmt(&self, __bt_f: &mut #std::fmt::Formatter<'_>) -> #std::fmt::Result {
                #core::describe::write_outline(self, __bt_f)
            }
        }

        impl<#generics> #core::Tree<#context> for #this #(#assumed,)* {
            #[inline(always)]
            fn tick(&mut self, __bt_ctx: &mut #context) -> #names::Status {
                #tick
            }

            #clock_in

            #[inline(always)]
            fn tick_at<__S: #names::HasFault, __W: #names::Watch, __P: #names::Preempt<#in_bounds, __S, __W>>(
                &mut self,
                __bt_state: &mut __S,
                #watched,
                __bt_tick: &mut #names::Tick<'_, __S::Fault>,
                __bt_rivals: &mut __P,
                __bt_site: #names::Site,
            ) -> #names::Result<#names::Status, #fault> {
                #tick_at
            }

            #[inline]
            fn halt_at<__F, __W: #names::Watch>(
                &mut self,
                #watched,
                __bt_tick: &mut #names::Tick<'_, __F>,
                __bt_halt: #names::Halt,
                __bt_site: #names::Site,
            ) -> #names::Result<#names::bool, #fault> {
                #halt_at
            }

            #[inline]
            fn stop_at<__W: #names::Watch>(&mut self, #watched, __bt_site: #names::Site, __bt_forget: #names::bool) {
                #stop_at;
            }
        }
    }
}

//! The `match` of a `switch`, and the one value in which that keeps what any of its cases binds.
//!
//! The value is `Ok` for the first case that binds, `Err(Ok(..))` for the second, and so on.

use proc_macro2::{Literal, Span, TokenStream};
use quote::{quote, quote_spanned};

use super::{Core, code};
use crate::validate::{Arm, Bound, Node, unguarded};

pub fn value_type(core: Core<'_>, switch: &Node) -> TokenStream {
    let (names, types) =
        (core.names(), switch.children.iter().filter_map(|child| child.bound.as_ref()).map(|bound| &bound.ty));
    types.rfold(quote!(()), |rest, ty| quote!(#names::Result<#(#ty)*, #rest>))
}

/// `inner`, a value or a pattern, as that of the case at `position`.
pub fn wrapped(core: Core<'_>, switch: &Node, position: usize, inner: &TokenStream) -> TokenStream {
    let (names, earlier) = (core.names(), switch.children[..position].iter().filter(|child| child.bound.is_some()));
    earlier.fold(code!(#names::Ok(#inner)), |inner, _| code!(#names::Err(#inner)))
}

/// Gives the position of the arm that `subject` matches. If cases bind, also a value for it if `__bt_bound` is not that.
pub fn choice(core: Core<'_>, switch: &Node, subject: &TokenStream, span: Span) -> TokenStream {
    let names = core.names();
    let unchanged = |position| if switch.binds_cases() { quote!((#position, #names::None)) } else { quote!(#position) };
    let arms = switch.children.iter().enumerate().filter_map(|(position, child)| {
        let Some(Arm::Case(pattern)) = &child.arm else { return None };
        let Some(bound) = &child.bound else {
            return Some(unchanged(position)).map(|arm| quote!(#(#pattern)* => #arm,));
        };
        let (bare, guard) = pattern.split_at(unguarded(pattern).len());
        let bare = if bound.parts.is_empty() { code!(__bt_subject @ (#(#bare)*)) } else { quote!(#(#bare)*) };
        let value = renewed(core, bound, |inner| wrapped(core, switch, position, inner));
        Some(quote!(#bare #(#guard)* => (#position, #value),))
    });
    // A last arm of another hygiene keeps the compiler from suggesting an edit inside `bt!` itself.
    let never = unchanged(0);
    quote_spanned!(span=> match (#subject) { #(#arms)* _ if false => #never })
}

/// The value for what has just been matched, unless that is what the running case has.
fn renewed(core: Core<'_>, bound: &Bound, wrap: impl Fn(&TokenStream) -> TokenStream) -> TokenStream {
    let (names, Bound { used, pattern, parts, .. }) = (core.names(), bound);
    let (positions, pattern) = ((0..used.len()).map(Literal::usize_unsuffixed), wrap(&quote!(#(#pattern)*)));
    let value = if parts.is_empty() { wrap(&code!(__bt_subject.clone())) } else { pattern.clone() };
    code!({
        let __bt_matched = (#((#names::Same::of(|| #used.clone()), &#used),)*);
        #[allow(unused_variables)]
        let __bt_is_same = match *__bt_bound {
            #names::Some(#pattern) => #(__bt_matched.#positions.0.is(#used, __bt_matched.#positions.1))&&*,
            _ => false,
        };
        if __bt_is_same { #names::None } else { #(let #parts = #parts.clone();)* #names::Some(#value) }
    })
}

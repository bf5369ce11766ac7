//! The procedural macro behind `bt!`. Depend on `bt-core`, which re-exports it.
//!
//! It works in four stages: parse, validate, lower and generate. The first two record their errors and carry on,
//! so that one compile reports every mistake and a broken tree still expands to something that can be ticked.

mod errors;
mod generate;
mod kinds;
mod lower;
mod parse;
mod scope;
#[cfg(test)]
mod tests;
mod tokens;
mod validate;

use proc_macro2::TokenStream;

use crate::errors::Errors;

/// Takes the path of `bt-core` as one token, and then the input of `bt!`.
#[doc(hidden)]
#[proc_macro]
pub fn expand_bt(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    run(input.into()).into()
}

fn run(input: TokenStream) -> TokenStream {
    let mut input = input.into_iter();
    let Some(core) = input.next() else { return TokenStream::new() };
    let mut errors = Errors::default();
    let syntax = parse::input(&input.collect::<Vec<_>>(), &mut errors);
    let valid = validate::input(syntax, &mut errors);
    generate::input(&core, &valid, errors)
}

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
use crate::generate::editor;
use crate::tokens::Tokens;

/// Takes the path of `bt-core` as one token, and then the input of `bt!`.
#[doc(hidden)]
#[proc_macro]
pub fn expand_bt(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    run(input.into(), editor::is_asking()).into()
}

/// Imports each node of `bt-core` under its keyword.
#[doc(hidden)]
#[proc_macro]
pub fn keywords(_: proc_macro::TokenStream) -> proc_macro::TokenStream {
    editor::keywords().into()
}

fn run(input: TokenStream, is_for_editor: bool) -> TokenStream {
    let input = Tokens::from_iter(input);
    let Some((core, input)) = input.split_first() else { return TokenStream::new() };
    if !is_for_editor && let Some(calls) = parse::conditions::split(core, input) {
        return calls;
    }
    let mut errors = Errors::default();
    let syntax = parse::input(input, &mut errors);
    if is_for_editor {
        return editor::input(core, syntax, errors);
    }
    let valid = validate::input(syntax, &mut errors);
    generate::input(core, &valid, errors)
}

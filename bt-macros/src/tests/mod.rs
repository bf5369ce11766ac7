//! The macro without the compiler. What users read in the end is in the workspace's `tests/ui`.

mod limits;
mod logic;
mod lowering;
mod mutation;
mod names;

use proc_macro2::{TokenStream, TokenTree};

fn expand(source: &str) -> TokenStream {
    expand_for(source, false)
}

fn expand_for(source: &str, is_for_editor: bool) -> TokenStream {
    crate::run(format!("bt_core\n{source}").parse().expect("the source is made of tokens"), is_for_editor)
}

/// Every token, with those inside groups.
fn all_tokens(stream: TokenStream) -> Vec<TokenTree> {
    let mut tokens = Vec::new();
    for token in stream {
        tokens.push(token.clone());
        if let TokenTree::Group(group) = token {
            tokens.extend(all_tokens(group.stream()));
        }
    }
    tokens
}

/// The distinct errors of an expansion.
fn errors_in(expansion: TokenStream) -> Vec<syn::LitStr> {
    let mut errors: Vec<syn::LitStr> = Vec::new();
    for call in all_tokens(expansion).windows(4).filter(|call| crate::tokens::is_word(call.first(), "compile_error")) {
        let error: syn::LitStr = syn::parse2(call[3].clone().into()).expect("an error has a message");
        if !errors.iter().any(|other| other.value() == error.value() && other.span().start() == error.span().start()) {
            errors.push(error);
        }
    }
    errors
}

fn messages(source: &str) -> Vec<String> {
    errors_in(expand(source)).iter().map(syn::LitStr::value).collect()
}

#[track_caller]
fn assert_one_error(source: &str, words: &str) {
    let (messages, start) = (messages(source), &source[..source.len().min(200)]);
    assert!(matches!(messages.as_slice(), [message] if message.contains(words)), "{start}: {messages:?}");
}

//! The expansion that rust-analyzer gets: a sketch of the tree, with each piece of the user's code in it once, and no flow.
//!
//! To complete a word, rust-analyzer expands the macro a second time with a marker at the cursor. It gives up unless the
//! two expansions are the same up to there. So the user's words come first, and all that is derived from them last.

mod items;
mod words;

use proc_macro2::{TokenStream, TokenTree};

use self::words::Words;
use super::context::{self, Context, OwnGenerics};
use super::{Core, code};
use crate::errors::Errors;
use crate::kinds::Kind;
use crate::parse::{Body, Input, Syntax};
use crate::validate::{self, Node};

/// Whether the macro runs in rust-analyzer's server. A `cfg` would be seen only after the whole flow had been written.
pub fn is_asking() -> bool {
    let program = std::env::current_exe().ok();
    program.as_deref().and_then(|path| path.file_name()?.to_str()).is_some_and(|name| name.starts_with("rust-analyzer"))
}

/// The contents of the module in which each keyword names its node.
pub fn keywords() -> TokenStream {
    let (keywords, nodes): (Vec<_>, Vec<_>) = Kind::ALL
        .iter()
        .map(|kind| (quote::format_ident!("{}", kind.keyword()), quote::format_ident!("{kind:?}")))
        .unzip();
    code!(pub use crate::nodes::{#(#nodes as #keywords),*};)
}

pub fn input(core: &TokenTree, syntax: Input<Syntax>, mut errors: Errors) -> TokenStream {
    let (core, trees) = (Core(core), trees(&syntax));
    let (valid, mut keywords) = (validate::input(syntax, &mut errors), TokenStream::new());
    let mut sketch = |tree: &Syntax, witness| Words { core, witness, keywords: &mut keywords }.all(None, &tree.roots);
    let errors = errors.into_tokens();
    // The last import stands where that of a child will, once its first letter has been typed.
    // In a function, they are resolved only when the cursor is on one.
    let imports = |keywords| code!(#[allow(unused)] const _: () = { fn keywords() { #keywords use #core::__private::keywords::*; } };);
    match &valid {
        Input::Inline { signature, tree } => {
            let written = signature.as_ref().map(|signature| witness(core, &Context::as_written(&signature.context)));
            let body = sketch(&trees[0], written.clone().unwrap_or(code!(tree_context)));
            let (imports, context) =
                (imports(keywords), written.clone().unwrap_or_else(|| inferred_witness(core, tree)));
            let (variable, names) = (written.map_or(code!(tree_context), |_| code!(_)), core.names());
            let fault = signature.as_ref().and_then(|it| core.fault(it)).unwrap_or(code!(#names::Never));
            code!({
                #imports
                // A closure is checked after the other arguments, so the context is known in it.
                #[allow(unused, unreachable_code)]
                let tree = #core::check::infer::sketch(|#variable| { #body }, #context);
                #errors
                ({
                    fn stand_in<C: ?Sized, F>(_: #core::check::Context<C>) -> impl #core::Tree<C, Fault = F> + Copy { loop {} }
                    stand_in::<_, #fault>
                })(tree)
            })
        }
        Input::Items(items) => {
            let mut trees = trees.iter();
            let bodies = items.iter().filter_map(|item| {
                let Body::Tree { parameters, .. } = &item.body else { return None };
                let context = Context::for_impls(core, &item.signature.context, &OwnGenerics::new(&item.generics));
                Some(items::body(core, item, parameters, &context, &sketch(trees.next()?, witness(core, &context))))
            });
            let bodies: TokenStream = bodies.collect();
            let (imports, items) = (imports(keywords), items.iter().map(|item| items::stand_in(core, item)));
            code!(#imports #bodies #(#items)* #errors)
        }
    }
}

/// Each tree as it was written, since validation drops what is half typed.
fn trees(syntax: &Input<Syntax>) -> Vec<Syntax> {
    let tree = |body: &Body<Syntax>| if let Body::Tree { tree, .. } = body { Some(tree.clone()) } else { None };
    match syntax {
        Input::Inline { tree, .. } => vec![tree.clone()],
        Input::Items(items) => items.iter().filter_map(|item| tree(&item.body)).collect(),
    }
}

fn witness(core: Core<'_>, Context { ty, .. }: &Context) -> TokenStream {
    code!(#core::check::Context::<#ty>::NEW)
}

fn inferred_witness(core: Core<'_>, tree: &Node) -> TokenStream {
    // Parsed anew, the copy has no place in the source, so no word stands for two things.
    let function =
        context::telltales(tree).next().and_then(|function| function.to_string().parse::<TokenStream>().ok());
    function.map_or(code!(#core::check::Context::NEW), |function| context::read_off(core, &function))
}

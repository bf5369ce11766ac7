//! Whether the crate that is being compiled can name `bt-bevy`. Another crate may have turned the feature on.

use std::path::Path;
use std::{env, fs};

use proc_macro_crate::{FoundCrate, crate_name};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use toml_edit::DocumentMut;

/// Its path, if it is a dependency of any kind.
pub fn library() -> Option<TokenStream> {
    let name = match crate_name("bt-bevy").ok()? {
        FoundCrate::Itself => format_ident!("bt_bevy"),
        FoundCrate::Name(name) => format_ident!("{name}"),
    };
    Some(quote!(::#name))
}

/// Whether it is a plain dependency, and not an optional one or one for tests, which only a derive shows to be there.
pub fn always_has_library() -> bool {
    let is_plain = || {
        let text = fs::read_to_string(Path::new(&env::var_os("CARGO_MANIFEST_DIR")?).join("Cargo.toml")).ok()?;
        let manifest: DocumentMut = text.parse().ok()?;
        let optional = manifest.get("dependencies")?.get("bt-bevy")?.get("optional");
        Some(optional.and_then(|it| it.as_bool()) != Some(true))
    };
    is_plain() == Some(true) && env::var_os("CARGO_CRATE_NAME").is_none_or(|name| name != "build_script_build")
}

//! The expansion sets off no lint. `cargo test` checks those of rustc, and `cargo clippy` the rest.
#![deny(warnings, let_underscore, nonstandard_style, rust_2018_idioms, unused)]
#![deny(missing_copy_implementations, missing_debug_implementations, missing_docs, unreachable_pub, unnameable_types)]
#![deny(redundant_imports, redundant_lifetimes, single_use_lifetimes, trivial_casts, trivial_numeric_casts)]
#![deny(unit_bindings, unused_import_braces, unused_lifetimes, unused_qualifications, unused_results)]
#![deny(clippy::all, clippy::pedantic, clippy::nursery)]
#![deny(clippy::as_conversions, clippy::indexing_slicing, clippy::panic, clippy::unwrap_used)]
#![deny(clippy::shadow_reuse, clippy::shadow_same, clippy::shadow_unrelated)]
// This one asks for the `pub` that `unreachable_pub` refuses.
#![allow(clippy::redundant_pub_crate)]
// An `allow` in the expansion would be an error under these.
#![forbid(unsafe_code)]

include!("every_node.rs");

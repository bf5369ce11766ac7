//! The bytes of a save as base64, for a text format.
//!
//! That could not hold every value that a task may have, such as an infinite number, and would not say so.

use base64::Engine;

#[cfg(all(feature = "std", any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon"))))]
pub fn engine() -> &'static impl Engine {
    use base64::engine::Simd;
    static ENGINE: std::sync::LazyLock<Simd> =
        std::sync::LazyLock::new(|| Simd::standard(base64::engine::general_purpose::NO_PAD));
    &*ENGINE
}

#[cfg(not(all(feature = "std", any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))))]
pub fn engine() -> &'static impl Engine {
    &base64::engine::general_purpose::STANDARD_NO_PAD
}

//! Runs the Rust examples of the README and of these pages as tests.

macro_rules! pages {
    ($($module:ident $path:literal,)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!($path)]
        mod $module {}
    )*};
}

pages! {
    readme "../README.md",
    tutorial "tutorial.md",
    interruptions "interruptions.md",
    crowds "crowds.md",
    migrating "migrating.md",
    debugging "debugging.md",
    errors "errors.md",
    reuse "reuse.md",
    saving "saving.md",
}

//! Programs in a crate of their own: what a mistake in a context function reads like, and what `bt!` finds there.

#[test]
#[rustversion::attr(not(stable(1.95.0)), ignore = "the snapshots are in the words of Rust 1.95.0")]
fn programs() {
    let cases = trybuild::TestCases::new();
    cases.compile_fail("tests/ui/*.rs");
    cases.pass("tests/ui/pass/*.rs");
}

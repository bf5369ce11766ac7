//! What a user reads after a mistake. Each case makes one, in the inline and in the named form, and then ticks.
//!
//! `TRYBUILD=overwrite cargo test --test ui` rewrites the snapshots.

use std::fs;
use std::path::{Path, PathBuf};

#[test]
fn the_macros_errors_match_their_snapshots() {
    trybuild::TestCases::new().compile_fail("tests/ui/macro/*.rs");
}

#[test]
#[rustversion::attr(not(stable(1.95.0)), ignore = "each release of the compiler words its errors differently; these are of 1.95.0")]
fn the_compilers_errors_match_their_snapshots() {
    trybuild::TestCases::new().compile_fail("tests/ui/rustc/*.rs");
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap().replace("\r\n", "\n")
}

fn snapshots() -> impl Iterator<Item = PathBuf> {
    let files = ["tests/ui/macro", "tests/ui/rustc"].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "stderr"))
}

/// Keeps a follow-on error from slipping in when the snapshots are rewritten.
#[test]
fn each_mistake_gets_one_short_error() {
    for path in snapshots() {
        let (source, snapshot) = (read(path.with_extension("rs")), read(&path));
        let forms = ["bt! {", "= bt!("].iter().filter(|form| source.contains(*form)).count();
        let mistakes = if path.ends_with("several_mistakes.stderr") { 3 } else { 1 };
        let errors: Vec<_> = snapshot.split("\n\n").collect();
        assert_eq!(errors.len(), forms * mistakes, "{path:?}");
        assert!(errors.iter().all(|error| error.starts_with("error") && error.lines().count() <= 20), "{path:?}");
    }
}

#[test]
fn the_docs_show_errors_from_the_snapshots() {
    let snapshots: Vec<_> = snapshots().map(read).collect();
    let errors: Vec<_> = snapshots.iter().flat_map(|snapshot| snapshot.trim_end().split("\n\n")).collect();
    let page = read("docs/errors.md");
    let blocks: Vec<_> = page.split("```text\n").skip(1).filter_map(|rest| rest.split("\n```").next()).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        assert!(errors.contains(&block), "docs/errors.md shows an error that no snapshot has:\n{block}");
    }
}

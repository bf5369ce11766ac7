//! Words that are not ours.

use super::{assert_one_error, messages};

#[test]
fn a_word_of_one_meaning_leads_to_that_node() {
    for (tree, ours) in [
        ("ReactiveSequence<act(f)>", "sequence"),
        ("BTSequence<act(f)>", "mem_sequence"),
        ("RetryUntilSuccessful<3, act(f)>", "retry"),
        ("AlwaysFailure", "failure"),
        ("SubTree(t)", "tree"),
        ("condition(f)", "cond"),
        ("match<on(f), case<_, act(f)>>", "switch"),
    ] {
        assert_one_error(tree, &format!("it is called `{ours}` here"));
    }
}

#[test]
fn a_word_of_two_meanings_leads_to_both() {
    assert_one_error(
        "Sequence<wait<1s>, wait<1s>>",
        "`mem_sequence` to resume at the running child, as most libraries' does, or `sequence`",
    );
    assert_one_error("Select<failure, success>", "`mem_selector` to resume");
    assert_one_error(
        "If<cond(c), success, failure>",
        "`mem_if_else` to check on entry only, as bonsai's does, or `if_else`",
    );
    assert_one_error("RoundRobin<success, failure>", "has a recipe");
}

/// The words at the start of each span of code in `cell`.
fn words(cell: &str) -> impl Iterator<Item = &str> {
    let spans = cell.split('`').skip(1).step_by(2);
    spans.filter_map(|code| code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next())
}

#[test]
fn each_word_in_the_manual_leads_to_the_node_of_its_row() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/migrating.md")).unwrap();
    let rows: Vec<Vec<_>> =
        page.lines().filter(|line| line.starts_with("| `")).skip(1).map(|row| row.split('|').collect()).collect();
    assert!(rows.len() > 40);
    for row in rows {
        let theirs = row[2..row.len() - 2].iter().flat_map(|cell| words(cell));
        for word in theirs.filter(|word| word.starts_with(char::is_uppercase)) {
            let hint = &messages(&format!("{word}<success>"))[0];
            assert!(words(hint).skip(1).any(|named| words(row[1]).any(|ours| ours == named)), "{} has {hint}", row[1]);
        }
    }
}

#[test]
fn only_a_close_word_is_suggested() {
    assert_one_error("mem_sequnece<act(f)>", "did you mean `mem_sequence`?");
    assert_one_error("Falback<act(f)>", "did you mean `mem_selector`?");
    assert_one_error("strategy<act(f)>", "lists them all");
    assert_one_error("wail", "write `act(wail)`");
}

//! Other libraries' words that no one node stands for. Those that one does are in its row.

use super::{Kind, folded};

/// Words in lower case and without underscores, the node to check what follows as, and what to write.
const ADVICE: &[(&[&str], Option<Kind>, &str)] = &[
    (
        &["sequence", "seq"],
        Some(Kind::MemSequence),
        "write `mem_sequence` to resume at the running child, as most libraries' does, or `sequence` to start from the first on every tick",
    ),
    (
        &["selector", "select", "sel", "fallback"],
        Some(Kind::MemSelector),
        "write `mem_selector` to resume at the running child, as most libraries' does, or `selector` to start from the first on every tick",
    ),
    (
        &["if", "ifelse"],
        Some(Kind::MemIfElse),
        "write `mem_if_else` to check on entry only, as bonsai's does, or `if_else` to check on every tick",
    ),
    (
        &["parallel", "btparallel", "par"],
        Some(Kind::All),
        "write `all` if every child must succeed, `any` if one must, `at_least` if some must, `race` if the first to finish \
         decides, or `parallel` to wait for them all",
    ),
    (&["action"], None, "write `act(f)`, or `cond(f)` if it only looks"),
    (
        &["btaction", "actionleaf", "behaviour", "behavior", "leaf"],
        None,
        "write `act(f)`, `cond(f)` if it only looks, or `task(value)` if it must know when it starts and is interrupted",
    ),
    (
        &["while"],
        Some(Kind::RepeatWhile),
        "write `repeat_while` to check between rounds, or `if_else<cond(f), repeat<forever, child>, success>` to check on \
         every tick, as bonsai's does",
    ),
    (
        &["precondition"],
        Some(Kind::Guard),
        "write `mem_sequence<cond(f), child>` to check on entry only, as BehaviorTree.CPP's does, or `guard` to check on every tick",
    ),
    (&["keeprunninguntilfailure", "successisrunning"], None, "write `repeat<forever, child>`"),
    (
        &["failureisrunning", "repeatuntilsuccess", "btrepeatuntilsuccess", "untilsuccess"],
        None,
        "write `retry<forever, child>`",
    ),
    (&["trycatch"], None, "write `mem_selector<mem_sequence<a, b>, force_failure<handler>>`"),
    (&["waituntil"], None, "write `retry<forever, cond(f)>`"),
    (
        &["ratecontroller"],
        Some(Kind::Throttle),
        "write `throttle`, which between runs gives its child's last result and not `Running`",
    ),
    (
        &["pipelinesequence", "recoverynode", "roundrobin"],
        None,
        "the manual's page on other libraries has a recipe for it",
    ),
];

/// What to write for `word`, and the node that it is most like.
pub fn advice(word: &str) -> Option<(&'static str, Option<Kind>)> {
    let word = folded(word);
    ADVICE.iter().find(|(words, ..)| words.contains(&word.as_str())).map(|&(_, kind, advice)| (advice, kind))
}

/// The words whose misspellings lead to a node.
pub fn words() -> impl Iterator<Item = (&'static str, Kind)> {
    ADVICE.iter().filter_map(|&(words, kind, _)| kind.map(|kind| words.iter().map(move |&word| (word, kind)))).flatten()
}

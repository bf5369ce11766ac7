//! Only what provably cannot work is rejected.

use super::{assert_one_error, messages};

#[test]
fn trees_that_can_work_pass() {
    for tree in [
        "sequence<repeat<0, failure>, act(f)>",
        "selector<retry<0, success>, act(f)>",
        "sequence<at_least<0, failure>, act(f)>",
        "sequence<repeat<ROUNDS, failure>, act(f)>",
        "sequence<repeat_while<cond(c), running>, act(f)>",
        "sequence<for_each<x: u8, from(list), failure>, act(f)>",
        "sequence<until_failure<cond(c)>, act(f)>",
        "sequence<custom<rule(Mine), failure>, act(f)>",
        "selector<timeout<1s, running>, act(f)>",
        "selector<repeat<forever, act(f)>, act(g)>",
        "selector<cooldown<1s, success>, limit<1, success>, chance<0.5, success>, act(f)>",
        "selector<with<x: u8, from(g), success>, utility<score<f, success>>, act(f)>",
        "sequence<race<running, wait<1s>>, act(f)>",
        "sequence<background<wait<1s>, failure>, act(f)>",
        "sequence<service<1s, act(f), success>, finally<act(f), success>, act(f)>",
        "random_selector<success, act(f)>",
        "parallel<failure, running, act(f)>",
        "eager_sequence<running, wait<1s>, wait<1s>>",
        "mem_sequence<wait<1s>, wait<1s>>",
        "sequence<once<wait<1s>>, wait<1s>>",
        "sequence<resume_sequence<wait<1s>>, wait<1s>>",
        "sequence<wait<0s>, wait_ticks<0>, repeat<1, success>, wait<PAUSE>, random_wait<0s, 1s>, wait<1s>>",
        "sequence<selector<cond(c), wait<1s>>, wait<1s>>",
        "sequence<wait<1s>, act(f)>",
        "sequence<wait<1s>, running>",
        "sequence<uninterruptible<success>, resumable<success>, afresh<success>, throttle<1s, success>, act(f)>",
        "selector<every<1s, act(f)>, act(g)>",
        "selector<on_event<x: u8, from(g), success>, act(f)>",
        "selector<cooldown<1s, from = start, success>, cooldown<1s, from = finish, success>, act(f)>",
        "sequence<mem_if_else<cond(c), failure, success>, act(f)>",
        "race<uninterruptible<cond(c)>, act(f)>",
        "sequence<throttle<1s, wait<1s>>, wait<1s>>",
        "sequence<resumable<wait<1s>>, wait<1s>>",
        "sequence<wait<1s>, uninterruptible<wait<1s>>>",
        "sequence<wait<1s>, resumable<repeat<2, act(f)>>>",
    ] {
        assert_eq!(messages(tree), [""; 0], "{tree}");
    }
}

#[test]
fn a_child_that_is_never_reached() {
    for (tree, why) in [
        ("sequence<repeat<forever, act(f)>, act(g)>", "never succeeds"),
        ("mem_sequence<invert<force_success<act(f)>>, act(g)>", "never succeeds"),
        ("resume_sequence<timeout<1s, running>, act(g)>", "never succeeds"),
        ("sequence<sequence<running, act(f)>, act(g)>", "never succeeds"),
        ("sequence<every<1s, act(f)>, act(g)>", "never succeeds"),
        ("sequence<on_event<x: u8, from(f), running>, act(g)>", "never succeeds"),
        ("sequence<cooldown<1s, from = finish, failure>, act(g)>", "never succeeds"),
        ("sequence<uninterruptible<failure>, act(g)>", "never succeeds"),
        ("selector<wait<1s>, act(g)>", "never fails"),
        ("selector<resumable<wait<1s>>, act(g)>", "never fails"),
        ("selector<afresh<success>, act(g)>", "never fails"),
        ("selector<mem_if_else<cond(c), success, running>, act(g)>", "never fails"),
        ("race<throttle<1s, cond(c)>, act(g)>", "always finishes at once"),
        ("mem_selector<retry<forever, act(f)>, act(g)>", "never fails"),
        ("selector<if_else<cond(c), success, running>, act(g)>", "never fails"),
        ("race<cond(c), act(g)>", "always finishes at once"),
        ("background<cond(c), act(g)>", "always finishes at once"),
        ("any<success, act(g)>", "always succeeds at once"),
        ("all<failure, act(g)>", "always fails at once"),
    ] {
        assert_one_error(tree, why);
    }
}

#[test]
fn a_reactive_parent_that_restarts_its_earlier_child() {
    assert_one_error("sequence<wait_ticks<1>, cond(c), delay<1s, act(f)>>", "use `mem_sequence`");
    assert_one_error("sequence<repeat<2, act(f)>, random_wait<1s, 2s>>", "use `mem_sequence`");
    assert_one_error("sequence<afresh<wait<1s>>, mem_if_else<cond(c), wait<1s>, wait<2s>>>", "use `mem_sequence`");
    assert_one_error("sequence<uninterruptible<wait<1s>>, wait<1s>>", "use `mem_sequence`");
    assert_one_error("selector<timeout<1s, running>, wait<1s>>", "use `mem_selector`");
}

#[test]
fn nothing_is_proved_of_a_broken_node() {
    assert_one_error("selector<sucess, act(f)>", "did you mean");
    assert_one_error("selector<wait<1>, act(f)>", "needs a unit");
    assert_one_error("selector<attack, act(f)>", "is not a node");
}

//! `on_event`.

use crate::forms::*;

#[test]
fn an_event_starts_the_child_and_another_restarts_it() {
    check_nested!([selector<] [on_event<x: i64, from(event), sequence<act(|stage| stage.say(x)), task(A)>>] [, task(B)>]
        "n=0,1,0 a=RRS" => "ask +b b R / ask 1 !b +a a R / ask 1 a R / ask 1 a S / ask +b b R",
        "n=1,2,0" => "ask 1 +a a R / ask !a 2 +a a R / ask 2 a R",
        "n=1,0" => "ask 1 +a a R / halt: !a / ask +b b R",
    );
}

#[test]
fn events_are_not_taken_while_the_child_holds() {
    check_nested!([on_event<_x: i64, from(event),] [uninterruptible<task(A)>] [>]
        "n=1 a=RRSR" => "ask +a a R / a R / a S / ask +a a R",
    );
}

#[test]
fn an_event_waits_for_the_exit_which_sees_the_old_one() {
    check!([on_event<x: i64, from(event), finally<
            sequence<act(|stage| stage.say(format!("out{x}"))), act(e)>,
            act(|stage| { stage.say(x); Status::Running }),
        >>]
        "n=1,2,0 e=S" => "ask 1 R / ask out1 e 2 R",
        "n=1,2,0 e=RS" => "ask 1 R / ask out1 e R / out1 e R / ask 2 R / ask 2 R",
        "n=1,2,0,3,0 e=RS" => "ask 1 R / ask out1 e R / out1 e R / ask 3 R / ask 3 R",
        "n=1,2,0" => "ask 1 R / ask out1 e R / halt: / ask F",
    );
}

#[test]
fn an_event_waits_for_an_exit_in_a_subtree() {
    check_nested!([on_event<_x: i64, from(event),] [finally<task(E), task(A)>] [>]
        "n=1,2,0 e=RS" => "ask +a a R / ask !a +e e R / e R / ask +a a R / ask a R",
    );
}

#[test]
fn an_event_waits_for_the_exit_of_the_branch_that_it_interrupts() {
    check_nested!([selector<] [on_event<_x: i64, from(event), task(B)>] [, finally<task(E), task(A)>>]
        "n=0,1,0 e=S" => "ask +a a R / ask !a +e e +b b R",
        "n=0,1,0 e=RS" => "ask +a a R / ask !a +e e R / e R / ask +b b R",
    );
}

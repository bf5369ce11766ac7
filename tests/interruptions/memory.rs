//! `afresh` and `mem_if_else`.

use crate::forms::*;

#[test]
fn afresh_forgets_on_entry_and_not_while_it_runs() {
    check_nested!(
        [guard<cond(c), afresh<force_running<]
        [parallel<once<act(a)>, limit<1, act(b)>, cooldown<9s, act(e)>, throttle<9s, cond(d)>>]
        [>>>]
        "c=SSFS a=S b=S e=S d=S" => "c a b e d R / c R / c F / c a b e d R / c R",
    );
}

#[test]
fn afresh_forgets_places() {
    check_nested!([afresh<] [parallel<resume_sequence<cond(c), task(A)>, resumable<mem_sequence<cond(d), task(B)>>>] [>]
        "c=S d=S" => "c +a a d +b b R / a b R / halt: !a !b / c +a a d +b b R",
    );
}

#[test]
fn afresh_is_not_resumed_into() {
    check_nested!([resumable<mem_sequence<cond(c), afresh<] [mem_sequence<cond(d), task(A)>] [>>>]
        "c=S d=S" => "c d +a a R / halt: !a / d +a a R",
    );
}

#[test]
fn afresh_leaves_its_siblings_alone() {
    check!([sequence<once<act(a)>, afresh<once<act(b)>>, once<act(e)>>] "a=S b=S e=S" => "a b e S / b S");
}

#[test]
fn mem_if_else_checks_on_entry_only() {
    check!([mem_if_else<cond(c), task(A), task(B)>]
        "c=SF a=RF b=RS" => "c +a a R / a F / c +b b R / b S",
        "c=SF" => "c +a a R / halt: !a / c +b b R",
    );
}

//! `uninterruptible`.

use crate::forms::*;

#[test]
fn a_selector_goes_straight_to_it() {
    check_nested!([selector<cond(c),] [uninterruptible<task(A)>] [, act(b)>]
        "c=FS a=RRS" => "c +a a R / a R / a S / c S",
        "c=FS a=RF" => "c +a a R / a b R / c S",
    );
}

#[test]
fn a_sequence_goes_straight_to_it() {
    check_nested!([sequence<cond(c),] [uninterruptible<task(A)>] [, task(B)>]
        "c=SF a=RRS" => "c +a a R / a R / a +b b R / c !b F",
    );
}

#[test]
fn conditions_are_not_checked_meanwhile() {
    check_nested!([guard<cond(d), if_else<cond(c), task(B),] [uninterruptible<task(A)>] [>>]
        "d=S c=FS a=RRS" => "d c +a a R / a R / a S / d c +b b R",
    );
}

#[test]
fn a_switch_keeps_its_arm() {
    check_nested!([switch<on(n), case<0, task(B)>, case<_,] [uninterruptible<task(A)>] [>>]
        "n=1,0 a=RS" => "+a a R / a S / +b b R",
    );
}

#[test]
fn a_better_score_has_to_wait() {
    check_nested!([utility<score<f, task(B)>, score<g,] [uninterruptible<task(A)>] [>>]
        "f=0,2 g=1 a=RS" => "+a a R / a S / +b b R",
        "f=0,2 g=1 a=RF" => "+a a R / a +b b R",
    );
}

#[test]
fn only_the_wrapped_step_holds() {
    check_nested!([selector<cond(c),] [mem_sequence<task(B), uninterruptible<task(A)>, task(E)>] [>]
        "c=FS" => "c +b b R / c !b S",
        "c=FFS b=RS a=RS" => "c +b b R / c b +a a R / a +e e R / c !e S",
    );
}

#[test]
fn reactive_nodes_inside_it_still_react() {
    check_nested!([guard<cond(d), uninterruptible<] [selector<guard<cond(c), task(B)>, task(A)>] [>>]
        "d=SF c=FS" => "d c +a a R / c !a +b b R",
    );
}

#[test]
fn a_combo_can_be_broken_between_swings() {
    check_nested!([selector<cond(c), mem_sequence<uninterruptible<task(A)>,] [uninterruptible<task(B)>] [>>]
        "c=FS a=RS" => "c +a a R / a R / c S",
        "c=FFS a=RS" => "c +a a R / a R / c +b b R / b R",
        "c=F a=S" => "c +a a +b b R",
    );
    check_nested!([selector<cond(c), mem_sequence<] [uninterruptible<task(A)>] [, uninterruptible<task(B)>>>]
        "c=FS a=RS" => "c +a a R / a R / c S",
    );
}

#[test]
fn a_loop_of_swings_can_be_broken_between_rounds() {
    check_nested!([selector<cond(c), repeat<3,] [uninterruptible<task(A)>] [>>]
        "c=FFS a=RSRS" => "c +a a R / a R / c +a a R / a R / c S",
    );
}

#[test]
fn one_lane_holds_them_all() {
    check_nested!([selector<cond(c), parallel<task(B),] [uninterruptible<task(A)>] [>>]
        "c=FS a=RS" => "c +b b +a a R / b a R / c !b S",
    );
}

#[test]
fn halt_reset_and_timeout_end_it() {
    check_nested!([guard<cond(c), timeout<200ms,] [uninterruptible<task(A)>] [>>]
        "c=S" => "c +a a R / halt: !a / c +a a R / reset: !a / c +a a R / a R / a !a F / c +a a R",
    );
}

#[test]
fn a_limiter_and_a_race_end_it() {
    check_nested!([guard<cond(c), race<limiter<200ms,] [uninterruptible<task(A)>] [>, act(b)>>]
        "c=S" => "c +a a b R / a b R / a !a b R / c b R",
        "c=S b=RS" => "c +a a b R / a b !a S / c +a a b !a S",
    );
}

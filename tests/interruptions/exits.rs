//! `finally` with an exit that takes time.

use crate::forms::*;

#[test]
fn the_result_waits_for_the_exit() {
    check!([finally<task(E), task(A)>]
        "a=RF e=RRS" => "+a a R / a +e e R / e R / e F",
        "a=S e=RF" => "+a a +e e R / e S",
    );
    check!([finally<act(e), act(a)>] "a=S e=RRS" => "a e R / e R / e S");
}

#[test]
fn a_running_exit_holds() {
    check_nested!([selector<cond(c),] [finally<task(E), task(A)>] [>]
        "c=FS a=F e=RRS" => "c +a a +e e R / e R / e F / c S",
    );
}

#[test]
fn a_takeover_waits_for_the_exit() {
    check_nested!([selector<guard<cond(c), task(B)>,] [finally<task(E), task(A)>] [>]
        "c=FS e=S" => "c +a a R / c !a +e e +b b R",
        "c=FS e=RRS" => "c +a a R / c !a +e e R / e R / e R / c +b b R",
        "c=FSF e=RS" => "c +a a R / c !a +e e R / e R / c +a a R",
        "c=FS" => "c +a a R / c !a +e e R / halt: !e / c +b b R",
    );
}

#[test]
fn a_start_inside_a_subtree_is_put_off_too() {
    check_nested!([selector<] [guard<cond(c), task(B)>] [, finally<task(E), task(A)>>]
        "c=FS e=RS" => "c +a a R / c !a +e e R / e R / c +b b R",
    );
}

#[test]
fn an_act_is_called_once_before_the_exit() {
    check_nested!([selector<guard<cond(c), act(b)>,] [finally<task(E), task(A)>] [>]
        "c=FS e=RRS b=S" => "c +a a R / c b !a +e e R / e R / e R / c b S",
    );
}

#[test]
fn the_other_arm_is_not_ticked_before_the_exit_is_over() {
    check_nested!([if_else<cond(c), act(b),] [finally<act(e), task(A)>] [>]
        "c=FS e=RRS" => "c +a a R / c !a e R / e R / e R / c b R",
    );
    check!([switch<on(n), case<0, finally<act(e), task(A)>>, case<_, act(b)>>]
        "n=0,1 e=RS" => "+a a R / !a e R / e R / b R",
    );
    check!([utility<score<f, task(B)>, score<g, finally<act(e), task(A)>>>]
        "f=0,2 g=1 e=RS" => "+a a R / !a e R / e R / +b b R",
    );
}

#[test]
fn exits_run_innermost_first() {
    check_nested!([guard<cond(c), finally<task(B),] [finally<task(E), task(A)>] [>>]
        "c=SF e=RS b=RS" => "c +a a R / c !a +e e R / e +b b R / b R / c F",
        "c=SF" => "c +a a R / c !a +e e R / halt: !e +b b !b",
    );
}

#[test]
fn the_exits_of_lanes_run_side_by_side() {
    check_nested!([guard<cond(c), parallel<] [finally<task(E), running>] [, finally<task(B), task(A)>>>]
        "c=SF e=RRS b=RS" => "c +a a R / c +e e !a +b b R / e b R / e R / c F",
    );
}

#[test]
fn an_exit_is_any_tree() {
    check_nested!([guard<cond(c), finally<] [mem_sequence<act(b), wait<200ms>, task(E)>] [, task(A)>>]
        "c=SF b=S e=RS" => "c +a a R / c !a b R / R / +e e R / e R / c F",
        "c=SF b=S" => "c +a a R / halt: !a b",
    );
}

#[test]
fn branch_values_outlive_the_exit() {
    check!([guard<cond(c), with<seat: i64, from(claim),
            finally<delay<200ms, act(|stage| stage.say(format!("release{seat}")))>, task(A)>,
        >>]
        "c=SF n=7,8" => "c claim +a a R / c !a R / R / release7 R / c F",
    );
}

#[test]
fn halt_timeout_and_race_give_the_exit_one_tick() {
    check_nested!([race<timeout<200ms,] [finally<task(E), task(A)>] [>, act(b)>]
        "" => "+a a b R / halt: !a +e e !e / +a a b R / reset: !a +e e !e",
        "a=S" => "+a a +e e b R / halt: !e",
        "" => "+a a b R / a b R / a !a +e e !e F",
        "b=S" => "+a a b !a +e e !e S",
    );
}

#[test]
fn a_timeout_above_cuts_off_an_exit_that_never_ends() {
    check_nested!([timeout<300ms, guard<cond(c),] [finally<task(E), task(A)>] [>>]
        "c=SF" => "c +a a R / c !a +e e R / e R / e !e F",
    );
}

#[test]
fn a_new_branch_does_not_hold_while_it_waits() {
    check_nested!([selector<guard<cond(c), uninterruptible<] [task(B)] [>>, finally<task(E), task(A)>>]
        "c=FS e=RS" => "c +a a R / c !a +e e R / e R / c +b b R / b R",
    );
}

#[test]
fn nothing_is_claimed_before_the_exit_is_over() {
    check_nested!(
        [selector<guard<cond(c),] [with<_x: i64, from(claim), finally<act(b), running>>] [>, finally<task(E), task(A)>>]
        "n=1 c=FS e=RS" => "c +a a R / c !a +e e R / e R / c claim R",
    );
}

#[test]
fn a_polled_task_that_runs_on_is_halted_for_the_exit() {
    check_nested!([sequence<task(B),] [finally<task(E), task(A)>] [>]
        "b=S" => "+b b +a a R / +b b a R / +b b a R",
        "b=SR e=RS" => "+b b +a a R / +b b !a +e e !b R / e R / +b b R",
    );
}

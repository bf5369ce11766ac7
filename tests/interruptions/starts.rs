//! What a start halts, and what a polled start leaves alone.

use crate::forms::*;

#[test]
fn a_task_that_succeeds_at_once_lets_later_steps_finish() {
    check_nested!([sequence<] [task(A)] [, mem_sequence<wait<300ms>, act(b)>>]
        "a=S b=S" => "+a a R / +a a R / +a a R / +a a b S / +a a R",
    );
}

#[test]
fn a_task_that_fails_at_once_lets_a_later_branch_finish() {
    check_nested!([selector<] [task(A)] [, task(B)>]
        "a=F b=RRS" => "+a a +b b R / +a a b R / +a a b S",
    );
}

#[test]
fn a_task_that_finishes_at_once_costs_no_more_strikes_than_an_act() {
    fn strikes(mut tree: impl Tree<Stage>) -> usize {
        let mut stage = Stage::new("a=S b=S");
        (0..100).filter(|_| tree.tick(&mut stage) == Status::Success).count()
    }
    assert_eq!(strikes(bt!(sequence<act(a), mem_sequence<wait_ticks<3>, act(b)>>)), 25);
    assert_eq!(strikes(bt!(sequence<task(A), mem_sequence<wait_ticks<3>, act(b)>>)), 25);
}

#[test]
fn a_polled_task_that_wins_halts_its_rival_afterwards() {
    check_nested!([selector<] [task(A)] [, task(B)>]
        "a=FR" => "+a a +b b R / +a a !b R / a R",
        "a=FS" => "+a a +b b R / +a a !b S",
    );
}

#[test]
fn a_task_is_polled_only_in_the_very_next_tick() {
    check_nested!([selector<] [task(A)] [, task(B)>]
        "a=FXF" => "+a a +b b R / b R / !b +a a +b b R / +a a b R",
    );
}

#[test]
fn a_finally_that_is_over_at_once_is_polled_too() {
    check_nested!([sequence<] [with<_seat: i64, from(claim), finally<act(e), act(a)>>] [, task(B)>]
        "n=1 a=S e=S" => "claim a e +b b R / claim a e b R / claim a e b R",
    );
}

#[test]
fn the_old_branch_releases_before_the_new_one_claims() {
    check_nested!(
        [selector<guard<cond(c),]
        [with<seat: i64, from(claim), finally<act(|stage| stage.say(format!("release{seat}"))), running>>]
        [>, with<seat: i64, from(claim), finally<act(|stage| stage.say(format!("release{seat}"))), running>>>]
        "c=FS n=1,2" => "c claim R / c release1 claim R / c R / halt: release2",
        "c=SF n=1,2" => "c claim R / c release1 claim R / c R / halt: release2",
    );
}

#[test]
fn the_old_exit_runs_before_the_child_of_a_new_finally() {
    check_nested!([selector<guard<cond(c), finally<success, act(b)>>,] [finally<act(e), act(a)>] [>]
        "c=FS e=S" => "c a R / c e b R",
    );
}

#[test]
fn a_plain_with_disturbs_nothing_by_being_tried() {
    check!([selector<with<_x: i64, from(event), act(b)>, task(A)>]
        "n=0,0,1" => "ask +a a R / ask a R / ask b !a R",
    );
}

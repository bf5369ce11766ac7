//! `resumable`.

use crate::forms::*;

#[test]
fn the_interrupted_leaf_starts_again_and_no_earlier_one() {
    check_nested!([selector<cond(c), resumable<] [mem_sequence<act(b), task(A), act(e)>] [>>]
        "c=FSSF b=S a=RS e=S" => "c b +a a R / c !a S / c S / c +a a e S / c b +a a e S",
        "c=F b=S" => "c b +a a R / halt: !a / halt: / c +a a R / halt: !a / c +a a R",
        "c=F b=S" => "c b +a a R / reset: !a / c b +a a R / halt: !a / reset: / c b +a a R",
    );
}

#[test]
fn a_resumable_inside_a_subtree_keeps_its_place() {
    check_nested!([selector<guard<cond(c), task(E)>,] [resumable<mem_selector<act(b), task(A)>>] [>]
        "c=FSF b=F" => "c b +a a R / c !a +e e R / c !e +a a R",
        "c=FSF b=F" => "c b +a a R / c !a +e e R / reset: !e / c b +a a R",
    );
}

#[test]
fn loops_keep_their_count() {
    check_nested!([resumable<repeat<2,] [retry<2, task(A)>] [>>]
        "a=SFRF" => "+a a R / +a a R / +a a R / halt: !a / +a a F",
        "a=S" => "+a a R / halt: / +a a S",
    );
}

#[test]
fn for_each_keeps_its_item() {
    check_nested!([resumable<] [for_each<i: u8, from(1..4), sequence<act(|stage| stage.say(i)), task(A)>>] [>]
        "a=SRS" => "1 +a a R / 2 +a a R / halt: !a / 2 +a a R / halt: / 3 +a a S",
    );
}

#[test]
fn what_was_decided_on_entry_stays_decided() {
    check_nested!([resumable<] [mem_if_else<cond(c), repeat_while<cond(d), delay<100ms, task(A)>>, task(B)>] [>]
        "c=SF d=SF" => "c d R / +a a R / halt: !a / +a a R",
    );
}

#[test]
fn a_random_order_is_not_drawn_again() {
    check!([resumable<random_sequence<task(A), task(B)>>]
        "dice=0,0.9 a=S b=RS" => "? +a a +b b R / halt: !b / +b b S",
    );
}

#[test]
fn timers_and_values_start_afresh() {
    check_nested!([resumable<] [with<_x: i64, from(claim), mem_sequence<act(b), wait<200ms>>>] [>]
        "n=1 b=S" => "claim b R / R / halt: / claim R / R / S",
    );
}

#[test]
fn every_lane_resumes() {
    check_nested!([resumable<parallel<mem_sequence<cond(c), task(A)>,] [mem_sequence<cond(d), task(B)>] [>>]
        "c=S d=S" => "c +a a d +b b R / halt: !a !b / +a a +b b R",
    );
}

#[test]
fn the_place_is_lost_when_a_reactive_node_chooses_otherwise() {
    check_nested!([resumable<if_else<cond(c), task(E),] [mem_sequence<act(b), task(A)>] [>>]
        "c=F b=S" => "c b +a a R / halt: !a / c +a a R",
        "c=FSF b=S" => "c b +a a R / halt: !a / c +e e R / c !e b +a a R",
        "c=FSF b=S" => "c b +a a R / c !a +e e R / c !e b +a a R",
    );
}

#[test]
fn a_nested_resumable_keeps_its_place_until_it_is_entered() {
    check_nested!([resumable<if_else<cond(c), task(E),] [resumable<mem_sequence<act(b), task(A)>>] [>>]
        "c=FSF b=S" => "c b +a a R / halt: !a / c +e e R / c !e +a a R",
    );
}

#[test]
fn a_pause_runs_the_exit_and_keeps_the_place() {
    check_nested!([guard<cond(c), resumable<] [finally<task(E), mem_sequence<act(b), task(A)>>] [>>]
        "c=SFS b=S e=RS" => "c b +a a R / c !a +e e R / e R / c +a a R",
        "c=SFS b=S" => "c b +a a R / c !a +e e R / halt: !e / c +a a R",
    );
}

#[test]
fn the_place_survives_waiting_for_the_exit_of_a_rival() {
    check_nested!([selector<guard<cond(c), resumable<] [mem_sequence<act(b), task(A)>] [>>, finally<task(E), running>>]
        "c=SFS b=S e=RS" => "c b +a a R / c !a R / c +e e R / e R / c +a a R",
    );
}

#[test]
fn a_resumed_swing_holds_again() {
    check_nested!([guard<cond(c), resumable<] [mem_sequence<act(b), uninterruptible<task(A)>>] [>>]
        "c=S b=S" => "c b +a a R / halt: !a / c +a a R / a R",
    );
}

#[test]
fn a_combo_that_was_broken_between_swings_goes_on_with_the_next() {
    check_nested!(
        [selector<on_event<_x: i64, from(event), task(B)>, resumable<]
        [mem_sequence<act(e), uninterruptible<task(A)>, uninterruptible<task(E)>>]
        [>>]
        "n=0,0,1,0 e=SR a=RS b=S" => "ask e +a a R / a R / ask +b b S / ask +e e R",
    );
}

#[test]
fn an_exit_is_not_resumed_into() {
    check_nested!([guard<cond(c), resumable<] [mem_sequence<act(b), finally<task(E), task(A)>, running>] [>>]
        "c=S b=S a=S e=RS" => "c b +a a +e e R / halt: !e / c +a a +e e R",
    );
}

#[test]
fn a_round_of_every_is_resumed() {
    check_nested!([guard<cond(c), resumable<] [every<300ms, mem_sequence<act(b), task(A)>>] [>>]
        "c=SFS b=S" => "c b +a a R / c !a F / c +a a R",
    );
}

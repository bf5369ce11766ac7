//! Values that no compile check can catch have the results that the reference gives them.

use crate::stage::*;

#[test]
fn a_negative_count_is_zero() {
    check!([repeat<{ |s: &Stage| n(s) }, task(A)>] "n=0,-1" => "S / S", "n=2,0" => "+a a R / !a S");
    check!([retry<{ |s: &Stage| n(s) }, task(A)>] "n=0,-1" => "F / F");
    check!([limit<{ |s: &Stage| n(s) }, task(A)>] "n=0,-1" => "F / F", "n=1,0" => "+a a R / !a F");
    check!([wait_ticks<{ |s: &Stage| n(s) }>] "n=0,-1" => "S / S");
}

#[test]
fn a_huge_count_does_not_wrap() {
    check!([wait_ticks<{ |s: &Stage| n(s) }>] "n=4294967296,4294967297,1e18" => "R / R / R");
    check!([repeat<{ u64::MAX }, success>] "" => "R / R");
}

#[test]
fn a_count_may_change_during_a_run() {
    check!([repeat<{ |s: &Stage| n(s) }, success>] "n=9,9,1" => "R / R / S", "n=2,3" => "R / R / S");
    check!([wait_ticks<{ |s: &Stage| n(s) }>] "n=9,9,1" => "R / R / S");
}

#[test]
fn a_threshold_out_of_range_ticks_no_child() {
    check!([at_least<{ |s: &Stage| n(s) }, task(A), task(B)>]
        "n=0,-1,3,1e18" => "S / S / F / F",
        "n=2,1 a=S" => "+a a +b b R / !b S",
        "n=1,2 a=F" => "+a a +b b R / !b F",
    );
}

#[test]
fn a_child_without_a_positive_weight_is_off() {
    check!([random_selector<weight<{ |s: &Stage| f(s) }, act(a)>, weight<0, act(b)>>] "f=1,0 dice=1 a=F" => "? a F / F");
    check!([random_sequence<weight<{ |s: &Stage| f(s) }, act(a)>, weight<{ |s: &Stage| g(s) }, act(b)>, weight<0, act(e)>>]
        "f=0 g=1e-30 dice=0 b=S" => "? b S",
        "f=-1 g=1 dice=1 b=S" => "? b S",
        "f=NaN g=-inf" => "S",
    );
}

#[test]
fn an_infinite_weight_counts_as_the_largest() {
    check!([random_selector<weight<{ |s: &Stage| f(s) }, act(a)>, weight<{ |s: &Stage| g(s) }, act(b)>>]
        "f=inf g=inf dice=0.49,0.51 a=S b=S" => "? a S / ? b S",
        "f=1e9 g=inf dice=0.001 b=S" => "? b S",
    );
}

#[test]
fn a_nan_score_is_never_tried_and_infinities_are_ordinary() {
    check!([utility<score<f, task(A)>, score<g, task(B)>>]
        "f=NaN g=-inf b=F" => "+b b F",
        "f=1,NaN g=NaN" => "+a a R / !a F",
        "f=inf g=inf a=F b=F" => "+a a +b b F",
        "f=-inf g=-inf a=F b=F" => "+a a +b b F",
        "f=0 g=-0 a=F b=F" => "+a a +b b F",
    );
}

#[test]
fn a_margin_that_would_give_nan_is_left_out() {
    check!([utility<margin = { |s: &Stage| g(s) }, score<f, task(A)>, score<0.5, task(B)>>]
        "f=1,1,0 g=NaN" => "+a a R / a R / !a +b b R",
        "f=inf g=-inf" => "+a a R / a R",
        "f=1,0 g=inf" => "+a a R / a R",
    );
}

#[test]
fn a_probability_out_of_range_always_or_never_passes() {
    check!([chance<{ |s: &Stage| f(s) }, success>]
        "f=0,-1,NaN,-inf dice=0" => "? F / ? F / ? F / ? F",
        "f=1,2,inf dice=1" => "? S / ? S / ? S",
    );
}

#[test]
fn the_longest_duration_does_not_overflow() {
    check!([wait<{ Duration::MAX }>] "" => "@5 R / @inf R", "" => "R / @inf S");
    check!([delay<{ Duration::MAX }, success>] "" => "@5 R / @inf R");
    check!([timeout<{ Duration::MAX }, running>] "" => "@5 R / @inf R");
    check!([limiter<{ Duration::MAX }, act(a)>] "" => "@5 a R / @inf a R / a R");
    check!([cooldown<{ Duration::MAX }, success>] "" => "@5 S / @inf F");
    check!([service<{ Duration::MAX }, act(a), running>] "" => "@5 a R / @inf R", "" => "a R / @inf a R / R");
    check!([random_wait<0s, { Duration::MAX }>] "dice=1" => "? R / @1e18 R / @inf S");
    check!([service<1ns, act(a), running>] "" => "a R / @inf a R / R");
}

#[test]
fn a_stalled_clock_stalls_the_timers() {
    check!([wait<1ns>] "" => "@7 R / @7 R / @7 R / @8 S");
    check!([service<1ms, act(a), running>] "" => "@7 a R / @7 R");
    check!([service<0s, act(a), running>] "" => "@7 a R / @7 a R / @99 a R");
}

#[test]
fn a_clock_that_was_set_back_costs_at_most_the_duration() {
    check!([wait<200ms>] "" => "@9000 R / @0 R / R / S", "" => "R / @150 R / @50 R / @200 S");
    check!([random_wait<200ms, 200ms>] "dice=0" => "@9000 ? R / @0 R / R / S");
    check!([delay<200ms, success>] "" => "@9000 R / @0 R / R / S");
    check!([timeout<200ms, running>] "" => "@9000 R / @0 R / R / F");
    check!([limiter<200ms, act(a)>] "" => "@9000 a R / @0 a R / a R / a R / R");
    check!([cooldown<200ms, success>] "" => "@9000 S / @0 F / F / S");
    check!([service<200ms, act(a), running>] "" => "@9000 a R / @0 R / R / a R");
}

#[test]
fn a_clock_that_was_set_back_does_not_revive_a_cooldown() {
    check!([cooldown<200ms, task(A)>] "a=SR" => "+a a S / @200 +a a R / @100 a R");
}

#[test]
fn a_clock_that_has_run_for_a_century_keeps_its_precision() {
    check!([wait<1000001ns>] "" => "@3155760000000 R / @3155760000001 R / @3155760000002 S");
    check!([service<3ms, act(a), running>] "" => "a R / @3155760000001 a R / @3155760000002 R / @3155760000003 a R");
}

#[test]
fn a_duration_may_change_during_a_run() {
    check!([wait<{ |s: &Stage| t(s) }>] "t=inf,inf,100" => "R / R / S", "t=100,200" => "R / R / S");
}

#[test]
fn the_bounds_of_a_random_wait_may_come_in_either_order_and_are_read_on_entry() {
    check!([random_wait<{ |s: &Stage| t(s) }, { |s: &Stage| u(s) }>]
        "t=500,0 u=100,0 dice=0.25" => "? R / @199 R / @200 S",
        "t=0 u=0 dice=0.5" => "? S",
    );
}

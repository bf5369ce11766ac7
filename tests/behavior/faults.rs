//! Faults that users of other behavior-tree libraries have met: each one, and others of its kind.

use crate::stage::*;

/// Calls `$check!` with each way of putting a node that passes its child's R on around `[$child]`.
macro_rules! around_every_parent {
    ($check:ident [$($child:tt)*]) => {
        around_every_parent!(@ $check [$($child)*]
            [sequence<success,] [selector<failure,] [mem_sequence<success,] [mem_selector<failure,]
            [resume_sequence<success,] [random_sequence<] [random_selector<] [eager_sequence<success,]
            [parallel<success,] [all<success,] [any<failure,] [at_least<1, failure,] [race<running,]
            [background<running,] [guard<cond(yes),] [if_else<cond(!yes), failure,] [invert<] [force_success<]
            [force_failure<] [force_running<] [repeat<3,] [repeat<forever,] [retry<3,] [retry<forever,]
            [repeat_while<cond(yes),] [until_failure<] [timeout<9s,] [limiter<9s,] [delay<0s,] [cooldown<1000ms,]
            [once<] [limit<3,] [service<9s, act(nothing),] [finally<act(nothing),] [with<_x: (), from(nothing),]
            [for_each<_x: u8, from(items),]);
        $check!(utility<score<1, $($child)*>>);
        $check!(switch<on(yes), case<true, $($child)*>, case<false, failure>>);
        $check!(tree(bt!($($child)*)));
    };
    (@ $check:ident $child:tt $($parent:tt)*) => {$(around_every_parent!(@@ $check $child $parent);)*};
    (@@ $check:ident [$($child:tt)*] [$($parent:tt)*]) => { $check!($($parent)* $($child)*>) };
}

fn yes(_: &Stage) -> bool {
    true
}

fn nothing(_: &mut Stage) {}

fn items(_: &Stage) -> &[u8] {
    &[1, 2]
}

#[test]
fn the_old_task_is_halted_before_the_new_one_starts() {
    check!([selector<mem_sequence<cond(c), task(A)>, task(B)>] "c=FS" => "c +b b R / c !b +a a R");
    check!([sequence<task(A), task(B)>] "a=SR" => "+a a +b b R / +a a !b R");
    check!([sequence<task(A), task(B)>] "a=RSR" => "+a a R / a +b b R / !b +a a R");
    check!([selector<selector<sequence<cond(c), task(A)>, cond(d)>, task(B)>] "c=FS d=F" => "c d +b b R / c !b +a a R");
    check!([selector<selector<task(A), task(E)>, task(B)>] "a=XXR e=XR" => "+b b R / !b +e e R / !e +a a R");
    check!([selector<task(A), cond(c), cond(c), cond(c), task(B)>] "a=XR c=F" => "c c c +b b R / !b +a a R");
    check!([selector<cond(c), cond(c), cond(c), task(A), task(B)>] "a=XR c=F" => "c c c +b b R / c c c !b +a a R");
}

#[test]
fn a_task_halts_neither_its_own_branch_nor_one_that_has_just_finished() {
    check!([selector<mem_sequence<task(A), task(B)>, task(E)>] "a=RS" => "+a a R / a +b b R / b R");
    check!([selector<task(A), task(B)>] "a=RF" => "+a a R / a +b b R / !b +a a +b b R");
    check!([utility<score<2, mem_sequence<task(A), task(B)>>, score<1, task(E)>>]
        "a=RS b=RF" => "+a a R / a +b b R / b +e e R");
}

#[test]
fn a_task_takes_over_from_below_any_parent() {
    macro_rules! takes_over {
        ($($tree:tt)*) => {
            play(&mut bt!(selector<guard<cond(c), $($tree)*>, task(B)>), "c=FS", "c +b b R / c !b +a a R")
        };
    }
    around_every_parent!(takes_over[task(A)]);
}

#[test]
fn a_task_that_starts_halts_a_later_branch_that_has_no_task() {
    check!([selector<task(A), wait<200ms>>] "a=XFX" => "R / +a a R / R / S");
    check!([selector<task(A), mem_sequence<act(b), act(e)>>] "a=XF b=S" => "b e R / +a a b e R");
    check!([utility<score<f, wait_ticks<1>>, score<g, task(A)>>] "f=1 g=0,2,0 a=F" => "R / +a a R / S");
}

#[test]
fn a_higher_branch_that_fails_without_starting_a_task_disturbs_nothing() {
    check!([selector<mem_sequence<cond(c), act(a)>, task(B)>] "c=S a=F" => "c a +b b R / c a b R / c a b R");
    check!([selector<task(A), task(B)>] "a=X" => "+b b R / b R");
    check!([selector<tree(bt!(act(a))), task(B)>] "a=F" => "a +b b R / a b R");
}

#[test]
fn an_abandoned_task_is_halted() {
    check!([selector<sequence<cond(c), task(A)>, task(B)>] "c=SF" => "c +a a R / c !a +b b R");
    check!([guard<cond(c), task(A)>] "c=SF" => "c +a a R / c !a F");
}

#[test]
fn every_parent_passes_a_halt_on_once_and_starts_afresh() {
    check!([sequence<cond(c), cooldown<1000ms, mem_sequence<task(A), task(B)>>>] "c=SF" => "c +a a R / c !a F");
    macro_rules! passes_halts {
        ($($tree:tt)*) => {
            play(
                &mut bt!(sequence<cond(c), $($tree)*>),
                "c=SSFFS a=S",
                "c +a a +b b R / c b R / c !b F / c F / c +a a +b b R / halt: !b / halt: / c +a a +b b R / reset: !b / reset:",
            )
        };
    }
    around_every_parent!(passes_halts [mem_sequence<task(A), task(B)>]);
    check!([sequence<cond(c), chance<0.5, task(A)>>] "c=SF dice=0" => "c ? +a a R / c !a F / c F");
}

#[test]
fn the_losers_of_a_concurrent_node_are_halted() {
    check!([all<task(A), task(B)>] "b=F" => "+a a +b b !a F");
    check!([any<task(A), task(B)>] "b=S" => "+a a +b b !a S");
    check!([race<task(A), task(B)>] "b=F" => "+a a +b b !a F");
    check!([eager_sequence<task(A), task(B)>] "b=F" => "+a a +b b !a F");
    check!([at_least<2, task(A), task(B)>] "b=F" => "+a a +b b !a F");
}

#[test]
fn a_reset_halts_first() {
    check!([mem_sequence<task(A), task(B)>] "" => "+a a R / reset: !a / reset:");
}

#[test]
fn a_reset_reaches_every_child() {
    check!([parallel<once<act(a)>, once<act(b)>, limit<1, act(e)>, invert<once<cond(c)>>, cooldown<9s, cond(d)>>]
        "a=S b=S e=S c=F d=S" => "a b e c d S / F / reset: / a b e c d S");
    check!([all<once<act(a)>, once<act(b)>, once<act(e)>, once<cond(c)>, once<cond(d)>, once<act(a)>, once<act(b)>>]
        "a=S b=S e=S c=S d=S" => "a b e c d a b S / S / reset: / a b e c d a b S");
}

#[test]
fn no_child_is_halted_twice() {
    check!([sequence<cond(c), invert<all<task(A), task(B)>>>] "c=SF" => "c +a a +b b R / c !a !b F / c F");
    check!([timeout<100ms, limiter<100ms, task(A)>>] "" => "+a a R / a !a F / halt:");
}

#[test]
fn a_halted_timer_counts_from_its_next_entry() {
    check!([sequence<cond(c), delay<200ms, task(A)>>] "c=SFS a=S" => "c R / c F / c R / c R / c +a a S");
    check!([sequence<cond(c), wait<200ms>>] "c=SFS" => "c R / c F / c R / c R / c S");
    check!([sequence<cond(c), timeout<200ms, running>>] "c=SFS" => "c R / c F / c R / c R / c F");
    check!([sequence<cond(c), limiter<100ms, act(a)>>] "c=SSFS" => "c a R / c a R / c F / c a R / c a R / c R");
}

#[test]
fn a_halt_clears_a_position() {
    check!([mem_sequence<task(A), task(B)>] "a=SR" => "+a a +b b R / halt: !b / +a a R");
    check!([mem_selector<act(a), act(b)>] "a=FR" => "a b R / halt: / a R");
    check!([all<act(a), act(b)>] "a=S" => "a b R / halt: / a b R");
}

#[test]
fn a_reactive_parent_leaves_its_child_s_progress_alone() {
    check!([sequence<cond(c), mem_sequence<task(A), task(B)>>] "c=S a=S" => "c +a a +b b R / c b R / c b R");
    check!([selector<cond(c), repeat<2, act(a)>>] "c=F a=S" => "c a R / c a S");
}

#[test]
fn resume_sequence_keeps_its_progress_through_a_halt() {
    check!([sequence<cond(c), resume_sequence<task(A), task(B)>>]
        "c=SFS a=S" => "c +a a +b b R / c !b F / c +b b R / reset: !b / c +a a +b b R");
}

#[test]
fn no_loop_spins_inside_a_tick() {
    check!([retry<forever, cond(c)>] "c=F" => "c R / c R");
    check!([repeat<forever, cond(c)>] "c=S" => "c R / c R");
    check!([until_failure<cond(c)>] "c=S" => "c R / c R");
    check!([repeat<2, repeat<2, cond(c)>>] "c=S" => "c R / c R / c R / c S");
    check!([for_each<_x: u64, from(|_: &Stage| 0_u64..), cond(c)>] "c=S" => "c R / c R");
}

#[test]
fn a_loop_checks_its_condition_before_each_round() {
    check!([repeat_while<cond(c), act(a)>] "c=SSF a=S" => "c a R / c a R / c S");
}

#[test]
fn a_finished_tree_starts_afresh() {
    check!([mem_selector<act(a), act(b)>] "a=F b=F" => "a b F / a b F");
    check!([mem_sequence<act(a), act(b)>] "a=S b=RS" => "a b R / b S / a b S");
    check!([parallel<act(a), act(b)>] "a=S b=RS" => "a b R / b S / a b S");
}

#[test]
fn time_passes_for_a_node_that_is_not_ticked() {
    check!([selector<cond(c), cooldown<300ms, act(a)>, task(B)>] "c=FSSSF a=S" => "c a S / c S / c S / c S / c a S");
    check!([wait<1s>] "" => "R / @1000 S");
}

#[test]
fn a_threshold_node_never_runs_once_its_children_have_finished() {
    check!([at_least<2, act(a), act(b)>] "a=S b=F" => "a b F");
    let mut tree = bt!(at_least<{ |stage: &Stage| n(stage) }, act(a), act(b), act(e)>);
    for (needed, successes) in (0..5).flat_map(|needed| (0..8_u32).map(move |successes| (needed, successes))) {
        let [a, b, e] = [1, 2, 4].map(|bit| if successes & bit == 0 { 'F' } else { 'S' });
        let status = tree.tick(&mut Stage::new(&format!("n={needed} a={a} b={b} e={e}")));
        assert_eq!(status, Status::from(successes.count_ones() >= needed), "{needed} of {a}{b}{e}");
    }
}

#[test]
fn a_random_node_stays_with_its_running_child() {
    let trace = &format!("? +b b R{}", " / b R".repeat(99));
    check!([random_selector<task(A), task(B), task(E)>] "dice=0.5,0" => trace);
    check!([random_sequence<weight<2, task(A)>, weight<2, task(B)>, task(E)>] "dice=0.5,0" => trace);
    check!([chance<0.75, task(B)>] "dice=0.5,0.9" => trace);
}

#[test]
fn a_close_rival_does_not_cancel_the_action_under_way() {
    check!([utility<margin = 0.1, score<f, task(A)>, score<g, task(B)>>]
        "f=0.8 g=0.6,0.85,0.95" => "+a a R / a R / !a +b b R");
}

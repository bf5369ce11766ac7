//! A tree takes only the bytes that its nodes need.

use crate::stage::*;

macro_rules! assert_bytes {
    ($($bytes:literal: [$($tree:tt)*])*) => {$({
        bt! { struct Named for Stage = $($tree)*; }
        let inline = bt!(for Stage = $($tree)*);
        assert_eq!((size_of_val(&inline), size_of_val(&Named::new())), ($bytes, $bytes), stringify!($($tree)*));
    })*};
}

#[test]
fn the_monster_takes_no_bytes() {
    assert_bytes!(0: [selector<sequence<cond(c), act(a)>, act(b)>]);
}

#[test]
fn nodes_that_cannot_need_state_keep_none() {
    const FEW: f32 = 0.5;
    assert_bytes! {
        0: [invert<force_success<force_failure<force_running<until_failure<act(a)>>>>>]
        0: [guard<cond(!c), if_else<cond(d), act(a), running>>]
        0: [switch<on(n), case<0, act(a)>, case<_, act(b)>>]
        0: [eager_sequence<act(a), race<act(b), background<act(a), act(e)>>>]
        0: [utility<score<f, act(a)>, score<FEW, act(b)>, score<0.1, success>>]
        0: [repeat<forever, retry<forever, repeat<1, act(a)>>>]
        0: [mem_sequence<act(a), cond(c), mem_selector<cond(c), cond(d)>>]
        0: [parallel<cond(c), all<cond(c), any<cond(c), cond(d)>>>]
        0: [chance<0.5, afresh<cond(c)>>]
        0: [wait_ticks<0>]
    }
}

/// Each has one more byte than its counter, which says whether the tree is running, and then padding.
#[test]
fn a_counter_is_no_wider_than_its_literal() {
    assert_bytes! {
        2: [wait_ticks<255>]
        4: [wait_ticks<256>]
        4: [wait_ticks<65535>]
        8: [wait_ticks<65536>]
        2: [repeat<256, act(a)>]
        4: [retry<257, act(a)>]
    }
    // These keep their count whether or not they run.
    assert_bytes! {
        1: [limit<255, act(a)>]
        2: [limit<256, act(a)>]
        4: [limit<65536, act(a)>]
        1: [once<act(a)>]
        1: [resume_sequence<act(a), act(b)>]
    }
}

#[test]
fn each_path_that_can_run_at_once_takes_a_byte_and_each_task_a_bit() {
    assert_bytes! {
        2: [task(A)]
        2: [invert<guard<cond(c), sequence<cond(d), task(A)>>>]
        2: [selector<task(A), task(B), task(E)>]
        1: [mem_sequence<act(a), act(b), act(e)>]
        5: [all<task(A), task(B), task(E)>]
        4: [mem_sequence<race<task(A), task(B)>, race<task(B), task(E)>>]
    }
}

#[test]
fn a_guard_of_thirty_nodes_takes_at_most_16_bytes() {
    bt! {
        struct Guard for Stage = selector<
            sequence<"flee", cond(c), mem_sequence<act(a), act(b), wait_ticks<30>>>,
            sequence<"fight", cond(c), invert<cond(d)>, selector<
                sequence<cond(d), repeat<3, mem_sequence<act(a), wait_ticks<5>>>>,
                task(A),
            >>,
            sequence<"investigate", cond(c), mem_sequence<act(a), wait_ticks<60>, act(b)>>,
            mem_sequence<"patrol", act(a), wait_ticks<20>, act(b), wait_ticks<20>>,
        >;
    }
    let mut nodes = 0;
    Guard::new().for_each_node(&mut |_| nodes += 1);
    assert_eq!(nodes, 30);
    assert!(size_of::<Guard>() <= 16, "{} bytes", size_of::<Guard>());
}

#[test]
fn branches_that_never_run_at_once_share_their_bytes() {
    struct Walk(u32);

    impl Task<Stage> for Walk {
        fn tick(&mut self, stage: &mut Stage) -> Status {
            stage.say(self.0);
            Status::Running
        }
    }

    /// The size and the alignment of a selector with a branch for each number.
    macro_rules! layout {
        ($($goal:literal)*) => {{
            bt! {
                struct Named for Stage = selector<$(
                    guard<cond(c), timeout<5s, repeat<3, mem_sequence<wait<1s>, task(|_| Walk($goal))>>>>,
                )*>;
            }
            (size_of_val(&Named::new()), align_of::<Named>())
        }};
    }
    let (few, alignment) = layout!(1 2);
    let (many, _) = layout!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18);
    let a_bit_a_task = 16_usize.div_ceil(8).next_multiple_of(alignment);
    assert!(many <= few + a_bit_a_task, "{few} bytes for 2 branches, {many} for 18");
}

#[test]
fn a_branch_that_fails_spoils_no_timer_of_the_running_one() {
    const WAITS: &str = "a R / a R / a R / a S / a R";
    check!([selector<timeout<1s, act(a)>, wait<300ms>>] "a=F" => WAITS);
    check!([selector<race<wait<1s>, act(a)>, wait<300ms>>] "a=F" => WAITS);
    check!([selector<service<1s, act(a), act(b)>, wait<200ms>>] "a=S b=F" => "a b R / a b R / a b S");
    check!([selector<timeout<1s, act(a)>, timeout<200ms, task(B)>>] "a=F" => "a +b b R / a b R / a b !b F");
    check!([selector<timeout<0ms, wait<1s>>, wait<200ms>>] "" => "R / R / S / R");
    check!([selector<timeout<{ |stage: &Stage| t(stage) }, wait<1s>>, wait<200ms>>] "t=0" => "R / R / S / R");
}

#[test]
fn a_branch_that_fails_spoils_no_count_of_the_running_one() {
    const REPEATS: &str = "a b R / a b R / a b S / a b R";
    check!([selector<repeat<5, act(a)>, repeat<3, act(b)>>] "a=F b=S" => REPEATS);
    check!([selector<race<wait_ticks<5>, act(a)>, repeat<3, act(b)>>] "a=F b=S" => REPEATS);
    check!([selector<timeout<0ms, wait_ticks<5>>, wait_ticks<2>>] "" => "R / R / S / R");
    check!([selector<timeout<{ |stage: &Stage| t(stage) }, wait_ticks<5>>, wait_ticks<2>>] "t=0" => "R / R / S / R");
}

#[test]
fn a_branch_that_takes_over_inherits_no_timer_or_count() {
    check!([selector<guard<cond(c), wait<200ms>>, wait<300ms>>] "c=FFS" => "c R / c R / c R / c R / c S");
    check!([selector<guard<cond(c), wait_ticks<2>>, wait_ticks<3>>] "c=FFS" => "c R / c R / c R / c R / c S");
}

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
        0: [chance<0.5, finally<act(a), cond(c)>>]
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
fn each_path_that_can_run_at_once_takes_a_byte() {
    assert_bytes! {
        1: [task(A)]
        1: [invert<guard<cond(c), sequence<cond(d), task(A)>>>]
        1: [selector<task(A), task(B), task(E)>]
        1: [mem_sequence<act(a), act(b), act(e)>]
        4: [all<task(A), task(B), task(E)>]
        3: [mem_sequence<race<task(A), task(B)>, race<task(B), task(E)>>]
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

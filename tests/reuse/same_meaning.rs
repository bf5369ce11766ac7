//! The same tokens mean the same, inline and named, and whatever the names around them are.

use std::cell::Cell;

use bt_core::prelude::*;

thread_local!(static DRAWS: Cell<u32> = const { Cell::new(0) });

/// 2, 3, 4 and so on.
fn draw() -> u32 {
    DRAWS.replace(DRAWS.get() + 1) + 2
}

/// The initial of each result.
fn results(mut tree: impl Tree<u32>) -> String {
    (0..6).map(|_| format!("{:?}", tree.tick(&mut 0)).remove(0)).collect()
}

struct Countdown(i32);

impl<C> Task<C> for Countdown {
    fn tick(&mut self, _: &mut C) -> Status {
        self.0 -= 1;
        if self.0 > 0 { Status::Running } else { Status::Success }
    }
}

macro_rules! means {
    ($($test:ident: [$($tree:tt)*] => $results:literal;)*) => {$(
        #[test]
        fn $test() {
            bt! { struct Named for u32 = $($tree)*; }
            DRAWS.set(0);
            assert_eq!(results(Named::new()), $results);
            DRAWS.set(0);
            assert_eq!(results(bt!(for u32 = $($tree)*)), $results);
        }
    )*};
}

means! {
    an_expression_is_evaluated_once: [wait_ticks<{ draw() }>] => "RRSRRS";
    a_closure_is_called_each_time: [wait_ticks<{ |_| draw() }>] => "RRRRRR";
    a_value_is_drawn_on_each_entry: [with<n: u32, from(|_| draw()), wait_ticks<n>>] => "RRSRRR";
    a_task_that_uses_a_value_is_built_anew: [with<n: i32, from(|_| 2), task(Countdown(*n))>] => "RSRSRS";
    a_parameter_of_a_closure_is_not_the_value:
        [with<n: i32, from(|_| 9), task(Countdown([1].map(|n| n + 1)[0]))>] => "RSSSSS";
    nor_is_a_local_variable: [with<n: i32, from(|_| 9), task(Countdown({ let n = draw(); n as i32 }))>] => "RSSSSS";
    nor_is_a_field: [with<start: i32, from(|_| 9), task(Countdown((2..3).start))>] => "RSSSSS";
    a_value_may_begin_as_none:
        [with<path: Option<u32>, from(|_| None), sequence<act(|_| *path = Some(3)), cond(|_| *path == Some(3))>>] => "SSSSSS";
}

#[test]
fn a_function_may_be_made_if_it_keeps_no_state() {
    fn above(limit: u32) -> impl Fn(&u32) -> bool {
        move |number| *number > limit
    }
    bt! { struct Named for u32 = with<limit: u32, from(|_| 3), cond(above(*limit))>; }
    assert_eq!([Named::new().tick(&mut 3), Named::new().tick(&mut 4)], [Status::Failure, Status::Success]);
}

#[test]
fn an_inline_tree_keeps_a_function_with_state() {
    fn after(mut calls: u32) -> impl FnMut(&mut u32) -> bool {
        move |_| {
            calls = calls.saturating_sub(1);
            calls == 0
        }
    }
    assert_eq!(results(bt!(act(after(3)))), "FFSSSS");
}

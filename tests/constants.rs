//! Which named trees can be built in a constant.

use std::cell::RefCell;

use bt_core::prelude::*;
use bt_core::{Children, Composite};

type Log = Vec<String>;

/// Logs what it holds, and succeeds.
#[derive(Clone, Debug)]
struct Say<T>(T);

impl<T: std::fmt::Debug> Task<Log> for Say<T> {
    fn tick(&mut self, log: &mut Log) -> Status {
        log.push(format!("{:?}", self.0));
        Status::Success
    }
}

impl Say<u8> {
    const NINE: Self = Self(9);

    const fn twice(number: u8) -> Self {
        Self(2 * number)
    }
}

/// Ticks only that child.
struct Only {
    child: usize,
}

impl Composite<Log> for Only {
    fn tick<H: Children<Log>>(&mut self, children: &mut H) -> Status {
        children.tick(self.child)
    }
}

/// What `tree` logs in its one tick.
fn said(mut tree: impl Tree<Log>) -> String {
    let mut log = Log::new();
    assert_eq!(tree.tick(&mut log), Status::Success);
    log.join(" ")
}

#[test]
fn literals_and_constants() {
    const SEVEN: u8 = 7;
    bt! {
        struct Guard for Log = mem_sequence<
            task(Say(1_u8) as Say<u8>),
            task(Say(-2.5) as Say<f64>),
            task(Say("post") as Say<&'static str>),
            task(Say(true) as Say<bool>),
            task(Say(SEVEN) as Say<u8>),
            task(Say(u8::MAX) as Say<u8>),
            task(Say::NINE as Say<u8>),
        >;
    }
    const AI: Guard = Guard::new();
    assert_eq!(said(AI), r#"1 -2.5 "post" true 7 255 9"#);
}

#[test]
fn structs_tuples_and_arrays_of_parameters() {
    bt! {
        struct Guard(post: u8, child: usize) for Log = custom<rule(Only { child: *child }),
            failure,
            mem_sequence<
                task(Say((*post, 'x')) as Say<(u8, char)>),
                task(Say([*post, 2]) as Say<[u8; 2]>),
                task(Say([*post; 3]) as Say<[u8; 3]>),
                task(Say(Some(*post)) as Say<Option<u8>>),
            >,
        >;
    }
    const AI: Guard = Guard::new(4, 1);
    assert_eq!(said(AI), "(4, 'x') [4, 2] [4, 4, 4] Some(4)");
}

#[test]
fn subtrees_of_the_same_macro_in_any_order() {
    bt! {
        struct Round(post: u8) for Log = mem_sequence<tree(Visit::new(*post)), tree(Visit::new(0))>;
        struct Guard for Log = tree(Round::new(3));
        struct Visit(post: u8) for Log = task(Say(*post) as Say<u8>);
    }
    const AI: Guard = Guard::new();
    assert_eq!(said(AI), "3 0");
}

#[test]
fn code_that_runs_in_a_tick_need_not_be_constant() {
    bt! {
        struct Guard for Log = with<name: String, from(|_| "post".to_owned()), mem_sequence<
            act(|log| log.push(name.to_uppercase())),
            task(Say(name.len()) as Say<usize>),
        >>;
    }
    const AI: Guard = Guard::new();
    assert_eq!(said(AI), "POST 4");
}

#[test]
fn const_struct_vouches_for_a_function() {
    bt! {
        const struct Plain for Log = task(Say::twice(1) as Say<u8>);
        pub const struct Public for Log = task(Say::twice(2) as Say<u8>);
        /// Has a comment and a derive.
        #[derive(Clone)]
        pub(crate) const struct Derived(post: u8) for Log = task(Say::twice(*post) as Say<u8>);
        struct Guard for Log = mem_sequence<tree(Plain::new()), tree(Public::new()), tree(Derived::new(3))>;
    }
    const AI: Guard = Guard::new();
    assert_eq!(said(AI), "2 4 6");
}

#[test]
fn other_trees_are_built_at_run_time() {
    fn greeting() -> Say<String> {
        Say("hello".into())
    }
    bt! {
        struct Guard for Log = tree(Round::new());
        struct Round for Log = mem_sequence<tree(Called::new()), tree(Nested::new())>;
        struct Called for Log = task(greeting() as Say<String>);
        struct Nested for Log = task(Say((1_u8, vec![2_u8])) as Say<(u8, Vec<u8>)>);
        struct Beside for Log = task(Say(3_u8) as Say<u8>);
    }
    const BESIDE: Beside = Beside::new();
    assert_eq!(said(Guard::new()), r#""hello" (1, [2])"#);
    assert_eq!(said(BESIDE), "3");
}

#[test]
fn a_call_may_hide_behind_a_cast_or_a_coercion() {
    bt! {
        struct Cast(post: u8) for Log = task(Say(*post as usize + "ab".to_owned().len()) as Say<usize>);
        struct Coerced(name: &'static String) for Log = task(Say::<&str>(*name) as Say<&'static str>);
    }
    assert_eq!(said(Cast::new(1)), "3");
    assert_eq!(said(Coerced::new(Box::leak(Box::new("Ann".into())))), r#""Ann""#);
}

#[test]
fn parameters_may_own_memory_and_hold_cells() {
    bt! {
        struct Guard(route: RefCell<Vec<u8>>, name: String, post: u8) for Log = mem_sequence<
            act(|log| log.push(format!("{name} {:?}", route.borrow_mut().pop()))),
            task(Say(*post) as Say<u8>),
        >;
        struct Crier(name: String) for Log = task(Say(name.clone()) as Say<String>);
    }
    assert_eq!(said(Guard::new(RefCell::new(vec![1, 2]), "Ann".into(), 3)), "Ann Some(2) 3");
    assert_eq!(said(Crier::new("Bob".into())), r#""Bob""#);
}

use bt_core::prelude::*;

use crate::frame::{Doing, Frame, Worker, alarm, logged, play};

/// Trees that know their context only by a trait.
mod library {
    use bt_core::prelude::*;

    pub trait Voice {
        fn say(&mut self, word: &str);
    }

    pub fn chant<C: Voice>(word: &'static str, times: u32) -> impl Tree<C> {
        bt!(repeat<times, act(move |ctx: &mut C| ctx.say(word))>)
    }

    bt! { pub struct Greet(word: String) for impl Voice = act(|ctx| ctx.say(word)); }
}

impl library::Voice for Frame<'_> {
    fn say(&mut self, word: &str) {
        self.note(word);
    }
}

impl library::Voice for String {
    fn say(&mut self, word: &str) {
        self.push_str(word);
    }
}

#[test]
fn a_function_returns_a_tree_for_any_context_with_a_trait() {
    let (mut tree, mut said) =
        (bt!(mem_sequence<tree(library::chant("a", 2)), tree(library::chant("b", 1))>), String::new());
    while tree.tick(&mut said).is_running() {}
    assert_eq!(said, "aab");
}

#[test]
fn a_named_tree_over_a_trait_serves_several_contexts() {
    let (mut tree, mut said) = (library::Greet::new("hi".into()), String::new());
    tree.tick(&mut said);
    assert_eq!(said, "hi");
    assert_eq!(play(&mut tree, "."), "hi S");
}

#[test]
fn parameters_reach_conditions_counts_tasks_and_subtrees() {
    bt! {
        struct Shift(brave: bool, breaks: u32, job: &'static str) for Frame<'_> = selector<
            guard<cond(|frame| frame.alarm && *brave), task(Doing(job))>,
            mem_sequence<wait_ticks<breaks>, tree(Worker::new(job))>,
        >;
    }
    assert_eq!(play(&mut Shift::new(true, 1, "dig"), ".A"), "R / +dig dig R");
    assert_eq!(play(&mut Shift::new(false, 2, "sow"), "AAA"), "R / R / hello +sow sow R");
}

#[test]
fn two_uses_of_a_subtree_share_nothing() {
    let mut tree = bt!(if_else<cond(alarm), tree(Worker::new("dig")), tree(Worker::new("sow"))>);
    assert_eq!(play(&mut tree, "A.A"), "hello +dig dig R / !dig hello +sow sow R / !sow +dig dig R");
}

fn at_work() -> Worker {
    let mut worker = Worker::new("dig");
    assert_eq!(play(&mut worker, "."), "hello +dig dig R");
    worker
}

#[test]
fn a_halt_reaches_a_subtree_that_came_in_running() {
    let mut unticked = bt!(invert<tree(at_work())>);
    assert_eq!(logged(false, |frame| unticked.halt(frame)), "!dig");
    assert_eq!(play(&mut unticked, "."), "+dig dig R");

    let mut elsewhere = bt!(selector<task(Doing("rest")), tree(Box::new(at_work()))>);
    assert_eq!(play(&mut elsewhere, "."), "+rest rest R");
    assert_eq!(logged(false, |frame| elsewhere.halt(frame)), "!rest !dig");
    assert_eq!(logged(false, |frame| elsewhere.halt(frame)), "");
}

#[test]
fn a_reset_reaches_a_subtree_that_came_in_running() {
    let mut worker = at_work();
    let mut outer = bt!(mem_sequence<task(Doing("rest")), all<tree(bt!(invert<tree(&mut worker)>)), running>>);
    assert_eq!(play(&mut outer, "."), "+rest rest R");
    assert_eq!(logged(false, |frame| outer.reset(frame)), "!rest !dig");
    assert_eq!(play(&mut worker, "."), "hello +dig dig R");
}

#[test]
fn a_subtree_that_came_in_running_goes_on() {
    assert_eq!(play(&mut bt!(mem_sequence<wait_ticks<1>, tree(at_work())>), ".."), "R / dig R");
}

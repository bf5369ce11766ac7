//! A named tree's parameters, from outside and from its leaves.

use bt_core::prelude::*;

struct Step(u32);

impl Task<u32> for Step {
    fn tick(&mut self, at: &mut u32) -> Status {
        *at += self.0;
        Status::Success
    }
}

bt! {
    #[derive(Clone, Default)]
    struct Walk(speed: u32, mut steps: u32) for u32 = act(|at| (*at, *steps) = (*at + *speed, *steps + 1));

    struct Stored(speed: u32, name: &'static str) for u32 = task(Step(*speed));
    struct Rebuilt(mut speed: u32) for u32 = task(Step(*speed));
}

#[test]
fn they_are_read_and_changed_as_fields() {
    let (mut tree, mut at) = (Walk::new(1, 0), 0);
    tree.tick(&mut at);
    tree.speed = 10;
    tree.tick(&mut at);
    tree.reset(&mut at);
    assert_eq!((at, tree.speed, tree.steps), (11, 10, 2));
}

#[test]
fn their_defaults_make_the_default_tree() {
    let tree = Walk::default();
    assert_eq!((tree.speed, tree.steps), (0, 0));
}

#[test]
fn one_that_a_stored_task_was_built_from_can_be_read() {
    let mut tree = Stored::new(3, "old");
    tree.name = "new";
    assert_eq!((tree.speed, tree.name), (3, "new"));
}

#[test]
fn a_task_that_uses_a_mut_one_is_built_on_each_entry() {
    let (mut tree, mut at) = (Rebuilt::new(1), 0);
    tree.tick(&mut at);
    tree.speed = 10;
    tree.tick(&mut at);
    assert_eq!(at, 11);
}

#[test]
fn they_are_as_visible_as_their_tree() {
    mod library {
        bt_core::bt! { pub struct Nap(ticks: u32) for () = wait_ticks<ticks>; }
    }
    let mut tree = library::Nap::new(5);
    tree.ticks = 0;
    assert_eq!(tree.tick(&mut ()), Status::Success);
}

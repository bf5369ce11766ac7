//! Subtrees that come from other modules and crates.

use bt_facade::ai::prelude::*;
use bt_facade::{Health, Potion, rest, twice};

struct Orc<'a>(&'a mut u32);

impl Health for Orc<'_> {
    fn health(&mut self) -> &mut u32 {
        self.0
    }
}

mod tactics {
    use super::{Health, Tree, bt, rest};

    pub fn recover<C: Health>(below: u32) -> impl Tree<C> {
        bt!(mem_sequence<act(move |patient: &mut C| *patient.health() < below), tree(rest(1))>)
    }
}

#[test]
fn generic_subtrees_serve_any_context() {
    fn health_by_tick<C: Health>(patient: &mut C) -> [u32; 6] {
        let mut tree = bt!(mem_sequence<tree(twice(tactics::recover(15))), tree(Potion::new())>);
        [(); 6].map(|()| {
            tree.tick(patient);
            *patient.health()
        })
    }
    assert_eq!(health_by_tick(&mut 0), [0, 10, 10, 30, 30, 30]);
    assert_eq!(health_by_tick(&mut Orc(&mut 10)), [10, 20, 20, 20, 20, 20]);
}

#[test]
fn a_named_tree_takes_unsized_contexts_if_it_says_so() {
    bt! { struct Sip for impl Health + ?Sized = act(|patient| *patient.health() += 1); }
    let mut health = 0_u32;
    Sip::new().tick(&mut health as &mut dyn Health);
    assert_eq!(health, 1);
}

#[test]
fn a_subtree_keeps_the_file_that_it_was_written_in() {
    let mut files = Vec::new();
    bt!(for u32 = invert<tree(rest::<u32>(1))>).for_each_node(&mut |node| files.push(node.file.contains("facade")));
    assert_eq!(files, [false, false, true, true, true]);
}

//! Subtrees that are built on entry.

use bt_core::DynTree;

use crate::stage::*;

bt! {
    struct Eight for Stage = mem_sequence<task(A), task(A), task(A), task(A), task(A), task(A), task(A), task(A)>;
}

macro_rules! doubled {
    ([$($nodes:tt)*]) => { bt! { struct Many for Stage = mem_sequence<$($nodes)* tree(Eight::new())>; } };
    ([$($nodes:tt)*] $_:tt $($more:tt)*) => { doubled!([$($nodes)* $($nodes)*] $($more)*); };
}

doubled!([task(A), task(A), task(A),] 6 12 24 48 96);

#[test]
fn each_task_of_a_large_one_counts_as_polled() {
    fn finishes(mut tree: impl Tree<Stage>) {
        let stage = &mut Stage::new("a=S");
        assert_eq!([(); 2].map(|()| tree.tick(stage)), [Status::Running, Status::Success]);
    }
    finishes(bt!(for Stage = sequence<tree(|_| Many::new()), wait_ticks<1>>));
    finishes(bt!(for Stage = sequence<tree(|_| Box::new(Many::new()) as Box<dyn DynTree<Stage>>), wait_ticks<1>>));
}

//! Subtrees that are built on entry, and the results of subtrees and tasks.

use bt_core::prelude::*;
use bt_core::{Probe, Recorder};
use serde::{Deserialize, Serialize};

#[derive(Default)]
struct Unit {
    enemy: u32,
    is_scared: bool,
    hits: Vec<u32>,
}

fn nearest(unit: &mut Unit) -> u32 {
    unit.enemy
}

/// Counts down, and finds ten times what it began with.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Search {
    left: u32,
    found: u32,
}

impl Task<Unit> for Search {
    fn tick(&mut self, _: &mut Unit) -> Status {
        (self.left, self.found) = (self.left - 1, self.found + 10);
        if self.left == 0 { Status::Success } else { Status::Running }
    }
}

bt! {
    #[derive(Clone, Copy, Serialize, Deserialize)]
    struct Attack(target: u32) for Unit = repeat<2, act("hit", |unit| unit.hits.push(*target))>;

    #[derive(Clone, Copy, Serialize, Deserialize)]
    struct FromValue for Unit = with<target: u32, from(nearest), tree(Attack::new(*target))>;

    #[derive(Clone, Copy, Serialize, Deserialize)]
    struct FromContext for Unit = tree(|unit| Attack::new(unit.enemy));

    #[derive(Clone, Copy, Serialize, Deserialize)]
    struct Choose(mut choice: u32) for Unit = mem_sequence<wait_ticks<1>, act(|unit| *choice += unit.enemy)>;

    #[derive(Clone, Copy, Serialize, Deserialize)]
    struct Chosen for Unit = with<target: u32, from(|_| 100), mem_sequence<
        tree(Choose::new(*target), out(target = choice)),
        act(|unit| unit.hits.push(*target)),
    >>;

    #[derive(Clone, Copy, Serialize, Deserialize)]
    struct Searched for Unit = with<found: u32, from(|_| 0), mem_sequence<
        task(Search { left: 2, found: 0 }, out(found)),
        act(|unit| unit.hits.push(*found)),
    >>;

    enum Order for Unit { Attack, Chosen }
}

/// The hits of four ticks, in each of which another enemy is nearest.
fn hits(mut tree: impl Tree<Unit>) -> Vec<u32> {
    let mut unit = Unit::default();
    for enemy in 1..=4 {
        unit.enemy = enemy;
        tree.tick(&mut unit);
    }
    unit.hits
}

#[test]
fn a_subtree_keeps_the_arguments_of_its_entry() {
    let expected = [1, 1, 3, 3];
    assert_eq!(hits(FromValue::new()), expected);
    assert_eq!(hits(FromContext::new()), expected);
    assert_eq!(hits(bt!(with<target: u32, from(nearest), tree(Attack::new(*target))>)), expected);
    assert_eq!(hits(bt!(tree(|unit: &Unit| Attack::new(unit.enemy)))), expected);
    assert_eq!(hits(bt!(for Unit = tree(|unit| Order::from(Attack::new(unit.enemy))))), expected);
}

#[test]
fn an_inline_subtree_sees_the_values_around_it() {
    let tree = bt!(for Unit = with<target: u32, from(nearest), tree(bt!(for Unit = repeat<target, act(|unit| unit.hits.push(*target))>))>);
    assert_eq!(hits(tree), [1, 2, 2, 4]);
}

#[test]
fn a_subtree_gives_its_result() {
    assert_eq!(hits(Chosen::new()), [102, 104]);
    let inline = bt!(for Unit = with<choice: u32, from(|_| 0), mem_sequence<
        tree(Choose::new(7), out(choice)),
        act(|unit| unit.hits.push(*choice)),
    >>);
    assert_eq!(hits(inline), [9, 11]);
}

#[test]
fn a_task_gives_its_result() {
    assert_eq!(hits(Searched::new()), [20, 20]);
    let inline = bt!(for Unit = with<goal: u32, from(|_| 0), mem_sequence<
        task(|unit| Search { left: unit.enemy, found: 1 }, out(goal = found)),
        act(|unit| unit.hits.push(*goal)),
    >>);
    assert_eq!(hits(inline), [11, 21]);
}

#[test]
fn a_halt_gives_no_result() {
    bt! {
        struct Wary(mut found: u32) for Unit =
            guard<cond(|unit| !unit.is_scared), task(Search { left: 3, found: 0 }, out(found))>;
    }
    let (mut tree, mut unit) = (Wary::new(5), Unit::default());
    tree.tick(&mut unit);
    unit.is_scared = true;
    assert_eq!((tree.tick(&mut unit), tree.found), (Status::Failure, 5));
    unit.is_scared = false;
    while tree.tick(&mut unit).is_running() {}
    assert_eq!(tree.found, 30);
}

#[test]
fn a_result_need_not_be_clone() {
    struct Route(Vec<u32>);

    impl Task<Unit> for Route {
        fn tick(&mut self, unit: &mut Unit) -> Status {
            self.0.extend([unit.enemy; 2]);
            Status::Success
        }
    }

    bt! {
        struct March for Unit = with<path: Vec<u32>, from(|_| Vec::new()), mem_sequence<
            task(Route(Vec::new()), out(path = 0)),
            for_each<step: u32, from(path), act(|unit| unit.hits.push(*step))>,
        >>;
    }
    assert_eq!(hits(March::new()), [1, 1, 3, 3]);
}

#[test]
fn a_call_is_copied_and_saved_half_way() {
    fn check<T: Tree<Unit> + Copy + Send + Serialize + serde::de::DeserializeOwned>(mut tree: T) {
        tree.tick(&mut Unit { enemy: 9, ..Unit::default() });
        let from_json: T = serde_json::from_str(&serde_json::to_string(&tree).unwrap()).unwrap();
        let from_bytes: T = postcard::from_bytes(&postcard::to_allocvec(&tree).unwrap()).unwrap();
        assert_eq!([hits(from_json), hits(from_bytes)], [hits(tree), hits(tree)]);
    }
    check(FromValue::new());
    check(FromContext::new());
    check(Chosen::new());
    check(Searched::new());
}

#[test]
fn a_call_does_not_allocate() {
    let (mut tree, mut unit) = (Chosen::new(), Unit { hits: Vec::with_capacity(9), ..Unit::default() });
    assert_eq!(allocation_counter::measure(|| (0..4).for_each(|_| _ = tree.tick(&mut unit))).count_total, 0);
}

#[test]
fn observers_see_into_a_call() {
    let (mut tree, mut watchers) = (FromValue::new(), (Recorder::new(9), Probe::new()));
    assert!(format!("{tree:?}").contains("hit"), "{tree:?}");
    tree.tick_with(&mut Unit::default(), &mut watchers);
    assert_eq!(watchers.1.take_trace(), r#""hit":S"#);
    assert!(watchers.0.active_path().contains("repeat<2>"), "{}", watchers.0.active_path());
}

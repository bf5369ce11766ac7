//! Trees and their parts pass through a user's `macro_rules!`, as every kind of fragment.

use core::time::Duration;

use bt_facade::ai::prelude::*;

fn small(count: &u32) -> bool {
    *count < 10
}

fn add(count: &mut u32) {
    *count += 1;
}

#[derive(Clone, Copy)]
struct Add(u32);

impl Task<u32> for Add {
    fn tick(&mut self, count: &mut u32) -> Status {
        *count += self.0;
        Status::Success
    }
}

/// The count once the tree has finished.
fn total(mut tree: impl Tree<u32>) -> u32 {
    let mut count = 0;
    assert!((0..99).any(|_| !tree.tick(&mut count).is_running()));
    count
}

/// The total of the tree, which must be the same in both forms.
macro_rules! total {
    ($($tree:tt)*) => {{
        bt! { struct Named for u32 = $($tree)*; }
        assert_eq!(total(Named::new()), total(bt!($($tree)*)));
        total(Named::new())
    }};
}

#[test]
fn leaves_as_expressions_paths_and_names() {
    macro_rules! with_leaves {
        ($test:expr, $action:path, $name:ident, $task:expr) => {
            total!(sequence<cond($test), act($action), act($name), task($task), cond(!$test), act(add)>)
        };
    }
    assert_eq!(with_leaves!(small, self::add, add, Add(10)), 13);
    assert_eq!(with_leaves!(|count: &u32| *count < 10, add, add, Add(1)), 3);
}

#[test]
fn parameters_as_literals_expressions_and_blocks() {
    const THREE: u8 = 3;
    macro_rules! with_rounds {
        ($label:literal, $literal:literal, $expression:expr, $block:block) => {
            total!(repeat<$label, $literal, repeat<$expression, repeat<$block, repeat<{ $expression * 2 }, act($label, add)>>>>)
        };
    }
    assert_eq!(with_rounds!("label", 2, 1 + 1, { 1 }), 16);
    assert_eq!(with_rounds!("label", 1, THREE, { THREE }), 54);
    assert_eq!(with_rounds!("label", 1, 1, { 5 }), 10);
}

#[test]
fn durations_as_literals_and_expressions() {
    macro_rules! pause {
        ($literal:literal, $expression:expr) => {
            bt!(parallel<wait<$literal>, wait<$expression>>)
        };
    }
    let mut tree = pause!(1.5s, Duration::from_secs(2));
    let results = [0, 1999, 2000].map(|millis| tree.tick(&mut Duration::from_millis(millis)));
    assert_eq!(results, [Status::Running, Status::Running, Status::Success]);
}

#[test]
fn nodes_as_keywords_types_and_repetitions() {
    macro_rules! list {
        ($kind:ident: $($action:expr),*) => { total!($kind<$(act($action)),*>) };
    }
    macro_rules! twice {
        ($node:ty) => { total!(repeat<2, $node>) };
    }
    assert_eq!(list!(sequence: add, add, add, add), 4);
    assert_eq!(list!(selector: add, add), 1);
    assert_eq!(twice!(sequence<act(add), wait_ticks<0>, act(add)>), 4);
}

#[test]
fn patterns_and_bindings() {
    macro_rules! matching {
        ($pattern:pat, $name:ident: $type:ty, $action:expr) => {
            total!(with<$name: $type, from(|_: &mut u32| 7), switch<on(|count: &u32| *count),
                case<$pattern, act($action)>,
                case<_, failure>,
            >>)
        };
    }
    assert_eq!(matching!(0 | 1, bonus: u32, |count: &mut u32| *count += *bonus), 7);
    assert_eq!(matching!(1.., bonus: u32, |count: &mut u32| *count += *bonus), 0);
}

#[test]
fn items() {
    macro_rules! define {
        ($(#[$attribute:meta])* $visibility:vis $name:ident($parameter:ident: $type:ty), $context:ty, $task:ty) => {
            bt! {
                $(#[$attribute])*
                $visibility struct $name($parameter: $type) for $context = repeat<$parameter, task(Add(2) as $task)>;
                $(#[$attribute])*
                $visibility enum Any for $context { $name }
            }
        };
    }
    define!(#[derive(Clone, Copy)] pub(crate) Adder(rounds: u8), u32, Add);
    assert_eq!(total(Any::from(Adder::new(3))), 6);
}

#[test]
fn a_macro_of_another_crate() {
    let step = 5;
    assert_eq!(total(bt!(repeat<3, tree(bt_facade::one_shot!(act(|count: &mut u32| *count += step)))>)), 5);
}

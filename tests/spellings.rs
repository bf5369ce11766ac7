//! The many ways to write a valid tree. Each is compiled in the inline and the named form, and ticked.

use core::time::Duration;
use std::collections::HashMap;

use bt_core::prelude::*;

#[derive(Default)]
struct Game {
    health: u32,
    log: String,
}

impl Game {
    fn heal(&mut self) {
        self.log.push('h');
    }
}

impl Clock for Game {
    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

impl Random for Game {
    fn next_u32(&mut self) -> u32 {
        0
    }
}

#[derive(Default)]
struct Say {
    letter: char,
}

impl Say {
    fn new() -> Self {
        Self { letter: 's' }
    }
}

impl Task<Game> for Say {
    fn tick(&mut self, game: &mut Game) -> Status {
        game.log.push(self.letter);
        Status::Success
    }
}

const ONE: u32 = 1;

fn yes(_: &Game) -> bool {
    true
}

fn same_size<A, B>(_: &Game) -> bool {
    size_of::<A>() == size_of::<B>()
}

fn health(game: &Game) -> u32 {
    game.health
}

fn a(game: &mut Game) {
    game.log.push('a');
}

fn b(game: &mut Game) {
    game.log.push('b');
}

/// The log of one tick with a health of 5.
fn log_of(mut tree: impl Tree<Game>) -> String {
    let mut game = Game { health: 5, ..Game::default() };
    tree.tick(&mut game);
    game.log
}

macro_rules! assert_log {
    ($log:literal, $($tree:tt)*) => {{
        bt! { struct Named for Game = $($tree)*; }
        assert_eq!([log_of(Named::new()), log_of(bt!($($tree)*))], [$log; 2]);
    }};
}

#[test]
fn brackets_that_touch() {
    assert_log!("a", selector<sequence<cond(yes), invert<invert<act(a)>>>>);
    assert_log!("a", <<selector<act(a)>>>);
    assert_log!("a", mem_sequence<wait<<Duration>::ZERO>, act(a)>);
    assert_log!("a", sequence::<cond(yes), act(a)>);
}

#[test]
fn comments_labels_and_trailing_commas() {
    assert_log!("ab", mem_sequence<"top", /* why */ cond("c", yes,),
        /// A doc comment.
        act<"a">(a,), // why
        success<"s">, wait<"w", 0s,>, repeat<"r", 1, act(b),>,
    >,);
    assert_log!("a", random_selector<"r", weight<"w", 3, act(a),>,>);
    assert_log!("a", utility<"u", margin = 0.1, score<"s", health, act(a),>,>);
    assert_log!("a", switch<"s", on(health,), case<"c", 5, act(a),>, case<_, act(b),>,>);
}

#[test]
fn paths_with_arguments() {
    assert_log!("hs", sequence<
        cond(same_size::<Vec<u8>, Vec<Vec<u8>>>),
        cond(!crate::same_size::<u8, u16>),
        act(<Game>::heal),
        task(<Say>::new()),
    >);
}

#[test]
fn closures_with_angle_brackets_and_commas() {
    assert_log!("a", sequence<
        cond(|game| game.health < 6 && game.health >> 1 > 1),
        cond(|_| <HashMap<u8, u8> as Default>::default().is_empty()),
        cond(|&Game { health, .. }| health > 1),
        act(move |_: &mut Game| -> Result<(), Vec<u8>> { Ok(()) }),
        act(a),
    >);
}

#[test]
fn scores() {
    assert_log!("b", utility<
        score<|game: &Game| u8::from(game.health > 3), act(a)>,
        score<|game| -> f32 { game.health as f32 }, sequence<cond(yes), act(b)>>,
        score<|game| (0..game.health).take(2).sum::<u32>(), act(a)>,
        score<{ |game| game.health / 2 }, act(a)>,
        score<-1, act(a)>,
        score<ONE, act(a)>,
    >);
}

#[test]
fn patterns() {
    assert_log!("b", switch<on(health),
        case<0 | 1, act(a)>,
        case<n if n < 3 || n >> 1 > 4, act(a)>,
        case<n @ 3..=5 if n > 4, sequence<cond(yes), act(b)>>,
        case<6.., act(a)>,
        case<_, act(a)>,
    >);
    assert_log!("b", switch<on(|game: &Game| game.log.as_str()), case<"a", act(a),>, case<"label", "", act(b)>, case<_, act(a)>>);
}

#[test]
fn zero_counts() {
    assert_log!(
        "b",
        mem_sequence<
            repeat<0, act(a)>,
            at_least<0, act(a)>,
            wait_ticks<0>,
            selector<retry<0, act(a)>, limit<0, act(a)>, chance<0, act(a)>, act(b)>,
        >
    );
}

#[test]
fn variables_may_share_a_name_with_a_keyword() {
    bt! { struct Named(delay: Duration, limit: u32) for Game = delay<delay, limit<limit, act(a)>>; }
    let (delay, limit) = (Duration::ZERO, 1);
    assert_eq!(log_of(Named::new(delay, limit)), "a");
    assert_eq!(log_of(bt!(delay<delay, limit<limit, act(a)>>)), "a");
}

#[test]
fn a_field_is_no_use_of_a_branch_value_of_its_name() {
    assert_log!("x", with<letter: char, from(|_: &mut Game| 'y'), tree(bt!(task(Say { letter: 'x' })))>);
}

#[test]
fn a_named_tree_reads_the_type_at_the_end_of_a_block() {
    assert_log!(
        "5",
        task(|game: &Game| {
            let digit = game.health as u8;
            Say { letter: char::from(b'0' + digit) }
        })
    );
}

#[test]
fn nodes_from_macro_fragments() {
    macro_rules! nodes {
        ($word:ident, $path:path, $ty:ty, $expr:expr, $meta:meta, $stmt:stmt) => {
            assert_log!("abab", $word<$path<$ty>, $expr, $meta, $stmt>)
        };
    }
    nodes!(sequence, once, sequence<cond(yes), act(a)>, act(b), act(a), act(b));
}

#[test]
fn code_and_parameters_from_macro_fragments() {
    macro_rules! parts {
        ($label:literal, $time:literal, $minus:literal, $count:expr, $block:block, $test:path, $score:expr, $pattern:pat, $task:ty) => {
            assert_log!("abs", mem_sequence<$label,
                cond($label, $test),
                wait<$time>,
                wait<$block>,
                repeat<$count, utility<score<$minus, act(b)>, score<$score, act(a)>>>,
                switch<on(health), case<$pattern, act(b)>, case<_, act(a)>>,
                task($task::new()),
            >)
        };
    }
    parts!("label", 0s, -1, 2 - ONE, { Duration::ZERO }, crate::yes, |game| game.health, 4 | 5, Say);
}

#[test]
fn items_from_macro_fragments() {
    macro_rules! items {
        ($(#[$attribute:meta])* $visibility:vis $name:ident, $context:ty, $lifetime:lifetime) => {
            bt! {
                $(#[$attribute])* $visibility struct $name(text: &$lifetime str) for $context =
                    act(|game| game.log.push_str(text));
                $visibility enum Either for $context { $name }
            }
        };
    }
    items!(#[derive(Clone)] Echo, Game, 'static);
    assert_eq!(log_of(Either::from(Echo::new("hi").clone())), "hi");
}

#[test]
fn a_negated_fragment_can_be_negated_again() {
    macro_rules! unless {
        ($test:expr) => {
            bt!(sequence<cond(!$test), act(a)>)
        };
    }
    assert_eq!(log_of(unless!(!yes)), "a");
}

#[test]
#[allow(non_camel_case_types, dead_code)]
fn items_may_have_the_names_of_generated_variables() {
    struct ctx;
    struct scope;
    struct context;
    struct env;
    struct value;
    bt! { struct Named for Game = act(a); }
    assert_eq!(log_of(bt!(switch<on(yes), case<true, act(a)>, case<false, act(b)>>)), "a");
    assert_eq!(log_of(bt!(for Game = sequence<act(Game::heal), act(a)>)), "ha");
    assert_eq!(log_of(bt!(sequence<cond(yes), tree(Named::new())>)), "a");
}

#[test]
fn lists_that_are_written_in_place() {
    const LETTERS: [char; 2] = ['c', 'd'];
    assert_log!("acev", eager_sequence<
        for_each<it: char, from(['a', 'b']), act(|game: &mut Game| game.log.push(*it))>,
        for_each<it: char, from(LETTERS), act(|game: &mut Game| game.log.push(*it))>,
        for_each<it: char, from('e'..='f'), act(|game: &mut Game| game.log.push(*it))>,
        for_each<it: String, from(vec!["v".to_owned()]), act(|game: &mut Game| game.log.push_str(it))>,
    >);
}

#[test]
fn a_function_that_makes_the_leaf() {
    fn make() -> impl Fn(&mut Game) {
        a
    }
    assert_log!("a", act(make()));
}

#[test]
fn a_source_that_only_looks_at_a_written_context() {
    bt! { struct Named for Game = with<n: u32, from(health), repeat<{ *n - 4 }, act(a)>>; }
    assert_eq!(log_of(Named::new()), "a");
    assert_eq!(log_of(bt!(for Game = with<n: u32, from(health), repeat<{ *n - 4 }, act(a)>>)), "a");
}

#[test]
fn a_variant_from_another_module() {
    mod other {
        bt_core::bt! { pub(super) struct Tell for super::Game = act(super::a); }
    }
    bt! { enum Any for Game { other::Tell } }
    assert_eq!(log_of(Any::Tell(other::Tell::new())), "a");
}

#[test]
fn a_node_or_a_variant_may_have_a_cfg() {
    bt! {
        struct Counts for u32 = sequence<
            #[cfg(test)] act(|count| *count += 1),
            #[cfg(not(test))] act(does_not_exist),
            #[cfg(test)] #[cfg(any())] sequnce<act(nor_this)>,
            /// With a comment.
            #[cfg(all(test, not(any())))]
            switch<on(|count| *count), #[cfg(any())] case<1, failure>, case<_, act(|count| *count += 10)>>,
        >;

        #[cfg(any())]
        struct Absent for u32 = failure;

        enum Any for u32 { #[cfg(test)] Counts, #[cfg(any())] Absent }
    }
    let (mut count, step) = (0, 100);
    Any::from(Counts::new()).tick(&mut count);
    bt!(for u32 = sequence<#[cfg(any())] failure, #[cfg(test)] act(|count| *count += step)>).tick(&mut count);
    assert_eq!(count, 111);
}

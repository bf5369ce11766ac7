//! Named trees that take trees, tasks and other generics.

use bt_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::frame::*;

bt! {
    #[derive(Clone, Copy, Serialize, Deserialize)]
    struct Telegraphed(attack: impl Tree) for Frame<'_> =
        mem_sequence<act(|frame| frame.note("glow")), wait_ticks<1>, tree(attack)>;

    #[derive(Clone, Copy, Serialize, Deserialize)]
    struct Slam(power: u8) for Frame<'_> = repeat<2, act(|frame| frame.note(power))>;

    #[derive(Clone, Copy, Serialize, Deserialize)]
    struct Boss for Frame<'_> = tree(Telegraphed::new(Slam::new(9)));

    #[derive(Clone, Copy, Serialize, Deserialize)]
    struct Feint(attack: impl Tree) for Frame<'_> = tree(Telegraphed::new(Telegraphed::new(attack)));
}

// Another `bt!`, which cannot see how `Telegraphed` is declared.
bt! {
    #[derive(Clone, Copy, Serialize, Deserialize)]
    struct Elsewhere for Frame<'_> = tree(Telegraphed::<Slam>::new(Slam::new(9)));
    struct Cast for Frame<'_> = tree(Telegraphed::new(Slam::new(9)) as Telegraphed<Slam>);
}

const SLAMS: &str = "glow R / 9 R / 9 S";

#[test]
fn a_tree_takes_a_tree() {
    assert_eq!(play(&mut Telegraphed::new(Slam::new(9)), "---"), SLAMS);
    assert_eq!(play(&mut Boss::new(), "---"), SLAMS);
    assert_eq!(play(&mut Elsewhere::new(), "---"), SLAMS);
    assert_eq!(play(&mut Cast::new(), "---"), SLAMS);
    assert_eq!(play(&mut Feint::new(Slam::new(9)), "----"), format!("glow R / {SLAMS}"));
    assert_eq!(play(&mut Telegraphed::new(bt!(for Frame<'_> = cond(alarm))), "-A"), "glow R / S");
}

#[test]
fn it_is_saved_with_that_tree() {
    fn check<T: for<'a> Tree<Frame<'a>> + Copy + Serialize + serde::de::DeserializeOwned>(mut tree: T) {
        play(&mut tree, "--");
        let mut from_json: T = serde_json::from_str(&serde_json::to_string(&tree).unwrap()).unwrap();
        let mut from_bytes: T = postcard::from_bytes(&postcard::to_allocvec(&tree).unwrap()).unwrap();
        assert_eq!([play(&mut from_json, "-"), play(&mut from_bytes, "-")], ["9 S"; 2]);
    }
    check(Telegraphed::new(Slam::new(9)));
    check(Boss::new());
}

#[test]
fn the_child_is_held_once() {
    assert_eq!(size_of::<Boss>(), size_of::<Telegraphed<Slam>>() + 3);
    assert!(size_of::<Telegraphed<Slam>>() <= size_of::<Slam>() + 4);
}

#[test]
fn its_nodes_show() {
    let outline = format!("{:?}", Boss::new());
    assert!(outline.contains("repeat<2>"), "{outline}");
}

#[test]
fn generics_are_written_as_in_rust() {
    bt! {
        struct Bounded<T: Tree<u32>>(attack: T) for u32 = mem_sequence<wait_ticks<1>, tree(attack)>;
        struct Adds<'a, T, const N: usize>(steps: &'a [T; N]) for u32 where T: Copy + Into<u32> =
            repeat<N, act(|sum| *sum += steps.iter().map(|&step| step.into()).sum::<u32>())>;
        struct Anywhere<C>(test: fn(&C) -> bool) for C = cond(|ctx| test(ctx));
        struct Calls(action: impl Fn(&mut u32)) for u32 = act(|sum| action(sum));
        enum Either<T: Tree<u32>> for u32 { Plain(T), Late(Bounded<T>) }
    }
    let (steps, mut sum) = ([1_u8, 2], 0);
    let mut tree = Either::Late(Bounded::new(Adds::new(&steps)));
    while tree.tick(&mut sum).is_running() {}
    Either::Plain(Calls::new(|sum| *sum += 1)).tick(&mut sum);
    assert_eq!(Anywhere::new(|sum| *sum == 7).tick(&mut sum), Status::Success);
}

#[test]
fn a_tree_takes_tasks_and_several_trees() {
    bt! {
        struct Watchful(fight: impl Tree, chore: impl Task) for Frame<'_> =
            selector<guard<cond(alarm), tree(fight)>, task(chore)>;
        struct Twice(attack: impl Tree + Clone) for Frame<'_> = mem_sequence<tree(attack.clone()), tree(attack.clone())>;
    }
    let mut tree = Watchful::new(Twice::new(Slam::new(1)), Doing("dig"));
    assert_eq!(play(&mut tree, "-AAA"), "+dig dig R / 1 !dig R / 1 1 R / 1 S");
}

#[test]
fn the_error_of_a_child_reaches_the_game() {
    bt! {
        struct Careful(child: impl Tree) for u8 -> Result<Status, String> = force_success<tree(child)>;
        struct Breaks for u8 -> Result<Status, &'static str> = act(|_| Err::<(), _>("broken"));
    }
    assert_eq!(Careful::new(Breaks::new()).try_tick(&mut 0), Err("broken".to_owned()));
    assert_eq!(Careful::new(bt!(failure)).try_tick(&mut 0), Ok(Status::Success));
}

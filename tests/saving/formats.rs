//! Trees in containers of every sort, through every format.

use bt_core::prelude::*;
use bt_core::save::Saved;
use serde::{Deserialize, Serialize};

use crate::game::{Game, bytes, from_every_format, saved_trees};
use crate::patch::{Go, greet, no, play, resumed, sword};

bt! {
    #[derive(Clone, Serialize, Deserialize)]
    struct Errand(ticks: u8) for Game = mem_sequence<once<act(sword)>, task(Go::new("a", *ticks))>;
    #[derive(Clone, Serialize, Deserialize)]
    struct Idler for Game = running;
    #[derive(Clone, Serialize, Deserialize)]
    enum Inner for Game { Idler, Errand }
    #[cfg_attr(all(), derive(Clone, Serialize, Deserialize))]
    enum Outer for Game { Idler, Inner }
}

#[test]
fn enums_of_enums_in_a_list_beside_a_crowd() {
    #[derive(Serialize, Deserialize)]
    struct Level {
        trees: Vec<Saved<Outer>>,
        crowd: Crowd,
    }
    let mut trees = vec![Outer::from(Inner::from(Errand::new(3))), Idler::new().into()];
    let (mut crowd, mut games) = (Crowd::new(), vec![Game::default(); 2]);
    crowd.tick(&mut trees, &mut games);
    for Level { trees, mut crowd } in
        from_every_format(&Level { trees: trees.into_iter().map(Saved::from).collect(), crowd })
    {
        let (mut trees, mut games) = (Vec::from_iter(trees.into_iter().map(|tree| tree.0.unwrap())), games.clone());
        crowd.tick(&mut trees, &mut games);
        assert_eq!(games[0].log, ["sword", "+a", "a1", "a2"]);
    }
}

#[test]
fn a_subtree_keeps_its_variant_when_the_enum_gains_one() {
    bt! {
        #[derive(Clone, Serialize, Deserialize)]
        enum More for Game { Spare(Errand), Errand, Idler }
    }
    saved_trees! {
        Old { tree(|_| Inner::from(Errand::new(3))) }
        Current { tree(|_| More::from(Idler::new())) }
    }
    assert_eq!(resumed::<Current>(Old::new(), 1, 3), "a2 R a3 S R");
}

#[test]
fn a_subtree_whose_enum_skips_a_variant() {
    bt! {
        struct Secret for Game = running;
        #[derive(Serialize, Deserialize)]
        enum Partly for Game { Errand, #[serde(skip)] Secret }
        #[derive(Serialize, Deserialize)]
        struct Holder(brain: Partly) for Game = tree(brain);
    }
    assert_eq!(resumed::<Holder>(Holder::new(Errand::new(3).into()), 1, 1), "a2 R");
    let error = serde_json::to_string(&Holder::new(Secret::new().into())).unwrap_err();
    assert!(error.to_string().contains("`#[serde(skip)]`"), "{error}");
}

#[test]
fn a_boxed_subtree_is_matched_by_itself() {
    saved_trees! {
        Longer(ticks: u8) { mem_sequence<act(greet), once<act(sword)>, task(Go::new("a", *ticks))> }
        Old { tree("box", Box::new(Errand::new(2)) as Box<Errand>) }
        Current { selector<cond(no), tree("box", Box::new(Longer::new(2)) as Box<Longer>)> }
    }
    assert_eq!(resumed::<Current>(Old::new(), 1, 2), "a2 S greet +a a1 R");
}

#[test]
fn a_boxed_exit_that_a_takeover_waits_for() {
    saved_trees! {
        Tidy { finally<task(Go::new("x", 3)), running> }
        Both { selector<sequence<cond(|game| !game.time.is_zero()), task(Go::new("b", 9))>, tree(Box::new(Tidy::new()) as Box<Tidy>)> }
    }
    assert_eq!(resumed::<Both>(Both::new(), 2, 3), "x2 R x3 R +b b1 R");
}

#[test]
fn a_tree_that_holds_itself_in_boxes_grows_by_each() {
    bt! {
        #[derive(Serialize, Deserialize)]
        struct Nest(depth: u8) for Game = if_else<cond(|_| *depth == 0), task(Go::new("a", 3)),
            tree(|_| -> Box<Deeper> { Box::new(Deeper::from(Nest::new(depth - 1))) })>;
        #[derive(Serialize, Deserialize)]
        enum Deeper for Game { Nest }
    }
    assert_eq!(resumed::<Nest>(Nest::new(45), 1, 2), "a2 R a3 S");
    let mut tree = Nest::new(45);
    play(&mut tree, &mut Game::default(), 1);
    assert!(bytes(&tree).len() < 45 * 80);
}

#[test]
fn subtrees_do_not_nest_in_the_format() {
    saved_trees!(Shell(inner: impl Tree) { tree(inner) });
    type Four<T> = Shell<Shell<Shell<Shell<T>>>>;
    fn four<T: bt_core::AnyTree>(tree: T) -> Four<T> {
        Shell::new(Shell::new(Shell::new(Shell::new(tree))))
    }
    let mut tree = four(four(Errand::new(3)));
    play(&mut tree, &mut Game::default(), 1);
    let save = serde_json::to_value(&tree).unwrap();
    assert!(save["data"].is_string() && save.as_object().unwrap().len() == 2);
    assert_eq!(resumed::<Four<Four<Errand>>>(tree, 0, 1), "a2 R");
}

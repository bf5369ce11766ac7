//! What the real rust-analyzer answers in a tree. `$` is the cursor. `.ci/editor` installs the server and runs these.

mod client;

use std::collections::BTreeSet;
use std::fs;
use std::time::Instant;

use client::{editor, uri};
use serde_json::Value;

const GAME: &str = "\
use bt_core::prelude::*;
pub struct Me { pub hit_points: u32 }
pub struct Ctx<'a> { pub me: &'a mut Me, pub order: Order }
pub enum Order { Idle, Attack(u64) }
pub struct Walk(pub u32);
impl Task<Ctx<'_>> for Walk { fn tick(&mut self, _: &mut Ctx<'_>) -> Status { Status::Running } }
pub fn is_hurt(ctx: &Ctx<'_>) -> bool { ctx.me.hit_points < 9 }
pub fn attack(_: &mut Ctx<'_>) {}
pub const RELOAD: u32 = 3;
";

/// The file with `tree` in a named tree, an inline one that names its context, and one that does not.
fn forms(tree: &str) -> [String; 3] {
    [
        format!(
            "{GAME}bt! {{ pub struct Ai for Ctx<'_> = {tree}; }}\npub fn play(ctx: &mut Ctx<'_>) -> Status {{ Ai::new().tick(ctx) }}"
        ),
        format!("{GAME}pub fn play(ctx: &mut Ctx<'_>) -> Status {{ bt!(for Ctx<'_> = {tree})\n.tick(ctx) }}"),
        format!(
            "{GAME}pub fn play(ctx: &mut Ctx<'_>) -> Status {{ bt!(selector<cond(is_hurt), {tree}>)\n.tick(ctx) }}"
        ),
    ]
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn offers(file: &str) -> Vec<Value> {
    list(&editor().type_in(file).ask("completion")["items"]).cloned().collect()
}

fn labels(file: &str) -> BTreeSet<String> {
    offers(file)
        .iter()
        .map(|offer| offer["label"].as_str().unwrap().trim_end_matches(['(', '…', ')']).to_owned())
        .collect()
}

/// The line that each definition starts in.
fn definitions(file: &str) -> Vec<String> {
    let line = |place: &Value| {
        let path = place["uri"].as_str().unwrap();
        let text = if path == uri() { file.to_owned() } else { fs::read_to_string(&path["file://".len()..]).unwrap() };
        text.lines().nth(place["range"]["start"]["line"].as_u64().unwrap() as usize).unwrap().trim().to_owned()
    };
    list(&editor().type_in(file).ask("definition")).map(line).collect()
}

/// The line of each diagnostic, and its message.
fn diagnostics(file: &str) -> Vec<(usize, String)> {
    let entry = |it: &Value| (it["range"]["start"]["line"].as_u64().unwrap() as usize, it["message"].to_string());
    list(&editor().type_in(file).ask("diagnostic")["items"]).map(entry).collect()
}

#[test]
#[ignore = "needs rust-analyzer"]
fn code_is_completed() {
    for (tree, wanted) in [
        ("act(|c| c.me.$)", "hit_points"),
        ("act(|c| c.me.hi$)", "hit_points"),
        ("cond(|c| c.$)", "me"),
        ("mem_sequence<act(attack), wait<1s>, act(\"heal\", |c| { attack(c); c.me.$ })>", "hit_points"),
        ("with<n: u32, from(|_| 1), act(|_| n.$)>", "pow"),
        ("with<n: u32, from(|_| 1), task(Walk(n.$))>", "pow"),
        ("with<n: u32, from(|c| c.me.$), act(attack)>", "hit_points"),
        ("with<count: u32, from(|_| 1), wait_ticks<cou$>>", "count"),
        ("switch<on(|c| &c.order), case<Order::Attack(id), cond(|_| id.$)>, case<_, success>>", "pow"),
        ("switch<on(|c| &c.order), case<Order::$, success>>", "Idle"),
        ("utility<score<|c| c.me.$, success>>", "hit_points"),
        ("repeat<{ |c| c.me.$ }, success>", "hit_points"),
        ("repeat<REL$, success>", "RELOAD"),
        ("act(att$)", "attack"),
        ("act($)", "attack"),
        ("task(Wa$)", "Walk"),
        ("invert<act(|c| c.me.$), success>", "hit_points"),
    ] {
        for file in forms(tree) {
            let labels = labels(&file);
            assert!(
                labels.contains(wanted) && !labels.iter().any(|it| it.to_lowercase().starts_with("__bt")),
                "{file}\n{labels:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs rust-analyzer"]
fn the_members_are_those_offered_outside() {
    let outside = labels(&format!("{GAME}fn play(c: &mut Ctx<'_>) {{ _ = |c: &mut Ctx<'_>| c.me.$; }}"));
    assert_eq!(forms("act(|c| c.me.$)").map(|file| labels(&file)), [(); 3].map(|()| outside.clone()));
}

#[test]
#[ignore = "needs rust-analyzer"]
fn a_named_tree_has_its_methods_and_parameters() {
    let file =
        format!("{GAME}bt! {{ struct Ai(speed: f32) for Ctx<'_> = act(attack); }}\nfn play() {{ Ai::new(1.0).$ }}");
    assert!(labels(&file).is_superset(&["speed", "tick", "halt"].map(String::from).into()));
    assert!(labels(&format!("{GAME}fn play() {{ let mut ai = bt!(act(attack)); ai.$ }}")).contains("tick"));
}

#[test]
#[ignore = "needs rust-analyzer"]
fn a_node_is_completed_with_its_docs() {
    for tree in [
        "mem_$",
        "cool$<1s, success>",
        "sequence<act(attack), $>",
        "sequence<$, act(attack)>",
        "repeat<3, $>",
        "invert<$>",
    ] {
        for file in forms(tree) {
            let offers = offers(&file);
            assert!(offers.iter().any(|offer| offer["label"] == "mem_sequence"), "{file}\n{offers:?}");
            for offer in offers {
                let (label, docs) =
                    (offer["label"].as_str().unwrap(), offer["documentation"]["value"].as_str().unwrap_or_default());
                assert!(docs.starts_with(&format!("`{label}")), "{offer}");
            }
        }
    }
}

#[test]
#[ignore = "needs rust-analyzer"]
fn a_word_has_one_definition() {
    for (tree, definition) in [
        ("act(at$tack)", "pub fn attack(_: &mut Ctx<'_>) {}"),
        ("sequence<cond(!is_$hurt), act(attack)>", "pub fn is_hurt(ctx: &Ctx<'_>) -> bool { ctx.me.hit_points < 9 }"),
        ("task(Wa$lk(1))", "pub struct Walk(pub u32);"),
        ("mem_$sequence<act(attack)>", "MemSequence"),
        ("ta$sk(Walk(1))", "TaskLeaf"),
        ("switch<on(is_hurt), ca$se<_, success>>", "Switch"),
        ("with<n: u32, fr$om(|_| 1), success>", "With"),
    ] {
        for file in forms(tree) {
            assert_eq!(definitions(&file), [definition], "{file}");
        }
    }
}

#[test]
#[ignore = "needs rust-analyzer"]
fn a_keyword_shows_its_docs_alone() {
    for file in forms("cool$down<1s, success>") {
        let hover = editor().type_in(&file).ask("hover")["contents"]["value"].to_string();
        assert!(hover.contains("cooldown<D") && !hover.contains("Behavior trees for games"), "{hover}");
    }
}

#[test]
#[ignore = "needs rust-analyzer"]
fn a_rename_reaches_each_use() {
    for (tree, old) in [
        ("mem_sequence<act(att$ack), act(attack), act(|c| attack(c))>", "attack"),
        (
            "with<go$al: u32, from(|_| 1), mem_sequence<act(|_| *goal += 1), task(Walk(*goal)), wait_ticks<goal>>>",
            "goal",
        ),
        ("with<goal: u32, from(|_| 1), mem_sequence<cond(|_| *go$al > 1), task(Walk(0), out(goal = 0))>>", "goal"),
    ] {
        for file in forms(tree) {
            let edits = editor().type_in(&file).ask("rename")["documentChanges"][0]["edits"].clone();
            assert_eq!(list(&edits).count(), file.replace('$', "").matches(old).count(), "{file}\n{edits}");
        }
    }
}

#[test]
#[ignore = "needs rust-analyzer"]
fn a_valid_tree_has_no_diagnostics() {
    for example in ["examples/boss.rs", "examples/monster.rs", "examples/rts.rs"] {
        let source = fs::read_to_string(example).unwrap();
        let source = source.replace("use serde::{Deserialize, Serialize};", "").replace("Serialize, Deserialize", "");
        assert_eq!(diagnostics(source.split("#[cfg(test)]").next().unwrap()), [], "{example}");
    }
    let tree = "switch<on(|c| c.me.hit_points), case<n if RELOAD.eq(&n), for_each<step: u32, from(0..3), task(Walk(*step))>>, \
                case<_, utility<margin = 0.1, score<|c| c.me.hit_points, cooldown<1s, from = start, repeat<forever, act(attack)>>>>>>";
    for file in forms(tree) {
        assert_eq!(diagnostics(&file), [], "{file}");
    }
}

#[test]
#[ignore = "needs rust-analyzer"]
fn a_half_typed_tree_leaves_the_rest_of_the_file_alone() {
    for tree in ["sequence<act(|c| c.me.), mem_", "sequence<cond(), ", "with<n: , from(", "task(Wa", "cool<"] {
        let tree = if tree.ends_with(['(', 'a']) { format!("{tree})") } else { tree.to_owned() };
        for file in forms(&tree) {
            let diagnostics = diagnostics(&file);
            let lines: BTreeSet<_> = diagnostics.iter().map(|(line, _)| *line).collect();
            assert_eq!(lines, [GAME.lines().count()].into(), "{file}\n{diagnostics:?}");
        }
    }
}

#[test]
#[ignore = "a benchmark, which needs rust-analyzer"]
fn time_to_complete() {
    let branch = "guard<cond(is_hurt), mem_sequence<task(Walk(1)), wait<1s>, act(|c| c.me.hit_points += 1)>>,";
    let [named, inline, _] = forms(&format!("selector<{} act(|c| c.me.@)>", branch.repeat(33)));
    let outside = named.replace('@', "hit_points = 0") + "fn other(c: &mut Ctx<'_>) { c.me.@ }";
    let files = [("outside", outside), ("named", named), ("inline", inline)];
    let mut times = [const { Vec::new() }; 3];
    for typed in ["$", "h$", "hi$", "hit$"].repeat(5) {
        for ((_, file), times) in files.iter().zip(&mut times) {
            offers(&file.replace('@', "x$"));
            let start = Instant::now();
            assert!(labels(&file.replace('@', typed)).contains("hit_points"));
            times.push(start.elapsed());
        }
    }
    for ((name, _), mut times) in files.into_iter().zip(times) {
        times.sort();
        println!("{name}: {:?}", times[times.len() / 2]);
    }
}

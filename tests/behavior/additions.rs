//! `random_wait`, `switch`, `finally`, the nodes that bind a value, and subtrees.

use std::rc::Rc;

use crate::stage::*;

#[test]
fn random_wait() {
    check!([random_wait<100ms, 500ms>]
        "dice=0.5,0" => "? R / @299 R / @300 S / ? R / S",
        "dice=1" => "? R / @499 R / @500 S",
        "dice=0.5,0" => "? R / halt: / ? R / S",
    );
}

#[test]
fn switch() {
    check!([switch<on(n), case<0, task(A)>, case<x if x < 0, act(b)>, case<1 | 2, task(E)>, case<_, failure>>]
        "n=0,0,-1,1,2,0,9" => "+a a R / a R / !a b R / +e e R / e R / !e +a a R / !a F",
        "n=0 a=S" => "+a a S / +a a S",
    );
}

#[test]
fn finally_runs_once_however_its_child_ends() {
    check!([finally<act(e), task(A)>]
        "a=RSF e=FS" => "+a a R / a e S / halt: / +a a e F",
        "" => "+a a R / halt: !a e / halt: / +a a R / reset: !a e / reset:",
        "a=X e=S" => "e F",
        "a=X e=RS" => "e R / e F",
    );
    check!([finally<act(e), finally<act(b), act(a)>>] "" => "a R / halt: b e");
    check!([selector<task(B), finally<act(e), act(a)>>] "b=XR e=S" => "a R / e +b b R");
}

fn positive(stage: &mut Stage) -> Option<i64> {
    stage.say("from");
    Some(n(stage)).filter(|n| *n > 0)
}

#[test]
fn with() {
    check!([with<x: i64, from(positive), sequence<act(|stage: &mut Stage| { *x += 1; stage.say(x) }), task(A)>>]
        "n=0,10,20,30,40 a=RSR" => "from F / from 11 +a a R / 12 a S / from 31 +a a R / halt: !a / from 41 +a a R",
    );
}

#[test]
fn an_inner_value_sees_an_outer_one_and_so_does_clean_up() {
    check!([selector<task(B), with<x: i64, from(positive), with<y: i64, from(|_: &mut Stage| *x * 2),
        finally<act(|stage: &mut Stage| stage.say(format!("{x},{y}"))), wait_ticks<{ *x }>>,
    >>>] "n=1,1,4 b=XXXR" => "from R / 1,2 S / from R / 4,8 +b b R");
}

#[test]
fn values_and_built_tasks_are_dropped_when_their_run_ends() {
    struct Holding(#[expect(dead_code)] Rc<()>);
    impl Task<Stage> for Holding {
        fn tick(&mut self, stage: &mut Stage) -> Status {
            a(stage)
        }
    }
    let token = Rc::new(());
    let mut tree = bt!(with<held: Rc<()>, from(|_: &mut Stage| token.clone()), task(Holding(held.clone()))>);
    play_with("a=RSFR", "a 2 R / a 0 S / a 0 F / a 2 R / halt: 0", &mut |stage, step| {
        let status = (step != "halt:").then(|| tree.tick(stage));
        if status.is_none() {
            tree.halt(stage);
        }
        stage.say(Rc::strong_count(&token) - 1);
        status
    });
}

fn first_n(stage: &Stage) -> &[u8] {
    &[7, 8, 9][..n(stage) as usize]
}

#[test]
fn for_each() {
    check!([for_each<item: u8, from(first_n), sequence<act(|stage: &mut Stage| stage.say(item)), task(A)>>]
        "n=3 a=SRS" => "7 +a a R / 8 +a a R / 8 a R / 9 +a a S / 7 +a a R",
        "n=3 a=SFSR" => "7 +a a R / 8 +a a F / 7 +a a R / 8 +a a R / halt: !a / 7 +a a R",
        "n=0" => "S",
        // The list shrinks between rounds, shrinks during one, and grows.
        "n=3,1 a=S" => "7 +a a R / S",
        "n=3,0 a=RS" => "7 +a a R / 7 a S",
        "n=1,2 a=RS" => "7 +a a R / 7 a R / 8 +a a S",
    );
}

#[test]
fn for_each_takes_anything_that_iterates() {
    check!([for_each<i: i64, from(|stage: &Stage| 1..n(stage)), act(|stage: &mut Stage| stage.say(i))>]
        "n=3" => "1 R / 2 S",
    );
}

#[test]
fn a_reset_reaches_into_scopes() {
    check!([with<_x: i64, from(positive), once<act(a)>>] "n=1 a=S" => "from a S / from S / reset: / from a S");
    check!([for_each<_x: u8, from(first_n), once<act(a)>>] "n=1 a=S" => "a S / S / reset: / a S");
}

bt! {
    struct Steps for Stage = mem_sequence<once<act(e)>, task(A)>;
    struct Other for Stage = task(B);
    enum Either for Stage { Steps, Other }
}

#[test]
fn a_subtree_acts_as_if_written_in_place() {
    const TRACE: &str = "c +b b R / c e !b +a a R / c a R / c !a +b b R / c !b +a a R / reset: !a / c e +a a R";
    check!([selector<guard<cond(c), tree(Steps::new())>, tree(Other::new())>] "c=FSSFS e=S" => TRACE);
    check!([selector<guard<cond(c), tree(bt!(mem_sequence<once<act(e)>, task(A)>))>, tree(bt!(task(B)))>]
        "c=FSSFS e=S" => TRACE);
    check!([selector<guard<cond(c), tree(Either::from(Steps::new()))>, tree(Either::from(Other::new()))>]
        "c=FSSFS e=S" => TRACE);
}

#[test]
fn each_use_of_a_subtree_has_its_own_state() {
    check!([parallel<tree(Steps::new()), tree(Steps::new())>] "e=S" => "e +a a e +a a R / halt: !a !a");
}

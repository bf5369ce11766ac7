//! Traces and forced results.

use bt_core::prelude::*;
use bt_core::{Probe, Recorder};

use crate::world::{self, *};

fn trace(mut tree: impl Tree<World>, probe: &mut Probe, script: &'static str) -> String {
    worlds(script).for_each(|mut world| _ = tree.tick_with(&mut world, probe));
    probe.take_trace()
}

#[test]
fn starts_results_and_halts_come_in_order() {
    let tree = bt!(selector<sequence<cond(a), task(Job)>, task("nap", Rest)>);
    assert_eq!(trace(tree, &mut Probe::new(), "- as"), r#"a:F +"nap" "nap":R / a:S -"nap" +Job Job:S"#);
}

#[test]
fn an_abandoned_leaf_is_reported_once_with_or_without_state() {
    let expected = "a:F walk:R / a:S -walk / a:S";
    assert_eq!(trace(bt!(selector<cond(a), invert<act(walk)>>), &mut Probe::new(), "- a a"), expected);
    assert_eq!(trace(bt!(selector<cond(a), invert<act(walk)>, task(Job)>), &mut Probe::new(), "- a a"), expected);
    assert_eq!(trace(bt!(selector<cond(a), timeout<9s, act(walk)>>), &mut Probe::new(), "- a a"), expected);
}

#[test]
fn a_leaf_may_be_abandoned_in_the_tick_in_which_it_ran() {
    let tree = bt!(eager_sequence<act(walk), cond(a)>);
    assert_eq!(trace(tree, &mut Probe::new(), "a -"), "walk:R a:S / walk:R a:F -walk");
}

#[test]
fn a_halt_gives_an_exit_one_tick() {
    let (mut tree, mut probe) = (bt!(finally<act(idle), act(walk)>), Probe::new());
    let world = &mut World { facts: "", tick: 0 };
    tree.tick_with(world, &mut probe);
    tree.halt_with(world, &mut probe);
    assert_eq!(probe.take_trace(), "walk:R / -walk idle:R -idle");
}

#[test]
fn a_leaf_answers_to_its_label_its_text_and_its_function() {
    for name in ["seen", "world::a", "a", "world :: a"] {
        assert_eq!(trace(bt!(cond("seen", world::a)), Probe::new().force(name, true), "-"), r#""seen":S"#);
    }
    let forced = trace(bt!(task(Job {})), Probe::new().force("Job", Status::Failure), "x");
    assert_eq!(forced, "+Job {} Job {}:F");
}

#[test]
fn a_task_answers_to_its_value_whatever_type_follows() {
    const JOB: Job = Job;
    bt! { struct Typed for World = task("job", JOB as Job); }
    assert_eq!(trace(Typed::new(), Probe::new().force("JOB", true), "-"), r#"+"job" "job":S"#);
}

#[test]
fn forcing_a_function_respects_negation() {
    let tree = || bt!(parallel<cond(a), cond(!a)>);
    assert_eq!(trace(tree(), Probe::new().force("a", true), "-"), "a:S !a:F");
    assert_eq!(trace(tree(), Probe::new().force("!a", true), "a"), "a:S !a:S");
}

#[test]
fn a_released_leaf_is_called_again() {
    assert_eq!(trace(bt!(cond(a)), Probe::new().force("a", true).release("a"), "-"), "a:F");
}

#[test]
#[should_panic = "no cond, act or task is called that; the tree has `a`, `walk`"]
fn a_name_that_is_in_no_leaf_panics() {
    trace(bt!(sequence<"wlak", cond(a), act(walk), cond(a)>), Probe::new().force("wlak", true), "-");
}

#[test]
#[should_panic = "cannot force `a` at tests"]
fn a_cond_cannot_be_forced_to_run() {
    trace(bt!(cond(a)), Probe::new().force("a", Status::Running), "-");
}

#[test]
#[should_panic = "cannot release `a`, which is not being forced"]
fn only_a_forced_name_can_be_released() {
    Probe::new().release("a");
}

#[test]
fn a_pair_of_observers_both_watch() {
    let mut both = (Recorder::new(1), Probe::new());
    both.1.force("a", true);
    bt!(guard<cond(a), act(walk)>).tick_with(&mut World { facts: "", tick: 0 }, &mut both);
    assert_eq!((both.0.active_path(), both.1.take_trace()), ("guard > walk".into(), "a:S walk:R".into()));
}

#[test]
fn an_absent_half_of_a_pair_does_not_silence_the_other() {
    let mut both = (None::<Recorder>, Probe::new());
    bt!(success).tick_with(&mut (), &mut both);
    assert_eq!(both.1.take_trace(), "success:S");
}

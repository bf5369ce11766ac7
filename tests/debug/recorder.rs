//! Paths, history, counts and the page.

use core::time::Duration;

use bt_core::prelude::*;
use bt_core::{DynTree, Recorder};
use serde_json::{Value, json};

use crate::world::*;

bt! {
    struct Hunter for World = selector<sequence<"fight", cond(a), act(hit)>, act(walk)>;
    struct Sleeper for World = task(Rest);
    enum Animal for World { Hunter, Sleeper }
}

fn world(facts: &'static str) -> World {
    World { facts, tick: 0 }
}

/// The data in the recorder's page.
fn recording(recorder: &Recorder) -> Value {
    let page = recorder.to_html();
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once('<').unwrap().0).unwrap()
}

pub fn of_each_step(recorder: &Recorder, field: &str) -> Value {
    recording(recorder)["steps"].as_array().unwrap().iter().map(|step| step[field].clone()).collect()
}

#[test]
fn the_path_leads_to_what_runs_or_what_decided() {
    assert_eq!(record(Hunter::new(), "-").active_path(), "selector > walk");
    assert_eq!(record(Hunter::new(), "- a").active_path(), r#"selector > "fight" > hit"#);
    assert_eq!(record(bt!(guard<cond(a), act(walk)>), "a -").active_path(), "guard > a");
    assert_eq!(record(bt!(race<act(walk), act(hit)>), "-").active_path(), "race > hit");
    let both = bt!(parallel<act(hit), wait<1s>, tree(Sleeper::new())>);
    assert_eq!(record(both, "-").active_path(), "parallel > (wait<1s> | Sleeper::new() > Rest)");
}

#[test]
fn a_long_closure_is_cut_short_in_the_path() {
    let tree = bt!(cond(|world: &World| world.facts == "가나다라마바사아자차카타파하 가나다라마바사"));
    assert_eq!(record(tree, "-").active_path(), "|world: &World| world.facts == \"가나다라마바사아자차카타파하 가…");
}

#[test]
fn an_unused_recorder_is_empty() {
    let recorder = Recorder::default();
    assert_eq!((recorder.active_path(), recorder.changes(), recorder.stats().len()), (String::new(), vec![], 0));
    assert_eq!(recording(&recorder), json!({ "trees": [], "names": [], "steps": [] }));
}

#[test]
fn only_the_last_ticks_are_kept_but_all_are_counted() {
    for (capacity, kept) in [(0, json!([5])), (2, json!([4, 5])), (usize::MAX, json!([1, 2, 3, 4, 5]))] {
        let (mut tree, mut recorder) = (Hunter::new(), Recorder::new(capacity));
        worlds("- a - - a").for_each(|mut world| _ = tree.tick_with(&mut world, &mut recorder));
        assert_eq!(of_each_step(&recorder, "tick"), kept);
        assert_eq!(recorder.stats()[0].ticks(), 5);
    }
}

#[test]
fn a_halt_is_recorded_once() {
    let (mut tree, mut recorder) = (Hunter::new(), Recorder::new(9));
    tree.tick_with(&mut world(""), &mut recorder);
    tree.halt_with(&mut world(""), &mut recorder);
    tree.reset_with(&mut world(""), &mut recorder);
    assert_eq!(recorder.active_path(), "");
    tree.tick_with(&mut world(""), &mut recorder);
    let expected =
        ["tick 2: the tree was halted; halted walk", "tick 2: the tree began again after a halt; started walk"];
    assert_eq!(changes(&recorder), expected);
    assert_eq!(recorder.stats()[4].halts, 1);
}

#[test]
fn another_tree_keeps_the_history_and_has_counts_of_its_own() {
    let mut recorder = Recorder::new(9);
    for mut animal in [Animal::from(Hunter::new()), Sleeper::new().into(), Hunter::new().into()] {
        animal.tick_with(&mut world(""), &mut recorder);
    }
    let expected = ["tick 2: the tree was replaced; started Rest", "tick 3: the tree was replaced; started walk"];
    assert_eq!(changes(&recorder), expected);
    assert_eq!(of_each_step(&recorder, "tree"), json!([0, 1, 0]));
    assert_eq!(recorder.stats()[0].running, 2);
    assert_eq!(recording(&recorder)["trees"][1][0]["running"], 1);
}

#[test]
fn one_wrapper_may_hold_a_subtree_plain_boxed_or_in_an_enum() {
    type Brain = Box<dyn DynTree<World>>;
    fn wrapped(inner: impl Tree<World> + 'static) -> Brain {
        Box::new(bt!(all<tree(inner), act(idle)>))
    }
    let forms: [fn() -> Brain; 3] = [
        || wrapped(Sleeper::new()),
        || wrapped(Box::new(Sleeper::new()) as Brain),
        || wrapped(Animal::from(Sleeper::new())),
    ];
    let ids = |recorder: &Recorder| Vec::from_iter(recorder.stats().iter().map(|stats| stats.node.id));
    for first in forms {
        for second in forms {
            let (mut recorder, alone) = (record(first(), "-"), record(second(), "-"));
            second().tick_with(&mut world(""), &mut recorder);
            assert_eq!((recorder.active_path(), ids(&recorder)), (alone.active_path(), ids(&alone)));
            assert_eq!(of_each_step(&recorder, "tick"), json!([1, 2]));
        }
    }
}

#[test]
fn ids_may_have_gaps() {
    let tree = bt!(selector<cond(b), tree(Animal::from(Sleeper::new())), act(idle)>);
    let recorder = record(tree, "- b");
    assert_eq!(recorder.stats().iter().map(|stats| stats.node.id).collect::<Vec<_>>(), [0, 1, 2, 3, 8]);
    assert_eq!(changes(&recorder), ["tick 2: b became true; halted Rest"]);
}

#[test]
fn values_go_with_the_next_tick_alone() {
    let (mut tree, mut recorder) = (Hunter::new(), Recorder::new(3));
    for tick in 1..=5 {
        if tick != 4 {
            recorder.attach("health", tick * 10);
        }
        if tick == 5 {
            recorder.attach("mood", format_args!("{:?}", Some(1.5)));
        }
        tree.tick_with(&mut world(""), &mut recorder);
    }
    assert_eq!(recording(&recorder)["names"], json!(["health", "mood"]));
    assert_eq!(of_each_step(&recorder, "values"), json!([["30", ""], ["", ""], ["50", "Some(1.5)"]]));
}

#[test]
fn text_stays_text_and_is_cut_between_characters() {
    let hostile = "</script><!--<script>\"the recording\"\"'\\\n\u{2028}\0";
    let mut recorder = Recorder::new(1);
    recorder.attach(hostile, hostile);
    recorder.attach("long", format_args!("a{}", "가".repeat(99)));
    bt!(cond("</script>", a)).tick_with(&mut world(""), &mut recorder);
    assert_eq!(recording(&recorder)["names"][0], hostile);
    assert_eq!(recording(&recorder)["trees"][0][0]["title"], "\"</script>\"");
    assert_eq!(of_each_step(&recorder, "values"), json!([[hostile, format!("a{}…", "가".repeat(39))]]));
}

#[test]
fn the_table_counts_results_and_halts_and_points_out_what_never_ran() {
    let mut tree = bt!(selector<sequence<cond(a), act(hit)>, act(walk), act(idle)>);
    let mut recorder = Recorder::new(1).time_every(0);
    worlds("- - a").for_each(|mut world| _ = tree.tick_with(&mut world, &mut recorder));
    let expected = "   ticks  success  failure  running    halts      mean     total  node
       3        1        0        2        0         -         -  selector
       3        1        2        0        0         -         -    sequence
       3        1        2        0        0         -         -      cond(a)
       1        1        0        0        0         -         -      act(hit)
       2        0        0        2        1         -         -    act(walk)
       0        0        0        0        0         -         -    act(idle)  <- never ran";
    assert_eq!(recorder.stats().to_string(), expected);
}

#[test]
fn time_goes_to_the_leaf_that_took_it() {
    const NAP: Duration = Duration::from_millis(5);
    let mut recorder = Recorder::new(1).time_every(1);
    let began = std::time::Instant::now();
    bt!(invert<act(|_: &mut ()| std::thread::sleep(NAP))>).tick_with(&mut (), &mut recorder);
    let whole = began.elapsed();
    let [parent, leaf] = [0, 1].map(|node| recorder.stats()[node].total_time().unwrap());
    assert!(leaf > NAP / 2 && parent + leaf <= whole, "{parent:?} and {leaf:?} of {whole:?}");
}

#[test]
fn by_default_one_slow_call_is_caught_and_a_node_without_code_takes_no_time() {
    const NAP: Duration = Duration::from_millis(5);
    let nap = |tick: &mut u32| std::thread::sleep(NAP * u32::from(*tick == 37));
    let (mut tree, mut recorder) = (bt!(sequence<success, act(nap)>), Recorder::default());
    (0..100).for_each(|mut tick| _ = tree.tick_with(&mut tick, &mut recorder));
    let stats = recorder.stats();
    assert_eq!([0, 1].map(|node| stats[node].total_time()), [Some(Duration::ZERO); 2]);
    assert!(stats[2].longest_time.unwrap() > NAP / 2 && stats[2].total_time().unwrap() > NAP / 2);
}

#[test]
fn sampled_timing_reaches_every_step_of_a_loop() {
    let mut tree = bt!(if_else<cond(|tick: &u32| tick.is_multiple_of(64)), success, failure>);
    let mut recorder = Recorder::new(1).time_every(64);
    (0..20_000).for_each(|mut tick| _ = tree.tick_with(&mut tick, &mut recorder));
    assert!(recorder.stats().iter().all(|stats| stats.mean_time.is_some()));
}

#[test]
fn on_random_ticks_the_recording_agrees_with_the_tree_and_every_change_has_a_cause() {
    agrees_on_random_ticks(bt!(selector<
        eager_sequence<cond(b), act(walk), cond(a), task(Job)>,
        cooldown<300ms, race<task(Job), timeout<200ms, act(idle)>>>,
        if_else<cond(a),
            random_sequence<limiter<100ms, task(Rest)>, retry<2, task(Job)>>,
            utility<score<0.5, guard<cond(!b), all<task(Job), wait<300ms>>>>, score<0.1, tree(Hunter::new())>>,
        >,
        finally<act(hit), background<delay<100ms, task(Job)>, repeat_while<cond(b), act(hit)>>>,
    >));
}

#[test]
fn so_it_does_with_interruptions() {
    agrees_on_random_ticks(bt!(selector<
        guard<cond(|world: &World| a(world) && b(world)), parallel<act(walk), invert<task(Job)>>>,
        on_event<_hit: (), from(|world: &mut World| world.facts.contains('x').then_some(())), finally<wait_ticks<1>, task(Job)>>,
        sequence<throttle<200ms, cond(b)>, mem_sequence<uninterruptible<task(Job)>, uninterruptible<wait_ticks<1>>>>,
        if_else<cond(a),
            timeout<300ms, utility<score<0.5, guard<cond(!b), finally<task(Job), act(walk)>>>, score<0.1, task(Rest)>>>,
            resumable<mem_sequence<
                force_success<every<200ms, task(Job)>>,
                afresh<once<task(Job)>>,
            >>,
        >,
        finally<wait_ticks<1>, all<finally<wait_ticks<2>, tree(Hunter::new())>, finally<task(Job), act(idle)>, act(walk)>>,
    >));
}

fn agrees_on_random_ticks(mut tree: impl Tree<World>) {
    const RUNS: u64 = 1 << 2;
    let (mut recorder, mut seed, mut running) = (Recorder::new(2_000), 1_u32, Vec::new());
    for tick in 0..2_000 {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let facts = ["", "", "", "a", "b", "ab", "x", "bx", "ax", "s", "f", "as", "af", "bf", "abs", "abf"];
        tree.tick_with(&mut World { facts: facts[(seed >> 28) as usize], tick }, &mut recorder);
        tree.for_each_node(&mut |node| running.extend(node.running.map(|runs| (tick as usize, node.id, runs))));
    }
    let marks = of_each_step(&recorder, "marks");
    for (tick, id, runs) in running {
        let found = marks[tick].as_array().unwrap().iter().find(|pair| pair[0] == id);
        assert_eq!(found.is_some_and(|pair| pair[1].as_u64().unwrap() & RUNS != 0), runs, "node {id}, tick {tick}");
    }
    let changes = recorder.changes();
    assert!(changes.len() > 500);
    for change in changes {
        assert!(!change.causes.is_empty() && !change.to_string().contains("chose differently"), "{change}");
    }
}

#[test]
fn the_page_draws_what_is_leaving_as_running_and_what_is_put_off_as_blocked() {
    let recorder = record(bt!(utility<score<1.0, task(Job)>, score<0.5, finally<running, act(walk)>>>), "x - -");
    let [running, runs, halted, blocked, scored, on_path] = [3, 4, 8, 64, 128, 256];
    let (ticked, leaving) = (running | runs | on_path, runs | on_path);
    let marks = of_each_step(&recorder, "marks");
    assert_eq!(marks[1], json!([[0, ticked | scored], [1, blocked], [2, leaving], [3, ticked], [4, halted]]));
    assert_eq!(marks[2], json!([[0, ticked], [2, leaving], [3, ticked]]));
    assert_eq!(of_each_step(&recorder, "scores")[2], json!([]));
}

#[test]
fn a_recorder_can_be_a_component() {
    fn sent(recorder: impl Send + Sync + Clone + core::fmt::Debug + 'static) -> String {
        std::thread::spawn(move || format!("{recorder:?}")).join().unwrap()
    }
    assert_eq!(sent(record(Hunter::new(), "- -")), r#"Recorder { ticks: 2, active_path: "selector > walk", .. }"#);
}

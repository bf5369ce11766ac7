//! What a tree tells an observer, and what it says of itself.

use bt_core::{NodeId, Observer, Reason};

use crate::stage::*;

/// Writes down what it is told: `(` for a step's beginning, `>1` for entering node 1, `1S` for its result.
#[derive(Default)]
struct Notes {
    words: Vec<String>,
    only_reasons: bool,
    asleep: bool,
    forced: Option<Status>,
}

impl Notes {
    fn write(&mut self, word: String) {
        self.words.extend((!self.only_reasons).then_some(word));
    }
}

impl Observer for Notes {
    fn is_watching(&self) -> bool {
        !self.asleep
    }

    fn began(&mut self, _: &dyn Describe) {
        self.write("(".into());
    }

    fn ended(&mut self, result: Option<Status>) {
        self.write(format!("{result:?})"));
    }

    fn entered(&mut self, node: NodeId) {
        self.write(format!(">{node}"));
    }

    fn returned(&mut self, node: NodeId, status: Status) {
        self.write(format!("{node}{}", &format!("{status:?}")[..1]));
    }

    fn started(&mut self, node: NodeId) {
        self.write(format!("+{node}"));
    }

    fn halted(&mut self, node: NodeId) {
        self.write(format!("!{node}"));
    }

    fn noted(&mut self, node: NodeId, reason: Reason) {
        self.words.push(match reason {
            Reason::Scored { child, score } => format!("{node}:{child}={score}"),
            Reason::Chose { child } => format!("{node}:{child}"),
            reason => format!("{node}:{reason:?}"),
        });
    }

    fn forced(&mut self, _: NodeId) -> Option<Status> {
        self.forced
    }
}

/// Three ticks, a halt, a tick and a reset.
fn play_through(observer: &mut impl Observer) {
    bt! { struct Inner for Stage = invert<task(A)>; }
    let mut tree = bt!(selector<tree(Inner::new()), once<cond(c)>, cond(c), cond(c), task(B)>);
    let trace = "+a a c c c +b b R / +a a !b R / halt: !a / +a a c c +b b R / reset: !b / +a a c c c +b b R";
    play_with("a=SRS c=F", trace, &mut |stage, step| {
        match step {
            "halt:" => tree.halt_with(stage, observer),
            "reset:" => tree.reset_with(stage, observer),
            _ => return Some(tree.tick_with(stage, observer)),
        }
        None
    });
}

#[test]
fn an_observer_is_told_of_each_entry_start_result_and_halt() {
    let mut notes = Notes::default();
    play_through(&mut notes);
    let expected = [
        "( >0 >1 >2 >3 +3 3S 2F 1F >4 >5 5F 4F >6 6F >7 7F >8 +8 8R 0R Some(Running))",
        "( >0 >1 >2 >3 +3 3R 2R 1R !8 0R Some(Running))",
        "( !3 !2 !1 !0 None)",
        "( >0 >1 >2 >3 +3 3S 2F 1F >4 4:Blocked 4F >6 6F >7 7F >8 +8 8R 0R Some(Running))",
        "( !8 !0 None)",
    ];
    assert_eq!(notes.words.join(" "), format!("{} {}", expected.join(" "), expected[0]));
}

#[test]
fn an_observer_may_be_borrowed_boxed_optional_or_asleep() {
    let mut plain = Notes::default();
    play_through(&mut plain);
    for asleep in [false, true] {
        let mut notes = Notes { asleep, ..Notes::default() };
        play_through(&mut Some(Box::new(&mut notes)));
        assert_eq!(notes.words, if asleep { &[][..] } else { &plain.words });
    }
    assert!(!None::<Notes>.is_watching());
}

#[test]
fn a_pair_watches_if_either_does() {
    for (first, second) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut pair = (Notes { asleep: !first, ..Notes::default() }, Notes { asleep: !second, ..Notes::default() });
        assert_eq!(pair.is_watching(), first || second);
        play_through(&mut pair);
        assert_eq!((pair.0.words.is_empty(), pair.1.words.is_empty()), (!first, !second));
    }
}

#[test]
fn ids_count_through_wide_and_deep_siblings() {
    struct Entered(Vec<NodeId>);
    impl Observer for Entered {
        fn entered(&mut self, node: NodeId) {
            self.0.push(node);
        }
    }
    let mut tree = bt!(
        sequence<
            all<success, invert<invert<success>>, invert<failure>>,
            parallel<
                success,
                success,
                invert<failure>,
                success,
                success,
                invert<failure>,
                success,
                success,
                success,
                success,
            >,
            success,
            invert<failure>,
            success,
            success,
            invert<failure>,
            success,
        >
    );
    let (mut entered, mut described) = (Entered(Vec::new()), Vec::new());
    tree.tick_with(&mut (), &mut entered);
    tree.for_each_node(&mut |node| described.push(node.id));
    assert_eq!(entered.0, Vec::from_iter(0..29));
    assert_eq!(described, entered.0);
}

#[track_caller]
fn assert_reasons(mut tree: impl Tree<Stage>, scripts: &str, trace: &str) {
    play_with(scripts, trace, &mut |stage, _| {
        let mut notes = Notes { only_reasons: true, ..Notes::default() };
        let status = tree.tick_with(stage, &mut notes);
        notes.words.iter().for_each(|word| stage.say(word));
        Some(status)
    });
}

#[test]
fn nodes_give_their_reasons() {
    assert_reasons(bt!(invert<wait<100ms>>), "", "R / 1:Due F");
    assert_reasons(bt!(wait_ticks<1>), "", "R / 0:Due S");
    assert_reasons(bt!(timeout<100ms, running>), "", "R / 0:Due F");
    assert_reasons(bt!(limiter<100ms, running>), "", "R / 0:Due R / R");
    assert_reasons(bt!(delay<100ms, running>), "", "R / 0:Due R / R");
    assert_reasons(bt!(cooldown<200ms, success>), "", "S / 0:Blocked F / 0:Due S");
    assert_reasons(bt!(limit<1, success>), "", "S / 0:Blocked F");
    assert_reasons(bt!(chance<0.5, success>), "dice=0.9", "? 0:Blocked F");
    assert_reasons(bt!(task(A)), "a=X", "0:Blocked F");
    assert_reasons(bt!(switch<on(n), case<0, success>, case<_, failure>>), "n=5", "0:1 F");
    assert_reasons(bt!(random_selector<success, failure>), "dice=0.9", "? 0:1 0:0 S");
    assert_reasons(bt!(utility<margin = 1, score<2, running>, score<3, running>>), "", "0:0=2 0:1=3 R / 0:0=2 0:1=4 R");
}

#[test]
fn a_forced_leaf_is_not_called_but_a_forced_task_is_started_and_halted() {
    let mut tree = bt!(any<cond(c), act(b), task(A)>);
    let mut notes = Some(Box::new(Notes { forced: Some(Status::Running), ..Notes::default() }));
    play_with("a=X c=S", "+a R / R / c !a S", &mut |stage, step| {
        Some(if step == "c" { tree.tick(stage) } else { tree.tick_with(stage, &mut notes) })
    });
}

bt! {
    struct Short for Stage = task(A);
    struct Long for Stage = invert<invert<task(A)>>;
    enum Either for Stage { Short, Long }
}

#[test]
fn the_outline_shows_each_node_and_what_runs() {
    let mut tree = bt!(parallel<"both",
        tree(Either::from(Short::new())),
        random_selector<weight<3, repeat<"burst", 2, act(b)>>>,
        with<_x: u8, from(|_: &mut Stage| 1), mem_sequence<act(e), task(B)>>,
    >);
    tree.tick(&mut Stage::new("b=F"));
    let outline = r#"parallel "both"  <- running
  tree(Either::from(Short::new()))  <- running
    task(A)  <- running
  random_selector
    [weight 3] repeat<2> "burst"
      act(b)
  with<_x: u8>(|_: &mut Stage| 1)  <- running
    mem_sequence  <- running
      act(e)  <- running
      task(B)"#;
    assert_eq!(format!("{tree:?}"), outline);

    // An enum takes up the ids of its largest tree.
    let mut places = Vec::new();
    tree.for_each_node(&mut |node| places.push((node.id, node.parent.unwrap_or(0))));
    assert_eq!(places, [(0, 0), (1, 0), (2, 1), (5, 0), (6, 5), (7, 6), (8, 0), (9, 8), (10, 9), (11, 9)]);

    tree.halt(&mut Stage::new(""));
    assert_eq!(format!("{tree:?}"), outline.replace("  <- running", ""));
}

#[test]
fn a_tree_s_identity_tells_its_subtrees_apart() {
    fn around(one: impl Tree<Stage>, other: impl Tree<Stage>) -> u64 {
        bt!(parallel<success, tree(one), success, tree(other), success, invert<invert<invert<failure>>>>).identity()
    }
    let (short, long) = (Short::new, Long::new);
    let identities =
        [around(short(), short()), around(short(), long()), around(long(), short()), around(long(), long())];
    assert_eq!(std::collections::BTreeSet::from(identities).len(), 4);
    assert_eq!(around(short(), long()), identities[1]);
}

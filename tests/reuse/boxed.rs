use bt_core::prelude::*;
use bt_core::{DynTree, NodeId, Observer};

use crate::frame::{Doing, Frame, Sentry, Worker, alarm, logged, play};

type Brain = Box<dyn for<'a> DynTree<Frame<'a>> + Send + Sync>;

fn boxed(tree: impl for<'a> Tree<Frame<'a>> + Send + Sync + 'static) -> Brain {
    Box::new(tree)
}

#[derive(Default)]
struct Events(Vec<String>);

impl Observer for Events {
    fn began(&mut self, tree: &dyn Describe) {
        let mut ids = Vec::new();
        tree.for_each_node(&mut |node| ids.push(node.id));
        self.0.push(format!("{ids:?}"));
    }

    fn entered(&mut self, node: NodeId) {
        self.0.push(node.to_string());
    }

    fn halted(&mut self, node: NodeId) {
        self.0.push(format!("!{node}"));
    }
}

/// What an observer sees of a calm tick, an alarmed one and a halt.
fn watch(tree: &mut impl for<'a> Tree<Frame<'a>>) -> String {
    let mut events = Events::default();
    for alarm in [false, true] {
        logged(alarm, |frame| tree.tick_with(frame, &mut events));
    }
    logged(false, |frame| tree.halt_with(frame, &mut events));
    events.0.join(" ")
}

#[test]
fn one_collection_holds_named_and_inline_trees() {
    let mut brains = [boxed(Sentry::new()), boxed(bt!(cond(alarm))), boxed(boxed(Worker::new("dig")))];
    let logs = brains.each_mut().map(|brain| play(brain, ".A"));
    assert_eq!(logs, ["+watch watch R / !watch +fight fight R", "F / S", "hello +dig dig R / dig R"]);
}

#[test]
fn swapping_halts_the_old_tree_and_returns_it() {
    let mut brain = boxed(Sentry::new());
    play(&mut brain, ".");
    let mut old = None;
    assert_eq!(logged(false, |frame| old = Some(brain.swap(Box::new(Worker::new("dig")), frame))), "!watch");
    assert_eq!(play(&mut brain, "."), "hello +dig dig R");
    assert_eq!(play(&mut old.unwrap(), "."), "+watch watch R");
}

#[test]
fn reset_reaches_into_the_box() {
    let mut brain = boxed(Worker::new("dig"));
    play(&mut brain, ".");
    assert_eq!(logged(false, |frame| brain.reset(frame)), "!dig");
    assert_eq!(play(&mut brain, "."), "hello +dig dig R");
}

#[test]
fn on_its_own_it_is_seen_as_the_tree_inside() {
    let (mut plain, mut brain) = (Sentry::new(), boxed(Sentry::new()));
    assert_eq!(watch(&mut brain), watch(&mut plain));
    assert_eq!(play(&mut brain, "A"), play(&mut plain, "A"));
    assert_eq!(format!("{brain:?}"), format!("{plain:?}"));
    assert_eq!(brain.identity(), plain.identity());
    assert_ne!(brain.identity(), boxed(Worker::new("dig")).identity());
}

bt! {
    struct Host for Frame<'_> = selector<
        tree(boxed(bt!(guard<cond(alarm), task(Doing("flee"))>)) as Brain),
        task(Doing("rest")),
    >;
}

#[test]
fn out_before_in_holds_into_and_out_of_a_box() {
    assert_eq!(play(&mut Host::new(), ".A."), "+rest rest R / !rest +flee flee R / !flee +rest rest R");
    let mut below = bt!(selector<guard<cond(alarm), task(Doing("flee"))>, tree(boxed(Sentry::new()))>);
    assert_eq!(play(&mut below, ".A"), "+watch watch R / !watch +flee flee R");
}

#[test]
fn inside_another_tree_it_is_one_leaf() {
    assert_eq!(watch(&mut Host::new()), "[0, 1, 2] 0 1 2 [0, 1, 2] 0 1 !2 [0, 1, 2] !1 !0");
}

#[test]
fn an_enum_may_have_a_boxed_variant() {
    bt! { enum Enemy for Frame<'_> { Sentry, Modded(Brain) } }
    let mut enemy = Enemy::from(boxed(Sentry::new()));
    assert_eq!(watch(&mut enemy), watch(&mut Sentry::new()));
}

#[test]
fn a_borrowed_tree_stays_with_its_owner() {
    let mut sentry = Sentry::new();
    assert_eq!(watch(&mut bt!(invert<tree(&mut sentry)>)), watch(&mut bt!(invert<tree(Sentry::new())>)));
    let mut worker = Worker::new("dig");
    assert_eq!(play(&mut bt!(invert<tree(&mut worker)>), "."), "hello +dig dig R");
    assert_eq!(logged(false, |frame| bt!(tree(&mut worker)).reset(frame)), "!dig");
    assert_eq!(logged(false, |frame| worker.halt(frame)), "");
    assert_eq!(play(&mut worker, "."), "hello +dig dig R");
}

#[test]
fn a_tree_may_contain_itself_in_a_box() {
    bt! {
        #[derive(Clone)]
        struct Last for u32 = wait_ticks<1>;
        #[derive(Clone)]
        struct Link(left: u32) for u32 = mem_sequence<act(|count| *count += 1), tree(chain(*left) as Box<Chain>)>;
        #[derive(Clone)]
        enum Chain for u32 { Last, Link }

        struct Lazy(left: u32) for u32 = if_else<cond(|_| *left == 0), success,
            mem_sequence<act(|count| *count += 1), tree(|_| -> Box<Lazy> { Box::new(Lazy::new(*left - 1)) })>,
        >;
    }
    fn chain(links: u32) -> Box<Chain> {
        Box::new(links.checked_sub(1).map_or_else(|| Last::new().into(), |left| Link::new(left).into()))
    }

    let (mut tree, mut count) = (chain(50).clone(), 0);
    assert_eq!([tree.tick(&mut count), tree.tick(&mut count)], [Status::Running, Status::Success]);
    assert_eq!((Lazy::new(5).tick(&mut count), count), (Status::Success, 55));
}

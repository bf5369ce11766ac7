//! What trees say about themselves.

use bt_core::prelude::*;
use bt_core::{Children, Composite, NodeId, NodeInfo, Observer};

fn nodes(tree: &impl Describe) -> Vec<NodeInfo> {
    let mut nodes = Vec::new();
    tree.for_each_node(&mut |node| nodes.push(node));
    nodes
}

struct Last;

impl<C> Composite<C> for Last {
    fn tick<H: Children<C>>(&mut self, children: &mut H) -> Status {
        children.tick(H::LEN - 1)
    }
}

bt! {
    #[derive(Clone)]
    struct Small for () = failure;
    #[derive(Clone)]
    struct Large for () = sequence<success, invert<success>>;
    #[derive(Clone)]
    enum Either for () { Small, Large }
}

fn around(either: impl Into<Either>) -> impl Tree<()> {
    let either = either.into();
    bt!(selector<tree(either), custom<rule(Last), failure, wait_ticks<1>>>)
}

#[test]
fn ids_parents_and_depths_go_through_subtrees_and_custom_nodes() {
    let found: Vec<_> =
        nodes(&around(Large::new())).iter().map(|node| (node.id, node.parent, node.depth, node.written.kind)).collect();
    let expected = [
        (0, None, 0, "selector"),
        (1, Some(0), 1, "tree"),
        (2, Some(1), 2, "sequence"),
        (3, Some(2), 3, "success"),
        (4, Some(2), 3, "invert"),
        (5, Some(4), 4, "success"),
        (6, Some(0), 1, "custom"),
        (7, Some(6), 2, "failure"),
        (8, Some(6), 2, "wait_ticks"),
    ];
    assert_eq!(found, expected);
}

#[test]
fn observers_get_the_described_ids_past_a_smaller_variant() {
    struct Entered(Vec<NodeId>);
    impl Observer for Entered {
        fn entered(&mut self, node: NodeId) {
            self.0.push(node);
        }
    }
    let (mut tree, mut entered) = (around(Small::new()), Entered(Vec::new()));
    tree.tick_with(&mut (), &mut entered);
    assert_eq!(nodes(&tree).iter().map(|node| node.id).collect::<Vec<_>>(), [0, 1, 2, 6, 7, 8]);
    assert_eq!(entered.0, [0, 1, 2, 6, 8]);
}

#[test]
fn identity_follows_the_variant_of_a_subtree() {
    assert_eq!(around(Small::new()).identity(), around(Small::new()).identity());
    assert_ne!(around(Small::new()).identity(), around(Large::new()).identity());
}

#[test]
fn each_node_has_its_own_file_and_line() {
    let first = line!() + 2;
    #[rustfmt::skip]
    let tree = bt!(sequence<
        success,

        tree(Small::new()),
    >);
    let nodes = nodes(&tree);
    let source: Vec<_> = include_str!("shape.rs").lines().collect();
    assert_eq!(nodes.iter().take(3).map(|node| node.written.line - first).collect::<Vec<_>>(), [0, 1, 3]);
    assert_eq!(source[nodes[3].written.line as usize - 1].trim(), "struct Small for () = failure;");
    assert!(nodes.iter().all(|node| node.file == file!()));
}

#[test]
fn debug_shows_labels_parameters_arms_and_what_runs() {
    fn urge(_: &()) -> f32 {
        1.0
    }
    let mut tree = bt!(utility<"경비 \"병\"\n", margin = 0.5,
        score<urge, repeat<"</script>", 2, wait_ticks<3>>>,
        score<0.25, cond(!|_: &()| "<b>".contains("a"))>,
    >);
    tree.tick(&mut ());
    let expected = r#"utility<margin = 0.5> "경비 "병"\n"  <- running
  [score urge] repeat<2> "</script>"  <- running
    wait_ticks<3>  <- running
  [score 0.25] cond(!|_: &()| "<b>".contains("a"))"#;
    assert_eq!(format!("{tree:?}"), expected);
    assert_eq!(nodes(&tree)[0].written.label, "경비 \"병\"\n");
}

#[test]
fn a_tree_without_state_does_not_claim_to_know_what_runs() {
    let mut tree = bt!(sequence<success, running>);
    tree.tick(&mut ());
    assert!(nodes(&tree).iter().all(|node| node.running.is_none()));
}

#[test]
fn a_label_reads_as_it_was_meant_in_any_script() {
    let mut tree = bt!(running<"👩‍🚀 ❤️ ที่นี่ नमस्ते \"a\" b\\c">);
    let mut recorder = bt_core::Recorder::new(1);
    tree.tick_with(&mut (), &mut recorder);
    assert_eq!(recorder.active_path(), r#""👩‍🚀 ❤️ ที่นี่ नमस्ते "a" b\c""#);
    assert_eq!(format!("{tree:?}"), format!("running {}", recorder.active_path()));
}

//! Diagram source. `viewer/tests` gives it to the real Graphviz and Mermaid.

use bt_core::prelude::*;

fn tree() -> impl Tree<()> {
    bt!(sequence<"경비 \"<b>&", cond(|_: &()| true), wait_ticks<2>>)
}

#[test]
fn mermaid() {
    let expected = r#"flowchart TD
  n0["sequence #34;경비 #34;#60;b#62;#38;#34;"]
  n0 --> n1(["cond(#124;#95;#58; #38;()#124; true)"])
  n0 --> n2("wait#95;ticks#60;2#62;")
"#;
    assert_eq!(tree().to_mermaid(), expected);
}

#[test]
fn dot() {
    let expected = r#"digraph {
  ordering=out
  node [shape=box, fontname="sans-serif"]
  n0 [label="sequence \"경비 \"<b>&amp;\""]
  n1 [label="cond(|_: &amp;()| true)", shape=ellipse]
  n0 -> n1
  n2 [label="wait_ticks<2>", style=rounded]
  n0 -> n2
}
"#;
    assert_eq!(tree().to_dot(), expected);
}

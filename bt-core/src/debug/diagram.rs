//! A tree as Mermaid or Graphviz source.

use alloc::format;
use alloc::string::{String, ToString};

use crate::describe::Class;
use crate::{Describe, NodeInfo};

/// How a node is drawn, by the convention of the literature.
enum Outline {
    Condition,
    Action,
    Branch,
}

fn outline(node: &NodeInfo) -> Outline {
    match node.facts.class {
        Class::Condition => Outline::Condition,
        Class::Action | Class::Task | Class::Plain => Outline::Action,
        _ => Outline::Branch,
    }
}

/// The node's text on one line, with each character replaced as `escape` says.
fn text(node: &NodeInfo, escape: impl Fn(char) -> Option<String>) -> String {
    let printable = |c: char| if c.is_control() { ' ' } else { c };
    node.written.to_string().chars().map(printable).map(|c| escape(c).unwrap_or_else(|| c.into())).collect()
}

pub fn mermaid(tree: &(impl Describe + ?Sized)) -> String {
    // Mermaid reads HTML, Markdown, maths, icons and directives in a label, all of which start with punctuation.
    let escape = |c: char| (c.is_ascii_punctuation() && !"(),.!".contains(c)).then(|| format!("#{};", u32::from(c)));
    let mut source = String::from("flowchart TD\n");
    tree.for_each_node(&mut |node| {
        let (open, close) = match outline(&node) {
            Outline::Condition => ("([", "])"),
            Outline::Action => ("(", ")"),
            Outline::Branch => ("[", "]"),
        };
        let edge = node.parent.map_or_else(String::new, |parent| format!("n{parent} --> "));
        source += &format!("  {edge}n{}{open}\"{}\"{close}\n", node.id, text(&node, escape));
    });
    // It also takes any line with `direction LR` in it for a command, quoted or not.
    source.replace("direction", "directio#110;")
}

pub fn dot(tree: &(impl Describe + ?Sized)) -> String {
    let escape = |c| match c {
        '"' | '\\' => Some(format!("\\{c}")),
        '&' => Some("&amp;".into()),
        _ => None,
    };
    let mut source = String::from("digraph {\n  ordering=out\n  node [shape=box, fontname=\"sans-serif\"]\n");
    tree.for_each_node(&mut |node| {
        let style = match outline(&node) {
            Outline::Condition => ", shape=ellipse",
            Outline::Action => ", style=rounded",
            Outline::Branch => "",
        };
        source += &format!("  n{} [label=\"{}\"{style}]\n", node.id, text(&node, escape));
        source.extend(node.parent.map(|parent| format!("  n{parent} -> n{}\n", node.id)));
    });
    source + "}\n"
}

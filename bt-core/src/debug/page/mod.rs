//! The replay viewer, with a recording in it. `viewer/` in the repository builds the files beside this one.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use miniserde::Serialize;

use super::change::Change;
use super::frame::{Frame, Marks};
use super::history::{Entry, History};
use super::layout::Layout;
use super::path::Path;
use super::stats::{NodeStats, Stats};
use crate::NodeId;

const PAGE: &str = include_str!("viewer.html");
const PLACEHOLDER: &str = "\"the recording\"";

/// The marks that the viewer reads.
const SHOWN: u16 = 0xff | Marks::EVENT | Marks::RESUMED | Marks::HELD;
/// Added to a node's marks if it is on the tick's path.
const ON_PATH: u32 = 1 << 8;

pub fn render(layouts: &[Layout], stats: impl Fn(usize) -> Stats, history: &History) -> String {
    let nodes = |(tree, layout)| stats(tree).iter().map(|stats| Node::of(layout, stats)).collect();
    let recording = Recording {
        trees: layouts.iter().enumerate().map(nodes).collect(),
        names: history.names.clone(),
        steps: history.steps().map(|(before, entry)| Step::of(layouts, before, entry)).collect(),
    };
    // Without a `<`, no text can end the script element or open a comment in it.
    PAGE.replacen(PLACEHOLDER, &miniserde::json::to_string(&recording).replace('<', "\\u003c"), 1)
}

// These are the types of the viewer's `recording.ts`.

#[derive(Serialize)]
struct Recording<'a> {
    trees: Vec<Vec<Node>>,
    names: Vec<&'static str>,
    steps: Vec<Step<'a>>,
}

#[derive(Serialize)]
struct Node {
    id: NodeId,
    parent: Option<NodeId>,
    kind: &'static str,
    arm: &'static str,
    title: String,
    source: String,
    file: &'static str,
    line: u32,
    successes: u64,
    failures: u64,
    running: u64,
    halts: u64,
    nanoseconds: Option<f64>,
}

impl Node {
    fn of(layout: &Layout, stats: &NodeStats) -> Self {
        let NodeStats { node, successes, failures, running, halts, mean_time } = *stats;
        Self {
            id: node.id,
            parent: node.parent,
            kind: node.written.kind,
            arm: node.written.arm,
            title: layout[node.id].title(),
            source: node.written.to_string(),
            file: node.file,
            line: node.written.line,
            successes,
            failures,
            running,
            halts,
            nanoseconds: mean_time.map(|time| time.as_nanos() as f64),
        }
    }
}

#[derive(Serialize)]
struct Step<'a> {
    tick: u64,
    tree: usize,
    /// Only for the nodes that did something.
    marks: Vec<(NodeId, u32)>,
    /// As text, because JSON has no NaN and no infinity.
    scores: Vec<(NodeId, String)>,
    values: Vec<&'a str>,
    errors: Vec<(NodeId, &'a str)>,
    #[serde(rename = "endedBy")]
    ended_by: Option<NodeId>,
    change: Option<String>,
    blamed: Vec<NodeId>,
}

impl<'a> Step<'a> {
    fn of(layouts: &[Layout], before: Option<&Frame>, Entry { frame, values }: &'a Entry) -> Self {
        let layout = &layouts[frame.tree];
        let path = Path::of(layout, frame);
        let change = before.and_then(|before| Change::between(layouts, before, frame));
        let ids = || layout.nodes().map(|node| node.info.id);
        let marks = |id| {
            // Its `Running` would be drawn as if it ran.
            let marks = if frame.put_off(&layout[id]) { Marks::BLOCKED } else { frame[id].0 & SHOWN };
            u32::from(marks) | if path.contains(id) { ON_PATH } else { 0 }
        };
        Self {
            tick: frame.tick,
            tree: frame.tree,
            marks: ids().map(|id| (id, marks(id))).filter(|&(_, marks)| marks != 0).collect(),
            scores: ids().filter_map(|id| Some((id, frame.score(layout, id)?.to_string()))).collect(),
            values: values.iter().map(|value| value.as_str()).collect(),
            errors: frame.errors.iter().map(|(node, text)| (*node, text.as_str())).collect(),
            ended_by: frame.ended_by,
            blamed: change.iter().flat_map(|change| &change.causes).map(|cause| cause.node).collect(),
            change: change.as_ref().map(Change::account),
        }
    }
}

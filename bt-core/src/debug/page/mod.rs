//! The viewer, with or without a recording in it. `viewer/` in the repository builds the page beside this file.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use miniserde::Serialize;

use super::change::Change;
use super::flicker;
use super::frame::Marks;
use super::history::{Entry, Moment};
use super::layout::{self, Layout};
use super::path::Path;
use super::stats::Tally;
use crate::{NodeId, Status};

/// Without a recording, the page asks the game that served it for one.
pub const PAGE: &str = include_str!("viewer.html");
const PLACEHOLDER: &str = "\"the recording\"";

/// The marks that the viewer reads.
const SHOWN: u16 = 0xff | Marks::EVENT | Marks::RESUMED | Marks::HELD;
/// Added to a node's marks if it is on the tick's path.
const ON_PATH: u32 = 1 << 8;

pub fn replay(recording: &Recording<'_>) -> String {
    // Without a `<`, no text can end the script element or open a comment in it.
    PAGE.replacen(PLACEHOLDER, &miniserde::json::to_string(recording).replace('<', "\\u003c"), 1)
}

// These are the types of the viewer's `recording.ts`.

#[derive(Serialize)]
pub struct Recording<'a> {
    trees: Vec<Vec<Node>>,
    names: &'a [&'static str],
    steps: Vec<Step<'a>>,
}

impl<'a> Recording<'a> {
    /// It describes the trees for which there are `tallies`.
    pub fn of(
        layouts: &[Layout],
        tallies: impl Iterator<Item = &'a [Tally]>,
        names: &'a [&'static str],
        moments: impl Iterator<Item = Moment<'a>>,
    ) -> Self {
        let nodes = |(layout, tallies): (&Layout, &[Tally])| {
            layout.nodes().map(|node| Node::of(node, &tallies[node.info.id as usize])).collect()
        };
        let steps = moments.map(|moment| Step::of(layouts, moment)).collect();
        Self { trees: layouts.iter().zip(tallies).map(nodes).collect(), names, steps }
    }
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
    forcible: bool,
    literals: Vec<Literal>,
    successes: u64,
    failures: u64,
    running: u64,
    halts: u64,
    time: Option<Time>,
}

#[derive(Serialize)]
struct Literal {
    position: u8,
    noun: &'static str,
    text: &'static str,
}

#[derive(Serialize)]
struct Time {
    ticks: u64,
    total: u64,
    longest: u64,
    #[serde(rename = "longestTick")]
    longest_tick: u64,
}

impl Node {
    fn of(node: &layout::Node, tally: &Tally) -> Self {
        let (info, &Tally { results, halts, timed, time, longest, longest_tick }) = (&node.info, tally);
        let literals = info.literals.iter();
        Self {
            id: info.id,
            parent: info.parent,
            kind: info.written.kind,
            arm: info.written.arm,
            title: node.title(),
            source: info.written.to_string(),
            file: info.file,
            line: info.written.line,
            forcible: node.can_be_forced(),
            literals: literals
                .map(|it| Literal { position: it.position, noun: it.measure.noun(), text: it.text })
                .collect(),
            successes: results[Status::Success as usize],
            failures: results[Status::Failure as usize],
            running: results[Status::Running as usize],
            halts,
            time: (node.has_code && timed > 0).then_some(Time { ticks: timed, total: time, longest, longest_tick }),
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
    /// How many steps back each flicker began that this one completes.
    flickers: Vec<usize>,
}

impl<'a> Step<'a> {
    fn of(layouts: &[Layout], moment: Moment<'a>) -> Self {
        let Entry { frame, values } = moment.entry();
        let layout = &layouts[frame.tree];
        let path = Path::of(layout, frame);
        let change = moment.back(1).and_then(|before| Change::between(layouts, before, frame));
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
            flickers: flicker::completed(layouts, moment).map(|(ago, _)| ago).collect(),
        }
    }
}

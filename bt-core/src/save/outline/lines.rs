//! A tree as a diff sees it: a list of lines, each a leaf, a node's code, a label, a case or a variant.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::Range;

use super::{Outline, Position};

/// FNV-1a, folded. It is never [`Line::EDGE`]. Saves depend on it, so it must never change.
pub fn hash_bytes(bytes: impl IntoIterator<Item = u8>) -> u16 {
    let hash = bytes.into_iter().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    ((hash >> 16) as u16 ^ hash as u16).max(1)
}

/// A hash of `text`, however it is spaced, and of `number`.
pub fn hash(text: &str, number: u16) -> u16 {
    hash_bytes(text.bytes().filter(|byte| !byte.is_ascii_whitespace()).chain(number.to_le_bytes()))
}

/// What tells a node from the others of its role, given the hashes of its label and its leaves.
pub fn identity(label: u16, code: u16, exact: u16) -> u16 {
    hash_bytes([label, code, exact].into_iter().flat_map(u16::to_le_bytes))
}

/// The hash of a label, which is that of its line. 0 stands for none.
pub fn label_hash(label: &str) -> u16 {
    if label.is_empty() { 0 } else { hash(label, 1) }
}

/// A label without its former names, and those: `blade (was sword, dagger)`.
fn split_label(label: &str) -> (&str, impl Iterator<Item = &str>) {
    let (label, former) = label.strip_suffix(')').and_then(|label| label.rsplit_once("(was ")).unwrap_or((label, ""));
    (label.trim_end(), former.split(',').map(str::trim).filter(|name| !name.is_empty()))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Before,
    After,
}

pub struct Line {
    /// `None` for the two edges of the tree.
    pub node: Option<Position>,
    /// Its hash without numbers.
    pub code: u16,
    pub exact: u16,
    /// The first of those two that no other line has.
    pub landmark: Option<u16>,
    /// Whether the user named something in it, as is not so in a `wait`.
    pub is_telling: bool,
}

impl Line {
    pub const EDGE: u16 = 0;

    /// Whether it may be the line that was this landmark.
    pub fn answers_to(&self, landmark: u16) -> bool {
        self.code == landmark || self.exact == landmark
    }

    /// Whether it is that line, and not one of several that differ from it in numbers.
    pub fn is(&self, landmark: u16) -> bool {
        self.exact == landmark || self.landmark == Some(landmark)
    }
}

/// What a node is made of, and where it stands.
pub struct Content {
    pub label: &'static str,
    /// The hashes of its label and of its former ones.
    pub label_hash: u16,
    pub former_labels: Vec<u16>,
    pub lines: Range<usize>,

    /// The sums of its kind and of the leaves below it, so their order makes no difference.
    pub code: u16,
    pub exact: u16,
    /// A hash of its parameters, if it has any.
    pub tuning: Option<u8>,
    /// The nearest line on each [`Side`] that is a landmark.
    pub anchors: [usize; 2],
    pub identity: u16,
}

/// How often each item occurs.
pub fn tally<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    items.fold(BTreeMap::new(), |mut tally, item| {
        *tally.entry(item).or_default() += 1;
        tally
    })
}

impl Outline {
    /// The hashes of the node's own line, if it is a leaf or has code.
    fn own_line(&self, at: Position) -> Option<[u16; 2]> {
        let node = &self.nodes[at];
        let has_line = !node.written.name.is_empty() || node.end == at + 1;
        has_line.then(|| [node.key.code, node.key.exact].map(|code| hash(node.written.kind, code)))
    }

    pub(super) fn find_lines(&mut self) {
        let edge =
            || Line { node: None, code: Line::EDGE, exact: Line::EDGE, landmark: Some(Line::EDGE), is_telling: false };
        // For each node: its first line, its first after a case or a variant, and the sums of the leaves before it.
        let (mut lines, mut starts, mut sums) = (Vec::from([edge()]), Vec::new(), [0_u16; 2]);
        for (at, node) in self.nodes.iter().enumerate() {
            let line =
                |[code, exact]: [u16; 2], is_telling| Line { node: Some(at), code, exact, landmark: None, is_telling };
            let (label, first) = (label_hash(split_label(node.written.label).0), lines.len());
            let variant = Some(self.trees[node.tree].variant).filter(|name| node.is_root() && !name.is_empty());
            let arm = node.written.arm.strip_prefix("case ").or(variant);
            lines.extend(arm.map(|arm| line([hash(arm, 2); 2], false)));
            starts.push((first, lines.len(), sums));
            lines.extend((label != 0).then(|| line([label; 2], true)));
            let Some(own) = self.own_line(at) else { continue };
            lines.push(line(own, !node.written.name.is_empty()));
            // Moving nodes into a subtree leaves the content of those above as it was.
            if node.forms.is_empty() {
                sums = [0, 1].map(|nth| sums[nth].wrapping_add(own[nth]));
            }
        }
        starts.push((lines.len(), lines.len(), sums));
        let hashes = lines.iter().flat_map(|line| [Some(line.code), (line.exact != line.code).then_some(line.exact)]);
        let counts = tally(hashes.flatten());
        for line in &mut lines[1..] {
            line.landmark = [line.code, line.exact].into_iter().find(|hash| counts[hash] == 1);
        }
        lines.push(edge());

        let landmarks = Vec::from_iter((0..lines.len()).filter(|&line| lines[line].landmark.is_some()));
        let contents = self.nodes.iter().enumerate().map(|(at, node)| {
            let ((_, first, before), (end, _, after)) = (starts[at], starts[node.end]);
            let (written, kind) = (node.written, hash(node.written.kind, 0));
            let own = self.own_line(at).filter(|_| !node.forms.is_empty());
            let leaves = own.unwrap_or([0, 1].map(|nth| after[nth].wrapping_sub(before[nth])));
            let [code, exact] = leaves.map(|sum| sum.wrapping_add(kind));
            let [before, after] = [first, end].map(|line| landmarks.partition_point(|&other| other < line));
            let (label, former) = split_label(written.label);
            Content {
                label,
                label_hash: label_hash(label),
                former_labels: former.map(label_hash).collect(),
                lines: first..end,
                code,
                exact,
                tuning: (!written.parameters.is_empty()).then(|| hash(written.parameters, 0) as u8),
                anchors: [landmarks[before - 1], landmarks[after]],
                identity: identity(label_hash(label), code, exact),
            }
        });
        (self.contents, self.lines) = (contents.collect(), lines);
    }
}

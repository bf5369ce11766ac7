//! How the nodes of today's tree compare with what one record says of its own.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::cmp::Ordering;
use core::ops::Range;

use crate::save::layout::Record;
use crate::save::outline::{Agreement, Census, Clues, Content, Line, Outline, Position, Side, hash};

pub fn only(nodes: &[Position]) -> Option<Position> {
    nodes.first().copied().filter(|_| nodes.len() == 1)
}

pub fn those(nodes: &[Position], wanted: impl Fn(Position) -> bool) -> Vec<Position> {
    nodes.iter().copied().filter(|&at| wanted(at)).collect()
}

pub struct Search<'a> {
    pub outline: &'a Outline,
    pub record: &'a Record<'a>,
    pub clues: &'a Clues<'a>,
    pub agreement: Agreement,
    /// The nodes of the record's role.
    pub peers: &'a [Position],
    pub census: Census,
    /// The lines that may be its anchor on each side.
    pub anchors: [Vec<usize>; 2],
    /// Its rival on each side, if that is still there.
    pub rivals: [Option<Position>; 2],
}

impl<'a> Search<'a> {
    pub fn new(outline: &'a Outline, record: &'a Record<'a>, agreement: Agreement) -> Self {
        let clues = &record.clues;
        let (peers, census) = (&outline.peers[clues.role as usize], outline.censuses[clues.role as usize]);
        let lines = |anchor, edge| match anchor {
            Line::EDGE => vec![edge],
            _ => (0..outline.lines.len()).filter(|&line| outline.lines[line].answers_to(anchor)).collect(),
        };
        let anchors = [lines(clues.anchors[0], 0), lines(clues.anchors[1], outline.lines.len() - 1)];
        let rival =
            |rival| only(&those(peers, |at| outline.contents[at].identity == rival && rival != clues.identity()));
        let rivals = clues.rivals.map(rival);
        Self { outline, record, clues, agreement, peers, census, anchors, rivals }
    }

    pub fn content(&self, at: Position) -> &'a Content {
        &self.outline.contents[at]
    }

    fn lines_in(&self, at: Position) -> &'a [Line] {
        &self.outline.lines[self.content(at).lines.clone()]
    }

    /// Whether something that the user wrote in or beside the node is still in the tree.
    pub fn has_bearings(&self) -> bool {
        let clues = self.clues;
        let mut landmarks = clues.anchors.iter().chain(clues.probes.iter().flatten());
        let tells = |&at: &Position| self.has_leaves(at) && self.lines_in(at).iter().any(|line| line.is_telling);
        landmarks.any(|&landmark| self.outline.lines.iter().any(|line| line.is_telling && line.is(landmark)))
            || self.peers.iter().any(tells)
            || !self.namesakes().is_empty()
    }

    /// What a label can call the record, which may have none.
    pub fn tag(&self) -> String {
        format!("#{:04x}", hash(&format!("{}", self.record.position), self.clues.identity()))
    }

    pub fn was_called(&self, at: Position, label: u16) -> bool {
        self.content(at).former_labels.contains(&label)
    }

    /// The nodes that had the record's label, or else have it.
    pub fn namesakes(&self) -> Vec<Position> {
        let label = self.clues.label;
        let present = those(self.peers, |at| label != 0 && self.content(at).label_hash == label);
        if present.is_empty() { those(self.peers, |at| self.was_called(at, label)) } else { present }
    }

    pub fn has_other_label(&self, at: Position) -> bool {
        let (saved, label) = (self.clues.label, self.content(at).label_hash);
        saved != 0 && label != 0 && saved != label && !self.was_called(at, saved)
    }

    /// Whether it has the same leaves, apart from their numbers.
    pub fn has_code(&self, at: Position) -> bool {
        self.content(at).code == self.clues.code
    }

    pub fn has_leaves(&self, at: Position) -> bool {
        self.has_code(at) && self.content(at).exact == self.clues.exact
    }

    /// Of the first and the last landmark that were below the record's node, how many are below this one.
    pub fn probes_in(&self, at: Position) -> usize {
        self.clues.probes.iter().flatten().filter(|&&probe| self.lines_in(at).iter().any(|line| line.is(probe))).count()
    }

    /// Whether more than its place speaks for it.
    pub fn resembles(&self, at: Position) -> bool {
        self.has_leaves(at) || self.clues.label != 0 && self.content(at).label_hash == self.clues.label
    }

    pub fn is_rival(&self, at: Position) -> bool {
        self.rivals.contains(&Some(at))
    }

    /// Whether nothing is known that rules it out.
    pub fn is_open(&self, at: Position, taken: &[bool]) -> bool {
        !taken[at] && !self.is_rival(at) && !self.has_other_label(at)
    }

    /// Whether the node cannot have been in the saved tree, since it stands between the record's rivals.
    pub fn is_between_rivals(&self, at: Position) -> bool {
        let is_past = |side: Side, order| match self.rivals[side as usize] {
            Some(rival) => rival.cmp(&at) == order,
            None => self.clues.rivals[side as usize] == 0 || self.touches(at, side),
        };
        is_past(Side::Before, Ordering::Less) && is_past(Side::After, Ordering::Greater)
    }

    /// Whether no other node of its role has its label and leaves.
    pub fn is_unique(&self, at: Position) -> bool {
        self.peers.iter().all(|&peer| peer == at || self.content(peer).identity != self.content(at).identity)
    }

    pub fn has_fewer_peers(&self) -> bool {
        self.census.is_fewer_than(self.record.census)
    }

    /// The census of the saved tree's other nodes of the role.
    pub fn others(&self) -> Census {
        self.record.census.without(self.clues.identity())
    }

    /// Whether no landmark stands between the node and the record's anchor on that side.
    pub fn touches(&self, at: Position, side: Side) -> bool {
        self.anchors[side as usize].contains(&self.content(at).anchors[side as usize])
    }

    pub fn touches_either(&self, at: Position) -> bool {
        self.touches(at, Side::Before) || self.touches(at, Side::After)
    }

    /// The lines between the anchors, if both are left and in order.
    fn gap(&self) -> Option<Range<usize>> {
        let pairs =
            self.anchors[0].iter().flat_map(|&before| self.anchors[1].iter().map(move |&after| before + 1..after));
        pairs.filter(|gap| gap.start <= gap.end).min_by_key(Range::len)
    }

    pub fn between_anchors(&self, nodes: &[Position]) -> Option<Vec<Position>> {
        let gap = self.gap()?;
        Some(those(nodes, |at| gap.start <= self.content(at).lines.start && self.content(at).lines.end <= gap.end))
    }

    /// The node at the record's position, if the tree has the shape that it had.
    pub fn at_position(&self) -> Option<Position> {
        Some(self.record.position).filter(|at| self.agreement >= Agreement::Shape && self.peers.contains(at))
    }

    /// The same, unless its surroundings have moved.
    pub fn in_place(&self, taken: &[bool]) -> Option<Position> {
        let stays = |at, side| self.anchors[side as usize].len() != 1 || self.touches(at, side);
        self.at_position().filter(|&at| self.is_open(at, taken) && stays(at, Side::Before) && stays(at, Side::After))
    }

    /// The `nodes` that share the smallest branch with the anchor on that `side`.
    pub fn nearest(&self, nodes: &[Position], side: Side) -> Vec<Position> {
        let anchor = self.anchors[side as usize].first().and_then(|&line| self.outline.lines[line].node);
        let fork = |at| anchor.map(|anchor| self.outline.fork(at, anchor));
        let smallest = nodes.iter().map(|&at| fork(at)).max();
        those(nodes, |at| Some(fork(at)) == smallest)
    }
}

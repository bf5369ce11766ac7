//! What a save says of each node that has state, so that it can be found again after an edit.
//!
//! Like the hunk of a patch, a node's clues have its own text and some of what is around it. Their size does not
//! depend on the tree's, so an idle branch costs nothing.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::lines::{hash, identity, label_hash, tally};
use super::{Line, Outline, Position, Side};
use crate::save::key::Role;
use crate::save::layout::{Cursor, put_number, put_run};

/// A node's place among those with its label or, if it has none, with its role and leaves.
#[derive(Clone, Copy, PartialEq)]
pub struct Twins {
    pub nth: usize,
    pub count: usize,
    /// The same among those between its anchors.
    pub nth_between: usize,
    pub count_between: usize,
    /// Its [`Outline::setting`] if no twin has the same, or else 0.
    pub setting: usize,
}

impl Twins {
    const ALONE: Self = Self { nth: 0, count: 1, nth_between: 0, count_between: 1, setting: 0 };
}

pub struct Clues<'a> {
    pub role: Role,
    /// The hash of its label, or 0.
    pub label: u16,
    /// The label of a limiting node, for messages.
    pub name: &'a str,
    pub code: u16,
    pub exact: u16,
    pub tuning: Option<u8>,
    /// Whether no other node of its role has that `code`, and that `exact` too.
    pub has_own_code: bool,
    pub has_own_leaves: bool,
    /// The nearest landmark on each [`Side`].
    pub anchors: [u16; 2],
    /// The side of an anchor that shares a branch with it, and with no twin that is outside the anchors.
    pub companion: Option<Side>,
    /// The first and the last landmark below it.
    pub probes: [Option<u16>; 2],
    /// The identity of the node of its role on each side, which is known not to be this one, or 0.
    pub rivals: [u16; 2],
    pub twins: Twins,
}

/// The bits of the second byte. Most say that an optional field is there.
const LABEL: u8 = 1;
const EXACT: u8 = 2;
const TUNING: u8 = 4;
const PROBES: [u8; 2] = [8, 16];
const TWINS: u8 = 32;
const OWN_CODE: u8 = 64;
const OWN_LEAVES: u8 = 128;

/// The first byte has the role, this bit, and the companion.
const RIVALS: u8 = 32;

const COMPANIONS: [Option<Side>; 3] = [None, Some(Side::Before), Some(Side::After)];

impl<'a> Clues<'a> {
    pub fn identity(&self) -> u16 {
        identity(self.label, self.code, self.exact)
    }

    fn to_bytes(&self) -> Vec<u8> {
        let flags = [
            (LABEL, self.label != 0),
            (EXACT, self.exact != self.code),
            (TUNING, self.tuning.is_some()),
            (PROBES[0], self.probes[0].is_some()),
            (PROBES[1], self.probes[1].is_some()),
            (TWINS, self.twins != Twins::ALONE),
            (OWN_CODE, self.has_own_code),
            (OWN_LEAVES, self.has_own_leaves),
        ];
        let flags = flags.into_iter().filter(|flag| flag.1).fold(0, |flags, flag| flags | flag.0);
        let (companion, has_rivals) = (self.companion.map_or(0, |side| 1 + side as u8), self.rivals != [0; 2]);
        let mut bytes = Vec::from([self.role as u8 | if has_rivals { RIVALS } else { 0 } | companion << 6, flags]);
        let hashes = [Some(self.code), (flags & EXACT != 0).then_some(self.exact)].into_iter();
        let hashes = hashes
            .chain(self.anchors.map(Some))
            .chain(self.probes)
            .chain(self.rivals.map(|it| has_rivals.then_some(it)));
        bytes.extend(hashes.flatten().flat_map(u16::to_le_bytes).chain(self.tuning));
        match flags & LABEL {
            0 => {}
            _ if self.role.is_limiting() => put_run(&mut bytes, self.name.as_bytes()),
            _ => bytes.extend(self.label.to_le_bytes()),
        }
        if flags & TWINS != 0 {
            let Twins { nth, count, nth_between, count_between, setting } = self.twins;
            [nth, count, nth_between, count_between, setting]
                .into_iter()
                .for_each(|number| put_number(&mut bytes, number));
        }
        bytes
    }

    pub fn read(bytes: &mut Cursor<'a>) -> Option<Self> {
        let (first, flags) = (bytes.byte()?, bytes.byte()?);
        let (role, companion) =
            (*Role::ALL.get(usize::from(first % RIVALS))?, *COMPANIONS.get(usize::from(first >> 6))?);
        let (has, code) = (|flag| flags & flag != 0, bytes.hash()?);
        let exact = if has(EXACT) { bytes.hash()? } else { code };
        let anchors = [bytes.hash()?, bytes.hash()?];
        let mut probe = |nth: usize| if has(PROBES[nth]) { bytes.hash().map(Some) } else { Some(None) };
        let probes = [probe(0)?, probe(1)?];
        let rivals = if first & RIVALS != 0 { [bytes.hash()?, bytes.hash()?] } else { [0; 2] };
        let tuning = if has(TUNING) { Some(bytes.byte()?) } else { None };
        let name = if has(LABEL) && role.is_limiting() { str::from_utf8(bytes.run()?).ok()? } else { "" };
        let label = if has(LABEL) && !role.is_limiting() { bytes.hash()? } else { label_hash(name) };
        let mut number = || bytes.number();
        let twins = match has(TWINS) {
            true => Twins {
                nth: number()?,
                count: number()?,
                nth_between: number()?,
                count_between: number()?,
                setting: number()?,
            },
            false => Twins::ALONE,
        };
        let (has_own_code, has_own_leaves) = (has(OWN_CODE), has(OWN_LEAVES));
        Some(Self {
            role,
            label,
            name,
            code,
            exact,
            tuning,
            has_own_code,
            has_own_leaves,
            anchors,
            companion,
            probes,
            rivals,
            twins,
        })
    }
}

impl Outline {
    pub(super) fn find_clues(&mut self) {
        let (all, role) = (0..self.nodes.len(), |at: Position| self.nodes[at].key.role);
        let look = |at: Position| match &self.contents[at] {
            content if content.label.is_empty() => (role(at), 0, content.code, content.exact),
            content => (role(at), content.label_hash, 0, 0),
        };
        let mut families = BTreeMap::<_, Vec<_>>::new();
        all.clone().for_each(|at| families.entry(look(at)).or_default().push(at));
        let codes = tally(all.clone().map(|at| (role(at), self.contents[at].code)));
        let leaves = tally(all.map(|at| (role(at), self.contents[at].code, self.contents[at].exact)));
        let clues = self.contents.iter().enumerate().map(|(at, content)| {
            let (role, (twins, companion)) = (role(at), self.twins(at, &families[&look(at)]));
            let below = if self.nodes[at].end > at + 1 { &self.lines[content.lines.clone()] } else { &[] };
            let mut landmarks = below.iter().filter_map(|line| line.landmark).filter(|&it| it != content.label_hash);
            let peers = &self.peers[role as usize];
            let nth = peers.partition_point(|&peer| peer < at);
            let rival = |nth: usize| peers.get(nth).map_or(0, |&peer| self.contents[peer].identity);
            let clues = Clues {
                role,
                label: content.label_hash,
                name: content.label,
                code: content.code,
                exact: content.exact,
                tuning: content.tuning,
                has_own_code: codes[&(role, content.code)] == 1,
                has_own_leaves: leaves[&(role, content.code, content.exact)] == 1,
                anchors: content.anchors.map(|line| self.lines[line].landmark.unwrap_or(Line::EDGE)),
                companion,
                probes: [landmarks.next(), landmarks.next_back()],
                rivals: [rival(nth.wrapping_sub(1)), rival(nth + 1)],
                twins,
            };
            clues.to_bytes()
        });
        self.clues = clues.collect();
    }

    /// A hash of the kind of the node's parent, which is never 0.
    pub fn setting(&self, at: Position) -> usize {
        let parent = self.upwards(at).skip(1).map(|above| &self.nodes[above]).find(|above| above.forms.is_empty());
        1 + usize::from(parent.map_or(0, |parent| hash(parent.written.kind, 0)) % 127)
    }

    /// Where `at` stands in its `family`, and its companion.
    fn twins(&self, at: Position, family: &[Position]) -> (Twins, Option<Side>) {
        let anchors = self.contents[at].anchors;
        let before = |position| family.partition_point(|&twin| twin < position);
        let first = family.partition_point(|&twin| self.contents[twin].lines.start <= anchors[0]);
        let end = family.partition_point(|&twin| self.contents[twin].lines.start < anchors[1]).max(before(at) + 1);
        let branch = |side: Side| Some((self.fork(at, self.lines[anchors[side as usize]].node?), side));
        let own = [Side::After, Side::Before].into_iter().filter_map(branch);
        let own = own.filter(|&(branch, _)| (before(branch), before(self.nodes[branch].end)) == (first, end));
        let has_own_setting =
            family.len() > 1 && family.iter().all(|&twin| twin == at || self.setting(twin) != self.setting(at));
        let (nth, setting) = (before(at), if has_own_setting { self.setting(at) } else { 0 });
        let twins = Twins { nth, count: family.len(), nth_between: nth - first, count_between: end - first, setting };
        (twins, own.max_by_key(|&(branch, _)| branch).map(|(_, side)| side))
    }
}

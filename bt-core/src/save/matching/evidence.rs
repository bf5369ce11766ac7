//! The kinds of evidence. Each gives `None` if it has nothing to say, and leaves the record to the next.

use alloc::vec;

use super::Verdict::{self, Found, Gone, Unsure};
use super::search::{Search, only, those};
use super::twins::among;
use crate::save::outline::{Agreement, Position, Side, label_hash};

/// It is given which nodes have been found for other records.
type Step = fn(&Search<'_>, &[bool]) -> Option<Verdict>;

pub const STEPS: [Step; 6] = [by_label, by_tuning, by_own_leaves, by_shared_leaves, by_some_leaves, by_place];

fn by_label(search: &Search<'_>, taken: &[bool]) -> Option<Verdict> {
    let heir = |label| (0..search.outline.nodes.len()).find(|&at| search.was_called(at, label));
    let namesakes = search.namesakes();
    match heir(label_hash(&search.tag())) {
        Some(at) if search.peers.contains(&at) => Some(Found(at)),
        Some(_) => Some(Gone),
        None if namesakes.is_empty() => heir(search.clues.label).map(|_| Gone),
        None if namesakes.len() == 1 && search.clues.twins.count == 1 => Some(Found(namesakes[0])),
        None => {
            let alike = only(&those(&namesakes, |at| search.has_leaves(at))).filter(|_| search.clues.has_own_leaves);
            alike.map(Found).or_else(|| among(search, &namesakes, taken))
        }
    }
}

/// Where nothing but numbers has changed, a node is where it was, unless the numbers have only changed places.
fn by_tuning(search: &Search<'_>, _: &[bool]) -> Option<Verdict> {
    let is_tuned = search.agreement == Agreement::AllButNumbers && search.census != search.record.census;
    let at = search.at_position().filter(|_| is_tuned)?;
    if !search.clues.role.is_limiting() || search.has_leaves(at) {
        return Some(Found(at));
    }
    // Numbers may also name things, and then this could as well be a move.
    let moved = only(&those(search.peers, |at| search.has_leaves(at))).filter(|_| search.clues.has_own_leaves);
    Some(match (moved, search.is_rival(at)) {
        (None, false) => Found(at),
        (Some(moved), true) => Found(moved),
        (Some(moved), false) => Unsure(vec![at, moved]),
        (None, true) => Unsure(vec![at]),
    })
}

/// For leaves that no other node had or has. It makes no difference what its label has become.
fn by_own_leaves(search: &Search<'_>, taken: &[bool]) -> Option<Verdict> {
    only(&those(search.peers, |at| search.has_leaves(at) && !taken[at]))
        .filter(|_| search.clues.has_own_leaves)
        .map(Found)
}

fn by_shared_leaves(search: &Search<'_>, taken: &[bool]) -> Option<Verdict> {
    let twins = search.clues.twins.count;
    // The nodes of other records still count, since twins are told apart by their order.
    let is_kin =
        |at| search.has_leaves(at) && !search.is_rival(at) && !search.has_other_label(at) && (twins > 1 || !taken[at]);
    let alike = those(search.peers, is_kin);
    let unlabelled = those(&alike, |at| search.content(at).label_hash == 0);
    if search.clues.label != 0 && search.census == search.others() {
        return Some(Gone);
    }
    among(search, if unlabelled.len() >= twins { &unlabelled } else { &alike }, taken)
}

/// For a node whose leaves have been tuned, added to or thinned out.
fn by_some_leaves(search: &Search<'_>, taken: &[bool]) -> Option<Verdict> {
    if search.census == search.others() {
        return Some(Gone);
    }
    let open = those(search.peers, |at| search.is_open(at, taken));
    let most = open.iter().map(|&at| search.probes_in(at)).max().filter(|&most| most > 0);
    let heirs = those(&open, |at| Some(search.probes_in(at)) == most);
    let unmoved = only(&those(&heirs, |at| search.touches_either(at)));
    if let Some(at) = heirs.iter().copied().find(|&at| is_sole_change(search, at)).or(only(&heirs)).or(unmoved) {
        // A node further up has the same leaves below it, and more.
        let is_outer = search.has_fewer_peers() && !search.touches_either(at);
        return Some(if is_outer { Unsure(heirs) } else { Found(at) });
    }
    if !heirs.is_empty() {
        return among(search, &heirs, taken);
    }
    let tuned = only(&those(&open, |at| search.has_code(at))).filter(|_| search.clues.has_own_code)?;
    // With other numbers and in another place, a reward may be another reward.
    Some(if search.clues.role.is_limiting() && !search.touches_either(tuned) {
        Unsure(vec![tuned])
    } else {
        Found(tuned)
    })
}

/// Whether all the other nodes of the role are as they were.
fn is_sole_change(search: &Search<'_>, at: Position) -> bool {
    search.census.without(search.content(at).identity) == search.others()
}

/// For a node that nothing in the tree resembles: it has been renamed where it stands, or removed.
fn by_place(search: &Search<'_>, taken: &[bool]) -> Option<Verdict> {
    let open = those(search.peers, |at| search.is_open(at, taken) && !search.has_leaves(at));
    let changed = only(&those(&open, |at| is_sole_change(search, at)));
    if let Some(at) = search.in_place(taken).filter(|&at| changed.is_none_or(|changed| changed == at)) {
        return Some(Found(at));
    }
    // Another label on other leaves is another node. On the same leaves, nobody can tell.
    let relabelled = those(search.peers, |at| {
        !taken[at] && !search.is_rival(at) && search.has_other_label(at) && search.has_leaves(at)
    });
    if !relabelled.is_empty() {
        let (near, has_all) = (search.between_anchors(&relabelled), !search.has_fewer_peers());
        let sole = relabelled.iter().copied().find(|&at| is_sole_change(search, at) && search.touches_either(at));
        return Some(sole.map_or_else(|| Unsure(near.unwrap_or(those(&relabelled, |_| has_all))), Found));
    }
    let open = changed.map_or(open, |at| vec![at]);
    let is_lost =
        |side: Side| search.anchors[side as usize].iter().all(|&line| search.outline.lines[line].node.is_none());
    let is_adrift = is_lost(Side::Before) && is_lost(Side::After) && !search.has_fewer_peers();
    // The edge of the tree says little, and so does an anchor whose other neighbours may have been removed.
    let is_beside = |at, side| search.touches(at, side) && !is_lost(side) && !search.has_fewer_peers();
    let beside = those(&open, |at| {
        is_beside(at, Side::Before)
            || is_beside(at, Side::After)
            || search.touches_either(at) && search.is_between_rivals(at)
    });
    let (suspects, is_firm) = match search.between_anchors(&open) {
        // Whatever had stood there would have been an anchor, unless it has a twin.
        Some(between) => {
            let fills_gap =
                between.iter().all(|&at| search.touches(at, Side::Before) && search.touches(at, Side::After));
            (between, fills_gap || !search.has_fewer_peers())
        }
        None if beside.is_empty() => (those(&open, |_| is_adrift), false),
        None => (beside, !search.has_fewer_peers()),
    };
    let tuned = only(&those(&suspects, |at| search.has_code(at))).filter(|_| !search.clues.role.is_limiting());
    Some(match only(&suspects).or(tuned) {
        Some(at) if is_firm && (search.is_unique(at) || !search.clues.has_own_leaves) => Found(at),
        _ if search.clues.role.is_limiting() => Unsure(suspects),
        _ => Gone,
    })
}

//! Nodes that look alike, which only their surroundings tell apart.

use alloc::vec::Vec;

use super::Verdict::{self, Found, Unsure};
use super::search::{Search, only, those};
use crate::save::outline::{Position, Side};

/// Tells the record's node from its `twins`. `None` if it is none of them.
pub(super) fn among(search: &Search<'_>, twins: &[Position], taken: &[bool]) -> Option<Verdict> {
    let (saved, has_fewer) = (search.clues.twins, twins.len() < search.clues.twins.count);
    if twins.is_empty() {
        return None;
    }
    let in_setting = only(&those(twins, |at| search.outline.setting(at) == saved.setting));
    if let Some(at) = in_setting.filter(|_| twins.len() <= saved.count) {
        return Some(Found(at));
    }
    if let Some(at) = search.in_place(taken).filter(|at| twins.contains(at) || has_fewer) {
        return Some(Found(at));
    }
    let pick =
        |nodes: &[Position]| nodes.get(saved.nth_between).copied().filter(|_| nodes.len() == saved.count_between);
    let between = search.between_anchors(twins);
    let crowded = between.as_deref().filter(|between| between.len() > saved.count_between);
    if let Some(at) = crowded.and_then(|between| pick(&those(between, |at| !is_in_new_branch(search, at)))) {
        return Some(Found(at));
    }
    let companion = search.clues.companion.map(|side| (side, search.anchors[side as usize].len()));
    let beside = [Side::Before, Side::After].map(|side| those(twins, |at| search.touches(at, side)));
    let with_companion = match companion {
        Some((side, 1..)) if has_fewer => pick(&beside[side as usize]),
        Some((side, 1)) => pick(&search.nearest(twins, side)),
        _ => None,
    };
    let is_lost = companion.is_some_and(|(_, lines)| lines == 0) && beside.iter().all(Vec::is_empty)
        || between.as_ref().is_some_and(Vec::is_empty);
    let found = match (between.as_deref().and_then(pick), with_companion, &beside) {
        (Some(one), Some(other), _) if one != other => None,
        (Some(at), ..) | (_, Some(at), _) => Some(at),
        _ if has_fewer && is_lost => return None,
        _ if twins.len() != saved.count => None,
        (.., [before, after]) if before.is_empty() && after.is_empty() => twins.get(saved.nth).copied(),
        (.., [one, other] | [other, one]) if one.is_empty() => pick(other),
        _ => None,
    };
    let suspects =
        between.filter(|between| between.len() > 1 || has_fewer && !between.is_empty()).unwrap_or(twins.to_vec());
    let tuned_alike = only(&those(&suspects, |at| search.content(at).tuning == search.clues.tuning));
    Some(found.or(tuned_alike.filter(|_| !has_fewer && suspects.len() > 1)).map_or(Unsure(suspects), Found))
}

/// Whether the node is closer kin to another landmark than to the record's anchors.
fn is_in_new_branch(search: &Search<'_>, at: Position) -> bool {
    let fork = |&line: &usize| search.outline.lines[line].node.map(|node| search.outline.fork(at, node));
    search.content(at).anchors.iter().map(fork).max() > search.anchors.iter().flatten().map(fork).max()
}

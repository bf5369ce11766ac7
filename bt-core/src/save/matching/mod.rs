//! Finding the node that each record of a save belongs to in an edited tree.
//!
//! The evidence, from the firmest: a label, the leaves below the node, and its place between two landmarks.
//! All records get their turn with one kind of evidence before any gets the next.

mod doubt;
mod evidence;
mod search;
#[cfg(test)]
mod tests;
mod twins;

use alloc::vec;
use alloc::vec::Vec;

use serde::de::Error as _;
use serde::de::value::Error;

use self::search::Search;
use super::layout::{Contents, Record, damaged};
use super::outline::{Agreement, Outline, Position};

/// The node that a record belongs to.
#[derive(Clone, Copy)]
pub struct Match {
    pub position: Position,
    /// Whether only its place speaks for it. It has been renamed, or else replaced.
    pub is_by_place: bool,
}

#[derive(Clone)]
enum Verdict {
    Found(Position),
    Gone,
    /// It may be any of these.
    Unsure(Vec<Position>),
}

/// The match for each record.
pub fn matches(outline: &Outline, save: &Contents<'_>) -> Result<Vec<Option<Match>>, Error> {
    let agreement = save.likeness.agreement(&outline.likeness);
    if agreement == Agreement::All {
        let unmoved = |&Record { position, ref clues, .. }| match outline.nodes.get(position) {
            Some(node) if node.key.role == clues.role => Ok(Some(Match { position, is_by_place: false })),
            _ => Err(damaged()),
        };
        return save.records.iter().map(unmoved).collect();
    }
    let searches = Vec::from_iter(save.records.iter().map(|record| Search::new(outline, record, agreement)));
    let has_line = |&sample| outline.lines.iter().any(|line| line.node.is_some() && line.is(sample));
    let is_kin = save.likeness.samples.iter().any(has_line) || searches.iter().any(Search::has_bearings);
    if agreement == Agreement::Less && !is_kin {
        let name = outline.name();
        return Err(Error::custom(format_args!(
            "the save is of another tree than `{name}`: they have neither their shape nor leaves or labels in common"
        )));
    }

    let (mut verdicts, mut taken) = (vec![None; searches.len()], vec![false; outline.nodes.len()]);
    for step in evidence::STEPS {
        for (search, verdict) in searches.iter().zip(&mut verdicts).filter(|(_, verdict)| verdict.is_none()) {
            *verdict = step(search, &taken);
            if let Some(Verdict::Found(at)) = *verdict
                && core::mem::replace(&mut taken[at], true)
            {
                *verdict = Some(Verdict::Gone);
            }
        }
    }
    let decide = |(search, verdict): (&Search<'_>, Option<Verdict>)| {
        let found = match verdict {
            Some(Verdict::Found(at)) => Some(at),
            Some(Verdict::Unsure(suspects)) => search.settle(suspects, &save.records, &mut taken)?,
            Some(Verdict::Gone) | None => None,
        };
        Ok(found.map(|position| Match { position, is_by_place: !search.resembles(position) }))
    };
    searches.iter().zip(verdicts).map(decide).collect()
}

//! What becomes of a record that may belong to any of several nodes.

use alloc::format;
use alloc::vec::Vec;

use serde::de::Error as _;
use serde::de::value::Error;

use super::search::Search;
use crate::save::blob;
use crate::save::layout::Record;
use crate::save::outline::Position;

impl Search<'_> {
    /// Refuses to guess whose a lasting value is. Any other state is as good in one twin as in the next.
    pub(super) fn settle(
        &self,
        mut suspects: Vec<Position>,
        records: &[Record<'_>],
        taken: &mut [bool],
    ) -> Result<Option<Position>, Error> {
        let makes_no_difference = self.stood_as_its_twins(records) && self.are_all_old_twins(&suspects);
        suspects.retain(|&at| !taken[at]);
        let (role, value) = (self.clues.role, self.record.value);
        let has_fields = role.is_users() && suspects.iter().any(|&at| self.outline.nodes[at].key.is_stored());
        let lasts = (role.is_limiting() || has_fields) && !blob::is_hollow(value);
        if lasts && !suspects.is_empty() && !makes_no_difference {
            return Err(self.ambiguity(&suspects));
        }
        let alike = suspects.iter().find(|&&at| self.content(at).tuning == self.clues.tuning);
        let found = alike.or(suspects.first().filter(|_| makes_no_difference || !self.has_fewer_peers())).copied();
        found.into_iter().for_each(|at| taken[at] = true);
        Ok(found)
    }

    /// Whether each of its twins has a record with the same state.
    fn stood_as_its_twins(&self, records: &[Record<'_>]) -> bool {
        let state = |it: &Record<'_>| (it.clues.role, it.clues.identity(), it.mark);
        let same = records.iter().filter(|it| state(it) == state(self.record) && it.value == self.record.value);
        self.clues.twins.count > 1 && same.count() == self.clues.twins.count
    }

    /// Whether the `suspects` are among those twins, and none has been added.
    fn are_all_old_twins(&self, suspects: &[Position]) -> bool {
        let is_twin = |at: &&Position| self.content(**at).identity == self.clues.identity();
        suspects.iter().all(|at| is_twin(&at)) && self.peers.iter().filter(is_twin).count() <= self.clues.twins.count
    }

    fn ambiguity(&self, suspects: &[Position]) -> Error {
        let describe = |&at: &Position| {
            let node = &self.outline.nodes[at];
            let leaf = self.outline.nodes[at + 1..node.end].iter().find(|below| !below.written.name.is_empty());
            let around = leaf.map(|leaf| format!(" around `{}`", leaf.written)).unwrap_or_default();
            let (tree, line) = (self.outline.trees[node.tree].name, node.written.line);
            format!("`{}`{around} (node {} of `{tree}`, line {line})", node.written, node.number - 1)
        };
        let (tree, saved, tag) = (self.outline.name(), self.record, self.tag());
        let suspects = Vec::from_iter(suspects.iter().map(describe)).join(" or ");
        Error::custom(format_args!(
            "`{tree}` cannot tell whether the saved {saved} is now {suspects}. A label settles it: end that of the \
             right node in \"(was {tag})\", or to drop the state, that of a node of another kind"
        ))
    }
}

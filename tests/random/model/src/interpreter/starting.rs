//! Rule 2, and the three kinds of node that start.

use std::task::Poll;

use super::{Interpreter, Visit};
use crate::plan::Outcome::{self, F, R};
use crate::plan::{Id, Kind, Source, is_exit};
use crate::{Call, World};

impl Interpreter {
    pub(super) fn task(&mut self, id: Id) -> Outcome {
        if !self.is_running(id) {
            if !self.world.can_start(id, self.ages[id]) {
                return F;
            }
            if !self.start(id) {
                return R;
            }
            self.visits.push(Visit::Started(id));
            self.world.record(id, Call::Start, self.ages[id]);
        }
        let outcome = self.world.tick_task(id, &mut self.ages[id], self.nodes[id].fallible);
        if self.errs(id) { F } else { outcome }
    }

    pub(super) fn with(&mut self, id: Id, source: Source, child: Id) -> Outcome {
        if !self.is_running(id) && self.nodes[child].kind == Kind::Finally && !self.start(id) {
            return R;
        }
        if !self.runs[id].has_value {
            let Poll::Ready(value) = self.ask(id, source, World::value) else { return R };
            let Some(value) = value else { return F };
            (self.runs[id].value, self.runs[id].has_value) = (value, true);
        }
        self.tick(child)
    }

    pub(super) fn finally(&mut self, id: Id, exit: Id, child: Id) -> Outcome {
        if !self.is_running(id) && !self.start(id) {
            return R;
        }
        let result = self.runs[id].result.unwrap_or_else(|| self.tick(child));
        if result == R {
            return R;
        }
        self.runs[id].result = Some(result);
        let was_exiting = self.is_running(exit);
        self.tick(exit);
        self.released |= was_exiting && !self.is_running(exit);
        if self.is_running(exit) { R } else { result }
    }

    /// Makes way for `id`, and says whether it may go ahead.
    fn start(&mut self, id: Id) -> bool {
        let rivals = self.rivals(id);
        if self.polled.contains(&id) {
            self.tally.polled_starts += usize::from(!rivals.is_empty());
        } else {
            for (parent, rival) in rivals {
                if !self.abandon(parent, rival) || self.is_aborted(parent) {
                    self.tally.put_off_starts += 1;
                    self.put_off.insert(id);
                    return false;
                }
            }
        }
        self.runs[id].started = true;
        true
    }

    /// The running branches that `id` would take over from, each after its parent.
    fn rivals(&self, id: Id) -> Vec<(Id, Id)> {
        let (mut rivals, mut branch) = (Vec::new(), id);
        while let Some(parent) = self.nodes[branch].parent.filter(|_| !is_exit(&self.nodes, branch)) {
            for &sibling in &self.nodes[parent].children {
                let is_rival = match self.nodes[parent].kind {
                    Kind::Sequence | Kind::Selector => sibling > branch,
                    Kind::Utility { .. } => sibling != branch,
                    _ => false,
                };
                if is_rival && self.is_running(sibling) {
                    rivals.push((parent, sibling));
                }
            }
            branch = parent;
        }
        rivals
    }
}

//! Rule 2, and the three kinds of node that start.

use super::{Interpreter, Visit};
use crate::plan::Outcome::{self, F, R};
use crate::plan::{Id, Kind, is_exit};
use crate::world::Call;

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
        self.world.tick_task(id, &mut self.ages[id])
    }

    pub(super) fn with(&mut self, id: Id, child: Id) -> Outcome {
        if !self.is_running(id) {
            if self.nodes[child].kind == Kind::Finally && !self.start(id) {
                return R;
            }
            let Some(value) = self.world.value(id) else { return F };
            self.runs[id].value = value;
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
        if self.tick_held(exit) == R { R } else { result }
    }

    /// Makes way for `id`, and says whether it may go ahead.
    fn start(&mut self, id: Id) -> bool {
        let rivals = self.rivals(id);
        if self.polled.contains(&id) {
            self.tally.polled_starts += usize::from(!rivals.is_empty());
        } else {
            for (parent, rival) in rivals {
                if !self.abandon(parent, rival) {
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

//! Checks the calls that a tree makes against rules 1, 2 and 4.

use std::collections::BTreeSet;

use bt_core::Status;

use crate::plan::Plan;
use crate::world::Call;

/// The nodes from the root down to `id`.
pub fn path(plan: &Plan, id: u32) -> Option<Vec<&Plan>> {
    let below = if plan.id == id { Vec::new() } else { plan.children.iter().find_map(|child| path(child, id))? };
    Some([vec![plan], below].concat())
}

/// Whether `task` may not start while `other` runs.
fn is_rival(plan: &Plan, task: u32, other: u32, is_polled: bool) -> bool {
    let Some((own, others)) = path(plan, task).zip(path(plan, other)) else { return false };
    let shared = own.iter().zip(&others).take_while(|(one, other)| one.id == other.id).count();
    let position = |path: &[&Plan]| own[shared - 1].children.iter().position(|child| child.id == path[shared].id);
    match own[shared - 1].kind {
        "sequence" | "selector" => !is_polled && position(&others) > position(&own),
        "utility" => !is_polled,
        "mem_sequence" | "mem_selector" | "resume_sequence" | "random_sequence" => true,
        _ => false,
    }
}

#[derive(Clone, Default)]
pub struct Referee {
    pub running: BTreeSet<u32>,
    polled: BTreeSet<u32>,
}

impl Referee {
    /// Follows one step, and gives the tasks that ran before it and were neither ticked nor halted. It forgets those.
    pub fn follow(&mut self, plan: &Plan, log: &[(u32, Call)], result: Option<Status>) -> BTreeSet<u32> {
        let is_missed = |task: &u32| log.iter().find(|(node, _)| node == task).is_none_or(|it| it.1 == Call::Start);
        let missed = BTreeSet::from_iter(self.running.extract_if(.., is_missed));
        let [mut started, mut ticked, mut polled] = [const { BTreeSet::new() }; 3];
        for &(task, call) in log {
            match call {
                Call::Start => {
                    assert!(!self.running.contains(&task), "task {task} started while it ran");
                    let rival =
                        self.running.iter().find(|&&other| is_rival(plan, task, other, self.polled.contains(&task)));
                    assert_eq!(rival, None, "task {task} started before its rival was halted");
                    self.running.insert(task);
                    started.insert(task);
                }
                Call::Tick(result) => {
                    assert!(self.running.contains(&task) && ticked.insert(task), "task {task} was ticked out of turn");
                    if !result.is_running() {
                        self.running.remove(&task);
                        polled.extend(started.take(&task));
                    }
                }
                Call::Halt => assert!(self.running.remove(&task), "task {task} was halted while it was idle"),
                Call::Work(_) | Call::Reward => {}
            }
        }
        assert!(result == Some(Status::Running) || self.running.is_empty(), "{:?} outlived their tree", self.running);
        self.polled = polled;
        missed
    }
}

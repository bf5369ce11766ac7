//! Cutting a tree into parts, each of which becomes one function.
//!
//! The compiler's time grows faster than the size of a function, and its depth for types is limited.

use super::{Branch, cleanup_of};
use crate::kinds::{ANY, Children, Memory};

/// About how many nodes a part has at most.
const MOST_WEIGHT: usize = 128;

/// A lighter child is not worth a call.
const LEAST_WEIGHT: usize = 8;

/// A call of a part or a subtree counts as several nodes, since it comes with the code that halts its rivals.
const CALL_WEIGHT: usize = 4;

/// The levels of a part, each of which is two levels of types.
const MOST_LEVELS: usize = 12;

/// Marks where the parts start. The root's is part 0.
pub fn cut(root: &mut Branch<'_>) {
    root.part = Some(0);
    Cutter { parts: 1 }.cut(root);
}

struct Cutter {
    parts: usize,
}

impl Cutter {
    fn start_part(&mut self, branch: &mut Branch<'_>) {
        if branch.part.is_none() {
            branch.part = Some(self.parts);
            self.parts += 1;
        }
    }

    fn cut(&mut self, branch: &mut Branch<'_>) {
        for child in &mut branch.children {
            self.cut(child);
            if levels(child) == MOST_LEVELS {
                self.start_part(child);
            }
        }
        let row = branch.node.kind.row();
        let splits = matches!(row.children, Children::Reactive | Children::Resumed) && row.goes_on != ANY;
        let mut excess = own_weight(branch).saturating_sub(MOST_WEIGHT);
        let mut heaviest: Vec<_> = branch.children.iter_mut().map(|child| (weight(child), child)).collect();
        heaviest.sort_by_key(|(weight, _)| std::cmp::Reverse(*weight));
        for (weight, child) in heaviest {
            if excess > 0 && weight >= if splits { MOST_WEIGHT / 2 } else { LEAST_WEIGHT } {
                self.start_part(child);
                excess = excess.saturating_sub(weight - CALL_WEIGHT);
            }
        }
        // Parts stay out of the first groups, so that a deep tree has one level of them for each of its own.
        let mut spares_parts = true;
        while splits && own_weight(branch) > MOST_WEIGHT {
            self.group_children(branch, std::mem::take(&mut spares_parts));
        }
        if branch.arrangement() == Children::Ruled {
            let children = std::mem::take(&mut branch.children);
            branch.children = vec![self.group(branch, children)];
        } else if branch.arrangement() == Children::Exiting {
            let exit = branch.children.remove(0);
            let exit = self.group(branch, vec![exit]);
            branch.children.insert(0, exit);
        }
    }

    /// A sequence of sequences is one sequence, and likewise for selectors.
    fn group_children(&mut self, branch: &mut Branch<'_>, spares_parts: bool) {
        let (mut runs, mut room) = (Vec::<Vec<_>>::new(), 0);
        for child in std::mem::take(&mut branch.children) {
            let weight = if spares_parts && child.part.is_some() { MOST_WEIGHT } else { weight(&child) };
            match runs.last_mut().filter(|_| weight <= room) {
                Some(run) => run.push(child),
                None => {
                    runs.push(vec![child]);
                    room = MOST_WEIGHT;
                }
            }
            room = room.saturating_sub(weight);
        }
        for mut run in runs {
            let is_alone = run.len() == 1 && weight(&run[0]) < LEAST_WEIGHT;
            let child = if is_alone { run.remove(0) } else { self.group(branch, run) };
            branch.children.push(child);
        }
    }

    fn group<'a>(&mut self, parent: &Branch<'a>, children: Vec<Branch<'a>>) -> Branch<'a> {
        let any = |fact: fn(&Branch<'_>) -> bool| children.iter().any(fact);
        let mut group = Branch {
            parent: parent.number,
            first: children.first().map_or(parent.number + 1, |child| child.first),
            last: children.last().map_or(parent.number, |child| child.last),
            runs: any(|child| child.runs),
            is_stateful: any(|child| child.is_stateful),
            cleanup: cleanup_of(&children),
            holds: any(|child| child.holds),
            waits: any(|child| child.waits),
            starts: false,
            runs_alone: false,
            cleans_up: false,
            restores: Vec::new(),
            part: None,
            children,
            cells: Vec::new(),
            ..*parent
        };
        self.start_part(&mut group);
        group
    }
}

/// What a branch adds to the part of its parent.
fn weight(branch: &Branch<'_>) -> usize {
    if branch.part.is_some() || branch.node.kind.row().memory == Memory::Tree {
        CALL_WEIGHT
    } else {
        own_weight(branch)
    }
}

fn own_weight(branch: &Branch<'_>) -> usize {
    1 + branch.children.iter().map(weight).sum::<usize>()
}

fn levels(branch: &Branch<'_>) -> usize {
    1 + branch.children.iter().filter(|child| child.part.is_none()).map(levels).max().unwrap_or(0)
}

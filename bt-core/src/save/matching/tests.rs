//! Thousands of random edits, on outlines that are built by hand. Each node has an id that says which it really is.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use fastrand::Rng;

use super::matches;
use crate::describe::{Class, NodeSource, Source};
use crate::save::key::{Key, Role};
use crate::save::layout::{self, Contents, Cursor};
use crate::save::mark::Mark;
use crate::save::outline::{Outline, hash};

#[derive(Clone)]
struct Plan {
    id: u32,
    kind: (&'static str, Role),
    label: String,
    /// The function or the type that a leaf names, and its argument.
    code: (u32, u32),
    children: Vec<Plan>,
}

const LEAVES: [(&str, Role); 4] =
    [("cond", Role::Leaf), ("act", Role::Leaf), ("task", Role::Task), ("task", Role::Task)];
const WRAPPERS: [(&str, Role); 4] =
    [("once", Role::Outcome), ("once", Role::Outcome), ("limit", Role::Total), ("timeout", Role::Timer)];
const LISTS: [(&str, Role); 2] = [("selector", Role::Branch), ("sequence", Role::Branch)];

/// How an author tells leaves apart.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    /// `act(open_door)`
    Names,
    /// `act(|game| game.open(7))`
    Numbers,
    /// A few functions are used all over the tree.
    Repeats,
    /// The same, with a label on each node that has state.
    Labels,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Edit {
    Rename,
    Tune,
    Relabel,
    Add,
    Wrap,
    Remove,
    Swap,
    Move,
}

const EDITS: [Edit; 8] =
    [Edit::Rename, Edit::Tune, Edit::Relabel, Edit::Add, Edit::Wrap, Edit::Remove, Edit::Swap, Edit::Move];

impl Plan {
    fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.children.iter().flat_map(Self::all)).collect()
    }

    fn each(&mut self, change: &mut impl FnMut(&mut Self)) {
        self.children.iter_mut().for_each(|child| child.each(change));
        change(self);
    }

    fn is_list(&self) -> bool {
        self.kind.1 == Role::Branch
    }

    fn outline(&self) -> Outline {
        let (all, mut facts, mut nodes, mut keys) = (self.all(), Vec::new(), Vec::new(), Vec::new());
        for (at, plan) in all.iter().enumerate() {
            let parent = all.iter().position(|it| it.children.iter().any(|child| child.id == plan.id));
            let numbers = [parent.map_or(0, |parent| parent + 1), at + plan.all().len(), 0, 0];
            facts.extend(numbers.into_iter().flat_map(|number| (number as u16).to_le_bytes()));
            let (label, name) = (plan.label.clone().leak(), if plan.children.is_empty() { "code" } else { "" });
            nodes.push(NodeSource { kind: plan.kind.0, label, parameters: "", name, arm: "", line: 0 });
            let (code, exact) = (hash(&format!("{}", plan.code.0), 0), hash(&format!("{:?}", plan.code), 0));
            keys.push(Key {
                role: plan.kind.1,
                shuts: false,
                is_bound: false,
                slot: None,
                stray: 0,
                ran: 1,
                code,
                exact,
            });
        }
        let source = Source { nodes: nodes.leak(), facts: facts.leak(), classes: &[Class::Plain], ..Source::EMPTY };
        Outline::new(|at| at.add(Box::leak(Box::new(source)), keys.leak(), &[]))
    }
}

struct Author {
    rng: Rng,
    style: Style,
    ids: u32,
}

impl Author {
    fn fresh(&mut self) -> u32 {
        self.ids += 1;
        self.ids
    }

    fn node(&mut self, kinds: &[(&'static str, Role)], children: Vec<Plan>) -> Plan {
        let (id, kind) = (self.fresh(), *self.rng.choice(kinds).unwrap());
        let has_label = self.style == Style::Labels && !matches!(kind.1, Role::Leaf | Role::Branch);
        let code = match self.style {
            Style::Names => (id, 0),
            Style::Numbers => (0, id),
            Style::Repeats | Style::Labels => (if self.rng.bool() { id } else { 1000 + self.rng.u32(..2) }, 0),
        };
        Plan { id, kind, label: if has_label { format!("n{id}") } else { String::new() }, code, children }
    }

    fn branch(&mut self, size: usize) -> Plan {
        if size <= 1 {
            return self.node(&LEAVES, Vec::new());
        }
        if size == 2 || self.rng.u32(..4) == 0 {
            let child = if size > 3 { self.list(size - 1) } else { self.branch(1) };
            return self.node(&WRAPPERS, vec![child]);
        }
        self.list(size)
    }

    fn list(&mut self, size: usize) -> Plan {
        let mut sizes = vec![1; self.rng.usize(2..size.min(6))];
        (sizes.len() + 1..size).for_each(|_| *self.rng.choice(sizes.iter_mut()).unwrap() += 1);
        let children = sizes.into_iter().map(|size| self.branch(size)).collect();
        self.node(&LISTS, children)
    }

    /// Changes one of the nodes that are `wanted`, if there is any.
    fn change(&mut self, tree: &mut Plan, wanted: fn(&Plan) -> bool, mut change: impl FnMut(&mut Self, &mut Plan)) {
        let chosen = self.rng.choice(Vec::from_iter(tree.all().into_iter().filter(|it| wanted(it)))).map(|it| it.id);
        tree.each(&mut |plan| {
            if Some(plan.id) == chosen {
                change(self, plan);
            }
        });
    }

    fn cut(&mut self, tree: &mut Plan) -> Option<Plan> {
        let mut cut = None;
        self.change(
            tree,
            |it| it.children.len() > 1,
            |this, list| cut = Some(list.children.remove(this.rng.usize(..list.children.len()))),
        );
        cut
    }

    fn paste(&mut self, tree: &mut Plan, branch: &Plan) {
        self.change(tree, Plan::is_list, |this, list| {
            list.children.insert(this.rng.usize(..=list.children.len()), branch.clone())
        });
    }

    fn edit(&mut self, tree: &mut Plan, edit: Edit) {
        let is_leaf = |plan: &Plan| plan.children.is_empty();
        match edit {
            Edit::Rename => {
                let (mut old, new) = (0, self.fresh());
                self.change(tree, is_leaf, |_, leaf| old = leaf.code.0);
                tree.each(&mut |plan| plan.code.0 = if plan.code.0 == old { new } else { plan.code.0 });
            }
            Edit::Tune => self.change(tree, is_leaf, |this, leaf| leaf.code.1 = this.fresh()),
            Edit::Relabel => self.change(tree, |_| true, |this, plan| plan.label = format!("n{}", this.fresh())),
            Edit::Add => {
                let size = self.rng.usize(1..6);
                let branch = self.branch(size);
                self.paste(tree, &branch);
            }
            Edit::Wrap => self.change(
                tree,
                |_| true,
                |this, plan| {
                    let is_gate = plan.kind.1.is_limiting() || plan.children.len() == 1;
                    *plan = this.node(if is_gate { &LISTS } else { &[LISTS[0], WRAPPERS[3]] }, vec![plan.clone()]);
                },
            ),
            Edit::Remove => drop(self.cut(tree)),
            Edit::Swap => {
                self.change(tree, |it| it.children.len() > 1, |this, list| this.rng.shuffle(&mut list.children))
            }
            Edit::Move => self.cut(tree).into_iter().for_each(|branch| self.paste(tree, &branch)),
        }
    }
}

/// Of so many saves, how many were refused, and in how many a lasting value was lost or went to another node.
#[derive(Debug, Default)]
struct Tally {
    refused: u32,
    lost: u32,
    misplaced: u32,
}

const SAVES: u64 = 200;

fn tally(style: Style, edits: impl Fn(&mut Rng) -> Vec<Edit>) -> Tally {
    let mut tally = Tally::default();
    for seed in 0..SAVES {
        let mut author = Author { rng: Rng::with_seed(seed).fork(), style, ids: 0 };
        let size = author.rng.usize(6..28);
        let old = author.list(size);
        let mut new = old.clone();
        let edits = edits(&mut author.rng);
        edits.iter().for_each(|&edit| author.edit(&mut new, edit));
        let (old_nodes, new_nodes) = (old.all(), new.all());
        let lasts = |role: Role| role.is_limiting() || role.is_users();
        let saved = (0..old_nodes.len()).filter(|&at| lasts(old_nodes[at].kind.1) && author.rng.bool());
        let values = Vec::from_iter(0..=u8::MAX);
        let bytes = layout::write(&old.outline(), &[], saved.map(|at| (at, Mark::default(), &values[at..=at])), 0);
        let save = Contents::read(Cursor(&bytes[1..])).unwrap();
        let Ok(found) = matches(&new.outline(), &save) else {
            tally.refused += 1;
            continue;
        };
        let (mut is_lost, mut is_misplaced) = (false, false);
        for (record, found) in save.records.iter().zip(found) {
            let (id, found) = (old_nodes[record.position].id, found.map(|found| new_nodes[found.position].id));
            is_lost |= found.is_none() && new_nodes.iter().any(|it| it.id == id);
            is_misplaced |= found.is_some_and(|found| found != id);
        }
        tally.lost += u32::from(is_lost);
        tally.misplaced += u32::from(is_misplaced);
    }
    tally
}

#[test]
fn no_single_edit_loses_or_misplaces_the_state_of_nodes_that_can_be_told_apart() {
    for (style, most_refused) in [(Style::Names, 1), (Style::Numbers, 1), (Style::Labels, 0)] {
        for edit in EDITS {
            let tally = tally(style, |_| vec![edit]);
            assert!(
                tally.lost + tally.misplaced == 0 && tally.refused <= most_refused,
                "{style:?} {edit:?}: {tally:?}"
            );
        }
    }
}

/// Twins that change places cannot be followed, since the tree may read exactly as before.
#[test]
fn twins_that_stay_in_order_keep_their_state_or_are_refused() {
    for edit in EDITS.into_iter().filter(|edit| !matches!(edit, Edit::Swap | Edit::Move)) {
        let tally = tally(Style::Repeats, |_| vec![edit]);
        assert!(tally.lost + tally.misplaced == 0 && tally.refused <= 20, "{edit:?}: {tally:?}");
    }
}

/// A node that is both renamed and moved reads as removed, and one that is replaced where it stands as renamed.
#[test]
fn several_edits_at_once_seldom_mislead() {
    for (style, most) in [(Style::Names, 14), (Style::Labels, 5)] {
        let tally = tally(style, |rng| (0..4).map(|_| *rng.choice(&EDITS).unwrap()).collect());
        assert!(tally.lost + tally.misplaced <= most && tally.refused <= 6, "{style:?}: {tally:?}");
    }
}

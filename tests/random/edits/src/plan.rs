//! A random tree, and its later releases. A node keeps its id through every edit.

use fastrand::Rng;

#[derive(Clone, Debug)]
pub struct Plan {
    pub id: u32,
    /// A keyword, or one with a remark after a space.
    pub kind: &'static str,
    /// The name of its code. With 0 it has a common one, and only its id, a number in the code, tells it apart.
    pub name: u32,
    /// Which of two values its parameter has.
    pub is_tuned: bool,
    pub children: Vec<Plan>,
}

const LEAVES: &[&str] =
    &["task", "task", "task", "task", "task on entry", "act", "act on a value", "wait", "wait_ticks", "random_wait"];

#[rustfmt::skip]
const WRAPPERS: &[&str] = &[
    "once", "once", "once", "limit", "limit", "tree", "tree", "tree on entry", "with", "finally", "finally", "resumable",
    "guard", "invert", "repeat", "retry", "repeat_while", "for_each", "on_event", "switch", "timeout", "limiter", "delay",
    "every", "service", "cooldown", "throttle", "chance", "uninterruptible", "afresh",
];

#[rustfmt::skip]
const LISTS: &[&str] = &[
    "selector", "selector", "sequence", "mem_sequence", "mem_sequence", "mem_selector", "resume_sequence",
    "random_sequence", "utility", "parallel", "all", "at_least", "race", "custom",
];

impl Plan {
    fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.children.iter().flat_map(Self::all)).collect()
    }

    fn find(&mut self, id: u32) -> Option<&mut Self> {
        if self.id == id { Some(self) } else { self.children.iter_mut().find_map(|child| child.find(id)) }
    }

    fn is_list(&self) -> bool {
        LISTS.contains(&self.kind)
    }
}

/// Four releases, each with two edits more than the last.
pub fn releases(seed: u64) -> Vec<Plan> {
    let mut author = Author { rng: Rng::with_seed(seed).fork(), ids: 0, gives_names: !seed.is_multiple_of(3) };
    let mut releases = vec![author.list(14)];
    while releases.len() < 4 {
        let mut next = releases[releases.len() - 1].clone();
        (0..2).for_each(|_| _ = author.edit(&mut next));
        releases.push(next);
    }
    releases
}

struct Author {
    rng: Rng,
    ids: u32,
    gives_names: bool,
}

impl Author {
    fn fresh(&mut self) -> u32 {
        self.ids += 1;
        self.ids
    }

    fn node(&mut self, kinds: &[&'static str], children: Vec<Plan>) -> Plan {
        let (id, kind) = (self.fresh(), kinds[self.rng.usize(..kinds.len())]);
        Plan { id, kind, name: if self.gives_names { id } else { 0 }, is_tuned: false, children }
    }

    fn branch(&mut self, size: usize) -> Plan {
        if size <= 1 {
            self.node(LEAVES, Vec::new())
        } else if size == 2 || self.rng.u32(..3) > 0 {
            let child = self.branch(size - 1);
            self.node(WRAPPERS, vec![child])
        } else {
            self.list(size)
        }
    }

    fn list(&mut self, size: usize) -> Plan {
        let mut sizes = vec![1; self.rng.usize(2..size.min(4))];
        (sizes.len() + 1..size).for_each(|_| *self.rng.choice(sizes.iter_mut()).unwrap() += 1);
        let children = sizes.into_iter().map(|size| self.branch(size)).collect();
        self.node(LISTS, children)
    }

    fn pick<'a>(&mut self, tree: &'a mut Plan, wanted: fn(&Plan) -> bool) -> Option<&'a mut Plan> {
        let id = self.rng.choice(Vec::from_iter(tree.all().into_iter().filter(|it| wanted(it))))?.id;
        tree.find(id)
    }

    fn cut(&mut self, tree: &mut Plan) -> Option<Plan> {
        let list = self.pick(tree, |it| it.children.len() > 1)?;
        Some(list.children.remove(self.rng.usize(..list.children.len())))
    }

    fn paste(&mut self, tree: &mut Plan, branch: Plan) -> Option<()> {
        let list = self.pick(tree, Plan::is_list)?;
        list.children.insert(self.rng.usize(..=list.children.len()), branch);
        Some(())
    }

    /// `None` if the tree has no place for the edit that was drawn.
    fn edit(&mut self, tree: &mut Plan) -> Option<()> {
        match self.rng.u32(..12) {
            0 => self.pick(tree, |it| it.name != 0)?.name = self.fresh(),
            1 => self.pick(tree, |_| true)?.is_tuned ^= true,
            2 => drop(self.cut(tree)),
            3 => {
                let size = self.rng.usize(1..4);
                let branch = self.branch(size);
                self.paste(tree, branch)?;
            }
            4 => self.pick(tree, |it| it.children.len() > 1)?.children.reverse(),
            5 | 6 => {
                let branch = self.cut(tree)?;
                self.paste(tree, branch)?;
            }
            7 => self.pick(tree, Plan::is_list)?.kind = LISTS[self.rng.usize(..LISTS.len())],
            8 => {
                let wrapper = self.pick(tree, |it| !it.is_list() && !it.children.is_empty())?;
                *wrapper = wrapper.children.remove(0);
            }
            kind => {
                let node = self.pick(tree, |_| true)?;
                *node = self.node(if kind == 9 { &["tree", "with", "parallel"] } else { WRAPPERS }, vec![node.clone()]);
            }
        }
        Some(())
    }
}

//! Telling the game what a load could not carry over.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::RefCell;
use core::fmt;

use super::key::Role;
use super::layout::{Contents, Record};
use super::mark::Mark;
use super::matching::Match;
use super::mend::Draft;

/// What became of a saved node that does not go on as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fate {
    /// The tree no longer has it, and its state is gone.
    Dropped,
    /// It is a running task, rule or `finally` that the tree no longer has, or has no room for. Nothing will halt it.
    Abandoned,
    /// It was running or paused and cannot go on, so it starts afresh when it is next reached.
    Restarted,
    /// It is a running task, rule, subtree or `finally` that cannot go on. The next tick begins by halting it.
    Halted,
}

/// One thing that a load could not carry over. It displays as a line for a log.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Loss {
    /// The name of the tree that was loaded.
    pub tree: &'static str,
    /// The node: as it is written, or for one that is gone, its kind and its label or its id in the saved tree.
    pub node: String,
    /// What became of it.
    pub fate: Fate,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fate = match self.fate {
            Fate::Dropped => "is gone, and its state with it",
            Fate::Abandoned => "was running, and is gone without a halt",
            Fate::Restarted => "cannot go on, and starts afresh",
            Fate::Halted => "cannot go on, and is halted at the next tick",
        };
        write!(f, "`{}`: {} {fate}", self.tree, self.node)
    }
}

std::thread_local! {
    /// Serde has no way to hand a context down to a tree inside the game's own types.
    static LOSSES: RefCell<Option<Vec<Loss>>> = const { RefCell::new(None) };
}

/// Calls `load`, and lists what the trees that it loads on this thread have dropped or restarted.
///
/// ```
/// use bt_core::prelude::*;
/// use serde::{Deserialize, Serialize};
///
/// bt! {
///     #[derive(Serialize)]
///     struct Old for u32 = sequence<once<"gift", act(|gold| *gold += 5)>, cond(|gold| *gold > 0)>;
///     #[derive(Deserialize)]
///     struct New for u32 = cond(|gold| *gold > 0);
/// }
///
/// let mut old = Old::new();
/// old.tick(&mut 0);
/// let save = serde_json::to_string(&old)?;
/// let (new, losses) = bt_core::save::with_losses(|| serde_json::from_str::<New>(&save));
/// assert_eq!(losses[0].to_string(), r#"`New`: once "gift" is gone, and its state with it"#);
/// # new?;
/// # Ok::<(), serde_json::Error>(())
/// ```
pub fn with_losses<T>(load: impl FnOnce() -> T) -> (T, Vec<Loss>) {
    /// Puts back the list of an outer call, also after a panic.
    struct Outer(Option<Vec<Loss>>);

    impl Drop for Outer {
        fn drop(&mut self) {
            LOSSES.set(self.0.take());
        }
    }

    let mut outer = Outer(LOSSES.replace(Some(Vec::new())));
    let (loaded, losses) = (load(), LOSSES.take().unwrap_or_default());
    outer.0.iter_mut().for_each(|outer| outer.extend_from_slice(&losses));
    (loaded, losses)
}

/// What has become of the node of `record`, which is now marked as `is`, or is gone.
fn fate(record: &Record<'_>, is: Option<Mark>) -> Option<Fate> {
    let (was, role) = (record.mark, record.clues.role);
    let is_owed = was.has(Mark::STARTED) && (role.is_users() || role == Role::Exit && record.value.is_empty());
    let had_state = was.has(Mark::PLACED | Mark::NEXT) || !record.value.is_empty();
    match is {
        Some(is) if is.has(Mark::STRAY) && (is_owed || role == Role::Subtree) => Some(Fate::Halted),
        Some(is) if is.has(was.0 & Mark::PLACED) => None,
        _ if is_owed => Some(Fate::Abandoned),
        Some(_) => was.has(Mark::PLACED).then_some(Fate::Restarted),
        // What was in a subtree speaks for itself.
        None => (had_state && role != Role::Subtree).then_some(Fate::Dropped),
    }
}

/// Adds the losses of one tree, if anyone has asked.
pub(super) fn note(save: &Contents<'_>, matches: &[Option<Match>], draft: &Draft<'_>) {
    let losses = save.records.iter().zip(matches).filter_map(|(record, found)| {
        let at = found.map(|found| found.position);
        // A subtree that strays is halted with all that runs in it.
        let is_in_stray = |at| draft.outline.upwards(at).any(|above| draft.is(above, Mark::STRAY));
        let mark = |at| {
            if draft.is(at, Mark::RUNNING) && is_in_stray(at) { Mark(Mark::STRAY) } else { draft.entries[at].mark }
        };
        let fate = fate(record, at.map(mark))?;
        let node = at.map_or_else(|| record.to_string(), |at| alloc::format!("`{}`", draft.outline.nodes[at].written));
        Some(Loss { tree: draft.outline.name(), node, fate })
    });
    LOSSES.with_borrow_mut(|all| all.as_mut().map(|all| all.extend(losses)));
}

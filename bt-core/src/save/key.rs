//! What `bt!` tells the saves of each node, beyond its source.

/// Declares the roles, each with what messages call a saved node of it.
macro_rules! roles {
    ($($role:ident $noun:literal)*) => {
        /// What a node keeps. State passes only between nodes of one role. Saves hold their numbers, so new ones go last.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Role {
            $($role),*
        }

        impl Role {
            pub(super) const ALL: &[Self] = &[$(Self::$role),*];

            pub(super) fn noun(self) -> &'static str {
                match self {
                    $(Self::$role => $noun),*
                }
            }
        }
    };
}

roles! {
    Leaf "leaf"
    Branch "branch"
    Wait "wait"
    Timer "timer"
    DrawnTimer "random_wait"
    Ticks "wait_ticks"
    Rounds "loop"
    Flag "parallel"
    Successes "at_least"
    Order "random order"
    Value "with"
    Cases "switch"
    Event "on_event"
    Item "for_each"
    Exit "finally"
    Pause "resumable"
    Cooling "cooldown"
    Throttle "throttle"
    Outcome "once"
    Total "limit"
    Place "resume_sequence"
    Task "task"
    Rule "custom"
    Subtree "tree"
}

impl Role {
    /// Whether its value keeps something from happening again, so that it must be neither lost nor misplaced.
    pub(super) fn is_limiting(self) -> bool {
        matches!(self, Self::Outcome | Self::Total | Self::Cooling)
    }

    /// Whether it is the user's task or rule.
    pub(super) fn is_users(self) -> bool {
        matches!(self, Self::Task | Self::Rule)
    }
}

#[derive(Debug)]
pub struct Key {
    pub role: Role,
    /// Whether its value keeps it from running.
    pub shuts: bool,
    /// Whether it can only run while its parent has a value.
    pub is_bound: bool,
    /// The slot of its branch value, or of its task if that is built on entry.
    pub slot: Option<u16>,
    /// The note which says that it is a stray, or 0 if it has nothing to clean up.
    pub stray: u16,
    /// The note which says that it has run, or 0 unless it holds a task, rule or subtree that is built with the tree.
    pub ran: u16,
    /// A hash of its code without the numbers.
    pub code: u16,
    /// One with them.
    pub exact: u16,
}

impl Key {
    pub(super) fn is_stored(&self) -> bool {
        self.ran != 0
    }
}

/// The note which says that a load has left work for the next tick.
pub const UNSETTLED: u16 = 0;

pub fn has_bit(bits: &[u8], nth: u16) -> bool {
    bits[usize::from(nth / 8)] & 1 << (nth % 8) != 0
}

pub fn set_bit(bits: &mut [u8], nth: u16) {
    bits[usize::from(nth / 8)] |= 1 << (nth % 8);
}

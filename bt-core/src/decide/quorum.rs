use crate::Status;

/// The count of an `at_least` during one tick.
pub struct Quorum {
    needed: u32,
    pub successes: u32,
    /// The successes there will be if every unfinished child succeeds.
    possible: u32,
}

impl Quorum {
    #[inline(always)]
    #[must_use]
    pub fn new(needed: u32, successes: u32, unfinished: u32) -> Self {
        Self { needed, successes, possible: successes + unfinished }
    }

    #[inline(always)]
    pub fn add(&mut self, status: Status) {
        self.successes += matches!(status, Status::Success) as u32;
        self.possible -= matches!(status, Status::Failure) as u32;
    }

    #[inline(always)]
    #[must_use]
    pub fn is_decided(&self) -> bool {
        (self.successes >= self.needed) | (self.possible < self.needed)
    }

    #[inline(always)]
    #[must_use]
    pub fn status(&self) -> Status {
        if self.is_decided() { Status::of(self.successes >= self.needed) } else { Status::Running }
    }
}

//! What a tree has asked of the user's code, and the futures that write to that list by themselves.

use std::fmt;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::{Context, Poll};

use crate::plan::{Id, Outcome};

/// A call from the tree into the user's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Cond,
    Act,
    From,
    CanStart,
    Start,
    Tick(Outcome),
    Halt,
    Rule,
    RuleHalt,
    MakeFuture,
    PollFuture,
    DropFuture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub node: Id,
    pub call: Call,
    /// The state that the code saw: a branch value, or a field of a task, a composite or a future.
    pub saw: u32,
}

/// What a call that was chosen to panic unwinds with.
pub struct Sabotage;

/// The error of the code at a node.
#[derive(Clone, Copy, Debug)]
pub struct Oops(pub Id);

impl fmt::Display for Oops {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "oops at {}", self.0)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Log(Arc<Mutex<Entries>>);

#[derive(Default)]
pub(crate) struct Entries {
    pub events: Vec<Event>,
    calls: usize,
    pub panics_at: Option<usize>,
}

impl Log {
    pub fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap()
    }

    pub fn record(&self, node: Id, call: Call, saw: u32) {
        let mut entries = self.entries();
        entries.events.push(Event { node, call, saw });
        entries.calls += 1;
        if entries.panics_at == Some(entries.calls - 1) {
            drop(entries);
            // Unlike `panic!`, this prints nothing.
            std::panic::resume_unwind(Box::new(Sabotage));
        }
    }
}

/// A future whose answer, and the number of polls before it, are settled when it is made.
pub struct Promise<T> {
    pub(crate) log: Log,
    pub(crate) node: Id,
    pub(crate) waits: u32,
    pub(crate) answer: Result<Option<T>, Oops>,
}

impl<T: Copy> Promise<T> {
    pub(crate) fn advance(&mut self) -> Poll<Result<Option<T>, Oops>> {
        self.log.record(self.node, Call::PollFuture, self.waits);
        let Some(waits) = self.waits.checked_sub(1) else { return Poll::Ready(self.answer) };
        self.waits = waits;
        Poll::Pending
    }
}

impl<T: Copy + Unpin> Future for Promise<T> {
    type Output = Result<Option<T>, Oops>;

    fn poll(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Self::Output> {
        self.advance()
    }
}

impl<T> Drop for Promise<T> {
    fn drop(&mut self) {
        self.log.record(self.node, Call::DropFuture, self.waits);
    }
}

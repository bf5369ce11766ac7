//! Watching a tree tick.

use core::fmt::Display;

use crate::Status;
use crate::describe::Describe;

/// A node's position in its tree: 0 is the root, and the rest follow in the order they are written.
pub type NodeId = u32;

/// Something that a node based its result on, beyond its children's results.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// The node's timer or tick count fell due.
    Due,
    /// A `cooldown`, `throttle`, `limit`, `once`, `chance` or `uninterruptible` answered without its child,
    /// or a task refused to start.
    Blocked,
    /// A reactive node went straight to its running child, which cannot be interrupted.
    Held,
    /// A `finally` has been abandoned, and its exit goes on running. So do the nodes above it, entered or not.
    Leaving,
    /// A start was put off until an exit has finished.
    PutOff,
    /// An `on_event` had its event.
    Event,
    /// A `resumable` goes back to where it was interrupted.
    Resumed,
    /// The error that the node has just given ends the tick.
    Aborted,
    /// A `utility` scored a child.
    Scored {
        /// The child's position among its siblings.
        child: usize,
        /// Its score, with the margin if it was running.
        score: f32,
    },
    /// A `switch` matched a child, or a random node drew it.
    Chose {
        /// The child's position among its siblings.
        child: usize,
    },
}

/// Receives what happens during [`Tree::tick_with`](crate::Tree::tick_with).
///
/// Every method has an empty default, and a plain `tick` compiles to no calls at all.
///
/// ```
/// use bt_core::prelude::*;
/// use bt_core::{NodeId, Observer};
///
/// struct Failures(u32);
///
/// impl Observer for Failures {
///     fn returned(&mut self, _node: NodeId, status: Status) {
///         self.0 += u32::from(status == Status::Failure);
///     }
/// }
///
/// let mut failures = Failures(0);
/// bt!(selector<cond(|hp: &u32| *hp > 50), success>).tick_with(&mut 10, &mut failures);
/// assert_eq!(failures.0, 1);
/// ```
#[allow(unused_variables)]
pub trait Observer {
    /// If false, the tree takes the path of a plain `tick` and reports nothing.
    #[inline]
    fn is_watching(&self) -> bool {
        true
    }

    /// A tick, halt or reset of `tree` begins.
    #[inline]
    fn began(&mut self, tree: &dyn Describe) {}

    /// The tick ended with `Some` result, or the halt or reset with `None`.
    #[inline]
    fn ended(&mut self, result: Option<Status>) {}

    /// `node` is about to be ticked.
    #[inline]
    fn entered(&mut self, node: NodeId) {}

    /// `node` was ticked.
    #[inline]
    fn returned(&mut self, node: NodeId, status: Status) {}

    /// The task at `node` starts.
    #[inline]
    fn started(&mut self, node: NodeId) {}

    /// `node` was halted, after its children.
    ///
    /// A branch that keeps no state, such as `sequence<cond(..), act(..)>`, has nothing to halt and
    /// may go unreported: it was abandoned if it returned `Running` and the next tick does not enter it.
    #[inline]
    fn halted(&mut self, node: NodeId) {}

    /// `node` is about to act on `reason`.
    #[inline]
    fn noted(&mut self, node: NodeId, reason: Reason) {}

    /// The code at `node` gave an `Err`.
    ///
    /// `error` shows the error's `Display`, or else its `Debug`, or else the name of its type. In a tree that declares
    /// an error type, [`Reason::Aborted`] follows. The nodes above then return `Running`, unless they had nothing left
    /// to do, what runs is halted, and the tick ends with `Failure`. The halts of the nodes above may go unreported.
    #[inline]
    fn erred(&mut self, node: NodeId, error: &dyn Display) {}

    /// A result to use in place of calling the `cond`, the `act` or the task's `tick` at `node`.
    ///
    /// A forced task skips `can_start`, and is still started and halted.
    #[inline]
    fn forced(&mut self, node: NodeId) -> Option<Status> {
        None
    }

    /// The bits of a value to use in place of the literal at `position` among the parameters of `node`.
    ///
    /// It must lie within that literal's `Measure`.
    #[doc(hidden)]
    #[inline]
    fn tuned(&mut self, node: NodeId, position: u8) -> Option<u128> {
        None
    }
}

/// Writes the methods of an [`Observer`] that passes every call to each `Option<&mut impl Observer>` of `$inner`.
macro_rules! forward_to {
    ($this:ident => $($inner:expr),+) => {
        forward_to!($this => [$($inner),+];
            began(tree: &dyn Describe) ended(result: Option<Status>) entered(node: NodeId)
            returned(node: NodeId, status: Status) started(node: NodeId) halted(node: NodeId)
            noted(node: NodeId, reason: Reason) erred(node: NodeId, error: &dyn Display));

        #[inline]
        fn forced(&mut self, node: NodeId) -> Option<Status> {
            let $this = self;
            None$(.or_else(|| $inner?.forced(node)))+
        }

        #[inline]
        fn tuned(&mut self, node: NodeId, position: u8) -> Option<u128> {
            let $this = self;
            None$(.or_else(|| $inner?.tuned(node, position)))+
        }
    };
    ($this:ident => $inners:tt; $($method:ident($($name:ident: $type:ty),*))*) => {$(
        #[inline]
        fn $method(&mut self, $($name: $type),*) {
            let $this = self;
            forward_to!(call $method($($name),*) on $inners);
        }
    )*};
    (call $method:ident $arguments:tt on [$($inner:expr),+]) => {$(
        if let Some(observer) = $inner {
            observer.$method $arguments;
        }
    )+};
}

/// `None` watches nothing, so each agent can carry an optional observer.
impl<O: Observer> Observer for Option<O> {
    #[inline]
    fn is_watching(&self) -> bool {
        self.as_ref().is_some_and(O::is_watching)
    }

    forward_to!(this => this.as_mut());
}

impl<O: Observer + ?Sized> Observer for &mut O {
    #[inline]
    fn is_watching(&self) -> bool {
        (**self).is_watching()
    }

    forward_to!(this => Some(&mut **this));
}

#[cfg(feature = "alloc")]
impl<O: Observer + ?Sized> Observer for alloc::boxed::Box<O> {
    #[inline]
    fn is_watching(&self) -> bool {
        (**self).is_watching()
    }

    forward_to!(this => Some(&mut **this));
}

/// Both watch. Where both force a result, the first wins.
impl<A: Observer, B: Observer> Observer for (A, B) {
    #[inline]
    fn is_watching(&self) -> bool {
        self.0.is_watching() || self.1.is_watching()
    }

    forward_to!(this => this.0.is_watching().then_some(&mut this.0), this.1.is_watching().then_some(&mut this.1));
}

//! Behavior trees for games that compile to plain nested structs: no dynamic dispatch, no
//! allocation, and a compile error for a malformed tree.
//!
//! ```
//! use bt_core::prelude::*;
//!
//! fn in_range(distance: &u32) -> bool { *distance <= 1 }
//! fn chase(distance: &mut u32) -> Status { *distance -= 1; Status::Running }
//!
//! let mut ai = bt!(selector<cond(in_range), act(chase)>);
//! let mut distance = 2;
//! assert_eq!(ai.tick(&mut distance), Status::Running);
//! assert_eq!(ai.tick(&mut distance), Status::Success);
//! ```
//!
//! [`bt!`] has the syntax, [`nodes`] every node, and [`Tree`] what you can do with the result.
//!
//! # Features
//!
//! The crate is `no_std` and has no unsafe code. With no features it needs no allocator.
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | `Recorder`, `Probe` and diagrams; implies `alloc` |
//! | `alloc` | `Crowd` and boxed trees |
//! | `serde` | saving and loading; implies `alloc` |
//! | `rayon` | crowds on several cores; implies `std` |
//! | `live` | `Live`, which shows the running game in a browser; implies `std` |
//! | `tracing` | `Tracer`, an observer that sends `tracing` events; implies `std` |
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "alloc")]
mod boxed;
#[doc(hidden)]
pub mod check;
#[doc(hidden)]
pub mod code;
mod composite;
mod context;
#[cfg(feature = "alloc")]
mod crowd;
#[cfg(feature = "std")]
pub mod debug;
#[doc(hidden)]
pub mod decide;
#[doc(hidden)]
pub mod describe;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod kept;
#[cfg(feature = "live")]
mod live;
pub mod nodes;
mod observer;
#[cfg(feature = "serde")]
pub mod save;
mod status;
mod task;
mod tree;

#[cfg(feature = "alloc")]
pub use boxed::DynTree;
pub use composite::{Children, Composite, Which};
pub use context::{Clock, Random};
#[cfg(feature = "bevy")]
#[doc(hidden)]
pub use crowd::rows;
#[cfg(feature = "alloc")]
pub use crowd::{Crowd, Turn};
#[cfg(feature = "tracing")]
pub use debug::Tracer;
#[cfg(feature = "std")]
pub use debug::{Probe, Recorder};
#[doc(inline)]
pub use describe::{Describe, NodeInfo, NodeSource};
#[cfg(feature = "live")]
pub use live::{Live, LiveAgent};
pub use observer::{NodeId, Observer, Reason};
pub use status::Status;
pub use task::{Task, TryTask};
pub use tree::{AnyTree, Tree, TryTree};

/// What a game needs to write and run trees.
pub mod prelude {
    #[cfg(feature = "alloc")]
    pub use crate::Crowd;
    pub use crate::{Clock, Describe, Random, Status, Task, Tree, TryTask, TryTree, bt};
}

#[doc(hidden)]
pub mod __private {
    pub use {bt_macros::expand_bt, core};

    /// What an editor offers where a node belongs.
    pub mod keywords {
        bt_macros::keywords!();
    }

    /// The names that generated code imports, wherever none of the user's code stands.
    pub mod names {
        pub use core::borrow::BorrowMut;
        pub use core::marker::{PhantomData, Sized};
        pub use core::mem::{replace, swap};
        pub use core::ops::FnMut;
        pub use core::option::Option::{self, None, Some};
        pub use core::primitive::{bool, f32, u8, u16, u32, u64, usize};
        pub use core::result::Result::{self, Err, Ok};
        pub use core::task::Poll;
        pub use core::time::Duration;

        pub use crate::Status::{Failure, Running, Success};
        pub use crate::code::*;
        pub use crate::decide::*;
        pub use crate::engine::*;
        pub use crate::{AnyTree, Clock, Composite, Describe, NodeId, Random, Reason, Status, Task, Tree, TryTask};
    }
}

/// Keeps the items that save a tree only if the `serde` feature is on, which the macro cannot see.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_serde {
    ($($items:tt)*) => { $($items)* };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_serde {
    ($($items:tt)*) => {};
}

/// Builds a behavior [`Tree`] out of [`nodes`].
///
/// # Inline trees
///
/// An inline tree is an expression. It may have an outer `<` `>`, and its closures may capture.
///
/// ```
/// # use bt_core::prelude::*;
/// let limit = 3;
/// let mut ai = bt!(sequence<cond(|shots: &u32| *shots < limit), act(|shots: &mut u32| *shots += 1)>);
/// assert_eq!(ai.tick(&mut 0), Status::Success);
/// ```
///
/// It learns its context from its first function. If that context borrows, start the tree with
/// `for Ctx<'_> =`. Without that, closures need a type on their parameter, and a method such as
/// `cond(Ctx::in_range)` ties the tree to one frame's borrow. A `dyn Trait` needs the `for` too.
///
/// # Named trees
///
/// A named tree is a struct, for fields, components and saved games. It has `new` and `Debug`, and
/// `Default` unless it takes parameters. Attributes and docs pass through. It can derive `Clone`, `Copy`, `Default`,
/// `Serialize` and `Deserialize`. It may have generics, and parameters such as `attack: impl Tree`. Its parameters
/// are its fields to the game, and its leaves may change those that are declared `mut`.
///
/// ```
/// # use bt_core::prelude::*;
/// struct Ctx<'a> { ammo: &'a mut u32 }
///
/// bt! {
///     /// Fires in bursts.
///     #[derive(Clone, Copy)]
///     struct Gunner(burst: u32) for Ctx<'_> = repeat<burst, act(|ctx| *ctx.ammo -= 1)>;
///
///     struct Coward for Ctx<'_> = failure;
///
///     /// One type for several trees, with a `From` for each.
///     enum Enemy for Ctx<'_> { Gunner, Coward }
/// }
///
/// let mut enemy = Enemy::from(Gunner::new(1));
/// assert_eq!(enemy.tick(&mut Ctx { ammo: &mut 6 }), Status::Success);
/// ```
///
/// The context may have any number of lifetimes, and be a tuple, a slice or a `dyn Trait`. Leave out the `&mut`
/// that `tick` takes it by. `for impl Trait` takes any context with that trait.
///
/// A named tree stores its parameters, tasks, subtrees and `custom` rules, but no functions: the code
/// in a `cond` or an `act` is evaluated each time that it is needed, so a function that keeps
/// state does not compile. State that must last belongs in a task or in the context.
///
/// `new` is a `const fn` if what the tree stores is written with only literals, constants, parameters, structs and
/// other such trees of the same `bt!`. If it calls a `const fn`, write `const struct`.
///
/// ```
/// # use bt_core::prelude::*;
/// bt! { struct Sentry for u32 = repeat<3, act(|laps| *laps += 1)>; }
/// bt! { const struct Guard for u32 = tree(Sentry::new()); }
///
/// const AI: Guard = Guard::new();
/// assert_eq!({ AI }.tick(&mut 0), Status::Running);
/// ```
///
/// # Errors
///
/// In a tree that declares an error type, the first `Err` from a leaf, a `from` or a subtree ends the tick and halts
/// what is running. [`Tree::try_tick`] returns it, converted as by `?`. In any other tree an `Err` is a failure.
///
/// ```
/// # use bt_core::prelude::*;
/// let mut ai = bt!(for u8 -> Result<Status, String> = invert<act(|ammo| ammo.checked_sub(1).map(drop).ok_or("empty"))>);
/// assert_eq!(ai.try_tick(&mut 0), Err("empty".to_owned()));
/// ```
///
/// # Grammar
///
/// A node is `name<label, parameters, children>`, with trailing commas allowed. A leaf that wraps Rust
/// code takes it in parentheses: `act(attack)`. The label is an optional string, which the debugging
/// tools show: `sequence<"flee", ...>`, `act("reload", f)`. A node, or a variant of an enum, may have a `#[cfg(...)]`.
///
/// | A parameter is | Example | It is evaluated |
/// |---|---|---|
/// | a literal | `3`, `0.25`, `500ms`, `1.5s` | when compiling; units are `ns`, `us`, `ms`, `s`, `min` and `h` |
/// | a path | `RELOAD_TIME`, `burst` | each time; an inline tree copies a local variable |
/// | `{ expression }` | `{ RELOAD_TIME * 2 }` | once, when the tree is built or loaded; each time if it uses a branch value or a `mut` parameter |
/// | `{ \|ctx\| expression }` | `{ \|ctx\| ctx.tuning.reload }` | each time, so a running game can be tuned |
///
/// A computed count is any integer, clamped to `0..=u32::MAX`. A computed weight, score, margin or
/// probability is any number, taken as `f32`.
///
/// # Limits
///
/// One `bt!` takes 20,000 nodes, any number of which may be siblings, and 96 levels. Past that, join several trees
/// with `tree(...)`. A subtree's levels add to those around it, so for deeper nests still the compiler may ask for
/// a higher `recursion_limit`.
#[macro_export]
macro_rules! bt {
    ($($tree:tt)*) => {
        $crate::__private::expand_bt! { $crate $($tree)* }
    };
}

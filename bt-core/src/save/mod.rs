//! Saving and loading named trees with serde.
//!
//! Derive `Serialize` and `Deserialize` on a named tree, its subtrees and its tasks. Loaded at any
//! tick, it goes on exactly as the original does. If the tree has been edited since, each node that is still there
//! gets its own state. [`Saved`] keeps the rest of a save when a tree in it is refused.
//!
//! ```
//! use bt_core::prelude::*;
//! use serde::{Deserialize, Serialize};
//!
//! bt! {
//!     #[derive(Serialize, Deserialize)]
//!     struct Fuse for () = wait_ticks<1>;
//! }
//!
//! let mut fuse = Fuse::new();
//! assert_eq!(fuse.tick(&mut ()), Status::Running);
//! let mut loaded: Fuse = serde_json::from_str(&serde_json::to_string(&fuse)?)?;
//! assert_eq!(loaded.tick(&mut ()), Status::Success);
//! # Ok::<(), serde_json::Error>(())
//! ```

mod blob;
mod crowd;
mod envelope;
mod format_1;
mod keep;
#[doc(hidden)]
mod keeper;
#[doc(hidden)]
mod key;
mod layout;
#[doc(hidden)]
mod load;
mod mark;
mod matching;
mod mend;
#[doc(hidden)]
mod outline;
mod place;
#[doc(hidden)]
mod read;
mod recover;
#[cfg(feature = "std")]
mod report;
#[doc(hidden)]
mod seed;
mod shield;
mod text;
#[doc(hidden)]
mod tree;
mod values;
#[doc(hidden)]
mod variant;
#[doc(hidden)]
mod write;

pub use keep::Keep;
pub use recover::{LoadError, Saved, each_or_default, or_default};
#[cfg(feature = "std")]
pub use report::{Fate, Loss, with_losses};

/// What the impls that `bt!` writes need.
#[doc(hidden)]
pub mod __private {
    pub use serde::Serialize;
    pub use serde::de::DeserializeOwned;
    pub use serde::de::value::Error;

    pub use super::keeper::Keeper;
    pub use super::key::{Key, Role};
    pub use super::load::Loader;
    pub use super::outline::{Include, Inclusion};
    pub use super::read::Reader;
    pub use super::seed::{Seed, Sower};
    pub use super::tree::{Done, Keyed, Load, LoadSeed, LoadTree, Outlined, Save, SaveSeed, SaveTree};
    pub use super::variant::{deserialize, serialize, skipped_variant};
    pub use super::write::Writer;
}

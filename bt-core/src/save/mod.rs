//! Saving and loading named trees with serde.
//!
//! Derive `Serialize` and `Deserialize` on a named tree, its subtrees and its tasks. Loaded at any
//! tick, it goes on exactly as the original does. One that has changed since is refused: [`or_default`]
//! and [`Saved`] start it afresh and keep the rest of the save.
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
mod call;
mod crowd;
mod envelope;
#[doc(hidden)]
mod memory;
mod place;
#[doc(hidden)]
mod read;
mod record;
mod recover;
mod shield;
#[doc(hidden)]
mod write;

pub use recover::{LoadError, Saved, each_or_default, or_default};

/// What the impls that `bt!` writes need.
#[doc(hidden)]
pub mod __private {
    pub use serde::de::{DeserializeOwned, SeqAccess};
    pub use serde::ser::{Serialize, SerializeSeq};

    pub use super::read::{Load, Reader};
    pub use super::write::{Savable, Save, Writer};
}

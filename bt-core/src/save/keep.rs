//! Fields that come from the tree, and not from the save.

/// Lets a loaded task or rule take fields from the one that is written in its tree.
///
/// One that has run comes from the save, where a `#[serde(skip)]` field has only its default. With this, such a
/// field is what the tree says today, so a patch can tune it.
///
/// ```
/// use bt_core::prelude::*;
/// use bt_core::save::Keep;
/// use serde::{Deserialize, Serialize};
///
/// #[derive(Serialize, Deserialize)]
/// struct Walk { #[serde(skip)] speed: u32, walked: u32 }
///
/// impl Keep for Walk {
///     fn keep(&mut self, built: Self) { self.speed = built.speed }
/// }
/// # impl Task<u32> for Walk {
/// #     fn tick(&mut self, x: &mut u32) -> Status { *x += self.speed; Status::Running }
/// # }
///
/// bt! {
///     #[derive(Serialize, Deserialize)]
///     struct Walker for u32 = task(Walk { speed: 5, walked: 0 });
/// }
///
/// let (mut walker, mut x) = (Walker::new(), 0);
/// walker.tick(&mut x);
/// let mut walker: Walker = serde_json::from_str(&serde_json::to_string(&walker)?)?;
/// walker.tick(&mut x);
/// assert_eq!(x, 10);
/// # Ok::<(), serde_json::Error>(())
/// ```
///
/// For a task that is built on entry, the tree builds one more at the first tick after the load.
pub trait Keep: Sized {
    /// Called on the value from the save, with the one that the tree has `built`.
    fn keep(&mut self, built: Self);
}

//! Calling [`Keep`] on the types that have it.

use super::Keep;
use crate::code::fallback;

pub type Keeping<T> = fn(&mut T, T);

/// Puts the `saved` task, if there is one, in the place of the one that the tree has built.
pub fn take<T>(task: &mut T, saved: Option<T>, keep: Option<Keeping<T>>) {
    if let Some((built, keep)) = saved.map(|saved| core::mem::replace(task, saved)).zip(keep) {
        keep(task, built);
    }
}

fallback! {
    /// Finds a type's [`Keep`], if it has one.
    Keeper<T> else KeepsNothing
}

impl<T: Keep> Keeper<T> {
    pub fn keeping(&self) -> Option<Keeping<T>> {
        Some(T::keep)
    }
}

impl<T> KeepsNothing<T> {
    pub fn keeping(&self) -> Option<Keeping<T>> {
        None
    }
}

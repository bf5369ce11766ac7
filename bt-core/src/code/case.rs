//! Whether the value that a `case` binds has changed.

use core::borrow::Borrow;

use super::fallback;

fallback! {
    /// Compares values of the type `T` if it can. Those that it cannot compare count as the same.
    Same<T> else Incomparable
}

impl<T> Same<T> {
    /// For the type that `clone` would give.
    #[inline(always)]
    pub fn of(_clone: impl FnOnce() -> T) -> Self {
        Self::NEW
    }
}

impl<T: PartialEq> Same<T> {
    #[inline(always)]
    #[expect(clippy::eq_op, reason = "a NaN would otherwise restart its case on every tick")]
    pub fn is(&self, old: &T, new: &impl Borrow<T>) -> bool {
        let new = new.borrow();
        old == new || old != old && new != new
    }
}

impl<T> Incomparable<T> {
    #[inline(always)]
    pub fn is(&self, _: &T, _: &impl Borrow<T>) -> bool {
        true
    }
}

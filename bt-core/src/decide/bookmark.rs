//! Finding a `for_each`'s place again in a list that has changed.

use core::marker::PhantomData;

/// How far from the expected place an item is sought, so that an endless list cannot hang the tick.
const REACH: usize = 1024;

/// Compares items by value if their type allows: `(&&Items::<T>::NEW).comparer()`.
pub struct Items<T>(PhantomData<fn() -> T>);

impl<T> Items<T> {
    pub const NEW: Self = Self(PhantomData);
}

#[derive(Clone, Copy)]
pub struct ByValue;

#[derive(Clone, Copy)]
pub struct ByPosition;

pub trait Comparable {
    #[inline(always)]
    fn comparer(&self) -> ByValue {
        ByValue
    }
}

pub trait Incomparable {
    #[inline(always)]
    fn comparer(&self) -> ByPosition {
        ByPosition
    }
}

impl<T: PartialEq> Comparable for &Items<T> {}

impl<T> Incomparable for Items<T> {}

pub trait Comparer<T>: Copy {
    const COMPARES: bool;
    fn are_equal(one: &T, other: &T) -> bool;
}

impl<T: PartialEq> Comparer<T> for ByValue {
    const COMPARES: bool = true;

    #[inline(always)]
    fn are_equal(one: &T, other: &T) -> bool {
        one == other
    }
}

impl<T> Comparer<T> for ByPosition {
    const COMPARES: bool = false;

    fn are_equal(_: &T, _: &T) -> bool {
        false
    }
}

/// The item of the latest round and its two neighbours, as they were when the round began.
///
/// A `list` gives the item at a position together with the list's length.
#[derive(Clone, Copy, Debug)]
pub struct Bookmark<T> {
    pub(crate) before: Option<T>,
    pub(crate) current: Option<T>,
    pub(crate) after: Option<T>,
    pub(crate) position: u32,
    pub(crate) len: u32,
    /// False for a round that is running or paused.
    pub(crate) is_finished: bool,
}

impl<T> Bookmark<T> {
    /// `None` if items cannot be compared.
    #[inline]
    pub fn at<E: Comparer<T>>(position: u32, _: E, mut list: impl FnMut(usize) -> Option<(T, usize)>) -> Option<Self> {
        let at = position as usize;
        let (current, len) = if E::COMPARES { list(at)? } else { return None };
        let mut item = |at| Some(list(at)?.0);
        let (before, after) = (at.checked_sub(1).and_then(&mut item), item(at + 1));
        Some(Self { before, current: Some(current), after, position, len: len as u32, is_finished: false })
    }

    #[inline(always)]
    pub fn finish(&mut self) {
        self.is_finished = true;
    }

    /// The position of the first item that has not had its whole round.
    #[inline]
    pub fn next<E: Comparer<T>>(&self, comparer: E, mut list: impl FnMut(usize) -> Option<(T, usize)>) -> u32 {
        let next = self.past_current(comparer, &mut list);
        let last = next.checked_sub(1).filter(|_| !self.is_finished).and_then(|last| list(last as usize));
        let is_current = last.is_some_and(|(item, len)| {
            let is = |mark: &Option<T>| mark.as_ref().is_some_and(|mark| E::are_equal(&item, mark));
            let was_changed_in_place = next - 1 == self.position && len as u32 >= self.len && !is(&self.before);
            is(&self.current) || was_changed_in_place
        });
        next - u32::from(is_current)
    }

    #[inline]
    fn past_current<E: Comparer<T>>(&self, _: E, mut list: impl FnMut(usize) -> Option<(T, usize)>) -> u32 {
        let (at, old_len) = (self.position as usize, self.len as usize);
        let len = list(0).map_or(0, |(_, len)| len as u32 as usize);
        let mut has = |at: usize, mark: &Option<T>| match (list(at), mark) {
            (Some((item, _)), Some(mark)) => E::are_equal(&item, mark),
            (item, mark) => item.is_none() && mark.is_none(),
        };
        if at == 0 || has(at - 1, &self.before) {
            let stays = has(at, &self.current);
            // An item that was changed in place has had its round too.
            if stays && len >= old_len || len == old_len && has(at + 1, &self.after) {
                return self.position.saturating_add(1);
            }
            let is_removed = has(at, &self.after);
            if is_removed || stays {
                return self.position + u32::from(!is_removed);
            }
        }
        let expected = (at + len).saturating_sub(old_len);
        let mut find = |mark: &Option<T>| {
            let nearby = (0..REACH.min(len + 1)).flat_map(|away| [expected.checked_sub(away), Some(expected + away)]);
            mark.as_ref().and_then(|_| nearby.flatten().find(|&at| at < len && has(at, mark)))
        };
        let next = match find(&self.current) {
            Some(current) => current + 1,
            None if len >= old_len => find(&self.after).unwrap_or(at + 1),
            None if at == 0 => 0,
            None => find(&self.before).map(|before| before + 1).or_else(|| find(&self.after)).unwrap_or(at - 1),
        };
        next as u32
    }
}

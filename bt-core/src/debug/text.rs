//! The user's text, in a fixed size.

use core::fmt::{self, Display, Write};

use arrayvec::ArrayString;

const ELLIPSIS: char = '…';

/// Something as it displays, or as much of that as leaves room for an ellipsis in `BYTES`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Text<const BYTES: usize>(ArrayString<BYTES>);

/// The size of a [`Text`] that keeps `length` bytes.
pub const fn keeping(length: usize) -> usize {
    length + ELLIPSIS.len_utf8()
}

impl<const BYTES: usize> Text<BYTES> {
    pub fn of(value: &dyn Display) -> Self {
        let mut text = Self::default();
        text.set(value);
        text
    }

    pub fn set(&mut self, value: &dyn Display) {
        self.clear();
        if write!(self, "{value}").is_err() {
            self.0.push(ELLIPSIS);
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl<const BYTES: usize> Write for Text<BYTES> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fitting = text.floor_char_boundary(BYTES - ELLIPSIS.len_utf8() - self.0.len());
        self.0.push_str(&text[..fitting]);
        if fitting == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

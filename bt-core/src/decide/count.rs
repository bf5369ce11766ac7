/// An unsigned integer that holds a count or a position. `()` is the one that is always 0.
pub trait Width: Copy {
    const ZERO: Self;
    const MOST: u32;
    fn get(self) -> u32;
    /// A count that fits.
    fn of(count: u32) -> Self;
}

/// Ticks, rounds or successes, in no more bytes than their limit needs.
#[derive(Clone, Copy, Debug)]
pub struct Count<K>(pub K);

impl<K: Width> Count<K> {
    pub const IDLE: Self = Self(K::ZERO);
}

/// The methods are not generic, since a debug build would pay for each layer of them.
macro_rules! widths {
    ($($width:ty: $zero:expr, $most:expr, |$value:pat_param| $get:expr, |$count:pat_param| $of:expr;)*) => {$(
        impl Width for $width {
            const ZERO: Self = $zero;
            const MOST: u32 = $most;

            #[inline(always)]
            fn get(self) -> u32 {
                let $value = self;
                $get
            }

            #[inline(always)]
            fn of($count: u32) -> Self {
                $of
            }
        }

        impl Count<$width> {
            #[inline(always)]
            #[must_use]
            pub fn get(self) -> u32 {
                let $value = self.0;
                $get
            }

            /// Counts one more, unless the count has reached `limit`.
            #[inline(always)]
            pub fn advance(&mut self, limit: u32) -> bool {
                let $value = self.0;
                if $get >= limit {
                    return false;
                }
                let $count = $get + 1;
                self.0 = $of;
                true
            }
        }
    )*};
}

widths! {
    (): (), 0, |()| 0, |_| ();
    u8: 0, 0xff, |value| value as u32, |count| count as u8;
    u16: 0, 0xffff, |value| value as u32, |count| count as u16;
    u32: 0, u32::MAX, |value| value, |count| count;
}

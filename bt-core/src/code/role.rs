//! What a piece of code is for, and which results suit each purpose.

use core::marker::PhantomData;
use core::time::Duration;

/// A purpose of code in a tree.
pub trait Role {
    /// What the node needs from it.
    type Value;
}

/// A result that suits the role `R`.
pub trait Gives<R: Role> {
    /// Converts it.
    fn give(self) -> R::Value;
}

macro_rules! roles {
    ($($(#[$doc:meta])* $role:ident $(<$t:ident>)? = $value:ty;)*) => {$(
        $(#[$doc])*
        pub struct $role $(<$t>(PhantomData<$t>))?;

        impl $(<$t>)? Role for $role $(<$t>)? {
            type Value = $value;
        }
    )*};
}

roles! {
    /// A count: any integer, clamped to the range of `u32`.
    Times = u32;
    /// A span of time: `Duration`.
    Time = Duration;
    /// A score, weight, margin or probability: any float or integer, taken as `f32`.
    Ratio = f32;
    /// Any other value, such as a task that is built on entry.
    Made<T> = T;
}

/// Each of these also converts from a reference, which is how a tree's parameters are bound.
macro_rules! gives {
    ($role:ty: $($from:ty),* => |$value:ident| $convert:expr) => {$(
        impl Gives<$role> for $from {
            #[inline(always)]
            fn give(self) -> <$role as Role>::Value {
                let $value = self;
                $convert
            }
        }

        impl Gives<$role> for &$from {
            #[inline(always)]
            fn give(self) -> <$role as Role>::Value {
                Gives::<$role>::give(*self)
            }
        }
    )*};
}

gives!(Time: Duration => |time| time);
gives!(Times: u8, u16, u32, u64, usize, i8, i16, i32, i64, isize
    => |count| (count as i128).clamp(0, u32::MAX.into()) as u32);
gives!(Ratio: f32, f64, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize => |number| number as f32);

impl<T> Gives<Made<T>> for T {
    #[inline(always)]
    fn give(self) -> T {
        self
    }
}

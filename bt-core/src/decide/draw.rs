//! Random draws, in integer or exactly rounded arithmetic so that every platform agrees.

use crate::Random;

/// Redraws remove the bias of 32 bits not dividing evenly. After this many, the bias is below
/// 2^-64, and stopping means that a stuck generator cannot hang the tick.
const REDRAWS: u32 = 4;

/// An even choice from `0..bound`, by Lemire's multiply-and-reject method.
#[inline(always)]
pub(super) fn below(random: &mut (impl Random + ?Sized), bound: u32) -> u32 {
    let mut product = u64::from(random.next_u32()) * u64::from(bound);
    if (product as u32) < bound {
        core::hint::cold_path();
        let uneven = bound.wrapping_neg() % bound;
        for _ in 0..REDRAWS {
            if product as u32 >= uneven {
                break;
            }
            product = u64::from(random.next_u32()) * u64::from(bound);
        }
    }
    (product >> 32) as u32
}

/// An even choice from `0.0..1.0`.
#[inline(always)]
pub(super) fn fraction(random: &mut (impl Random + ?Sized)) -> f64 {
    f64::from(random.next_u32()) / (1_u64 << 32) as f64
}

/// True with `probability`. The bound is an integer, so a literal probability costs one comparison.
#[inline(always)]
pub fn is_within(random: &mut (impl Random + ?Sized), probability: f32) -> bool {
    i64::from(random.next_u32()) < (probability * (1_u64 << 32) as f32) as i64
}

use super::{Width, draw};
use crate::Random;

/// The order in which a random node tries its `N` children, drawn one turn at a time.
#[derive(Clone, Copy, Debug)]
pub struct Order<K, const N: usize> {
    /// The children that have had their turn, the current one, and the untried.
    pub(crate) children: [K; N],
    pub(crate) turn: K,
}

impl<K: Width, const N: usize> Order<K, N> {
    pub const IDLE: Self = Self { children: [K::ZERO; N], turn: K::ZERO };

    #[inline(always)]
    pub fn begin(&mut self) {
        *self = Self { children: core::array::from_fn(|child| K::of(child as u32)), turn: K::ZERO };
    }

    /// The child whose turn it is.
    #[inline(always)]
    pub fn current(&self) -> usize {
        self.children[self.turn.get() as usize].get() as usize
    }

    /// Whether other children are still untried.
    #[inline(always)]
    pub fn has_more(&self) -> bool {
        self.turn.get() as usize + 1 < N
    }

    #[inline(always)]
    pub fn advance(&mut self) {
        self.turn = K::of(self.turn.get() + 1);
    }

    /// Gives the turn to any untried child.
    #[inline(always)]
    pub fn draw_evenly(&mut self, random: &mut (impl Random + ?Sized)) {
        let turn = self.turn.get() as usize;
        self.children.swap(turn, turn + draw::below(random, (N - turn) as u32) as usize);
    }

    /// Gives the turn to an untried child, in proportion to its weight. False if none has any.
    #[inline(always)]
    pub fn draw_by(&mut self, weights: [f32; N], random: &mut (impl Random + ?Sized)) -> bool {
        let turn = self.turn.get() as usize;
        let weights = weights.map(|weight| if weight > 0.0 { f64::from(weight.min(f32::MAX)) } else { 0.0 });
        let (mut total, mut sums) = (0.0, [0.0; N]);
        for (sum, child) in sums.iter_mut().zip(&self.children[turn..]) {
            total += weights[child.get() as usize];
            *sum = total;
        }
        if total > 0.0 && self.has_more() {
            // The mark is below `total`, so it falls within some child of positive weight.
            let mark = draw::fraction(random) * total;
            self.children.swap(turn, turn + sums[..N - turn - 1].iter().filter(|sum| **sum <= mark).count());
        }
        total > 0.0
    }
}

/// The scores of the `N` children of a `utility`, during one tick.
pub struct Scores<const N: usize>(pub [f32; N]);

impl<const N: usize> Scores<N> {
    /// Adds the `margin` of the running `child`, unless that gives NaN.
    #[inline(always)]
    pub fn raise(&mut self, child: usize, margin: f32) {
        let raised = self.0[child] + margin;
        if !raised.is_nan() {
            self.0[child] = raised;
        }
    }

    /// The first child with the highest score that is not NaN, or `N` if there is none.
    #[inline(always)]
    #[must_use]
    pub fn best(&self) -> usize {
        // A plain loop, since a debug build would make several calls for each step of an iterator.
        let (mut best, mut highest, mut child) = (N, f32::NEG_INFINITY, N);
        while child > 0 {
            child -= 1;
            if self.0[child] >= highest {
                (best, highest) = (child, self.0[child]);
            }
        }
        best
    }

    /// Takes a `child` that has failed out of the choice.
    #[inline(always)]
    pub fn rule_out(&mut self, child: usize) {
        self.0[child] = f32::NAN;
    }
}

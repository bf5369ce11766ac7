#[cfg(feature = "std")]
pub(super) const CACHE_LINE: usize = 64;

/// Asks for the value's cache lines, or the first few of a large one. The address need not be valid.
#[cfg(feature = "std")]
#[inline(always)]
pub(super) fn prefetch<T>(value: *const T) {
    // The library takes any index, so an offset from an empty slice reaches any address.
    let origin: &[u8] = &[];
    for line in 0..size_of::<T>().div_ceil(CACHE_LINE).min(4) {
        let address = value.addr().wrapping_add(line * CACHE_LINE);
        prefetch_index::prefetch_index(origin, address.wrapping_sub(origin.as_ptr().addr()));
    }
}

/// The library needs `std`.
#[cfg(not(feature = "std"))]
pub(super) fn prefetch<T>(_: *const T) {}

//! Built and run by `src/no_std.rs`. If `bt-core` pulled in `std`, the panic handler would be a
//! duplicate; if it pulled in `alloc`, an allocator would be missing.
#![no_std]
#![no_main]

use core::time::Duration;

use bt_core::prelude::*;

// The C library starts the program, and supplies `memcpy`.
#[link(name = "c")]
unsafe extern "C" {
    safe fn abort() -> !;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    abort()
}

/// The host's `core` is built to unwind, and names this although nothing here does.
#[unsafe(no_mangle)]
extern "C" fn rust_eh_personality() {}

struct Board {
    millis: u64,
    blinks: u32,
}

impl Clock for Board {
    fn now(&self) -> Duration {
        Duration::from_millis(self.millis)
    }
}

bt! {
    struct Blink for Board = mem_sequence<act(|board| board.blinks += 1), wait<100ms>>;
}

#[unsafe(no_mangle)]
extern "C" fn main() -> i32 {
    let mut ai = bt!(repeat<3, tree(Blink::new())>);
    let mut board = Board { millis: 0, blinks: 0 };
    while ai.tick(&mut board).is_running() {
        board.millis += 100;
    }
    assert_eq!((board.blinks, board.millis), (3, 500));
    0
}

//! Watching, pausing and tuning a running game from a browser.

// On the game's threads, an `agent` asks the `roll_call` whether its tick is wanted. If so it borrows a `Trace` from
// the `desk`, and hands that back with the tick in it. The desk keeps the history and checks the `orders`.
//
// On threads of its own, the `server` admits a page through `http`, and a `session` answers that page's commands from
// the desk and the `roster`, which the `caller` keeps. They hold the desk only to copy from it, so a tick never waits for a page.

mod agent;
mod breakpoint;
mod caller;
mod desk;
mod http;
mod orders;
mod protocol;
mod roll_call;
mod roster;
mod server;
mod session;
mod tuning;

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::sync::atomic::{AtomicBool, Ordering};
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use self::agent::LiveAgent;
use self::desk::Desk;
use self::roll_call::RollCall;
use self::server::Server;
use crate::debug::layout::Layout;

/// Shows the running game in a browser: each agent's tree, with breakpoints, forced leaves and tuning.
///
/// ```
/// use bt_core::Live;
/// use bt_core::prelude::*;
///
/// let live = Live::start()?;
/// println!("{}", live.url());
///
/// let mut guards = [bt!(repeat<3, wait_ticks<20>>); 5];
/// for _frame in 0..60 {
///     if live.is_paused() {
///         continue;
///     }
///     for (id, ai) in (0..).zip(&mut guards) {
///         ai.tick_with(&mut (), &mut live.agent(id, "guard"));
///     }
/// }
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// Threads may share it. Dropping it frees the port, and tells the page that the game has gone.
pub struct Live {
    game: Arc<Game>,
    url: String,
    _server: Server,
}

impl Live {
    /// Starts serving the page on a free port of this machine's loopback address.
    ///
    /// # Errors
    /// If the system gives no port, no thread or no random numbers.
    pub fn start() -> io::Result<Self> {
        let game = Arc::new(Game::default());
        let (server, url) = Server::start(Arc::clone(&game))?;
        Ok(Self { game, url, _server: server })
    }

    /// The page's address, `http://127.0.0.1:<port>/<secret>`. Whoever has it on this machine can steer the agents.
    #[must_use]
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The observer for one agent's tree, to pass to `tick_with`, `halt_with` or `reset_with`.
    ///
    /// The `id` tells it from the others, and must stay the same from tick to tick. The `name` need not be unique.
    /// It is only formatted now and then, and cut off after 60 bytes.
    #[inline]
    #[must_use]
    pub fn agent<N: Display>(&self, id: u64, name: N) -> LiveAgent<'_, N> {
        LiveAgent::new(&self.game, id, name)
    }

    /// Whether the page or a breakpoint has paused the game, which should then skip its update and hold its clock.
    ///
    /// Ask once a frame. A pause ends two seconds after the last page has closed.
    #[inline]
    #[must_use]
    pub fn is_paused(&self) -> bool {
        self.game.is_paused.load(Ordering::Relaxed)
    }
}

/// Leaves out the address, so that a log does not give the secret away.
impl fmt::Debug for Live {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Live").field("is_paused", &self.is_paused()).finish_non_exhaustive()
    }
}

/// What the game's threads share with the server's.
#[derive(Default)]
struct Game {
    roll_call: RollCall,
    /// Only written with the desk in hand.
    is_paused: AtomicBool,
    desk: Mutex<Desk>,
    /// One for each kind of tree, however many agents have it.
    layouts: Mutex<Vec<Layout>>,
}

/// A fault in the debugger is no reason to bring down the game's other threads.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

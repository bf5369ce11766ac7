//! The thread that accepts connections and keeps the roll call going.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;
use core::time::Duration;
use std::io;
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::Mutex;
use std::thread::{self, JoinHandle, ScopedJoinHandle};
use std::time::Instant;

use super::caller::Caller;
use super::http::{self, Address};
use super::orders::Orders;
use super::roster::Roster;
use super::session::Session;
use super::{Game, lock};

const BEAT: Duration = Duration::from_millis(16);
/// How long a pause and the orders outlast the last page, which is long enough for a reload.
const GRACE: Duration = Duration::from_secs(2);
const MOST_CONNECTIONS: usize = 64;

/// Dropping it ends all its threads and connections.
pub struct Server {
    is_stopped: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

/// What the server's threads share.
struct Host {
    game: Arc<Game>,
    address: Address,
    roster: Mutex<Roster>,
    pages: Mutex<Pages>,
}

#[derive(Default)]
struct Pages {
    open: usize,
    /// When one last closed, until the game has been let go.
    closed_at: Option<Instant>,
}

impl Server {
    /// Also gives the page's address.
    pub fn start(game: Arc<Game>) -> io::Result<(Self, String)> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let path = format!("/{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
        let address = Address { host: listener.local_addr()?.to_string(), path };
        let url = format!("http://{}{}", address.host, address.path);

        let host = Host { game, address, roster: Mutex::default(), pages: Mutex::default() };
        let is_stopped = Arc::new(AtomicBool::new(false));
        let stop = Arc::clone(&is_stopped);
        let thread = thread::Builder::new().name("bt live".into()).spawn(move || host.run(&listener, &stop))?;
        Ok((Self { is_stopped, thread: Some(thread) }, url))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.is_stopped.store(true, Relaxed);
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            _ = thread.join();
        }
    }
}

impl Host {
    fn run(&self, listener: &TcpListener, is_stopped: &AtomicBool) {
        thread::scope(|scope| {
            let mut connections: Vec<(Arc<TcpStream>, ScopedJoinHandle<'_, ()>)> = Vec::new();
            let mut caller = Caller::new();
            while !is_stopped.load(Relaxed) {
                connections.retain(|(_, thread)| !thread.is_finished());
                for stream in listener.incoming().map_while(Result::ok).take(MOST_CONNECTIONS).map(Arc::new) {
                    if connections.len() < MOST_CONNECTIONS {
                        let (builder, own) = (thread::Builder::new().name("bt live page".into()), Arc::clone(&stream));
                        let thread = builder.spawn_scoped(scope, move || self.serve(&own));
                        connections.extend(thread.map(|thread| (stream, thread)));
                    }
                }
                caller.call(&self.game, &self.roster);
                self.let_go_if_deserted();
                thread::park_timeout(BEAT);
            }
            connections.iter().for_each(|(stream, _)| _ = stream.shutdown(Shutdown::Both));
        });
    }

    fn serve(&self, stream: &TcpStream) {
        if let Some(socket) = http::answer(stream, &self.address) {
            lock(&self.pages).open += 1;
            Session::new(&self.game, &self.roster).run(socket);
            let mut pages = lock(&self.pages);
            *pages = Pages { open: pages.open - 1, closed_at: Some(Instant::now()) };
        }
    }

    /// With nobody to see or undo them, no pause and no order may stay.
    fn let_go_if_deserted(&self) {
        let mut pages = lock(&self.pages);
        if pages.open > 0 || pages.closed_at.take_if(|at| at.elapsed() > GRACE).is_none() {
            return;
        }
        let _unwanted = {
            let mut desk = lock(&self.game.desk);
            desk.go_on(&self.game, false);
            desk.set_pick(&self.game, None);
            desk.set_orders(&self.game, Orders::default())
        };
    }
}

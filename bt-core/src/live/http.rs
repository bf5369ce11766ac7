//! The one request of a connection: for the page, for its socket, or to be refused.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Instant;

use tungstenite::WebSocket;
use tungstenite::handshake::machine::TryParse;
use tungstenite::handshake::server::{Request, create_response, write_response};
use tungstenite::http::header::{HOST, HeaderName, ORIGIN, UPGRADE};
use tungstenite::http::{Response, StatusCode};
use tungstenite::protocol::{Role, WebSocketConfig};

use crate::debug::page::PAGE;

/// Leaves room for the cookies that other servers on this machine have set.
const LONGEST_REQUEST: usize = 32 * 1024;
const LONGEST_COMMAND: usize = 4 * 1024;
const PATIENCE: Duration = Duration::from_secs(2);

/// What a request must name.
pub struct Address {
    pub host: String,
    pub path: String,
}

impl Address {
    /// Another site can make a browser send requests here, but not with this `Host` and `Origin`.
    fn admits(&self, request: &Request) -> Result<(), StatusCode> {
        let is_only = |name: HeaderName, value: &str| request.headers().get_all(name).iter().all(|it| it == value);
        let is_ours = request.headers().contains_key(HOST)
            && is_only(HOST, &self.host)
            && is_only(ORIGIN, &format!("http://{}", self.host));
        match () {
            () if !is_ours => Err(StatusCode::FORBIDDEN),
            () if request.uri().path().trim_end_matches('/') != self.path => Err(StatusCode::NOT_FOUND),
            () => Ok(()),
        }
    }
}

/// Answers the request, and gives the socket if it asked for one.
pub fn answer<'a>(stream: &'a TcpStream, address: &Address) -> Option<WebSocket<&'a TcpStream>> {
    stream.set_nonblocking(false).and(stream.set_nodelay(true)).and(stream.set_write_timeout(Some(PATIENCE))).ok()?;
    let request = read_request(stream).and_then(|request| address.admits(&request).map(|()| request));
    let (status, kind, body) = match request {
        Ok(request) if request.headers().contains_key(UPGRADE) => match create_response(&request) {
            Ok(response) => return upgrade(stream, &response),
            Err(_) => (StatusCode::BAD_REQUEST, "text/plain", "This is no WebSocket handshake."),
        },
        Ok(_) => (StatusCode::OK, "text/html; charset=utf-8", PAGE),
        Err(status) => (status, "text/plain", "Open the very address that the game gives."),
    };
    _ = respond(stream, status, kind, body);
    None
}

fn read_request(stream: &TcpStream) -> Result<Request, StatusCode> {
    let (deadline, mut head, mut chunk) = (Instant::now() + PATIENCE, Vec::new(), [0; 4096]);
    while head.len() < LONGEST_REQUEST {
        let length = read_before(deadline, stream, &mut chunk).ok_or(StatusCode::REQUEST_TIMEOUT)?;
        head.extend(&chunk[..length]);
        if let Some((_, request)) = Request::try_parse(&head).map_err(|_| StatusCode::BAD_REQUEST)? {
            return Ok(request);
        }
    }
    Err(StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE)
}

/// How many bytes came, if any did.
fn read_before(deadline: Instant, mut stream: &TcpStream, buffer: &mut [u8]) -> Option<usize> {
    stream.set_read_timeout(Some(deadline.checked_duration_since(Instant::now())?)).ok()?;
    stream.read(buffer).ok().filter(|&length| length > 0)
}

fn upgrade<'a>(stream: &'a TcpStream, response: &Response<()>) -> Option<WebSocket<&'a TcpStream>> {
    write_response(io::BufWriter::new(stream), response).ok()?;
    // A page in a hidden tab is silent for as long as it likes.
    stream.set_read_timeout(None).and(stream.set_write_timeout(None)).ok()?;
    let config = WebSocketConfig::default().read_buffer_size(LONGEST_COMMAND);
    let config = config.max_message_size(Some(LONGEST_COMMAND)).max_frame_size(Some(LONGEST_COMMAND));
    Some(WebSocket::from_raw_socket(stream, Role::Server, Some(config)))
}

fn respond(mut stream: &TcpStream, status: StatusCode, kind: &str, body: &str) -> tungstenite::Result<()> {
    let response = Response::builder()
        .status(status)
        .header("Content-Type", kind)
        .header("Content-Length", body.len())
        .header("Connection", "close")
        .header("Cache-Control", "no-store")
        .header("Referrer-Policy", "no-referrer")
        .header("X-Frame-Options", "DENY")
        .body(())?;
    write_response(io::BufWriter::new(stream), &response)?;
    stream.write_all(body.as_bytes())?;
    // Closing with bytes unread would reset the connection, and the client might lose the answer.
    stream.shutdown(Shutdown::Write)?;
    let deadline = Instant::now() + PATIENCE;
    while read_before(deadline, stream, &mut [0; 4096]).is_some() {}
    Ok(())
}

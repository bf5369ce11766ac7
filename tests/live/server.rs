//! Who is let in, and what becomes of the port.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use bt_core::Live;
use serde_json::json;

use crate::page::*;

const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                       Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

fn secret(live: &Live) -> &str {
    live.url().rsplit('/').next().unwrap()
}

fn answer(live: &Live, request: &str) -> String {
    let (mut stream, mut answer) = (TcpStream::connect(host(live)).unwrap(), String::new());
    stream.write_all(request.as_bytes()).unwrap();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn each_has_a_port_on_loopback_and_a_secret_of_its_own() {
    let [one, other] = [(); 2].map(|()| Live::start().unwrap());
    assert!(one.url().starts_with("http://127.0.0.1:") && secret(&one).len() == 32);
    assert!(host(&one) != host(&other) && secret(&one) != secret(&other));
    assert!(!format!("{one:?}").contains(secret(&one)));
}

#[test]
fn only_a_request_with_the_secret_the_host_and_the_origin_is_served() {
    let live = Live::start().unwrap();
    let (host, secret) = (host(&live), secret(&live));
    let get = |path: &str, headers: &str| answer(&live, &format!("GET /{path} HTTP/1.1\r\n{headers}\r\n"));
    let ours = format!("Host: {host}\r\n");
    assert!(get(secret, &ours).contains("<title>bt!"));
    for (path, headers, status) in [
        (secret, format!("{ours}Origin: http://{host}\r\n"), "200"),
        (&format!("{secret}/?a=b"), ours.clone(), "200"),
        ("", ours.clone(), "404"),
        (&secret[1..], format!("{ours}{UPGRADE}"), "404"),
        (secret, String::new(), "403"),
        (secret, "Host: game.example\r\n".into(), "403"),
        (secret, format!("{ours}Host: game.example\r\n"), "403"),
        (secret, format!("{ours}Origin: null\r\n"), "403"),
        (secret, format!("{ours}Origin: http://127.0.0.1:1\r\n{UPGRADE}"), "403"),
        (secret, format!("{ours}Upgrade: websocket\r\n"), "400"),
    ] {
        let answer = get(path, &headers);
        assert_eq!(&answer[9..12], status, "{headers}");
        assert!(!answer.contains(secret));
    }
}

#[test]
fn a_malformed_an_oversized_and_an_unfinished_request_are_refused() {
    let live = Live::start().unwrap();
    let endless = format!("GET / HTTP/1.1\r\nCookie: {}", "a".repeat(1 << 20));
    for (request, status) in
        [("\0\0\0", "400"), ("POST / HTTP/1.1\r\n\r\n", "400"), (&endless, "431"), ("GET / HT", "408")]
    {
        assert_eq!(&answer(&live, request)[9..12], status);
    }
}

#[test]
fn a_malformed_command_is_refused_and_an_oversized_one_ends_the_connection() {
    let live = Live::start().unwrap();
    let mut page = Page::open(&live);
    for command in [json!("Pause"), json!({ "verb": "Quit" }), json!({ "verb": "Cancel", "serial": -1 })] {
        assert_eq!(page.send(command)["refusal"], "this is no command");
    }
    page.socket.send("[".repeat(5_000).into()).unwrap();
    assert!(page.socket.read().is_err());
    assert_eq!(Page::open(&live).poll()["paused"], false);
}

#[test]
fn dropping_it_frees_the_port_whatever_the_pages_are_doing() {
    let live = Live::start().unwrap();
    let address = host(&live).to_owned();
    let (_silent, mut page) = (TcpStream::connect(&address).unwrap(), Page::open(&live));
    drop(live);
    assert!(page.socket.read().is_err());
    TcpListener::bind(address).unwrap();
}

//! A client of rust-analyzer, with one file open in a game of its own.

use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::{env, fs};

use lsp_server::{Message, Notification, Request, RequestId};
use serde_json::{Value, json};

const GAME: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/editor");

pub struct Editor {
    server: Child,
    answers: BufReader<ChildStdout>,
    /// Numbers both requests and versions of the file.
    sent: i32,
    pub text: String,
    cursor: Value,
}

/// The tests take turns, since the server takes a while to start.
pub fn editor() -> MutexGuard<'static, Editor> {
    static EDITOR: LazyLock<Mutex<Editor>> = LazyLock::new(|| Mutex::new(Editor::start()));
    EDITOR.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn uri() -> String {
    format!("file://{GAME}/src/lib.rs")
}

fn write_game() {
    let (game, library) = (Path::new(GAME), Path::new(env!("CARGO_MANIFEST_DIR")));
    let manifest = format!(
        "[package]\nname = 'game'\nedition = '2024'\n[workspace]\n[dependencies]\nbt-core = {{ path = {:?} }}",
        library.join("bt-core")
    );
    fs::create_dir_all(game.join("src")).unwrap();
    fs::write(game.join("Cargo.toml"), manifest).unwrap();
    fs::write(game.join("src/lib.rs"), "").unwrap();
    fs::copy(library.join("Cargo.lock"), game.join("Cargo.lock")).unwrap();
}

impl Editor {
    fn start() -> Self {
        write_game();
        let mut command = Command::new("rust-analyzer");
        let mut server =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("rust-analyzer is on the `PATH`");
        let answers = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self { server, answers, sent: 0, text: String::new(), cursor: Value::Null };
        let options = json!({
            "cargo": { "sysrootSrc": env::var("RUST_SRC_PATH").ok() },
            "checkOnSave": false,
            "cachePriming": { "enable": false },
            "diagnostics": { "experimental": { "enable": true } },
        });
        let capabilities = json!({
            "experimental": { "serverStatusNotification": true },
            "textDocument": { "completion": { "completionItem": { "labelDetailsSupport": true } } },
        });
        let root = format!("file://{GAME}");
        editor.request(
            "initialize",
            json!({ "rootUri": root, "capabilities": capabilities, "initializationOptions": options }),
        );
        editor.notify("initialized", json!({}));
        while !matches!(editor.receive(), Message::Notification(status) if status.params["quiescent"] == true) {}
        editor.notify(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": uri(), "languageId": "rust", "version": 0, "text": "" } }),
        );
        editor
    }

    /// Makes `text` the file, with the cursor at its `$`.
    pub fn type_in(&mut self, text: &str) -> &mut Self {
        let before = text.split('$').next().unwrap_or_default();
        self.cursor =
            json!({ "line": before.matches('\n').count(), "character": before.rsplit('\n').next().map(str::len) });
        (self.text, self.sent) = (text.replacen('$', "", 1), self.sent + 1);
        let change = json!({ "textDocument": { "uri": uri(), "version": self.sent }, "contentChanges": [{ "text": self.text }] });
        self.notify("textDocument/didChange", change);
        self
    }

    /// Asks about the cursor. Only a rename heeds the new name.
    pub fn ask(&mut self, method: &str) -> Value {
        let params = json!({ "textDocument": { "uri": uri() }, "position": self.cursor, "newName": "renamed" });
        self.request(&format!("textDocument/{method}"), params)
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        /// What the server answers when an edit has overtaken a request.
        const TRY_AGAIN: [i32; 2] = [-32801, -32802];
        loop {
            self.sent += 1;
            let id = RequestId::from(self.sent);
            self.send(Request::new(id.clone(), method.into(), &params).into());
            let response = loop {
                match self.receive() {
                    Message::Response(response) if response.id == id => break serde_json::to_value(response).unwrap(),
                    _ => {}
                }
            };
            if !TRY_AGAIN.iter().any(|code| response["error"]["code"] == *code) {
                assert_eq!(response["error"], Value::Null, "{method} in\n{}", self.text);
                return response["result"].clone();
            }
        }
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params).into());
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn receive(&mut self) -> Message {
        Message::read(&mut self.answers).unwrap().expect("rust-analyzer is running")
    }
}

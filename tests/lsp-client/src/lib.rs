//! Plays an editor to the language server. It shares no code with the server, so that the two cannot
//! agree on a mistake. Whatever a sound server would not do is a panic.
#![forbid(unsafe_code)]

mod positions;
mod probe;

use std::collections::{HashMap, VecDeque};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

pub use lsp_server::ResponseError;
use lsp_server::{Message, Notification, Request, RequestId, Response};
pub use positions::{Token, apply_edits, offset_of, position_of, range_of};
pub use probe::probe_cut_file;
pub use serde_json::{Value, json};
use url::Url;

/// After this long, the server is taken to hang.
const PATIENCE: Duration = Duration::from_secs(90);

pub struct Client {
    server: Child,
    input: ChildStdin,
    output: Receiver<Message>,
    last_id: i32,
    /// The text and the version of each open document.
    documents: HashMap<PathBuf, (String, i32)>,
    /// What has come while something else was awaited.
    inbox: VecDeque<Message>,
    pub capabilities: Value,
}

pub fn uri_of(path: &Path) -> String {
    Url::from_file_path(path).expect("the path is absolute").into()
}

pub fn path_of(uri: &str) -> PathBuf {
    Url::parse(uri).ok().and_then(|uri| uri.to_file_path().ok()).expect("it is a file's URI")
}

impl Client {
    pub fn start(program: &Path, root: &Path, settings: Value) -> Client {
        let server = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut server = server.expect("the server starts");
        let (input, output) = server.stdin.take().zip(server.stdout.take()).expect("it has pipes");
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let mut output = BufReader::new(output);
            while let Ok(Some(message)) = Message::read(&mut output)
                && sender.send(message).is_ok()
            {}
        });
        let (documents, inbox, capabilities) = Default::default();
        let mut client =
            Client { server, input, output: receiver, last_id: 0, documents, inbox, capabilities };
        let params = json!({
            "capabilities": { "window": { "showDocument": { "support": true } } },
            "workspaceFolders": [{ "uri": uri_of(root), "name": "root" }],
            "initializationOptions": settings,
        });
        client.capabilities = client.ask("initialize", params)["capabilities"].take();
        client.notify("initialized", json!({}));
        client
    }

    pub fn process_id(&self) -> u32 {
        self.server.id()
    }

    pub fn send(&mut self, message: impl Into<Message>) {
        message.into().write(&mut self.input).expect("the server is alive");
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params));
    }

    /// Sends a request without waiting for its [answer](Self::answer).
    pub fn post(&mut self, method: &str, params: Value) -> RequestId {
        self.last_id += 1;
        self.send(Request::new(self.last_id.into(), method.to_owned(), params));
        self.last_id.into()
    }

    pub fn answer(&mut self, id: &RequestId) -> Result<Value, ResponseError> {
        match self.wait_for(|message| matches!(message, Message::Response(it) if it.id == *id)) {
            Message::Response(response) => response.response_result,
            _ => unreachable!(),
        }
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        let id = self.post(method, params);
        self.answer(&id)
    }

    /// A request that must succeed.
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        let context = format!("{method} {params}");
        self.request(method, params).unwrap_or_else(|error| panic!("{context}: {}", error.message))
    }

    /// The parameters that name a place in a document.
    pub fn at(&self, path: &Path, offset: usize) -> Value {
        let position = position_of(&self.text(path), offset);
        json!({ "textDocument": { "uri": uri_of(path) }, "position": position })
    }

    /// Of the open document, or else of the file.
    pub fn text(&self, path: &Path) -> String {
        self.documents.get(path).map(|(text, _)| text.clone()).unwrap_or_else(|| {
            let text =
                String::from_utf8_lossy(&fs::read(path).expect("the file exists")).into_owned();
            text.strip_prefix('\u{feff}').map_or(text.clone(), str::to_owned)
        })
    }

    pub fn open(&mut self, path: &Path) {
        self.open_with(path, self.text(path));
    }

    pub fn open_with(&mut self, path: &Path, text: String) {
        let document =
            json!({ "uri": uri_of(path), "languageId": "hlsl", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        self.documents.insert(path.to_owned(), (text, 1));
    }

    pub fn close(&mut self, path: &Path) {
        self.documents.remove(path);
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": uri_of(path) } }));
    }

    pub fn edit(&mut self, path: &Path, range: std::ops::Range<usize>, replacement: &str) {
        let (text, version) = self.documents.get_mut(path).expect("the document is open");
        let [start, end] = [range.start, range.end].map(|offset| position_of(text, offset));
        text.replace_range(range, replacement);
        *version += 1;
        let params = json!({
            "textDocument": { "uri": uri_of(path), "version": *version },
            "contentChanges": [{ "range": { "start": start, "end": end }, "text": replacement }],
        });
        self.notify("textDocument/didChange", params);
    }

    /// The next diagnostics that are published for the document's current version.
    pub fn diagnostics(&mut self, path: &Path) -> Vec<Value> {
        let (uri, version) = (uri_of(path), self.documents.get(path).map(|it| it.1));
        loop {
            let params = self.message("textDocument/publishDiagnostics", |it| it["uri"] == uri).1;
            if params["version"] == json!(version) {
                return params["diagnostics"].as_array().expect("they are a list").clone();
            }
        }
    }

    /// The next notification or request of the server with this method whose parameters pass `test`.
    pub fn message(
        &mut self,
        method: &str,
        test: impl Fn(&Value) -> bool,
    ) -> (Option<RequestId>, Value) {
        let parts = |message: &Message| match message {
            Message::Notification(it) if it.method == method && test(&it.params) => {
                Some((None, it.params.clone()))
            }
            Message::Request(it) if it.method == method && test(&it.params) => {
                Some((Some(it.id.clone()), it.params.clone()))
            }
            _ => None,
        };
        parts(&self.wait_for(|message| parts(message).is_some())).expect("it has passed")
    }

    pub fn reply(&mut self, id: RequestId, result: Value) {
        self.send(Response::new_ok(id, result));
    }

    /// The texts that the server has shown to the user so far. All else that has come is dropped.
    pub fn take_shown(&mut self) -> Vec<String> {
        let shown = self.inbox.drain(..).filter_map(|message| match message {
            Message::Notification(it) if it.method == "window/showMessage" => {
                Some(it.params["message"].as_str()?.to_owned())
            }
            _ => None,
        });
        shown.collect()
    }

    pub fn semantic_tokens(&mut self, path: &Path) -> Vec<Token> {
        let answer = self.ask(
            "textDocument/semanticTokens/full",
            json!({ "textDocument": { "uri": uri_of(path) } }),
        );
        positions::tokens(
            &self.text(path),
            &answer["data"],
            &self.capabilities["semanticTokensProvider"]["legend"],
        )
    }

    pub fn shut_down(mut self) -> ExitStatus {
        self.ask("shutdown", Value::Null);
        self.notify("exit", Value::Null);
        self.server.wait().expect("the server has run")
    }

    fn wait_for(&mut self, test: impl Fn(&Message) -> bool) -> Message {
        if let Some(message) =
            self.inbox.iter().position(&test).and_then(|it| self.inbox.remove(it))
        {
            return message;
        }
        loop {
            match self.output.recv_timeout(PATIENCE).expect("the server is alive, and answers") {
                message if test(&message) => return message,
                message => self.inbox.push_back(message),
            }
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

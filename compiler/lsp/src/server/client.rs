//! The messages that go to the editor. Any thread may send them.

use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Arc, Mutex};

use crossbeam_channel::Sender;
use gen_lsp_types::{MessageType, ShowMessageParams, Uri};
use lsp_server::{Message, Notification, Request, RequestId, Response};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Value, json};

use crate::workspace::lock;

#[derive(Clone)]
pub struct Client {
    sender: Sender<Message>,
    shared: Arc<Shared>,
}

struct Shared {
    capabilities: Value,
    next_id: AtomicI32,
    /// The documents for which the user is being asked to pick a variant.
    questions: Mutex<FxHashMap<RequestId, (Uri, String)>>,
    picks: Sender<(Uri, String)>,
}

impl Client {
    pub fn new(
        sender: Sender<Message>,
        picks: Sender<(Uri, String)>,
        capabilities: Value,
    ) -> Client {
        let (next_id, questions) = Default::default();
        Client { sender, shared: Arc::new(Shared { capabilities, next_id, questions, picks }) }
    }

    /// Whether the editor has set the capability at this JSON pointer.
    pub fn supports(&self, capability: &str) -> bool {
        self.shared.capabilities.pointer(capability) == Some(&Value::Bool(true))
    }

    /// If the editor is gone, the main thread soon ends the server.
    pub fn send(&self, message: impl Into<Message>) {
        let _ = self.sender.send(message.into());
    }

    pub fn notify(&self, method: &str, params: impl Serialize) {
        self.send(Notification::new(method.to_owned(), params));
    }

    pub fn show(&self, kind: MessageType, message: String) {
        self.notify("window/showMessage", ShowMessageParams { kind, message });
    }

    /// Its answer is not needed.
    pub fn request(&self, method: &str, params: impl Serialize) {
        self.send(Request::new(self.new_id(), method.to_owned(), params));
    }

    /// Has the main thread check the document at `uri` in the variant with this label.
    pub fn pick(&self, uri: Uri, label: String) {
        let _ = self.shared.picks.send((uri, label));
    }

    /// `fallback` is picked if the editor cannot put the question.
    pub fn ask_for_variant(&self, uri: Uri, labels: &[String], fallback: String) {
        let id = self.new_id();
        lock(&self.shared.questions).insert(id.clone(), (uri, fallback));
        let actions = Vec::from_iter(labels.iter().map(|title| json!({ "title": title })));
        let params = json!({ "type": MessageType::Info, "message": "Check this file as", "actions": actions });
        self.send(Request::new(id, "window/showMessageRequest".to_owned(), params));
    }

    pub fn take_answer(&self, Response { id, response_result }: Response) {
        let Some((uri, fallback)) = lock(&self.shared.questions).remove(&id) else { return };
        match response_result {
            Ok(ref action) if let Some(label) = action["title"].as_str() => {
                self.pick(uri, label.to_owned())
            }
            Ok(_) => {}
            Err(_) => {
                self.show(MessageType::Info, format!("Variant: {fallback}"));
                self.pick(uri, fallback);
            }
        }
    }

    /// Makes the editor ask again for what it shows beside the text.
    pub fn refresh(&self) {
        for feature in ["semanticTokens", "inlayHint", "codeLens"] {
            if self.supports(&format!("/workspace/{feature}/refreshSupport")) {
                self.request(&format!("workspace/{feature}/refresh"), ());
            }
        }
    }

    fn new_id(&self) -> RequestId {
        self.shared.next_id.fetch_add(1, Ordering::Relaxed).into()
    }
}

//! The messages that go to the editor. Any thread may send them.

use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Arc, Mutex};

use crossbeam_channel::Sender;
use gen_lsp_types::{MessageType, ShowMessageParams, Uri};
use lsp_server::{Message, Notification, Request, RequestId};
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
    picking: Mutex<FxHashMap<RequestId, Uri>>,
}

impl Client {
    pub fn new(sender: Sender<Message>, capabilities: Value) -> Client {
        let (next_id, picking) = Default::default();
        Client { sender, shared: Arc::new(Shared { capabilities, next_id, picking }) }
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

    pub fn ask_for_variant(&self, uri: Uri, labels: &[String]) {
        let id = self.new_id();
        lock(&self.shared.picking).insert(id.clone(), uri);
        let actions = Vec::from_iter(labels.iter().map(|title| json!({ "title": title })));
        let params = json!({ "type": MessageType::Info, "message": "Check this file as", "actions": actions });
        self.send(Request::new(id, "window/showMessageRequest".to_owned(), params));
    }

    /// The document that the request `id` has asked about, if it was for a variant.
    pub fn take_pick(&self, id: &RequestId) -> Option<Uri> {
        lock(&self.shared.picking).remove(id)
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

//! What the editor tells the server: edits, saved files and settings.

use std::sync::Weak;
use std::sync::atomic::Ordering;

use gen_lsp_types::{
    DidChangeTextDocumentParams, DidChangeWatchedFilesParams, DidChangeWorkspaceFoldersParams,
    DidCloseTextDocumentParams, DidOpenTextDocumentParams, DidSaveTextDocumentParams,
    TextDocumentContentChangeEvent as Change, TextDocumentItem, Uri,
};
use serde_json::{Value, from_value};

use super::Server;
use crate::workspace::{Document, Text, path_of};

impl Server {
    /// An unknown notification is ignored, as the protocol demands.
    pub(super) fn obey(&mut self, method: &str, mut params: Value) -> serde_json::Result<()> {
        match method {
            "textDocument/didOpen" => self.open(from_value(params)?),
            "textDocument/didChange" => self.change(from_value(params)?),
            "textDocument/didClose" => {
                let closed: DidCloseTextDocumentParams = from_value(params)?;
                self.workspace.documents.close(&closed.text_document.uri);
                self.files_changed(&[]);
            }
            "textDocument/didSave" => {
                let saved: DidSaveTextDocumentParams = from_value(params)?;
                self.files_changed(&[saved.text_document.uri]);
            }
            "workspace/didChangeWatchedFiles" => {
                let watched: DidChangeWatchedFilesParams = from_value(params)?;
                self.files_changed(&Vec::from_iter(watched.changes.into_iter().map(|it| it.uri)));
            }
            "workspace/didChangeWorkspaceFolders" => self.change_roots(from_value(params)?),
            "workspace/didChangeConfiguration" => {
                let has_changed = self.configure(params["settings"].take());
                if has_changed {
                    self.reload();
                }
            }
            "$/cancelRequest" => {
                let flag =
                    self.pending.get(&from_value(params["id"].take())?).and_then(Weak::upgrade);
                flag.iter().for_each(|flag| flag.store(true, Ordering::Relaxed));
            }
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem { uri, version, text, .. } = params.text_document;
        let path = path_of(&uri);
        self.workspace.documents.insert(Document::new(uri, path, Some(version), Text::new(text)));
        self.files_changed(&[]);
    }

    fn change(&mut self, params: DidChangeTextDocumentParams) {
        let uri = params.text_document.text_document_identifier.uri;
        let Some(old) = self.workspace.documents.with_uri(&uri).cloned() else { return };
        let mut text = None;
        for change in params.content_changes {
            text = Some(match change {
                Change::TextDocumentContentChangePartial(it) => {
                    text.as_ref().unwrap_or(&old.text).edited(it.range, &it.text)
                }
                Change::TextDocumentContentChangeWholeDocument(it) => Text::new(it.text),
            });
        }
        let Some(text) = text else { return };
        let version = Some(params.text_document.version);
        self.workspace.documents.insert(Document::new(uri, old.path.clone(), version, text));
        self.edits.fetch_add(1, Ordering::Relaxed);
        self.publish();
    }

    fn change_roots(
        &mut self,
        DidChangeWorkspaceFoldersParams { event }: DidChangeWorkspaceFoldersParams,
    ) {
        self.roots.retain(|root| event.removed.iter().all(|it| *path_of(&it.uri) != *root));
        self.roots.extend(event.added.iter().map(|it| path_of(&it.uri).to_path_buf()));
        self.reload();
    }

    fn files_changed(&mut self, uris: &[Uri]) {
        let project = &self.workspace.project;
        if project.is_stale() || uris.iter().any(|uri| project.is_changed_by(&path_of(uri))) {
            return self.reload();
        }
        self.workspace.reconsider_contexts();
        self.publish();
    }
}

//! The thread that keeps the diagnostics of the open documents current.

use std::sync::Arc;

use crossbeam_channel::Receiver;
use gen_lsp_types::{PublishDiagnosticsParams, Uri};
use hlslc::Diagnostic;
use hlslc::internal::catch_fault;
use hlslc::internal::job::Cache;
use rustc_hash::FxHashMap;
use serde_json::json;

use super::client::Client;
use crate::features::diagnostics::diagnostics;
use crate::project::Unit;
use crate::workspace::{Document, Sources, Workspace};

/// One compilation, which all documents of its unit share.
struct Build {
    unit: Arc<Unit>,
    sources: Sources,
    diagnostics: Vec<Diagnostic>,
}

struct Publisher {
    client: Client,
    snapshots: Receiver<Workspace>,
    cache: Cache,
    /// What each document shows, and the serial number that it then had.
    shown: FxHashMap<Uri, (Arc<Build>, u64)>,
}

/// Only the latest of the snapshots that are waiting is looked at.
pub fn run(client: Client, snapshots: Receiver<Workspace>) {
    let mut publisher =
        Publisher { client, snapshots, cache: Cache::for_editing(), shown: FxHashMap::default() };
    let mut next = publisher.snapshots.recv().ok();
    while let Some(workspace) = next {
        let workspace = publisher.snapshots.try_iter().last().unwrap_or(workspace);
        let newer =
            catch_fault(|| publisher.update(&workspace)).inspect_err(|fault| eprintln!("{fault}"));
        next = newer.ok().flatten().or_else(|| publisher.snapshots.recv().ok());
    }
}

impl Publisher {
    /// Stops early, with the newer snapshot, if one comes.
    fn update(&mut self, workspace: &Workspace) -> Option<Workspace> {
        for (uri, _) in self.shown.extract_if(|uri, _| workspace.documents.with_uri(uri).is_none())
        {
            let cleared = PublishDiagnosticsParams { uri, version: None, diagnostics: Vec::new() };
            self.client.notify("textDocument/publishDiagnostics", cleared);
        }
        for document in workspace.documents.iter() {
            let mut build = self.build(workspace, document);
            if !build.sources.have_document(document.serial) {
                workspace.forget_context(&document.path);
                build = self.build(workspace, document);
            }
            let newer = self.snapshots.try_iter().last();
            let current = newer.as_ref().unwrap_or(workspace).documents.with_uri(&document.uri);
            if current.is_some_and(|it| it.serial == document.serial) {
                self.publish(workspace, document, build);
            }
            if newer.is_some() {
                return newer;
            }
        }
        None
    }

    fn build(&self, workspace: &Workspace, document: &Document) -> Arc<Build> {
        let (unit, documents) = (workspace.unit_of(&document.path), &workspace.documents);
        let mut earlier =
            self.shown.values().map(|(build, _)| build).filter(|it| Arc::ptr_eq(&it.unit, &unit));
        if let Some(build) =
            earlier.find(|it| it.sources.are_unchanged(|path| documents.stamp(path)))
        {
            return build.clone();
        }
        let (diagnostics, sources) =
            documents.ask(&unit, &self.cache, |request| match request.compile() {
                Ok(shader) => shader.warnings().to_vec(),
                Err(error) => error.diagnostics().to_vec(),
            });
        Arc::new(Build { unit, sources, diagnostics })
    }

    fn publish(&mut self, workspace: &Workspace, document: &Document, build: Arc<Build>) {
        let uri = document.uri.clone();
        let earlier = self.shown.insert(uri.clone(), (build.clone(), document.serial));
        if earlier.as_ref().is_some_and(|(shown, _)| Arc::ptr_eq(shown, &build)) {
            return;
        }
        if earlier.as_ref().is_none_or(|(shown, _)| shown.unit.label != build.unit.label) {
            self.client.notify("hlslc/variant", json!({ "uri": uri, "variant": build.unit.label }));
        }
        let diagnostics =
            diagnostics(&workspace.documents, document, &build.unit, &build.diagnostics);
        let params = PublishDiagnosticsParams { uri, version: document.version, diagnostics };
        self.client.notify("textDocument/publishDiagnostics", params);
        // The editor asks by itself only after an edit of the document, and may have done so before
        // the variant changed.
        if earlier.is_some_and(|(shown, serial)| {
            serial == document.serial || !Arc::ptr_eq(&shown.unit, &build.unit)
        }) {
            self.client.refresh();
        }
    }
}

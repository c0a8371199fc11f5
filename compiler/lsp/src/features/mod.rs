//! The answers to requests, one module each.

pub mod actions;
pub mod completion;
mod cursor;
pub mod definition;
pub mod diagnostics;
pub mod hover;
pub mod inlay_hints;
pub mod references;
pub mod rename;
pub mod semantic_tokens;
pub mod signature_help;
pub mod symbols;

use std::path::Path;
use std::sync::Arc;

use gen_lsp_types::{Location, MarkupContent, MarkupKind};
use rustc_hash::FxHashMap;

use crate::model::Place;
use crate::workspace::{Document, Documents};

/// Why a request has no answer.
pub enum Failure {
    /// The editor has withdrawn it.
    Cancelled,
    /// A document has changed since.
    Stale,
    /// With the reason, for the user.
    Refused(String),
}

pub type Answer<T> = Result<T, Failure>;

/// Long work calls this now and then, and stops if it fails.
pub type Checkpoint<'a> = &'a (dyn Fn() -> Answer<()> + Sync);

impl From<hlslc::Error> for Failure {
    fn from(error: hlslc::Error) -> Failure {
        Failure::Refused(error.to_string())
    }
}

/// Turns places into the protocol's locations, and reads each file once for that.
pub struct Locator<'a> {
    documents: &'a Documents,
    loaded: FxHashMap<Arc<Path>, Option<Arc<Document>>>,
}

impl<'a> Locator<'a> {
    pub fn new(documents: &'a Documents) -> Locator<'a> {
        Locator { documents, loaded: FxHashMap::default() }
    }

    pub fn document(&mut self, path: &Arc<Path>) -> Option<Arc<Document>> {
        self.loaded.entry(path.clone()).or_insert_with(|| self.documents.load(path)).clone()
    }

    pub fn locate(&mut self, place: &Place) -> Option<Location> {
        Some(self.document(&place.path)?.location(place.range()))
    }

    /// Such as `lights.hlsli:12`.
    pub fn mention(&mut self, place: &Place) -> String {
        let line = self.locate(place).map_or(0, |it| it.range.start.line) + 1;
        format!("{}:{line}", place.path.file_name().unwrap_or_default().display())
    }
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

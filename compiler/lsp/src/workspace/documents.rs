//! The files that the editor has open, which hide those on the disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;
use std::{fs, io};

use gen_lsp_types::{Location, Uri};
use hlslc::{FileSystem, Includes};
use indexmap::IndexMap;

use super::Text;

/// One state of one file.
pub struct Document {
    pub uri: Uri,
    /// [Canonical](canonical).
    pub path: Arc<Path>,
    /// The editor's number, if it has the file open.
    pub version: Option<i32>,
    pub text: Text,
    /// No other state of any file has it.
    pub serial: u64,
}

impl Document {
    pub fn new(uri: Uri, path: Arc<Path>, version: Option<i32>, text: Text) -> Arc<Document> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Arc::new(Document {
            uri,
            path,
            version,
            text,
            serial: NEXT.fetch_add(1, Ordering::Relaxed),
        })
    }

    pub fn location(&self, range: std::ops::Range<usize>) -> Location {
        Location { uri: self.uri.clone(), range: self.text.range(range) }
    }

    /// The compiler drops a byte-order mark, which would move every offset.
    fn bytes(&self) -> Vec<u8> {
        let text = self.text.as_str();
        text.strip_prefix('\u{feff}').map_or(text.into(), |rest| ["   ", rest].concat().into())
    }
}

/// What changes whenever a file does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stamp {
    Missing,
    Saved(Option<SystemTime>, u64),
    Open(u64),
}

impl Stamp {
    pub fn on_disk(path: &Path) -> Stamp {
        fs::metadata(path).map_or(Stamp::Missing, |it| Stamp::Saved(it.modified().ok(), it.len()))
    }
}

/// By their paths, the one that was edited last at the end.
#[derive(Clone, Default)]
pub struct Documents(IndexMap<Arc<Path>, Arc<Document>>);

impl Documents {
    pub fn insert(&mut self, document: Arc<Document>) {
        self.0.shift_remove(&document.path);
        self.0.insert(document.path.clone(), document);
    }

    pub fn close(&mut self, uri: &Uri) {
        self.0.retain(|_, document| document.uri != *uri);
    }

    /// The one that was edited last comes first.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Document>> {
        self.0.values().rev()
    }

    pub fn with_uri(&self, uri: &Uri) -> Option<&Arc<Document>> {
        self.iter().find(|document| document.uri == *uri)
    }

    /// The open document at the canonical `path`, or else the file.
    pub fn load(&self, path: &Arc<Path>) -> Option<Arc<Document>> {
        self.0.get(path).cloned().or_else(|| {
            let text = hlslc_preprocessor::decode(FileSystem.read(path).ok()?).to_string();
            Some(Document::new(
                Uri::from_file_path(path).ok()?,
                path.clone(),
                None,
                Text::new(text),
            ))
        })
    }

    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.at(path).map_or_else(|| FileSystem.read(path), |document| Ok(document.bytes()))
    }

    pub fn stamp(&self, path: &Path) -> Stamp {
        self.at(path).map_or_else(|| Stamp::on_disk(path), |document| Stamp::Open(document.serial))
    }

    /// Resolving a path takes a system call for each folder, and few paths can lead to a document.
    fn at(&self, path: &Path) -> Option<&Arc<Document>> {
        let name = path.file_name()?;
        let has_name =
            |open: &Arc<Path>| open.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name));
        let may_be_open = self.0.keys().any(has_name) || path.is_symlink();
        may_be_open.then(|| self.0.get(&*canonical(path))).flatten()
    }
}

/// The path by which a file is known, which need not exist yet.
pub fn canonical(path: &Path) -> Arc<Path> {
    let in_parent = || Some(canonical(path.parent()?).join(path.file_name()?));
    dunce::canonicalize(path).ok().or_else(in_parent).unwrap_or_else(|| path.to_owned()).into()
}

/// A buffer that is no file gets a path where nothing lies beside it.
pub fn path_of(uri: &Uri) -> Arc<Path> {
    let file = (uri.scheme() == "file").then(|| uri.to_file_path().ok()).flatten();
    let invented = || -> PathBuf {
        let name = uri.as_str().replace(|letter: char| !letter.is_alphanumeric(), "-");
        std::env::temp_dir().join("hlslc-unsaved").join(name)
    };
    canonical(&file.unwrap_or_else(invented))
}

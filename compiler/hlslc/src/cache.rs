//! What compilations share.

use hlslc_preprocessor::FileCache;

use crate::variants::ValidModules;
use crate::workspace::Workspaces;

/// Lexed headers, and the checked preambles that are built on them. Both are found by their
/// contents, so any jobs on any threads may share one cache, whatever their includers give.
#[derive(Default)]
pub struct Cache {
    pub(crate) files: FileCache,
    pub(crate) workspaces: Workspaces,
    pub(crate) valid_modules: ValidModules,
    pub(crate) is_for_editing: bool,
}

impl Cache {
    /// An empty cache.
    pub fn new() -> Cache {
        Cache::default()
    }

    /// An empty cache for a few sources that are compiled again after each edit.
    pub fn for_editing() -> Cache {
        Cache { is_for_editing: true, ..Cache::default() }
    }
}

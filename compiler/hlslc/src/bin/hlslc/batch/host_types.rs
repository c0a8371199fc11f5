//! The one file of host types that all the jobs of a batch make.

use std::path::{Path, PathBuf};

use hlslc::Error;
use hlslc::internal::job::{self, HostTypes};
use hlslc_options::Invocation;
use indexmap::IndexSet;

use crate::console::Console;
use crate::files::{self, STANDARD_STREAM};
use crate::job::Gathered;

/// What the jobs so far have declared and read.
pub(super) struct SharedTypes {
    types: HostTypes,
    sources: IndexSet<PathBuf>,
}

impl SharedTypes {
    pub(super) fn new(list: &Path, response_files: &[PathBuf]) -> SharedTypes {
        let sources = response_files.iter().cloned().chain([list.to_owned()]).collect();
        SharedTypes { types: HostTypes::default(), sources }
    }

    /// The jobs come in the order of the list, so the first to define a name gives its comments.
    pub(super) fn add(&mut self, job: &str, gathered: Gathered) {
        self.types.add(&gathered.declarations, Some(job));
        self.sources.extend(gathered.sources);
    }

    /// Writes the files that the command line of the batch names.
    pub(super) fn write(self, call: &Invocation, console: &mut Console<'_>) -> Result<(), Error> {
        let sources = self.sources.into_iter().filter(|it| it != Path::new(STANDARD_STREAM));
        let sources = Vec::from_iter(sources);
        let mut outputs = Vec::from_iter(job::dependencies(call, &sources)?);
        outputs.extend(self.types.outputs(call)?);
        files::write(&files::named(&outputs), &sources, console)
    }
}

//! The outputs that all the jobs of a batch make together: host types and the manifest.

use std::path::{Path, PathBuf};

use hlslc::Error;
use hlslc::internal::job::{self, Declarations, HostTypes, Output};
use hlslc_options::Invocation;
use indexmap::IndexSet;

use super::list::Job;
use super::manifest::Manifest;
use crate::files::STANDARD_STREAM;

/// What one job leaves for them.
#[derive(Default)]
pub(super) struct Product {
    /// The files that it has read.
    pub(super) sources: Vec<PathBuf>,
    pub(super) declarations: Declarations,
    /// The SHA-256 of its module.
    pub(super) module: Option<String>,
}

/// What the jobs so far have left.
pub(super) struct Gathered {
    sources: IndexSet<PathBuf>,
    types: HostTypes,
    manifest: Manifest,
}

impl Gathered {
    pub(super) fn new(own_files: &[PathBuf]) -> Gathered {
        let (types, manifest) = Default::default();
        Gathered { sources: own_files.iter().cloned().collect(), types, manifest }
    }

    /// The jobs come in the order of the list, so the first to define a name gives its comments.
    pub(super) fn add(&mut self, job: &'static Job, product: Product) {
        self.sources.extend(product.sources);
        self.types.add(&product.declarations, Some(&job.name));
        if let Some(hash) = product.module {
            self.manifest.add(job, hash);
        }
    }

    pub(super) fn sources(&self) -> Vec<PathBuf> {
        self.sources.iter().filter(|it| *it != Path::new(STANDARD_STREAM)).cloned().collect()
    }

    /// The files of host types that the command line of the batch names, and their depfile.
    pub(super) fn host_types(&mut self, call: &Invocation) -> Result<Vec<Output>, Error> {
        let mut outputs = Vec::from_iter(job::dependencies(call, &self.sources())?);
        outputs.extend(std::mem::take(&mut self.types).outputs(call)?);
        Ok(outputs)
    }

    pub(super) fn manifest(&self) -> String {
        self.manifest.to_json()
    }
}

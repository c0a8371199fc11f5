//! `--manifest`: which module each job has made, so that an engine can keep equal ones once.

use std::path::Path;

use indexmap::IndexMap;
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::list::Job;

/// The version of the format. A reader must ignore fields that it does not know.
const VERSION: u32 = 1;

#[derive(Serialize)]
pub(super) struct Manifest {
    version: u32,
    modules: Vec<Module>,
}

#[derive(Serialize)]
struct Module {
    source: &'static str,
    entry_point: &'static str,
    profile: String,
    /// The values of `--permute`, where `None` is not defined.
    variant: IndexMap<&'static str, Option<&'static str>>,
    /// Those of `-D` too.
    defines: IndexMap<&'static str, &'static str>,
    path: Option<&'static Path>,
    sha256: String,
}

pub(super) fn hash(module: &[u8]) -> String {
    format!("{:x}", Sha256::digest(module))
}

impl Default for Manifest {
    fn default() -> Manifest {
        Manifest { version: VERSION, modules: Vec::new() }
    }
}

impl Manifest {
    pub(super) fn add(&mut self, job: &'static Job, sha256: String) {
        let Ok(call) = &job.call else { return };
        let choices = job.choices.iter();
        self.modules.push(Module {
            source: &call.input,
            entry_point: &call.options.entry_point,
            profile: call.options.profile.to_string(),
            variant: choices
                .map(|(name, it)| (&**name, (!it.is_empty()).then_some(&**it)))
                .collect(),
            defines: call.options.defines.iter().map(|it| (&*it.name, &*it.value)).collect(),
            path: call.outputs.module.as_deref(),
            sha256,
        });
    }

    pub(super) fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("the paths come from Unicode arguments") + "\n"
    }
}

//! The file of `--incremental`.
//!
//! Its first line has a hash of the compiler's own bytes and of the rest, which is JSON. So a file
//! that is damaged, or that another compiler has written, counts as empty, and the format needs no
//! version.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, io};

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::{Hash, Inputs, Record, Rendered};
use crate::destination::is_existing_file;

/// The records of one run. Most paths and warnings belong to many jobs, and are kept once.
#[derive(Default, Serialize, Deserialize)]
pub(in crate::batch) struct Records {
    /// `None` if the compiler cannot read itself, and so cannot tell its own records.
    #[serde(skip)]
    compiler: Option<Hash>,
    paths: IndexSet<Arc<str>>,
    warnings: IndexSet<Hash>,
    jobs: IndexMap<Hash, Entry>,
}

/// A [`Record`], with indices for its paths and warnings.
#[derive(Serialize, Deserialize)]
struct Entry {
    inputs: Vec<u32>,
    inputs_hash: Hash,
    outputs: Vec<(PathBuf, Hash)>,
    warnings: Vec<u32>,
    /// The texts of those that this job was the first to give, by their place in `warnings`.
    shown: IndexMap<usize, Rendered>,
    module: Option<String>,
}

impl Records {
    pub(in crate::batch) fn read(path: &Path) -> Records {
        let compiler = hash_of_compiler().ok();
        let stored = compiler.filter(|_| is_existing_file(path)).and_then(|compiler| {
            let text = fs::read_to_string(path).ok()?;
            let (first, rest) = text.split_once('\n')?;
            serde_json::from_str(rest).ok().filter(|_| first == first_line(compiler, rest))
        });
        Records { compiler, ..stored.unwrap_or_default() }
    }

    /// An empty set for the same compiler.
    pub(in crate::batch) fn emptied(&self) -> Records {
        Records { compiler: self.compiler, ..Records::default() }
    }

    /// The record of `key`, if it still holds.
    pub(in crate::batch) fn current(&self, key: Hash, inputs: &Inputs) -> Option<Record> {
        let entry = self.jobs.get(&key)?;
        let record = Record {
            key,
            inputs: look_up(&self.paths, &entry.inputs)?,
            inputs_hash: entry.inputs_hash,
            outputs: entry.outputs.clone(),
            warnings: look_up(&self.warnings, &entry.warnings)?,
            module: entry.module.clone(),
        };
        record.holds(inputs).then_some(record)
    }

    pub(in crate::batch) fn shown(&self, key: Hash, warning: usize) -> Option<Rendered> {
        self.jobs.get(&key)?.shown.get(&warning).cloned()
    }

    pub(in crate::batch) fn keep_shown(&mut self, key: Hash, warning: usize, text: Rendered) {
        if let Some(entry) = self.jobs.get_mut(&key) {
            entry.shown.insert(warning, text);
        }
    }

    pub(in crate::batch) fn to_bytes(&self) -> Vec<u8> {
        let json = serde_json::to_string(self).expect("the paths come from Unicode arguments");
        [&first_line(self.compiler.unwrap_or_default(), &json), "\n", &json].concat().into_bytes()
    }
}

impl Extend<Record> for Records {
    fn extend<I: IntoIterator<Item = Record>>(&mut self, records: I) {
        for Record { key, inputs, inputs_hash, outputs, warnings, module } in records {
            let inputs = intern(&mut self.paths, inputs);
            let warnings = intern(&mut self.warnings, warnings);
            let shown = IndexMap::new();
            self.jobs.insert(key, Entry { inputs, inputs_hash, outputs, warnings, shown, module });
        }
    }
}

fn intern<T: std::hash::Hash + Eq>(table: &mut IndexSet<T>, items: Vec<T>) -> Vec<u32> {
    items.into_iter().map(|item| table.insert_full(item).0 as u32).collect()
}

fn look_up<T: Clone>(table: &IndexSet<T>, indices: &[u32]) -> Option<Vec<T>> {
    indices.iter().map(|&index| table.get_index(index as usize).cloned()).collect()
}

fn first_line(compiler: Hash, rest: &str) -> String {
    let mut hasher = Xxh3::new();
    hasher.update(&compiler.to_le_bytes());
    hasher.update(rest.as_bytes());
    format!("A cache of hlslc --incremental, which may be deleted. {:032x}", hasher.digest128())
}

fn hash_of_compiler() -> io::Result<Hash> {
    let mut hasher = Xxh3::new();
    io::copy(&mut File::open(env::current_exe()?)?, &mut hasher)?;
    // Some modules go to `spirv-val`, and another one may judge them otherwise.
    let name = format!("spirv-val{}", env::consts::EXE_SUFFIX);
    let path = env::var_os("PATH").unwrap_or_default();
    let validator =
        env::split_paths(&path).find_map(|folder| fs::metadata(folder.join(&name)).ok());
    hasher.update(&validator.map_or(0, |it| it.len()).to_le_bytes());
    Ok(hasher.digest128())
}

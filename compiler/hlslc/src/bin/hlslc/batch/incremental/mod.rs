//! `--incremental`: which jobs need not run again.
//!
//! A job's record is found by the hash of its flags. It holds if the files that the job read or
//! looked for are as they were, and if its outputs still have the bytes that it wrote. Only contents
//! count, and never times. So a record is a fact about the compiler, whichever run has written it and
//! whatever has happened since, and losing one costs only the job.

mod inputs;
mod records;
mod rendered;

use std::fmt::Debug;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

pub(super) use self::inputs::Inputs;
pub(super) use self::records::Records;
pub(super) use self::rendered::Rendered;
use crate::destination::{Destination, is_existing_file};
use crate::files::Contents;

pub(super) type Hash = u128;

/// The name of a job's record. The derived `Debug` shows every field, so none can be forgotten here.
pub(super) fn key(flags: &impl Debug) -> Hash {
    xxh3_128(format!("{flags:?}").as_bytes())
}

/// What a job that succeeded has read and written.
#[derive(Default)]
pub(super) struct Record {
    key: Hash,
    /// Its source, and each path at which it looked for a header.
    pub(super) inputs: Vec<Arc<str>>,
    /// Of what was at those paths.
    inputs_hash: Hash,
    outputs: Vec<(PathBuf, Hash)>,
    /// The identity of each.
    pub(super) warnings: Vec<Hash>,
    /// The SHA-256 of its module.
    pub(super) module: Option<String>,
}

impl Record {
    /// A record without inputs, or `None` if one of `outputs` is a stream.
    pub(super) fn of_outputs(key: Hash, outputs: &[Contents<'_>]) -> Option<Record> {
        let hashed = outputs.iter().map(|&(path, bytes)| {
            matches!(Destination::of(path), Destination::File(_))
                .then(|| (path.into(), xxh3_128(bytes)))
        });
        let outputs = hashed.collect::<Option<_>>()?;
        Some(Record { key, inputs_hash: inputs::combined([])?, outputs, ..Record::default() })
    }

    /// Fails if one of the files has changed while the batch ran.
    pub(super) fn set_inputs(&mut self, paths: Vec<Arc<str>>, inputs: &Inputs) -> Option<()> {
        self.inputs_hash = inputs.hash_of(&paths)?;
        self.inputs = paths;
        Some(())
    }

    fn holds(&self, inputs: &Inputs) -> bool {
        let is_intact = |(path, hash): &(PathBuf, Hash)| {
            is_existing_file(path) && fs::read(path).is_ok_and(|bytes| xxh3_128(&bytes) == *hash)
        };
        inputs.hash_of(&self.inputs) == Some(self.inputs_hash) && self.outputs.iter().all(is_intact)
    }
}

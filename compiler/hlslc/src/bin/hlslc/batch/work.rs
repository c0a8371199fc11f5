//! One job of a batch, run or skipped.

use std::path::{Path, PathBuf};
use std::sync::PoisonError;

use hlslc::internal::job::{self as library, Kind, Plan};
use hlslc::{Error, Severity};
use hlslc_options::Invocation;

use super::gathered::Product;
use super::incremental::{self, Record};
use super::list::Job;
use super::repeats::Warning;
use super::{Batch, bad_job, manifest};
use crate::Status;
use crate::console::{Console, Style};
use crate::destination::is_existing_file;
use crate::files::{self, Rewrite};
use crate::job::{self, Done, Setting};

/// What a job printed, and how it ended.
#[derive(Default)]
pub(super) struct Outcome {
    pub(super) out: Vec<u8>,
    pub(super) err: Vec<u8>,
    pub(super) warnings: Vec<Warning>,
    pub(super) status: Status,
    pub(super) product: Product,
    /// What lets a later run skip it.
    pub(super) record: Option<Record>,
}

struct InBatch<'a> {
    batch: &'a Batch<'a>,
    plan: &'a Plan,
}

impl Setting for InBatch<'_> {
    fn read_source(&self, path: &Path) -> Result<Vec<u8>, Error> {
        if !is_existing_file(path) {
            let mut piped = self.batch.piped.lock().unwrap_or_else(PoisonError::into_inner);
            return piped.entry(path.to_owned()).or_insert_with(|| files::read(path)).clone();
        }
        let source = files::read(path)?;
        self.batch.inputs.inspect(|inputs| inputs.note(path, Ok(&source)));
        Ok(source)
    }

    fn adjust<'a>(&self, job: library::Job<'a>) -> library::Job<'a> {
        library::Job {
            plan: self.plan.clone(),
            keeps_declarations: self.batch.gathers_types(),
            prints: self.batch.prints(),
            ..job
        }
    }

    fn rewrite(&self) -> Rewrite {
        self.batch.rewrite()
    }
}

impl Batch<'_> {
    /// Whether a job without an output file prints its module.
    fn prints(&self) -> bool {
        self.call.outputs.manifest.is_none()
    }

    pub(super) fn key_of_job(&self, call: &Invocation) -> incremental::Hash {
        incremental::key(&(call, self.prints()))
    }

    pub(super) fn run_job(&self, job: &Job, plan: &Plan) -> Outcome {
        let (mut out, mut err, mut diagnostics) = (Vec::new(), Vec::new(), Vec::new());
        let style = job.call.as_ref().map_or(self.style, Style::of);
        let mut console =
            Console { out: &mut out, err: &mut err, style, held: Some(&mut diagnostics) };
        let setting = InBatch { batch: self, plan };
        let done = match &job.call {
            Ok(call) => job::run(self.compiler, call, &job.response_files, &setting, &mut console),
            Err(error) => Err(console.fail(error)),
        };
        let (mut errors, warnings): (Vec<_>, _) =
            diagnostics.into_iter().partition(|it| it.severity == Severity::Error);

        let warnings = warnings.into_iter().map(Warning::from).collect();
        let mut outcome = Outcome { out, err, warnings, ..Outcome::default() };
        errors.iter_mut().for_each(|error| error.notes.push(format!("in {}", job.name)));
        match (&job.call, done) {
            (Ok(call), Ok(done)) => {
                let module = self.hash_of_module(&done);
                // What it has printed would be missing from a run that skips it.
                if outcome.out.is_empty() && !call.show_includes && call.print_ir.is_none() {
                    outcome.record = self.record(call, &done, &outcome.warnings, module.clone());
                }
                let Done { trace, sources, .. } = done;
                outcome.product = self.product(
                    sources,
                    Product { declarations: trace.declarations, module, ..Product::default() },
                );
            }
            (_, done) => {
                outcome.status = done.err().unwrap_or(Status::Failure);
                errors.extend_from_slice(bad_job(format!("{} failed", job.name)).diagnostics());
            }
        }
        outcome.err.extend(style.render(&errors).into_bytes());
        outcome
    }

    pub(super) fn skip_job(&self, job: &Job, record: Record) -> Outcome {
        let sources = record.inputs.iter().map(|it| PathBuf::from(&**it));
        let sources = sources.chain(job.response_files.iter().cloned()).collect();
        Outcome {
            warnings: record
                .warnings
                .iter()
                .map(|&identity| Warning { identity, diagnostic: None })
                .collect(),
            product: self
                .product(sources, Product { module: record.module.clone(), ..Product::default() }),
            record: Some(record),
            ..Outcome::default()
        }
    }

    /// `product` and its `sources`, if the batch has an output for which it must keep them.
    fn product(&self, sources: Vec<PathBuf>, product: Product) -> Product {
        match self.gathers_types() || self.call.outputs.manifest.is_some() {
            true => Product { sources, ..product },
            false => Product::default(),
        }
    }

    fn hash_of_module(&self, done: &Done) -> Option<String> {
        let is_wanted = self.inputs.is_some() || self.call.outputs.manifest.is_some();
        let module = done.outputs.iter().find(|it| is_wanted && it.kind == Kind::Module)?;
        Some(manifest::hash(&module.bytes))
    }

    fn record(
        &self,
        call: &Invocation,
        done: &Done,
        warnings: &[Warning],
        module: Option<String>,
    ) -> Option<Record> {
        let inputs = self.inputs?;
        // A pipe has no contents to compare.
        if !is_existing_file(call.input.as_ref()) {
            return None;
        }
        let mut outputs = files::named(&done.outputs);
        outputs.extend(
            call.outputs.diagnostics.as_deref().zip(done.log.as_ref().map(String::as_bytes)),
        );
        let mut record = Record::of_outputs(self.key_of_job(call), &outputs)?;
        let sought = done.trace.sought_files.iter().cloned();
        record
            .set_inputs([call.input.as_str().into()].into_iter().chain(sought).collect(), inputs)?;
        record.warnings = warnings.iter().map(|it| it.identity).collect();
        record.module = module;
        Some(record)
    }
}

//! Many jobs in one process, on several threads: `--batch`, `--permute`, `--incremental` and
//! `--manifest`.

mod conflicts;
mod gathered;
mod incremental;
mod list;
mod manifest;
mod order;
mod progress;
mod repeats;
mod threads;
mod work;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;

use hlslc::internal::{self, codes};
use hlslc::{Compiler, Error};
use hlslc_options::Invocation;

use self::gathered::Gathered;
use self::incremental::{Inputs, Record, Records};
use self::list::Job;
use self::progress::Progress;
use self::repeats::Repeats;
use self::work::Outcome;
use crate::Status;
use crate::console::{Console, Style};
use crate::files::{self, Rewrite};

pub(crate) fn run(
    call: &Invocation,
    list: Option<&Path>,
    common_flags: &[String],
    response_files: &[PathBuf],
    console: &mut Console<'_>,
) -> Status {
    let own_files = response_files.iter().cloned().chain(list.map(Path::to_owned)).collect();
    let jobs = list::read(list, common_flags, call.outputs.host_types.len());
    let batch = jobs.map_err(|error| vec![error]);
    match batch.and_then(|jobs| Batch::new(call, jobs, own_files, console.style)) {
        Ok(batch) => batch.run(console),
        Err(errors) => errors.iter().map(|error| console.fail(error)).max().unwrap_or_default(),
    }
}

/// Freeing the jobs and the cached headers would only delay the exit, so they are static.
struct Batch<'a> {
    call: &'a Invocation,
    jobs: &'static [Job],
    /// The list, and the response files of the command line.
    own_files: Vec<PathBuf>,
    compiler: &'static Compiler,
    /// What the jobs read, if the batch is incremental.
    inputs: Option<&'static Inputs>,
    /// The sources that can be read only once, however many jobs compile them.
    piped: Mutex<HashMap<PathBuf, Result<Vec<u8>, Error>>>,
    threads: usize,
    style: Style,
}

impl<'a> Batch<'a> {
    fn new(
        call: &'a Invocation,
        jobs: Vec<Job>,
        own_files: Vec<PathBuf>,
        style: Style,
    ) -> Result<Batch<'a>, Vec<Error>> {
        let jobs = &*jobs.leak();
        // A variant's folders may be named after its values, so nobody else knows them.
        let variants = jobs.iter().filter(|job| !job.choices.is_empty()).flat_map(|job| &job.call);
        files::make_folders(variants.flat_map(Invocation::written_files));
        files::make_folders(call.outputs.records.iter().chain(&call.outputs.manifest));
        let threads =
            call.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
        let others = conflicts::claim_outputs(call, jobs, &own_files, threads)?;
        let (compiler, inputs) = match call.outputs.records {
            Some(_) => {
                let inputs = &*Box::leak(Box::new(Inputs::new(others)));
                (internal::compiler_for_unchanging_files(inputs), Some(inputs))
            }
            None => (internal::compiler_for_unchanging_files(others), None),
        };
        let compiler = Box::leak(Box::new(compiler));
        Ok(Batch {
            call,
            jobs,
            own_files,
            compiler,
            inputs,
            piped: Mutex::default(),
            threads,
            style,
        })
    }

    fn run(&self, console: &mut Console<'_>) -> Status {
        let earlier = self.call.outputs.records.as_deref().map(Records::read).unwrap_or_default();
        let mut progress = Progress::new(console, self.jobs.len());
        let mut gathered = Gathered::new(&self.own_files);
        let (mut records, mut repeats) = (earlier.emptied(), Repeats::default());
        let mut finish = |(index, mut outcome): (usize, Outcome)| {
            records.extend(outcome.record.take());
            repeats.add(index, std::mem::take(&mut outcome.warnings));
            for (index, product) in progress.add(index, outcome) {
                gathered.add(&self.jobs[index], product);
            }
        };

        let (types_record, stale) = self.skip_current_jobs(&earlier, &mut finish);
        let groups = order::groups(self.jobs, &stale, self.compiler, self.threads);
        let run_group = |group: &order::Group| {
            let run = |&index: &usize| (index, self.run_job(&self.jobs[index], &group.plan));
            Vec::from_iter(group.jobs.iter().map(run))
        };
        threads::run_all(&groups, self.threads, run_group, |(_, outcomes)| {
            outcomes.into_iter().for_each(&mut finish);
        });

        let status = progress.finish(&self.render(repeats, &earlier, &mut records));
        let written = match status {
            Status::Success => self.write_shared_outputs(&mut gathered, types_record, console),
            _ => Ok(None),
        };
        let written = written.map(|types_record| records.extend(types_record));
        // The jobs that have succeeded need not run again, whatever became of the others.
        let recorded = self.write_records(&records, console);
        let errors = [written, recorded].into_iter().filter_map(Result::err);
        errors.fold(status, |status, error| status.max(console.fail(&error)))
    }

    /// Finishes the jobs that are up to date. Returns the record of the batch's host types if those
    /// are too, and the indices of the other jobs.
    fn skip_current_jobs(
        &self,
        earlier: &Records,
        finish: &mut dyn FnMut((usize, Outcome)),
    ) -> (Option<Record>, Vec<usize>) {
        let all = || Vec::from_iter(0..self.jobs.len());
        let Some(inputs) = self.inputs else { return (None, all()) };
        let mut records = Vec::new();
        let find = |job: &Job| earlier.current(self.key_of_job(job.call.as_ref().ok()?), inputs);
        threads::run_all(self.jobs, self.threads, find, |found| records.push(found));

        // One file of host types needs the declarations of all jobs.
        let types = self.gathers_types().then(|| earlier.current(self.key_of_types(), inputs));
        if types.as_ref().is_some_and(|it| it.is_none() || records.iter().any(|it| it.1.is_none()))
        {
            return (None, all());
        }
        let mut stale = Vec::new();
        for (index, record) in records {
            match record {
                Some(record) => finish((index, self.skip_job(&self.jobs[index], record))),
                None => stale.push(index),
            }
        }
        stale.sort_unstable();
        (types.flatten(), stale)
    }

    /// Writes the manifest, and the host types unless they have a record. Returns their record.
    fn write_shared_outputs(
        &self,
        gathered: &mut Gathered,
        types_record: Option<Record>,
        console: &mut Console<'_>,
    ) -> Result<Option<Record>, Error> {
        let writes_types = self.gathers_types() && types_record.is_none();
        let types = if writes_types { gathered.host_types(self.call)? } else { Vec::new() };
        let mut outputs = files::named(&types);
        let record = match writes_types {
            true => Record::of_outputs(self.key_of_types(), &outputs),
            false => types_record,
        };
        let manifest = self.call.outputs.manifest.as_deref().map(|it| (it, gathered.manifest()));
        outputs.extend(manifest.iter().map(|(path, text)| (*path, text.as_bytes())));
        files::write(&outputs, &gathered.sources(), self.rewrite(), console)?;
        Ok(record)
    }

    fn write_records(&self, records: &Records, console: &mut Console<'_>) -> Result<(), Error> {
        let (Some(path), Some(inputs)) = (&self.call.outputs.records, self.inputs) else {
            return Ok(());
        };
        files::write(&[(path, &records.to_bytes())], &inputs.paths(), Rewrite::IfChanged, console)
    }

    fn gathers_types(&self) -> bool {
        !self.call.outputs.host_types.is_empty()
    }

    fn key_of_types(&self) -> incremental::Hash {
        let calls = self.jobs.iter().flat_map(|job| &job.call);
        let Invocation { outputs, host, .. } = self.call;
        incremental::key(&(
            outputs,
            host,
            &self.own_files,
            Vec::from_iter(calls.map(incremental::key)),
        ))
    }

    fn rewrite(&self) -> Rewrite {
        if self.inputs.is_some() { Rewrite::IfChanged } else { Rewrite::Always }
    }
}

fn bad_job(message: String) -> Error {
    internal::error(&codes::BAD_JOB, message)
}

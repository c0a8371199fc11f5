//! Finds the jobs that write a file which the batch also writes or reads. Their results would depend on
//! which runs first.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::ptr;

use hlslc::{Compiler, Error, FileSystem, Includes};
use hlslc_options::Invocation;
use indexmap::IndexSet;

use super::list::Job;
use super::{bad_job, threads};
use crate::destination::{Claims, is_existing_file};
use crate::files::{self, STANDARD_STREAM};

/// A job, and its name for an output.
type Writer = (&'static Job, &'static Path);

/// The outputs of a batch.
pub(super) struct Outputs(Claims<Writer>);

/// The outputs of all jobs, or else the conflicts. `own_files` are those that `batch` itself reads.
pub(super) fn claim_outputs(
    batch: &Invocation,
    jobs: &'static [Job],
    own_files: &[PathBuf],
    threads: usize,
) -> Result<Outputs, Vec<Error>> {
    let mut claims = Claims::<Writer>::new();
    let mut conflicts = Conflicts::default();
    let mut may_replace_header = false;
    for job in jobs {
        let Ok(call) = &job.call else { continue };
        for output in call.written_files() {
            may_replace_header = may_replace_header || may_be_header(output);
            // A job that collides only with itself fails without stopping the others.
            let other = claims.claim(output, (job, output)).filter(|it| !ptr::eq(it.0, job));
            if let Some((other, _)) = other {
                let role =
                    format!("an output of {}{}", short_name(other), advice(job, other, output));
                conflicts.add((job, output), &role);
            }
        }
    }
    for writer in own_files.iter().filter_map(|file| claims.overwriter_of(file)) {
        conflicts.add(writer, "a file that the command line reads");
    }
    for writer in batch.written_files().filter_map(|file| claims.writer_of(file)) {
        conflicts.add(writer, "an output of the whole batch");
    }
    // Only preprocessing tells the headers, and that takes a good part of a batch's time.
    let mut header_writers = vec![Vec::new(); jobs.len()];
    if may_replace_header {
        let compiler = Compiler::new();
        let find = |job: &Job| {
            let headers = headers_of(job, &compiler);
            headers.iter().filter_map(|header| claims.overwriter_of(header)).collect()
        };
        threads::run_all(jobs, threads, find, |(index, writers)| header_writers[index] = writers);
    }
    let mut sources = IndexSet::<PathBuf>::from_iter(own_files.iter().cloned());
    for (job, header_writers) in jobs.iter().zip(header_writers) {
        let source = job.call.iter().map(|call| Path::new(&call.input));
        let inputs = source.chain(job.response_files.iter().map(PathBuf::as_path));
        sources.extend(inputs.clone().map(Path::to_owned));
        let writers = inputs.filter_map(|input| claims.writer_of(input));
        for writer in writers.filter(|it| !ptr::eq(it.0, job)).chain(header_writers) {
            conflicts.add(writer, &format!("a source of {}", short_name(job)));
        }
    }
    let mut errors = conflicts.errors;
    errors.extend(files::check(batch.written_files(), &Vec::from_iter(sources)).err());
    if errors.is_empty() {
        return Ok(Outputs(claims));
    }
    errors.push(bad_job("no job has run, since their files collide".to_owned()));
    Err(errors)
}

#[derive(Default)]
struct Conflicts {
    errors: Vec<Error>,
    /// The lines of which a variant has been reported. The others would add nothing.
    permuted_lines: HashSet<Option<usize>>,
}

impl Conflicts {
    fn add(&mut self, (job, output): Writer, role: &str) {
        if job.choices.is_empty() || self.permuted_lines.insert(job.line) {
            let reason = format!("it is an output of {}, and also {role}", job.name);
            self.errors.push(files::unwritable(output, &reason));
        }
    }
}

fn short_name(job: &Job) -> String {
    let line = job.line.filter(|_| job.choices.is_empty());
    line.map_or_else(|| job.name.clone(), |line| format!("the job at line {line}"))
}

/// How to keep `job` and `other` from both writing `output`.
fn advice(job: &Job, other: &Job, output: &Path) -> String {
    let mut choices = job.choices.iter().zip(&other.choices).filter(|_| job.line == other.line);
    let is_depfile = job.call.iter().any(|it| it.outputs.dependencies.as_deref() == Some(output));
    match choices.rfind(|(ours, theirs)| ours != theirs) {
        Some(((name, _), _)) => format!("; put `{{{name}}}` into its name"),
        None if is_depfile => "; give each job a depfile of its own with `-MF`".to_owned(),
        None => String::new(),
    }
}

/// Whether `output` exists, and neither its name nor its start shows that it is a compiler's output.
fn may_be_header(output: &Path) -> bool {
    const EXTENSIONS: [&str; 6] = ["spv", "spvasm", "d", "json", "log", "rs"];
    const SIGNATURES: [&[u8]; 3] = [b"\x03\x02\x23\x07", b"; SPIR-V", b"enerated by hlslc"];

    if output.extension().is_some_and(|it| EXTENSIONS.iter().any(|known| it == *known)) {
        return false;
    }
    let mut start = Vec::new();
    is_existing_file(output)
        && File::open(output).and_then(|file| file.take(64).read_to_end(&mut start)).is_ok()
        && !SIGNATURES.iter().any(|it| start.windows(it.len()).any(|window| window == *it))
}

/// The files that `job` includes, unless its source can be read only once.
fn headers_of(job: &Job, compiler: &Compiler) -> Vec<PathBuf> {
    let Ok(call) = &job.call else { return Vec::new() };
    let input = Path::new(&call.input);
    if call.input == STANDARD_STREAM || !input.is_file() {
        return Vec::new();
    }
    match files::read(input).and_then(|text| compiler.preprocess(&call.input, text, &call.options))
    {
        Ok(expanded) => expanded.included_files().to_vec(),
        Err(error) => error.included_files().to_vec(),
    }
}

/// The file system without the batch's outputs, which may or may not have been written yet.
impl Includes for Outputs {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.0.writer_of(path) {
            Some((job, _)) => Err(io::Error::other(format!("{} writes it", short_name(job)))),
            None => FileSystem.read(path),
        }
    }

    fn is_same_file(&self, path: &Path, other: &Path) -> bool {
        FileSystem.is_same_file(path, other)
    }

    fn canonical_path(&self, path: &Path) -> Option<PathBuf> {
        FileSystem.canonical_path(path)
    }
}

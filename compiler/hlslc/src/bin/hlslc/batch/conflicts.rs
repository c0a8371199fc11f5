//! Finds the jobs that write a file which the batch also writes or reads. Their results would depend on
//! which runs first.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use hlslc::{Compiler, Error, FileSystem, Includes};

use super::{Batch, Job, place, threads};
use crate::destination::{Claims, is_existing_file};
use crate::files::{self, STANDARD_STREAM};

/// A job's line, and its name for an output.
type Writer = (usize, &'static Path);

/// The outputs of a batch.
pub(super) struct Outputs(Claims<Writer>);

impl Batch<'_> {
    /// The outputs of all jobs, or else the conflicts. `response_files` are those of the command line.
    pub(super) fn claim_outputs(&self, response_files: &[PathBuf]) -> Result<Outputs, Vec<Error>> {
        let mut claims = Claims::<Writer>::new();
        let mut conflicts = Vec::new();
        let mut may_replace_header = false;
        for job in self.jobs {
            let Ok(call) = &job.call else { continue };
            for output in call.written_files() {
                may_replace_header = may_replace_header || may_be_header(output);
                // A job that collides only with itself fails without stopping the others.
                let other = claims.claim(output, (job.line, output)).filter(|it| it.0 != job.line);
                let Some((other, _)) = other else { continue };
                let advice = match call.outputs.dependencies.as_deref() == Some(output) {
                    true => "; give each job a depfile of its own with `-MF`",
                    false => "",
                };
                let role = format!("an output of the job at line {other}{advice}");
                conflicts.push(self.conflict((job.line, output), &role));
            }
        }
        let own_files = response_files.iter().map(PathBuf::as_path).chain([self.list]);
        for writer in own_files.filter_map(|file| claims.overwriter_of(file)) {
            conflicts.push(self.conflict(writer, "a file that the command line reads"));
        }
        for writer in self.call.written_files().filter_map(|file| claims.writer_of(file)) {
            conflicts.push(self.conflict(writer, "an output of the whole batch"));
        }
        // Only preprocessing tells the headers, and that takes a good part of a batch's time.
        let mut header_writers = vec![Vec::new(); self.jobs.len()];
        if may_replace_header {
            let compiler = Compiler::new();
            let find = |job: &Job| {
                let headers = headers_of(job, &compiler);
                headers.iter().filter_map(|header| claims.overwriter_of(header)).collect()
            };
            let note = |(index, writers)| header_writers[index] = writers;
            threads::run_all(self.jobs, self.threads, find, note);
        }
        for (job, header_writers) in self.jobs.iter().zip(header_writers) {
            let source = job.call.iter().map(|call| Path::new(&call.input));
            let inputs = source.chain(job.response_files.iter().map(PathBuf::as_path));
            let writers = inputs.filter_map(|input| claims.writer_of(input));
            for writer in writers.filter(|it| it.0 != job.line).chain(header_writers) {
                conflicts.push(
                    self.conflict(writer, &format!("a source of the job at line {}", job.line)),
                );
            }
        }
        if conflicts.is_empty() { Ok(Outputs(claims)) } else { Err(conflicts) }
    }

    fn conflict(&self, (line, output): Writer, role: &str) -> Error {
        let job = place(self.list, line);
        files::unwritable(output, &format!("it is an output of the job at {job}, and also {role}"))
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
            Some((line, _)) => Err(io::Error::other(format!("the job at line {line} writes it"))),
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

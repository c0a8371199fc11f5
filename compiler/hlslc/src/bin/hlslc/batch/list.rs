//! The jobs of a batch: the lines of its list, or else its command line, and their variants.

use std::path::{Path, PathBuf};

use hlslc::Error;
use hlslc::internal::arguments::{self, Arguments, Folder};
use hlslc::internal::job;
use hlslc_options::{Action, Invocation, MAX_VARIANTS, Variant};

use super::bad_job;

pub(super) struct Job {
    /// What messages call it.
    pub(super) name: String,
    /// Its line in the list, which its variants share.
    pub(super) line: Option<usize>,
    /// Each permuted macro, and its value.
    pub(super) choices: Vec<(String, String)>,
    pub(super) call: Result<Invocation, Error>,
    pub(super) response_files: Vec<PathBuf>,
}

/// A job inherits the batch's `--host-types`, after which it needs no other output. But those first
/// `shared_types` files are not its own to write.
pub(super) fn read(
    list: Option<&Path>,
    common_flags: &[String],
    shared_types: usize,
) -> Result<Vec<Job>, Error> {
    let mut reader = Reader { list, common_flags, jobs: Vec::new(), variants: 0 };
    match list {
        Some(list) => {
            for (line, text) in arguments::job_lines(&arguments::read_text(list)?) {
                let origin = format!("{}, line {line}", list.display());
                reader.add(Some(line), Folder::current().arguments_of_line(text, &origin))?;
            }
        }
        None => reader.add(None, Ok(Arguments { args: Vec::new(), response_files: Vec::new() }))?,
    }
    for call in reader.jobs.iter_mut().flat_map(|job| &mut job.call) {
        call.outputs.host_types.drain(..shared_types);
    }
    Ok(reader.jobs)
}

struct Reader<'a> {
    list: Option<&'a Path>,
    common_flags: &'a [String],
    jobs: Vec<Job>,
    /// How many jobs `--permute` has made.
    variants: usize,
}

impl Reader<'_> {
    /// A mistake in the arguments makes a job that fails. Only the limit stops the batch.
    fn add(
        &mut self,
        line: Option<usize>,
        arguments: Result<Arguments, Error>,
    ) -> Result<(), Error> {
        let Arguments { args, response_files } = match arguments {
            Ok(arguments) => arguments,
            Err(error) => return self.add_failure(line, error),
        };
        let args = [self.common_flags, &args].concat();
        let variants = match Folder::current().variants(&args) {
            Ok(variants) => variants,
            Err(error) => return self.add_failure(line, error),
        };
        if variants.count() > 1 {
            self.variants = self.variants.saturating_add(variants.count());
        }
        if self.variants > MAX_VARIANTS {
            return Err(bad_job(format!(
                "there are more variants than the limit of {MAX_VARIANTS}"
            )));
        }
        for (index, Variant { args, choices }) in variants.iter().enumerate() {
            let call = match parse(&args) {
                Err(error) if index == 0 => return self.add_failure(line, error),
                call => call,
            };
            let (name, response_files) = (self.name(line, &choices), response_files.clone());
            self.jobs.push(Job { name, line, choices, call, response_files });
        }
        Ok(())
    }

    fn add_failure(&mut self, line: Option<usize>, error: Error) -> Result<(), Error> {
        let (choices, response_files) = Default::default();
        let name = self.name(line, &[]);
        self.jobs.push(Job { name, line, choices, call: Err(error), response_files });
        Ok(())
    }

    fn name(&self, line: Option<usize>, choices: &[(String, String)]) -> String {
        let choices = Vec::from_iter(choices.iter().map(|(name, value)| format!("{name}={value}")));
        let variant = (!choices.is_empty()).then(|| format!("the variant `{}`", choices.join(" ")));
        let job = self
            .list
            .zip(line)
            .map(|(list, line)| format!("the job at {}, line {line}", list.display()));
        match (variant, job) {
            (Some(variant), Some(job)) => format!("{variant} of {job}"),
            (variant, job) => variant.or(job).unwrap_or_else(|| "the job".to_owned()),
        }
    }
}

fn parse(args: &[String]) -> Result<Invocation, Error> {
    let call = Folder::current().parse(args)?;
    match call.action {
        Action::Batch { .. } | Action::Help | Action::Version => Err(job::no_job()),
        _ => Ok(call),
    }
}

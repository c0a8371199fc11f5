//! The command line: files in, the library, files out.

mod batch;
mod console;
mod destination;
mod files;
mod forward;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod heap;
mod interrupt;
mod job;
#[cfg(windows)]
mod open_files;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use hlslc::internal::arguments::{self, Arguments, Folder};
use hlslc::{Error, FileSystem, internal};
use hlslc_options::{Action, Invocation};

use crate::console::{Console, Style};

/// How a run ended. The worst of a batch's jobs is the batch's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    #[default]
    Success = 0,
    Failure = 1,
    /// `EX_SOFTWARE` of `sysexits.h`.
    InternalError = 70,
}

impl Status {
    fn of(error: &Error) -> Status {
        if error.is_internal() { Status::InternalError } else { Status::Failure }
    }
}

fn main() -> ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    heap::use_huge_pages();
    let (mut out, mut err) = (io::stdout(), io::stderr());
    let mut console = Console { out: &mut out, err: &mut err, style: Style::default(), held: None };
    obey_command_line(&mut console)
        .unwrap_or_else(|error| ExitCode::from(console.fail(&error) as u8))
}

fn obey_command_line(console: &mut Console<'_>) -> Result<ExitCode, Error> {
    let Arguments { args, response_files } = arguments::of_process()?;
    console.style = Style::requested(&args);
    if let Some(code) = forward::to_dxc(&args)? {
        return Ok(code);
    }
    Ok(ExitCode::from(run(&Folder::current().parse(&args)?, &response_files, console) as u8))
}

fn run(call: &Invocation, response_files: &[PathBuf], console: &mut Console<'_>) -> Status {
    let outcome = match &call.action {
        Action::Help => console.print(hlslc_options::help().as_bytes()),
        Action::Version => console.print(format!("hlslc {}\n", hlslc::VERSION).as_bytes()),
        Action::Batch { file, common_flags } => {
            return batch::run(call, file.as_deref(), common_flags, response_files, console);
        }
        Action::Compile | Action::Check | Action::Preprocess | Action::ListDependencies => {
            // Freeing the cached headers would only delay the exit.
            let compiler = Box::leak(Box::new(internal::compiler_for_unchanging_files(FileSystem)));
            let done = job::run(compiler, call, response_files, &job::Alone, console);
            return done.err().unwrap_or(Status::Success);
        }
    };
    outcome.map_or_else(|error| console.fail(&error), |()| Status::Success)
}

//! The process that compiles and runs one test. It finds its request in a folder, and leaves its
//! answer there.

use std::path::Path;
use std::{fs, io, process, thread};

use anyhow::{Result, bail};
use hlslc::internal::tests::Test;
use hlslc::{Compiler, Diagnostic};
use serde::{Deserialize, Serialize};

use crate::arguments::{Command, Settings};
use crate::device;
use crate::results::Verdict;

/// With the folder after it, this is a worker's whole command line.
pub const FLAG: &str = "--internal-worker";
pub const REQUEST: &str = "request";
pub const ANSWER: &str = "answer";

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub args: Vec<String>,
    pub file: String,
    /// The file may be a pipe, which can be read only once.
    pub source: Vec<u8>,
    pub test: String,
}

#[derive(Serialize, Deserialize)]
pub struct Answer {
    pub verdict: Verdict,
    pub output: String,
    pub warnings: Vec<String>,
}

impl Answer {
    pub fn broken(reason: String) -> Answer {
        Answer {
            verdict: Verdict::Broken,
            output: format!("error: {reason}\n"),
            warnings: Vec::new(),
        }
    }
}

pub fn serve(folder: &Path) -> Result<()> {
    thread::Builder::new().spawn(end_with_supervisor)?;
    let request: Request = serde_json::from_slice(&fs::read(folder.join(REQUEST))?)?;
    let Command::Run(settings) = Command::parse(request.args.clone())? else {
        bail!("the request is not to run a test")
    };
    Ok(fs::write(folder.join(ANSWER), serde_json::to_vec(&answer(&request, &settings))?)?)
}

/// Nothing is sent to standard input, which closes when the supervisor is gone.
#[expect(clippy::exit, reason = "the main thread may be stuck in the driver")]
fn end_with_supervisor() {
    let _ = io::copy(&mut io::stdin(), &mut io::sink());
    process::exit(1);
}

fn answer(request: &Request, settings: &Settings) -> Answer {
    let options = Test { name: request.test.clone(), location: None }.options(&settings.options);
    let with = |verdict, diagnostics: &[Diagnostic]| Answer {
        verdict,
        output: settings.render(diagnostics),
        warnings: Vec::new(),
    };
    let shader = match Compiler::new().compile(&request.file, &request.source, &options) {
        Ok(shader) => shader,
        Err(error) => return with(Verdict::Broken, error.diagnostics()),
    };
    let answer = match device::run(&shader, settings) {
        Ok(failures) if failures.is_empty() => with(Verdict::Passed, &[]),
        Ok(failures) => with(Verdict::Failed, &failures),
        Err(error) => Answer::broken(format!("{error:#}")),
    };
    let warnings = shader.warnings().chunks(1).map(|warning| settings.render(warning)).collect();
    Answer { warnings, ..answer }
}

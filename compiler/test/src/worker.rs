//! The process that compiles and runs one test. It finds its request in a folder, and leaves its
//! answer there.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, Weak};
use std::{fs, io, process, thread};

use anyhow::{Result, bail};
use hlslc::internal::tests::Test;
use hlslc::{Compiler, Diagnostic};
use hlslc_vulkan::ReportBuffer;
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

struct Worker {
    answer_path: PathBuf,
    request: Request,
    settings: Settings,
    /// Set before the test starts to run.
    report: OnceLock<ReportBuffer>,
}

pub fn serve(folder: &Path) -> Result<()> {
    let request: Request = serde_json::from_slice(&fs::read(folder.join(REQUEST))?)?;
    let Command::Run(settings) = Command::parse(request.args.clone())? else {
        bail!("the request is not to run a test")
    };
    let worker = Arc::new(Worker {
        answer_path: folder.join(ANSWER),
        request,
        settings,
        report: OnceLock::new(),
    });
    let watched = Arc::downgrade(&worker);
    thread::Builder::new().spawn(move || end_with_supervisor(&watched))?;
    worker.leave(&worker.run())
}

/// Nothing is sent to standard input, which closes when time is up or the supervisor is gone.
#[expect(clippy::exit, reason = "the main thread may be stuck in the driver")]
fn end_with_supervisor(worker: &Weak<Worker>) {
    let _ = io::copy(&mut io::stdin(), &mut io::sink());
    // A skipped access is often the reason why a loop does not end.
    if let Some(worker) = worker.upgrade()
        && let Some(Ok(failures)) = worker.report.get().map(ReportBuffer::failures)
    {
        let _ = worker.leave(&worker.answer(Verdict::Broken, &failures));
    }
    process::exit(1);
}

impl Worker {
    fn run(&self) -> Answer {
        let Worker { request, settings, .. } = self;
        let options =
            Test { name: request.test.clone(), location: None }.options(&settings.options);
        let shader = match Compiler::new().compile(&request.file, &request.source, &options) {
            Ok(shader) => shader,
            Err(error) => return self.answer(Verdict::Broken, error.diagnostics()),
        };
        let answer = match device::run(&shader, settings, &self.report) {
            Ok(failures) if failures.is_empty() => self.answer(Verdict::Passed, &[]),
            Ok(failures) => self.answer(Verdict::Failed, &failures),
            Err(error) => Answer::broken(format!("{error:#}")),
        };
        let warnings =
            shader.warnings().chunks(1).map(|warning| settings.render(warning)).collect();
        Answer { warnings, ..answer }
    }

    fn answer(&self, verdict: Verdict, diagnostics: &[Diagnostic]) -> Answer {
        Answer { verdict, output: self.settings.render(diagnostics), warnings: Vec::new() }
    }

    fn leave(&self, answer: &Answer) -> Result<()> {
        Ok(fs::write(&self.answer_path, serde_json::to_vec(answer)?)?)
    }
}

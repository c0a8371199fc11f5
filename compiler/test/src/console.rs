//! The results as text, in the form of `cargo test`'s.

use std::collections::HashSet;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result};

use crate::results::{FileResult, TestResult, Verdict};
use crate::suite::Suite;

pub struct Console {
    out: AutoStream<io::Stdout>,
    err: AutoStream<io::Stderr>,
    /// Each test of a file is compiled with the same code, so most warnings come many times.
    seen_warnings: HashSet<String>,
}

/// Reports the error that ends the program.
pub fn tell_error(error: &anyhow::Error) {
    Console::new(None).tell(&match error.downcast_ref::<hlslc::Error>() {
        Some(error) => format!("{error}\n"),
        None => format!("error: {error:#}\n"),
    });
}

fn verdict(passed: bool) -> &'static str {
    if passed { "\x1b[32mok\x1b[0m" } else { "\x1b[31mFAILED\x1b[0m" }
}

impl Console {
    /// Colours are removed, unless `color` or a terminal asks for them.
    pub fn new(color: Option<bool>) -> Console {
        let choice = match color {
            None => ColorChoice::Auto,
            Some(true) => ColorChoice::Always,
            Some(false) => ColorChoice::Never,
        };
        let (out, err) =
            (AutoStream::new(io::stdout(), choice), AutoStream::new(io::stderr(), choice));
        Console { out, err, seen_warnings: HashSet::new() }
    }

    pub fn print(&mut self, text: &str) -> Result<()> {
        let written = self.out.write_all(text.as_bytes()).and_then(|()| self.out.flush());
        written.context("cannot write to standard output")
    }

    /// Writes to standard error. If that fails, there is nowhere left to say so.
    pub fn tell(&mut self, text: &str) {
        let _ = self.err.write_all(text.as_bytes());
    }

    pub fn list(&mut self, suite: &Suite) -> Result<()> {
        suite.tests.iter().try_for_each(|test| self.print(&format!("{}: test\n", test.name)))
    }

    pub fn begin(&mut self, suite: &Suite, device: &str) -> Result<()> {
        let count = suite.tests.len();
        let noun = if count == 1 { "test" } else { "tests" };
        self.print(&format!("\nrunning {count} {noun} of {} on {device}\n", suite.file))
    }

    pub fn show_test(&mut self, result: &TestResult) -> Result<()> {
        for warning in &result.warnings {
            if self.seen_warnings.insert(warning.clone()) {
                self.tell(warning);
            }
        }
        let verdict = verdict(result.verdict == Verdict::Passed);
        self.print(&format!("test {} ... {verdict}\n", result.test.name))
    }

    pub fn end(&mut self, result: &FileResult) -> Result<()> {
        let mut text = String::new();
        if !result.passed() {
            text += "\nfailures:\n\n";
            for TestResult { test, output, .. } in result.failures() {
                text += &format!("---- {} ----\n{}\n\n", test.name, output.trim_end());
            }
            text += "failures:\n";
            text.extend(result.failures().map(|it| format!("    {}\n", it.test.name)));
        }
        let failed = result.failures().count();
        text += &format!(
            "\ntest result: {}. {} passed; {failed} failed; {} filtered out; finished in {:.2}s\n",
            verdict(result.passed()),
            result.tests.len() - failed,
            result.filtered_out,
            result.time.as_secs_f64()
        );
        self.print(&text)
    }

    /// Without this, the last line might say `ok` of a run that failed.
    pub fn name_failed_files(&mut self, results: &[FileResult]) -> Result<()> {
        let names =
            Vec::from_iter(results.iter().filter(|it| !it.passed()).map(|it| it.file.as_str()));
        if names.is_empty() {
            return Ok(());
        }
        let (failed, all) = (names.len(), results.len());
        self.print(&format!("\n{failed} of {all} files {}: {}\n", verdict(false), names.join(", ")))
    }
}

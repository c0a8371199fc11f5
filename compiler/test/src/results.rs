//! What became of each test and each file.

use std::time::Duration;

use hlslc::internal::tests::Test;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Passed,
    /// A check failed.
    Failed,
    /// It did not compile, did not end, or brought the driver down.
    Broken,
}

pub struct TestResult {
    pub test: Test,
    pub verdict: Verdict,
    /// Why it did not pass, and then what the driver printed.
    pub output: String,
    /// Each of the compiler's warnings.
    pub warnings: Vec<String>,
    pub time: Duration,
}

#[derive(Default)]
pub struct FileResult {
    pub file: String,
    /// Why it has no tests to run.
    pub error: Option<String>,
    pub tests: Vec<TestResult>,
    pub filtered_out: usize,
    pub time: Duration,
}

impl FileResult {
    pub fn unusable(file: &str, reason: String) -> FileResult {
        FileResult { file: file.to_owned(), error: Some(reason), ..FileResult::default() }
    }

    pub fn failures(&self) -> impl Iterator<Item = &TestResult> {
        self.tests.iter().filter(|it| it.verdict != Verdict::Passed)
    }

    pub fn passed(&self) -> bool {
        self.error.is_none() && self.failures().next().is_none()
    }
}

//! The results as JUnit XML, with a suite for each file.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::results::{FileResult, TestResult, Verdict};

pub fn write(path: &Path, results: &[FileResult]) -> Result<()> {
    let mut report = Report::new("hlslc-test");
    report.set_time(results.iter().map(|it| it.time).sum());
    report.add_test_suites(results.iter().map(suite));
    fs::write(path, report.to_string()?)
        .with_context(|| format!("cannot write `{}`", path.display()))
}

fn suite(result: &FileResult) -> TestSuite {
    let file = text(&result.file);
    let mut suite = TestSuite::new(&file);
    suite.set_time(result.time);
    // A viewer shows only cases, so a file that has none gets one for its error.
    let error = result.error.iter().map(|it| TestCase::new(&file, status(Verdict::Broken, it)));
    for mut case in error.chain(result.tests.iter().map(case)) {
        case.set_classname(&file);
        suite.add_test_case(case);
    }
    suite
}

fn case(result: &TestResult) -> TestCase {
    let mut case = TestCase::new(text(&result.test.name), status(result.verdict, &result.output));
    case.set_time(result.time);
    if let Some(place) = &result.test.location {
        case.extra.insert("file".into(), text(&place.file).into());
        case.extra.insert("line".into(), place.line.to_string().into());
    }
    case
}

fn status(verdict: Verdict, output: &str) -> TestCaseStatus {
    let mut status = match verdict {
        Verdict::Passed => return TestCaseStatus::success(),
        Verdict::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Verdict::Broken => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    let output = text(output);
    status.set_message(output.lines().next().unwrap_or_default()).set_description(&output);
    status
}

/// quick-junit removes colours and control characters, but not these two, which XML forbids too.
fn text(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

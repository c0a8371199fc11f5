//! Starts the worker of a test, and ends it if it takes too long.

use std::fs::{self, File};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, io};

use hlslc::internal::tests::Test;
use wait_timeout::ChildExt;

use crate::results::{TestResult, Verdict};
use crate::worker::{self, Answer, Request};

/// How long a worker that has run out of time may take to say which checks have failed.
const TIME_FOR_LAST_ANSWER: Duration = Duration::from_secs(2);

/// Whatever goes wrong is this test's failure.
pub fn run(request: &Request, test: &Test, limit: Duration) -> TestResult {
    let start = Instant::now();
    let Answer { verdict, output, warnings } = supervise(request, limit).unwrap_or_else(|error| {
        Answer::broken(format!("cannot start the test's process: {error}"))
    });
    TestResult { test: test.clone(), verdict, output, warnings, time: start.elapsed() }
}

fn supervise(request: &Request, limit: Duration) -> io::Result<Answer> {
    // Files, unlike pipes, cannot fill up and block either side.
    let folder = tempfile::tempdir()?;
    let [asked, answered, log] =
        [worker::REQUEST, worker::ANSWER, "log"].map(|it| folder.path().join(it));
    fs::write(asked, serde_json::to_vec(request)?)?;
    let printed = File::create(&log)?;
    let mut child = Command::new(env::current_exe()?)
        .arg(worker::FLAG)
        .arg(folder.path())
        // Optimizing checked code can take lavapipe minutes, and a test runs only once.
        .env("GALLIVM_PERF", env::var_os("GALLIVM_PERF").unwrap_or("nopt".into()))
        .stdin(Stdio::piped())
        .stdout(printed.try_clone()?)
        .stderr(printed)
        .spawn()?;
    // The worker ends when this closes, so it cannot outlive this process.
    let lifeline = child.stdin.take();
    let status = child.wait_timeout(limit)?;
    drop(lifeline);
    if status.is_none() && child.wait_timeout(TIME_FOR_LAST_ANSWER)?.is_none() {
        child.kill()?;
        child.wait()?;
    }
    let given = fs::read(answered).ok().and_then(|it| serde_json::from_slice(&it).ok());
    let mut answer = match (status, given) {
        (Some(status), Some(answer)) if status.success() => answer,
        (Some(status), _) => crashed(status),
        (None, so_far) => stalled(limit, so_far),
    };
    if answer.verdict != Verdict::Passed {
        answer.output += &String::from_utf8_lossy(&fs::read(log)?);
    }
    Ok(answer)
}

fn crashed(status: ExitStatus) -> Answer {
    Answer::broken(format!(
        "the test's process crashed, most likely in the Vulkan driver ({status})"
    ))
}

fn stalled(limit: Duration, so_far: Option<Answer>) -> Answer {
    let seconds = limit.as_secs_f64();
    let mut answer = Answer::broken(format!(
        "the test did not end within {seconds} s; `--timeout` sets the limit"
    ));
    answer.output.extend(so_far.map(|it| format!("\n{}", it.output)));
    answer
}

//! The tests of one file.

use std::collections::BTreeMap;
use std::path::Path;
use std::thread;
use std::time::Instant;

use anyhow::Result;
use hlslc::Compiler;
use hlslc::internal::arguments;
use hlslc::internal::tests::{self, Test};

use crate::arguments::Settings;
use crate::console::Console;
use crate::results::FileResult;
use crate::supervisor;
use crate::worker::Request;

pub struct Suite {
    pub file: String,
    source: Vec<u8>,
    /// Those that the filters select.
    pub tests: Vec<Test>,
    filtered_out: usize,
}

impl Suite {
    /// The error is text to show.
    pub fn load(file: &str, settings: &Settings) -> Result<Suite, String> {
        let render = |error: hlslc::Error| settings.render(error.diagnostics());
        let source = arguments::read(Path::new(file)).map_err(render)?;
        let all =
            tests::list(&Compiler::new(), file, &source, &settings.options).map_err(render)?;
        if all.is_empty() {
            return Err(format!("error: `{file}` has no `[test]` function\n"));
        }
        let (tests, others): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|it| settings.selects(&it.name));
        Ok(Suite { file: file.to_owned(), source, tests, filtered_out: others.len() })
    }

    pub fn run(
        self,
        settings: &Settings,
        device: &str,
        console: &mut Console,
    ) -> Result<FileResult> {
        let start = Instant::now();
        console.begin(&self, device)?;
        let mut tests = Vec::new();
        let (to_do, waiting) = crossbeam_channel::unbounded();
        self.tests
            .iter()
            .enumerate()
            .for_each(|test| to_do.send(test).expect("the receiver lives"));
        drop(to_do);
        thread::scope(|scope| -> Result<()> {
            let (done, finished) = crossbeam_channel::unbounded();
            for _ in 0..settings.jobs.min(self.tests.len()) {
                let (suite, waiting, done) = (&self, &waiting, done.clone());
                // Sending fails once nobody can be told of the results, and that ends the thread.
                thread::Builder::new().spawn_scoped(scope, move || {
                    waiting.iter().try_for_each(|(index, test)| {
                        let result =
                            supervisor::run(&suite.request(test, settings), test, settings.timeout);
                        done.send((index, result)).ok()
                    })
                })?;
            }
            drop(done);
            let mut early = BTreeMap::new();
            for (index, result) in finished {
                early.insert(index, result);
                while let Some(next) = early.remove(&tests.len()) {
                    console.show_test(&next)?;
                    tests.push(next);
                }
            }
            Ok(())
        })?;
        let Suite { file, filtered_out, .. } = self;
        let result = FileResult { file, error: None, tests, filtered_out, time: start.elapsed() };
        console.end(&result)?;
        Ok(result)
    }

    fn request(&self, test: &Test, settings: &Settings) -> Request {
        Request {
            args: settings.args.clone(),
            file: self.file.clone(),
            source: self.source.clone(),
            test: test.name.clone(),
        }
    }
}

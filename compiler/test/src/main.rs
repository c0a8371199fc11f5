//! `hlslc-test`: runs the `[test]` functions of HLSL files on a Vulkan device.
//!
//! # Invariants
//!
//! - Each test is compiled and run by a [`worker`], a process of its own, so that a driver that
//!   crashes or stalls fails only that test.
//! - Results are shown in the order of the source, however many tests run at once.
#![forbid(unsafe_code)]

mod arguments;
mod console;
mod device;
mod junit;
mod results;
mod suite;
mod supervisor;
mod worker;

use std::env;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use hlslc::internal;

use crate::arguments::{Command, Settings};
use crate::console::Console;
use crate::results::FileResult;
use crate::suite::Suite;

fn main() -> ExitCode {
    let passed = match &Vec::from_iter(env::args_os())[..] {
        [_, flag, folder] if flag == worker::FLAG => worker::serve(folder.as_ref()).map(|()| true),
        _ => obey_command_line(),
    };
    match passed {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            console::tell_error(&error);
            ExitCode::FAILURE
        }
    }
}

/// Gives whether all went well.
fn obey_command_line() -> Result<bool> {
    match Command::parse(internal::arguments::of_process()?.args)? {
        Command::Print(text) => Console::new(None).print(&text).map(|()| true),
        Command::List(settings) => list(&settings),
        Command::Run(settings) => run(&settings),
    }
}

fn list(settings: &Settings) -> Result<bool> {
    let mut console = Console::new(settings.color);
    let mut are_all_read = true;
    for file in &settings.files {
        match Suite::load(file, settings) {
            Ok(suite) => console.list(&suite)?,
            Err(reason) => {
                console.tell(&reason);
                are_all_read = false;
            }
        }
    }
    Ok(are_all_read)
}

fn run(settings: &Settings) -> Result<bool> {
    let mut console = Console::new(settings.color);
    // A mistake in a source is worth more than the news that there is no device.
    let suites = Vec::from_iter(settings.files.iter().map(|file| Suite::load(file, settings)));
    suites.iter().filter_map(|it| it.as_ref().err()).for_each(|reason| console.tell(reason));
    let device = match suites.iter().any(Result::is_ok) {
        true => device::find(settings)?.name(),
        false => String::new(),
    };
    let mut results = Vec::new();
    for (file, suite) in settings.files.iter().zip(suites) {
        results.push(match suite {
            Ok(suite) => suite.run(settings, &device, &mut console)?,
            Err(reason) => FileResult::unusable(file, reason),
        });
    }
    if let Some(path) = &settings.junit {
        junit::write(path, &results)?;
    }
    if results.len() > 1 {
        console.name_failed_files(&results)?;
    }
    let passed = results.iter().all(FileResult::passed);
    ensure!(!passed || results.iter().any(|it| !it.tests.is_empty()), "no test matches `--filter`");
    Ok(passed)
}

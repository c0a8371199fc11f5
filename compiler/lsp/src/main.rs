//! The language server. It has no parser and no checker of its own: it asks the compiler.
//!
//! | Module | Job |
//! |---|---|
//! | `server` | The protocol, and the threads that answer it |
//! | `project` | Finds the units: which files are compiled, and with which flags |
//! | `workspace` | A snapshot of the project and the open documents, and the unit of each document |
//! | `model` | One analysed unit, in terms of files and offsets |
//! | `features` | The answer to each request |
#![forbid(unsafe_code)]
#![allow(clippy::print_stderr, clippy::print_stdout, reason = "it is a program")]

mod features;
mod model;
mod project;
mod server;
mod workspace;

use std::process::ExitCode;

const USAGE: &str = "\
usage: hlslc-lsp [--stdio | --version | --help]

A language server for HLSL. An editor starts it, and talks to it over standard input and output.";

fn main() -> ExitCode {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    // VS Code adds the second.
    let is_for_serving = |arg: &&std::ffi::OsString| {
        arg.to_str().is_some_and(|it| it == "--stdio" || it.starts_with("--clientProcessId"))
    };
    match args.iter().find(|arg| !is_for_serving(arg)) {
        None => return server::serve().unwrap_or_else(|error| fail(&error)),
        Some(flag) if flag == "--version" => println!("hlslc-lsp {}", hlslc::VERSION),
        Some(flag) if flag == "--help" => println!("{USAGE}"),
        Some(other) => return fail(&format!("unknown argument `{}`\n{USAGE}", other.display())),
    }
    ExitCode::SUCCESS
}

fn fail(reason: &dyn std::fmt::Display) -> ExitCode {
    eprintln!("hlslc-lsp: {reason}");
    ExitCode::FAILURE
}

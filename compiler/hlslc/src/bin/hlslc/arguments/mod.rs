//! Arguments from the process, from response files and from job lists.

use std::path::Path;

use hlslc::Error;
use hlslc::internal::{self, codes};
use hlslc_options::Invocation;

use crate::files;

/// How deep response files may name each other.
const RESPONSE_DEPTH_LIMIT: usize = 16;

pub(crate) fn of_process() -> Result<Vec<String>, Error> {
    let args = std::env::args_os().skip(1).map(|arg| arg.into_string());
    args.collect::<Result<_, _>>()
        .map_err(|arg| bad_arguments(format!("the argument `{}` is not Unicode", arg.display())))
}

pub(crate) fn parse(args: &[String]) -> Result<Invocation, Error> {
    Ok(Invocation::parse(args, &|path| Path::new(path).is_file())?)
}

/// Replaces each `@file` with the arguments in that file.
pub(crate) fn expand(args: Vec<String>) -> Result<Vec<String>, Error> {
    let mut expanded = Vec::with_capacity(args.len());
    expand_into(&mut expanded, args, 0)?;
    Ok(expanded)
}

fn expand_into(expanded: &mut Vec<String>, args: Vec<String>, depth: usize) -> Result<(), Error> {
    for arg in args {
        match arg.strip_prefix('@') {
            None => expanded.push(arg),
            Some(file) if depth == RESPONSE_DEPTH_LIMIT => {
                return Err(bad_arguments(format!(
                    "`{file}` is nested in more than {RESPONSE_DEPTH_LIMIT} response files"
                )));
            }
            Some(file) => {
                let inner = split(&read_text(Path::new(file))?, file)?;
                expand_into(expanded, inner, depth + 1)?;
            }
        }
    }
    Ok(())
}

/// A response file or a job list, in any encoding that a source may have.
pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    Ok(hlslc_preprocessor::decode(files::read(path)?).replace("\r\n", "\n"))
}

/// Splits `text` as a POSIX shell would, except that on Windows a backslash is itself.
pub(crate) fn split(text: &str, origin: &str) -> Result<Vec<String>, Error> {
    let text = if cfg!(windows) { &text.replace('\\', "\\\\") } else { text };
    shlex::split(text).ok_or_else(|| bad_arguments(format!("a quote is not closed in `{origin}`")))
}

fn bad_arguments(message: String) -> Error {
    internal::error(&codes::BAD_ARGUMENTS, message)
}

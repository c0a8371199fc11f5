//! Arguments from the process, from response files and from job lists.

mod backslashes;
mod words;

use std::path::{Path, PathBuf};

use hlslc::Error;
use hlslc::internal::{self, codes};
use hlslc_options::{Invocation, PathUse};

use self::words::Word;
use crate::files;

/// How deep response files may name each other.
const RESPONSE_DEPTH_LIMIT: usize = 16;

/// Arguments in which each `@file` has been replaced with those in that file.
pub(crate) struct Arguments {
    pub(crate) args: Vec<String>,
    pub(crate) response_files: Vec<PathBuf>,
}

impl Arguments {
    pub(crate) fn of_process() -> Result<Arguments, Error> {
        let args = std::env::args_os().skip(1).map(|arg| arg.into_string().map(Word::from));
        Arguments::expand(args.collect::<Result<_, _>>().map_err(|arg| {
            bad_arguments(format!("the argument `{}` is not Unicode", arg.display()))
        })?)
    }

    /// The arguments of the `line` of a job list, which messages call `origin`.
    pub(crate) fn of_line(line: &str, origin: &str) -> Result<Arguments, Error> {
        Arguments::expand(split(line, origin)?)
    }

    fn expand(words: Vec<Word>) -> Result<Arguments, Error> {
        let mut expansion = Expansion::default();
        expansion.add(words, 0)?;
        let Expansion { words, response_files } = expansion;
        Ok(Arguments { args: backslashes::resolve(words), response_files })
    }
}

#[derive(Default)]
struct Expansion {
    words: Vec<Word>,
    response_files: Vec<PathBuf>,
}

impl Expansion {
    fn add(&mut self, words: Vec<Word>, depth: usize) -> Result<(), Error> {
        for word in words {
            if !word.text.starts_with('@') {
                self.words.push(word);
                continue;
            }
            let file = backslashes::path_in(&word, 1, PathUse::Input);
            if depth == RESPONSE_DEPTH_LIMIT {
                return Err(bad_arguments(format!(
                    "`{file}` is nested in more than {RESPONSE_DEPTH_LIMIT} response files"
                )));
            }
            self.add(split(&read_text(Path::new(&file))?, &file)?, depth + 1)?;
            self.response_files.push(file.into());
        }
        Ok(())
    }
}

pub(crate) fn parse(args: &[String]) -> Result<Invocation, Error> {
    Ok(Invocation::parse(args, &is_file)?)
}

pub(crate) fn is_file(path: &str) -> bool {
    Path::new(path).is_file()
}

/// A response file or a job list, in any encoding and with any line ends that a source may have.
pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    let text = hlslc_preprocessor::decode(files::read(path)?);
    if text.contains('\0') {
        return Err(bad_arguments(format!(
            "`{}` has zero bytes, as UTF-16 without a byte-order mark has; save it as UTF-8",
            path.display()
        )));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn split(text: &str, origin: &str) -> Result<Vec<Word>, Error> {
    words::split(text).ok_or_else(|| bad_arguments(format!("a quote is not closed in `{origin}`")))
}

fn bad_arguments(message: String) -> Error {
    internal::error(&codes::BAD_ARGUMENTS, message)
}

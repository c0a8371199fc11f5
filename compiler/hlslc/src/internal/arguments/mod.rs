//! Arguments from the process, from response files and from job lists. The program and the language
//! server both read them.

mod backslashes;
mod words;

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use hlslc_options::{Invocation, PathUse, Variants};

use self::words::Word;
use crate::Error;
use crate::internal::job::STANDARD_STREAM;
use crate::internal::{self, codes};

/// How deep response files may name each other.
const RESPONSE_DEPTH_LIMIT: usize = 16;

/// Arguments in which each `@file` has been replaced with those in that file.
pub struct Arguments {
    /// The flags and inputs.
    pub args: Vec<String>,
    /// The files that were read for them.
    pub response_files: Vec<PathBuf>,
}

/// The folder in which a command runs, and from which its relative paths lead.
#[derive(Clone, Copy)]
pub struct Folder<'a>(pub &'a Path);

impl Folder<'_> {
    /// That of this process.
    pub fn current() -> Folder<'static> {
        Folder(Path::new(""))
    }

    /// The arguments of a command that a shell has already split.
    pub fn arguments(self, args: Vec<String>) -> Result<Arguments, Error> {
        self.expand(args.into_iter().map(Word::from).collect())
    }

    /// The arguments of the `line` of a job list, which messages call `origin`.
    pub fn arguments_of_line(self, line: &str, origin: &str) -> Result<Arguments, Error> {
        self.expand(split(line, origin)?)
    }

    /// What `args` ask for.
    pub fn parse(self, args: &[String]) -> Result<Invocation, Error> {
        Ok(Invocation::parse(args, &|path| self.has_file(path))?)
    }

    /// The command lines that `args` stand for.
    pub fn variants(self, args: &[String]) -> Result<Variants<'_>, Error> {
        Ok(Variants::of(args, &|path| self.has_file(path))?)
    }

    /// Whether `path` leads to a file.
    pub fn has_file(self, path: &str) -> bool {
        self.0.join(path).is_file()
    }

    fn expand(self, words: Vec<Word>) -> Result<Arguments, Error> {
        let mut expansion = Expansion::default();
        expansion.add(self, words, 0)?;
        let Expansion { words, response_files } = expansion;
        Ok(Arguments { args: backslashes::resolve(self, words), response_files })
    }
}

#[derive(Default)]
struct Expansion {
    words: Vec<Word>,
    response_files: Vec<PathBuf>,
}

impl Expansion {
    fn add(&mut self, folder: Folder, words: Vec<Word>, depth: usize) -> Result<(), Error> {
        for word in words {
            if !word.text.starts_with('@') {
                self.words.push(word);
                continue;
            }
            let file = backslashes::path_in(folder, &word, 1, PathUse::Input);
            if depth == RESPONSE_DEPTH_LIMIT {
                return Err(bad_arguments(format!(
                    "`{file}` is nested in more than {RESPONSE_DEPTH_LIMIT} response files"
                )));
            }
            let path = folder.0.join(&file);
            self.add(folder, split(&read_text(&path)?, &file)?, depth + 1)?;
            self.response_files.push(path);
        }
        Ok(())
    }
}

/// The arguments of this process.
pub fn of_process() -> Result<Arguments, Error> {
    let args = std::env::args_os().skip(1).map(|arg| arg.into_string());
    Folder::current().arguments(
        args.collect::<Result<_, _>>().map_err(|arg| {
            bad_arguments(format!("the argument `{}` is not Unicode", arg.display()))
        })?,
    )
}

/// The words of a shell's command line, or `None` if a quote is not closed.
pub fn split_command(line: &str) -> Option<Vec<String>> {
    Some(words::split(line)?.into_iter().map(|word| word.text).collect())
}

/// The lines of a job list that are jobs, each with its number.
pub fn job_lines(list: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_job = |(_, text): &(usize, &str)| !text.is_empty() && !text.starts_with('#');
    (1..).zip(list.lines().map(str::trim)).filter(is_job)
}

/// The file that an argument names, which may be standard input.
pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    match path == Path::new(STANDARD_STREAM) {
        true => io::stdin().read_to_end(&mut bytes).map(|_| bytes),
        false => fs::read(path),
    }
    .map_err(|error| internal::unreadable(path, &error))
}

/// A response file or a job list, in any encoding and with any line ends that a source may have.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let text = hlslc_preprocessor::decode(read(path)?);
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

//! The preprocessor, from text in memory to tokens and diagnostics.

mod errors;
mod files;
mod literals;
mod macros;
mod printing;

use std::io;

use hlslc_preprocessor::{Config, FileCache, Includer, Input, Preprocessed, decode, preprocess};
use hlslc_source::{Diagnostics, SourceMap, Symbols};

/// Paths and contents. A file that is named `locked` cannot be read.
struct Files<'a>(&'a [(&'a str, &'a str)]);

impl Includer for Files<'_> {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        match self.0.iter().find(|file| file.0 == path) {
            Some(file) => Ok(file.1.into()),
            None if path == "locked" => Err(io::ErrorKind::PermissionDenied.into()),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }
}

#[derive(Default)]
struct Run {
    unit: Preprocessed,
    sources: SourceMap,
    symbols: Symbols,
    diagnostics: Diagnostics,
}

impl Run {
    fn new(source: impl Into<Vec<u8>>) -> Run {
        Run::with(source, &[], &Config::default(), &FileCache::new())
    }

    fn with(
        source: impl Into<Vec<u8>>,
        files: &[(&str, &str)],
        config: &Config,
        cache: &FileCache,
    ) -> Run {
        Run::with_includer(source, &Files(files), config, cache)
    }

    fn with_includer(
        source: impl Into<Vec<u8>>,
        includer: &dyn Includer,
        config: &Config,
        cache: &FileCache,
    ) -> Run {
        let mut run = Run::default();
        let input = Input { name: "main.hlsl", text: decode(source.into()) };
        run.unit = preprocess(
            input,
            config,
            includer,
            cache,
            &mut run.sources,
            &mut run.symbols,
            &mut run.diagnostics,
        );
        run
    }

    /// The tokens, one space apart, of a run without diagnostics.
    #[track_caller]
    fn tokens(&self) -> String {
        assert_eq!(self.messages(), "");
        self.unit.tokens.iter().map(|token| token.text(&self.symbols)).collect::<Vec<_>>().join(" ")
    }

    fn messages(&self) -> String {
        let lines = self.diagnostics.iter().map(|it| {
            let place = self
                .sources
                .location(it.span)
                .map(|at| format!("{}:{}:{}: ", at.name, at.line, at.column));
            let notes: String = it.notes.iter().map(|note| format!(" ({note})")).collect();
            format!("{}{} {}{notes}\n", place.unwrap_or_default(), it.code.id, it.message)
        });
        lines.collect()
    }
}

//! A test file and the directives in its comments.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use hlslc::{Options, Shader};
use hlslc_suite::spirv_tools;
use regex::Regex;

/// A word in capitals, and then a colon, a suffix, prefixes, or a name with its keys or values.
static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^([A-Z][A-Z0-9_]+)(?:[-(].*?| \w+(?: ?\{.*)?)?[:}]").expect("valid")
});

pub struct Case {
    pub path: PathBuf,
    /// The path with forward slashes, as diagnostics show it.
    pub name: String,
    pub source: String,
}

/// A line `// RUN: flags` or `// RUN(PREFIX, ...): flags`.
#[derive(Default)]
pub struct Run<'a> {
    pub prefixes: Vec<&'a str>,
    pub flags: &'a str,
}

impl Case {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.to_string_lossy().replace('\\', "/");
        let source = fs::read_to_string(path).with_context(|| format!("cannot read {name}"))?;
        Ok(Self { path: path.to_owned(), name, source })
    }

    /// The text of each line that is only a comment.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.source.lines().filter_map(|line| Some(line.trim_start().strip_prefix("//")?.trim()))
    }

    /// The words that follow `// KEY:`, on all such lines.
    pub fn words(&self, key: &str) -> Vec<&str> {
        let values =
            self.comments().filter_map(|comment| comment.strip_prefix(key)?.strip_prefix(':'));
        values.flat_map(str::split_whitespace).collect()
    }

    /// The `RUN` lines, or one without flags if there are none.
    pub fn runs(&self) -> Vec<Run<'_>> {
        let runs: Vec<_> = self.comments().filter_map(Run::parse).collect();
        if runs.is_empty() { vec![Run::default()] } else { runs }
    }

    /// Fails on a directive other than `RUN` and `keywords`, which would otherwise check nothing.
    pub fn allow_directives(&self, keywords: &[&str]) -> Result<()> {
        for comment in self.comments().filter(|comment| Run::parse(comment).is_none()) {
            let keyword = DIRECTIVE.captures(comment).map(|found| found.extract::<1>().1[0]);
            ensure!(
                keyword.is_none_or(|keyword| keywords.contains(&keyword)),
                "this kind of test has no such directive: {comment}"
            );
        }
        Ok(())
    }

    /// Compiles the file to a module that the installed validator accepts, and that is the same
    /// without the unused functions.
    pub fn compile(&self, flags: &str) -> Result<Shader> {
        let options = options(flags)?;
        let shader = hlslc::compile(&self.name, &self.source, &options)?;
        spirv_tools::validate(&shader, &options)?;
        let mut skipping = options;
        skipping.skip_unused_functions = true;
        let skipped = hlslc::compile(&self.name, &self.source, &skipping)?;
        ensure!(skipped.words() == shader.words(), "`-fskip-unused-functions` changes the module");
        Ok(shader)
    }
}

/// The flags of a compute shader, followed by `flags`.
pub fn arguments(flags: &str) -> impl Iterator<Item = &str> {
    ["-T", "cs_6_6", "-I", "include"].into_iter().chain(flags.split_whitespace())
}

impl<'a> Run<'a> {
    fn parse(comment: &'a str) -> Option<Self> {
        let (head, flags) = comment.strip_prefix("RUN")?.split_once(':')?;
        let prefixes = match head {
            "" => Vec::new(),
            _ => head.strip_prefix('(')?.strip_suffix(')')?.split(',').map(str::trim).collect(),
        };
        Some(Self { prefixes, flags: flags.trim() })
    }
}

/// The options of a compute shader, as `flags` change them.
pub fn options(flags: &str) -> Result<Options> {
    Ok(Options::from_args(arguments(flags))?)
}

//! The `[test]` functions of a file, for the program that runs them.

use std::sync::Arc;

use super::Settings;
use crate::compilation::Compilation;
use crate::includes::Adapter;
use crate::{Compiler, Error, Location, Options, Stage};

/// A `[test]` function.
#[derive(Clone, Debug)]
pub struct Test {
    /// Its name, with its namespaces.
    pub name: String,
    /// Where that name stands.
    pub location: Option<Location>,
}

impl Test {
    /// `options`, changed so that they compile this test as a compute shader with every check on.
    pub fn options(&self, options: &Options) -> Options {
        let mut options = for_tests(options);
        options.entry_point = self.name.clone();
        options
    }
}

fn for_tests(options: &Options) -> Options {
    let mut options = options.clone();
    options.profile.stage = Stage::Compute;
    options.sanitize.enable_all();
    options
}

/// The tests of `source` and of the files that it includes, in order. Its warnings are left to the
/// compilation of each.
pub fn list(
    compiler: &Compiler,
    name: &str,
    source: &[u8],
    options: &Options,
) -> Result<Vec<Test>, Error> {
    let (includer, options) = (Adapter(&*compiler.includes), for_tests(options));
    let compilation = Compilation::new(&compiler.cache, &includer, &options, Settings::default());
    let (result, _) = compilation.run(|it| {
        let program = it.check(name, source.to_vec())?;
        let sources = Arc::new(it.sources.clone());
        let test = |(name, function): &(String, hlslc_hir::FunctionId)| Test {
            name: name.clone(),
            location: Location::new(&sources, program[*function].span),
        };
        Some(program.tests.iter().map(test).collect())
    });
    result.map(|(tests, _)| tests)
}

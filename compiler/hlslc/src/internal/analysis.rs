//! What the language server asks of the compiler. The stages are those of a build.

use std::ops::Range;

use hlslc_check::index::Index;
use hlslc_hir::{Program, Types};
use hlslc_interface::Interface;
use hlslc_ir::{Module, Resource};
use hlslc_layout::Layouts;
use hlslc_preprocessor::Preprocessed;
use hlslc_source::{Diagnostics, SourceFile, SourceMap, Symbols};

use super::Settings;
use super::job::{Cache, Includer};
use crate::compilation::Compilation;
use crate::{Error, Location, Options, Shader};

/// A source, and all that its compilation depends on.
pub struct Request<'a> {
    /// One that is [for editing](Cache::for_editing) serves best.
    pub cache: &'a Cache,
    /// The other files.
    pub includer: &'a dyn Includer,
    /// The flags.
    pub options: &'a Options,
    /// The source's path.
    pub name: &'a str,
    /// Its bytes.
    pub source: Vec<u8>,
}

/// What the front end knows of a unit, with or without errors.
pub struct Analysis {
    /// Its files.
    pub sources: SourceMap,
    /// The names.
    pub symbols: Symbols,
    /// The tokens, and the preprocessor's log.
    pub unit: Preprocessed,
    /// The checker's part.
    pub index: Index,
    /// The resources with their bindings. A unit with errors has none.
    pub resources: Vec<Resource>,
    /// The errors of the front end.
    pub errors: Vec<hlslc_source::Diagnostic>,
}

impl<'a> Request<'a> {
    /// Compiles as a build does, except that the validator sees only a module with inline SPIR-V.
    /// In any other it could find no fault of the user's.
    pub fn compile(self) -> Result<Shader, Error> {
        let settings = Settings { skip_reflection: true, trusts_emitter: true, ..<_>::default() };
        self.start(settings).into_shader(self.name, self.source).0
    }

    /// Has the includer read the files that the source includes.
    pub fn preprocess(self) {
        let _ = self.start(Settings::default()).run(|it| it.preprocess(self.name, self.source));
    }

    /// Runs the front end with an index. It fails only for bad options, or a fault of hlslc.
    pub fn analyze(self) -> Result<Analysis, Error> {
        let compilation = self.start(Settings { is_indexed: true, ..Settings::default() });
        let (result, _) = compilation.run(|it| Some(it.analyze(self.name, self.source)));
        result.map(|(analysis, _)| analysis)
    }

    fn start(&self, settings: Settings) -> Compilation<'a> {
        Compilation::new(self.cache, self.includer, self.options, settings)
    }
}

impl Compilation<'_> {
    fn analyze(&mut self, name: &str, source: Vec<u8>) -> Analysis {
        self.preprocess(name, source);
        let (index, resources) = self.parse_and_index();
        let diagnostics = std::mem::take(&mut self.diagnostics);
        Analysis {
            sources: std::mem::take(&mut self.sources),
            symbols: self.symbols.clone(),
            unit: std::mem::take(&mut self.unit),
            index,
            resources,
            errors: diagnostics.into_iter().filter(|it| it.is_error()).collect(),
        }
    }

    /// The bindings that a build would give.
    pub(crate) fn resources(&self, types: &Types, program: &Program) -> Vec<Resource> {
        if self.diagnostics.has_errors() {
            return Vec::new();
        }
        let mut module = Module::new(types.clone(), Layouts::new(self.options));
        Interface::new(program, &mut module, &self.symbols, self.options, &mut Diagnostics::new());
        module.resources.into_iter().map(|(_, resource)| resource).collect()
    }
}

/// The file and the bytes that `location` covers, without regard to `#line`.
pub fn bytes_of(location: &Location) -> (&SourceFile, Range<usize>) {
    (location.sources.file(location.bytes.file), location.bytes.range.clone())
}

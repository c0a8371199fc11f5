//! The calls of the stages, in order. A stage runs only if those before it reported no error, except
//! that the parser and the checker always do.

use hlslc_hir::{Program, Types};
use hlslc_ir::Module;
use hlslc_preprocessor::{Config, Input};
use hlslc_reflect::Reflection;
use hlslc_source::Code;

use crate::compilation::Compilation;
use crate::includes::Hosted;
use crate::{codes, predefined, validate};

/// The diagnostic codes of each stage.
pub(crate) static CODES: &[&[&Code]] = &[
    hlslc_options::codes::ALL,
    codes::ALL,
    hlslc_preprocessor::codes::ALL,
    hlslc_parser::codes::ALL,
    hlslc_check::codes::ALL,
    hlslc_layout::codes::ALL,
    hlslc_interface::codes::ALL,
    hlslc_lower::codes::ALL,
    hlslc_opt::codes::ALL,
    hlslc_spirv::codes::ALL,
];

impl Compilation<'_> {
    pub(crate) fn compile(
        &mut self,
        name: &str,
        source: Vec<u8>,
    ) -> Option<(Vec<u32>, Reflection)> {
        self.preprocess(name, source);
        let (types, program) = self.parse_and_check()?;
        let module = self.lower_and_optimize(types, program)?;
        let words = self.emit(&module)?;
        let reflection = self.reflect(&module, &words)?;
        self.settings.discard(module);
        Some((words, reflection))
    }

    pub(crate) fn expand(&mut self, name: &str, source: Vec<u8>) -> Option<String> {
        self.preprocess(name, source)?;
        Some(self.unit.text(&self.sources, &self.symbols))
    }

    fn preprocess(&mut self, name: &str, source: Vec<u8>) -> Option<()> {
        let folders = self.options.include_paths.iter();
        let config = Config {
            defines: predefined::macros(self.options),
            defaults: predefined::CLANG_MACROS,
            include_dirs: folders.map(|folder| folder.to_string_lossy().into_owned()).collect(),
            built_in_header: Some(hlslc_stdlib::header),
            answer: Some(predefined::answer),
            ignore_line_directives: self.options.ignore_line_directives,
            expand_paste_operands: self.options.legacy_macro_expansion,
        };
        self.unit = hlslc_preprocessor::preprocess(
            Input { name, text: hlslc_preprocessor::decode(source) },
            &config,
            &Hosted(self.includer),
            &self.cache.files,
            &mut self.sources,
            &mut self.symbols,
            &mut self.diagnostics,
        );
        self.end_stage("preprocess")
    }

    fn lower_and_optimize(&mut self, types: Types, program: Program) -> Option<Module> {
        let options = self.options;
        let (mut module, deferred) =
            hlslc_lower::lower(&program, types, &self.symbols, options, &mut self.diagnostics);
        self.settings.discard(program);
        hlslc_spirv::add_unconditional_modes(&mut module);
        self.end_stage("lower")?;

        hlslc_opt::optimize(&mut module, &self.symbols, options, &mut self.diagnostics);
        self.end_stage("optimize")?;

        if deferred.resolve(&mut module, options, &mut self.diagnostics) {
            hlslc_opt::sweep(&mut module);
        }
        hlslc_spirv::add_implied_modes(&mut module, options);
        self.end_stage("interface")?;
        self.trace.ir_text = self.settings.ir_text.then(|| module.print(&self.symbols));
        Some(module)
    }

    fn emit(&mut self, module: &Module) -> Option<Vec<u32>> {
        let (symbols, sources) = (&self.symbols, &self.sources);
        let words =
            hlslc_spirv::emit(module, symbols, sources, self.options, &mut self.diagnostics);
        self.end_stage("emit")?;

        if self.options.validate {
            let inline_spirv = || validate::first_inline_spirv(&self.unit.tokens, &self.symbols);
            if let Some(diagnostic) = validate::validate(&words, self.options, inline_spirv) {
                self.diagnostics.report(diagnostic);
            }
            self.end_stage("validate")?;
        }
        Some(words)
    }

    fn reflect(&mut self, module: &Module, words: &[u32]) -> Option<Reflection> {
        if self.settings.skip_reflection {
            return Some(Reflection::default());
        }
        let reflection = hlslc_reflect::reflect(module, words, &self.symbols, self.options);
        self.end_stage("reflect")?;
        Some(reflection)
    }
}

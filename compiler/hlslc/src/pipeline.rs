//! Every stage and every pass, in the order in which they run. A stage runs only if those before it
//! reported no error, except that the parser and the checker always do.

use hlslc_check::Roots;
use hlslc_entry as entry;
use hlslc_hir::{Program, Types};
use hlslc_ir::{Form, Module};
use hlslc_opt::passes::{self as opt, Schedule};
use hlslc_parser::codes::EXTENSION;
use hlslc_preprocessor::{Config, Input};
use hlslc_reflect::Reflection;
use hlslc_source::Code;
use hlslc_spirv::Emitted;

use crate::compilation::Compilation;
use crate::includes::Hosted;
use crate::passes::Pass;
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
    hlslc_lint::codes::ALL,
    hlslc_sanitize::codes::ALL,
    hlslc_spirv::codes::ALL,
];

/// The passes that must see the code as it was written, dead code included.
static PREPARE: &[Pass] = &[
    // The name under which the IR is shown before any pass has changed it.
    ("lower", |_, _, _| {}),
    ("force-inline", |_, module, deferred| entry::force_inlining(module, deferred)),
    ("inline-modes", |it, module, deferred| {
        entry::collect_inline_modes(module, deferred, &mut it.diagnostics)
    }),
    ("unconditional-modes", |_, module, _| entry::add_unconditional_modes(module)),
    ("else-if", |_, module, _| hlslc_opt::flatten_chains(module)),
];

/// For `-fsanitize`, notes what the mid-end would hide. `-Wgpu` takes its copy before this.
static MARK: &[Pass] = &[("mark-checks", |it, module, _| {
    hlslc_sanitize::mark(module, it.options, &mut it.diagnostics)
})];

/// The mid-end, after which the module has the legal form.
static OPTIMIZE: &[Pass] = &[("optimize", |it, module, _| it.optimize(module, &EACH_FUNCTION))];

/// What the mid-end does to each entry point, export and instance of a `[noinline]` function.
static EACH_FUNCTION: Schedule = Schedule {
    passes: &[
        opt::SPECIALIZE,
        opt::PRECISE,
        opt::SWEEP,
        opt::SIMPLIFY,
        opt::UNROLL,
        opt::HIT_OBJECTS,
        opt::RESOURCES,
        opt::NON_UNIFORM,
        opt::COPIES,
        opt::SPILL,
        opt::EXITS,
    ],
    cleanups: &[opt::LANES, opt::PHIS, opt::NARROW, opt::CONTROL, opt::HOIST],
};

/// The passes that need inlined calls and resolved resources. They keep the legal form.
static FINISH: &[Pass] = &[
    ("stage-io", |it, module, deferred| {
        entry::resolve_stage_io(module, deferred, it.options, &mut it.diagnostics)
    }),
    ("combined-samplers", |_, module, deferred| entry::combine_samplers(module, deferred)),
    ("built-ins", |it, module, deferred| {
        entry::assign_built_ins(module, deferred, it.options, &mut it.diagnostics)
    }),
    ("final-sweep", |it, module, deferred| {
        let is_changed = deferred.has_stage_io() || !deferred.combined.is_empty();
        if is_changed && !it.diagnostics.has_errors() {
            hlslc_opt::sweep(module);
        }
    }),
    ("sanitize", |it, module, _| {
        let Compilation { options, sources, symbols, diagnostics, .. } = it;
        it.checks = hlslc_sanitize::instrument(module, options, sources, symbols, diagnostics);
    }),
    ("implied-modes", |it, module, _| entry::add_implied_modes(module, it.options)),
];

/// The names that `-fprint-ir` takes. The last gives the final IR.
pub fn pass_names() -> Vec<&'static str> {
    let names = |passes: &'static [Pass]| passes.iter().map(|(name, _)| *name);
    let inner = EACH_FUNCTION.passes.iter().chain(EACH_FUNCTION.cleanups).map(|pass| pass.name);
    names(PREPARE)
        .chain(names(MARK))
        .chain(inner)
        .chain(names(OPTIMIZE))
        .chain(names(FINISH))
        .collect()
}

impl Compilation<'_> {
    pub(crate) fn compile(
        &mut self,
        name: &str,
        source: Vec<u8>,
    ) -> Option<(Vec<u32>, Reflection)> {
        self.preprocess(name, source);
        let has_skipped = self.skip_unused_functions();
        self.unless_repeated(|it| {
            let start = it.diagnostics.mark();
            let checked = it.parse_and_check(it.options.into());
            if has_skipped {
                it.diagnostics.withdraw_since(start, hlslc_check::codes::UNUSED_GLOBALS);
            }
            let (types, program) = checked?;
            let module = it.lower_and_optimize(types, program)?;
            let words = it.emit(&module)?;
            let reflection = it.reflect(&module, &words)?;
            it.settings.discard(module);
            Some((words, reflection))
        })
    }

    /// Runs the front end alone, on a file that may be a header.
    pub(crate) fn check(&mut self, name: &str, source: Vec<u8>) -> Option<Program> {
        let start = self.diagnostics.mark();
        self.preprocess(name, source);
        self.diagnostics.withdraw_since(start, &[&hlslc_preprocessor::codes::ONCE_IN_MAIN_FILE]);
        self.parse_and_check(Roots::None).map(|(_, program)| program)
    }

    pub(crate) fn expand(&mut self, name: &str, source: Vec<u8>) -> Option<String> {
        self.preprocess(name, source)?;
        Some(self.unit.text(&self.preprocessor_config(), &self.sources, &self.symbols))
    }

    fn preprocessor_config(&self) -> Config {
        let (folders, debug) = (self.options.include_paths.iter(), &self.options.debug);
        Config {
            defines: predefined::macros(self.options),
            defaults: predefined::CLANG_MACROS,
            include_dirs: folders.map(|folder| folder.to_string_lossy().into_owned()).collect(),
            built_in_header: Some(hlslc_stdlib::header),
            answer: Some(predefined::answer),
            prefix_map: self.options.macro_prefix_map.clone(),
            ignore_line_directives: self.options.ignore_line_directives,
            expand_paste_operands: self.options.legacy_macro_expansion,
            // Embedded text is for people to read, and the columns in the module refer to it.
            prints_exact_columns: (debug.line || debug.rich) && !debug.source,
            keeps_log: self.settings.is_indexed,
            expected_tokens: self.preambles.as_ref().map_or(0, |it| it.latest_length * 5 / 4),
        }
    }

    pub(crate) fn preprocess(&mut self, name: &str, source: Vec<u8>) -> Option<()> {
        self.unit = hlslc_preprocessor::preprocess(
            Input { name, text: hlslc_preprocessor::decode(source) },
            &self.preprocessor_config(),
            &Hosted(self.includer),
            &self.cache.files,
            &mut self.sources,
            &mut self.symbols,
            &mut self.diagnostics,
        );
        if let Some(preambles) = &mut self.preambles {
            preambles.latest_length = self.unit.tokens.len();
        }
        self.end_stage("preprocess")
    }

    fn lower_and_optimize(&mut self, types: Types, program: Program) -> Option<Module> {
        let (mut module, deferred) =
            hlslc_lower::lower(&program, types, &self.symbols, self.options, &mut self.diagnostics);
        self.settings.discard(program);
        self.run_passes(&mut module, &deferred, PREPARE, Form::Any);
        self.end_stage("lower")?;

        let is_linted = self.may_show(hlslc_lint::codes::ALL) || self.may_show(&[&EXTENSION]);
        let lowered = is_linted.then(|| module.clone());

        self.run_passes(&mut module, &deferred, MARK, Form::Any);
        self.run_passes(&mut module, &deferred, OPTIMIZE, Form::Legal);
        self.end_stage("optimize")?;

        if let Some(lowered) = lowered {
            hlslc_lint::check_module(lowered, &self.symbols, self.options, &mut self.diagnostics);
            self.end_stage("lint")?;
        }

        self.run_passes(&mut module, &deferred, FINISH, Form::Legal);
        self.end_stage("finish")?;
        Some(module)
    }

    fn emit(&mut self, module: &Module) -> Option<Vec<u32>> {
        let (symbols, sources) = (&self.symbols, &self.sources);
        let Emitted { words, inline_spirv } =
            hlslc_spirv::emit(module, symbols, sources, self.options, &mut self.diagnostics);
        self.end_stage("emit")?;

        if self.options.validate && (inline_spirv.is_some() || !self.settings.trusts_emitter) {
            let validate = || validate::validate(&words, self.options, inline_spirv);
            self.diagnostics.extend(match self.plan.is_variant {
                true => self.cache.valid_modules.validate(&words, self.options, validate),
                false => validate(),
            });
            self.end_stage("validate")?;
        }
        Some(words)
    }

    fn reflect(&mut self, module: &Module, words: &[u32]) -> Option<Reflection> {
        if self.settings.skip_reflection {
            return Some(Reflection::default());
        }
        let mut reflection = hlslc_reflect::reflect(module, words, &self.symbols, self.options);
        reflection.checks = self.checks.take();
        self.end_stage("reflect")?;
        Some(reflection)
    }
}

//! The state of one compilation, from its options to its report.

use std::time::Instant;

use hlslc_preprocessor::{Includer, Preprocessed};
use hlslc_reflect::model::Checks;
use hlslc_source::{Diagnostics, SourceMap, Symbols};

use crate::cache::Cache;
use crate::guard::guarded;
use crate::internal::job::Plan;
use crate::internal::{Settings, Trace};
use crate::output::Report;
use crate::preamble::Preambles;
use crate::variants::LastVariant;
use crate::workspace::Workspace;
use crate::{Error, Options, Severity, Shader};

/// What the stages share. It outlives a panic in one, so what was reported before is not lost.
pub(crate) struct Compilation<'a> {
    pub(crate) cache: &'a Cache,
    pub(crate) includer: &'a dyn Includer,
    pub(crate) options: &'a Options,
    pub(crate) settings: Settings,
    pub(crate) plan: Plan,
    pub(crate) sources: SourceMap,
    pub(crate) symbols: Symbols,
    /// What earlier compilations made with `symbols`. A first one, which may be the only one, has none
    /// and makes none.
    pub(crate) preambles: Option<Preambles>,
    pub(crate) last_variant: Option<LastVariant>,
    pub(crate) diagnostics: Diagnostics,
    pub(crate) unit: Preprocessed,
    /// The sites of `-fsanitize`, on their way to reflection.
    pub(crate) checks: Option<Checks>,
    pub(crate) trace: Trace,
    stage_start: Instant,
}

impl<'a> Compilation<'a> {
    pub(crate) fn new(
        cache: &'a Cache,
        includer: &'a dyn Includer,
        options: &'a Options,
        settings: Settings,
    ) -> Self {
        let workspace =
            cache.workspaces.take().or_else(|| cache.is_for_editing.then(Workspace::default));
        let is_first = workspace.is_none();
        let Workspace { symbols, preambles, last_variant } = workspace.unwrap_or_default();
        Compilation {
            cache,
            includer,
            options,
            settings,
            plan: Plan::default(),
            sources: SourceMap::new(),
            symbols,
            preambles: (!is_first).then_some(preambles),
            last_variant,
            diagnostics: Diagnostics::new(),
            unit: Preprocessed::default(),
            checks: None,
            trace: Trace::default(),
            stage_start: Instant::now(),
        }
    }

    pub(crate) fn with_plan(self, plan: Plan) -> Self {
        Compilation { plan, ..self }
    }

    pub(crate) fn into_shader(self, name: &str, source: Vec<u8>) -> (Result<Shader, Error>, Trace) {
        let (result, trace) = self.run(|compilation| compilation.compile(name, source));
        (result.map(|((words, reflection), report)| Shader { words, reflection, report }), trace)
    }

    pub(crate) fn into_preprocessed(
        self,
        name: &str,
        source: Vec<u8>,
    ) -> (Result<crate::Preprocessed, Error>, Trace) {
        let (result, trace) = self.run(|compilation| compilation.expand(name, source));
        (result.map(|(text, report)| crate::Preprocessed { text, report }), trace)
    }

    /// Preprocesses without printing.
    pub(crate) fn into_report(self, name: &str, source: Vec<u8>) -> (Result<Report, Error>, Trace) {
        let (result, trace) = self.run(|compilation| compilation.preprocess(name, source));
        (result.map(|((), report)| report), trace)
    }

    pub(crate) fn into_checked(
        self,
        name: &str,
        source: Vec<u8>,
    ) -> (Result<Report, Error>, Trace) {
        let (result, trace) = self.run(|compilation| compilation.check(name, source).map(drop));
        (result.map(|((), report)| report), trace)
    }

    /// Runs `stages`, which return `None` only after reporting an error.
    pub(crate) fn run<T>(
        mut self,
        stages: impl FnOnce(&mut Self) -> Option<T>,
    ) -> (Result<(T, Report), Error>, Trace) {
        if let Err(error) = self.options.check() {
            return (Err(error.into()), self.trace);
        }
        let product = guarded(|| stages(&mut self)).unwrap_or_else(|fault| {
            self.diagnostics.report(fault);
            None
        });
        if product.is_none() && !self.diagnostics.has_errors() {
            self.diagnostics.report(crate::guard::internal_error("a stage failed silently", None));
        }
        let report = self.report();
        let failed = report.diagnostics.iter().any(|it| it.severity == Severity::Error);
        let result = match product {
            Some(product) if !failed => Ok((product, report)),
            _ => Err(Error { report }),
        };
        self.trace.sought_files = std::mem::take(&mut self.unit.sought);
        let trace = std::mem::take(&mut self.trace);
        self.cache.workspaces.put_back(Workspace {
            symbols: std::mem::take(&mut self.symbols),
            preambles: self.preambles.take().unwrap_or_default(),
            last_variant: self.last_variant.take(),
        });
        self.settings.discard(self);
        (result, trace)
    }

    /// Records the time of the stage that has just ended. Returns `None` if there are errors.
    pub(crate) fn end_stage(&mut self, name: &'static str) -> Option<()> {
        let start = std::mem::replace(&mut self.stage_start, Instant::now());
        self.trace.times.push((name, self.stage_start - start));
        (!self.diagnostics.has_errors()).then_some(())
    }
}

impl Settings {
    /// Drops `value`, unless the end of the process will free it sooner.
    pub(crate) fn discard<T>(self, value: T) {
        if self.leak {
            std::mem::forget(value);
        }
    }
}

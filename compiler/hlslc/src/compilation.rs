//! The state of one compilation, from its options to its report.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use hlslc_preprocessor::{Includer, Preprocessed, WarningLevel};
use hlslc_source::{Diagnostics, SourceMap, Symbols};

use crate::cache::Cache;
use crate::guard::guarded;
use crate::internal::{Settings, Trace};
use crate::output::Report;
use crate::preamble::{Preambles, Workspace};
use crate::{Diagnostic, Error, Options, Severity, Shader, codes};

/// How many errors, and how many warnings, one compilation reports.
const DIAGNOSTIC_LIMIT: usize = 200;

/// What the stages share. It outlives a panic in one, so what was reported before is not lost.
pub(crate) struct Compilation<'a> {
    pub(crate) cache: &'a Cache,
    pub(crate) includer: &'a dyn Includer,
    pub(crate) options: &'a Options,
    pub(crate) settings: Settings,
    pub(crate) sources: SourceMap,
    pub(crate) symbols: Symbols,
    /// What earlier compilations made with `symbols`. A first one, which may be the only one, has none
    /// and makes none.
    pub(crate) preambles: Option<Preambles>,
    pub(crate) diagnostics: Diagnostics,
    pub(crate) unit: Preprocessed,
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
        let (symbols, preambles) =
            cache.workspaces.take().map(|it| (it.symbols, it.preambles)).unzip();
        Compilation {
            cache,
            includer,
            options,
            settings,
            sources: SourceMap::new(),
            symbols: symbols.unwrap_or_default(),
            preambles,
            diagnostics: Diagnostics::new(),
            unit: Preprocessed::default(),
            trace: Trace::default(),
            stage_start: Instant::now(),
        }
    }

    pub(crate) fn into_shader(self, name: &str, source: Vec<u8>) -> (Result<Shader, Error>, Trace) {
        let (result, trace) = self.run(|compilation| compilation.compile(name, source));
        (result.map(|((words, reflection), report)| Shader { words, reflection, report }), trace)
    }

    pub(crate) fn into_preprocessed(
        self,
        name: &str,
        source: Vec<u8>,
    ) -> Result<crate::Preprocessed, Error> {
        let (result, _) = self.run(|compilation| compilation.expand(name, source));
        result.map(|(text, report)| crate::Preprocessed { text, report })
    }

    /// Runs `stages`, which return `None` only after reporting an error.
    fn run<T>(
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
        let trace = std::mem::take(&mut self.trace);
        self.cache.workspaces.put_back(Workspace {
            symbols: std::mem::take(&mut self.symbols),
            preambles: self.preambles.take().unwrap_or_default(),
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

    fn report(&mut self) -> Report {
        let reported = std::mem::take(&mut self.diagnostics);
        let (mut errors, mut warnings) = (0, 0);
        let mut kept = Vec::new();
        for diagnostic in reported {
            let Some(severity) = self.severity(&diagnostic) else { continue };
            let count = if severity == Severity::Error { &mut errors } else { &mut warnings };
            // A template or an inlined function reports the same thing at each of its uses.
            if *count < DIAGNOSTIC_LIMIT && !kept.iter().any(|(seen, _)| *seen == diagnostic) {
                *count += 1;
                kept.push((diagnostic, severity));
            }
        }
        let included_files = self.unit.included.iter().map(|path| PathBuf::from(&**path)).collect();
        let mut report = Report { diagnostics: Vec::new(), included_files };
        if !kept.is_empty() {
            let sources = Arc::new(std::mem::take(&mut self.sources));
            let place = |(it, severity)| Diagnostic::new(it, severity, &sources, &self.symbols);
            report.diagnostics = kept.into_iter().map(place).collect();
        }
        report
    }

    /// What the flags and pragmas make of a diagnostic. `None` hides it.
    fn severity(&self, diagnostic: &hlslc_source::Diagnostic) -> Option<Severity> {
        let Some(flag) = diagnostic.code.flag else { return Some(Severity::Error) };
        let warnings = &self.options.warnings;
        match self.unit.warning_level(&self.sources, flag, diagnostic.span) {
            Some(WarningLevel::Error) => return Some(Severity::Error),
            Some(WarningLevel::Warning) if !warnings.silent => {}
            None if warnings.shows(diagnostic.code) => {}
            _ => return None,
        }
        let by_default = warnings.as_errors && !SPARED_BY_WX.contains(&diagnostic.code);
        Some(if warnings.is_error(flag).unwrap_or(by_default) {
            Severity::Error
        } else {
            Severity::Warning
        })
    }
}

/// The warnings with which `dxc -spirv -WX` passes. Only `-Werror=name` makes an error of one.
static SPARED_BY_WX: [&hlslc_source::Code; 7] = [
    &codes::NOT_VALIDATED,
    &hlslc_preprocessor::codes::PRAGMA_MESSAGE,
    &hlslc_check::codes::IGNORED_INITIALIZER,
    &hlslc_interface::codes::OVERRIDDEN_SEMANTIC,
    &hlslc_interface::codes::WAVE_SIZE,
    &hlslc_interface::codes::PACKED_INTERPOLATION,
    &hlslc_lower::codes::EXPORTED_STATIC,
];

impl Settings {
    /// Drops `value`, unless the end of the process will free it sooner.
    pub(crate) fn discard<T>(self, value: T) {
        if self.leak {
            std::mem::forget(value);
        }
    }
}

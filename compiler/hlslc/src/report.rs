//! Which of the stages' diagnostics are shown, and as what.

use std::cell::LazyCell;
use std::path::PathBuf;
use std::sync::Arc;

use hlslc_options::covers_warning;
use hlslc_preprocessor::WarningLevel;
use hlslc_source::{Code, Policy};

use crate::compilation::Compilation;
use crate::output::Report;
use crate::{Diagnostic, Severity};

/// How many errors, and how many warnings, one compilation reports.
const DIAGNOSTIC_LIMIT: usize = 200;

impl Compilation<'_> {
    /// Whether a flag or a pragma may show one of `codes`. Without that, nothing need look for them.
    pub(crate) fn may_show(&self, codes: &[&Code]) -> bool {
        codes.iter().any(|code| {
            self.options.warnings.shows(code)
                || self.unit.enabled_warnings().any(|name| is_name_of(name, code))
        })
    }

    pub(crate) fn report(&mut self) -> Report {
        let shown = self.take_shown();
        let included_files = self.unit.included.iter().map(|path| PathBuf::from(&**path)).collect();
        let mut report = Report { diagnostics: Vec::new(), included_files };
        if !shown.is_empty() {
            let sources = Arc::new(std::mem::take(&mut self.sources));
            let place = |(it, severity)| Diagnostic::new(it, severity, &sources, &self.symbols);
            report.diagnostics = shown.into_iter().map(place).collect();
        }
        report
    }

    fn take_shown(&mut self) -> Vec<(hlslc_source::Diagnostic, Severity)> {
        let reported = std::mem::take(&mut self.diagnostics);
        let macro_uses = LazyCell::new(|| self.sources.macro_uses());
        let (mut errors, mut warnings) = (0, 0);
        let mut shown = Vec::new();
        for diagnostic in reported {
            let Some(severity) = self.severity(&diagnostic) else { continue };
            let (policy, span) = (diagnostic.code.policy, diagnostic.span);
            let is_exempt = policy.contains(Policy::NOT_IN_MACROS) && macro_uses.contain(span)
                || policy.contains(Policy::MAIN_FILE) && !self.sources.is_in_main_file(span);
            let count = if severity == Severity::Error { &mut errors } else { &mut warnings };
            // A template or an inlined function reports the same thing at each of its uses.
            let is_new = || shown.iter().all(|(seen, _)| *seen != diagnostic);
            if !is_exempt && *count < DIAGNOSTIC_LIMIT && is_new() {
                *count += 1;
                shown.push((diagnostic, severity));
            }
        }
        shown
    }

    /// What the flags and pragmas make of a diagnostic. `None` hides it.
    fn severity(&self, diagnostic: &hlslc_source::Diagnostic) -> Option<Severity> {
        let (code, warnings) = (diagnostic.code, &self.options.warnings);
        let Some(flag) = code.flag else { return Some(Severity::Error) };
        let applies = |name: &str| is_name_of(name, code);
        match self.unit.warning_level(&self.sources, &applies, diagnostic.span) {
            Some(WarningLevel::Error) => return Some(Severity::Error),
            Some(WarningLevel::Warning) if !warnings.silent => {}
            None if warnings.shows(code) => {}
            _ => return None,
        }
        let by_default = warnings.as_errors && !code.policy.contains(Policy::SPARED);
        let is_error = warnings.is_error(flag).unwrap_or(by_default);
        Some(if is_error { Severity::Error } else { Severity::Warning })
    }
}

/// Whether `-W` with `name` speaks of the warning `code`.
fn is_name_of(name: &str, code: &Code) -> bool {
    code.flag.is_some_and(|flag| name == "everything" || covers_warning(name, flag))
}

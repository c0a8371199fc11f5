//! The diagnostics of a build, as one document shows them.
//!
//! An error in a file that the document includes is shown at the `#include`, and one in a template
//! at the use that asked for the instance. Warnings in other files wait until those are opened.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use gen_lsp_types::{self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity, TextEdit};
use hlslc::internal::analysis::bytes_of;
use hlslc::{Diagnostic, Location, Severity};
use rustc_hash::FxHashMap;

use super::Locator;
use crate::model::Place;
use crate::project::Unit;
use crate::workspace::{Document, Documents, canonical};

/// What is only wrong of a file that is known to be a whole shader.
static NEEDS_PROFILE: [&hlslc_source::Code; 3] = [
    &hlslc_check::codes::MISPLACED_ATTRIBUTE,
    &hlslc_preprocessor::codes::ONCE_IN_MAIN_FILE,
    &hlslc_spirv::codes::NEEDS_LINKAGE,
];

pub fn diagnostics(
    documents: &Documents,
    document: &Document,
    unit: &Unit,
    reported: &[Diagnostic],
) -> Vec<lsp::Diagnostic> {
    let mut placer =
        Placer { document, unit, locator: Locator::new(documents), paths: FxHashMap::default() };
    let counts =
        |it: &&Diagnostic| unit.has_profile || NEEDS_PROFILE.iter().all(|code| code.id != it.code);
    let problems = unit.problems.iter().map(|problem| lsp::Diagnostic {
        message: format!("the flags of this file are unusable: {problem}").into(),
        ..new_diagnostic(lsp::Range::default(), DiagnosticSeverity::Warning)
    });
    problems.chain(reported.iter().filter(counts).filter_map(|it| placer.convert(it))).collect()
}

fn new_diagnostic(range: lsp::Range, severity: DiagnosticSeverity) -> lsp::Diagnostic {
    lsp::Diagnostic {
        range,
        severity: Some(severity),
        code: None,
        code_description: None,
        source: Some("hlslc".to_owned()),
        message: String::new().into(),
        tags: None,
        related_information: None,
        data: None,
    }
}

struct Placer<'a> {
    document: &'a Document,
    unit: &'a Unit,
    locator: Locator<'a>,
    paths: FxHashMap<String, Arc<Path>>,
}

impl Placer<'_> {
    fn convert(&mut self, diagnostic: &Diagnostic) -> Option<lsp::Diagnostic> {
        let is_error = diagnostic.severity == Severity::Error;
        let mut related =
            Vec::from_iter(diagnostic.related.iter().map(|it| (&it.location, &*it.message)));
        let flag = diagnostic.flag.map(|flag| format!(" [-W{flag}]")).unwrap_or_default();
        let mut message = diagnostic.message.clone() + &flag;
        let range = match &diagnostic.location {
            None => (self.unit.source == self.document.path).then_some(0..0)?,
            Some(location) if let Some(range) = self.own(location) => range,
            Some(_) if !is_error => return None,
            Some(location) => {
                let uses = diagnostic.related.iter().map(|it| &it.location);
                let range = uses.chain(&diagnostic.included_from).find_map(|it| self.own(it));
                let is_in_flags = bytes_of(location).0.name().starts_with('<');
                message = format!("in {}:{}: {message}", location.file, location.line);
                related.insert(0, (location, "the error is here"));
                range.or(is_in_flags.then_some(0..0))?
            }
        };
        diagnostic.notes.iter().for_each(|note| message += &format!("\n{note}"));

        let related = related.into_iter().filter_map(|(location, message)| {
            let place = self.place(location);
            Some(DiagnosticRelatedInformation {
                location: self.locator.locate(&place)?,
                message: message.to_owned(),
            })
        });
        let related = Vec::from_iter(related);
        let fix = diagnostic.fix.as_ref().and_then(|fix| {
            let range = self.document.text.range(self.own(&fix.location)?);
            serde_json::to_value(TextEdit { range, new_text: fix.replacement.clone() }).ok()
        });
        let severity =
            if is_error { DiagnosticSeverity::Error } else { DiagnosticSeverity::Warning };
        Some(lsp::Diagnostic {
            code: Some(diagnostic.code.to_owned().into()),
            message: message.into(),
            related_information: Some(related).filter(|it| !it.is_empty()),
            data: fix,
            ..new_diagnostic(self.document.text.range(range), severity)
        })
    }

    fn place(&mut self, location: &Location) -> Place {
        let (file, Range { start, end }) = bytes_of(location);
        let path = self.paths.entry(file.name().to_owned());
        Place {
            path: path.or_insert_with(|| canonical(&self.unit.path_of(file.name()))).clone(),
            start,
            end,
        }
    }

    fn own(&mut self, location: &Location) -> Option<Range<usize>> {
        Some(self.place(location)).filter(|it| it.path == self.document.path).map(|it| it.range())
    }
}

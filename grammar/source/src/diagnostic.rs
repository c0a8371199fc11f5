//! Errors and warnings, as data. Rendering them is the driver's job.

use crate::{Code, NearName, Severity, SourceMap, Span};

/// A second place that a diagnostic points at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The place.
    pub span: Span,
    /// What it has to do with the diagnostic.
    pub text: String,
}

/// An edit that removes the cause of a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// The text to replace.
    pub span: Span,
    /// What takes its place.
    pub replacement: String,
}

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Its kind.
    pub code: &'static Code,
    /// Where it is, if anywhere.
    pub span: Span,
    /// What is wrong, in lower case and without a full stop.
    pub message: String,
    /// Other places that matter.
    pub labels: Vec<Label>,
    /// Explanations and advice.
    pub notes: Vec<String>,
    /// What the user surely meant.
    pub fix: Option<Box<Fix>>,
}

impl Diagnostic {
    /// A diagnostic without labels or notes.
    #[cold]
    #[inline(never)]
    pub fn new(code: &'static Code, span: Span, message: impl Into<String>) -> Diagnostic {
        let (labels, notes, fix) = Default::default();
        Diagnostic { code, span, message: message.into(), labels, notes, fix }
    }

    /// Adds another place.
    #[must_use]
    pub fn label(mut self, span: Span, text: impl Into<String>) -> Diagnostic {
        self.labels.push(Label { span, text: text.into() });
        self
    }

    /// Adds an explanation.
    #[must_use]
    pub fn note(mut self, text: impl Into<String>) -> Diagnostic {
        self.notes.push(text.into());
        self
    }

    /// Says that `replacement` belongs at `span`.
    #[must_use]
    pub fn fix(mut self, span: Span, replacement: impl Into<String>) -> Diagnostic {
        self.fix = Some(Box::new(Fix { span, replacement: replacement.into() }));
        self
    }

    /// Asks whether the name at `span` was meant to be `near`, if there is such a name.
    #[must_use]
    pub fn suggest(self, span: Span, near: Option<NearName<'_>>) -> Diagnostic {
        let Some(NearName { name, is_certain }) = near else { return self };
        let asked = self.note(format!("did you mean `{name}`?"));
        if is_certain { asked.fix(span, name) } else { asked }
    }

    /// Whether its code is an error's.
    pub fn is_error(&self) -> bool {
        self.code.severity == Severity::Error
    }
}

/// The diagnostics of one compilation, in the order of their reports. It keeps every warning: the
/// driver applies flags and pragmas afterwards.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    list: Vec<Diagnostic>,
    errors: usize,
}

/// A point in the order of [`Diagnostics`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    len: usize,
    errors: usize,
}

impl Diagnostics {
    /// An empty sink.
    pub fn new() -> Diagnostics {
        Diagnostics::default()
    }

    /// Adds a diagnostic.
    #[cold]
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.errors += usize::from(diagnostic.is_error());
        self.list.push(diagnostic);
    }

    /// Whether an error has been reported.
    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// How many errors have been reported.
    pub fn error_count(&self) -> usize {
        self.errors
    }

    /// The point after all that has been reported.
    pub fn mark(&self) -> Mark {
        Mark { len: self.list.len(), errors: self.errors }
    }

    /// Whether an error has been reported since `mark`.
    pub fn has_errors_since(&self, mark: Mark) -> bool {
        self.errors > mark.errors
    }

    /// What has been reported since `mark`, for example to add an instantiation backtrace to it.
    pub fn since(&mut self, mark: Mark) -> &mut [Diagnostic] {
        &mut self.list[mark.len..]
    }

    /// Takes back the warnings with one of `codes` that have been reported since `mark`.
    #[inline]
    pub fn withdraw_since(&mut self, mark: Mark, codes: &[&Code]) {
        if self.list.len() > mark.len {
            self.list.extract_if(mark.len.., |it| codes.contains(&it.code)).for_each(drop);
        }
    }

    /// Puts the diagnostics in the order in which their places are read, through all includes.
    /// Those without a place come last.
    pub fn sort_by_position(&mut self, sources: &SourceMap) {
        self.list.sort_by_cached_key(|diagnostic| {
            sources.reading_order(diagnostic.span).map_or(vec![usize::MAX], |(_, offsets)| offsets)
        });
    }

    /// All diagnostics.
    pub fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.list.iter()
    }

    /// Whether nothing has been reported.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, more: I) {
        more.into_iter().for_each(|diagnostic| self.report(diagnostic));
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.into_iter()
    }
}

impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

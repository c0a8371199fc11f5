//! Errors and warnings, as data. Rendering them is the driver's job.

use crate::{SourceMap, Span};

/// Whether a diagnostic stops the compilation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// No output is written.
    Error,
    /// The output is still written.
    Warning,
}

/// A kind of diagnostic. Each crate declares its own with [`codes!`](crate::codes).
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Code {
    /// The stable name, such as `E0301`.
    pub id: &'static str,
    /// The severity before any flag or pragma changes it.
    pub severity: Severity,
    /// One line for the manual.
    pub summary: &'static str,
    /// For a warning, its name after `-W`.
    pub flag: Option<&'static str>,
    /// Whether it is shown without being asked for. Errors always are.
    pub on_by_default: bool,
}

/// Declares a crate's [`Code`]s as statics, and a slice `ALL` of them.
///
/// ```
/// hlslc_source::codes! {
///     error UNKNOWN_NAME = "E0301", "a name is not declared";
///     warning("conversion", on) TRUNCATION = "W0301", "a vector is implicitly truncated";
///     warning("dxc-compat", off) EXTENSION = "W0302", "DXC does not accept this";
/// }
/// assert_eq!(ALL.len(), 3);
/// assert_eq!(TRUNCATION.flag, Some("conversion"));
/// assert!(!EXTENSION.on_by_default);
/// ```
#[macro_export]
macro_rules! codes {
    (@code error, $id:literal, $summary:literal) => {
        $crate::codes!(@fields Error, None, true, $id, $summary)
    };
    (@code warning($flag:literal, on), $id:literal, $summary:literal) => {
        $crate::codes!(@fields Warning, Some($flag), true, $id, $summary)
    };
    (@code warning($flag:literal, off), $id:literal, $summary:literal) => {
        $crate::codes!(@fields Warning, Some($flag), false, $id, $summary)
    };
    (@fields $severity:ident, $flag:expr, $on:literal, $id:literal, $summary:literal) => {
        $crate::Code {
            id: $id,
            severity: $crate::Severity::$severity,
            summary: $summary,
            flag: $flag,
            on_by_default: $on,
        }
    };
    ($(
        $(#[$meta:meta])*
        $kind:ident $(($flag:literal, $default:ident))? $name:ident = $id:literal, $summary:literal;
    )*) => {
        $(
            #[doc = concat!($id, ": ", $summary, ".\n")]
            $(#[$meta])*
            pub static $name: $crate::Code =
                $crate::codes!(@code $kind $(($flag, $default))?, $id, $summary);
        )*
        /// Every code of this crate.
        pub static ALL: &[&$crate::Code] = &[$(&$name),*];
    };
}

/// A second place that a diagnostic points at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The place.
    pub span: Span,
    /// What it has to do with the diagnostic.
    pub text: String,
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
}

impl Diagnostic {
    /// A diagnostic without labels or notes.
    pub fn new(code: &'static Code, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic { code, span, message: message.into(), labels: Vec::new(), notes: Vec::new() }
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

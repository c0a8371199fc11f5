//! Results, and what they hand out.

use std::ffi::{CString, c_char};
use std::ptr;
use std::sync::OnceLock;

use hlslc::{Diagnostic, DiagnosticFormat, Error, Severity, Shader};

/// How a compilation ended. A later version may add kinds of failure.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HlslcStatus {
    /// There is a module.
    Success = 0,
    /// The source, the flags or the arguments of the call are wrong.
    Error = 1,
    /// hlslc itself has a fault.
    InternalError = 2,
}

/// An error or a warning. Only hlslc makes one, so a later version may add fields at the end.
#[repr(C)]
pub struct HlslcDiagnostic {
    /// True for an error, false for a warning.
    pub is_error: bool,
    /// The stable name of its kind, such as "E0301".
    pub code: *const c_char,
    /// What is wrong, without the place.
    pub message: *const c_char,
    /// The whole diagnostic, with source lines and notes, as the command line prints it.
    pub text: *const c_char,
    /// The name of the file, or NULL if it has no place.
    pub file: *const c_char,
    /// The line, from 1, or 0.
    pub line: u32,
    /// The column in bytes, from 1, or 0.
    pub column: u32,
}

/// What one compilation gave. Several threads may read it at once.
pub struct HlslcResult {
    status: HlslcStatus,
    shader: Option<Shader>,
    messages: *const c_char,
    diagnostics: Vec<HlslcDiagnostic>,
    included_files: Vec<*const c_char>,
    reflection: OnceLock<CString>,
    _strings: Strings,
}

/// Owns the strings that a result points to.
#[derive(Default)]
struct Strings(Vec<CString>);

impl Strings {
    fn add(&mut self, text: &str) -> *const c_char {
        self.0.push(c_string(text));
        self.0[self.0.len() - 1].as_ptr()
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) -> HlslcDiagnostic {
        let location = diagnostic.location.as_ref();
        HlslcDiagnostic {
            is_error: diagnostic.severity == Severity::Error,
            code: self.add(diagnostic.code),
            message: self.add(&diagnostic.message),
            text: self.add(&diagnostic.render(DiagnosticFormat::Rich)),
            file: location.map_or(ptr::null(), |location| self.add(&location.file)),
            line: location.map_or(0, |location| location.line),
            column: location.map_or(0, |location| location.column),
        }
    }
}

/// A quoted source line may hold a zero byte, which must not end the string.
fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

impl HlslcResult {
    pub(crate) fn new(outcome: Result<Shader, Error>) -> HlslcResult {
        let (status, diagnostics, files) = match &outcome {
            Ok(shader) => (HlslcStatus::Success, shader.warnings(), shader.included_files()),
            Err(error) if error.is_internal() => {
                (HlslcStatus::InternalError, error.diagnostics(), error.included_files())
            }
            Err(error) => (HlslcStatus::Error, error.diagnostics(), error.included_files()),
        };
        let mut strings = Strings::default();
        let messages: String =
            diagnostics.iter().map(|it| it.render(DiagnosticFormat::Rich)).collect();
        HlslcResult {
            status,
            messages: strings.add(&messages),
            diagnostics: diagnostics.iter().map(|it| strings.diagnostic(it)).collect(),
            included_files: files.iter().map(|it| strings.add(&it.to_string_lossy())).collect(),
            reflection: OnceLock::new(),
            shader: outcome.ok(),
            _strings: strings,
        }
    }
}

/// Frees a result, and all that it has handed out.
///
/// # Safety
/// `result` is NULL, or a result that nothing uses from now on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hlslc_result_free(result: *mut HlslcResult) {
    if !result.is_null() {
        // SAFETY: it came from `Box::into_raw` in `hlslc_compile`.
        drop(unsafe { Box::from_raw(result) });
    }
}

/// How the compilation ended. A NULL result counts as an error with nothing in it, here and below.
#[unsafe(no_mangle)]
pub extern "C" fn hlslc_result_status(result: Option<&HlslcResult>) -> HlslcStatus {
    result.map_or(HlslcStatus::Error, |result| result.status)
}

/// The SPIR-V module, or NULL if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn hlslc_result_words(result: Option<&HlslcResult>) -> *const u32 {
    shader(result).map_or(ptr::null(), |shader| shader.words().as_ptr())
}

/// The length of the module in 32-bit words, or 0.
#[unsafe(no_mangle)]
pub extern "C" fn hlslc_result_word_count(result: Option<&HlslcResult>) -> usize {
    shader(result).map_or(0, |shader| shader.words().len())
}

/// The module's reflection as JSON, or NULL if there is no module.
#[unsafe(no_mangle)]
pub extern "C" fn hlslc_result_reflection(result: Option<&HlslcResult>) -> *const c_char {
    match result {
        Some(HlslcResult { shader: Some(shader), reflection, .. }) => {
            reflection.get_or_init(|| c_string(&shader.reflection().to_json())).as_ptr()
        }
        _ => ptr::null(),
    }
}

/// The text of all errors and warnings, which is empty if there are none. Never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hlslc_result_messages(result: Option<&HlslcResult>) -> *const c_char {
    result.map_or(c"".as_ptr(), |result| result.messages)
}

/// The diagnostic with this index, counted from 0, or NULL after the last.
#[unsafe(no_mangle)]
pub extern "C" fn hlslc_result_diagnostic(
    result: Option<&HlslcResult>,
    index: usize,
) -> *const HlslcDiagnostic {
    result.and_then(|result| result.diagnostics.get(index)).map_or(ptr::null(), ptr::from_ref)
}

/// The path of the included file with this index, counted from 0, or NULL after the last. A failed
/// compilation lists the files that it got to.
#[unsafe(no_mangle)]
pub extern "C" fn hlslc_result_included_file(
    result: Option<&HlslcResult>,
    index: usize,
) -> *const c_char {
    result.and_then(|result| result.included_files.get(index).copied()).unwrap_or(ptr::null())
}

fn shader(result: Option<&HlslcResult>) -> Option<&Shader> {
    result?.shader.as_ref()
}

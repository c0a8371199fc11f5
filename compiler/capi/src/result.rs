//! Results, and what they hand out.

use std::ffi::{CString, c_char};
use std::ptr;
use std::sync::OnceLock;

use hlslc::internal;
use hlslc::internal::job::{Kind, Outcome};
use hlslc::{Diagnostic, DiagnosticFormat, Error, Severity, Shader};

/// How a compilation ended. A later version may add kinds of failure.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HlslcStatus {
    /// There is a module, or the text that "-P" or "-M" asks for, or no check has failed.
    Success = 0,
    /// The source, the flags or the arguments of the call are wrong, or a check has failed.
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
    /// If it is certain what was meant, the text that belongs in the range below, or else NULL.
    pub replacement: *const c_char,
    /// The line of `file` on which the text to replace begins, or 0.
    pub replaced_line: u32,
    /// The column of its first byte.
    pub replaced_column: u32,
    /// The line of the byte after its last.
    pub replaced_end_line: u32,
    /// The column of that byte.
    pub replaced_end_column: u32,
}

/// What one compilation, or one reading of a report buffer, gave. Several threads may read it at once.
pub struct HlslcResult {
    status: HlslcStatus,
    shader: Option<Shader>,
    messages: *const c_char,
    diagnostics: Vec<HlslcDiagnostic>,
    included_files: Vec<*const c_char>,
    /// The outputs that are text.
    texts: Vec<(Kind, *const c_char)>,
    reflection: OnceLock<CString>,
    disassembly: OnceLock<CString>,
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
        let fix = diagnostic.fix.as_ref();
        HlslcDiagnostic {
            is_error: diagnostic.severity == Severity::Error,
            code: self.add(diagnostic.code),
            message: self.add(&diagnostic.message),
            text: self.add(&diagnostic.render(DiagnosticFormat::Rich)),
            file: location.map_or(ptr::null(), |location| self.add(&location.file)),
            line: location.map_or(0, |location| location.line),
            column: location.map_or(0, |location| location.column),
            replacement: fix.map_or(ptr::null(), |fix| self.add(&fix.replacement)),
            replaced_line: fix.map_or(0, |fix| fix.location.line),
            replaced_column: fix.map_or(0, |fix| fix.location.column),
            replaced_end_line: fix.map_or(0, |fix| fix.location.end_line),
            replaced_end_column: fix.map_or(0, |fix| fix.location.end_column),
        }
    }
}

/// A quoted source line may hold a zero byte, which must not end the string.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

impl HlslcResult {
    /// The result of `work`, or of a fault in it, for the caller to free.
    pub(crate) fn of_work(work: impl FnOnce() -> Result<Outcome, Error>) -> *mut HlslcResult {
        let result =
            internal::catch_fault(|| HlslcResult::new(work().unwrap_or_else(Outcome::from)))
                .unwrap_or_else(|fault| HlslcResult::new(fault.into()));
        Box::into_raw(Box::new(result))
    }

    fn new(outcome: Outcome) -> HlslcResult {
        let status = match &outcome.error {
            None => HlslcStatus::Success,
            Some(error) if error.is_internal() => HlslcStatus::InternalError,
            Some(_) => HlslcStatus::Error,
        };
        let mut strings = Strings::default();
        let files = outcome.included_files.iter();
        let texts = outcome.outputs.iter().filter(|it| it.kind != Kind::Module);
        HlslcResult {
            status,
            messages: strings.add(&outcome.messages(DiagnosticFormat::Rich)),
            diagnostics: outcome.diagnostics.iter().map(|it| strings.diagnostic(it)).collect(),
            included_files: files.map(|it| strings.add(&it.to_string_lossy())).collect(),
            texts: texts
                .map(|it| (it.kind, strings.add(&String::from_utf8_lossy(&it.bytes))))
                .collect(),
            reflection: OnceLock::new(),
            disassembly: OnceLock::new(),
            shader: outcome.shader,
            _strings: strings,
        }
    }

    /// The output of `kind` with this index, or null.
    fn text(&self, kind: Kind, index: usize) -> *const c_char {
        self.texts.iter().filter(|it| it.0 == kind).nth(index).map_or(ptr::null(), |it| it.1)
    }

    /// The text in `cell`, which `describe` makes of the shader when it is first wanted, or null.
    fn description(
        &self,
        cell: &OnceLock<CString>,
        describe: fn(&Shader) -> String,
    ) -> *const c_char {
        let Some(shader) = &self.shader else { return ptr::null() };
        if let Some(text) = cell.get() {
            return text.as_ptr();
        }
        internal::catch_fault(|| cell.get_or_init(|| c_string(&describe(shader))).as_ptr())
            .unwrap_or(ptr::null())
    }
}

/// Frees a result, and all that it has handed out.
///
/// # Safety
/// `result` is NULL, or a result that nothing uses from now on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hlslc_result_free(result: *mut HlslcResult) {
    if !result.is_null() {
        // SAFETY: it came from `Box::into_raw` in `of_work`.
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
    result.map_or(ptr::null(), |it| {
        it.description(&it.reflection, |shader| shader.reflection().to_json())
    })
}

/// The module as SPIR-V assembly, or NULL if there is no module. It needs no "-Fc".
#[unsafe(no_mangle)]
pub extern "C" fn hlslc_result_disassembly(result: Option<&HlslcResult>) -> *const c_char {
    result.map_or(ptr::null(), |it| it.description(&it.disassembly, Shader::disassemble))
}

/// The source with its includes and macros expanded, if the flags have "-P", or else NULL. With that
/// flag no profile is needed, and there is no module.
#[unsafe(no_mangle)]
pub extern "C" fn hlslc_result_preprocessed(result: Option<&HlslcResult>) -> *const c_char {
    result.map_or(ptr::null(), |it| it.text(Kind::Preprocessed, 0))
}

/// The text for the "--host-structs" flag with this index, counted from 0, or NULL after the last.
/// The name that follows the flag, such as "a.h" or "a.rs", chooses the language.
/// The texts of any "--host-types" flags come first.
#[unsafe(no_mangle)]
pub extern "C" fn hlslc_result_host_structs(
    result: Option<&HlslcResult>,
    index: usize,
) -> *const c_char {
    result.map_or(ptr::null(), |it| it.text(Kind::HostCode, index))
}

/// The module as an array in a C header, if the flags have "-Fh", or else NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hlslc_result_header(result: Option<&HlslcResult>) -> *const c_char {
    result.map_or(ptr::null(), |it| it.text(Kind::Header, 0))
}

/// The depfile, if the flags have "-M", "-MD" or "-MF", or else NULL. With "-M" there is no module.
#[unsafe(no_mangle)]
pub extern "C" fn hlslc_result_dependencies(result: Option<&HlslcResult>) -> *const c_char {
    result.map_or(ptr::null(), |it| it.text(Kind::Dependencies, 0))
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

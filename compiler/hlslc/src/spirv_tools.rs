//! The C API of the SPIRV-Tools that the build script has chosen, behind safe calls.
//!
//! The declarations follow `libspirv.h`. Those of the spirv-tools-sys crate would always bring its
//! own library along, and their enum of results lacks the codes of later versions.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr::{self, NonNull};

use hlslc_options::TargetEnv;
// Naming the crate is what links its C++.
#[cfg(not(feature = "installed-validator"))]
use spirv_tools_sys as _;

const SUCCESS: c_int = 0;
const LIMIT_ID_BOUND: c_int = 8;
const TEXT_INDENT: u32 = 1 << 3;
const TEXT_FRIENDLY_NAMES: u32 = 1 << 6;

/// `spv_target_env`.
#[derive(Clone, Copy)]
#[repr(C)]
enum Environment {
    Vulkan1_0 = 1,
    Vulkan1_1 = 18,
    Vulkan1_1Spirv1_4 = 21,
    Universal1_5 = 22,
    Vulkan1_2 = 23,
    Universal1_6 = 24,
    Vulkan1_3 = 25,
    Vulkan1_4 = 26,
}

#[repr(C)]
struct Binary {
    code: *const u32,
    word_count: usize,
}

#[repr(C)]
struct Text {
    characters: *const c_char,
    length: usize,
}

#[repr(C)]
struct Diagnostic {
    position: [usize; 3],
    error: *const c_char,
    is_text_source: bool,
}

unsafe extern "C" {
    safe fn spvContextCreate(environment: Environment) -> *mut c_void;
    fn spvContextDestroy(context: *mut c_void);
    safe fn spvValidatorOptionsCreate() -> *mut c_void;
    fn spvValidatorOptionsDestroy(options: *mut c_void);
    fn spvValidatorOptionsSetRelaxBlockLayout(options: *mut c_void, on: bool);
    fn spvValidatorOptionsSetScalarBlockLayout(options: *mut c_void, on: bool);
    fn spvValidatorOptionsSetFriendlyNames(options: *mut c_void, on: bool);
    fn spvValidatorOptionsSetUniversalLimit(options: *mut c_void, limit: c_int, value: u32);
    fn spvValidateWithOptions(
        context: *const c_void,
        options: *const c_void,
        module: *const Binary,
        diagnostic: *mut *mut Diagnostic,
    ) -> c_int;
    fn spvDiagnosticDestroy(diagnostic: *mut Diagnostic);
    fn spvBinaryToText(
        context: *const c_void,
        words: *const u32,
        word_count: usize,
        style: u32,
        text: *mut *mut Text,
        diagnostic: *mut *mut Diagnostic,
    ) -> c_int;
    fn spvTextDestroy(text: *mut Text);
}

struct Context(NonNull<c_void>);

impl Context {
    /// Gives `None` if this version does not know the environment.
    fn new(environment: Environment) -> Option<Context> {
        NonNull::new(spvContextCreate(environment)).map(Context)
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: this is the context's only owner.
        unsafe { spvContextDestroy(self.0.as_ptr()) }
    }
}

pub(crate) struct Validator {
    context: Context,
    pub(crate) relaxed_layout: bool,
    pub(crate) scalar_layout: bool,
    max_id: u32,
}

impl Validator {
    /// Gives `None` if this version does not know the target.
    pub(crate) fn new(target: TargetEnv, max_id: u32) -> Option<Validator> {
        let context = Context::new(match target {
            TargetEnv::Vulkan1_0 => Environment::Vulkan1_0,
            TargetEnv::Vulkan1_1 => Environment::Vulkan1_1,
            TargetEnv::Vulkan1_1Spirv1_4 => Environment::Vulkan1_1Spirv1_4,
            TargetEnv::Vulkan1_2 => Environment::Vulkan1_2,
            TargetEnv::Vulkan1_3 => Environment::Vulkan1_3,
            TargetEnv::Universal1_5 => Environment::Universal1_5,
            _ => Environment::Vulkan1_4,
        })?;
        Some(Validator { context, relaxed_layout: false, scalar_layout: false, max_id })
    }

    /// The error is the validator's complaint.
    pub(crate) fn validate(&self, words: &[u32]) -> Result<(), String> {
        // Naming every id for the sake of a message takes a fifth of the time.
        self.run(words, false).or_else(|_| self.run(words, true))
    }

    fn run(&self, words: &[u32], with_names: bool) -> Result<(), String> {
        let module = Binary { code: words.as_ptr(), word_count: words.len() };
        let options = spvValidatorOptionsCreate();
        let mut diagnostic = ptr::null_mut();
        // SAFETY: each object is used only until its destruction, which takes null too.
        unsafe {
            spvValidatorOptionsSetRelaxBlockLayout(options, self.relaxed_layout);
            spvValidatorOptionsSetScalarBlockLayout(options, self.scalar_layout);
            spvValidatorOptionsSetUniversalLimit(options, LIMIT_ID_BOUND, self.max_id);
            spvValidatorOptionsSetFriendlyNames(options, with_names);
            let context = self.context.0.as_ptr();
            let code = spvValidateWithOptions(context, options, &module, &mut diagnostic);
            let result = match diagnostic.as_ref() {
                _ if code == SUCCESS => Ok(()),
                Some(it) => Err(CStr::from_ptr(it.error).to_string_lossy().trim_end().to_owned()),
                None => Err(format!("SPIRV-Tools gave the error code {code}")),
            };
            spvDiagnosticDestroy(diagnostic);
            spvValidatorOptionsDestroy(options);
            result
        }
    }
}

/// The listing of `spirv-dis`, or `None` if the module is newer than this version.
pub(crate) fn disassemble(words: &[u32]) -> Option<String> {
    let context = Context::new(Environment::Universal1_6)?;
    let style = TEXT_INDENT | TEXT_FRIENDLY_NAMES;
    let mut text = ptr::null_mut();
    // SAFETY: a null diagnostic asks for none, and the text is copied before its destruction.
    unsafe {
        let context = context.0.as_ptr();
        let code = spvBinaryToText(
            context,
            words.as_ptr(),
            words.len(),
            style,
            &mut text,
            ptr::null_mut(),
        );
        let listing = text.as_ref().filter(|_| code == SUCCESS).map(|text| {
            let bytes = std::slice::from_raw_parts(text.characters.cast(), text.length);
            String::from_utf8_lossy(bytes).into_owned()
        });
        spvTextDestroy(text);
        listing
    }
}

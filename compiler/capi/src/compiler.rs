//! Compilers, and compiling.

use std::ffi::{CStr, c_char, c_void};

use hlslc::internal::job::{Invocation, Job, Outcome};
use hlslc::internal::{self, codes};
use hlslc::{Compiler, Error};

use crate::includes::{Callback, slice};
use crate::{HlslcIncludeCallback, HlslcResult};

/// Compiles any number of shaders, on any number of threads at once.
///
/// Each compilation reads its headers anew, so it sees every edit. The work on those whose contents
/// are the same as before is not done again.
pub struct HlslcCompiler {
    inner: Compiler,
}

/// The version of the library, such as "1.2.3".
#[unsafe(no_mangle)]
pub extern "C" fn hlslc_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Makes a compiler, which the caller frees with `hlslc_compiler_free`. Never returns NULL.
///
/// Included files come from `include`, which is given `user`, or from the file system if `include`
/// is NULL.
///
/// # Safety
/// `include` can be called with `user` until the compiler is freed, from each thread that uses it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hlslc_compiler_new(
    include: HlslcIncludeCallback,
    user: *mut c_void,
) -> *mut HlslcCompiler {
    let inner = match include {
        Some(function) => Compiler::with_includes(Callback { function, user }),
        None => Compiler::new(),
    };
    Box::into_raw(Box::new(HlslcCompiler { inner }))
}

/// Frees a compiler. Its results stay valid.
///
/// # Safety
/// `compiler` is NULL, or a compiler that nothing uses from now on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hlslc_compiler_free(compiler: *mut HlslcCompiler) {
    if !compiler.is_null() {
        // SAFETY: it came from `Box::into_raw` above.
        drop(unsafe { Box::from_raw(compiler) });
    }
}

/// Compiles `source`, whose path is `name`, with DXC's flags in `args`, such as "-T", "ps_6_6".
/// No file is written: what a flag such as "-P" or "-Fh" asks for is in the result.
///
/// Returns a result, never NULL, which the caller frees with `hlslc_result_free`. If `compiler` is
/// NULL, a new one that reads the file system is used.
///
/// # Safety
/// `name` is a string, `source` points to `source_size` bytes, and `args` to `arg_count` strings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hlslc_compile(
    compiler: *const HlslcCompiler,
    name: *const c_char,
    source: *const c_char,
    source_size: usize,
    args: *const *const c_char,
    arg_count: usize,
) -> *mut HlslcResult {
    // SAFETY: the caller's promise.
    let (compiler, source, args) =
        unsafe { (compiler.as_ref(), slice(source.cast(), source_size), slice(args, arg_count)) };
    // SAFETY: the caller's promise.
    HlslcResult::of_work(|| unsafe { compile(compiler, name, source, args) })
}

/// # Safety
/// `name` and each of `args` is null or a string.
unsafe fn compile(
    compiler: Option<&HlslcCompiler>,
    name: *const c_char,
    source: Option<&[u8]>,
    args: Option<&[*const c_char]>,
) -> Result<Outcome, Error> {
    let source = source.ok_or_else(|| misuse("the source is NULL"))?;
    let args = args.ok_or_else(|| misuse("the array of flags is NULL"))?;
    // SAFETY: the caller's promise.
    let (name, args) = unsafe {
        let args: Result<Vec<_>, _> = args.iter().map(|&arg| text(arg, "a flag")).collect();
        (text(name, "the name")?, args?)
    };
    let mut invocation = Invocation::for_source(name, &args)?;
    // The result makes these when it is asked for them.
    (invocation.outputs.assembly, invocation.outputs.reflection) = (None, None);
    let job = Job { keeps_reflection: true, ..Job::new(&invocation, name, source.to_vec()) };
    Ok(match compiler {
        Some(compiler) => job.run_on(&compiler.inner),
        None => job.run_on(&Compiler::new()),
    })
}

/// # Safety
/// `string` is null or a string that outlives `'a`.
pub(crate) unsafe fn text<'a>(string: *const c_char, what: &str) -> Result<&'a str, Error> {
    if string.is_null() {
        return Err(misuse(&format!("{what} is NULL")));
    }
    // SAFETY: the caller's promise.
    unsafe { CStr::from_ptr(string) }.to_str().map_err(|_| misuse(&format!("{what} is not UTF-8")))
}

pub(crate) fn misuse(message: &str) -> Error {
    internal::error(&codes::BAD_ARGUMENTS, message)
}

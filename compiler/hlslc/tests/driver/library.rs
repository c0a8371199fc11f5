//! The Rust API.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use hlslc::{Compiler, Options, Profile, Severity, Stage};

const SOURCE: &str = "#include \"a.hlsli\"\nfloat4 main() : SV_Target { return VALUE; }";

fn pixel() -> Options {
    Options::new(Profile::new(Stage::Pixel, 6, 0))
}

#[test]
fn everything_can_cross_threads() {
    fn shareable<T: Send + Sync + 'static>() {}
    shareable::<(Compiler, Options, hlslc::Shader, hlslc::Preprocessed, hlslc::Error)>();
}

#[test]
fn threads_share_a_header_and_agree() {
    let reads = Arc::new(AtomicUsize::new(0));
    let counter = reads.clone();
    let compiler = Compiler::with_includes(move |_: &Path| {
        counter.fetch_add(1, Ordering::Relaxed);
        Ok(b"#define VALUE 0.5".to_vec())
    });
    let compile = || compiler.compile("a.hlsl", SOURCE, &pixel()).unwrap().to_bytes();
    let modules = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(compile)).map(|thread| thread.join().unwrap())
    });
    assert!(modules.iter().all(|module| *module == compile()));
    assert_eq!(reads.load(Ordering::Relaxed), 8, "each compilation reads the header once");
}

#[test]
fn an_error_has_its_place_and_the_files_so_far() {
    let compiler = Compiler::with_includes(|path: &Path| match path.to_str() {
        Some("shaders/a.hlsl") => Ok(SOURCE.into()),
        Some("shaders/a.hlsli") => Ok(b"\n  #error stop".to_vec()),
        _ => Err(io::ErrorKind::NotFound.into()),
    });
    let error = compiler.compile_file("shaders/a.hlsl", &pixel()).unwrap_err();
    let [diagnostic, undeclared] = error.diagnostics() else { panic!("{error}") };
    assert_eq!(undeclared.code, "E0301");
    let location = diagnostic.location.as_ref().unwrap();
    assert_eq!((&*location.file, location.line), ("shaders/a.hlsli", 2));
    assert_eq!((diagnostic.severity, diagnostic.included_from[0].line), (Severity::Error, 1));
    assert_eq!(error.included_files(), [Path::new("shaders/a.hlsli")]);
    assert!(!error.is_internal());
    assert_eq!(compiler.compile_file("b", &pixel()).unwrap_err().diagnostics()[0].code, "E0010");
}

#[test]
fn typed_options_are_checked_as_flags_are() {
    let mut options = pixel();
    options.enable_16bit_types = true;
    let error = hlslc::compile("a.hlsl", "", &options).unwrap_err();
    assert!(error.to_string().contains("needs shader model 6.2"), "{error}");
}

#[test]
fn a_panic_comes_back_as_an_error_and_the_compiler_lives_on() {
    let compiler = Compiler::with_includes(|_: &Path| panic!("planted"));
    let errors = [
        compiler.compile_file("a.hlsl", &pixel()).unwrap_err(),
        compiler.compile("a.hlsl", SOURCE, &pixel()).unwrap_err(),
    ];
    assert!(errors.iter().all(|it| it.is_internal() && it.to_string().contains("planted")));
    assert!(compiler.preprocess("b.hlsl", "fine", &pixel()).unwrap().text().contains("fine"));
}

#[test]
fn deep_nesting_needs_no_stack_of_the_caller() {
    let value = format!("{}x{}", "abs(-".repeat(100), ")".repeat(100));
    compile_on_a_small_stack(format!("float4 main(float x : X) : SV_Target {{ return {value}; }}"));
}

/// Each of these is within the limits, and would overflow a stack of 48 MiB if unoptimized.
#[test]
fn the_depths_of_instantiations_and_expressions_multiply_without_an_overflow() {
    let sum = " + 1".repeat(300);
    let templates = format!(
        "template <int N> struct Sum {{ static const int value = Sum<N - 1>::value{sum}; }};
        template <> struct Sum<0> {{ static const int value = 0; }};
        int main() : SV_Target {{ return Sum<250>::value; }}"
    );
    let level = |n| format!("int f{}(int a = f{n}(){sum}) {{ return a; }}\n", n + 1);
    let defaults = format!(
        "int f0() {{ return 0; }}\n{}int main() : SV_Target {{ return f250(); }}",
        (0..250).map(level).collect::<String>()
    );
    for source in [templates, defaults] {
        let text = compile_on_a_small_stack(source).disassemble();
        assert!(text.contains(" 75000\n"), "{text}");
    }
}

#[test]
fn the_deepest_calls_need_no_stack_of_the_caller() {
    let level = |n| format!("int f{}(int x) {{ return f{n}(x); }}\n", n + 1);
    compile_on_a_small_stack(format!(
        "int f0(int x) {{ return x; }}\n{}int main(int x : X) : SV_Target {{ return f9990(x); }}",
        (0..9990).map(level).collect::<String>()
    ));
}

fn compile_on_a_small_stack(source: String) -> hlslc::Shader {
    let thread = std::thread::Builder::new().stack_size(128 << 10);
    let compile = move || hlslc::compile("a.hlsl", source, &pixel());
    thread.spawn(compile).unwrap().join().unwrap().unwrap()
}

/// The C API's tests have more of this, for other processors too.
#[cfg(target_arch = "x86_64")]
#[test]
fn the_floating_point_environment_changes_nothing_and_is_kept() {
    /// Sets the SSE control register, and gives its old value.
    fn replace_mxcsr(new: u32) -> u32 {
        let mut old = 0;
        // SAFETY: both operands have four bytes, and this thread computes nothing with floats itself.
        unsafe {
            std::arch::asm!("stmxcsr [{}]", "ldmxcsr [{}]", in(reg) &raw mut old, in(reg) &new)
        };
        old
    }
    /// It rounds towards zero, flushes denormals and traps on everything.
    const UNUSUAL: u32 = 0xE040;
    const HEADER: &str = "#define VALUE float4(1 / 3.0f, 0.1, 1e-40f, 3e38f * 3e38f)";

    let compiler = Compiler::with_includes(|_: &Path| {
        assert_eq!(replace_mxcsr(UNUSUAL), UNUSUAL);
        Ok(HEADER.into())
    });
    let plain = SOURCE.replace("#include \"a.hlsli\"", HEADER);
    let expected = hlslc::compile("a.hlsl", plain, &pixel()).unwrap().disassemble();

    let usual = replace_mxcsr(UNUSUAL);
    let text = compiler.compile("a.hlsl", SOURCE, &pixel()).map(|shader| shader.disassemble());
    assert_eq!(replace_mxcsr(usual), UNUSUAL);
    assert_eq!(text.unwrap(), expected);
}

//! Installs the libraries that Cargo has built, and uses them from C and C++.
#![cfg(all(unix, any(feature = "bundled-validator", feature = "installed-validator")))]

use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::{env, io};

use tempfile::TempDir;

/// Runs a shell script, and gives what it prints.
#[track_caller]
fn shell(folder: &Path, script: &str) -> String {
    let built = env::current_exe().unwrap().with_file_name("");
    let mut command = Command::new("sh");
    // Cargo's library path would hide the installed library.
    command.args(["-ec", script]).current_dir(folder).env_remove("LD_LIBRARY_PATH");
    let output =
        command.env("CAPI", env!("CARGO_MANIFEST_DIR")).env("BUILT", built).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(output.status.success(), "{script}\n{out}{err}");
    out
}

/// Whether `program` is installed. If not, the skip is announced.
fn installed(program: &str) -> bool {
    let found = Command::new(program).arg("--version").output().is_ok();
    if !found {
        writeln!(io::stderr(), "\n*** SKIPPED the C API's test with `{program}` ***")
            .expect("standard error is open");
    }
    found
}

/// A new folder with the package in `prefix`, unless one of the `programs` of the test is missing.
fn install(programs: &[&str]) -> Option<TempDir> {
    if !programs.iter().all(|program| installed(program)) {
        assert!(!env::var("CI").is_ok_and(|ci| ci == "true"), "CI needs {programs:?}");
        return None;
    }
    let folder = tempfile::tempdir().unwrap();
    // The installation is moved, since nothing in it may depend on where it is.
    let script = format!(
        r#"cmake -S "$CAPI" -B package -DHLSLC_BUILT_DIR="$BUILT" -DCMAKE_INSTALL_LIBDIR=lib \
            -DHLSLC_INSTALLED_VALIDATOR={}
        cmake --install package --prefix first
        mv first prefix"#,
        cfg!(feature = "installed-validator")
    );
    shell(folder.path(), &script);
    Some(folder)
}

#[test]
fn c_and_cpp_programs_use_the_installed_package() {
    let Some(folder) = install(&["cmake"]) else { return };
    let shell = |script: &str| shell(folder.path(), script);
    let version = format!("{}\n", hlslc::VERSION);

    shell(
        r#"cmake -S "$CAPI/tests/consumer" -B consumer -DCMAKE_PREFIX_PATH="$PWD/prefix"
        cmake --build consumer"#,
    );
    for program in ["consumer/from_c", "consumer/from_cpp"] {
        assert_eq!(shell(program), version);
        if installed("valgrind") {
            // Changes of stack are only warnings, which `-q` hides.
            shell(&format!("valgrind -q --leak-check=full --error-exitcode=9 {program}"));
        }
    }
    // Valgrind imitates neither traps nor flushing to zero.
    shell("consumer/guest");
    let save_sample = |page: &str| {
        let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
        let text = std::fs::read_to_string(docs.join(page)).unwrap();
        let sample = text.split("```").find_map(|it| it.strip_prefix("c\n"));
        std::fs::write(folder.path().join("sample.c"), sample.unwrap()).unwrap();
    };
    save_sample("finding-bugs.md");
    shell("cc -c -Wall -Werror sample.c -Iprefix/include");
    save_sample("library.md");
    let script =
        "cc sample.c -Iprefix/include -Lprefix/lib -lhlslc_c; LD_LIBRARY_PATH=prefix/lib ./a.out";
    assert!(shell(script).ends_with(" words\n"));

    if installed("pkg-config") {
        let script = r#"export PKG_CONFIG_PATH=prefix/lib/pkgconfig LD_LIBRARY_PATH=prefix/lib
            cc "$CAPI/tests/consumer/from_c.c" $(pkg-config --cflags --libs hlslc) -o shared
            ./shared
            rm -f prefix/lib/libhlslc_c.so prefix/lib/libhlslc_c.dylib
            cc "$CAPI/tests/consumer/from_c.c" $(pkg-config --cflags --libs --static hlslc) -o static
            ./static"#;
        assert_eq!(shell(script), version.repeat(2));
    }
}

/// The engine's copy is the one that the installed `spirv-val` comes with. It knows native heaps,
/// unlike the bundled one, so the answers show which copy each side has reached.
#[cfg(target_os = "linux")]
#[test]
fn an_engine_links_its_own_spirv_tools_beside_the_libraries() {
    let Some(folder) = install(&["cmake", "pkg-config", "spirv-val"]) else { return };
    let shell = |script: &str| shell(folder.path(), script);
    let version = shell("spirv-val --version | head -n 1");
    let of_heap = if cfg!(feature = "installed-validator") { "valid" } else { "W0001" };
    let expected = format!(
        "{version}heap: hlslc says {of_heap}, the engine says valid\n\
         invalid: hlslc says E0014, the engine says IAdd\n"
    );
    for order in ["$static $own", "$own $static", "$shared $own", "$own $shared"] {
        let script = format!(
            r#"tools=$(dirname "$(command -v spirv-val)")/..
            own="-L$tools/lib -Wl,-rpath,$tools/lib -lSPIRV-Tools"
            shared=$(PKG_CONFIG_PATH=prefix/lib/pkgconfig pkg-config --static --libs hlslc)
            static=$(echo "$shared" | sed s/-lhlslc_c/-l:libhlslc_c.a/)
            cc "$CAPI/tests/engine.c" -Iprefix/include -I"$tools/include" {order} -lstdc++ -lm -o engine
            LD_LIBRARY_PATH=prefix/lib PATH=empty ./engine"#
        );
        assert_eq!(shell(&script), expected, "{order}");
    }

    let symbols = shell("nm -gP prefix/lib/libhlslc_c.a 2>/dev/null");
    let names =
        symbols.lines().filter(|it| !it.ends_with(':')).filter_map(|it| it.split(' ').next());
    // The Rust crates `spirv` and `rspirv` have `spv` in some names too, which end in a hash.
    let is_rust =
        |name: &str| name.starts_with("_ZN") && name.rfind("17h") == name.len().checked_sub(20);
    let (renamed, public): (Vec<_>, Vec<_>) = names
        .filter(|name| name.contains("spv") && !is_rust(name))
        .partition(|name| name.ends_with(".hlslc"));
    assert!(renamed.contains(&"spvContextCreate.hlslc") && public.is_empty(), "{public:?}");
    let exports = shell("nm -DP --defined-only prefix/lib/libhlslc_c.so");
    assert!(exports.lines().all(|line| line.starts_with("hlslc_")), "{exports}");
}

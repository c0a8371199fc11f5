//! Installs the libraries that Cargo has built, and uses them from C and C++.
#![cfg(all(unix, feature = "bundled-validator"))]

use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::{env, io};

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

#[test]
fn c_and_cpp_programs_use_the_installed_package() {
    if !installed("cmake") {
        assert!(!env::var("CI").is_ok_and(|ci| ci == "true"), "CI needs cmake");
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let shell = |script: &str| shell(folder.path(), script);
    let version = format!("{}\n", hlslc::VERSION);

    // The installation is moved, since nothing in it may depend on where it is.
    shell(
        r#"cmake -S "$CAPI" -B package -DHLSLC_BUILT_DIR="$BUILT" -DCMAKE_INSTALL_LIBDIR=lib
        cmake --install package --prefix first
        mv first prefix
        cmake -S "$CAPI/tests/consumer" -B consumer -DCMAKE_PREFIX_PATH="$PWD/prefix"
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
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/library.md"));
    let sample = manual.as_ref().unwrap().split("```").find_map(|it| it.strip_prefix("c\n"));
    std::fs::write(folder.path().join("sample.c"), sample.unwrap()).unwrap();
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

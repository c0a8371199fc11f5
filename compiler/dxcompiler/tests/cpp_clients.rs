//! Uses the library that Cargo has built from the C++ programs in `client`.
#![cfg(all(
    target_os = "linux",
    any(feature = "bundled-validator", feature = "installed-validator")
))]

use std::io::Write;
use std::process::Command;
use std::{env, io};

use tempfile::TempDir;

/// What the mock prints when `dxil_client.cpp` reaches it.
const FORWARDED: &str = "\
compile -Tps_6_0 4
compile with debug vs_6_0 0
compile with debug cs_6_0 1
preprocess a.hlsl 2
disassemble buffer 4
disassemble blob 4
container part 7
reflect buffer 4
pdb blob 4
create linker 0
create validator 0
";

/// A folder with a copy of the library in `lib`.
struct Host(TempDir);

impl Host {
    /// Builds `client/NAME.cpp` into `client`, unless there is no C++ compiler.
    fn with_client(name: &str) -> Option<Host> {
        if !is_installed("c++") {
            assert!(!env::var("CI").is_ok_and(|ci| ci == "true"), "CI needs c++");
            return None;
        }
        let host = Host(tempfile::tempdir().unwrap());
        host.shell(&format!(
            r#"mkdir lib; cp "$LIBRARY" lib
            c++ -std=c++17 -pthread "$SOURCES/{name}.cpp" lib/libdxcompiler.so -Wl,-rpath,"$PWD/lib" -o client"#
        ));
        Some(host)
    }

    /// Runs a shell script, and gives what it prints.
    #[track_caller]
    fn shell(&self, script: &str) -> String {
        // The copy must come before Cargo's folders, and a shared SPIRV-Tools must stay in reach.
        let script = format!("export LD_LIBRARY_PATH=\"$PWD/lib:$LD_LIBRARY_PATH\"\n{script}");
        let output = Command::new("sh")
            .args(["-ec", &script])
            .current_dir(&self.0)
            .env_remove("HLSLC_DXC_LIBRARY")
            .env("LIBRARY", env::current_exe().unwrap().with_file_name("libdxcompiler.so"))
            .env("SOURCES", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/client"))
            .output()
            .unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert!(output.status.success(), "{script}\n{out}{err}");
        out
    }
}

/// If `program` is not installed, the skip is announced.
fn is_installed(program: &str) -> bool {
    let found = Command::new(program).arg("--version").output().is_ok();
    if !found {
        writeln!(io::stderr(), "\n*** SKIPPED dxcompiler's test with `{program}` ***")
            .expect("standard error is open");
    }
    found
}

#[test]
fn a_client_uses_every_class() {
    let Some(host) = Host::with_client("client") else { return };
    assert_eq!(host.shell("./client"), format!("hlslc {}\n", hlslc::VERSION));
    if is_installed("valgrind") {
        // The header cache lives as long as the process, and its tables count as possibly lost.
        host.shell(
            "valgrind -q --leak-check=full --errors-for-leak-kinds=definite,indirect \
             --show-leak-kinds=definite,indirect --suppressions=\"$SOURCES/valgrind.supp\" \
             --error-exitcode=9 ./client",
        );
    }

    let exports = host.shell("nm -D --defined-only --format=just-symbols lib/libdxcompiler.so");
    assert_eq!(exports, "DxcCreateInstance\nDxcCreateInstance2\n");
    // Without a soname, the client would name the path that it was linked with.
    assert!(host.shell("readelf -d client").contains("[libdxcompiler.so]"));
}

#[test]
fn requests_for_dxil_go_to_dxc_and_never_to_hlslc() {
    let Some(host) = Host::with_client("dxil_client") else { return };
    let advice = host.shell("./client");
    assert!(advice.contains("lib/libdxcompiler_real.so`, or set HLSLC_DXC_LIBRARY"), "{advice}");

    // DXC's library has the same soname as ours.
    host.shell(
        r#"c++ -std=c++17 -shared -fPIC "$SOURCES/mock_dxc.cpp" -Wl,-soname,libdxcompiler.so -o mock.so"#,
    );
    assert_eq!(host.shell("HLSLC_DXC_LIBRARY=mock.so ./client"), FORWARDED);
    assert_eq!(host.shell("cp mock.so lib/libdxcompiler_real.so; ./client"), FORWARDED);
    assert!(host.shell("HLSLC_DXC_LIBRARY=gone.so ./client").contains("cannot use `gone.so`"));

    for setup in [
        "export HLSLC_DXC_LIBRARY=lib/libdxcompiler.so",
        r#"cp "$LIBRARY" lib/libdxcompiler_real.so"#,
    ] {
        assert!(host.shell(&format!("{setup}; ./client")).contains("it is hlslc's own library"));
    }
}

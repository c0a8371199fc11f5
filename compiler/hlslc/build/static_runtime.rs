//! Links the `hlslc` program statically where the system allows it.
//!
//! A build system starts the program once for each shader, and loading and relocating the shared C
//! and C++ runtimes takes longer than compiling a small shader. `RUSTFLAGS` could ask for the same,
//! but `cargo install` does not read a project's configuration. The library is not affected.
//!
//! `HLSLC_LINK=dynamic` turns this off, for packagers.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::variable;

/// Each library that rustc names, and the archives that replace it.
const C_RUNTIME: [(&str, &[&str]); 7] = [
    ("gcc_s", &["libgcc_eh.a", "libgcc.a"]),
    ("c", &["libc.a", "libgcc_eh.a", "libgcc.a"]),
    ("m", &["libm.a"]),
    ("dl", &["libdl.a"]),
    ("pthread", &["libpthread.a"]),
    ("rt", &["librt.a"]),
    ("util", &["libutil.a"]),
];
const CXX_RUNTIME: (&str, &[&str]) = ("stdc++", &["libstdc++.a"]);

pub(crate) fn link(has_cxx: bool) {
    println!("cargo::rerun-if-env-changed=HLSLC_LINK");
    let folder = PathBuf::from(variable("OUT_DIR")).join("static");
    if is_wanted() && redirect_libraries(&folder, has_cxx).is_some() {
        let flags = [format!("-L{}", folder.display()), "-static".into(), "-no-pie".into()];
        if probe_runs(&folder, &flags) == Some(true) {
            flags.iter().for_each(|flag| println!("cargo::rustc-link-arg-bins={flag}"));
        }
    }
}

fn is_wanted() -> bool {
    variable("TARGET").ends_with("-linux-gnu")
        && variable("TARGET") == variable("HOST")
        && variable("HLSLC_LINK") != "dynamic"
        && variable("CARGO_CFG_SANITIZE").is_empty()
        && !variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static")
}

/// rustc asks for the runtimes as shared libraries, whatever flags follow. The linker takes the
/// first file of each name on its path, so this fills `folder` with scripts that name the archives.
fn redirect_libraries(folder: &Path, has_cxx: bool) -> Option<()> {
    fs::create_dir_all(folder).ok()?;
    let cxx = has_cxx.then_some(CXX_RUNTIME);
    for (library, archives) in C_RUNTIME.into_iter().chain(cxx) {
        let paths: Vec<String> =
            archives.iter().map(|it| find_archive(it)).collect::<Option<_>>()?;
        let script = format!("GROUP(\"{}\")\n", paths.join("\" \""));
        fs::write(folder.join(format!("lib{library}.so")), script).ok()?;
    }
    Some(())
}

fn find_archive(name: &str) -> Option<String> {
    let linker = env::var("RUSTC_LINKER").unwrap_or_else(|_| "cc".to_owned());
    let output = Command::new(linker).arg(format!("-print-file-name={name}")).output().ok()?;
    let path = String::from_utf8(output.stdout).ok()?.trim().to_owned();
    Path::new(&path).is_absolute().then_some(path)
}

/// Whether a program that is linked with `flags` can start a thread and unwind, as hlslc must.
fn probe_runs(folder: &Path, flags: &[String]) -> Option<bool> {
    let (source, program) = (folder.join("probe.rs"), folder.join("probe"));
    let text = "fn main() { assert!(std::thread::spawn(|| panic!()).join().is_err()) }";
    fs::write(&source, text).ok()?;
    let mut rustc = Command::new(variable("RUSTC"));
    rustc.arg(&source).arg("-o").arg(&program);
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.args(variable("CARGO_ENCODED_RUSTFLAGS").split('\x1f').filter(|it| !it.is_empty()));
    rustc.args(flags.iter().map(|flag| format!("-Clink-arg={flag}")));
    let succeeds = |command: &mut Command| Some(command.output().ok()?.status.success());
    Some(succeeds(&mut rustc)? && succeeds(&mut Command::new(program))?)
}

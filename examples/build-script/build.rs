//! Compiles the shader, and tells Cargo to do so again when a file that it reads changes.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use hlslc::reflection::HostLanguage;
use hlslc::{Compiler, DiagnosticFormat, Options};

const SOURCE: &str = "shaders/fill.hlsl";

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::from_args(["-T", "cs_6_6", "-fspv-target-env=vulkan1.3"])?;
    let shader = Compiler::new().compile_file(SOURCE, &options)?;

    println!("cargo::rerun-if-changed={SOURCE}");
    for header in shader.included_files() {
        println!("cargo::rerun-if-changed={}", header.display());
    }
    for warning in shader.warnings() {
        for line in warning.render(DiagnosticFormat::Clang).lines() {
            println!("cargo::warning={line}");
        }
    }

    let folder = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(folder.join("fill.spv"), shader.to_bytes())?;
    fs::write(folder.join("fill.rs"), shader.reflection().host_structs(HostLanguage::Rust))?;
    Ok(())
}

//! The two modules of a kernel. They pass through files, so that the machine with the GPU needs no compiler.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use hlslc::{Options, Shader};

use crate::kernels::Kernel;

const SHADERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/shaders");

/// Where our module and that of the twin lie.
fn paths(name: &str, folder: &Path) -> [PathBuf; 2] {
    ["hlslc", "glslang"].map(|compiler| folder.join(format!("{name}.{compiler}.spv")))
}

pub fn write(kernel: &Kernel, folder: &Path) -> Result<()> {
    let name = kernel.name;
    let [ours, theirs] = paths(name, folder);
    fs::create_dir_all(folder)?;
    fs::write(ours, compile(kernel, &[])?.to_bytes())?;
    let twin = format!("{SHADERS}/{name}.comp");
    run(Command::new("glslang")
        .args(["--quiet", "--target-env", "vulkan1.3", &twin, "-o"])
        .arg(&theirs))?;
    run(Command::new("spirv-opt").arg("-O").arg(&theirs).arg("-o").arg(&theirs))
}

/// Our module, and that of the twin.
pub fn read(name: &str, folder: &Path) -> Result<[Vec<u32>; 2]> {
    let words = |path: PathBuf| -> Result<_> {
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
    };
    let [ours, theirs] = paths(name, folder).map(words);
    Ok([ours?, theirs?])
}

pub fn compile(kernel: &Kernel, flags: &[&str]) -> Result<Shader> {
    let args = [&["-T", "cs_6_6", "-fspv-target-env=vulkan1.3"], flags].concat();
    Ok(hlslc::compile(&format!("{}.hlsl", kernel.name), kernel.source, &Options::from_args(args)?)?)
}

fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

#[test]
fn every_kernel_compiles() -> Result<()> {
    crate::KERNELS.iter().try_for_each(|kernel| compile(kernel, &[]).map(drop))
}

//! The installed SPIRV-Tools, whose validator is newer and stricter than the one that hlslc links.

use std::io::Write;
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use hlslc::{Options, Shader};

/// The first release, as year and number, that knows descriptor heaps.
const OLDEST_RELEASE: (u32, u32) = (2026, 1);

/// The flag that tells `spirv-val` of each feature or extension for block layouts.
const LAYOUT_FLAGS: [(&str, &str); 4] = [
    ("VK_KHR_relaxed_block_layout", "--relax-block-layout"),
    ("uniformBufferStandardLayout", "--uniform-buffer-standard-layout"),
    ("scalarBlockLayout", "--scalar-block-layout"),
    ("workgroupMemoryExplicitLayoutScalarBlockLayout", "--workgroup-scalar-block-layout"),
];

/// Whether a recent release is on the `PATH`. The first call announces it if none is.
pub fn installed() -> bool {
    static INSTALLED: OnceLock<bool> = OnceLock::new();
    *INSTALLED.get_or_init(|| {
        let installed = release().is_some_and(|release| release >= OLDEST_RELEASE);
        if !installed {
            let (year, number) = OLDEST_RELEASE;
            let reason = format!("spirv-val {year}.{number} or later is not on the PATH");
            crate::announce_skip("goldens, and the stricter validation of all modules", &reason);
        }
        installed
    })
}

fn release() -> Option<(u32, u32)> {
    let output = Command::new("spirv-val").arg("--version").output().ok()?;
    let text = String::from_utf8_lossy(&output.stdout);
    let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty());
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}

/// Has `spirv-val` judge a module, if it is [`installed`], with only the block layouts that its
/// reflection asks for.
pub fn validate(shader: &Shader, options: &Options) -> Result<()> {
    if installed() {
        let environment =
            options.target_env.name().replace("universal", "spv").replace("spirv", "spv");
        let requirements = &shader.reflection().requirements;
        let asked = || requirements.features.iter().chain(&requirements.device_extensions);
        let layouts = LAYOUT_FLAGS.iter().filter(|(name, _)| asked().any(|it| it == name));
        let mut arguments = vec!["--target-env", &environment];
        arguments.extend(layouts.map(|(_, flag)| flag));
        run("spirv-val", &arguments, shader)?;
    }
    Ok(())
}

/// The text that `spirv-dis` makes of a module.
pub fn disassemble(shader: &Shader) -> Result<String> {
    run("spirv-dis", &["--no-indent"], shader)
}

fn run(program: &str, arguments: &[&str], shader: &Shader) -> Result<String> {
    let mut module = tempfile::NamedTempFile::new()?;
    module.write_all(&shader.to_bytes())?;
    let output = Command::new(program).args(arguments).arg(module.path()).output();
    let output = output.with_context(|| format!("cannot run {program}"))?;
    ensure!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

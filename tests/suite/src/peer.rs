//! Another compiler with DXC's command line, which `HLSLC_PEER` names, in the place of hlslc.
//!
//! Running the tests through it shows whether their expected values are also that compiler's.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};

pub struct Peer(OsString);

impl Peer {
    pub fn from_environment() -> Option<Peer> {
        env::var_os("HLSLC_PEER").map(Peer)
    }

    pub fn compile_file(
        &self,
        path: &Path,
        flags: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Result<Vec<u32>> {
        let module = tempfile::NamedTempFile::new()?;
        let mut command = Command::new(&self.0);
        // Cargo's library path would make DXC's program load hlslc's `dxcompiler`.
        command.env_remove("LD_LIBRARY_PATH");
        let output =
            command.arg("-spirv").args(flags).arg(path).arg("-Fo").arg(module.path()).output()?;
        let messages = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "the peer refuses this ({}): {messages}", output.status);
        Ok(bytemuck::pod_collect_to_vec(&fs::read(module.path())?))
    }

    pub fn compile(
        &self,
        source: &str,
        flags: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Result<Vec<u32>> {
        let file = tempfile::NamedTempFile::with_suffix(".hlsl")?;
        fs::write(file.path(), source)?;
        self.compile_file(file.path(), flags)
    }
}

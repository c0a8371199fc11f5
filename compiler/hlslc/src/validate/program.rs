//! The `spirv-val` on the PATH.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::process::{Command, Output};

use hlslc_options::Options;

use super::{BlockLayout, Verdict};

pub(super) fn judge(words: &[u32], options: &Options) -> Verdict {
    let module = match save(words) {
        Ok(module) => module,
        Err(error) => return Verdict::Unknown(format!("cannot write a temporary file: {error}")),
    };
    let output = match run(module, options) {
        Ok(output) if output.status.success() => return Verdict::Valid,
        Ok(output) => output,
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return Verdict::Unknown("`spirv-val` is not installed".to_owned());
        }
        Err(error) => return Verdict::Unknown(format!("cannot run `spirv-val`: {error}")),
    };
    let text = String::from_utf8_lossy(&output.stderr);
    // Only a complaint about the module has a position. Any other is about the flags.
    match text.trim_end().strip_prefix("error: line ") {
        Some(complaint) => Verdict::rejected(format!("instruction {complaint}")),
        None => {
            Verdict::Unknown(format!("`spirv-val` failed ({}): {}", output.status, text.trim()))
        }
    }
}

/// A file, unlike a pipe, cannot raise SIGPIPE in the host if the validator ends early. It has no
/// name, so a process that is killed leaves nothing behind.
fn save(words: &[u32]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(&words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>())?;
    file.rewind()?;
    Ok(file)
}

fn run(module: File, options: &Options) -> io::Result<Output> {
    let environment = options.target_env.name().replace("universal", "spv").replace("spirv", "spv");
    let layout = match BlockLayout::of(options) {
        BlockLayout::Standard => None,
        BlockLayout::Relaxed => Some("--relax-block-layout"),
        BlockLayout::Scalar => Some("--scalar-block-layout"),
    };
    Command::new("spirv-val")
        .args(["--target-env", &environment, "--max-id-bound", &options.max_id.to_string()])
        .args(layout)
        .arg("-")
        .stdin(module)
        .output()
}

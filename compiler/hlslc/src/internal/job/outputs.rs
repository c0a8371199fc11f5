//! The outputs that a job's flags ask for.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use hlslc_options::Invocation;

use super::{depfile, header};
use crate::reflection::HostLanguage;
use crate::{Error, Shader, codes, internal};

/// The path that stands for standard output, or standard input.
pub const STANDARD_STREAM: &str = "-";

/// What an output is. All but the module are UTF-8 text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The SPIR-V module, which every compilation gives.
    Module,
    /// The text of `-P`.
    Preprocessed,
    /// `-Fc`
    Disassembly,
    /// `-Fh`
    Header,
    /// `--reflect`
    Reflection,
    /// One for each `--host-types`, and then one for each `--host-structs`.
    HostCode,
    /// `--explain-layout`
    Explanation,
    /// `-M`, `-MD` or `-MF`
    Dependencies,
}

/// One thing that a job has made.
#[derive(Clone, Debug)]
pub struct Output {
    /// What it is.
    pub kind: Kind,
    /// The file that a flag names for it.
    pub path: Option<PathBuf>,
    /// Its contents.
    pub bytes: Vec<u8>,
}

impl Output {
    pub(crate) fn new(kind: Kind, path: Option<&PathBuf>, bytes: impl Into<Vec<u8>>) -> Output {
        Output { kind, path: path.cloned(), bytes: bytes.into() }
    }
}

/// The error of an output that cannot be made or written.
pub fn unwritable(path: &Path, reason: &dyn Display) -> Error {
    let message = format!("cannot write `{}`: {reason}", path.display());
    internal::error(&codes::UNWRITABLE_OUTPUT, message)
}

pub(super) fn of_shader(
    invocation: &Invocation,
    shader: &Shader,
    prints: bool,
) -> Result<Vec<Output>, Error> {
    let Invocation { options, outputs: paths, .. } = invocation;
    let mut outputs = Vec::new();
    if let Some(path) = &paths.assembly
        && (prints || path != Path::new(STANDARD_STREAM))
    {
        outputs.push(Output::new(Kind::Disassembly, Some(path), shader.disassemble()));
    }
    if let Some(path) = &paths.header {
        let default = header::default_variable(&options.entry_point);
        let variable = paths.header_variable.as_ref().unwrap_or(&default);
        let text = header::c_array(variable, &shader.to_bytes());
        outputs.push(Output::new(Kind::Header, Some(path), text));
    }
    if let Some(path) = &paths.reflection {
        outputs.push(Output::new(Kind::Reflection, Some(path), shader.reflection().to_json()));
    }
    for path in &paths.host_structs {
        let text = shader.reflection().host_structs(host_language(path)?);
        outputs.push(Output::new(Kind::HostCode, Some(path), text));
    }
    // Last, so that a build system that sees the module finds the others in place.
    outputs.push(Output::new(Kind::Module, paths.module.as_ref(), shader.to_bytes()));
    Ok(outputs)
}

/// The depfile, if one is wanted. A batch has no input of its own, and gives all as `headers`.
pub fn dependencies(invocation: &Invocation, headers: &[PathBuf]) -> Result<Option<Output>, Error> {
    let Invocation { input, outputs: paths, .. } = invocation;
    let Some(path) = &paths.dependencies else { return Ok(None) };
    let source = (input != STANDARD_STREAM && !input.is_empty()).then_some(Path::new(input));
    let rule = depfile::rule(main_output(invocation), source, headers, paths)
        .map_err(|name| unwritable(path, &format!("Make cannot read {name:?}")))?;
    Ok(Some(Output::new(Kind::Dependencies, Some(path), rule)))
}

/// The target of the depfile's rule. As in DXC, it is the input if no file is written.
fn main_output(invocation: &Invocation) -> &Path {
    let it = &invocation.outputs;
    let named = [&it.module, &it.header, &it.assembly, &it.preprocessed, &it.reflection];
    let mut files = named.into_iter().flatten().chain(&it.host_structs).chain(&it.host_types);
    let file = files.find(|path| *path != Path::new(STANDARD_STREAM));
    file.map_or(Path::new(&invocation.input), PathBuf::as_path)
}

fn host_language(path: &Path) -> Result<HostLanguage, Error> {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("rs") => Ok(HostLanguage::Rust),
        Some("h" | "hh" | "hpp" | "hxx" | "c" | "cpp") => Ok(HostLanguage::C),
        _ => Err(unwritable(path, &"host structs go into a `.rs` or a `.h` file")),
    }
}

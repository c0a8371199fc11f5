//! Compiles programs with their declarations in a header that another shader has had checked.

use std::path::Path;

use hlslc::internal::job::{Invocation, Job, Outcome};
use hlslc::{Compiler, Options, Stage};

use crate::campaign::Case;
use crate::device::{self, Failure};
use crate::print::{self, Parts};

const INCLUDE: &str = "#include \"declarations.hlsli\"\n";
const OTHER_SHADER: &str = "float4 other() : SV_Position { return OTHER; }\n";

/// Fails unless the module is the same with a shared header as without.
pub fn check(cases: &[Case], flags: &str) -> Result<(), Failure> {
    let programs = Vec::from_iter(cases.iter().map(|case| &case.program));
    let Parts { declarations, entry_points } = print::shader_in_parts(&programs);
    let header = declarations + &padding(&entry_points);
    let compiler = Compiler::with_includes(move |_: &Path| Ok(header.clone().into_bytes()));

    let mut options = Options::from_args(device::arguments(flags)).expect("the flags are valid");
    options.validate = false;
    let mut other = options.clone();
    other.profile.stage = Stage::Vertex;
    other.entry_point = "other".into();
    other.define("OTHER", "1");

    // A compiler's first job shares nothing. Its second checks the header, and its third goes on
    // there.
    let fresh = compile(&compiler, &entry_points, &options, false)?;
    compile(&compiler, OTHER_SHADER, &other, true)?;
    if compile(&compiler, &entry_points, &options, true)? != fresh {
        return Err(Failure::Sharing("the module differs when the header is shared".into()));
    }
    Ok(())
}

/// A header is shared only if it has 1,000 tokens and a third of the shader's. `rest` has no more
/// tokens than bytes, and each element here has two.
fn padding(rest: &str) -> String {
    format!("static const uint padding[] = {{ {} }};\n", "0,".repeat(500 + rest.len() / 4))
}

fn compile(
    compiler: &Compiler,
    code: &str,
    options: &Options,
    must_share: bool,
) -> Result<Vec<u32>, Failure> {
    let source = [INCLUDE, code].concat().into_bytes();
    let invocation = Invocation { options: options.clone(), ..Invocation::default() };
    let Outcome { shader, error, trace, .. } =
        Job::new(&invocation, "random.hlsl", source).run_on(compiler);
    if let Some(error) = error {
        return Err(Failure::Sharing(error.to_string()));
    }
    let is_shared = trace.times.iter().any(|&(stage, _)| stage == "preamble");
    if is_shared != must_share {
        let verb = if is_shared { "was" } else { "was not" };
        return Err(Failure::Sharing(format!("unexpectedly, the header {verb} shared")));
    }
    Ok(shader.expect("a job without an error has a shader").words().to_vec())
}

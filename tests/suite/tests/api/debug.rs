//! Source text that does not fit in one instruction.

use anyhow::Result;
use hlslc_suite::{compile, instructions};
use rspirv::spirv::Op;

/// The strings that end the instructions with one of `opcodes`, joined.
fn text(module: &[u32], opcodes: &[Op]) -> Result<String> {
    let found = instructions(module, opcodes)?;
    Ok(found
        .iter()
        .filter_map(|it| it.operands.last())
        .map(|it| it.unwrap_literal_string())
        .collect())
}

#[test]
fn long_text_is_embedded_whole() -> Result<()> {
    let source = format!(
        "// {}\n{}RWBuffer<uint> Out;\n[numthreads(1, 1, 1)] void main() {{ Out[0] = 1; }}\n",
        "é".repeat(140_000),
        "// a short line\n".repeat(10_000),
    );
    let module = compile(&source, "-T cs_6_6 -Zi")?;
    assert!(text(&module, &[Op::Source, Op::SourceContinued])? == source);
    let module = compile(&source, "-T cs_6_6 -fspv-debug=vulkan-with-source")?;
    assert!(text(&module, &[Op::String])?.contains(&source));
    Ok(())
}

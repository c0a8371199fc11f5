//! Source text that does not fit in one instruction.

use anyhow::Result;
use hlslc_suite::compile;

/// The strings of all instructions with one of these opcodes, each after so many other operands.
fn strings(module: &[u32], opcodes: &[(u32, usize)]) -> Vec<String> {
    let (mut rest, mut found) = (&module[5..], Vec::new());
    while let Some(&first) = rest.first() {
        let (instruction, after) = rest.split_at(first as usize >> 16);
        if let Some(&(_, skipped)) = opcodes.iter().find(|(opcode, _)| *opcode == first & 0xffff) {
            let bytes = instruction[1 + skipped..].iter().flat_map(|word| word.to_le_bytes());
            found.push(String::from_utf8(bytes.take_while(|&byte| byte != 0).collect()).unwrap());
        }
        rest = after;
    }
    found
}

#[test]
fn long_text_is_embedded_whole() -> Result<()> {
    const SOURCE: (u32, usize) = (3, 3);
    const SOURCE_CONTINUED: (u32, usize) = (2, 0);
    const STRING: (u32, usize) = (7, 1);
    let source = format!(
        "// {}\n{}RWBuffer<uint> Out;\n[numthreads(1, 1, 1)] void main() {{ Out[0] = 1; }}\n",
        "é".repeat(140_000),
        "// a short line\n".repeat(10_000),
    );
    let module = compile(&source, "-T cs_6_6 -Zi")?;
    assert!(strings(&module, &[SOURCE, SOURCE_CONTINUED]).concat() == source);
    let module = compile(&source, "-T cs_6_6 -fspv-debug=vulkan-with-source")?;
    assert!(strings(&module, &[STRING]).concat().contains(&source));
    Ok(())
}

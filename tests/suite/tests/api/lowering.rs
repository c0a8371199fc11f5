//! Inputs that are too long to keep as files.

use anyhow::Result;
use hlslc_suite::compile;

/// A shader that uses the last of `count` constants, each of which names the one before it twice.
fn chain_of_constants(count: u32) -> String {
    let links = (1..count).map(|n| format!("static const float2 c{n} = c{0} + c{0};\n", n - 1));
    format!(
        "static const float2 c0 = 1; {}
        RWBuffer<float2> Out;
        [numthreads(1, 1, 1)] void main() {{ Out[0] = c{}; }}",
        links.collect::<String>(),
        count - 1
    )
}

#[test]
fn constants_are_lowered_once_and_their_depth_is_limited() -> Result<()> {
    compile(&chain_of_constants(100), "-T cs_6_6")?;
    let error = compile(&chain_of_constants(600), "-T cs_6_6").unwrap_err();
    assert!(error.to_string().contains("E0701"), "{error}");
    Ok(())
}

//! Each pass is seen alone in a snapshot of the IR.

use std::fs;
use std::path::Path;

#[test]
fn every_pass_has_a_snapshot() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("ir/passes");
    for pass in hlslc::internal::pass_names() {
        let path = folder.join(pass.replace('-', "_")).with_extension("hlsl");
        let source = fs::read_to_string(&path).unwrap_or_default();
        let flag = format!("-fprint-ir={pass}");
        assert!(source.lines().any(|line| line.ends_with(&flag)), "{path:?} must run with {flag}");
    }
}

//! The header in the repository is the one that cbindgen makes of the sources.

use std::path::Path;

#[test]
fn the_header_is_current() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    let mut generated = Vec::new();
    builder.generate().unwrap().write(&mut generated);

    let header = root.join("include/hlslc.h");
    if std::fs::read(&header).unwrap_or_default() != generated {
        let fresh = Path::new(env!("CARGO_TARGET_TMPDIR")).join("hlslc.h");
        std::fs::write(&fresh, generated).unwrap();
        panic!("the header is stale: cp {} {}", fresh.display(), header.display());
    }
}

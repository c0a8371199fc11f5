#![no_main]

use hlslc::Options;
use hlslc_fuzz::{assert_not_internal, compiler};

// The flags are those of the source's first `RUN` line, as in the tests that seed the corpus.
libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    let text = String::from_utf8_lossy(source);
    let flags = text.lines().find_map(|line| line.strip_prefix("// RUN:")).unwrap_or_default();
    let flags =
        ["-T", "cs_6_6", "-fspv-target-env=vulkan1.3"].into_iter().chain(flags.split_whitespace());
    if let Ok(options) = Options::from_args(flags) {
        assert_not_internal(compiler(source).compile("self.hlsl", source, &options));
    }
});

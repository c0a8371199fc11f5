#![no_main]

use hlslc::Options;
use hlslc_fuzz::{assert_not_internal, compiler};

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    assert_not_internal(compiler(source).preprocess("self.hlsl", source, &Options::default()));
});

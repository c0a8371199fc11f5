#![no_main]

use hlslc::Options;
use hlslc_fuzz::{assert_not_internal, compiler, cross, mutate};

// The flags are those of the first `RUN` line, as in the tests that seed the corpus, and of all `FLAG` lines.
libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    let text = String::from_utf8_lossy(source);
    let run = text.lines().find_map(|line| Some(line.strip_prefix("// RUN")?.split_once(':')?.1));
    let added = text.lines().filter_map(|line| line.strip_prefix("// FLAG:"));
    let lines = ["-T cs_6_6 -fspv-target-env=vulkan1.3"].into_iter().chain(run).chain(added);
    if let Ok(options) = Options::from_args(lines.flat_map(str::split_whitespace)) {
        assert_not_internal(compiler(source).compile("self.hlsl", source, &options));
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate(data, size, max_size, seed)
});

libfuzzer_sys::fuzz_crossover!(|source: &[u8], donor: &[u8], out: &mut [u8], seed: u32| {
    cross(source, donor, out, seed)
});

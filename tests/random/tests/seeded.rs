//! The slice of the random programs that every test run takes.

use hlslc_random::{Calls, test_seeds};

const MODULES: u64 = 56;
const PROGRAMS_PER_MODULE: u64 = 4;

#[test]
fn random_programs_give_the_evaluators_results() {
    let Some(gpu) = hlslc_suite::gpu() else { return };
    for first in (0..MODULES).map(|module| module * PROGRAMS_PER_MODULE) {
        let seeds = first..first + PROGRAMS_PER_MODULE;
        if let Some(mut finding) = test_seeds(gpu, seeds, Calls::Kept).pop() {
            finding.shrink(gpu);
            panic!("seeds {:?}: {}\n{}", finding.seeds, finding.failure, finding.test_file());
        }
    }
}

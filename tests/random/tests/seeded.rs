//! The slice of the random programs that every test run takes.

use hlslc_random::{Calls, Checking, test_seeds};

const PROGRAMS_PER_MODULE: u64 = 4;

#[test]
fn random_programs_give_the_evaluators_results() {
    test_modules(56, Checking::Off);
}

#[test]
fn the_checks_change_no_result_and_report_nothing() {
    test_modules(10, Checking::Silent);
}

#[test]
fn each_planted_fault_that_runs_is_reported_at_its_line() {
    test_modules(3, Checking::Planted);
}

fn test_modules(count: u64, checking: Checking) {
    let Some(gpu) = hlslc_suite::gpu() else { return };
    for first in (0..count).map(|module| module * PROGRAMS_PER_MODULE) {
        let seeds = first..first + PROGRAMS_PER_MODULE;
        if let Some(mut finding) = test_seeds(gpu, seeds, Calls::Kept, checking).pop() {
            finding.shrink(gpu);
            panic!("seeds {:?}: {}\n{}", finding.seeds, finding.failure, finding.test_file());
        }
    }
}

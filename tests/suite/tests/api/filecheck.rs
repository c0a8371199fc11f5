//! The matcher of the goldens, which would pass anything if it were wrong.

const TEXT: &str = "%1 = OpLoad %a\n%12 = OpLoad %b\n%3 = OpIAdd %12  %1\nOpReturn\n";

fn holds(checks: &[&str]) -> bool {
    let source: String = checks.iter().map(|check| format!("// CHECK{check}\n")).collect();
    hlslc_suite::filecheck::check(&source, &["CHECK"], TEXT).is_ok()
}

#[test]
fn plain_checks_match_in_order() {
    assert!(holds(&[": OpLoad", ": OpIAdd %12 %1"]));
    assert!(!holds(&[": OpIAdd", ": OpLoad"]));
    assert!(holds(&["-COUNT-2: OpLoad"]));
    assert!(!holds(&["-COUNT-3: OpLoad"]));
}

#[test]
fn next_and_same_fix_the_line() {
    assert!(holds(&[": %b", "-NEXT: OpIAdd", "-SAME: %12"]));
    assert!(!holds(&[": %a", "-NEXT: OpIAdd"]));
    assert!(!holds(&[": %a", "-SAME: OpLoad"]));
}

#[test]
fn not_covers_the_text_between_matches() {
    assert!(holds(&[": %b", "-NOT: OpLoad"]));
    assert!(holds(&["-NOT: OpIAdd", ": %b"]));
    assert!(!holds(&[": %a", "-NOT: OpIAdd", ": OpReturn"]));
    assert!(!holds(&["-NOT: OpReturn"]));
    assert!(!holds(&["-NOT: %a", "-DAG: OpIAdd"]));
}

#[test]
fn dag_matches_in_any_order_without_overlap() {
    assert!(holds(&["-DAG: %b", "-DAG: %a", ": OpIAdd"]));
    assert!(!holds(&["-DAG: OpIAdd", "-DAG: %a", ": %b"]));
    assert!(!holds(&["-DAG: OpIAdd", "-DAG: OpIAdd"]));
}

#[test]
fn captures_are_matched_whole() {
    assert!(holds(&[": [[A:%[0-9]+]] = OpLoad %a", ": OpIAdd {{%\\d{2}}} [[A]]"]));
    assert!(!holds(&[": [[A:%[0-9]+]] = OpLoad %a", ": OpIAdd [[A]]"]));
}

#[test]
fn a_last_number_is_matched_whole() {
    assert!(holds(&[": OpIAdd %12"]));
    assert!(!holds(&[": OpIAdd %1"]));
    assert!(!holds(&["-NOT: OpIAdd %1"]));
}

#[test]
fn mistakes_in_checks_fail() {
    assert!(!holds(&["-NXT: OpLoad"]));
    assert!(!holds(&[":"]));
    assert!(!holds(&[]));
    assert!(!holds(&[": [[UNDEFINED]]"]));
}

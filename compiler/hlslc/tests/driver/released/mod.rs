//! What has been released, and so must keep working. These files are never regenerated: a release
//! may add to them, and a change that needs an edit here breaks users.

mod rust_api;

use hlslc::Options;
use serde_json::Value;

use crate::project::Project;

#[test]
fn each_flag_is_still_accepted() {
    let project = Project::with_shader();
    for flags in include_str!("flags.txt").lines() {
        project.hlslc(&format!("-T ps_6_6 a.hlsl {flags}")).succeeds();
    }
}

#[test]
fn a_reader_of_the_first_reflection_finds_all_that_it_knows() {
    let flags = ["-T", "lib_6_6", "-fspv-target-env=vulkan1.3"];
    let source = include_str!("reflection.hlsl");
    let shader = hlslc::compile("a.hlsl", source, &Options::from_args(flags).unwrap()).unwrap();
    let current = serde_json::from_str(&shader.reflection().to_json()).unwrap();
    assert_extends(&current, &serde_json::from_str(include_str!("reflection.json")).unwrap(), "");
    assert_eq!(serde_json::to_value(shader.reflection()).unwrap(), current);
}

#[test]
fn a_reader_of_the_first_diagnostics_finds_all_that_it_knows() {
    let project = Project::new(&[("a.hlsl", "\nstatic int n = absent;")]);
    let run = project.hlslc("-T lib_6_6 a.hlsl --diagnostic-format json").fails_with("absent");
    let first = serde_json::json!({
        "severity": "error", "code": "E0301", "flag": null, "related": [], "included_from": [],
        "location": { "file": "a.hlsl", "line": 2, "column": 16, "end_line": 2, "end_column": 22 },
    });
    let current: Value = serde_json::from_str(&run.stderr).unwrap();
    assert_extends(&current, &first, "");
    assert!(current["message"].is_string() && current["notes"].is_array());
}

/// `current` is `first`, except that its objects may have more fields.
fn assert_extends(current: &Value, first: &Value, path: &str) {
    match (current, first) {
        (Value::Object(current), Value::Object(first)) => {
            for (key, first) in first {
                let current = current.get(key).unwrap_or_else(|| panic!("{path}/{key} is gone"));
                assert_extends(current, first, &format!("{path}/{key}"));
            }
        }
        (Value::Array(current), Value::Array(first)) if current.len() == first.len() => {
            for (index, (current, first)) in current.iter().zip(first).enumerate() {
                assert_extends(current, first, &format!("{path}/{index}"));
            }
        }
        _ => assert_eq!(current, first, "{path}"),
    }
}

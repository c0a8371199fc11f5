//! Every request at every position of files that stop in the middle.

use std::fs;
use std::path::Path;

use lsp_client::{Value, probe_cut_file};

use crate::Session;

#[test]
fn cut_fixtures_cause_no_fault() {
    let mut session = Session::start(&[], Value::Null);
    let mut requests = 0;
    for name in ["macros", "signatures", "templates"] {
        let path =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/{name}.hlsl"));
        let text = fs::read_to_string(path).unwrap();
        let last_file = text.rsplit("\n//- ").next().unwrap().lines().skip(1);
        let code = Vec::from_iter(last_file.filter(|line| !line.starts_with("//"))).join("\n");
        let cuts = (1..code.len()).step_by(23);
        requests +=
            probe_cut_file(&mut session.client, &session.root.join("cut.hlsl"), &code, cuts);
    }
    assert!(requests > 5000, "{requests}");
}

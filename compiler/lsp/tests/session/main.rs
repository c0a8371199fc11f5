//! What takes several steps: edits, changes on the disk, commands, and clients that misbehave.

mod cut_files;

use std::fs;
use std::path::PathBuf;

use lsp_client::{Client, Value, json, path_of, uri_of};
use tempfile::TempDir;

struct Session {
    client: Client,
    root: PathBuf,
    _folder: TempDir,
}

impl Session {
    fn start(files: &[(&str, &str)], settings: Value) -> Session {
        let folder = tempfile::tempdir().unwrap();
        let root = dunce::canonicalize(folder.path()).unwrap();
        files.iter().for_each(|(name, text)| fs::write(root.join(name), text).unwrap());
        let client = Client::start(env!("CARGO_BIN_EXE_hlslc-lsp").as_ref(), &root, settings);
        Session { client, root, _folder: folder }
    }

    fn open(&mut self, name: &str) -> Vec<String> {
        self.client.open(&self.root.join(name));
        self.next_codes(name)
    }

    fn replace(&mut self, name: &str, old: &str, new: &str) {
        let path = self.root.join(name);
        let start = self.client.text(&path).find(old).unwrap();
        self.client.edit(&path, start..start + old.len(), new);
    }

    fn next_codes(&mut self, name: &str) -> Vec<String> {
        let diagnostics = self.client.diagnostics(&self.root.join(name));
        diagnostics.iter().map(|it| it["code"].as_str().unwrap_or("flags").to_owned()).collect()
    }

    fn hover(&mut self, name: &str, word: &str) -> String {
        let path = self.root.join(name);
        let at = self.client.at(&path, self.client.text(&path).find(word).unwrap());
        self.client.ask("textDocument/hover", at)["contents"]["value"].to_string()
    }

    fn command(&mut self, command: &str, name: &str, more: &[&str]) -> Result<Value, String> {
        let arguments = [&[&*uri_of(&self.root.join(name))], more]
            .concat()
            .into_iter()
            .map(Value::from)
            .collect::<Value>();
        let params = json!({ "command": command, "arguments": arguments });
        self.client.request("workspace/executeCommand", params).map_err(|error| error.message)
    }
}

const NONE: [&str; 0] = [];
const UNKNOWN_NAME: [&str; 1] = ["E0301"];
const USER: (&str, &str) =
    ("user.hlsl", "#include \"size.hlsli\"\nstatic const int twice = 2 * size;");
const SIZE: (&str, &str) = ("size.hlsli", "static const int size = 3;");

#[test]
fn an_unsaved_header_counts_until_it_is_closed() {
    let mut session = Session::start(&[USER, SIZE], Value::Null);
    assert_eq!(session.open("user.hlsl"), NONE);
    assert_eq!(session.open("size.hlsli"), NONE);
    assert_eq!(session.next_codes("user.hlsl"), NONE);
    session.replace("size.hlsli", "size", "other");
    assert_eq!(session.next_codes("user.hlsl"), UNKNOWN_NAME);

    session.client.take_shown();
    session.client.close(&session.root.join("size.hlsli"));
    assert_eq!(session.next_codes("size.hlsli"), NONE);
    assert_eq!(session.next_codes("user.hlsl"), NONE);
}

#[test]
fn files_that_change_on_the_disk_are_noticed_unasked() {
    let jobs = ("jobs.txt", "-T lib_6_6 -fsyntax-only -fspv-target-env=universal1.5 user.hlsl");
    let mut session = Session::start(&[USER, jobs], Value::Null);
    assert_eq!(session.open("user.hlsl")[0], "E0110");
    fs::write(session.root.join("size.hlsli"), "static const int size = SIZE;").unwrap();
    while session.next_codes("user.hlsl") != UNKNOWN_NAME {}
    fs::write(session.root.join("jobs.txt"), format!("{} -D SIZE=5", jobs.1)).unwrap();
    while session.next_codes("user.hlsl") != NONE {}
    assert!(session.hover("user.hlsl", "twice").contains("`10`"));
}

#[test]
fn a_header_moves_to_another_shader_when_its_own_drops_it() {
    let header = ("size.hlsli", "static const int size = SIZE;");
    let a = ("a.hlsl", "#define SIZE 1\n#include \"size.hlsli\"\n");
    let b = ("b.hlsl", "#define SIZE 2\n#include \"size.hlsli\"\n");
    let mut session = Session::start(&[header, a, b], Value::Null);
    session.open("b.hlsl");
    assert_eq!(session.open("size.hlsli"), NONE);
    assert!(session.hover("size.hlsli", "size").contains("`2`"), "an open shader comes first");
    session.replace("b.hlsl", "#include", "//");
    session
        .client
        .message("hlslc/variant", |it| it["variant"].as_str().unwrap().starts_with("a.hlsl"));
    assert!(session.hover("size.hlsli", "size").contains("`1`"));
}

#[test]
fn the_user_picks_a_variant_and_sees_its_module() {
    let jobs = ("jobs.txt", "-T ps_6_0 -D N=11 a.hlsl\n-T ps_6_0 -D N=22 a.hlsl\n-T ps_6_0 a.hlsl");
    let mut session =
        Session::start(&[jobs, ("a.hlsl", "int main() : SV_Target { return N; }")], Value::Null);
    assert_eq!(session.open("a.hlsl"), NONE);
    session.command("hlslc.pickVariant", "a.hlsl", &[]).unwrap();
    let (id, question) = session.client.message("window/showMessageRequest", |_| true);
    session.client.reply(id.unwrap(), question["actions"][1].clone());
    session.client.message("hlslc/variant", |it| it["variant"] == "a.hlsl -T ps_6_0 -D N=22");

    session.command("hlslc.showSpirv", "a.hlsl", &[]).unwrap();
    let listing =
        path_of(session.client.message("window/showDocument", |_| true).1["uri"].as_str().unwrap());
    let text = fs::read_to_string(&listing).unwrap();
    assert!(text.contains("OpEntryPoint Fragment") && text.contains(" 22\n"), "{text}");

    // An editor that cannot ask gets the next.
    session.command("hlslc.pickVariant", "a.hlsl", &[]).unwrap();
    let (id, _) = session.client.message("window/showMessageRequest", |_| true);
    session.client.send(lsp_server::Response::new_err(id.unwrap(), -32601, String::new()));
    session.client.message("hlslc/variant", |it| it["variant"] == "a.hlsl -T ps_6_0");
    assert!(session.command("hlslc.pickVariant", "a.hlsl", &["a.hlsl -T vs_6_0"]).is_err());
    session.command("hlslc.pickVariant", "a.hlsl", &["a.hlsl -T ps_6_0 -D N=11"]).unwrap();
    assert!(session.hover("a.hlsl", "N;").contains("#define N 11"));
    session.command("hlslc.pickVariant", "a.hlsl", &["a.hlsl -T ps_6_0"]).unwrap();
    let refusal = session.command("hlslc.showSpirv", "a.hlsl", &[]).unwrap_err();
    assert!(refusal.contains("undeclared identifier `N`"), "{refusal}");
    assert!(session.client.shut_down().success());
    assert!(!listing.exists());
}

#[test]
fn settings_add_flags_and_name_the_job_list() {
    let files = [
        ("a.hlsl", "int main() : SV_Target { return A + B; }"),
        ("my.shaders", "a.hlsl -D A\n--nonsense"),
    ];
    let mut session =
        Session::start(&files, json!({ "jobLists": ["my.shaders"], "flags": ["-T", "ps_6_0"] }));
    assert_eq!(session.open("a.hlsl"), UNKNOWN_NAME);
    let shown = session.client.take_shown().concat();
    assert!(shown.contains("my.shaders, line 2: unknown flag"), "{shown}");
    let settings =
        json!({ "hlslc": { "jobLists": ["my.shaders"], "flags": ["-T", "ps_6_0", "-DB"] } });
    session.client.notify("workspace/didChangeConfiguration", json!({ "settings": settings }));
    assert_eq!(session.next_codes("a.hlsl"), NONE);
}

#[test]
fn a_damaged_configuration_is_reported_in_the_file_that_it_is_for() {
    for config in ["{ \"root\": ", "{ \"hlsl.additionalArguments\": [\"-nonsense\"] }"] {
        let mut session =
            Session::start(&[("shadertoolsconfig.json", config), USER, SIZE], Value::Null);
        assert_eq!(session.open("user.hlsl"), ["flags"]);
        assert!(session.hover("user.hlsl", "twice").contains("`6`"));
    }
}

#[test]
fn text_is_taken_as_editors_send_it() {
    let mut session = Session::start(&[], Value::Null);
    let texts = ["\u{feff}int a = x;\r\n", "//\r/* é😀 */ int a = x;", "//\r\n\r\n\tint a = x;"];
    for (text, (line, character)) in texts.into_iter().zip([(0, 9), (1, 18), (2, 9)]) {
        let uri = format!("untitled:Untitled-{line}");
        let document = json!({ "uri": uri, "languageId": "hlsl", "version": 1, "text": text });
        session.client.notify("textDocument/didOpen", json!({ "textDocument": document }));
        let (_, published) =
            session.client.message("textDocument/publishDiagnostics", |it| it["uri"] == uri);
        assert_eq!(
            published["diagnostics"][0]["range"]["start"],
            json!({ "line": line, "character": character })
        );
    }
}

#[cfg(unix)]
#[test]
fn a_file_is_one_under_all_its_paths() {
    let mut session = Session::start(&[USER, ("real.hlsli", SIZE.1)], Value::Null);
    std::os::unix::fs::symlink("real.hlsli", session.root.join("size.hlsli")).unwrap();
    session.client.open_with(&session.root.join("real.hlsli"), "static const int size = 4;".into());
    assert!(session.hover("user.hlsl", "twice").contains("`8`"));
}

#[test]
fn bad_requests_get_errors_and_the_server_goes_on() {
    let mut session = Session::start(&[USER, SIZE], Value::Null);
    let (client, user) = (&mut session.client, session.root.join("user.hlsl"));
    let far = json!({ "line": 1 << 30, "character": u32::MAX });
    let at = |uri: &str| json!({ "textDocument": { "uri": uri }, "position": far });
    assert_eq!(client.request("no/method", json!({})).unwrap_err().code, -32601);
    assert_eq!(client.request("textDocument/hover", json!([1])).unwrap_err().code, -32602);
    assert_eq!(
        client.request("textDocument/hover", at("file:///no/file")).unwrap_err().code,
        -32803
    );
    assert_eq!(client.request("textDocument/hover", at(&uri_of(&user))).unwrap(), Value::Null);
    client.notify("textDocument/didChange", json!({ "textDocument": 1 }));
    client.notify("$/cancelRequest", json!({ "id": 999 }));
    assert!(session.hover("user.hlsl", "twice").contains("`6`"));
    assert!(session.client.shut_down().success());
}

/// A long file makes the server keep what comes before the edit.
#[test]
fn edits_anywhere_give_what_a_new_server_gives() {
    let function =
        |n: usize| format!("float f{n}(float x) {{ float2 y = x; return y.x + {n}.0; }}\n");
    let text = String::from_iter((0..200).map(function));
    let mut session = Session::start(&[("a.hlsl", &text)], Value::Null);
    let path = session.root.join("a.hlsl");
    session.open("a.hlsl");
    let edits = [
        ("+ 150.0", "+ f149(y)"),
        ("+ 190.0", "+ f191(x)"),
        ("+ 60.0", "+ ;"),
        ("f191(x)", "1"),
        ("+ ;", "+ 1;"),
        ("f149(float", "g(float"),
    ];
    for (old, new) in edits {
        session.replace("a.hlsl", old, new);
        let errors = |client: &mut Client| {
            Vec::from_iter(client.diagnostics(&path).into_iter().filter(|it| it["severity"] == 1))
        };
        let mut fresh =
            Client::start(env!("CARGO_BIN_EXE_hlslc-lsp").as_ref(), &session.root, Value::Null);
        fresh.open_with(&path, session.client.text(&path));
        assert_eq!(errors(&mut session.client), errors(&mut fresh), "{new}");
        let classes = |client: &mut Client| {
            Vec::from_iter(client.semantic_tokens(&path).into_iter().map(|it| (it.range, it.class)))
        };
        assert!(classes(&mut session.client) == classes(&mut fresh), "{new}");
    }
}

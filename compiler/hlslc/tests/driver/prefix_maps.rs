//! `-fdebug-prefix-map` and `-ffile-prefix-map`.

use hlslc::Options;

use crate::project::Project;

const SOURCE: &str = r#"#include <first.hlsli>
#include SECOND
[numthreads(1, 1, 1)] void main(uint id : SV_DispatchThreadID) { store(id); log(); }
"#;

/// Compiles by absolute paths in a new folder, which `map` renames. Returns the module and its
/// reflection. `through_text` compiles the output of `-P`.
fn build(flags: &str, map: &str, through_text: bool) -> (Vec<u8>, String) {
    let project = Project::new(&[
        ("src/a.hlsl", SOURCE),
        ("lib/first.hlsli", "RWStructuredBuffer<uint> Out;\nvoid store(uint i) { Out[i] = 1; }"),
        ("second.hlsli", "void log() { printf(__FILE__); printf(__BASE_FILE__); }"),
    ]);
    let root = project.path("").display().to_string();
    let run = |args: &str| {
        let paths = format!("'-I{root}lib' -I '{root}' '-DSECOND=\"{root}second.hlsli\"'");
        let target = "-T cs_6_6 -fspv-target-env=vulkan1.3";
        project.hlslc(&format!("{target} {flags} {paths} '{map}={root}=' {args}")).succeeds();
    };
    let mut source = format!("'{root}src/a.hlsl'");
    if through_text {
        run(&format!("{source} -P -Fi a.i"));
        source = format!("'{root}a.i'");
    }
    run(&format!("{source} -Fo a.spv --reflect a.json"));
    (project.bytes("a.spv"), project.text("a.json"))
}

fn holds(module: &[u8], text: &str) -> bool {
    String::from_utf8_lossy(module).contains(text)
}

#[test]
fn two_checkouts_give_one_module() {
    let kinds =
        ["", "-Zi", "-fspv-debug=vulkan", "-fspv-debug=vulkan-with-source", "-fsanitize=all"];
    for (flags, through_text) in kinds.iter().flat_map(|flags| [(flags, false), (flags, true)]) {
        let [first, second] = [(); 2].map(|()| build(flags, "-ffile-prefix-map", through_text));
        assert!(first == second, "{flags}, through text: {through_text}");
    }
    let (module, _) = build("-Zi", "-ffile-prefix-map", false);
    assert!(holds(&module, "lib/first.hlsli\0"));
    assert!(holds(&module, "-Zi -Ilib -I . -DSECOND=\"second.hlsli\"\0"));
}

#[test]
fn only_the_file_map_reaches_macros() {
    let [first, second] = [(); 2].map(|()| build("", "-fdebug-prefix-map", false));
    assert!(first != second);
}

#[test]
fn the_last_prefix_that_fits_holds() {
    for (path, maps, expected) in [
        ("/src/a.hlsl", &["/src=/x", "/s=/y", "/other=/z"][..], "/yrc/a.hlsl"),
        ("/a=b/a.hlsl", &["/a=b=."], "./a.hlsl"),
        ("a.hlsl", &["=/src/"], "/src/a.hlsl"),
        (r"C:\Game\shaders\a.hlsl", &["c:/game=."], "./shaders/a.hlsl"),
        ("C:/Game/a.hlsl", &[r"C:\Game\=D:\src\"], "D:/src/a.hlsl"),
        (r"C:\Game\a.hlsl", &[r"D:\Game=."], r"C:\Game\a.hlsl"),
        ("/é/a.hlsl", &["/e=."], "/é/a.hlsl"),
    ] {
        let maps = maps.iter().map(|map| format!("-fdebug-prefix-map={map}"));
        // `-Zi` comes last, and must not undo them.
        let options = Options::from_args(maps.chain(["-Tps_6_0".into(), "-Zi".into()])).unwrap();
        let shader = hlslc::compile(path, crate::project::SHADER, &options).unwrap();
        assert!(holds(&shader.to_bytes(), &format!("\0{expected}\0")), "{expected}");
    }
}

#[test]
fn a_job_list_may_have_the_paths_of_windows() {
    let job = r"-T ps_6_0 -Zi src\ui\a.hlsl -fdebug-prefix-map=src\ui=menu -Fo a.spv";
    let project = Project::new(&[("src/ui/a.hlsl", crate::project::SHADER), ("jobs", job)]);
    project.hlslc("--batch jobs").succeeds();
    assert!(holds(&project.bytes("a.spv"), "menu/a.hlsl\0"));
}

#[test]
fn a_map_needs_both_prefixes() {
    Project::with_shader()
        .hlslc("-T ps_6_0 a.hlsl -fdebug-prefix-map=/src")
        .fails_with("`old=new`");
}

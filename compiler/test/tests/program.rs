//! The program, as its users meet it.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use regex::Regex;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_hlslc-test");
const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");

const MIXED: &str = r#"
[test] void passes() { assert(1 + 1 == 2); }
namespace wide {
[test] [numthreads(8, 1, 1)] void fails(uint id : SV_GroupIndex) { assert(id != 5, "thread %u", id); }
}
[test] void passes_too() {}
"#;

/// A temporary folder of sources.
struct Project(TempDir);

struct Run {
    status: Option<i32>,
    /// Standard output and then standard error, without what differs between runs and machines.
    text: String,
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Project {
        let folder = TempDir::new().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Project(folder)
    }

    fn command(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command
    }

    /// Runs the program on the device of the other tests, unless `args` name one. A busy machine
    /// must not fail a test, so the time limit is long.
    fn run(&self, args: &[&str]) -> Run {
        let device = env::var("SHADER_RUN_DEVICE").unwrap_or_default();
        Run::of(self.command(PROGRAM, &["--device", &device, "--timeout=900"]).args(args))
    }
}

impl Run {
    fn of(command: &mut Command) -> Run {
        let output = command.output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        Run { status: output.status.code(), text: steady(&text) }
    }

    #[track_caller]
    fn ends_with(self, status: i32, excerpt: &str) -> String {
        assert!(
            self.status == Some(status) && self.text.contains(excerpt),
            "{:?}\n{}",
            self.status,
            self.text
        );
        self.text
    }
}

fn steady(text: &str) -> String {
    let varying = [
        (r"(running .*) on .*", "$1 on DEVICE"),
        (r"in \d+\.\d+s", "in TIME"),
        ("0x[0-9a-f]{5,}", "ADDRESS"),
    ];
    let replace = |text: String, (pattern, by)| {
        Regex::new(pattern).unwrap().replace_all(&text, by).into_owned()
    };
    varying.into_iter().fold(text.to_owned(), replace)
}

fn lacks_device() -> bool {
    hlslc_suite::gpu().is_none()
}

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(PACKAGE).join(path)).unwrap()
}

#[test]
fn the_tests_of_span_pass() {
    if lacks_device() {
        return;
    }
    let project = Project::new(&[("span.hlsl", &read("tests/span.hlsl"))]);
    let validate = hlslc_suite::has_validation_layer().then_some("--validate");
    project
        .run(&Vec::from_iter(validate.into_iter().chain(["span.hlsl"])))
        .ends_with(0, "ok. 8 passed");
}

#[test]
fn span_asserts_its_bounds() {
    if lacks_device() {
        return;
    }
    let project = Project::new(&[("a.hlsl", &read("tests/span_misuse.hlsl"))]);
    let text = project.run(&["a.hlsl"]).ends_with(1, "0 passed; 7 failed");
    let is_kept = |line: &&str| line.starts_with("----") || line.starts_with("error[E0901]");
    insta::assert_snapshot!(Vec::from_iter(text.lines().filter(is_kept)).join("\n"));
}

#[test]
fn the_manual_shows_what_its_tests_print() {
    if lacks_device() {
        return;
    }
    let manual = read("../../docs/finding-bugs.md");
    let block = |start: &str, mark: &str| {
        let mut blocks = manual.split("```").filter_map(|it| it.strip_prefix(start));
        blocks.find(|it| it.contains(mark)).unwrap().to_owned()
    };
    let project = Project::new(&[("list.hlsl", &block("hlsl\n", "[test]"))]);
    project.run(&["list.hlsl"]).ends_with(1, &steady(&block("text\n", "test result")));
}

#[test]
fn each_file_has_its_own_results() {
    if lacks_device() {
        return;
    }
    let warns = "uint cut() { return uint2(1, 2); }\n[test] void a() { cut(); }\n[test] void b() { cut(); }";
    let files = [
        ("mixed.hlsl", MIXED),
        ("warns.hlsl", warns),
        ("none.hlsl", ""),
        ("bad.hlsl", "int a = b;"),
    ];
    let run = Project::new(&files).run(&files.map(|(name, _)| name));
    insta::assert_snapshot!(run.ends_with(1, "3 of 4 files FAILED"));
}

#[test]
fn filters_choose_tests_by_name() {
    let project = Project::new(&[("a.hlsl", MIXED)]);
    let list =
        |args: &[&str]| project.run(&[&["--list", "a.hlsl"], args].concat()).ends_with(0, "");
    assert_eq!(list(&[]), "passes: test\nwide::fails: test\npasses_too: test\n");
    assert_eq!(
        list(&["--filter", "too", "--filter=wide::"]),
        "wide::fails: test\npasses_too: test\n"
    );
    assert_eq!(list(&["--filter", "passes", "--exact"]), "passes: test\n");
    if lacks_device() {
        return;
    }
    project
        .run(&["a.hlsl", "--filter", "pass"])
        .ends_with(0, "ok. 2 passed; 0 failed; 1 filtered out");
    project.run(&["a.hlsl", "--filter", "typo"]).ends_with(1, "no test matches `--filter`");
}

#[test]
fn junit_keeps_a_users_text_as_text() {
    if lacks_device() {
        return;
    }
    let source = "[test] void passes() {}\n\
        [test] void fails() { assert(false, \"</failure> & \\\"]]>\\x01\u{ffff}é\"); }\n\
        RWBuffer<uint> bound; [test] void broken() { bound[0] = 1; }";
    let project = Project::new(&[("a&'b.hlsl", source)]);
    project.run(&["a&'b.hlsl", "missing.hlsl", "--junit", "out.xml"]).ends_with(1, "2 of 2 files");
    let xml = fs::read_to_string(project.0.path().join("out.xml")).unwrap();
    let document = roxmltree::Document::parse(&xml).unwrap();
    let counts =
        ["tests", "failures", "errors"].map(|it| document.root_element().attribute(it).unwrap());
    assert_eq!(counts, ["4", "1", "2"]);
    let cases = Vec::from_iter(document.descendants().filter(|it| it.has_tag_name("testcase")));
    let place = ["classname", "name", "line"].map(|it| cases[1].attribute(it).unwrap());
    assert_eq!(place, ["a&'b.hlsl", "fails", "2"]);
    let [passed, failed, broken, unread] = [0, 1, 2, 3].map(|it| cases[it].first_element_child());
    assert_eq!(passed, None);
    let message = "error[E0901]: assertion failed: </failure> & \"]]>\u{fffd}é";
    assert_eq!(failed.unwrap().attribute("message"), Some(message));
    assert!(failed.unwrap().text().unwrap().contains("2 │ [test] void fails()"));
    assert!(broken.unwrap().text().unwrap().contains("uses `bound`, but tests have no resources"));
    assert!(unread.unwrap().text().unwrap().contains("cannot read `missing.hlsl`"));
}

#[test]
fn memory_is_as_large_as_the_flag_says() {
    if lacks_device() {
        return;
    }
    let source = "[test] void large() { vk::test::allocate<uint>(500000)[499999] = 1; }";
    let project = Project::new(&[("a.hlsl", source)]);
    project.run(&["a.hlsl", "--memory", "1"]).ends_with(1, "a test has 1 MiB");
    project.run(&["a.hlsl", "--memory", "2"]).ends_with(0, "1 passed");
}

/// A GPU may not recover from these shaders, so only the software driver gets them.
#[test]
fn a_crash_or_a_stall_of_the_driver_fails_only_its_test() {
    if !hlslc_suite::gpu().is_some_and(|gpu| gpu.name().contains("llvmpipe")) {
        return;
    }
    let source = "
        // Inline SPIR-V, which no check looks into.
        typedef vk::SpirvType<32, 8, 8, vk::Literal<vk::integral_constant<uint, 5349> >, uint> Raw;
        [[vk::ext_instruction(120)]] Raw pointer(uint64_t address);
        [[vk::ext_instruction(62)]]
        void store(Raw at, uint value, [[vk::ext_literal]] uint access, [[vk::ext_literal]] uint alignment);
        [test] void crashes() { assert(vk::test::allocate<uint>(1) != nullptr); store(pointer(16), 1, 2, 4); }
        [test] void passes() {}
        // The store is skipped, so the loop never ends.
        [test] void stalls(uint id : SV_GroupIndex) { uint done[1] = {0}; while (!done[0]) done[id + 1] = 1; }";
    let project = Project::new(&[("a.hlsl", source)]);
    let run =
        |args: &[&str]| project.run(&[&["a.hlsl", "--device=llvmpipe", "-j", "1"], args].concat());
    let text = run(&["--filter=crashes", "--filter=passes"]).ends_with(1, "process crashed");
    assert!(text.contains("test crashes ... FAILED\ntest passes ... ok"), "{text}");
    // The limit grows until the shader has had time to start.
    let stall = |seconds: u32| {
        run(&["--filter=stalls", &format!("--timeout={seconds}")])
            .ends_with(1, &format!("did not end within {seconds} s"))
    };
    assert!([1, 4, 16, 64].into_iter().any(|it| stall(it).contains("index 1 is out of range")));
}

#[test]
fn without_a_device_it_says_how_to_get_one() {
    let project = Project::new(&[("a.hlsl", MIXED)]);
    let mut without_driver = project.command(PROGRAM, &["a.hlsl"]);
    Run::of(
        without_driver
            .env("VK_DRIVER_FILES", "missing.json")
            .env("VK_ICD_FILENAMES", "missing.json"),
    )
    .ends_with(1, "apt install");
    project.run(&["a.hlsl", "--device", "no such name"]).ends_with(1, "there is no Vulkan device");
}

#[test]
fn a_wrong_command_line_is_an_error() {
    let project = Project::new(&[("a.hlsl", MIXED), ("none.hlsl", "void f() {}")]);
    let cases: [(&[&str], &str); 9] = [
        (&[], "no file to test"),
        (&["none.hlsl"], "`none.hlsl` has no `[test]` function"),
        (&["a.hlsl", "--filter"], "`--filter` needs a value"),
        (&["a.hlsl", "--timeout", "soon"], "takes a number, not `soon`"),
        (&["a.hlsl", "--timeout", "nan"], "more than 0 seconds"),
        (&["a.hlsl", "--memory", "5000"], "from 1 to 1024 MiB"),
        (&["a.hlsl", "-Fo", "a.spv"], "an output of the compiler"),
        (&["a.hlsl", "-P"], "an output of the compiler"),
        (&["a.hlsl", "-bogus"], "unknown flag"),
    ];
    for (args, message) in cases {
        project.run(args).ends_with(1, message);
    }
    project.run(&["--help"]).ends_with(0, "usage: hlslc-test");
    project.run(&["--version"]).ends_with(0, hlslc::VERSION);
}

#[cfg(unix)]
#[test]
fn ctest_runs_the_tests_of_a_project() {
    if Command::new("ctest").arg("--version").output().is_err() {
        return hlslc_suite::announce_skip("the test of hlslc_add_test", "CMake is not installed");
    }
    if lacks_device() {
        return;
    }
    let lists = format!(
        "cmake_minimum_required(VERSION 3.21)
        project(game NONE)
        enable_testing()
        include([[{PACKAGE}/../hlslc/cmake/HlslcShaders.cmake]])
        hlslc_add_test(right SOURCES \"a b.hlsl\" DEFINES ANSWER=42 INCLUDE_DIRECTORIES . FLAGS -O0)
        hlslc_add_test(wrong SOURCES \"a b.hlsl\" DEFINES ANSWER=41 INCLUDE_DIRECTORIES .)"
    );
    let test = "[test] void answers() { assert(ANSWER == 42, \"got %d\", ANSWER); }";
    let files =
        [("CMakeLists.txt", &*lists), ("a b.hlsl", "#include <c.hlsli>"), ("c.hlsli", test)];
    let project = Project::new(&files);
    let program = format!("-DHLSLC_TEST_EXECUTABLE={PROGRAM}");
    Run::of(&mut project.command("cmake", &["-S.", "-Bbuild", &program])).ends_with(0, "");
    let ctest =
        |name| Run::of(&mut project.command("ctest", &["--test-dir", "build", "-V", "-R", name]));
    ctest("right").ends_with(0, "test answers ... ok");
    ctest("wrong").ends_with(8, "assertion failed: got 41");
}

//! Build systems compile a shader again exactly when a file that it reads has changed.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::project::{HLSLC, Project, Run, SHADER, installed, modified};

const SOURCE: &str = "#include \"first.hlsli\"\nfloat4 main() : SV_Target { return VALUE; }";

/// A shader whose innermost header has the path `header`, within the include folder `my lib`.
fn shader_project(header: &str) -> Project {
    Project::new(&[
        ("my shader.hlsl", SOURCE),
        ("first.hlsli", &format!("#include <{header}>")),
        (&format!("my lib/{header}"), "#define VALUE 1"),
        ("my lib/unused.hlsli", ""),
    ])
}

/// Rewrites `path` until the file system's clock has moved past `built`.
fn edit(path: &Path, text: &str, built: SystemTime) {
    fs::write(path, text).unwrap();
    while modified(path) <= built {
        std::thread::sleep(Duration::from_millis(5));
        File::options().write(true).open(path).unwrap().set_modified(SystemTime::now()).unwrap();
    }
}

#[track_caller]
fn check_rebuilds(used: &Path, unused: &Path, output: &Path, build: impl Fn() -> Run) {
    build().succeeds();
    let (first_module, first_time) = (fs::read(output).unwrap(), modified(output));
    edit(unused, "// changed", first_time);
    build().succeeds();
    assert_eq!(modified(output), first_time, "rebuilt for a header that it does not use");

    edit(used, "#define VALUE 2", first_time);
    build().succeeds();
    assert_ne!(fs::read(output).unwrap(), first_module, "not rebuilt for a header that it uses");
    let second_time = modified(output);
    build().succeeds();
    assert_eq!(modified(output), second_time, "rebuilt for nothing");
}

fn check_project(project: &Project, header: &str, output: &str, build: impl Fn() -> Run) {
    let [used, unused] = [header, "unused.hlsli"].map(|name| project.path("my lib").join(name));
    check_rebuilds(&used, &unused, &project.path(output), build);
}

#[test]
fn make() {
    if installed(&["make"]) {
        let project = shader_project("a $b #c.hlsli");
        let command = format!("'{HLSLC}' -T ps_6_0 -I 'my lib' 'my shader.hlsl' -Fo '$@' -MF deps");
        project.write("Makefile", format!("my\\ out.spv:\n\t{command}\n-include deps\n"));
        check_project(&project, "a $b #c.hlsli", "my out.spv", || project.run("make", ""));
    }
}

#[test]
fn ninja() {
    if installed(&["ninja"]) {
        let project = shader_project("a $b #c.hlsli");
        let rules = format!(
            "rule hlsl\n  command = '{HLSLC}' -T ps_6_0 -I 'my lib' $in -Fo $out -MF deps\n  \
             depfile = deps\n  deps = gcc\nbuild my$ out.spv: hlsl my$ shader.hlsl\n"
        );
        project.write("build.ninja", rules);
        check_project(&project, "a $b #c.hlsli", "my out.spv", || project.run("ninja", ""));
    }
}

#[test]
fn make_reads_the_characters_that_mean_something_to_it() {
    if !installed(&["make"]) {
        return;
    }
    for odd in ["=", "a=", "a+=", "a;", "a|", "a%", "a:", "a\\#"] {
        let [source, header, output] = ["hlsl", "h", "spv"].map(|it| format!("{odd}b.{it}"));
        let (folder, header) = (format!("{odd}lib"), header.replace('\\', ""));
        let used = format!("{folder}/{header}");
        let text = SOURCE.replace("first.hlsli", &header);
        let project = Project::new(&[(&source, &text), (&used, "#define VALUE 1"), ("unused", "")]);
        let flags = format!("-T ps_6_0 -I '{folder}' '{source}' -Fo '{output}' -MF deps -MP");
        project.write("flags", flags);
        let rules = format!("%.spv:\n\t'{HLSLC}' @flags\n-include deps\n");
        project.write("Makefile", rules);
        project.hlslc("@flags").succeeds();
        // A target with `%` is never the default goal.
        let goal = if odd.contains('%') { output.as_str() } else { "" };
        let build = || project.run("make", goal);
        let [used, unused, output] = [&*used, "unused", &output].map(|it| project.path(it));
        check_rebuilds(&used, &unused, &output, build);

        fs::remove_file(used).unwrap();
        project.write(&source, SHADER);
        build().succeeds();
    }
}

#[test]
fn ninja_reads_an_equals_sign_in_both_formats() {
    if !installed(&["ninja"]) {
        return;
    }
    for (flags, setting) in [("", "deps = gcc"), ("--depfile-format ninja", "")] {
        let project = shader_project("a=b.hlsli");
        project.write("c=d.hlsl", SOURCE);
        let rules = format!(
            "rule hlsl\n  command = '{HLSLC}' -T ps_6_0 -I 'my lib' $in -Fo $out -MF deps {flags}\n  \
             depfile = deps\n  {setting}\nbuild e=f.spv: hlsl c=d.hlsl\n"
        );
        project.write("build.ninja", rules);
        check_project(&project, "a=b.hlsli", "e=f.spv", || project.run("ninja", ""));
    }
}

/// Sets up the folder `build` for a project of `commands`.
fn configure(project: &Project, generator: &str, commands: &str) {
    let lists = format!(
        "cmake_minimum_required(VERSION 3.21)
        project(game LANGUAGES NONE)
        include([[{}/cmake/HlslcShaders.cmake]])
        {commands}",
        env!("CARGO_MANIFEST_DIR")
    );
    project.write("CMakeLists.txt", lists);
    let flags = format!("-G '{generator}' -B build '-DHLSLC_EXECUTABLE={HLSLC}'");
    project.run("cmake", &flags).succeeds();
}

#[test]
fn cmake() {
    if !installed(&["cmake", "ninja", "make"]) {
        return;
    }
    let commands = "hlslc_add_shader(shaders SOURCE \"my shader.hlsl\" PROFILE ps_6_0 OUTPUT \"spirv/my out.spv\"
            ENTRY shade DEFINES main=shade INCLUDE_DIRECTORIES \"my lib\" FLAGS -WX)";
    for generator in ["Ninja", "Unix Makefiles"] {
        let project = shader_project("a b.hlsli");
        configure(&project, generator, commands);
        let build = || project.run("cmake", "--build build");
        check_project(&project, "a b.hlsli", "build/spirv/my out.spv", build);
    }
}

#[test]
fn cmake_gathers_shaders_into_a_batch() {
    if !installed(&["cmake", "ninja", "make"]) {
        return;
    }
    let commands = "hlslc_add_shader(shaders BATCH SOURCE \"my shader.hlsl\" PROFILE ps_6_0 OUTPUT \"it's/my out.spv\"
            INCLUDE_DIRECTORIES \"my lib\")
        hlslc_add_shader(shaders SOURCE b.hlsl PROFILE ps_6_0 OUTPUT b{FOG}/{N}.spv
            PERMUTE FOG=,1 \"N=1,max(2,3)\" FLAGS --reflect b{FOG}/{N}.json)
        add_custom_command(OUTPUT packed COMMAND \"${CMAKE_COMMAND}\" -E copy b/1.spv packed
            DEPENDS \"${CMAKE_CURRENT_BINARY_DIR}/b/1.spv\")
        add_custom_target(pack ALL DEPENDS packed)
        add_dependencies(pack shaders)";
    for generator in ["Ninja", "Unix Makefiles"] {
        let project = shader_project("a b.hlsli");
        project.write("b.hlsl", SHADER.replace('1', "N"));
        configure(&project, generator, commands);
        let build = || project.run("cmake", "--build build");
        check_project(&project, "a b.hlsli", "build/it's/my out.spv", build);
        assert_ne!(project.bytes("build/b1/max(2,3).spv"), project.bytes("build/packed"));

        let packed = modified(&project.path("build/packed"));
        build().succeeds();
        assert_eq!(modified(&project.path("build/packed")), packed, "rebuilt for nothing");
        edit(&project.path("b.hlsl"), &SHADER.replace('1', "N + 1"), packed);
        build().succeeds();
        assert_eq!(project.bytes("build/packed"), project.bytes("build/b/1.spv"));
    }
}

#[test]
fn cmake_brings_a_changed_struct_to_the_host_in_one_build() {
    if !installed(&["cmake", "ninja", "make", "cc"]) {
        return;
    }
    let commands = "enable_language(C)
        add_executable(game structs.c types.c)
        target_include_directories(game PRIVATE \"${CMAKE_CURRENT_BINARY_DIR}/made\")
        hlslc_add_shader(game SOURCE a.hlsl PROFILE ps_6_0 OUTPUT a.spv FLAGS --host-structs made/structs.h)
        hlslc_add_host_types(types SOURCES \"my node.hlsli\" a.hlsl OUTPUT made/types.h)
        add_dependencies(game types)";
    let shader = "#include \"my node.hlsli\"\nStructuredBuffer<Node> nodes;\n".to_owned() + SHADER;
    for generator in ["Ninja", "Unix Makefiles"] {
        let project = Project::new(&[
            ("a.hlsl", &shader),
            ("my node.hlsli", "struct Node { float a; };"),
            (
                "structs.c",
                "#include \"structs.h\"\nint other(void); int main(void) { return sizeof(Node) + other(); }",
            ),
            ("types.c", "#include \"types.h\"\nint other(void) { return 10 * sizeof(Node); }"),
        ]);
        configure(&project, generator, commands);
        let (game, build) = (project.path("build/game"), || project.run("cmake", "--build build"));
        build().succeeds();
        assert_eq!(project.run(&game, "").status, Some(44));

        edit(&project.path("my node.hlsli"), "struct Node { float a, b; };", modified(&game));
        build().succeeds();
        assert_eq!(project.run(&game, "").status, Some(88), "{generator}");
        let built = modified(&game);
        build().succeeds();
        assert_eq!(modified(&game), built, "rebuilt for nothing");
    }
}

/// Builds a copy of the example outside the checkout, where it has no C++ compiler.
#[test]
#[ignore = "builds the whole compiler a second time"]
fn cargo_build_script() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let project = Project::new(&[("shaders/unused.hlsli", "")]);
    for name in
        ["Cargo.toml", "build.rs", "src/main.rs", "shaders/fill.hlsl", "shaders/value.hlsli"]
    {
        let text = fs::read_to_string(root.join("examples/build-script").join(name)).unwrap();
        project.write(name, text.replace("../..", &root.display().to_string().replace('\\', "/")));
    }
    fs::copy(root.join("Cargo.lock"), project.path("Cargo.lock")).unwrap();
    let cargo = |args: &str| {
        let mut command = project.command(env!("CARGO"), args);
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("build-script");
        Run::of(command.env("CARGO_TARGET_DIR", target).env("CXX", "no-such-compiler"))
    };

    let messages = cargo("build --offline --message-format=json").succeeds().stdout;
    let messages = messages.lines().map(|line| serde_json::from_str(line).unwrap());
    let mut folders =
        messages.filter_map(|it: serde_json::Value| Some(it["out_dir"].as_str()?.to_owned()));
    let output = Path::new(&folders.next_back().unwrap()).join("fill.spv");
    let [used, unused] = ["value", "unused"].map(|it| project.path(format!("shaders/{it}.hlsli")));
    check_rebuilds(&used, &unused, &output, || cargo("build --offline"));
    assert!(cargo("run --offline").succeeds().stdout.contains("bytes of SPIR-V"));
}

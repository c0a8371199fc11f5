//! Holds the manual to the product.

use std::fs;
use std::path::{Path, PathBuf};

use hlslc::internal::Policy;
use hlslc::internal::job::{Invocation, Job};
use hlslc::{Compiler, Options};
use hlslc_suite::spirv_tools;
use walkdir::WalkDir;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The files with this extension in a folder of the project, and their texts.
fn files(folder: &str, extension: &str) -> Vec<(PathBuf, String)> {
    let entries = WalkDir::new(Path::new(ROOT).join(folder)).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.unwrap().into_path());
    let wanted = paths.filter(|path| path.extension().is_some_and(|found| found == extension));
    wanted.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn pages() -> Vec<(PathBuf, String)> {
    [files("docs", "md"), files("README.md", "md")].concat()
}

/// The code blocks of a page that are in `language`.
fn blocks<'a>(text: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    let fenced = text.split("```").skip(1).step_by(2);
    fenced.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// The source and the flags that compile a shader of the manual. One that names no profile in a
/// `// Flags:` line gets the profile that its `main` implies, and an empty `main` if it has none.
fn complete(shader: &str) -> (String, String) {
    let flags = shader.lines().find_map(|line| line.strip_prefix("// Flags: ")).unwrap_or("");
    let mut source = shader.to_owned();
    if flags.contains("-T ") {
        return (source, flags.to_owned());
    }
    if !source.contains(" main(") {
        source += "[numthreads(1, 1, 1)] void main() {}";
    }
    let profile = if source.contains("numthreads") { "cs_6_6" } else { "ps_6_6" };
    (source, format!("-T {profile} {flags}"))
}

#[test]
fn every_shader_in_the_manual_compiles() {
    let mut count = 0;
    for (page, text) in pages() {
        for shader in blocks(&text, "hlsl") {
            let (source, flags) = complete(shader);
            let flags = format!("-fspv-target-env=vulkan1.3 -I include {flags}");
            if let Err(error) = hlslc_suite::compile(&source, &flags) {
                panic!("{}: {error}", page.display());
            }
            count += 1;
        }
    }
    assert!(count >= 8, "only {count} shaders were found");
}

/// One side of a diff: all but the lines that start with `other_side`, without their marks.
fn side_of(diff: &str, other_side: char) -> String {
    let lines = diff.split_inclusive('\n').filter(|line| !line.starts_with(other_side));
    lines.map(|line| &line[1..]).collect()
}

/// The different codes of a shader's errors and warnings. A module is validated.
fn codes_of(shader: &str) -> Vec<String> {
    let (source, flags) = complete(shader);
    let options = Options::from_args(flags.split_whitespace()).unwrap();
    let result = hlslc::compile("example.hlsl", &source, &options);
    let diagnostics = match &result {
        Ok(shader) => {
            spirv_tools::validate(shader, &options).unwrap();
            shader.warnings()
        }
        Err(error) => error.diagnostics(),
    };
    // Whether a validator is installed is no property of the example.
    let of_source = diagnostics.iter().filter(|it| it.code != "W0001");
    let mut codes: Vec<_> = of_source.map(|it| it.code.to_string()).collect();
    codes.dedup();
    codes
}

#[test]
fn each_example_of_an_error_gives_its_code_and_its_fix_gives_none() {
    let page = &files("docs/errors.md", "md")[0].1;
    let examples: Vec<_> = page.split("\n### ").skip(1).collect();
    assert!(examples.len() >= 70, "only {} examples were found", examples.len());
    for example in examples {
        let code = example.lines().next().unwrap();
        let diff = blocks(example, "diff").next().unwrap_or_else(|| panic!("{code} has no diff"));
        assert_eq!(codes_of(&side_of(diff, '+')), [code], "the example of {code}");
        assert_eq!(codes_of(&side_of(diff, '-')), [""; 0], "the fix of {code}");
    }
}

fn has_anchor(page: &Path, anchor: &str) -> bool {
    let text = fs::read_to_string(page).unwrap().to_lowercase();
    let is_dropped = |letter: char| !letter.is_alphanumeric() && !"- ".contains(letter);
    let mut headings = text.lines().filter(|line| line.starts_with('#'));
    headings.any(|heading| heading.replace(is_dropped, "").trim().replace(' ', "-") == anchor)
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    for (page, text) in pages() {
        let prose: String = text.split('`').step_by(2).collect();
        for link in prose.split("](").skip(1).filter(|link| !link.starts_with("http")) {
            let link = link.split(')').next().unwrap();
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_found = target.exists() && (anchor.is_empty() || has_anchor(&target, anchor));
            assert!(is_found, "{} links to {link}", page.display());
        }
    }
}

#[test]
fn the_readme_lists_every_page() {
    let readme = &files("README.md", "md")[0].1;
    for (page, _) in files("docs", "md") {
        let link = format!("(docs/{})", page.file_name().unwrap().display());
        assert!(readme.contains(&link), "the README lacks {link}");
    }
}

#[test]
fn the_errors_page_has_exactly_the_codes_that_exist() {
    let mut codes = hlslc::internal::all_codes();
    codes.sort_by_key(|code| code.id);
    let page = &files("docs/errors.md", "md")[0].1;
    let rows = codes.iter().map(|code| {
        let has_example = page.contains(&format!("\n### {}\n", code.id));
        let link = format!("[{}](#{})", code.id, code.id.to_lowercase());
        let id = if has_example { &link } else { code.id };
        let summary = code.summary.replace('|', "\\|");
        match code.flag {
            None => format!("| {id} | {summary} |"),
            Some(flag) => format!(
                "| {id} | `{flag}` | {}{} | {summary} |",
                if code.on_by_default { "on" } else { "off" },
                if code.policy.contains(Policy::SPARED) { ", spared" } else { "" }
            ),
        }
    });
    let starts = ["| E0", "| W0", "| [E0", "| [W0"];
    let listed = page.lines().filter(|line| starts.iter().any(|start| line.starts_with(start)));
    assert_eq!(listed.collect::<Vec<_>>(), rows.collect::<Vec<_>>());
}

#[test]
fn every_code_has_a_test() {
    let snapshots = ["compiler", "grammar", "tests"].map(|folder| files(folder, "snap")).concat();
    let tests = [snapshots, files("tests/suite/warnings", "hlsl")].concat();
    let is_shown = |id: &str| tests.iter().any(|(_, text)| text.contains(id));
    let codes = hlslc::internal::all_codes().into_iter().map(|code| code.id);
    assert_eq!(codes.filter(|id| !is_shown(id)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_architecture_page_shows_the_ir_that_its_shader_gives() {
    let (_, page) = &files("docs/architecture.md", "md")[0];
    let shader = blocks(page, "hlsl").next().unwrap();
    for pass in ["lower", "specialize", "implied-modes"] {
        let (flag, language) = (format!("-fprint-ir={pass}"), format!("ir {pass}"));
        let invocation = Invocation::for_source("a.hlsl", &["-T", "cs_6_6", &flag]).unwrap();
        let job = Job::new(&invocation, "a.hlsl", shader.as_bytes().to_vec());
        let printed = job.run_on(&Compiler::new()).trace.ir_text;
        for excerpt in blocks(page, &language).next().unwrap().split("...\n") {
            assert!(printed.contains(excerpt), "after {pass}, there is no\n{excerpt}in\n{printed}");
        }
    }
}

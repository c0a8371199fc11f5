//! Holds the manual to the product.

use std::fs;
use std::path::{Path, PathBuf};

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

#[test]
fn every_shader_in_the_manual_compiles() {
    let mut count = 0;
    for (page, text) in pages() {
        for block in text.split("```hlsl\n").skip(1) {
            let source = block.split("```").next().unwrap();
            let (profile, entry) = match (source.contains(" main("), source.contains("numthreads"))
            {
                (true, true) => ("cs_6_6", ""),
                (true, false) => ("ps_6_6", ""),
                (false, _) => ("cs_6_6", "[numthreads(1, 1, 1)] void main() {}"),
            };
            let flags = format!("-T {profile} -fspv-target-env=vulkan1.3 -I include");
            if let Err(error) = hlslc_suite::compile(&format!("{source}{entry}"), &flags) {
                panic!("{}: {error}", page.display());
            }
            count += 1;
        }
    }
    assert!(count >= 8, "only {count} shaders were found");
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
    let rows = codes.iter().map(|code| {
        let (id, summary) = (code.id, code.summary.replace('|', "\\|"));
        match code.flag {
            None => format!("| {id} | {summary} |"),
            Some(flag) => format!(
                "| {id} | `{flag}` | {} | {summary} |",
                if code.on_by_default { "on" } else { "off" }
            ),
        }
    });
    let page = &files("docs/errors.md", "md")[0].1;
    let listed = page.lines().filter(|line| line.starts_with("| E0") || line.starts_with("| W0"));
    assert_eq!(listed.collect::<Vec<_>>(), rows.collect::<Vec<_>>());
}

#[test]
fn every_code_has_a_snapshot() {
    let snapshots = ["compiler", "grammar", "tests"].map(|folder| files(folder, "snap")).concat();
    let is_shown = |id: &str| snapshots.iter().any(|(_, text)| text.contains(id));
    let codes = hlslc::internal::all_codes().into_iter().map(|code| code.id);
    assert_eq!(codes.filter(|id| !is_shown(id)).collect::<Vec<_>>(), [""; 0]);
}

//! Whether the server knows every name of a shader, and shows no error where the build has none.

use std::ops::Range;
use std::path::Path;

use anyhow::{Result, ensure};
use lsp_client::Client;

use super::Project;

pub(super) fn run(project: &Project, shader: &str) -> Result<()> {
    let mut client = project.start_server();
    let mut errors = 0;
    for job in &project.jobs {
        let path = project.folder.join(&job.source);
        client.open(&path);
        for error in client.diagnostics(&path).iter().filter(|it| it["severity"] == 1) {
            println!("{}: {}", job.source, error["message"]);
            errors += 1;
        }
        client.close(&path);
    }
    println!("{errors} errors in {} jobs", project.jobs.len());

    let files = project.files_of(project.job(shader)?)?;
    client.open(&files[0]);
    let mut tally = Tally::default();
    files.iter().for_each(|file| tally.add(&mut client, file));
    let Tally { defined, built_in, unknown } = tally;
    println!(
        "In {} files, {defined} names have a definition, {built_in} are built in and {unknown} are unknown",
        files.len()
    );
    ensure!(errors + unknown == 0, "the server falls short");
    Ok(())
}

#[derive(Default)]
struct Tally {
    defined: usize,
    built_in: usize,
    unknown: usize,
}

impl Tally {
    fn add(&mut self, client: &mut Client, file: &Path) {
        let (text, tokens) = (client.text(file), client.semantic_tokens(file));
        for name in names_in(&text) {
            let token = tokens[..tokens.partition_point(|it| it.range.start <= name.start)].last();
            let token = token.filter(|it| it.range.contains(&name.start));
            let is_built_in = token.is_some_and(|it| {
                it.class == "keyword" || it.modifiers.iter().any(|it| it == "defaultLibrary")
            });
            let mut has_definition = || {
                client.ask("textDocument/definition", client.at(file, name.start))[0].is_object()
            };
            match token {
                Some(it) if it.class == "comment" => {}
                _ if is_built_in => self.built_in += 1,
                // Without a token, a definition would be no more than a guess by the name.
                Some(_) if has_definition() => self.defined += 1,
                _ => {
                    let line = text[..name.start].matches('\n').count() + 1;
                    println!("{}:{line}: {}", file.display(), &text[name]);
                    self.unknown += 1;
                }
            }
        }
    }
}

/// The names outside comments, strings and directives.
pub(super) fn names_in(text: &str) -> Vec<Range<usize>> {
    let is_letter = |it: char| it.is_alphanumeric() || it == '_';
    let (mut names, mut offset) = (Vec::new(), 0);
    while let Some(first) = text[offset..].chars().next() {
        let rest = &text[offset..];
        let ends_line = |&(at, _): &(usize, _)| !rest[..at].trim_end_matches('\r').ends_with('\\');
        let length = match first {
            _ if first == '#' || rest.starts_with("//") => {
                rest.match_indices('\n').find(ends_line).map(|it| it.0)
            }
            _ if rest.starts_with("/*") => rest.find("*/").map(|end| end + 2),
            '"' => rest[1..].find('"').map(|end| end + 2),
            '0'..='9' => rest.find(|it| !is_letter(it) && it != '.'),
            _ if is_letter(first) => {
                let length = rest.find(|it| !is_letter(it)).unwrap_or(rest.len());
                names.push(offset..offset + length);
                Some(length)
            }
            _ => Some(first.len_utf8()),
        };
        offset += length.unwrap_or(rest.len());
    }
    names
}

//! What each marker demands.

use std::ops::Range;
use std::path::Path;

use lsp_client::{Client, Value, json, path_of, position_of, range_of, uri_of};

use crate::fixture::{Fixture, Marker, Shader};

pub struct Checks<'a> {
    pub client: Client,
    pub fixture: &'a Fixture,
    pub failures: Vec<String>,
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn sorted(words: impl IntoIterator<Item = String>) -> String {
    let mut words = Vec::from_iter(words);
    words.sort();
    if words.is_empty() { "none".to_owned() } else { words.join(" ") }
}

impl Checks<'_> {
    /// Only this file is open meanwhile.
    pub fn check_file(&mut self, Shader { path, is_unfinished }: &Shader) {
        self.client.open(path);
        let (source, mut diagnostics) = (self.client.text(path), self.client.diagnostics(path));
        for marker in self.fixture.markers.iter().filter(|it| it.path == *path) {
            let (found, is_right) = match &*marker.word {
                label if label.starts_with('@') => continue,
                "error" | "warning" => {
                    let is_it = |it: &mut Value| range_of(&source, &it["range"]) == marker.range;
                    let found = diagnostics.extract_if(.., is_it).next();
                    has_parts(
                        found.map_or("none".into(), |it| self.describe_diagnostic(path, it)),
                        &format!("{} {}", marker.word, marker.rest),
                    )
                }
                _ => self.check(marker),
            };
            if !is_right {
                let Marker { line, word, rest, .. } = marker;
                self.failures
                    .push(format!("line {line}: expected {word} {rest}, found:\n{found}\n"));
            }
        }
        let unexpected = diagnostics.iter().filter(|_| !is_unfinished);
        self.failures
            .extend(unexpected.map(|it| format!("{}: no marker for {it}", path.display())));
        self.client.close(path);
    }

    fn check(&mut self, marker: &Marker) -> (String, bool) {
        let (path, rest) = (&marker.path, &*marker.rest);
        let mut at = self.client.at(path, marker.range.start);
        let is_set = |found: String, wanted: &str| {
            let is_right = found == sorted(wanted.split(' ').map(str::to_owned));
            (found, is_right)
        };
        match &*marker.word {
            method @ ("definition" | "declaration" | "references") => {
                at["context"] = json!({ "includeDeclaration": true });
                let answer = self.client.ask(&format!("textDocument/{method}"), at);
                is_set(
                    sorted(
                        list(&answer).iter().map(|it| self.label(text(&it["uri"]), &it["range"])),
                    ),
                    rest,
                )
            }
            "highlights" => {
                let answer = self.client.ask("textDocument/documentHighlight", at);
                is_set(
                    sorted(list(&answer).iter().map(|it| self.label(&uri_of(path), &it["range"]))),
                    rest,
                )
            }
            "rename" => {
                let (new, wanted) = rest.split_once(' ').unwrap();
                let found = self.rename(at, new);
                if wanted.contains(['|', ':']) {
                    has_parts(found, wanted)
                } else {
                    is_set(found, wanted)
                }
            }
            "hover" => {
                let answer = self.client.ask("textDocument/hover", at);
                has_parts(answer["contents"]["value"].as_str().unwrap_or("none").to_owned(), rest)
            }
            "complete" => {
                let answer = self.client.ask("textDocument/completion", at);
                let labels =
                    Vec::from_iter(list(&answer["items"]).iter().map(|it| text(&it["label"])));
                let holds = |word: &str| match word.split_at(1) {
                    _ if word == "none" => labels.is_empty(),
                    ("!", word) => !labels.contains(&word),
                    ("=", word) => labels.first() == Some(&word),
                    _ => labels.contains(&word),
                };
                (labels.join(" "), rest.split(' ').all(holds))
            }
            "signature" => {
                has_parts(signature(&self.client.ask("textDocument/signatureHelp", at)), rest)
            }
            "token" => {
                let tokens = self.client.semantic_tokens(path).into_iter();
                let here = tokens.filter(|it| it.range == marker.range);
                is_set(sorted(here.flat_map(|it| [it.class].into_iter().chain(it.modifiers))), rest)
            }
            "hint" => {
                let source = self.client.text(path);
                at["range"] = json!({ "start": position_of(&source, 0), "end": position_of(&source, source.len()) });
                let hints = self.client.ask("textDocument/inlayHint", at);
                let here = list(&hints)
                    .iter()
                    .filter(|it| it["position"] == position_of(&source, marker.range.end));
                let found = sorted(here.map(|it| text(&it["label"]).to_owned()));
                (found.clone(), found == rest)
            }
            "symbol" => {
                let symbols = self.client.ask("textDocument/documentSymbol", at);
                is_set(
                    symbol_at(&symbols, &self.client.text(path), &marker.range)
                        .unwrap_or("none".into()),
                    rest,
                )
            }
            "search" => {
                let answer = self.client.ask("workspace/symbol", json!({ "query": rest }));
                let best = &answer[0]["location"];
                let is_here = best["uri"] == uri_of(path)
                    && range_of(&self.client.text(path), &best["range"]) == marker.range;
                (answer.to_string(), is_here)
            }
            "variants" => {
                let answer = self.client.ask("hlslc/variants", json!({ "uri": uri_of(path) }));
                let labels = Vec::from_iter(list(&answer["variants"]).iter().map(text));
                (labels.join(" | "), labels.join(" | ") == rest && answer["active"] == labels[0])
            }
            other => panic!("`{other}` is no marker"),
        }
    }

    fn label(&self, uri: &str, range: &Value) -> String {
        let path = path_of(uri);
        self.fixture.label_at(&path, &range_of(&self.client.text(&path), range))
    }

    /// The labels of the edits and any warning, or else the refusal.
    fn rename(&mut self, mut at: Value, new: &str) -> String {
        at["newName"] = new.into();
        let answer = match self.client.request("textDocument/rename", at) {
            Ok(answer) => answer,
            Err(error) => return format!("refused: {}", error.message),
        };
        let files = answer["changes"].as_object().unwrap().iter();
        let edits = files.flat_map(|(uri, edits)| list(edits).iter().map(move |edit| (uri, edit)));
        let labels = sorted(edits.map(|(uri, edit)| {
            assert_eq!(edit["newText"], new);
            self.label(uri, &edit["range"])
        }));
        self.client.take_shown().iter().fold(labels, |found, it| format!("{found} warns: {it}"))
    }

    fn describe_diagnostic(&mut self, path: &Path, diagnostic: Value) -> String {
        let severity = if diagnostic["severity"] == 1 { "error" } else { "warning" };
        let mut found =
            format!("{severity} {} {}", text(&diagnostic["code"]), text(&diagnostic["message"]));
        for related in list(&diagnostic["relatedInformation"]).iter().map(|it| &it["location"]) {
            found += &format!(" related: {}", self.label(text(&related["uri"]), &related["range"]));
        }
        let context = json!({ "diagnostics": [diagnostic], "only": ["quickfix"] });
        let params = json!({ "textDocument": { "uri": uri_of(path) }, "range": diagnostic["range"], "context": context });
        for action in list(&self.client.ask("textDocument/codeAction", params)) {
            let (source, edits) =
                (self.client.text(path), &action["edit"]["changes"][uri_of(path)]);
            let fixed = lsp_client::apply_edits(&source, edits);
            let line = edits[0]["range"]["start"]["line"].as_u64().unwrap() as usize;
            found += &format!(" fix: {}", fixed.lines().nth(line).unwrap().trim());
        }
        found
    }
}

/// Whether `found` has each part of `wanted`, and none that starts with `!`. Spaces are not counted.
fn has_parts(found: String, wanted: &str) -> (String, bool) {
    let squeezed = Vec::from_iter(found.split_whitespace()).join(" ");
    let holds = |part: &str| {
        part.strip_prefix('!').map_or(squeezed.contains(part), |it| !squeezed.contains(it))
    };
    let is_right = wanted.split(" | ").all(holds);
    (found, is_right)
}

/// The active signature with its active parameter in guillemets, and how many there are.
fn signature(help: &Value) -> String {
    let Some(index) = help["activeSignature"].as_u64() else { return "none".to_owned() };
    let active = &help["signatures"][index as usize];
    let mut label = text(&active["label"]).to_owned();
    let parameter =
        &active["parameters"][help["activeParameter"].as_u64().unwrap() as usize]["label"];
    for (end, sign) in list(parameter).iter().rev().zip(['»', '«']) {
        label.insert(end.as_u64().unwrap() as usize, sign);
    }
    format!(
        "{label} of {} {}",
        list(&help["signatures"]).len(),
        text(&active["documentation"]["value"])
    )
}

/// Such as `Light/color`.
fn symbol_at(symbols: &Value, source: &str, name: &Range<usize>) -> Option<String> {
    let mut around =
        list(symbols).iter().filter(|it| range_of(source, &it["range"]).contains(&name.start));
    around.find_map(|symbol| match range_of(source, &symbol["selectionRange"]) == *name {
        true => Some(text(&symbol["name"]).to_owned()),
        false => Some(format!(
            "{}/{}",
            text(&symbol["name"]),
            symbol_at(&symbol["children"], source, name)?
        )),
    })
}

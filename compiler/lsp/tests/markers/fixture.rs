//! Splits a fixture into its files, and finds their markers.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// A comment such as `//  ^^^ hover float x`, which is about the last line that is no marker.
pub struct Marker {
    pub path: PathBuf,
    pub range: Range<usize>,
    pub word: String,
    pub rest: String,
    /// In the fixture.
    pub line: usize,
}

pub struct Shader {
    pub path: PathBuf,
    /// Whether it may have errors that no marker names.
    pub is_unfinished: bool,
}

#[derive(Default)]
pub struct Fixture {
    pub shaders: Vec<Shader>,
    pub markers: Vec<Marker>,
}

impl Fixture {
    /// A line `//- NAME` starts a file. What comes before the first is a description.
    pub fn write(text: &str, root: &Path) -> Fixture {
        let text = text.replace("\r\n", "\n");
        let mut fixture = Fixture::default();
        let mut parts = text.split("\n//- ");
        let mut line = parts.next().unwrap().lines().count() + 1;
        for part in parts {
            let (head, body) = part.split_once('\n').unwrap_or((part, ""));
            let name = head.trim_end_matches(" unfinished");
            let path = name.split('/').fold(root.to_owned(), |path, part| path.join(part));
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(&path, body.replace("$ROOT", &root.to_str().unwrap().replace('\\', "/")))
                .unwrap();
            fixture.add_markers(&path, body, line + 1);
            line += part.matches('\n').count() + 1;
            if !name.ends_with(".json") && !name.ends_with(".txt") && !name.ends_with(".rsp") {
                fixture.shaders.push(Shader { path, is_unfinished: name != head });
            }
        }
        fixture
    }

    fn add_markers(&mut self, path: &Path, body: &str, first_line: usize) {
        let (mut offset, mut subject) = (0, (0, ""));
        for (line, text) in (first_line + 1..).zip(body.split_inclusive('\n')) {
            let comment = text.trim_start().strip_prefix("//").map(str::trim);
            if let Some(carets) = comment.filter(|it| it.starts_with('^')) {
                let words = carets.trim_start_matches('^');
                let column = text.find('^').unwrap();
                let [start, end] = [column, column + carets.len() - words.len()].map(|column| {
                    subject.0 + subject.1.chars().take(column).map(char::len_utf8).sum::<usize>()
                });
                let (word, rest) = words.trim().split_once(' ').unwrap_or((words.trim(), ""));
                let (path, word, rest) = (path.to_owned(), word.to_owned(), rest.to_owned());
                self.markers.push(Marker { path, range: start..end, word, rest, line });
            } else {
                subject = (offset, text.trim_end_matches('\n'));
            }
            offset += text.len();
        }
    }

    /// The label of the marker `@label` at this place.
    pub fn label_at(&self, path: &Path, range: &Range<usize>) -> String {
        let mut here = self.markers.iter().filter(|it| it.path == path && it.range == *range);
        let label = here.find_map(|marker| marker.word.strip_prefix('@'));
        label.map_or(format!("{}:{range:?}", path.file_name().unwrap().display()), str::to_owned)
    }
}

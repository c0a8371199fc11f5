//! Paths that were written for Windows, on systems where a backslash is no separator.
//!
//! Such a path has two readings: the shell's, in which `a\ b` has a space and `'a\b'` a backslash, and
//! one with slashes. An input keeps the first if that exists. An output takes the second if its folder
//! exists, or if it has a backslash that no shell needs, as in `out\a.spv`. Other arguments are no
//! paths, and always keep the first.

use hlslc_options::{ArgumentShape, PathUse};

use super::Folder;
use super::words::{Escape, Word};

/// The arguments that `words` stand for.
pub(super) fn resolve(base: Folder, mut words: Vec<Word>) -> Vec<String> {
    if !words.iter().any(has_backslash) {
        return words.into_iter().map(|word| word.text).collect();
    }
    let mut args = Vec::with_capacity(words.len());
    words.reverse();
    // What is known of the coming words: how many are the last flag's values, and whether it takes a path.
    let (mut values, mut value_use) = (0, None);
    let mut are_inputs = false;
    while let Some(mut word) = words.pop() {
        let path = if values > 0 {
            values -= 1;
            value_use.map(|path_use| (path_use, 0))
        } else if are_inputs {
            Some((PathUse::Input, 0))
        } else {
            are_inputs = word.text == "--";
            let shape = ArgumentShape::of(&word.text, &|path| base.has_file(path));
            (values, value_use) = (shape.separate_values, shape.path_use);
            shape.path_use.zip(shape.value_start)
        };
        let Some((path_use, start)) = path else {
            args.push(word.text);
            continue;
        };
        if path_use == PathUse::Folder {
            words.extend(split_after_folder(base, &mut word, start));
        }
        args.push(word.text[..start].to_owned() + &path_in(base, &word, start, path_use));
    }
    args
}

fn has_backslash(word: &Word) -> bool {
    !cfg!(windows) && (!word.escapes.is_empty() || word.text.contains('\\'))
}

/// The path that starts at byte `start` of `word`.
pub(super) fn path_in(base: Folder, word: &Word, start: usize, path_use: PathUse) -> String {
    let literal = &word.text[start..];
    if !has_backslash(word) {
        return literal.to_owned();
    }
    let slashed = with_slashes(word, start);
    let is_slashed = match path_use {
        PathUse::Input | PathUse::Folder => !base.0.join(literal).exists(),
        PathUse::Output => {
            // Some tools escape every dot, as in `sky\.spv`.
            let (folder, name) = slashed.rsplit_once('/').unwrap_or_default();
            word.escapes.iter().any(is_needless)
                || (base.0.join(folder).is_dir() && !name.starts_with('.'))
        }
    };
    if is_slashed { slashed } else { literal.to_owned() }
}

/// Whether no tool that quotes for a shell would write this escape.
fn is_needless(escape: &Escape) -> bool {
    escape.next.is_ascii_alphanumeric() || escape.next == '_'
}

fn with_slashes(word: &Word, start: usize) -> String {
    let separates = |it: &&Escape| it.next.is_alphanumeric() || matches!(it.next, '_' | '.');
    let mut pieces = Vec::new();
    let mut piece_start = start;
    for escape in word.escapes.iter().filter(separates).filter(|it| it.offset >= start) {
        pieces.push(&word.text[piece_start..escape.offset]);
        piece_start = escape.offset;
    }
    pieces.push(&word.text[piece_start..]);
    pieces.join("/").replace('\\', "/")
}

/// In `-I include\ -T ps_6_0` the folder's last backslash has joined two words. This ends `word`
/// there, and returns the other.
fn split_after_folder(base: Folder, word: &mut Word, start: usize) -> Option<Word> {
    let index = word.escapes.iter().position(|it| it.next.is_ascii_whitespace())?;
    let end = word.escapes[index].offset;
    let folder = Word { text: word.text[..end].to_owned(), escapes: word.escapes[..index].into() };
    let rest_start = end + usize::from(word.escapes[index].next != '\n');
    let rest = &word.text[rest_start..];
    let is_folder = |word: &Word| base.0.join(path_in(base, word, start, PathUse::Folder)).is_dir();
    let is_plausible = rest.starts_with('-') || folder.escapes.iter().any(is_needless);
    if end <= start || !is_plausible || is_folder(word) || !is_folder(&folder) {
        return None;
    }
    let moved = |it: &Escape| Escape { offset: it.offset - rest_start, ..*it };
    let escapes = word.escapes[index + 1..].iter().map(moved).collect();
    let rest = Word { text: rest.to_owned(), escapes };
    *word = folder;
    Some(rest)
}

//! Splitting response files and job lists into words.
//!
//! The rules are a POSIX shell's, without expansion. A word also remembers the backslashes that those
//! rules drop, since in a path that was written on Windows they separate folders.
//!
//! On Windows itself, backslashes follow that system's rule, by which CMake and Ninja write these files.

use std::str::Chars;

#[derive(Clone, Debug, Default)]
pub(crate) struct Word {
    /// As a shell reads it.
    pub(crate) text: String,
    /// The backslashes outside quotes, in order.
    pub(crate) escapes: Vec<Escape>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Escape {
    /// Where in the word's text the backslash stood.
    pub(crate) offset: usize,
    /// What followed it. The end of the text counts as a line break.
    pub(crate) next: char,
}

impl From<String> for Word {
    fn from(text: String) -> Word {
        Word { text, escapes: Vec::new() }
    }
}

/// Returns `None` if a quote is not closed.
pub(crate) fn split(text: &str) -> Option<Vec<Word>> {
    let (mut words, mut word) = (Vec::new(), None);
    let mut rest = text.chars();
    while let Some(letter) = rest.next() {
        match letter {
            ' ' | '\t' | '\n' => words.extend(word.take()),
            '#' if word.is_none() => drop(rest.find(|&letter| letter == '\n')),
            _ => read_piece(word.get_or_insert_default(), letter, &mut rest)?,
        }
    }
    words.extend(word);
    Some(words)
}

/// Adds to `word` the letter, the escape or the quotation that starts with `first`.
fn read_piece(word: &mut Word, first: char, rest: &mut Chars<'_>) -> Option<()> {
    match first {
        '\\' if cfg!(windows) => read_backslashes(word, rest),
        // As in `C:\Users\O'Neill`, which no tool of Windows would quote.
        '\'' if cfg!(windows) && word.text.rfind(['/', '\\']).is_some_and(|at| at > 0) => {
            word.text.push(first);
        }
        '\\' => {
            let next = rest.next().unwrap_or('\n');
            word.escapes.push(Escape { offset: word.text.len(), next });
            word.text.extend((next != '\n').then_some(next));
        }
        '\'' | '"' => loop {
            match rest.next()? {
                letter if letter == first => break,
                '\\' if first == '"' && cfg!(windows) => read_backslashes(word, rest),
                '\\' if first == '"' => match rest.next()? {
                    '\n' => {}
                    next @ ('$' | '`' | '"' | '\\') => word.text.push(next),
                    next => word.text.extend(['\\', next]),
                },
                letter => word.text.push(letter),
            }
        },
        letter => word.text.push(letter),
    }
    Some(())
}

/// Reads the rest of a row of backslashes by the rule of Windows. Before a double quote each pair is one
/// backslash, and an odd one makes the quote a letter. Anywhere else they are themselves.
fn read_backslashes(word: &mut Word, rest: &mut Chars<'_>) {
    let mut after = rest.as_str().trim_start_matches('\\');
    let count = 1 + rest.as_str().len() - after.len();
    let is_before_quote = after.starts_with('"');
    word.text += &"\\".repeat(if is_before_quote { count / 2 } else { count });
    if is_before_quote && count % 2 == 1 {
        word.text.push('"');
        after = &after[1..];
    }
    *rest = after.chars();
}

#[cfg(all(test, not(windows)))]
mod tests {
    use super::*;

    #[test]
    fn every_short_text_is_split_as_by_a_shell() {
        const LETTERS: [char; 8] = ['a', ' ', '\n', '#', '\\', '\'', '"', '$'];
        for number in 0..LETTERS.len().pow(6) {
            let letter = |place| LETTERS[number / LETTERS.len().pow(place) % LETTERS.len()];
            let text: String = (0..6).map(letter).collect();
            let words = split(&text).map(|it| Vec::from_iter(it.into_iter().map(|it| it.text)));
            if !text.ends_with('\\') {
                assert_eq!(words, shlex::split(&text), "{text:?}");
            }
        }
    }
}

//! Just enough of HLSL's tokens to find where declarations start and end.

use std::ops::Range;

/// A word, a string, a punctuation mark, or a pair of brackets with all that is between them.
#[derive(Clone)]
pub struct Token<'s> {
    pub text: &'s str,
    pub range: Range<usize>,
}

impl<'s> Token<'s> {
    /// What lies between its brackets, if the first is `open`.
    pub fn inside(&self, open: char) -> Option<&'s str> {
        self.text.strip_prefix(open).map(|rest| &rest[..rest.len() - 1])
    }
}

pub fn tokens(source: &str) -> Result<Vec<Token<'_>>, String> {
    let (mut found, mut open, mut end) = (Vec::new(), Vec::new(), 0);
    while let Some(first) = source[end..].chars().next() {
        let mut start = end;
        let rest = &source[start..];
        end += length(rest, first);
        match first {
            '(' | '[' | '{' => open.push(start),
            ')' | ']' | '}' => start = open.pop().ok_or(format!("`{first}` closes nothing"))?,
            _ => {}
        }
        if open.is_empty() && !first.is_whitespace() && !rest.starts_with("//") {
            found.push(Token { text: &source[start..end], range: start..end });
        }
    }
    if open.is_empty() { Ok(found) } else { Err("a bracket is never closed".into()) }
}

/// The length of the word, string, comment or character that `text` starts with.
fn length(text: &str, first: char) -> usize {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let end = match first {
        '"' => text[1..].find('"').map(|quote| quote + 2),
        '/' if text.starts_with("//") => text.find('\n'),
        _ if is_word(first) => text.find(|c| !is_word(c)),
        _ => Some(first.len_utf8()),
    };
    end.unwrap_or(text.len())
}

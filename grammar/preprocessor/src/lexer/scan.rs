//! The rest of those tokens that a regular expression would describe badly or find slowly.

use logos::Lexer;

use crate::TokenKind;

/// Scans a preprocessing number. Like DXC it stops before a swizzle, so `1.xxx` and `1.0.xxx`
/// splat.
pub(crate) fn number(lexer: &mut Lexer<'_, TokenKind>) {
    let (first, rest) = (lexer.slice().as_bytes(), lexer.remainder().as_bytes());
    let mut has_dot = first[0] == b'.';
    let is_hex = first == b"0" && matches!(rest.first(), Some(b'x' | b'X'));
    let exponent = if is_hex { b'p' } else { b'e' };
    let mut len = 0;
    while let Some(&byte) = rest.get(len) {
        match byte {
            b'.' if !has_dot && !matches!(rest.get(len + 1), Some(b'x' | b'r')) => has_dot = true,
            b'+' | b'-' if len > 0 && rest[len - 1].to_ascii_lowercase() == exponent => {}
            b'#' if has_dot && rest[len..].starts_with(b"#INF") => {}
            _ if byte.is_ascii_alphanumeric() || byte == b'_' => {}
            _ => break,
        }
        len += 1;
    }
    lexer.bump(len);
}

/// Goes on with a word that has started in ASCII, if other letters follow.
#[inline]
pub(crate) fn ascii_word(lexer: &mut Lexer<'_, TokenKind>) {
    if lexer.remainder().as_bytes().first().is_some_and(|byte| !byte.is_ascii()) {
        rest_of_word(lexer);
    }
}

/// Scans a word that starts with a letter beyond ASCII, and fails on any other such character.
pub(crate) fn international_word(lexer: &mut Lexer<'_, TokenKind>) -> bool {
    let is_word = lexer.slice().starts_with(is_word_character);
    if is_word {
        rest_of_word(lexer);
    }
    is_word
}

#[cold]
fn rest_of_word(lexer: &mut Lexer<'_, TokenKind>) {
    let rest = lexer.remainder();
    lexer.bump(rest.find(|character| !is_word_character(character)).unwrap_or(rest.len()));
}

fn is_word_character(character: char) -> bool {
    /// DXC follows annex E of C++03, which has these besides letters, such as Katakana's middle
    /// dot.
    const SIGNS: &str = "\u{384}\u{5F3}\u{5F4}\u{E4F}\u{E5A}\u{E5B}\u{309B}\u{309C}\u{30FB}\
                         \u{FB29}\u{FB42}\u{FD3E}\u{FD3F}";
    character.is_alphanumeric() || matches!(character, '_' | '$') || SIGNS.contains(character)
}

/// Whether a character beyond ASCII is blank space. None of them ends a line.
pub(crate) fn is_unicode_space(character: char) -> bool {
    // Clang's list is from Unicode 6.2, where the Mongolian vowel separator was a space.
    character.is_whitespace() || character == '\u{180E}'
}

/// Scans up to the closing `quote`. Without one it takes the rest of the line, and fails.
pub(crate) fn quoted(lexer: &mut Lexer<'_, TokenKind>, quote: u8) -> bool {
    let rest = lexer.remainder().as_bytes();
    let mut len = 0;
    let closed = loop {
        match rest.get(len..) {
            Some([b'\\', b'\r', b'\n', ..]) => len += 3,
            Some([b'\\', _, ..]) => len += 2,
            None | Some([] | [b'\r' | b'\n', ..]) => break false,
            Some([byte, ..]) if *byte == quote => break true,
            Some(_) => len += 1,
        }
    };
    lexer.bump(len + usize::from(closed));
    closed
}

/// Scans up to the first line break that no backslash escapes.
pub(crate) fn line_comment(lexer: &mut Lexer<'_, TokenKind>) {
    let rest = lexer.remainder();
    let ends_comment = |&at: &usize| {
        let line = if rest[at..].starts_with('\n') { rest[..at].strip_suffix('\r') } else { None };
        !line.unwrap_or(&rest[..at]).trim_end_matches([' ', '\t']).ends_with('\\')
    };
    let end = memchr::memchr2_iter(b'\n', b'\r', rest.as_bytes()).find(ends_comment);
    lexer.bump(end.unwrap_or(rest.len()));
}

/// Scans past `*/`. Without one it takes the rest of the text, and fails.
pub(crate) fn block_comment(lexer: &mut Lexer<'_, TokenKind>) -> bool {
    let rest = lexer.remainder().as_bytes();
    let end = memchr::memchr_iter(b'/', rest).find(|&at| at > 0 && rest[at - 1] == b'*');
    lexer.bump(end.map_or(rest.len(), |at| at + 1));
    end.is_some()
}

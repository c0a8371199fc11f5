//! A text, and the protocol's positions in it, whose columns count UTF-16 units.

use std::ops::Range;

use gen_lsp_types::{self as lsp, Position};
use line_index::{LineIndex, TextSize, WideEncoding, WideLineCol};

pub struct Text {
    string: String,
    lines: LineIndex,
}

impl Text {
    pub fn new(string: String) -> Text {
        // The protocol also ends a line at a lone `\r`.
        let lines = LineIndex::new(&string.replace("\r\n", " \n").replace('\r', "\n"));
        Text { string, lines }
    }

    pub fn as_str(&self) -> &str {
        &self.string
    }

    /// A position past the end of its line, or of the text, is taken for that end.
    pub fn offset(&self, Position { line, character }: Position) -> usize {
        let Some(range) = self.lines.line(line) else { return self.string.len() };
        let text = self.string[range].trim_end_matches(['\r', '\n']);
        let wide = WideLineCol { line, col: character.min(text.len() as u32) };
        let column = self.lines.to_utf8(WideEncoding::Utf16, wide).map_or(0, |it| it.col);
        usize::from(range.start()) + text.floor_char_boundary(column as usize)
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = TextSize::new(self.string.floor_char_boundary(offset) as u32);
        let wide = self.lines.to_wide(WideEncoding::Utf16, self.lines.line_col(offset));
        wide.map_or(Position::default(), |it| Position::new(it.line, it.col))
    }

    pub fn range(&self, range: Range<usize>) -> lsp::Range {
        lsp::Range::new(self.position(range.start), self.position(range.end))
    }

    /// The text with `replacement` in place of `range`.
    pub fn edited(&self, range: lsp::Range, replacement: &str) -> Text {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        Text::new([&self.string[..start], replacement, &self.string[end.max(start)..]].concat())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_units_and_every_line_end_counts() {
        let text = Text::new("é😀x\r\nb\rc\n".into());
        for (offset, line, column) in [(2, 0, 1), (6, 0, 3), (9, 1, 0), (11, 2, 0), (13, 3, 0)] {
            assert_eq!(text.position(offset), Position::new(line, column));
            assert_eq!(text.offset(Position::new(line, column)), offset);
        }
        assert_eq!(text.offset(Position::new(0, u32::MAX)), 7);
        assert_eq!(text.offset(Position::new(0, 2)), 2, "the middle of a pair");
        assert_eq!(text.offset(Position::new(9, 0)), 13);
    }
}

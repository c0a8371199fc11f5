//! The protocol's positions, whose columns count UTF-16 units. Lines must end in `\n`.

use std::ops::Range;

use serde_json::{Value, json};

pub fn position_of(text: &str, offset: usize) -> Value {
    let before = &text[..offset];
    let line = before.rsplit('\n').next().unwrap_or_default();
    json!({ "line": before.matches('\n').count(), "character": line.encode_utf16().count() })
}

pub fn offset_of(text: &str, position: &Value) -> usize {
    let start = text.split_inclusive('\n').take(number(&position["line"])).map(str::len).sum();
    advance(text, start, number(&position["character"]))
}

pub fn range_of(text: &str, range: &Value) -> Range<usize> {
    offset_of(text, &range["start"])..offset_of(text, &range["end"])
}

pub fn apply_edits(text: &str, edits: &Value) -> String {
    let edits = edits.as_array().expect("they are a list").iter();
    let mut edits = Vec::from_iter(edits.map(|it| (range_of(text, &it["range"]), &it["newText"])));
    edits.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
    let mut text = text.to_owned();
    for (range, replacement) in edits {
        text.replace_range(range, replacement.as_str().expect("it is text"));
    }
    text
}

/// A semantic token.
pub struct Token {
    pub range: Range<usize>,
    pub class: String,
    pub modifiers: Vec<String>,
}

pub(crate) fn tokens(text: &str, data: &Value, legend: &Value) -> Vec<Token> {
    let numbers = Vec::from_iter(data.as_array().expect("it is a list").iter().map(number));
    let name = |list: &str, index: usize| {
        legend[list][index].as_str().expect("it is in the legend").to_owned()
    };
    let mut start = 0;
    let tokens = numbers.chunks(5).map(|token| {
        for _ in 0..token[0] {
            start += text[start..].find('\n').expect("the line exists") + 1;
        }
        start = advance(text, start, token[1]);
        let bits = (0..8).filter(|bit| token[4] >> bit & 1 == 1);
        Token {
            range: start..advance(text, start, token[2]),
            class: name("tokenTypes", token[3]),
            modifiers: bits.map(|bit| name("tokenModifiers", bit)).collect(),
        }
    });
    tokens.collect()
}

fn number(value: &Value) -> usize {
    value.as_u64().expect("it is a number") as usize
}

fn advance(text: &str, mut offset: usize, mut units: usize) -> usize {
    while units > 0 {
        let letter =
            text[offset..].chars().next().filter(|&it| it != '\n').expect("the column exists");
        (offset, units) = (offset + letter.len_utf8(), units - letter.len_utf16());
    }
    offset
}

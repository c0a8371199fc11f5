//! Source text as a module holds it.

use std::borrow::Cow;

use hlslc_source::PrefixMap;

use crate::writer::MAX_INSTRUCTION_WORDS;

/// The most bytes of text that fit in an `OpSource`, beside its other words and the final zero.
const MAX_TEXT: usize = (MAX_INSTRUCTION_WORDS - 5) * 4;

/// The text with the same lines and columns, but without what ends a string, and with the only line
/// break that tools count. The paths that `-P` has written into it are renamed.
pub(super) fn embeddable<'t>(text: &'t str, prefix_map: &PrefixMap) -> Cow<'t, str> {
    let text: Cow<str> = match text.contains(['\0', '\r']) {
        true => text.replace("\r\n", "\n").replace('\r', "\n").replace('\0', " ").into(),
        false => text.into(),
    };
    if prefix_map.is_empty() {
        return text;
    }
    let renamed = |line| renamed_line_directive(line, prefix_map).map_or(line.into(), Cow::Owned);
    String::from_iter(text.split_inclusive('\n').map(renamed)).into()
}

fn renamed_line_directive(line: &str, prefix_map: &PrefixMap) -> Option<String> {
    let (number, rest) = line.strip_prefix("#line ")?.split_once('"')?;
    let (path, end) = rest.rsplit_once('"')?;
    let path = path.replace("\\\"", "\"").replace(r"\\", r"\");
    let renamed = prefix_map.apply(&path);
    (renamed != path).then(|| format!("#line {number}\"{}\"{end}", renamed.replace('"', "\\\"")))
}

/// `text` in pieces that each fit in an instruction, cut between lines where that is possible.
pub(super) fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut end = text.floor_char_boundary(MAX_TEXT);
        if end < text.len() {
            end = text[..end].rfind('\n').map_or(end, |at| at + 1);
        }
        let piece;
        (piece, text) = text.split_at(end);
        (!piece.is_empty()).then_some(piece)
    })
}

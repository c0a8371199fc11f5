//! Code pages and byte-order marks.

use std::borrow::Cow;

use widestring::{WideCStr, WideString};

use crate::com::{Answer, status};

/// The code page of text that has none, or whose byte-order mark tells it.
pub(crate) const UNSTATED: u32 = 0;
pub(crate) const UTF_8: u32 = 65001;
const UTF_16: u32 = 1200;
const UTF_16_BIG: u32 = 1201;
const UTF_32: u32 = 12000;
const UTF_32_BIG: u32 = 12001;
/// The code page of `wchar_t`.
pub(crate) const WIDE: u32 = if cfg!(windows) { UTF_16 } else { UTF_32 };

/// The mark of UTF-32 comes before that of UTF-16, which is its start.
const MARKS: [(&[u8], u32); 5] = [
    (b"\xef\xbb\xbf", UTF_8),
    (b"\xff\xfe\0\0", UTF_32),
    (b"\0\0\xfe\xff", UTF_32_BIG),
    (b"\xff\xfe", UTF_16),
    (b"\xfe\xff", UTF_16_BIG),
];

/// The code page that a byte-order mark tells, and what follows the mark.
pub(crate) fn split_mark(bytes: &[u8]) -> (u32, &[u8]) {
    let marked = MARKS.iter().find_map(|&(mark, page)| Some((page, bytes.strip_prefix(mark)?)));
    marked.unwrap_or((UNSTATED, bytes))
}

/// The zero that ends a string, in the two code pages that have an interface for strings.
pub(crate) fn terminator(page: u32) -> Option<&'static [u8]> {
    match page {
        UTF_8 => Some(&[0]),
        WIDE => Some(&[0; size_of::<widestring::WideChar>()]),
        _ => None,
    }
}

pub(crate) fn is_terminated(bytes: &[u8], page: u32) -> bool {
    terminator(page)
        .is_some_and(|end| bytes.len().is_multiple_of(end.len()) && bytes.ends_with(end))
}

/// Text as UTF-8, without a mark or a final zero. What claims no other encoding is not checked, so
/// that a stray byte in a comment does no harm.
pub(crate) fn to_utf8(bytes: &[u8], stated_page: u32, default_page: u32) -> Answer<Cow<'_, [u8]>> {
    let (marked_page, bytes) = split_mark(bytes);
    let page = [stated_page, marked_page].into_iter().find(|&page| page != UNSTATED);
    let page = page.unwrap_or(default_page);
    let encoding = u16::try_from(page).ok().and_then(codepage::to_encoding_no_replacement);
    let mut text = match (page, encoding) {
        (UTF_32, _) => from_utf32(bytes, u32::from_le_bytes)?.into_bytes().into(),
        (UTF_32_BIG, _) => from_utf32(bytes, u32::from_be_bytes)?.into_bytes().into(),
        (_, Some(encoding)) if encoding != encoding_rs::UTF_8 => {
            let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
            text.ok_or(status::BAD_ENCODING)?.into_owned().into_bytes().into()
        }
        _ => Cow::Borrowed(bytes),
    };
    match &mut text {
        Cow::Borrowed(bytes) => *bytes = bytes.strip_suffix(&[0]).unwrap_or(bytes),
        Cow::Owned(bytes) => drop(bytes.pop_if(|last| *last == 0)),
    }
    Ok(text)
}

fn from_utf32(bytes: &[u8], read: fn([u8; 4]) -> u32) -> Answer<String> {
    let (units, []) = bytes.as_chunks() else { return Err(status::BAD_ENCODING) };
    units.iter().map(|&unit| char::from_u32(read(unit)).ok_or(status::BAD_ENCODING)).collect()
}

/// The bytes of `text` as a string of `wchar_t`, without a final zero.
pub(crate) fn to_wide(text: &str) -> Vec<u8> {
    bytemuck::cast_slice(WideString::from_str(text).as_slice()).to_vec()
}

pub(crate) fn from_wide(text: &WideCStr) -> Answer<String> {
    text.to_string().map_err(|_| status::BAD_ENCODING)
}

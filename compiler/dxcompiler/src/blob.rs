//! Blobs: `IDxcBlob`, `IDxcBlobEncoding`, `IDxcBlobUtf8` and `IDxcBlobWide`.

use std::borrow::Cow;

use crate::com::{
    Answer, Bool, Class, Com, Guid, Out, Status, Table, This, Unknown, call, interface, status,
    table,
};
use crate::text::{self, UNSTATED, UTF_8, WIDE};

const GET_BUFFER_POINTER: usize = 3;
const GET_BUFFER_SIZE: usize = 4;
const GET_ENCODING: usize = 5;
/// Of `IMalloc`.
const FREE: usize = 5;

static EMPTY_STRING: u32 = 0;

pub(crate) struct Blob {
    start: *const u8,
    size: usize,
    content: Content,
    owner: Owner,
}

/// What a blob knows of its bytes, which decides its interfaces.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Binary,
    /// Perhaps text, with its code page if that is known.
    Encoded(Option<u32>),
    /// Text in [`UTF_8`] or [`WIDE`] that is empty or ends in a zero.
    String(u32),
}

/// What keeps a blob's bytes alive.
pub(crate) enum Owner {
    /// The client does.
    Pinned,
    /// Words, since clients read a module or wide text in place.
    Copy {
        _words: Vec<u32>,
    },
    Blob {
        _whole: Com,
    },
    /// Without an `IMalloc`, the block came from `CoTaskMemAlloc`.
    Allocator {
        allocator: Option<Com>,
        block: *const u8,
    },
}

impl Drop for Blob {
    fn drop(&mut self) {
        if let Owner::Allocator { ref allocator, block } = self.owner
            && !block.is_null()
        {
            // SAFETY: the client has said that the block came from there.
            unsafe {
                match allocator {
                    Some(allocator) => call!(allocator, FREE, (block: *const u8) -> ()),
                    None => crate::system::free(block.cast_mut().cast()),
                }
            }
        }
    }
}

impl Blob {
    /// # Safety
    /// `bytes` live as long as `owner`.
    unsafe fn over(bytes: &[u8], content: Content, owner: Owner) -> Com {
        // As in DXC, an empty blob has no address unless it was made from another blob.
        let is_null = bytes.is_empty() && !matches!(owner, Owner::Blob { .. });
        let start = if is_null { std::ptr::null() } else { bytes.as_ptr() };
        Com::new(Blob { start, size: bytes.len(), content, owner })
    }

    /// Copies `bytes`, and adds `zeros` bytes.
    fn copy(bytes: &[u8], zeros: usize, content: Content) -> Com {
        let size = bytes.len() + zeros;
        let mut words = vec![0u32; size.div_ceil(4)];
        bytemuck::cast_slice_mut(&mut words)[..bytes.len()].copy_from_slice(bytes);
        // SAFETY: the words hold that many bytes, and stay in place when their vector moves.
        unsafe {
            let bytes = std::slice::from_raw_parts(words.as_ptr().cast(), size);
            Blob::over(bytes, content, Owner::Copy { _words: words })
        }
    }

    pub(crate) fn binary(bytes: &[u8]) -> Com {
        Blob::copy(bytes, 0, Content::Binary)
    }

    /// A string in [`UTF_8`] or [`WIDE`]. An empty one has the size 0.
    pub(crate) fn string(text: &str, page: u32) -> Com {
        match page {
            WIDE => Blob::terminated_copy(&text::to_wide(text), WIDE),
            _ => Blob::terminated_copy(text.as_bytes(), UTF_8),
        }
    }

    fn terminated_copy(bytes: &[u8], page: u32) -> Com {
        let end = text::terminator(page).filter(|_| !bytes.is_empty()).unwrap_or_default();
        Blob::copy(bytes, end.len(), Content::String(page))
    }

    /// A string that a conversion has made, which has an address even if it is empty.
    fn converted(bytes: &[u8], page: u32) -> Com {
        if !bytes.is_empty() {
            return Blob::terminated_copy(bytes, page);
        }
        let (start, content) = ((&raw const EMPTY_STRING).cast(), Content::String(page));
        Com::new(Blob { start, size: 0, content, owner: Owner::Pinned })
    }

    /// A copy of a client's bytes, which becomes a string if its code page allows.
    pub(crate) fn copy_of(bytes: &[u8], page: u32) -> Com {
        match (classify(bytes, Some(page)), text::terminator(page)) {
            ((bytes, Content::Encoded(_)), Some(end)) if bytes.len().is_multiple_of(end.len()) => {
                Blob::terminated_copy(bytes, page)
            }
            ((bytes, content), _) => Blob::copy(bytes, 0, content),
        }
    }

    /// The contents of a file, to which no zero is added.
    pub(crate) fn of_file(bytes: &[u8], page: Option<u32>) -> Com {
        let (bytes, content) = classify(bytes, page);
        Blob::copy(bytes, 0, content)
    }

    /// A client's bytes, where they are.
    ///
    /// # Safety
    /// `bytes` live as long as `owner`.
    pub(crate) unsafe fn in_place(bytes: &[u8], page: u32, owner: Owner) -> Com {
        let (bytes, content) = classify(bytes, Some(page));
        // SAFETY: the caller's promise.
        unsafe { Blob::over(bytes, content, owner) }
    }
}

/// Drops the byte-order mark of text whose code page is stated, and the zero of an empty string.
fn classify(bytes: &[u8], page: Option<u32>) -> (&[u8], Content) {
    let Some(page) = page.filter(|&page| page != UNSTATED) else {
        return (bytes, Content::Encoded(page));
    };
    let (_, bytes) = text::split_mark(bytes);
    match text::terminator(page) {
        Some(end) if bytes.is_empty() || bytes == end => (&[], Content::String(page)),
        _ if text::is_terminated(bytes, page) => (bytes, Content::String(page)),
        _ => (bytes, Content::Encoded(Some(page))),
    }
}

impl Class for Blob {
    const TABLES: &[Table] = &[table!([BLOB, BLOB_ENCODING, BLOB_UTF8, BLOB_WIDE]:
        get_buffer_pointer, get_buffer_size, get_encoding, get_string_pointer, get_string_length,
    )];

    fn has(&self, wanted: &Guid) -> bool {
        match *wanted {
            interface::BLOB_ENCODING => self.content != Content::Binary,
            interface::BLOB_UTF8 => self.content == Content::String(UTF_8),
            interface::BLOB_WIDE => self.content == Content::String(WIDE),
            _ => true,
        }
    }
}

extern "system" fn get_buffer_pointer(this: This<Blob>) -> *const u8 {
    this.start
}

extern "system" fn get_buffer_size(this: This<Blob>) -> usize {
    this.size
}

extern "system" fn get_encoding(
    this: This<Blob>,
    is_known: Out<'_, Bool>,
    page: Out<'_, u32>,
) -> Status {
    let (Some(is_known), Some(page)) = (is_known, page) else { return status::POINTER };
    let stated = match this.content {
        Content::Binary => None,
        Content::Encoded(page) => page,
        Content::String(page) => Some(page),
    };
    is_known.write(stated.is_some().into());
    page.write(stated.unwrap_or(UNSTATED));
    status::OK
}

extern "system" fn get_string_pointer(this: This<Blob>) -> *const u8 {
    if this.size == 0 { (&raw const EMPTY_STRING).cast() } else { this.start }
}

extern "system" fn get_string_length(this: This<Blob>) -> usize {
    let is_wide = this.content == Content::String(WIDE);
    let unit = if is_wide { size_of::<widestring::WideChar>() } else { 1 };
    (this.size / unit).saturating_sub(1)
}

/// An `IDxcBlob` of anyone's making.
#[repr(transparent)]
pub(crate) struct AnyBlob<P>(pub(crate) P);

impl<P: std::ops::Deref<Target = Unknown>> AnyBlob<P> {
    pub(crate) fn bytes(&self) -> &[u8] {
        // SAFETY: a blob has these methods, and its bytes live as long as it does.
        unsafe {
            let start = call!(self.0, GET_BUFFER_POINTER, () -> *const u8);
            let size = call!(self.0, GET_BUFFER_SIZE, () -> usize);
            if start.is_null() { &[] } else { std::slice::from_raw_parts(start, size) }
        }
    }

    /// `None` if the blob does not know it.
    pub(crate) fn code_page(&self) -> Option<u32> {
        let encoded = self.0.query(&interface::BLOB_ENCODING).ok()?;
        // A client whose `BOOL` has four bytes everywhere must not write past the place.
        let mut answers = (0u32, UNSTATED);
        let (is_known, page) = (&mut answers.0, &mut answers.1);
        // SAFETY: the interface has this method.
        let status =
            unsafe { call!(encoded, GET_ENCODING, (is_known: &mut u32, page: &mut u32) -> Status) };
        (status.check().is_ok() && answers.0 != 0).then_some(answers.1)
    }

    /// The blob's text as UTF-8. `default_page` holds if neither the blob nor a mark tells another.
    pub(crate) fn text(&self, default_page: u32) -> Answer<Cow<'_, [u8]>> {
        text::to_utf8(self.bytes(), self.code_page().unwrap_or(UNSTATED), default_page)
    }

    pub(crate) fn to_utf8(&self) -> Answer<Com> {
        let convert = |_| Ok(Blob::converted(&self.text(UTF_8)?, UTF_8));
        self.0.query(&interface::BLOB_UTF8).or_else(convert)
    }

    pub(crate) fn to_wide(&self) -> Answer<Com> {
        self.0.query(&interface::BLOB_WIDE).or_else(|_| {
            let text = self.text(UTF_8)?;
            let text = str::from_utf8(&text).map_err(|_| status::BAD_ENCODING)?;
            Ok(Blob::converted(&text::to_wide(text), WIDE))
        })
    }

    /// A blob that shares these bytes. The empty range at 0 stands for all of them.
    pub(crate) fn part(&self, offset: usize, length: usize) -> Answer<Com> {
        let bytes = match (offset, length) {
            (0, 0) => match self.0.query(&interface::BLOB_ENCODING) {
                Ok(whole) => return Ok(whole),
                Err(_) => self.bytes(),
            },
            _ => {
                let rest = self.bytes().get(offset..);
                rest.and_then(|rest| rest.get(..length)).ok_or(status::INVALID_ARGUMENT)?
            }
        };
        let owner = Owner::Blob { _whole: self.0.share() };
        // SAFETY: the bytes are those of the owner.
        Ok(unsafe { Blob::over(bytes, Content::Encoded(None), owner) })
    }
}

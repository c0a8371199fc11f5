//! Include handlers: the client's, as a source of headers, and the default one, which reads files.

use std::io::{self, ErrorKind};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use hlslc::internal::job::Includer;
use widestring::WideCString;

use crate::blob::{AnyBlob, Blob};
use crate::com::{
    Answer, Borrowed, Class, Com, Out, Status, Table, This, WideText, call, deliver, receive,
    status, table,
};
use crate::text;

const LOAD_SOURCE: usize = 3;

/// The headers of one compilation. Without a handler there are none.
pub(crate) struct Headers<'a> {
    handler: Option<&'a Borrowed<'a>>,
    default_page: u32,
}

impl<'a> Headers<'a> {
    pub(crate) fn new(handler: Option<&'a Borrowed<'a>>, default_page: u32) -> Self {
        Headers { handler, default_page }
    }

    fn ask(&self, path: &str) -> Option<AnyBlob<Com>> {
        let (handler, path) = (self.handler?, WideCString::from_str(path).ok()?);
        let path = WideText::new(&path);
        // SAFETY: an include handler has this method.
        let blob = receive(|blob| unsafe {
            call!(handler, LOAD_SOURCE, (path: WideText<'_>, blob: Out<'_, Option<Com>>) -> Status)
        });
        blob.ok().map(AnyBlob)
    }
}

impl Includer for Headers<'_> {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let blob = self.ask(&spell_for_handler(path)).ok_or(ErrorKind::NotFound)?;
        let text = blob.text(self.default_page);
        Ok(text.map_err(|_| io::Error::other("it is not text of its code page"))?.into_owned())
    }

    /// A handler cannot tell that two paths lead to one file.
    fn canonical_path(&self, path: &str) -> Option<PathBuf> {
        Some(path.into())
    }
}

/// A path as DXC gives it to a handler: with the system's separators, none of them doubled except
/// at the start, and with `./` before a relative path.
pub(crate) fn spell_for_handler(path: &str) -> String {
    let is_separator = |letter| matches!(letter, '/' | '\\');
    let body = path.trim_start_matches(is_separator);
    let mut spelled = MAIN_SEPARATOR.to_string().repeat(path.len() - body.len());
    let parts: Vec<_> = body.split(is_separator).filter(|part| !part.is_empty()).collect();
    let has_drive = matches!(body.as_bytes(), [_, b':', ..]);
    if spelled.is_empty() && !has_drive && parts.first() != Some(&".") {
        spelled = format!(".{MAIN_SEPARATOR}");
    }
    spelled + &parts.join(std::path::MAIN_SEPARATOR_STR)
}

pub(crate) struct FileHandler;

impl Class for FileHandler {
    const TABLES: &[Table] = &[table!([INCLUDE_HANDLER]: load_source)];
}

extern "system" fn load_source(
    _: This<FileHandler>,
    path: WideText<'_>,
    blob: Out<'_, Option<Com>>,
) -> Status {
    deliver(blob, status::POINTER, || load_file(path, None))
}

pub(crate) fn load_file(path: WideText<'_>, page: Option<u32>) -> Answer<Com> {
    let path = text::from_wide(path.get().ok_or(status::POINTER)?)?;
    let bytes = hlslc::Includes::read(&hlslc::FileSystem, Path::new(&path));
    let bytes = bytes.map_err(|error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => status::FILE_NOT_FOUND,
        ErrorKind::PermissionDenied | ErrorKind::IsADirectory => status::ACCESS_DENIED,
        ErrorKind::OutOfMemory => status::OUT_OF_MEMORY,
        _ => status::FAIL,
    })?;
    Ok(Blob::of_file(&bytes, page))
}

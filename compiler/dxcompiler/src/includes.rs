//! Include handlers: the client's, as a source of headers, and the default one, which reads files.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::path::{MAIN_SEPARATOR_STR, PathBuf};

use hlslc::internal::job::Includer;
use widestring::WideCString;

use crate::blob::{AnyBlob, Blob};
use crate::com::{
    Answer, Borrowed, Class, Com, Out, Status, Table, This, Unknown, WideText, deliver, receive,
    status, table,
};
use crate::text;

const LOAD_SOURCE: usize = 3;

/// The headers of one compilation. Without a handler there are none.
pub(crate) struct Headers<'a> {
    handler: Option<&'a Borrowed<'a>>,
    default_page: u32,
    /// The source's path and text, since it may include itself.
    source: (String, &'a [u8]),
    /// By the handler's spelling, in which several of the job's paths may be one.
    answers: RefCell<HashMap<String, Answer<AnyBlob<Com>>>>,
}

impl<'a> Headers<'a> {
    pub(crate) fn new(
        handler: Option<&'a Borrowed<'a>>,
        default_page: u32,
        name: &str,
        source: &'a [u8],
    ) -> Self {
        let source = (spell_for_handler(name), source);
        Headers { handler, default_page, source, answers: RefCell::default() }
    }

    fn ask(&self, path: &str) -> Answer<AnyBlob<Com>> {
        let handler = self.handler.ok_or(status::POINTER)?;
        let path = WideCString::from_str(path).map_err(|_| status::INVALID_ARGUMENT)?;
        receive(|blob| call_handler(handler, WideText::new(&path), blob)).map(AnyBlob)
    }
}

#[cfg(feature = "catch-exceptions")]
fn call_handler(handler: &Unknown, path: WideText<'_>, blob: Out<'_, Option<Com>>) -> Status {
    use std::ffi::c_void;

    unsafe extern "C" {
        /// See `catch.cpp`.
        fn hlslc_try_load_source(
            method: *const c_void,
            handler: *mut c_void,
            path: WideText<'_>,
            blob: Out<'_, Option<Com>>,
            status: &mut Status,
        );
    }
    let mut status = status::THROWN;
    // SAFETY: an include handler has this method.
    unsafe {
        hlslc_try_load_source(handler.slot(LOAD_SOURCE), handler.address(), path, blob, &mut status)
    };
    status
}

#[cfg(not(feature = "catch-exceptions"))]
fn call_handler(handler: &Unknown, path: WideText<'_>, blob: Out<'_, Option<Com>>) -> Status {
    // SAFETY: an include handler has this method.
    unsafe {
        crate::com::call!(handler, LOAD_SOURCE, (path: WideText<'_>, blob: Out<'_, Option<Com>>) -> Status)
    }
}

impl Includer for Headers<'_> {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let path = spell_for_handler(path);
        if path == self.source.0 {
            return Ok(self.source.1.to_vec());
        }
        let mut answers = self.answers.borrow_mut();
        let text = match answers.entry(path).or_insert_with_key(|path| self.ask(path)) {
            Ok(blob) => blob.text(self.default_page),
            Err(status::THROWN) => {
                return Err(io::Error::other("the include handler threw an exception"));
            }
            // Handlers report a missing file with any status.
            Err(_) => return Err(ErrorKind::NotFound.into()),
        };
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
    let mut spelled = MAIN_SEPARATOR_STR.repeat(path.len() - body.len());
    let parts: Vec<_> = body.split(is_separator).filter(|part| !part.is_empty()).collect();
    let has_drive = cfg!(windows) && matches!(body.as_bytes(), [_, b':', ..]);
    if spelled.is_empty() && !has_drive && parts.first() != Some(&".") {
        spelled = format!(".{MAIN_SEPARATOR_STR}");
    }
    spelled + &parts.join(MAIN_SEPARATOR_STR)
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
    Ok(Blob::of_file(&std::fs::read(path).map_err(Status::from)?, page))
}

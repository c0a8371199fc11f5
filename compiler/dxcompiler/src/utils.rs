//! `IDxcUtils`, and its older form `IDxcLibrary`.

use crate::arguments::{Arguments, Define, Parts};
use crate::blob::{AnyBlob, Blob, Owner};
use crate::com::{
    Address, Array, Borrowed, Class, Com, Guid, Out, Status, Table, This, WideText, call, class,
    deliver, interface, method, receive, status, table,
};
use crate::includes::{self, FileHandler};
use crate::real_dxc;
use crate::stream::Stream;

const GET_DXIL_CONTAINER_PART: usize = 12;
const CREATE_REFLECTION: usize = 13;
const GET_PDB_CONTENTS: usize = 15;

pub(crate) struct Utils;

impl Class for Utils {
    const TABLES: &[Table] = &[
        table!([UTILS]:
            create_blob_from_blob, create_blob_from_pinned, move_to_blob, create_blob, load_file,
            create_stream, create_include_handler, get_blob_as_utf8, get_blob_as_wide,
            get_dxil_container_part, create_reflection, build_arguments, get_pdb_contents,
        ),
        table!([LIBRARY]:
            set_malloc, create_blob_from_blob, load_file, create_blob_from_pinned, create_blob,
            move_to_blob, create_include_handler, create_stream, get_blob_as_utf8, get_blob_as_wide,
        ),
    ];
}

/// DXC lacks this too.
extern "system" fn set_malloc(_: This<Utils>, _allocator: Option<Borrowed<'_>>) -> Status {
    status::NOT_IMPLEMENTED
}

extern "system" fn create_blob_from_blob(
    _: This<Utils>,
    whole: Option<Borrowed<'_>>,
    offset: u32,
    length: u32,
    part: Out<'_, Option<Com>>,
) -> Status {
    deliver(part, status::POINTER, || {
        AnyBlob(whole.ok_or(status::POINTER)?).part(offset as usize, length as usize)
    })
}

extern "system" fn create_blob_from_pinned(
    _: This<Utils>,
    bytes: Array<'_, u8>,
    size: u32,
    page: u32,
    blob: Out<'_, Option<Com>>,
) -> Status {
    // SAFETY: the size is the array's, and the client keeps the bytes for as long as the blob.
    deliver(blob, status::INVALID_ARGUMENT, || unsafe {
        Ok(Blob::in_place(bytes.get_or_none(size as usize), page, Owner::Pinned))
    })
}

extern "system" fn move_to_blob(
    _: This<Utils>,
    bytes: Array<'_, u8>,
    allocator: Option<Borrowed<'_>>,
    size: u32,
    page: u32,
    blob: Out<'_, Option<Com>>,
) -> Status {
    deliver(blob, status::INVALID_ARGUMENT, || {
        let owner =
            Owner::Allocator { allocator: allocator.map(|it| it.share()), block: bytes.start() };
        // SAFETY: the size is the array's, and the block now belongs to the blob.
        unsafe { Ok(Blob::in_place(bytes.get_or_none(size as usize), page, owner)) }
    })
}

extern "system" fn create_blob(
    _: This<Utils>,
    bytes: Array<'_, u8>,
    size: u32,
    page: u32,
    blob: Out<'_, Option<Com>>,
) -> Status {
    deliver(blob, status::INVALID_ARGUMENT, || {
        // SAFETY: the size is the array's.
        Ok(Blob::copy_of(unsafe { bytes.get_or_none(size as usize) }, page))
    })
}

extern "system" fn load_file(
    _: This<Utils>,
    path: WideText<'_>,
    page: Option<&u32>,
    blob: Out<'_, Option<Com>>,
) -> Status {
    deliver(blob, status::POINTER, || includes::load_file(path, page.copied()))
}

extern "system" fn create_stream(
    _: This<Utils>,
    blob: Option<Borrowed<'_>>,
    stream: Out<'_, Option<Com>>,
) -> Status {
    deliver(stream, status::POINTER, || {
        Ok(Com::new(Stream::new(AnyBlob(blob.ok_or(status::POINTER)?.share()))))
    })
}

extern "system" fn create_include_handler(_: This<Utils>, handler: Out<'_, Option<Com>>) -> Status {
    deliver(handler, status::POINTER, || Ok(Com::new(FileHandler)))
}

extern "system" fn get_blob_as_utf8(
    _: This<Utils>,
    blob: Option<Borrowed<'_>>,
    string: Out<'_, Option<Com>>,
) -> Status {
    deliver(string, status::POINTER, || AnyBlob(blob.ok_or(status::POINTER)?).to_utf8())
}

extern "system" fn get_blob_as_wide(
    _: This<Utils>,
    blob: Option<Borrowed<'_>>,
    string: Out<'_, Option<Com>>,
) -> Status {
    deliver(string, status::POINTER, || AnyBlob(blob.ok_or(status::POINTER)?).to_wide())
}

extern "system" fn build_arguments(
    _: This<Utils>,
    name: WideText<'_>,
    entry_point: WideText<'_>,
    profile: WideText<'_>,
    arguments: Array<'_, WideText<'_>>,
    argument_count: u32,
    defines: Array<'_, Define<'_>>,
    define_count: u32,
    built: Out<'_, Option<Com>>,
) -> Status {
    deliver(built, status::INVALID_ARGUMENT, || {
        // SAFETY: the counts are the arrays'.
        let (arguments, defines) = unsafe {
            (
                arguments.get_or_none(argument_count as usize),
                defines.get_or_none(define_count as usize),
            )
        };
        let list = Arguments::default();
        list.add(Parts { name, entry_point, profile, arguments, defines }.join()?);
        Ok(Com::new(list))
    })
}

extern "system" fn get_dxil_container_part(
    _: This<Utils>,
    container: Address,
    kind: u32,
    part: Address,
    size: Address,
) -> Status {
    method(|| {
        let real = real_dxc::object(&class::UTILS, &interface::UTILS)?;
        // SAFETY: this is the same method.
        unsafe {
            call!(real, GET_DXIL_CONTAINER_PART,
                (container: Address, kind: u32, part: Address, size: Address) -> Status)
        }
        .check()
    })
}

extern "system" fn create_reflection(
    _: This<Utils>,
    container: Address,
    wanted: Option<&Guid>,
    reflection: Out<'_, Option<Com>>,
) -> Status {
    deliver(reflection, status::INVALID_ARGUMENT, || {
        let real = real_dxc::object(&class::UTILS, &interface::UTILS)?;
        let wanted = wanted.ok_or(status::INVALID_ARGUMENT)?;
        // SAFETY: this is the same method.
        receive(|made| unsafe {
            call!(real, CREATE_REFLECTION,
                (container: Address, wanted: &Guid, made: Out<'_, Option<Com>>) -> Status)
        })
    })
}

extern "system" fn get_pdb_contents(
    _: This<Utils>,
    pdb: Address,
    hash: Address,
    container: Address,
) -> Status {
    method(|| {
        let real = real_dxc::object(&class::UTILS, &interface::UTILS)?;
        // SAFETY: this is the same method.
        unsafe {
            call!(real, GET_PDB_CONTENTS,
                (pdb: Address, hash: Address, container: Address) -> Status)
        }
        .check()
    })
}

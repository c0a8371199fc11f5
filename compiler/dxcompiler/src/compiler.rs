//! The compiler: `IDxcCompiler3`, and the older `IDxcCompiler` and `IDxcCompiler2`.
//!
//! A method that is asked for DXIL hands its own arguments to the same method of the real DXC.

use crate::arguments::{self, Define, Parts};
use crate::blob::AnyBlob;
use crate::com::{
    Answer, Array, Borrowed, Class, Com, Guid, Out, Status, Table, This, WideText, call, class,
    deliver, interface, receive, status, table,
};
use crate::request::Request;
use crate::text::UNSTATED;
use crate::{real_dxc, version};

const COMPILE: usize = 3;
const PREPROCESS: usize = 4;
const DISASSEMBLE_BUFFER: usize = 4;
const DISASSEMBLE_BLOB: usize = 5;
const COMPILE_WITH_DEBUG: usize = 6;

pub(crate) struct Compiler;

/// `DxcBuffer`.
#[repr(C)]
struct Buffer<'a> {
    bytes: Array<'a, u8>,
    size: usize,
    page: u32,
}

impl Class for Compiler {
    const TABLES: &[Table] = &[
        table!([COMPILER_3]: compile_buffer, disassemble_buffer),
        table!([COMPILER, COMPILER_2]: compile_blob, preprocess, disassemble_blob, compile_with_debug),
        table!([VERSION_INFO, VERSION_INFO_2]:
            version::get_version::<Self>, version::get_flags::<Self>, version::get_commit_info::<Self>,
        ),
        table!([VERSION_INFO_3]: version::get_custom_version_string::<Self>),
    ];
}

/// Has the real compiler's `interface` make the result of a request for DXIL.
fn forward(
    interface: &Guid,
    call: impl FnOnce(Com, Out<'_, Option<Com>>) -> Status,
) -> Answer<Com> {
    match real_dxc::library() {
        Ok(real) => {
            let compiler = real.create(&class::COMPILER, interface)?;
            receive(|result| call(compiler, result))
        }
        Err(absence) => {
            Ok(absence.refusal("without `-spirv` this asks for DXIL, which hlslc does not write"))
        }
    }
}

fn result_interface(wanted: Option<&Guid>) -> Answer<&Guid> {
    let is_result = |it: &&Guid| [interface::RESULT, interface::OPERATION_RESULT].contains(it);
    wanted.filter(is_result).ok_or(status::INVALID_ARGUMENT)
}

extern "system" fn compile_buffer(
    _: This<Compiler>,
    source: Option<&Buffer<'_>>,
    arguments: Array<'_, WideText<'_>>,
    argument_count: u32,
    handler: Option<Borrowed<'_>>,
    wanted: Option<&Guid>,
    result: Out<'_, Option<Com>>,
) -> Status {
    deliver(result, status::INVALID_ARGUMENT, || {
        let (source, wanted) = (source.ok_or(status::INVALID_ARGUMENT)?, result_interface(wanted)?);
        // SAFETY: the lengths are the arrays'.
        let (bytes, words) = unsafe {
            (source.bytes.get_or_none(source.size), arguments.get(argument_count as usize)?)
        };
        let request = Request::new(arguments::read_all(words)?);
        if !request.is_for_dxc() {
            return Ok(Com::new(request.run(bytes, source.page, handler.as_ref())));
        }
        // SAFETY: this is the same method.
        forward(&interface::COMPILER_3, |real, result| unsafe {
            call!(real, COMPILE, (
                source: &Buffer<'_>, arguments: Array<'_, WideText<'_>>, argument_count: u32,
                handler: Option<Borrowed<'_>>, wanted: &Guid, result: Out<'_, Option<Com>>,
            ) -> Status)
        })
    })
}

extern "system" fn compile_blob(
    this: This<Compiler>,
    source: Option<Borrowed<'_>>,
    name: WideText<'_>,
    entry_point: WideText<'_>,
    profile: WideText<'_>,
    arguments: Array<'_, WideText<'_>>,
    argument_count: u32,
    defines: Array<'_, Define<'_>>,
    define_count: u32,
    handler: Option<Borrowed<'_>>,
    result: Out<'_, Option<Com>>,
) -> Status {
    // DXC defines the one by the other too.
    compile_with_debug(
        this,
        source,
        name,
        entry_point,
        profile,
        arguments,
        argument_count,
        defines,
        define_count,
        handler,
        result,
        None,
        None,
    )
}

/// A SPIR-V module holds its own debug information, so there is no separate blob.
extern "system" fn compile_with_debug(
    _: This<Compiler>,
    source: Option<Borrowed<'_>>,
    name: WideText<'_>,
    entry_point: WideText<'_>,
    profile: WideText<'_>,
    arguments: Array<'_, WideText<'_>>,
    argument_count: u32,
    defines: Array<'_, Define<'_>>,
    define_count: u32,
    handler: Option<Borrowed<'_>>,
    result: Out<'_, Option<Com>>,
    debug_name: Out<'_, WideText<'_>>,
    debug_blob: Out<'_, Option<Com>>,
) -> Status {
    let debug_name = debug_name.map(|place| place.write(WideText::NULL));
    let debug_blob = debug_blob.map(|place| place.write(None));
    deliver(result, status::INVALID_ARGUMENT, || {
        let source = source.filter(|_| profile.get().is_some()).ok_or(status::INVALID_ARGUMENT)?;
        // SAFETY: the counts are the arrays'.
        let lists = unsafe {
            (arguments.get(argument_count as usize)?, defines.get(define_count as usize)?)
        };
        let parts = Parts { name, entry_point, profile, arguments: lists.0, defines: lists.1 };
        let request = Request::new(parts.join()?);
        if !request.is_for_dxc() {
            return Ok(run_on_blob(request, source, handler));
        }
        // SAFETY: this is the same method.
        forward(&interface::COMPILER_2, |real, result| unsafe {
            call!(real, COMPILE_WITH_DEBUG, (
                source: Borrowed<'_>, name: WideText<'_>, entry_point: WideText<'_>,
                profile: WideText<'_>, arguments: Array<'_, WideText<'_>>, argument_count: u32,
                defines: Array<'_, Define<'_>>, define_count: u32, handler: Option<Borrowed<'_>>,
                result: Out<'_, Option<Com>>, debug_name: Option<&mut WideText<'_>>,
                debug_blob: Option<&mut Option<Com>>,
            ) -> Status)
        })
    })
}

extern "system" fn preprocess(
    _: This<Compiler>,
    source: Option<Borrowed<'_>>,
    name: WideText<'_>,
    arguments: Array<'_, WideText<'_>>,
    argument_count: u32,
    defines: Array<'_, Define<'_>>,
    define_count: u32,
    handler: Option<Borrowed<'_>>,
    result: Out<'_, Option<Com>>,
) -> Status {
    deliver(result, status::INVALID_ARGUMENT, || {
        let source = source.ok_or(status::INVALID_ARGUMENT)?;
        // SAFETY: the counts are the arrays'.
        let lists = unsafe {
            (arguments.get(argument_count as usize)?, defines.get(define_count as usize)?)
        };
        let (entry_point, profile) = (WideText::NULL, WideText::NULL);
        let parts = Parts { name, entry_point, profile, arguments: lists.0, defines: lists.1 };
        let mut words = parts.join()?;
        words.extend(["-P", "-Fi", "preprocessed.hlsl"].map(str::to_owned));
        let request = Request::new(words);
        if !request.is_for_dxc() {
            return Ok(run_on_blob(request, source, handler));
        }
        // SAFETY: this is the same method.
        forward(&interface::COMPILER, |real, result| unsafe {
            call!(real, PREPROCESS, (
                source: Borrowed<'_>, name: WideText<'_>, arguments: Array<'_, WideText<'_>>,
                argument_count: u32, defines: Array<'_, Define<'_>>, define_count: u32,
                handler: Option<Borrowed<'_>>, result: Out<'_, Option<Com>>,
            ) -> Status)
        })
    })
}

fn run_on_blob(request: Request, source: Borrowed<'_>, handler: Option<Borrowed<'_>>) -> Com {
    let source = AnyBlob(source);
    let page = source.code_page().unwrap_or(UNSTATED);
    Com::new(request.run(source.bytes(), page, handler.as_ref()))
}

/// Only DXIL can be disassembled, in DXC too.
extern "system" fn disassemble_buffer(
    _: This<Compiler>,
    program: Option<&Buffer<'_>>,
    wanted: Option<&Guid>,
    result: Out<'_, Option<Com>>,
) -> Status {
    deliver(result, status::INVALID_ARGUMENT, || {
        let (program, wanted) =
            (program.ok_or(status::INVALID_ARGUMENT)?, result_interface(wanted)?);
        let real = real_dxc::object(&class::COMPILER, &interface::COMPILER_3)?;
        // SAFETY: this is the same method.
        receive(|result| unsafe {
            call!(real, DISASSEMBLE_BUFFER,
                (program: &Buffer<'_>, wanted: &Guid, result: Out<'_, Option<Com>>) -> Status)
        })
    })
}

extern "system" fn disassemble_blob(
    _: This<Compiler>,
    program: Option<Borrowed<'_>>,
    text: Out<'_, Option<Com>>,
) -> Status {
    deliver(text, status::INVALID_ARGUMENT, || {
        let program = program.ok_or(status::INVALID_ARGUMENT)?;
        let real = real_dxc::object(&class::COMPILER, &interface::COMPILER)?;
        // SAFETY: this is the same method.
        receive(|text| unsafe {
            call!(real, DISASSEMBLE_BLOB,
                (program: Borrowed<'_>, text: Out<'_, Option<Com>>) -> Status)
        })
    })
}

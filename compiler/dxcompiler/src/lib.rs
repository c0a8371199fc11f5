//! hlslc behind the COM interfaces of DXC's `dxcompiler` library. `docs/dxc-library.md` is the manual.
//!
//! Each class has a module, with its value, its tables of methods and the methods themselves. A
//! method's parameter types state what the client promises: a reference is valid, an `Option` may
//! be null. So only arrays and raw buffers need `unsafe`.

mod arguments;
mod blob;
mod com;
mod compiler;
mod includes;
mod real_dxc;
mod request;
mod result;
mod stream;
mod system;
mod text;
mod utils;
mod validator;
mod version;

use crate::com::{Answer, Borrowed, Com, Guid, Out, Status, class, deliver, status};

/// Makes an object of `class`, and gives its `interface`.
#[unsafe(export_name = "DxcCreateInstance")]
extern "system" fn create_instance(
    class: Option<&Guid>,
    interface: Option<&Guid>,
    made: Out<'_, Option<Com>>,
) -> Status {
    deliver(made, status::POINTER, || {
        create(class.ok_or(status::INVALID_ARGUMENT)?, interface.ok_or(status::INVALID_ARGUMENT)?)
    })
}

/// The same. Memory comes from the process's heap, whatever allocator is offered.
#[unsafe(export_name = "DxcCreateInstance2")]
extern "system" fn create_instance_with_allocator(
    _allocator: Option<Borrowed<'_>>,
    class: Option<&Guid>,
    interface: Option<&Guid>,
    made: Out<'_, Option<Com>>,
) -> Status {
    create_instance(class, interface, made)
}

fn create(class: &Guid, interface: &Guid) -> Answer<Com> {
    system::stay_loaded();
    std::sync::LazyLock::force(&real_dxc::DEFAULT_PATH);
    let object = match *class {
        class::COMPILER => Com::new(compiler::Compiler),
        class::UTILS => Com::new(utils::Utils),
        class::ARGUMENTS => Com::new(arguments::Arguments::default()),
        class::HLSLC => return Err(status::IS_HLSLC),
        _ => match real_dxc::library() {
            Ok(real) => return real.create(class, interface),
            Err(_) if *class == class::VALIDATOR => Com::new(validator::Validator),
            Err(_) if class::ONLY_IN_DXC.contains(class) => return Err(status::NOT_IMPLEMENTED),
            Err(_) => return Err(status::NO_SUCH_CLASS),
        },
    };
    object.query(interface)
}

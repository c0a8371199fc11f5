//! The real DXC, which gets every request that is about DXIL.

use std::env::{self, consts};
use std::path::PathBuf;
use std::sync::{LazyLock, OnceLock};

use hlslc::internal::{self, codes};

use crate::com::{Answer, Com, Guid, Out, Status, class, interface, receive, status};
use crate::result::Outcome;
use crate::text::UTF_8;
use crate::{request, system};

const VARIABLE: &str = "HLSLC_DXC_LIBRARY";

/// Where DXC's library lies unless the variable is set. It is worked out when the first object is
/// made, since this library may have been loaded by a relative path.
pub(crate) static DEFAULT_PATH: LazyLock<PathBuf> = LazyLock::new(|| {
    let name = format!("{}dxcompiler_real{}", consts::DLL_PREFIX, consts::DLL_SUFFIX);
    system::own_path().unwrap_or_default().with_file_name(name)
});

type CreateInstance = extern "system" fn(&Guid, &Guid, Out<'_, Option<Com>>) -> Status;

pub(crate) struct RealDxc {
    create_instance: CreateInstance,
    _library: libloading::Library,
}

/// Why there is no real DXC.
pub(crate) struct Absence(String);

/// Loads DXC when it is first needed. It stays loaded, since the client holds its objects.
pub(crate) fn library() -> Result<&'static RealDxc, Absence> {
    static LOADED: OnceLock<RealDxc> = OnceLock::new();
    if let Some(loaded) = LOADED.get() {
        return Ok(loaded);
    }
    let loaded = load()?;
    Ok(LOADED.get_or_init(|| loaded))
}

/// An object of the real DXC, for a method that has no way to give a message.
pub(crate) fn object(class: &Guid, interface: &Guid) -> Answer<Com> {
    library().map_err(|_| status::NOT_IMPLEMENTED)?.create(class, interface)
}

fn load() -> Result<RealDxc, Absence> {
    let named = env::var_os(VARIABLE).filter(|path| !path.is_empty());
    let path = named.map_or_else(|| DEFAULT_PATH.clone(), PathBuf::from);
    let absence = |reason: &dyn std::fmt::Display| {
        Absence(format!("cannot use `{}` as DXC: {reason}", path.display()))
    };
    // With a bare name, the system would search its own folders.
    let file = std::path::absolute(&path).map_err(|error| absence(&error))?;
    // SAFETY: the user has put this library forward as DXC's, whose function has this type.
    let real = unsafe {
        let library = libloading::Library::new(file).map_err(|error| absence(&error))?;
        let function = library.get(b"DxcCreateInstance").map_err(|error| absence(&error))?;
        RealDxc { create_instance: *function, _library: library }
    };
    match real.create(&class::HLSLC, &interface::UNKNOWN) {
        Err(status::IS_HLSLC) => Err(absence(&"it is hlslc's own library")),
        _ => Ok(real),
    }
}

impl RealDxc {
    pub(crate) fn create(&self, class: &Guid, interface: &Guid) -> Answer<Com> {
        receive(|made| (self.create_instance)(class, interface, made))
    }
}

impl Absence {
    /// A result that says `what` cannot be done, and how to set up forwarding.
    pub(crate) fn refusal(&self, what: &str) -> Com {
        let message = format!(
            "{what}. To pass such requests on to DXC, put its library at `{}`, or set {VARIABLE} \
             to its path ({})",
            DEFAULT_PATH.display(),
            self.0
        );
        let messages = request::render(internal::error(&codes::NO_DXC, message).diagnostics());
        Com::new(Outcome::refusal(status::NOT_IMPLEMENTED, &messages, UTF_8))
    }
}

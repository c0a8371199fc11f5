//! What stands for the DXIL validator where there is no real DXC. Clients ask it for the version.

use crate::com::{Address, Class, Com, Out, Status, Table, This, deliver, status, table};
use crate::{real_dxc, version};

pub(crate) struct Validator;

impl Class for Validator {
    const TABLES: &[Table] = &[
        table!([VALIDATOR, VALIDATOR_2]: validate, validate_with_debug),
        table!([VERSION_INFO]: version::get_version::<Self>, version::get_flags::<Self>),
    ];
}

extern "system" fn validate(
    _: This<Validator>,
    _shader: Address,
    _flags: u32,
    result: Out<'_, Option<Com>>,
) -> Status {
    deliver(result, status::INVALID_ARGUMENT, || {
        let absence = real_dxc::library().err().ok_or(status::NOT_IMPLEMENTED)?;
        Ok(absence.refusal("hlslc cannot validate DXIL"))
    })
}

extern "system" fn validate_with_debug(
    this: This<Validator>,
    shader: Address,
    flags: u32,
    _debug_module: Address,
    result: Out<'_, Option<Com>>,
) -> Status {
    validate(this, shader, flags, result)
}

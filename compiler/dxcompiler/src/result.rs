//! Results: `IDxcOperationResult` and `IDxcResult`.

use std::collections::BTreeMap;
use std::path::Path;

use crate::blob::Blob;
use crate::com::{
    Bool, Class, Com, Guid, Out, Status, Table, This, interface, method, offer, status, table,
};
use crate::text::WIDE;

/// `DXC_OUT_KIND`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub(crate) struct Kind(u32);

impl Kind {
    const NONE: Kind = Kind(0);
    pub(crate) const OBJECT: Kind = Kind(1);
    pub(crate) const ERRORS: Kind = Kind(2);
    pub(crate) const HLSL: Kind = Kind(6);
    pub(crate) const TEXT: Kind = Kind(7);
    pub(crate) const REFLECTION: Kind = Kind(8);
    pub(crate) const REMARKS: Kind = Kind(11);
}

pub(crate) struct Outcome {
    status: Status,
    primary: Kind,
    outputs: BTreeMap<Kind, Output>,
}

struct Output {
    blob: Com,
    /// The file that the flags name for it. The client writes it, if anyone does.
    name: Option<Com>,
}

impl Outcome {
    pub(crate) fn new(status: Status, primary: Kind) -> Outcome {
        Outcome { status, primary, outputs: BTreeMap::new() }
    }

    /// The result of a request that was not carried out. It has only messages.
    pub(crate) fn refusal(status: Status, messages: &str, page: u32) -> Outcome {
        Outcome::new(status, Kind::NONE).with(Kind::ERRORS, Blob::string(messages, page), None)
    }

    pub(crate) fn with(mut self, kind: Kind, blob: Com, name: Option<&Path>) -> Outcome {
        let name = name.map(|name| Blob::string(&name.to_string_lossy(), WIDE));
        self.outputs.insert(kind, Output { blob, name });
        self
    }

    /// The older methods give null for an absent output, and succeed.
    fn give(&self, kind: Kind, interface: &Guid, place: Out<'_, Option<Com>>) -> Status {
        method(|| {
            let place = place.ok_or(status::INVALID_ARGUMENT)?.write(None);
            *place = self.outputs.get(&kind).map(|it| it.blob.query(interface)).transpose()?;
            Ok(())
        })
    }
}

impl Class for Outcome {
    const TABLES: &[Table] = &[table!([OPERATION_RESULT, RESULT]:
        get_status, get_result, get_error_buffer,
        has_output, get_output, get_num_outputs, get_output_by_index, primary_output,
    )];
}

extern "system" fn get_status(this: This<Outcome>, place: Out<'_, Status>) -> Status {
    let Some(place) = place else { return status::INVALID_ARGUMENT };
    place.write(this.status);
    status::OK
}

extern "system" fn get_result(this: This<Outcome>, place: Out<'_, Option<Com>>) -> Status {
    this.give(this.primary, &interface::BLOB, place)
}

extern "system" fn get_error_buffer(this: This<Outcome>, place: Out<'_, Option<Com>>) -> Status {
    this.give(Kind::ERRORS, &interface::BLOB_ENCODING, place)
}

extern "system" fn has_output(this: This<Outcome>, kind: Kind) -> Bool {
    this.outputs.contains_key(&kind).into()
}

extern "system" fn get_output(
    this: This<Outcome>,
    kind: Kind,
    interface: Option<&Guid>,
    blob: Out<'_, Option<Com>>,
    name: Out<'_, Option<Com>>,
) -> Status {
    let (Some(output), Some(interface)) = (this.outputs.get(&kind), interface) else {
        return status::INVALID_ARGUMENT;
    };
    let status = this.give(kind, interface, blob);
    let given_name = output.name.as_ref().filter(|_| status == status::OK);
    offer(name, given_name.map(|name| name.share()));
    status
}

extern "system" fn get_num_outputs(this: This<Outcome>) -> u32 {
    this.outputs.len() as u32
}

extern "system" fn get_output_by_index(this: This<Outcome>, index: u32) -> Kind {
    this.outputs.keys().nth(index as usize).copied().unwrap_or(Kind::NONE)
}

extern "system" fn primary_output(this: This<Outcome>) -> Kind {
    this.primary
}

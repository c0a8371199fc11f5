//! What a name can stand for.

use hlslc_hir::{ExprId, GlobalId, LocalId, Number, StructId, TypeId};

use super::ScopeId;
use crate::builtin::Builtin;
use crate::overloads::OverloadSetId;
use crate::template::TemplateId;
use crate::ty::Qualified;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entity {
    Namespace(ScopeId),
    Type(Qualified),
    /// A class, alias or variable template.
    Template(TemplateId),
    Functions(OverloadSetId),
    Builtin(Builtin),
    Local(LocalId),
    Global(GlobalId),
    /// A field of a `cbuffer`, a `tbuffer` or `$Globals`.
    Uniform(GlobalId, FieldRef),
    /// A push constant or shader record that was declared as a plain struct.
    Contents(GlobalId),
    Field(StructId, FieldRef),
    /// An enumerator or a template's argument, with its type.
    Constant(Number, TypeId),
    String(ExprId),
    /// A pack of template arguments or of parameters, with its length.
    Pack(u32),
    /// A name that `using namespace` gives two meanings, the second from this namespace.
    Ambiguous(ScopeId),
    /// A name whose declaration has an error.
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldRef {
    pub index: u32,
    /// Which of the field's bit-fields it is.
    pub bit_field: Option<u32>,
}
